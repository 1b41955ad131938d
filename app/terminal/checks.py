"""Audits, odds and verification in the terminal."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from legendlog.engine.declaring.explanation import Explanation
from legendlog.projections.wording import count
from legendlog.replays.audit import Audit, AuditedDie, AuditedRoll
from legendlog.replays.verification import Verification
from legendlog.replays.verification.finding import some
from legendlog.terminal.screen import bar, grid, line, percent
from legendlog.terminal.sheets import sheet_panel
from legendlog.terminal.story import beat_lines

_LARGEST_DENOMINATOR = 10**7
_STATUS = {"passed": "green", "partly checked": "yellow", "unchecked": "yellow", "failed": "red"}
_ASSURANCE = {"stirred": "bold green", "foreseeable": "bold yellow", "unchecked": "bold yellow"}


def odds_table(
    odds: Iterable[tuple[str, Fraction]], outcome: str = "", at_least: bool = False
) -> RenderableType:
    """`odds` run from the worst or lowest outcome up."""
    shares = list(odds)
    table, left = grid("", "", "dim", "", "cyan"), Fraction(1)
    table.columns[1].justify = table.columns[3].justify = "right"
    if at_least:
        table.add_row("", Text("chance", "dim"), "", Text("at least", "dim"), "")
    tallest = max(chance for _, chance in shares)
    for label, chance in shares:
        exact = str(chance) if chance.denominator < _LARGEST_DENOMINATOR else ""
        name = line(f"{label} ◀" if label == outcome else label, "bold" * (label == outcome))
        table.add_row(name, percent(chance), exact, percent(left) * at_least, bar(chance / tallest))
        left -= chance
    return table


def _modifiers(amounts: Iterable[tuple[int, str]]) -> Text:
    return line(", ".join(f"{amount:+} {source}".strip() for amount, source in amounts) or "none")


def forecast_view(found: Explanation) -> Iterator[RenderableType]:
    yield line(f"{found.who}: {found.purpose}" if found.who else found.purpose, "bold")
    if found.modifiers:
        yield Text("Modifiers: ") + _modifiers(found.modifiers)
    yield odds_table(found.odds, at_least=True)
    yield from (line(note, "dim") for note in found.notes)


def _die(die: AuditedDie) -> Text:
    shown = f"d{die.sides}: {die.value}" + ("" if die.value == die.face else f" (face {die.face})")
    return Text(shown, "bold") if die.kept else Text(f"{shown} (dropped)", "dim")


def _roll(roll: AuditedRoll, summary: str) -> Iterator[RenderableType]:
    table, ruled = grid("dim", ""), any(die.source != "imported" for die in roll.dice)
    rows: list[tuple[str, RenderableType | None]] = [
        ("Dice", Text(", ").join(map(_die, roll.dice)) or None),
        (
            "Modifiers",
            _modifiers((m.amount, m.source) for m in roll.modifiers) if ruled else None,
        ),
        ("Rule", line(roll.rule) or None),
        ("Working", Group(*map(line, roll.working)) if roll.working else None),
        ("Outcome", line(roll.outcome, "bold") or None),
    ]
    if roll.odds:
        rows.append(
            ("Odds before", odds_table(((o.outcome, o.chance) for o in roll.odds), roll.outcome))
        )
    if roll.dice:
        style = "green" if all(die.verified for die in roll.dice) else "yellow"
        faces = ", ".join(str(die.recomputed) for die in roll.dice if die.recomputed)
        accounts = [*roll.provenance, *([f"The seed gives {faces}."] if faces else [])]
        rows.append(("Seed", Group(*(line(account, style) for account in accounts))))
    for label, value in rows:
        if value is not None:
            table.add_row(label, value)
    yield Text()
    yield line(f"#{roll.seq}  {roll.who or 'The table'}: {roll.purpose}", "bold cyan")
    if roll.dice and roll.summary != summary:
        yield line(roll.summary, _ASSURANCE[roll.assurance])
    yield table


def audit_view(audit: Audit) -> Iterator[RenderableType]:
    first = audit.beats[0]
    yield line(audit.summary, "bold red" if audit.problems else _ASSURANCE[audit.assurance])
    yield line(f"Session {first.session}, {first.time}", "bold")
    yield from (line(f"> {typed}", "dim") for typed in audit.lines)
    for beat in audit.beats:
        yield from beat_lines(beat)
    for roll in audit.rolls:
        yield from _roll(roll, audit.summary)
    yield Text()
    if audit.sheets:
        yield Text("Just beforehand:", "bold")
        yield from map(sheet_panel, audit.sheets)
    yield from (line(remark) for remark in audit.remarks)
    yield from (line(f"FAILED {problem}", "bold red") for problem in audit.problems)


def _worth_a_look(found: Verification) -> Iterator[RenderableType]:
    counts, at = found.notable, found.notable_events
    hidden = count(counts.hidden_dice, "open die", "open dice")
    kinds = (
        (at.undone_rolls, f"{count(counts.undone_rolls, 'roll')} undone"),
        (at.amended_rolls, f"{count(counts.amended_rolls, 'roll')} amended"),
        (at.rulings, count(counts.rulings, "ruling")),
        (at.hidden_dice, f"{hidden} used up by secret commands, which can steer later rolls"),
        (at.chosen_seeds, f"{count(counts.chosen_seeds, 'seed')} chosen by name, and so knowable"),
        (at.secret_effects, f"{count(counts.secret_effects, 'change')} made by secret commands"),
        (found.lookalikes, "Names with invisible letters, or that look like others"),
    )
    if listed := [f"{'':<7}{words}: {some(list(seqs))}." for seqs, words in kinds if seqs]:
        yield Text("Allowed, but worth a look (`legendlog audit FILE EVENT`):", "bold")
        yield from map(line, listed)


def verification_view(found: Verification, advise: bool = True) -> Iterator[RenderableType]:
    matching = f", and match {count(found.receipts, 'receipt')}" if found.receipts else ""
    checks = (
        ("Chain", found.chain, f"{count(found.chain.checked, 'event')} link up{matching}."),
        ("Dice", found.dice, f"{count(found.dice.checked, 'die', 'dice')} recomputed from seeds."),
        (
            "Rules",
            found.rules,
            f"{count(found.rules.checked, 'command')} gave the same events again.",
        ),
    )
    colour = "red" if not found.ok else "yellow" if found.simulated_from else "green"
    yield line(found.summary, f"bold {colour}")
    if found.simulated_from and not found.ok:
        yield Text(f"It is no record of play: from #{found.simulated_from} it is simulated.")
    for name, finding, summary in checks:
        if finding.problem:
            summary = f"Event {finding.first_bad}: {finding.problem}."
        status = finding.status.upper() if finding.problem else finding.status
        yield Text.assemble(
            (f"{name:<7}", "bold"), (f"{status:<16}", _STATUS[finding.status]), line(summary)
        )
        for gap in finding.unchecked:
            yield line(f"{'':<7}Not checked: {gap}.", "yellow")
    yield from _worth_a_look(found)
    if found.ok:
        yield Text(f"Receipt {found.receipt}")
    if advise and found.ok and not found.receipts:
        yield Text(
            "Only a receipt kept from earlier (--receipt) shows that nothing was cut off or "
            "rewritten whole.",
            "dim",
        )
