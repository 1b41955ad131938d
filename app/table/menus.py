"""The menu on each topic, and those that put an entry of the story right."""

import re

from attrs import evolve

from legendlog.engine.common import (
    Note,
    Reveal,
    Undo,
)
from legendlog.engine.declaring.command import LogCommand, Query
from legendlog.table.desk import desk, everything, preparing
from legendlog.table.extras import AMEND, CONCERNS, YES
from legendlog.table.free_forms import FreeForms
from legendlog.table.house_rules import house_rules
from legendlog.table.moves import likely, move, opens
from legendlog.table.records import Group, Move
from legendlog.table.seats import Seat
from legendlog.table.sheet_menus import about, row, ways


def entry(forms: FreeForms, seq: int, last: int, number: int) -> list[Group]:
    """What can be done about the entry of a `number`, whose events run from `seq` to `last`."""
    projection, moves, advice = forms.projection, [], ""
    ruling = opens("Ruling …", f"ruling/{number}", "Set it right from here on. Later rolls stand")
    if projection.latest and projection.latest.first == seq and (order := forms.latest()):
        moves.append(move(Undo))
        if again := forms.again(evolve(order, amend=True), "Amend"):
            moves.append(evolve(again, about="Change its details, and keep its dice"))
        moves.append(opens("Amend to another line …", "amend", "Its dice are kept"))
    elif projection.retractions.of(seq):
        advice = "This was taken back, and no longer counts."
    else:
        advice = (
            "Undo and Amend reach only the latest command, and never a session's start or end, a "
            "stir or a reveal. To put this one right, make a ruling."
        )
    if sealed := [n for n in range(seq, last + 1) if n in projection.sealed]:
        reveal = {"what": str(number if number in sealed else sealed[0])}
        moves.append(evolve(move(Reveal), title="Reveal", written=reveal))
    return [Group("", "rows", (*moves, ruling), advice)]


def correcting(forms: FreeForms, seq: int | None) -> list[Group]:
    """The lines of a ruling on an event or, without one, of an amendment."""

    def moves(ruling: bool) -> tuple[Move, ...]:
        fit = (c.cls for c in forms.choices() if not issubclass(c.cls, LogCommand | Undo | Query))
        own = [move(cls) for cls in fit if (cls.spec.ruling or cls is Note) == ruling]
        if seq is None:
            return tuple(evolve(each, tapped={AMEND: YES}) for each in own)
        return tuple(evolve(each, written={CONCERNS: str(seq)}) for each in own)

    groups = Group("Corrections", "rows", moves(True)), Group("Other lines", "rows", moves(False))
    return [*groups] if seq else [*reversed(groups)]


def joining(forms: FreeForms) -> list[Group]:
    return [Group("", "large", tuple(map(move, forms.commands.values())))]


def _referees(forms: FreeForms, topic: str) -> list[Group]:
    kind, _, rest = topic.partition("/")
    match kind, [int(n) for n in re.findall("[0-9]{1,12}", rest)]:
        case "rules", _:
            return house_rules(forms.game, forms.projection.state.rules)
        case "entry", [seq, last, number] if last <= forms.projection.head.seq:
            return entry(forms, seq, last, number)
        case "ruling", [seq]:
            return correcting(forms, seq)
        case "amend", _:
            return correcting(forms, None)
        case "prepare", _:
            return preparing(forms)
        case "all", _:
            return everything(forms)
    return desk(forms)


def _asking(groups: list[Group]) -> list[Group]:
    def asked(each: Move) -> Move:
        return evolve(each, proposing=True, now=False, leads=False)

    return [evolve(group, moves=tuple(map(asked, group.moves))) for group in groups]


def menu(forms: FreeForms, topic: str = "", seat: str = "") -> list[Group]:
    """The menu on a topic, for the referee, a seat or a newcomer.

    `about/NAME` is a sheet, and `row/NAME<newline>LABEL` is one of its rows, or with no name one
    of the scene's. A seat's first menu has its own moves, and `ask` has those that it can propose.
    """
    if not (forms.campaign.gm or seat):
        return _asking(joining(forms))
    kind, _, rest = topic.partition("/")
    own = Seat(forms.campaign, seat) if seat else forms
    if kind == "about":
        return about(own, rest)
    if kind in ("row", "ways"):
        name, _, which = rest.partition("\n")
        return (row if kind == "row" else ways)(own, name, which)
    if not isinstance(own, Seat):
        return _referees(forms, topic)
    if kind == "ask":
        return _asking(about(forms, seat))
    return [Group("", "rows", (), own.barred)] if own.barred else likely(own.offered())
