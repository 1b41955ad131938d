"""A simulation's figures and findings in words, the same in the terminal and on a page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil, floor, log10

from legendlog.api.simulation.results import Results
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.priorities import read_rule
from legendlog.engine.simulation.prioritised import finding
from legendlog.engine.simulation.results import (
    Check,
    Difference,
    Effect,
    Estimate,
    Figure,
    Frequency,
    Record,
    RoundRobin,
    Story,
    VariantResult,
    Why,
)
from legendlog.engine.simulation.tally import FEWEST_SIGHTINGS
from legendlog.projections.wording import count, listed

_MOST_EXPLAINED = 4
_MOST_BRIEFED = 12


def _figures(
    found: Estimate | Difference | Figure, proportion: bool, sign: str, unit: str
) -> tuple[str, str]:
    """A mean and its interval, to as many places as the interval's width deserves."""
    if found.mean is None:
        return "no value", ""
    scale = 100 if proportion else 1
    width = 0 if found.low is None or found.high is None else (found.high - found.low) * scale
    places = min(6, max(1, 1 - floor(log10(width)))) if width else 2
    mean, low, high = (
        f"{(value or 0) * scale:{sign}z,.{places}f}"
        for value in (found.mean, found.low, found.high)
    )
    if found.low is None:
        return f"{found.mean * scale:{sign}g}{unit}", ""
    return (mean if found.mean else "0") + unit, f"{low} to {high}{unit}"


def percent(share: float) -> str:
    """A share as a percentage, which is never rounded to 0% or to 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def figures(estimate: Estimate) -> tuple[str, str]:
    """An estimate and its interval as text. A lower bound says how many runs were cut off."""
    proportion = estimate.kind == "proportion"
    mean, interval = _figures(estimate, proportion, "", "%" * proportion)
    if not (estimate.unfinished and estimate.n):
        return mean, interval
    cut = f"{percent(estimate.unfinished)} unfinished"
    return f"at least {mean}", cut if estimate.cut_off else f"{interval}, {cut}"


def stated(estimate: Estimate) -> str:
    mean, interval = figures(estimate)
    return f"{mean} ({interval})" if interval else mean


def subject(results: Results, metric: str) -> str:
    """A metric in its own words, to start a sentence with. A user's own has only its name."""
    if metric in results.question.tactics.metrics:
        return metric
    about = next(each.about for each in results.played[0].metrics if each.name == metric)
    return about[:1].upper() + about[1:] or metric


def wanted(check: Check) -> str:
    """A goal's range, such as `70 to 80%` or `at most 6`."""
    scale, unit = (100, "%") if check.estimate.is_share else (1, "")
    low, high = (
        None if n is None else f"{n * scale:,.10g}" for n in (check.goal.low, check.goal.high)
    )
    if low is None or high is None:
        return f"at least {low}{unit}" if high is None else f"at most {high}{unit}"
    return f"{low}{unit}" if low == high else f"{low} to {high}{unit}"


def outcome(check: Check) -> str:
    return ("met" if check.met else "missed") + ", but not surely" * (not check.sure)


def change(difference: Difference, of: Estimate) -> tuple[str, str]:
    if difference.verdict == "no conclusion":
        return "", ""
    proportion = of.kind == "proportion"
    mean, interval = _figures(difference, proportion, "+", "")
    return mean + " pts" * (proportion and difference.mean is not None), interval


def size(effect: Effect, in_points: bool) -> tuple[str, str]:
    found = Difference(effect.effect, effect.low, effect.high, 0, effect.verdict, None)
    mean, interval = _figures(found, in_points, "", "")
    return mean + " pts" * in_points, interval


def is_real(variant: VariantResult, metric: str) -> bool:
    return metric in variant.differences and variant.differences[metric].verdict == "real"


def is_same(results: Results, metric: str) -> bool:
    """Whether a metric had the same value in every variant, run for run."""
    differences = [variant.differences.get(metric) for variant in results.variants[1:]]
    return bool(differences) and all(it and it.verdict == "identical" for it in differences)


def standing(results: Results, variant: VariantResult) -> str:
    """How a variant did in the search for the best one, or by the goals, in words."""
    if results.goals:
        return "meets all" if variant.settings in results.goals.meeting else ""
    if not results.best:
        return ""
    if variant.settings == results.best.settings:
        return "ties" if results.best.ties else "best"
    return "ties" if any(t.settings == variant.settings for t in results.best.ties) else "beaten"


def in_order(results: Results) -> Sequence[VariantResult]:
    """The variants as they were given or, after a race, by how they did in its final."""
    if not (best := results.best):
        return results.variants
    sign = -1 if best.highest else 1
    return sorted(results.variants, key=lambda v: sign * (v.metrics[best.metric].mean or 0))


def record(found: Record) -> str:
    drawn = f", {percent(found.drawn)} undecided" * bool(found.drawn)
    return f"{percent(found.low)} to {percent(found.high)}{drawn}"


def duels(table: RoundRobin) -> str:
    records = [each for entry in table.entries for each in entry.against.values()]
    reach = ceil(100 * max(max(r.high - r.won, r.won - r.low) for r in records))
    return (
        "Each cell is the percentage of fights that the row wins against the column, played both "
        f"ways round. It is good to {count(reach, 'point')} or better (95% sure)."
    )


def figure_tables(why: Why) -> dict[str, list[list[str]]]:
    """A table of figures for each kind of thing, with a row of headings first."""
    tables = {}
    for kind in dict.fromkeys(each.kind for each in why.figures):
        cells = {(f.name, f.figure): _number(f.mean) for f in why.figures if f.kind == kind}
        names, columns = (list(dict.fromkeys(key[n] for key in cells)) for n in (0, 1))
        rows = [[name, *(cells.get((name, column), "") for column in columns)] for name in names]
        tables[kind] = [[kind, *columns], *rows]
    return tables


def _number(value: float) -> str:
    return f"{value:z,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


def gauge_rows(why: Why, most: int = 7) -> list[list[str]]:
    """A row of headings, and each gauge at a few evenly spaced steps."""
    last = last_step(why)
    steps = range(0, last + 1, max(1, ceil(last / (most - 1))))
    rows = [
        [f"{g.gauge}, {g.whose}", *(_number(g.means[min(n, len(g.means) - 1)]) for n in steps)]
        for g in why.gauges
    ]
    return [[f"after {why.step}", *(str(step or "start") for step in steps)], *rows]


def last_step(why: Why) -> int:
    """The last step that one run in twenty reached. Gauges hardly move after it."""
    return max(sum(share >= 0.05 for share in gauge.going) for gauge in why.gauges) - 1


def how_often(frequency: Frequency) -> str:
    if not frequency.share:
        return "never"
    return f"{frequency.mean:,.3g} a run, in {percent(frequency.share)} of runs"


def explained(results: Results) -> Sequence[VariantResult]:
    """The variants whose details are shown: all if they are few, or else the one in focus."""
    few = len(results.variants) <= _MOST_EXPLAINED and not results.asked
    return results.variants if few else [results.focus]


def absences(results: Results, in_full: bool = True) -> Iterator[str]:
    """Sentences on priorities that nobody followed and, `in_full`, on all else that never was."""
    whys = [variant.why for variant in results.variants if variant.why]
    runs = count(sum(why.runs for why in whys), "run")
    rules = {line for variant in results.played for line in variant.scenario.priorities}
    unused = _never([each for why in whys for each in why.tactics])
    for rule in (name for name in unused if name in rules):
        yield f"Nobody followed the priority “{rule}” in {runs}. Check its names against a sheet."
    read = (
        read_rule(each.game, line) for each in results.played for line in each.scenario.priorities
    )
    rows = {finding(row): row for rule in read for row in rule.rows()}
    for row in (rows[name] for name in unused if name in rows):
        yield f"A priority reads the row “{row}”, which no sheet had in {runs}. Is it misspelt?"
    sorts = {"used": [name for name in unused if name not in (*rules, *rows)]}
    sorts["happened"] = _never([each for why in whys for each in why.happenings])
    for verb, never in sorts.items():
        if never and in_full:
            yield f"Never {verb} in {runs}: {'; '.join(never)}."


def _never(frequencies: Sequence[Frequency]) -> list[str]:
    seen = {each.name for each in frequencies if each.share}
    return [*dict.fromkeys(each.name for each in frequencies if each.name not in seen)]


def _estimates(results: Results, metric: str) -> list[Estimate]:
    plays = results.skilled.variants if results.skilled else ()
    every = [each.metrics for each in results.variants] + [each.metrics for each in plays]
    return [metrics[metric] for metrics in every]


def _varies(results: Results, metric: str) -> bool:
    values = {value for each in _estimates(results, metric) for value, _ in each.counts}
    return len(values) > 1 or (results.runs == 1 and bool(values))


def _unasked(results: Results) -> list[str]:
    left_out = results.question.hidden.union(results.subjects)
    return [name for name in results.metrics if name not in left_out]


def shown(results: Results, only: Sequence[str], in_full: bool = True) -> list[str]:
    """The metrics to show: those chosen or asked about, and then others that varied.

    Unless it is `in_full` there are only a few, and those that really changed come first.
    """
    if only or results.metric:
        skilled = results.skilled.metric if results.skilled else None
        return list(dict.fromkeys(filter(None, [results.metric, skilled, *only])))
    asked = list(results.subjects)
    rest = [name for name in _unasked(results) if _varies(results, name)]
    if in_full:
        return asked + rest
    if results.goals:
        return asked
    rest.sort(key=lambda name: not any(is_real(each, name) for each in results.variants))
    most = simulator_of(results.played[0].game).most_shown
    return asked + rest[: max(0, most - len(asked))]


def constants(results: Results) -> str:
    """A sentence on the metrics that are left out for being the same in every run, if any are."""
    names = (name for name in _unasked(results) if not _varies(results, name))
    same = [f"{n} {figures(results.metrics[n])[0]}" for n in names if results.metrics[n].n]
    return f"The same in every run: {', '.join(same)}." if same else ""


def about(estimate: Estimate, runs: int) -> str:
    some = f" (in {count(estimate.n, 'run')})" if estimate.n < runs else ""
    return estimate.about + some


def extent(results: Results) -> str:
    if results.asked in ("best", "matters", "round robin"):
        return f"{count(results.total_runs, 'run')} in all, seed {results.seed}"
    variants = len(results.variants)
    each = f" of each of {variants} variants" if variants > 1 else ""
    return f"{count(results.runs, 'run')}{each}, seed {results.seed}"


def heading(results: Results) -> str:
    return f"{'PARTIAL: ' * results.partial}{results.name}: {extent(results)}"


def outline(results: Results, variant: VariantResult, story: Story, most: int = 4) -> str:
    """A run's metrics, starting with those that tell the variant's chosen runs apart."""
    hidden = results.question.hidden
    values = {
        n: value for n, value in story.metrics.items() if value is not None and n not in hidden
    }
    others = variant.stories.values()
    names = sorted(values, key=lambda name: all(o.metrics[name] == values[name] for o in others))
    return ", ".join(f"{name} {round(values[name], 3):,.10g}" for name in names[:most])


def cautions(results: Results) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    if results.partial:
        yield "Stopped by Ctrl-C. These are the runs so far, and the results are partial."
    if limited := sum(variant.reached_limit for variant in results.variants):
        yield (
            f"{count(limited, 'run')} reached the limit on commands, and count as they stood then. "
            "--set limit=N raises it."
        )
    undecided = sum(variant.unfinished for variant in results.variants) - limited
    if undecided and not results.round_robin:
        yield f"{count(undecided, 'run')} reached the scenario's own limit while still undecided."
    if results.ended == "ceiling":
        yield (
            f"The target error of {listed(results.target_error)} was not reached by the ceiling "
            f"of {count(results.runs, 'run')}, which --runs raises. A rare event must also be seen "
            f"{FEWEST_SIGHTINGS} times."
        )


def briefing(results: Results) -> Iterator[str]:
    """What the game says of the variants. A sentence that only some have says which."""
    variants = results.variants if len(results.variants) <= _MOST_BRIEFED else [results.focus]
    having: dict[str, list[str]] = {}
    for sentences in zip_longest(*(variant.briefing for variant in variants)):
        for variant, sentence in zip(variants, sentences, strict=True):
            if sentence:
                having.setdefault(sentence, []).append(variant.label)
    for sentence, labels in having.items():
        yield (
            sentence if len(labels) == len(results.variants) else f"{'; '.join(labels)}: {sentence}"
        )
    if having and results.question.fork and not results.question.fork.gm:
        yield "What only the referee knows of the foes is left out. --gm takes it in."


def remarks(results: Results) -> Iterator[str]:
    if results.forked_from:
        yield f"From {results.forked_from}."
    yield from briefing(results)
    if results.habits:
        yield "The bots play as your table has. " + " ".join(map(str, results.habits))
    if results.played[0].scenario.first:
        varied = len({variant.scenario.first for variant in results.played}) > 1
        lines = (results.question.first if varied else ()) or results.played[0].scenario.first
        yield f"Each run starts with: {'; '.join(lines)}"
    if (budget := results.question.budget) is not None and not results.best:
        currency = simulator_of(results.played[0].game).currency
        yield f"Variants over {budget:,} {currency} are left out."
    if results.policies:
        yield f"With your own policies: {listed(results.policies)}."
    if results.ended == "target":
        targets = (f"{name} to ±{error:g}" for name, error in results.target_error.items())
        yield f"Stopped on knowing {listed(targets)}."


VERDICTS = (
    "Changes are from the first variant, run by run on the same seeds. “real” is beyond chance, "
    "allowing for the number of comparisons; “unsure” needs more runs to say."
)
FINALISTS = "The race's leaders played again on fresh seeds, with these results."
EFFECTS = (
    "An effect is the change from a key's lowest-scoring value to its highest-scoring one, "
    "averaged over the other keys' values."
)
