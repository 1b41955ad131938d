"""How each sheet came to be so."""

from collections.abc import Sequence

from attrs import evolve

from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import Withheld
from legendlog.projections.sheet import Row, Section, Sheet, changes
from legendlog.replays.memory.story import Moment, moments


def _row(moment: Moment, what: str) -> Row:
    beat, first = moment.beat, moment.beat.entries[0]
    why = "" if isinstance(first.event, Withheld) else first.text
    return Row(f"Session {beat.session}, #{beat.number}", what, note=why and f"({why})")


def _histories(reader: LogReader, at: int | None) -> dict[str, list[Row]]:
    histories: dict[str, list[Row]] = {}
    for moment in moments(reader, at):
        for event in moment.renames:
            earlier = histories.pop(event.who, [])
            histories[event.name] = [*earlier, _row(moment, f"{event.who} → {event.name}")]
        for sheet in moment.arrivals:
            histories[sheet.name] = [_row(moment, "enters the story")]
        for name, sheet in moment.after.items() if moment.after is not moment.before else ():
            if (old := moment.before.get(name, sheet)) is not sheet and (
                changed := ", ".join(map(str, changes([old], [sheet])))
            ):
                histories[name].append(_row(moment, changed))
    return histories


def with_histories(
    reader: LogReader, sheets: Sequence[Sheet], at: int | None = None
) -> list[Sheet]:
    """The sheets, which are those of now or of just after event `at`, each with its history."""
    histories = _histories(reader, at)

    def told(sheet: Sheet) -> Sheet:
        if not (rows := histories.get(sheet.name)):
            return sheet
        return evolve(sheet, sections=(*sheet.sections, Section("History", (*rows,), "history")))

    return [*map(told, sheets)]
