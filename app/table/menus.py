"""The menus that lead to the free forms."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from attrs import evolve

from legendlog.engine.common import (
    Another,
    BringIn,
    EndSession,
    Note,
    Reveal,
    Roll,
    StartSession,
    Undo,
    Upgrade,
)
from legendlog.engine.declaring.command import Command, LogCommand, Query
from legendlog.engine.declaring.shapes import (
    Slot,
    Word,
    templates,
)
from legendlog.engine.playing.choices import Choices, file_field
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.table.extras import AMEND, CONCERNS, YES
from legendlog.table.free_forms import FreeForms
from legendlog.table.records import Group, Move
from legendlog.table.titles import move, template_with, told_apart

_MOST_PREPARED_IN_SIGHT = 4
_MOST_NEEDED_IN_SIGHT = 2


def _opens(title: str, topic: str, about: str = "") -> Move:
    return Move("", title, about, topic=topic)


def _groups(*groups: Group) -> list[Group]:
    return [group for group in groups if group.moves or group.advice]


def _making(joins: Move) -> Move:
    title = "Make a character"
    about = joins.about.removeprefix(f"{title}: ")
    return evolve(joins, title=title, about=about[:1].upper() + about[1:])


def _first_steps(forms: FreeForms) -> Group:
    commands = forms.commands.values()
    steps = [move(StartSession)] * (not forms.projection.session)
    steps += [_opens("Invite the players", "links", "They each make a character")] * any(
        cls.spec.joins for cls in commands
    )
    steps += [_making(move(cls)) for cls in commands if cls.spec.joins][:1]
    steps += [move(cls) for cls in commands if cls.spec.loads == "party"]
    advice = "Nobody is at the table yet. " + (
        "Next, it needs characters."
        if forms.projection.session
        else "Open a session, which dice need, and then bring in the characters."
    )
    return Group("To begin", "large", tuple(steps), advice)


def _awaited(forms: FreeForms) -> Iterator[Move]:
    """The moves that the table is waiting for. One that only one person can make names them."""
    waiting = forms.game.projector.waiting_for(forms.projection.state)
    trial, names = forms.trial(), waiting.who or forms.seats()
    for cls in (cls for cls in forms.commands.values() if issubclass(cls, waiting.moves)):
        choices = Choices(trial, cls)
        named = ({field: name} for name in names if (field := choices.field_for(name)))
        able = list(islice(filter(choices.example, named), 2))
        # A line of the referee's own may take words that no dry run would guess.
        if able or not cls.spec.seat:
            yield move(cls, **able[0] if len(able) == 1 else {})


def _sets_the_scene(choices: Choices, names: list[str]) -> bool:
    """Whether a command belongs under the scene: a short one of the game's, led by no name."""
    cls, spec = choices.cls, choices.cls.spec
    if spec.common or spec.ruling or spec.joins or file_field(cls) or issubclass(cls, Query):
        return False
    first, *rest = templates(cls)[0]
    if not isinstance(first, Word):
        return False
    needed = [n.field for n in rest if isinstance(n, Slot)]
    quick = len(needed) <= _MOST_NEEDED_IN_SIGHT and {*needed}.isdisjoint(
        map(choices.field_for, names)
    )
    return bool(spec.enters or (quick and choices.example({})))


def desk(forms: FreeForms) -> list[Group]:
    """What the referee is likeliest to want now."""
    projection, state, trial = forms.projection, forms.projection.state, forms.trial()
    awaited = tuple(_awaited(forms))
    if not any(sheet.seat for sheet in forms.game.projector.sheets(state)):
        first = _first_steps(forms)
    elif projection.session:
        first = Group("", "large", awaited)
    else:
        first = Group("", "large", (move(StartSession), *awaited))
    # For one that lurks already, "Bring in" would read as revealing it, and make a second.
    here = forms.game.projector.sheet_names(state)
    ready = [move(BringIn, who=name) for name in state.common.prepared if name not in here]
    if len(ready) > _MOST_PREPARED_IN_SIGHT:
        ready = [move(BringIn)]
    hidden = hidden_names(projection) or hidden_parts(projection)
    led = {each.wire for each in first.moves}
    commands = [cls for wire, cls in forms.commands.items() if wire not in led]
    names = forms.seats()[:1]
    moves = [move(cls) for cls in commands if _sets_the_scene(Choices(trial, cls), names)]
    moves += [move(Note), move(Roll), *[move(Reveal)] * bool(hidden)]
    moves += [move(Undo)] * bool(projection.latest) + [move(EndSession)] * bool(projection.session)
    moves += [move(Upgrade)] * bool(forms.game.editions.newer(state.rules))
    moves += [_opens("Prepare …", "prepare"), _opens("Everything else …", "all")]
    advice = "Tap a name in the scene to act for it, or on it." * bool(names)
    return _groups(first, Group("", "chips", (*ready, *moves), advice))


def everything(forms: FreeForms) -> list[Group]:
    def group(title: str, style: Literal["rows", "tucked"], kind: str) -> Group:
        return Group(title, style, tuple(move(c) for c in commands if kind_of(c) == kind))

    def kind_of(cls: type[Command]) -> str:
        if cls.spec.ruling or issubclass(cls, Query):
            return "ruling" if cls.spec.ruling else "query"
        return "common" if cls.spec.common else "own"

    commands = forms.commands.values()
    return _groups(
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
    moves += [move(cls) for cls in commands if file_field(cls) and cls.spec.loads != "party"]
    ready = (
        evolve(move(BringIn, who=name), about="; ".join(lines))
        for name, lines in forms.campaign.prepared().items()
    )
    return _groups(Group("Get ready", "rows", tuple(moves)), Group("Ready", "rows", tuple(ready)))


def about(forms: FreeForms, name: str) -> list[Group]:
    """The lines that could name a foe or a character. Those that the rules allow now come first."""
    state, trial = forms.projection.state, forms.trial()
    if not (sheet := forms.game.projector.sheet(state, name)):
        return [Group("", "rows", (), f"{name} is no longer here.")]
    waiting = forms.game.projector.waiting_for(state)
    found: dict[str, list[Move]] = {key: [] for key in ("leads", "does", "gets", "any", "not")}
    for cls in forms.commands.values():
        unfit = issubclass(cls, LogCommand | Query | BringIn) or (cls is Another and sheet.seat)
        choices = Choices(trial, cls)
        if unfit or cls.spec.ruling or file_field(cls) or not (field := choices.field_for(name)):
            continue
        first = template_with(cls, [field])[0]
        if not choices.example({field: name}):
            key = "not"
        elif issubclass(cls, waiting.moves) and (name in waiting.who or not waiting.who):
            key = "leads"
        elif cls.spec.common:
            key = "any"
        else:
            key = "does" if isinstance(first, Slot) and first.field == field else "gets"
        found[key].append(move(cls, **{field: name}))
    if name in hidden_names(forms.projection) and Reveal.spec.wire in forms.commands:
        found["leads"].append(move(Reveal, what=name))
    return _groups(
        Group("", "large", tuple(found["leads"])),
        Group("", "rows", (*found["does"], *found["gets"])),
        Group("In every game", "chips", tuple(found["any"])),
        Group("Less likely now", "tucked", tuple(found["not"])),
    )


def entry(forms: FreeForms, seq: int, last: int) -> list[Group]:
    """What can be done about the command whose events run from `seq` to `last`."""
    projection, moves, advice = forms.projection, [], ""
    ruling = _opens("Ruling …", f"ruling/{seq}", "Set it right from here on. Later rolls stand")
    if projection.latest and projection.latest.first == seq and (order := forms.latest()):
        moves.append(move(Undo))
        if again := forms.again(evolve(order, amend=True), "Amend"):
            moves.append(evolve(again, about="Change its details, and keep its dice"))
        moves.append(_opens("Amend to another line …", "amend", "Its dice are kept"))
    elif by := projection.retractions.of(seq):
        advice = f"This was taken back at #{by}."
    else:
        advice = (
            "Undo and Amend reach only the latest command, and never a session's start or end, a "
            "stir or a reveal. To put this one right, make a ruling."
        )
    if sealed := [n for n in range(seq, last + 1) if n in projection.sealed]:
        reveal = {"what": str(sealed[0])}
        moves.append(evolve(move(Reveal), title="Reveal", written=reveal))
    return [Group("", "rows", (*moves, ruling), advice)]


def correcting(forms: FreeForms, seq: int | None) -> list[Group]:
    """The lines of a ruling on an event or, without one, of an amendment."""

    def moves(ruling: bool) -> tuple[Move, ...]:
        fit = (c for c in forms.commands.values() if not issubclass(c, LogCommand | Undo | Query))
        own = [move(cls) for cls in fit if (cls.spec.ruling or cls is Note) == ruling]
        if seq is None:
            return tuple(evolve(each, tapped={AMEND: YES}) for each in own)
        return tuple(evolve(each, written={CONCERNS: str(seq)}) for each in own)

    groups = Group("Corrections", "rows", moves(True)), Group("Other lines", "rows", moves(False))
    return [*groups] if seq else [*reversed(groups)]


def joining(forms: FreeForms) -> list[Group]:
    moves = [move(cls) for cls in forms.commands.values()]
    return [Group("", "large", (_making(moves[0]), *moves[1:]))]


def _referees(forms: FreeForms, topic: str) -> list[Group]:
    kind, _, rest = topic.partition("/")
    match kind, [int(n) for n in re.findall("[0-9]{1,12}", rest)]:
        case "about", _:
            return about(forms, rest)
        case "entry", [seq, last] if last <= forms.projection.head.seq:
            return entry(forms, seq, last)
        case "ruling", [seq]:
            return correcting(forms, seq)
        case "amend", _:
            return correcting(forms, None)
        case "prepare", _:
            return preparing(forms)
        case "all", _:
            return everything(forms)
    return desk(forms)


def menu(forms: FreeForms, topic: str = "", seat: str = "") -> list[Group]:
    """The referee's menu on a topic, or else a seat's or a newcomer's only one."""
    if forms.campaign.gm:
        return told_apart(forms.commands, _referees(forms, topic))
    return told_apart(forms.commands, about(forms, seat) if seat else joining(forms))
