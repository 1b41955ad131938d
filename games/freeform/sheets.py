"""The sheets and the scene."""

from collections.abc import Iterable

from legendlog.games.freeform.defining import described
from legendlog.games.freeform.state import DEAD, Clock, Creature, State, game, is_down
from legendlog.kit import Row, Section, Sheet, rows, sections, time_left, turn_order


def _tags(state: State, who: Creature) -> tuple[Row, ...]:
    return tuple(Row(tag, note=time_left(state, who.name, tag)) for tag in who.tags)


@game.sheets(lambda state: state.creatures)
def creature(state: State, who: Creature) -> Sheet:
    figures = who.figures.items()
    parts = sections(
        Section("Counters", tuple(f.row(k) for k, f in figures if f.most and not f.clock), "bars"),
        Section("Numbers", tuple(f.row(k) for k, f in figures if not f.most)),
        Section("Clocks", tuple(f.row(k) for k, f in figures if f.clock), "bars"),
        Section("Dice", tuple(Row(label, dice) for label, dice in who.dice.items())),
        Section("Tags", _tags(state, who), "tags"),
    )
    status = DEAD if DEAD in who.tags else ""
    seat = who.kind == "character"
    return Sheet(who.name, who.kind, status, parts, seat, ended=bool(status), down=is_down(who))


@game.sheets(lambda state: state.clocks)
def clock(state: State, shown: Clock) -> Sheet:
    return Sheet(
        shown.name, "clock", "", (Section("Filled", (shown.figure.row("Filled"),), "bars"),)
    )


@game.hook
def scene(state: State) -> Sheet:
    foes = (name for name, who in state.creatures.items() if who.kind == "foe")
    rolls = state.rolls.values()
    timed = (
        Section(name, tuple(row for row in _tags(state, who) if row.note), "tags")
        for name, who in state.creatures.items()
    )
    parts = sections(
        turn_order(state),
        *timed,
        Section("Foes", rows(foes, "bad"), "tags"),
        Section("Named rolls", tuple(Row(r.name, note=described(r)) for r in rolls if not r.table)),
        Section("Tables", rows(roll.name for roll in rolls if roll.table), "tags"),
    )
    return Sheet(state.scene or "The table", "scene", "", parts)


@game.hook
def names(state: State) -> Iterable[str]:
    return state.rolls
