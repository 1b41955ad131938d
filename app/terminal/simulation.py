"""A simulation in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from legendlog.api.simulation import skill_words, words
from legendlog.api.simulation.answers import answer
from legendlog.api.simulation.results import Results
from legendlog.engine.simulation.results import Goals, RoundRobin, Skilled, VariantResult, Why
from legendlog.projections.wording import count
from legendlog.terminal.columns import fitted
from legendlog.terminal.screen import console, grid, line, show

_VERDICTS = dict.fromkeys(("real", "best", "met", "meets all"), "bold green")
_VERDICTS |= {"unsure": "yellow", "ties": "yellow", "missed": "bold red"}
_MOST_SIDE_BY_SIDE = 12
_LONGEST_KEY = 14
"""A longer key heads its column by its last part."""


def _headings(*headings: str) -> list[Text]:
    return [line(heading, "dim") for heading in headings]


def _verdict(verdict: str) -> Text:
    return line(verdict, _VERDICTS.get(verdict, "dim"))


def _metrics(results: Results, names: Sequence[str]) -> Iterator[RenderableType]:
    rows = [_headings("", "mean", "95% interval")]
    for name in names:
        estimate = results.metrics[name]
        rows.append(
            [*map(line, (name, *words.figures(estimate), words.about(estimate, results.runs)))]
        )
    yield from fitted(rows, ("bold", "cyan", "", "dim"), prose=[3], right=[1])


def _comparison(results: Results, name: str) -> Iterator[RenderableType]:
    keys = list(results.variants[0].settings)
    ends = [key.rpartition(".")[2] for key in keys]
    changes = ("change", "95% interval") if results.variants[-1].differences else ()
    crowded = len(keys) > 1 or len(keys[0]) > _LONGEST_KEY
    named = ends if crowded and len(set(ends)) == len(keys) else keys
    rows = [_headings(*named, "mean", "95% interval", *changes)]
    for variant in words.in_order(results):
        estimate = variant.metrics[name]
        cells = [*map(line, (*variant.settings.values(), *words.figures(estimate)))]
        if difference := variant.differences.get(name):
            cells += [*map(line, words.change(difference, estimate)), _verdict(difference.verdict)]
        elif name == results.metric:
            cells.append(_verdict(words.standing(results, variant)))
        rows.append(cells)
    yield Text()
    yield line(name, "bold") + line(f"  {results.metrics[name].about}", "dim")
    first, styles = len(keys), [*[""] * len(keys), "cyan", "", "cyan", "", ""]
    yield from fitted(rows, styles, [*range(first), first + 4], [first, first + 2], first)


def _goals(results: Results, goals: Goals) -> Iterator[RenderableType]:
    """A row for each goal or, if there are several variants, for each variant."""
    if not results.variants[1:]:
        rows = [_headings("", "mean", "95% interval", "goal")]
        for check in goals.checks:
            cells = check.goal.metric, *words.figures(check.estimate), words.wanted(check)
            rows.append([*map(line, cells), _verdict(words.outcome(check))])
        yield from fitted(rows, ("bold", "cyan", "", "", ""), prose=[4], right=[1])
        return
    keys, names = list(goals.settings), [check.goal.metric for check in goals.checks]
    rows = [_headings(*keys, *(f"{c.goal.metric} ({words.wanted(c)})" for c in goals.checks))]
    for variant in results.variants:
        means = (words.figures(variant.metrics[name])[0] for name in names)
        standing = words.standing(results, variant) or "nearest" * (variant is results.focus)
        rows.append([*map(line, (*variant.settings.values(), *means)), _verdict(standing)])
    first, styles = len(keys), [*[""] * len(keys), *["cyan"] * len(names), ""]
    yield Text()
    yield from fitted(rows, styles, range(first), range(first, first + len(names)), first)


def _show_skill(results: Results, skilled: Skilled, names: Sequence[str]) -> None:
    learned = any(play.learned for play in skilled.variants)
    if skilled.round_robin and learned:
        show(Text(), line("With skilled play:", "bold"), *_duels(skilled.round_robin))
    headings, *body = skill_words.table(results, skilled, names)
    rows = [_headings(*headings), *([*map(line, row[:-1]), _verdict(row[-1])] for row in body)]
    if learned:
        show(Text(), *fitted(rows, ("bold", "", "cyan", "", "", ""), [0, 5], [1, 2, 3]))
    for whose, play in skill_words.lessons(results, skilled):
        if play.learned:
            show(
                Text(), line(f"What it learned{whose}, to paste at the top of a scenario:", "bold")
            )
            for each in skill_words.to_paste(play).split("\n"):
                console().print(line(each, "cyan"), soft_wrap=True)
        elif whose:
            show(Text(), line(f"It learned nothing better{whose}."))
    show(Text(), *(line(note, "dim") for note in skill_words.notes(results, skilled)))


def _in_brief(results: Results, names: Sequence[str]) -> Iterator[RenderableType]:
    """A row of means for each metric that is not the same in every variant."""
    variants, same = results.variants, [name for name in names if words.is_same(results, name)]
    rows = [["", *(" ".join(variant.settings.values()) for variant in variants)]]
    for name in (name for name in names if name not in same):
        marks = ("*" * words.is_real(variant, name) for variant in variants)
        means = (words.figures(variant.metrics[name])[0] for variant in variants)
        rows.append([name, *(mark + mean for mark, mean in zip(marks, means, strict=True))])
    if rows[1:]:
        yield from (Text(), *_numbers(rows), Text("* marks a real change.", "dim"))
    if same:
        means = (f"{name} {words.figures(results.metrics[name])[0]}" for name in same)
        yield line(f"The same in every variant: {', '.join(means)}.", "dim")


def _sweep(results: Results, names: Sequence[str], chosen: bool) -> Iterator[RenderableType]:
    """Unless the metrics were `chosen`, only the first is in full."""
    full = names if chosen else [name for name in names if name in results.subjects]
    for name in full:
        yield from _comparison(results, name)
    if len(results.variants) <= _MOST_SIDE_BY_SIDE:
        yield from _in_brief(results, [name for name in names if name not in full])
    yield Text()
    yield Text(words.FINALISTS if results.asked == "best" else words.VERDICTS, "dim")


def _numbers(rows: Sequence[Sequence[str]]) -> Iterator[RenderableType]:
    """A row of headings, and rows that each have a name and then figures."""
    cells = [_headings(*rows[0]), *([*map(line, row)] for row in rows[1:])]
    yield from fitted(cells, [""] * len(rows[0]), right=range(1, len(rows[0])))


def _effects(results: Results) -> Iterator[RenderableType]:
    rows = [_headings("", "effect", "95% interval", "low → high")]
    for each in results.matters:
        way = f"{each.lowest_at} → {each.highest_at}" * (each.low > 0)
        cells = map(line, (each.key, *words.size(each, results.in_points), way))
        rows.append([*cells, _verdict(each.verdict)])
    table = fitted(rows, ("bold", "cyan", "", "", ""), prose=[3, 4], right=[1])
    yield from (Text(), *table, Text(), Text(words.EFFECTS, "dim"))


def _duels(table: RoundRobin) -> Iterator[RenderableType]:
    """Columns go by number, so that twelve entries fit in 80 characters."""
    places = range(1, len(table.entries) + 1)
    rows = [[table.kind, "all", *map(str, places)]]
    for place, entry in zip(places, table.entries, strict=True):
        records = (entry.overall, *(entry.against.get(other.name) for other in table.entries))
        cells = (f"{record.won * 100:.0f}" if record else "·" for record in records)
        rows.append([f"{place} {entry.name}", *cells])
    yield from (Text(), *_numbers(rows), Text(), Text(words.duels(table), "dim"))


def _why(why: Why, whose: str) -> Iterator[RenderableType]:
    runs = f"{whose}, in {count(why.runs, 'run')}:"
    lists = {"Tactics really used": why.tactics, "What happened": why.happenings}
    for title, frequencies in lists.items():
        if frequencies:
            table = grid("", "", "dim")
            for each in frequencies:
                table.add_row(
                    "", line(each.name), line(words.how_often(each), "yellow" * (not each.share))
                )
            yield from (Text(), line(title + runs, "bold"), table)
    tables = [*words.figure_tables(why).values(), *([words.gauge_rows(why)] if why.gauges else [])]
    if tables:
        yield from (Text(), line(f"Averages{runs}", "bold"))
    for n, rows in enumerate(tables):
        yield from [Text()] * bool(n) + [*_numbers(rows)]


def _with(variant: VariantResult) -> str:
    return f" with {variant.label}" * bool(variant.label)


def _show_play(results: Results) -> None:
    focus = results.focus
    assumptions = grid("", "dim")
    for sentence in focus.assumptions:
        assumptions.add_row("", line(sentence))
    whose = "" if results.round_robin else _with(focus)
    show(Text(), line(f"How the bots play{whose}:", "bold"), assumptions)
    for variant in words.explained(results):
        if variant.why:
            show(*_why(variant.why, _with(variant)))
    if focus.stories and not results.round_robin:
        show(Text())
        _show_stories(results, focus)


def _show_stories(results: Results, variant: VariantResult) -> None:
    show(line(f"Runs to read{_with(variant)}:", "bold"))
    for which, story in variant.stories.items():
        show(line(f"  {which}: run {story.run} ({words.outline(results, variant, story)})"))
        if story.command:
            console().print(line(f"    {story.command}", "dim"), soft_wrap=True)


def _figures(results: Results, names: Sequence[str], chosen: bool) -> Iterator[RenderableType]:
    """The tables of usual play. One variant's are left out if skilled play will stand beside it."""
    if results.round_robin:
        yield from _duels(results.round_robin)
    elif results.matters:
        yield from _effects(results)
    elif results.runs and results.variants[0].settings:
        yield from _sweep(results, names, chosen)
    elif results.runs and not (results.skilled and results.skilled.learned):
        yield from _metrics(results, names)


def show_results(
    results: Results, only: Sequence[str] = (), brief: bool = False, why: bool = False
) -> None:
    """`only` names the metrics to show. `brief` leaves out all but their figures."""
    names = words.shown(results, only, why or results.runs == 1)
    if not brief:
        show(line(answer(results, names[0]), "bold"))
    notes = [*words.cautions(results), *words.absences(results, why)]
    show(*(line(note, "yellow") for note in notes), *[Text()] * (not brief))
    show(line(words.heading(results), "bold" * brief), *map(line, words.remarks(results)))
    if results.goals:
        show(*_goals(results, results.goals), *[Text()] * bool(why or only))
    if why or only or not results.goals:
        show(*_figures(results, names, bool(only)))
    if why and not (only or results.asked) and (same := words.constants(results)):
        show(line(same, "dim"))
    if results.skilled:
        _show_skill(results, results.skilled, names)
    if why and (results.runs or results.matters):
        _show_play(results)
    elif not brief:
        show(
            Text(),
            Text("--why adds the other figures, how the bots play, and runs to read.", "dim"),
        )
