"""The answer to each kind of question in plain sentences, with how sure it is."""

from collections.abc import Mapping

from legendlog.api.simulation.results import Results
from legendlog.api.simulation.words import figures, is_real, is_same, percent, size, stated
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.results import (
    TOLERATED,
    Best,
    Effect,
    Found,
    RoundRobin,
    VariantResult,
    label,
)
from legendlog.projections.wording import count, listed

_MOST_NAMED = 4
_LONGER = "Let the runs go on longer, or ask about another metric."


def answer(results: Results, metric: str | None = None) -> str:
    """The answer in sentences. If the question names no metric, it is on `metric` or the first."""
    if results.found:
        return _found(results, results.found)
    if results.best:
        return _best(results, results.best)
    if results.matters:
        return _matters(results)
    if results.round_robin:
        return _round_robin(results.round_robin)
    if results.partial and (results.asked or not results.runs):
        return "It was stopped before there was an answer."
    if results.metric:
        return _no_answer(results, results.metric)
    metric = metric or next(iter(results.target_error), results.question.headline)
    return _sweep(results, metric) if len(results.variants) > 1 else _one(results, metric)


def _some(names: list[str], last: str = "and") -> str:
    """Some names as a list in a sentence, though they may hold commas of their own."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return "; ".join(names) if any("," in name for name in names) else listed(names, last)


def _short(settings: Mapping[str, str]) -> str:
    """A variant's label, with each dotted key cut to its last part if that tells them apart."""
    ends = {key.rpartition(".")[2]: value for key, value in settings.items()}
    return label(ends if len(ends) == len(settings) > 1 else settings)


def _no_answer(results: Results, metric: str) -> str:
    if results.asked == "matters":
        share = results.unfinished
    else:
        share = max(variant.metrics[metric].unfinished for variant in results.variants)
    if share <= TOLERATED:
        return f"No conclusion: too few runs gave {metric} a value."
    most = "" if results.asked == "matters" or share == 1 else "up to "
    return (
        f"No conclusion: {most}{percent(share)} of runs were cut off unfinished, so {metric} is "
        f"only known to be at least what they reached. {_LONGER}"
    )


def _one(results: Results, metric: str) -> str:
    estimate = results.metrics[metric]
    mean, interval = figures(estimate)
    if estimate.mean is None:
        return f"No run gave {metric} a value."
    if estimate.unfinished:
        return f"On average, {metric} is {mean}, with {interval}."
    sure = f" (95% sure: {interval})" if interval else ""
    if estimate.kind == "proportion" and metric not in results.question.tactics.metrics:
        return f"In {mean} of runs{sure}, {estimate.about}."
    return f"On average, {metric} is {mean}{sure}."


def _sweep(results: Results, metric: str) -> str:
    first, *others = results.variants
    valued = [variant for variant in results.variants if variant.metrics[metric].n]
    if not valued or any(variant.metrics[metric].cut_off for variant in valued):
        return _no_answer(results, metric)

    def mean(variant: VariantResult) -> float:
        return variant.metrics[metric].mean or 0

    low, high = min(valued, key=mean), max(valued, key=mean)
    verdicts = [variant.differences[metric].verdict for variant in others]
    if is_same(results, metric):
        moved = [name for name in first.metrics if any(is_real(each, name) for each in others)]
        return (
            f"{metric} is the same in every variant, run for run: {stated(first.metrics[metric])}."
            + f" What does change: {_some(moved)}." * bool(moved)
        )
    words = (
        f"{metric} goes from {stated(low.metrics[metric])} with {low.label} "
        f"to {stated(high.metrics[metric])} with {high.label}."
    )
    real = verdicts.count("real")
    if len(others) == 1:
        return f"{words} That is {'beyond' if real else 'not clearly beyond'} chance."
    clear = f"{real or 'none'} of the {len(others)} others {'are' if real > 1 else 'is'}"
    return f"{words} Beside {first.label}, {clear} clearly different."


def _found(results: Results, found: Found) -> str:
    proportion = found.estimate.kind == "proportion"
    wanted = f"{found.wanted * 100:g}%" if proportion else f"{found.wanted:g}"
    closest = f"{found.key}={found.value} gives {stated(found.estimate)}."
    if not (found.between or found.plausible):
        return f"No value tried brings {found.metric} to {wanted}. The nearest: {closest}"
    words = f"Nearest to {found.metric} {wanted}: {closest}"
    if found.between:
        words += f" It passes {wanted} between {found.between[0]} and {found.between[1]}."
    if others := [value for value in found.plausible if value != found.value]:
        words += f" These runs cannot rule out {listed(others, 'or')}."
    if cut := [v.settings[found.key] for v in results.variants if v.metrics[found.metric].cut_off]:
        words += f" Too many runs were cut off to judge {_some(cut, 'or')}."
    return words


def _best(results: Results, best: Best) -> str:
    currency, budget = simulator_of(results.played[0].game).currency, results.question.budget
    among = count(best.among, "variant") + (
        "" if budget is None else f" within {budget:,} {currency}"
    )
    cost = "" if budget is None else f" It costs {best.cost:,}."
    words = (
        f"Of {among}, {label(best.settings)} gives the {'highest' if best.highest else 'lowest'} "
        f"{best.metric}: {stated(best.estimate)} in {count(results.runs, 'fresh run')}.{cost}"
    )
    if best.ties:
        tied = _some([_short(tie.settings) for tie in best.ties])
        return f"{words} Too close to tell from it: {tied}."
    return words + " It clearly beats all the others." * (best.among > 1)


def _matters(results: Results) -> str:
    def keys(effects: list[Effect], last: str = "and") -> str:
        return listed([each.key for each in effects], last)

    assert results.metric
    clear = [each for each in results.matters if each.verdict == "real"]
    if not clear:
        return f"No key has a clear effect on {results.metric} in these runs."
    top, *rest = clear
    effect, interval = size(top, results.in_points)
    words = (
        f"{top.key} matters most: {results.metric} is higher by {effect} ({interval}) "
        f"at {top.highest_at} than at {top.lowest_at}."
    )
    if close := [each for each in results.matters if each != top and each.high >= top.effect]:
        words += f" {keys(close, 'or')} may matter as much."
    if rest := [each for each in rest if each not in close]:
        words += f" Next {'come' if rest[1:] else 'comes'} {keys(rest)}."
    left = [each for each in results.matters if each not in clear + close]
    if unsure := [each for each in left if each.verdict == "unsure"]:
        words += f" {keys(unsure)} may matter too, but that needs more runs."
    if unclear := [each for each in left if each not in unsure]:
        words += f" These runs show no clear effect of {keys(unclear, 'or')}."
    return words


def _round_robin(table: RoundRobin) -> str:
    top, last = table.entries[0], table.entries[-1]
    drawn = sum(entry.overall.drawn for entry in table.entries) / len(table.entries)
    if drawn == 1:
        return "No conclusion: nobody won any fight."
    record = top.overall
    words = (
        f"{top.name} wins most: {percent(record.won)} of its fights "
        f"({percent(record.low)} to {percent(record.high)})."
    )
    if table.ties:
        words += f" Too close to tell from it: {_some([*table.ties])}."
    rivals = {entry.name: entry.against[top.name] for entry in table.entries[1:]}
    if above := [name for name, theirs in rivals.items() if theirs.low > top.against[name].high]:
        words += f" But it loses to {_some(above)}."
    if last.name not in table.ties:
        words += f" {last.name} wins least, at {percent(last.overall.won)}."
    return words + f" Nobody won {percent(drawn)} of the fights." * (drawn > TOLERATED)
