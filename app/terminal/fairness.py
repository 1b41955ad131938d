"""A fairness report in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from legendlog.projections.wording import count
from legendlog.replays.fairness import Finding, Report, Verdict, words
from legendlog.replays.fairness.assess import gravest
from legendlog.replays.fairness.report import Bar
from legendlog.replays.sources import Summary
from legendlog.terminal.screen import bar, grid, line

_MOST_BARS = 20
_MOST_ROWS = 20
_WIDTH = 30
_STYLES: dict[Verdict, str] = {
    "biased": "red",
    "incomplete": "yellow",
    "no evidence of bias": "green",
    "too few rolls": "dim",
}


def fairness_view(report: Report) -> Iterator[RenderableType]:
    if report.read:
        yield from map(line, _reading(report.read))
        yield Text()
    uneasy = report.verdict != "biased" and words.grievances(report)
    yield line(words.headline(report), f"bold {'yellow' if uneasy else _STYLES[report.verdict]}")
    commonest = max(report.by_size.values(), key=lambda found: found.n, default=None)
    for name, found in words.apart(report):
        yield Text()
        yield line(f"{name}: ", "bold") + line(words.explain(found))
        usual = commonest and commonest.sides == found.sides
        if found.n and found.sides > 1 and (found.n >= found.needed or usual):
            yield Padding.indent(_histogram(found.histogram), 2)
    yield from _groups("By character", report.by_character, "character")
    yield from _groups("By session", report.by_session, "session")
    yield from _section("Standing out", list(words.standing_out(report)))
    yield from _section(
        "Luck", [f"{who}: {words.explain_luck(n)}" for who, n in report.luck.items()]
    )
    if report.tests:
        yield Text()
        yield line(words.assurance(report), "dim")


def _reading(summary: Summary) -> Iterator[str]:
    yield from summary.sentences()
    if summary.hidden:
        dice = count(summary.hidden, "die", "dice")
        yield f"Hidden rolls are included: {dice} in whispered or blind messages."


def _section(title: str, sentences: Sequence[str]) -> Iterator[RenderableType]:
    if sentences:
        yield Text(f"\n{title}", "bold")
        yield from map(line, sentences)


def _histogram(bars: Sequence[Bar]) -> RenderableType:
    step = -(-len(bars) // _MOST_BARS)
    runs = [bars[at : at + step] for at in range(0, len(bars), step)]
    tallest = max(sum(each.count for each in run) for run in runs)
    table = grid("", "", "dim", "cyan")
    for column in table.columns[:3]:
        column.justify = "right"
    table.add_row("face", "times", "fair", "", style="dim")
    for run in runs:
        times, fair = sum(each.count for each in run), sum(each.expected for each in run)
        low, high = run[0].low, run[-1].high
        faces = str(low) if low == high else f"{low}-{high}"
        table.add_row(faces, f"{times:,}", f"{fair:,.1f}", bar(times / tallest, _WIDTH))
    return table


def _groups(
    title: str, groups: dict[str, dict[str, Finding]], noun: str
) -> Iterator[RenderableType]:
    """A row for each of those that threw the most dice."""
    if not groups or (noun == "session" and len(groups) == 1):
        return
    dice = {name: sum(found.n for found in sizes.values()) for name, sizes in groups.items()}
    shown = set(sorted(groups, key=lambda name: -dice[name])[:_MOST_ROWS])
    table = grid("", "", "", "")
    table.columns[1].justify = "right"
    table.add_row("", "dice", "average of the most used", "", style="dim")
    for name, sizes in groups.items():
        if name in shown:
            verdict = gravest(sizes.values())
            usual = _average(max(sizes.values(), key=lambda found: found.n))
            table.add_row(line(name), f"{dice[name]:,}", usual, Text(verdict, _STYLES[verdict]))
    yield Text(f"\n{title}", "bold")
    yield Padding.indent(table, 2)
    if rest := len(groups) - len(shown):
        yield Text(f"  And {count(rest, noun)} with fewer dice. --json lists them all.", "dim")


def _average(found: Finding) -> str:
    if found.mean is None:
        return ""
    return f"d{found.sides}: {found.mean:.1f} (fair {(found.sides + 1) / 2:g})"
