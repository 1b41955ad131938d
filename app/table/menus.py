"""The menus that lead to the free forms."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal

from attrs import evolve

from legendlog.engine.common import (
    Another,
    BringIn,
    ChangeRule,
    EndSession,
    Note,
    Reveal,
    Roll,
    StartSession,
    Undo,
    Upgrade,
)
from legendlog.engine.declaring.command import Command, LogCommand, Query
from legendlog.engine.declaring.editions import PRESET, REVISION
from legendlog.engine.declaring.shapes import (
    Many,
    Number,
    Slot,
    Word,
    templates,
)
from legendlog.engine.inputs.names import plain
from legendlog.engine.playing.choices import Choices, Option, Values, file_field, is_required
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.engine.syntax.help import settings
from legendlog.table.extras import AMEND, CONCERNS, YES
from legendlog.table.forms import Forms
from legendlog.table.free_forms import FreeForms
from legendlog.table.moves import likeliest_first, move, offer
from legendlog.table.records import Group, Move
from legendlog.table.seats import Seat

_MOST_PREPARED_IN_SIGHT = 4
_MOST_NEEDED_IN_SIGHT = 2
_LIKELY = 6
_AMOUNTS = 12


def _opens(title: str, topic: str, about: str = "") -> Move:
    return Move("", title, about, topic=topic)


def _groups(*groups: Group) -> list[Group]:
    return [group for group in groups if group.moves or group.advice]


def _likely(moves: list[Move], commands: Mapping[str, type[Command]]) -> list[Group]:
    """What the table is waiting for, a few more, and the rest for a search."""
    leading = [each for each in moves if each.leads][:_LIKELY]
    usual = (m for m in moves if commands[m.wire].spec.rank in ("first", "usual") and not m.leads)
    shown = [*islice(usual, max(2, _LIKELY - len(leading)))]
    rest = (each for each in moves if each not in leading and each not in shown)
    return _groups(
        Group("", "large", tuple(leading)),
        Group("", "rows", tuple(shown)),
        Group("More", "tucked", tuple(rest)),
    )


def _newcomers(forms: FreeForms) -> list[Move]:
    joins = [move(cls) for cls in forms.commands.values() if cls.spec.joins]
    return [_opens("Invite the players", "links", "They each make a character"), *joins[:1]] * bool(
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


def _awaited(forms: FreeForms) -> list[Move]:
    """The moves that the table is waiting for. One that only one person can make names them."""
    waiting = forms.game.projector.waiting_for(forms.projection.state)
    names, found = waiting.who or forms.seats(), []
    for choices in (each for each in forms.choices() if issubclass(each.cls, waiting.moves)):
        named = ({field: name} for name in names if (field := choices.field_for(name)))
        able = list(islice(filter(choices.example, named), 2))
        # A line of the referee's own may take words that no dry run would guess.
        if able or not choices.cls.spec.seat:
            known = able[0] if len(able) == 1 else {}
            found.append((choices.cls, offer(choices, known, waiting.moves)))
    return likeliest_first(found)


def _sets_the_scene(choices: Choices, names: list[str]) -> bool:
    """Whether a command belongs under the scene: a short one of the game's, led by no name."""
    cls, spec = choices.cls, choices.cls.spec
    if spec.common or spec.ruling or spec.joins or spec.rank == "rare" or file_field(cls):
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
    projection, state = forms.projection, forms.projection.state
    awaited = _awaited(forms)[:_LIKELY]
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
    moves = likeliest_first((choices.cls, offer(choices, {})) for choices in setting)[:_LIKELY]
    hidden = hidden_names(projection) or hidden_parts(projection)
    always = [move(Note), move(Roll), *[move(Reveal)] * bool(hidden)]
    always += [move(Undo)] * bool(projection.latest) + [move(EndSession)] * bool(projection.session)
    always += [move(Upgrade)] * bool(forms.game.editions.newer(state.rules))
    always += [*joining, _opens("Prepare …", "prepare"), _opens("Find any move …", "all")]
    advice = "Tap a name in the scene, or a row of a sheet, to act on it." * bool(names)
    return _groups(
        first, Group("", "chips", (*ready, *moves), advice), Group("", "chips", (*always,))
    )


def everything(forms: FreeForms) -> list[Group]:
    def group(title: str, style: Literal["rows", "tucked"], kind: str) -> Group:
        return Group(title, style, tuple(move(c) for c in commands if kind_of(c) == kind))

    def kind_of(cls: type[Command]) -> str:
        if cls.spec.ruling or issubclass(cls, Query):
            return "ruling" if cls.spec.ruling else "query"
        return "common" if cls.spec.common else "own"

    commands = [choices.cls for choices in forms.choices()]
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
        evolve(move(BringIn, who=name), title=f"Bring in {name}", about="; ".join(lines))
        for name, lines in forms.campaign.prepared().items()
    )
    return _groups(Group("Get ready", "rows", tuple(moves)), Group("Ready", "rows", tuple(ready)))


def _on_a_sheet(forms: Forms) -> Iterator[Choices]:
    for choices in forms.choices():
        cls = choices.cls
        if not (
            issubclass(cls, LogCommand | Query | BringIn) or cls.spec.ruling or file_field(cls)
        ):
            yield choices


def about(forms: Forms, name: str) -> list[Group]:
    """The moves that could name a foe or a character, the likeliest first."""
    projector, state = forms.game.projector, forms.projection.state
    if not (sheet := projector.sheet(state, name)):
        return [Group("", "rows", (), f"{name} is no longer here.")]
    waiting, able, unable = projector.waiting_for(state), [], []
    for choices in (
        each for each in _on_a_sheet(forms) if not (each.cls is Another and sheet.seat)
    ):
        field = choices.field_for(name)
        if not field and name not in choices.seated.values():
            continue
        known = {field: name} if field and name not in choices.seated.values() else {}
        actors = {name, *choices.seated.values()}
        due = waiting.moves if not waiting.who or not actors.isdisjoint(waiting.who) else ()
        if choices.example({**choices.seated, **known}):
            able.append((choices.cls, offer(choices, known, due)))
        elif not choices.seated:
            unable.append(move(choices.cls, **known))
    moves = likeliest_first(able)
    if name in hidden_names(forms.projection):
        moves.insert(0, evolve(move(Reveal, what=name), leads=True))
    groups = _likely(moves, forms.game.commands)
    return [*groups, *_groups(Group("Not allowed now", "tucked", tuple(unable)))]


def _row_field(choices: Choices, known: Values, name: str, label: str) -> dict[str, Option]:
    """The first field that could take a row's label, with that option."""
    wanted = {plain(label), plain(f"{label} ({name})")}
    for field, shape in choices.fields.items():
        for option in () if field in known else choices.options(shape, known):
            value = (option.value,) if isinstance(shape, Many) else option.value
            if plain(option.label) in wanted and choices.example({**known, field: value}):
                return {field: option}
    return {}


def _amounts(choices: Choices, taken: Move) -> Group | None:
    """A move that lacks only an amount, as a button for each of the likely ones."""
    lacking = [f for f in choices.fields if f not in taken.tapped and is_required(choices.cls, f)]
    if len(lacking) != 1 or not isinstance(shape := choices.fields[lacking[0]], Number):
        return None
    low = max(1, shape.range.low)
    numbers = map(str, range(low, min(shape.range.high + 1, low + _AMOUNTS)))
    moves = (evolve(taken, title=n, written={lacking[0]: n}, now=True) for n in numbers)
    return Group(taken.title, "amounts", (*moves, evolve(taken, title="Other …")))


def row(forms: Forms, name: str, label: str) -> list[Group]:
    """The moves of one row of a sheet, such as damage and healing for a gauge."""
    sheet = forms.game.projector.sheet(forms.projection.state, name)
    parts = sheet.sections if sheet else ()
    titles = {label, *(part.title for part in parts if label in (r.label for r in part.rows))}
    found, amounts = [], {}
    for choices in _on_a_sheet(forms):
        own = name in choices.seated.values()
        field = None if own else choices.field_for(name)
        known = {field: name} if field else {}
        sure = {**choices.seated, **known}
        named = _row_field(choices, sure, name, label) if sure else {}
        listed = not titles.isdisjoint(choices.cls.spec.rows) and (own or field)
        if named or (listed and choices.example(sure)):
            taken = offer(choices, known | {f: option.key for f, option in named.items()})
            found.append((choices.cls, taken))
            amounts[taken.wire] = choices.cls.spec.rank != "rare" and _amounts(choices, taken)
    moves = likeliest_first(found)
    quick = [group for each in moves if (group := amounts[each.wire])]
    others = _likely([each for each in moves if not amounts[each.wire]], forms.game.commands)
    return [*quick, *others] or about(forms, name)


def house_rules(forms: FreeForms) -> list[Group]:
    """The presets, and then each rule by what it means."""

    def changing(key: str, title: str, about: str, *value: str) -> Move:
        return Move(ChangeRule.spec.wire, title, about, tapped={"key": [key], "value": value})

    presets = forms.game.editions.presets.items()
    ready = (changing(PRESET, name.capitalize(), found.about, name) for name, found in presets)
    rules = [
        changing(
            each.key,
            each.key.replace("_", " ").replace(".", ": ").capitalize(),
            f"{each.about} At present: {each.value}.".strip(),
        )
        for each in settings(forms.projection.state.rules)
        if each.key != REVISION
    ]
    return _groups(
        Group("Ready-made sets", "rows", tuple(ready)),
        Group("The main rules", "rows", tuple(rules[:_LIKELY])),
        Group("More", "tucked", tuple(rules[_LIKELY:])),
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
            return house_rules(forms)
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


def _asking(groups: list[Group]) -> list[Group]:
    def asked(each: Move) -> Move:
        return evolve(each, proposing=True, now=False, leads=False)

    return [evolve(group, moves=tuple(map(asked, group.moves))) for group in groups]


def menu(forms: FreeForms, topic: str = "", seat: str = "") -> list[Group]:
    """The menu on a topic, for the referee, a seat or a newcomer.

    `about/NAME` is a sheet, and `row/NAME<newline>LABEL` is one of its rows. A seat's first menu
    has its own moves, and `ask` has those that it can propose.
    """
    if not (forms.campaign.gm or seat):
        return _asking(joining(forms))
    kind, _, rest = topic.partition("/")
    own = Seat(forms.campaign, seat) if seat else forms
    if kind == "about":
        return about(own, rest)
    if kind == "row":
        name, _, label = rest.partition("\n")
        return row(own, name, label)
    if not isinstance(own, Seat):
        return _referees(forms, topic)
    return _asking(about(forms, seat)) if kind == "ask" else _likely(own.moves(), own.game.commands)
