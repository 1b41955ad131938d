"""The report's page, from its templates and plots."""

from collections.abc import Sequence
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from legendlog.api.simulation import skill_words, words
from legendlog.api.simulation.answers import answer
from legendlog.api.simulation.results import Results
from legendlog.engine.inputs.assigning import dotted, written
from legendlog.replays.outputs import MARK
from legendlog.report import plots


def _place(ends: Sequence[float | None], value: float) -> str:
    """How far along a bar a value lies. The bar takes in 0 and all of `ends`."""
    known = [0, *(end for end in ends if end is not None)]
    return f"{(value - min(known)) / (max(known) - min(known) or 1):.1%}"


def page(results: Results, only: Sequence[str]) -> str:
    templates = Environment(
        loader=PackageLoader("legendlog.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    asked, focus = words.shown(results, only), results.focus
    by_metric = results.runs and not results.round_robin
    names = [n for n in asked if by_metric and any(v.metrics[n].n for v in results.variants)]
    spreads = {name: plots.distribution(focus.metrics[name]) for name in names}
    return templates.get_template("report.html").render(
        mark=MARK,
        results=results,
        words=words,
        skill_words=skill_words,
        constants="" if only or results.asked else words.constants(results),
        plots=plots,
        scale=partial(partial, _place),
        answer=answer(results, asked[0]),
        names=names,
        focus=focus,
        title=results.played[0].game.title,
        distributions={name: image for name, image in spreads.items() if image},
        survival=None if only else plots.survival(results.variants),
        keys={key: written(value) for key, value in dotted(results.scenario).items()},
    )
