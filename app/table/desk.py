"""The referee's first menu, and the two long lists behind it."""

from itertools import islice
from typing import Literal

from attrs import evolve

from legendlog.engine.common import (
    BringIn,
    EndSession,
    Note,
    Reveal,
    Roll,
    StartSession,
    Undo,
    Upgrade,
)
from legendlog.engine.declaring.command import Command, Query
from legendlog.engine.declaring.shapes import (
    Choice,
    Word,
    needs,
    pasted_field,
    templates,
)
from legendlog.engine.parts.rests import TakeRest
from legendlog.engine.playing.choices import Choices, file_field
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.table.extras import YES
from legendlog.table.free_forms import FreeForms
from legendlog.table.moves import LIKELY, Offered, filled, likeliest_first, move, offer, opens
from legendlog.table.records import Group, Move
from legendlog.table.shortcuts import shortcuts

_MOST_PREPARED_IN_SIGHT = 4
_MOST_NEEDED_IN_SIGHT = 2


def _newcomers(forms: FreeForms) -> list[Move]:
    joins = [move(cls) for cls in forms.commands.values() if cls.spec.joins]
    return [opens("Invite the players", "links", "They each make a character"), *joins[:1]] * bool(
        joins
    )


def _first_steps(forms: FreeForms) -> Group:
    commands = forms.commands.values()
    steps = [move(StartSession)] * (not forms.projection.session)
    steps += _newcomers(forms)
    steps += [move(cls) for cls in commands if cls.spec.loads == "party"]
    advice = "Nobody is at the table yet. " + (
        "Next, it needs characters."
        if forms.projection.session
        else "Open a session, which dice need, and then bring in the characters."
    )
    return Group("To begin", "large", tuple(steps), advice)


def _awaited(forms: FreeForms) -> list[Offered]:
    """The moves that the table is waiting for. One that only one person can make names them."""
    waiting = forms.game.projector.waiting_for(forms.projection.state)
    names, found = waiting.who or forms.seats(), []
    for choices in (each for each in forms.choices() if issubclass(each.cls, waiting.moves)):
        named = ({field: n} for n in names for field in islice(choices.fields_for(n), 1))
        able = list(islice(filter(choices.example, named), 2))
        # A line of the referee's own may take words that no dry run would guess.
        if able or (not choices.cls.spec.seat and (choices.fields or choices.example({}))):
            known = able[0] if len(able) == 1 else {}
            found.append(offer(choices, known, waiting.moves))
    return likeliest_first(each for each in found if each.move.leads)


def _next_in_one_tap(forms: FreeForms, due: list[Offered]) -> list[Group]:
    """The ways to complete the likeliest move, when the table is waiting for just one creature."""
    who = forms.game.projector.waiting_for(forms.projection.state).who
    if not (due and len(who) == 1 and forms.projection.session):
        return []
    return [evolve(group, title=f"{who[0]}: {group.title}") for group in shortcuts(due[0])]


def _sets_the_scene(choices: Choices, names: list[str]) -> bool:
    """Whether a command belongs under the scene: a short one of the game's, led by no name."""
    cls, spec = choices.cls, choices.cls.spec
    if spec.common or spec.ruling or spec.joins or spec.rank == "rare" or file_field(cls):
        return False
    first = (line := templates(cls)[0])[0]
    if not (isinstance(first, Word) or isinstance(getattr(first, "shape", None), Choice)):
        return False
    naming = {field for name in names for field in islice(choices.fields_for(name), 1)}
    quick = len(needs(line)) <= _MOST_NEEDED_IN_SIGHT and naming.isdisjoint(needs(line))
    return bool(spec.enters or pasted_field(cls) or (quick and choices.example({})))


def _party_rests(forms: FreeForms) -> list[Move]:
    """The kit's rest starts with a name, and so it is offered with the whole party chosen."""
    sheets, seats = forms.game.projector.sheets(forms.projection.state), forms.seats()
    party = [sheet.name for sheet in sheets if sheet.name in seats and not sheet.ended]
    rests = (cls for cls in forms.commands.values() if party and issubclass(cls, TakeRest))
    return [evolve(move(cls), tapped={"who": party[:1], "+also": party[1:]}) for cls in rests]


def desk(forms: FreeForms) -> list[Group]:
    """What the referee is likeliest to want now."""
    projection, state = forms.projection, forms.projection.state
    due = _awaited(forms)[:LIKELY]
    awaited, quick = [each.move for each in due], _next_in_one_tap(forms, due)
    if not any(sheet.seat for sheet in forms.game.projector.sheets(state)):
        first, joining = _first_steps(forms), []
    else:
        opening = [evolve(move(StartSession), now=True)] * (not projection.session)
        first, joining = Group("", "large", (*opening, *awaited)), _newcomers(forms)
    # For one that lurks already, "Bring in" would read as revealing it, and make a second.
    here = forms.game.projector.sheet_names(state)
    ready = [
        evolve(move(BringIn, who=name), title=f"Bring in {name}")
        for name in state.common.prepared
        if name not in here
    ]
    if len(ready) > _MOST_PREPARED_IN_SIGHT:
        ready = [move(BringIn)]
    names, led = forms.seats()[:1], {each.wire for each in first.moves}
    setting = [
        c for c in forms.choices() if c.cls.spec.wire not in led and _sets_the_scene(c, names)
    ]
    moves = [each.move for each in likeliest_first(offer(c, {}) for c in setting)][:LIKELY]
    moves += _party_rests(forms)
    hidden = hidden_names(projection) or hidden_parts(projection)
    always = [move(Note), move(Roll), *[move(Reveal)] * bool(hidden)]
    always += [move(Undo)] * bool(projection.latest) + [move(EndSession)] * bool(projection.session)
    always += [move(Upgrade)] * bool(forms.game.editions.newer(state.rules))
    always += [*joining, opens("Prepare …", "prepare"), opens("Find any move …", "all")]
    advice = "Tap a name in the scene, or a row of a sheet, to act on it." * bool(names)
    return filled(
        *quick, first, Group("", "chips", (*ready, *moves), advice), Group("", "chips", (*always,))
    )


def everything(forms: FreeForms) -> list[Group]:
    def group(title: str, style: Literal["rows", "tucked"], kind: str) -> Group:
        return Group(title, style, tuple(move(c) for c in commands if kind_of(c) == kind))

    def kind_of(cls: type[Command]) -> str:
        if cls.spec.ruling or issubclass(cls, Query):
            return "ruling" if cls.spec.ruling else "query"
        return "common" if cls.spec.common else "own"

    commands = [choices.cls for choices in forms.choices()]
    return filled(
        group(forms.game.title, "rows", "own"),
        group("In every game", "rows", "common"),
        group("Rulings", "rows", "ruling"),
        group("Looking things up", "rows", "query"),
    )


def preparing(forms: FreeForms) -> list[Group]:
    """What can be got ready in secret, and what is."""
    commands = forms.commands.values()
    kinds = [cls for cls in commands if cls.spec.enters or cls is Note]
    moves = [evolve(move(cls), tapped={"+prepare": YES}) for cls in kinds]
    reading = (cls for cls in commands if file_field(cls) or pasted_field(cls))
    moves += [move(cls) for cls in reading if cls.spec.loads != "party"]
    ready = (
        evolve(move(BringIn, who=name), title=f"Bring in {name}", about="; ".join(lines))
        for name, lines in forms.campaign.prepared().items()
    )
    return filled(Group("Get ready", "rows", tuple(moves)), Group("Ready", "rows", tuple(ready)))
