"""The answer to each kind of question in plain sentences, with how sure it is."""

from collections.abc import Mapping
from itertools import accumulate

from legendlog.api.simulation.results import Results
from legendlog.api.simulation.skill_words import skilled_answer
from legendlog.api.simulation.words import (
    figures,
    in_order,
    is_real,
    is_same,
    percent,
    size,
    stated,
    subject,
    wanted,
)
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.results import (
    TOLERATED,
    Best,
    Ceiling,
    Effect,
    Estimate,
    Found,
    Goals,
    RoundRobin,
    VariantResult,
    label,
)
from legendlog.projections.wording import count, listed

_MOST_NAMED = 4
_LONGER = "Let the runs go on longer, or ask about another metric."


def answer(results: Results, metric: str | None = None) -> str:
    """The answer in sentences. If the question names no metric, it is on `metric` or the first."""
    skilled = results.skilled
    if not skilled:
        return _usual(results, metric)
    alone = not (results.asked or results.goals or results.variants[1:])
    usual = "" if alone else f"{_usual(results, metric)} "
    return usual + skilled_answer(results, skilled)


def _usual(results: Results, metric: str | None) -> str:
    if results.goals:
        return _goals(results, results.goals)
    if results.found:
        return _found(results, results.found)
    if results.best:
        return _best(results, results.best)
    if results.matters:
        return _matters(results) + (_ceiling(results, results.ceiling) if results.ceiling else "")
    if results.round_robin:
        return _round_robin(results.round_robin)
    if results.partial and (results.asked or not results.runs):
        return "It was stopped before there was an answer."
    if results.metric:
        return _no_answer(results, results.metric)
    metric = metric or results.subjects[0]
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


def _middle_half(estimate: Estimate) -> str:
    """Where the middle half of the runs lie, since a mean may be like few of them."""
    passed = [*zip(estimate.counts, accumulate(n for _, n in estimate.counts), strict=True)]
    low, high = (
        next(value for (value, _), runs in passed if runs >= share * estimate.n)
        for share in (0.25, 0.75)
    )
    ends = [f"{end:,.0f}" if abs(end) >= 100 else f"{end:.3g}" for end in (low, high)]
    return f" The middle half of the runs have {ends[0]} to {ends[1]}." * (low < high)


def _instead(results: Results) -> str:
    """A sentence on the first thing that happened in every run, if anything did."""
    left_out = results.question.hidden.union(results.question.tactics.metrics)
    always = (n for n, e in results.metrics.items() if e.is_share and e.mean == 1)
    return next((f"{subject(results, n)}, every time. " for n in always if n not in left_out), "")


def _one(results: Results, metric: str) -> str:
    estimate, what = results.metrics[metric], subject(results, metric)
    mean, interval = figures(estimate)
    if estimate.mean is None:
        return f"No run gave {metric} a value."
    runs = count(estimate.n, "run")
    sure = f" (95% sure: {interval})" if interval else ""
    if estimate.is_share and metric not in results.question.tactics.metrics:
        if estimate.unfinished:
            return f"In {mean} of runs ({interval}), {estimate.about}."
        if estimate.mean == 1:
            return f"{what}, every time in {runs}{sure}."
        if estimate.mean == 0:
            instead = "" if results.question.named_metrics else _instead(results)
            return f"{instead}In {runs}, it never happens that {estimate.about}{sure}."
        return f"In {mean} of runs{sure}, {estimate.about}."
    if estimate.unfinished:
        return f"{what}: {mean} on average, with {interval}."
    if len(estimate.counts) == 1 < estimate.n:
        return f"{what}: {estimate.mean:,.10g}, every time in {runs}."
    return f"{what}: {mean} on average{sure}.{_middle_half(estimate)}"


def _goals(results: Results, goals: Goals) -> str:
    tried, those = len(results.variants), "every goal" if goals.checks[1:] else "the goal"
    told = [check for check in goals.checks if goals.met or not check.met]
    facts = " ".join(
        f"{subject(results, check.goal.metric)}: {stated(check.estimate)}, "
        f"for a goal of {wanted(check)}."
        for check in told
    )
    if not goals.settings:
        missed = f"{len(told)} of the {len(goals.checks)} goals" if goals.checks[1:] else those
        words = f"It meets {those}." if goals.met else f"It misses {missed}."
    elif goals.met:
        words = f"{label(goals.settings)} meets {those}."
        if others := [_short(settings) for settings in goals.meeting[1:]]:
            facts += f" Also within {'them' if goals.checks[1:] else 'it'}: {_some(others)}."
    else:
        words = f"None of {count(tried, 'variant')} meets {those}."
        words += f" The nearest is {label(goals.settings)}."
    sure = [check.sure for check in told]
    if all(sure) if goals.met else any(sure):
        return f"{words} {facts}"
    if any(check.estimate.cut_off for check in told if not check.sure):
        return f"{words} {facts} Too many runs were cut off to be sure. Let them go on longer."
    return f"{words} {facts} More runs could change that."


def _sweep(results: Results, metric: str) -> str:
    first, *others = results.variants
    valued = [variant for variant in results.variants if variant.metrics[metric].n]
    if not valued or any(variant.metrics[metric].cut_off for variant in valued):
        return _no_answer(results, metric)

    def mean(variant: VariantResult) -> float:
        return variant.metrics[metric].mean or 0

    low, high = min(valued, key=mean), max(valued, key=mean)
    what = subject(results, metric)
    verdicts = [variant.differences[metric].verdict for variant in others]
    if is_same(results, metric):
        moved = [name for name in first.metrics if any(is_real(each, name) for each in others)]
        return (
            f"{what}: {stated(first.metrics[metric])}, the same in every variant, run for run."
            + f" What does change: {_some(moved)}." * bool(moved)
        )
    words = (
        f"{what}: from {stated(low.metrics[metric])} with {low.label} "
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
    fresh = count(results.runs, "fresh run")
    if not best.ties:
        return (
            f"Of {among}, {label(best.settings)} gives the "
            f"{'highest' if best.highest else 'lowest'} {best.metric}: {stated(best.estimate)} "
            f"in {fresh}.{cost}" + " It clearly beats all the others." * (best.among > 1)
        )
    means = {label(v.settings): figures(v.metrics[best.metric])[0] for v in results.variants}
    tied = [best.settings, *(tie.settings for tie in best.ties)]
    order = [v.settings for v in in_order(results) if v.settings in tied]
    names = [f"{_short(settings)} ({means[label(settings)]})" for settings in order]
    names += [_short(settings) for settings in tied if settings not in order]
    return (
        f"No clear winner among {among}. Too close to tell apart, with their {best.metric} in "
        f"{fresh}: {_some(names)}."
    )


def _ceiling(results: Results, ceiling: Ceiling) -> str:
    value = f"{ceiling.value:.0%}" if results.in_points else f"{ceiling.value:,.6g}"
    what, end = ("ceiling", "highest") if ceiling.highest else ("floor", "lowest")
    return (
        f" A {what} hides effects: in {percent(ceiling.share)} of runs, {results.metric} is at its "
        f"{end} ({value}) anyway. A key that ranks low here may matter much more in a closer "
        "contest, so try varying it alone."
    )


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
        words = f"No clear winner. {words} Too close to tell from it: {_some([*table.ties])}."
    rivals = {entry.name: entry.against[top.name] for entry in table.entries[1:]}
    if above := [name for name, theirs in rivals.items() if theirs.low > top.against[name].high]:
        words += f" But it loses to {_some(above)}."
    if last.name not in table.ties:
        words += f" {last.name} wins least, at {percent(last.overall.won)}."
    return words + f" Nobody won {percent(drawn)} of the fights." * (drawn > TOLERATED)
