"""The menus that a tap on a sheet, or on one of its rows, opens."""

from collections.abc import Iterator
from itertools import chain, islice

from attrs import evolve

from legendlog.engine.common import Another, BringIn, Reveal, Roll
from legendlog.engine.declaring.command import LogCommand, Query
from legendlog.engine.declaring.shapes import Text, item_of, ref_of, shown
from legendlog.engine.inputs.names import plain
from legendlog.engine.playing.choices import Choices, file_field, is_required, is_typed
from legendlog.engine.playing.hidden import hidden_names
from legendlog.projections.sheet import Sheet
from legendlog.table.forms import Forms
from legendlog.table.moves import Offered, filled, likeliest_first, likely, move, offer
from legendlog.table.records import Group
from legendlog.table.seats import Seat
from legendlog.table.shortcuts import rolls_with, shortcuts


def _on_a_sheet(forms: Forms) -> Iterator[Choices]:
    for choices in forms.choices():
        cls, spec = choices.cls, choices.cls.spec
        apart = issubclass(cls, LogCommand | Query | BringIn) or spec.ruling or spec.enters
        if not (apart or file_field(cls)):
            yield choices


def _naming(choices: Choices, name: str) -> list[dict[str, str]]:
    """Each way in which a command could name a sheet. A seat's own is named already."""
    if name in choices.seated.values():
        return [{}]
    fields = (f for f in choices.fields_for(name) if shown(choices.cls, f).place != "tucked")
    return [{field: name} for field in sorted(fields, key=lambda f: f != choices.cls.spec.seat)]


def _is_likely(choices: Choices, field: str, name: str) -> bool:
    likely = shown(choices.cls, field).likely
    return not likely or likely(choices.state, choices.seated, name)


def _offered(forms: Forms, choices: Choices, name: str) -> Offered | None:
    """A command that names a sheet, if the rules allow it. It names another who would make it."""
    waiting, seat = forms.game.projector.waiting_for(forms.projection.state), choices.cls.spec.seat
    actors = {name, *choices.seated.values()}
    for known in _naming(choices, name):
        if not choices.example({**choices.seated, **known}):
            continue
        due = waiting.moves if not waiting.who or not actors.isdisjoint(waiting.who) else ()
        if choices.seated and not all(_is_likely(choices, field, name) for field in known):
            due = ()
        if not seat or choices.seated or seat in known:
            return offer(choices, known, due)
        anyone = (option.label for option in choices.options(choices.fields[seat], {}))
        able = [
            *islice((n for n in waiting.who or anyone if choices.example({seat: n, **known})), 2)
        ]
        if len(able) != 1:
            return offer(choices, known)
        found = offer(choices, {seat: able[0], **known}, waiting.moves if waiting.who else ())
        return evolve(found, move=evolve(found.move, title=f"{able[0]}: {found.move.title}"))
    return None


def _gauges(sheet: Sheet) -> dict[str, int]:
    """The greatest value of each row that has one."""
    return {r.label: r.most for part in sheet.sections for r in part.rows if r.most is not None}


def about(forms: Forms, name: str) -> list[Group]:
    """The moves that could name a foe or a character, the likeliest first."""
    if not (sheet := forms.game.projector.sheet(forms.projection.state, name)):
        return [Group("", "rows", (), f"{name} is no longer here.")]
    able, unable = [], []
    for choices in (c for c in _on_a_sheet(forms) if not (c.cls is Another and sheet.seat)):
        if not (each := _offered(forms, choices, name)):
            unable += [move(choices.cls, **k) for k in _naming(choices, name)[:1] if k]
        elif (
            forms.campaign.gm
            and (choices.cls.spec.rank == "first" or each.move.leads)
            and shortcuts(each, _gauges(sheet))
        ):
            topic = f"ways/{name}\n{each.move.wire}"
            able.append(evolve(each, move=evolve(each.move, topic=topic)))
        else:
            able.append(each)
    hidden = name in hidden_names(forms.projection)
    reveal = Group("", "large", (evolve(move(Reveal, what=name), leads=True),) * hidden)
    refused = Group("Not allowed now", "tucked", () if isinstance(forms, Seat) else tuple(unable))
    return filled(reveal, *likely(likeliest_first(able, name)), refused)


def ways(forms: Forms, name: str, wire: str) -> list[Group]:
    """The ways to complete one of a sheet's moves in a tap, such as each amount of damage."""
    sheet = forms.game.projector.sheet(forms.projection.state, name)
    for choices in (each for each in _on_a_sheet(forms) if each.cls.spec.wire == wire):
        if sheet and (each := _offered(forms, choices, name)):
            return shortcuts(each, _gauges(sheet)) or likely([each])
    return about(forms, name)


def _needs_words(choices: Choices) -> bool:
    """Whether a command makes something that has to be named."""
    needed = (item_of(s) for f, s in choices.fields.items() if is_required(choices.cls, f))
    return any(isinstance(shape, Text) and is_typed(shape) for shape in needed)


def _taking(start: Offered, name: str, label: str) -> Offered | None:
    """A move with a row's label in the first field that could take it."""
    choices, wanted = start.choices, {plain(label), plain(f"{label} ({name})")}
    for field in (field for field in choices.fields if field not in start.values):
        if is_required(choices.cls, field) or not _needs_words(choices):
            ref = ref_of(choices.fields[field])
            in_full = ref and ref.beyond and not ref.of and ref.beyond(choices.state, "", label)
            for option in chain(*choices.ranked(field, start.values)):
                if plain(option.label) in wanted or option.label == in_full:
                    each = start.choosing(field, option)
                    if choices.example(each.values):
                        return each
    return None


def _of_a_row(choices: Choices, name: str, label: str, titles: set[str]) -> Offered | None:
    namings = _naming(choices, name) if name else [{}]
    for known in namings[:1] or [{}] * bool(choices.seated):
        start = offer(choices, known)
        listed = namings and not titles.isdisjoint(choices.cls.spec.rows)
        if each := _taking(start, name, label):
            return each
        if listed and choices.example(start.values):
            return start
    return None


def row(forms: Forms, name: str, label: str) -> list[Group]:
    """The moves of one row of a sheet, such as damage and healing for a gauge."""
    state, game = forms.projection.state, forms.game
    if not name and game.projector.sheet(state, label):
        return about(forms, label)
    sheet = game.projector.sheet(state, name) or Sheet("", "scene", "", ())
    titles = {label, *(p.title for p in sheet.sections if label in (r.label for r in p.rows))}
    # A number that has no maximum is mostly rolled with, and seldom raised or lowered.
    numbers = game.hooks.numbers(state, name) if sheet.name else None
    figure = label in (numbers or ()) and label not in _gauges(sheet)
    quick, others, most = [], [], _gauges(sheet).get(label, 0)
    found = (_of_a_row(choices, name, label, titles) for choices in _on_a_sheet(forms))
    moves = likeliest_first(filter(None, found), name)
    if label in _gauges(sheet):
        # A gauge mostly rises and falls. Rolls that could take any row come after that.
        moves.sort(key=lambda each: each.choices.cls.spec.dice and not each.choices.cls.spec.rows)
    for each in moves:
        spec = each.choices.cls.spec
        own = not spec.dice or each.values.get(spec.seat or "") == name
        wanted = (spec.rank == "first" and own) or (spec.rank != "rare" and titles & {*spec.rows})
        if (
            wanted
            and (spec.dice or not figure)
            and (groups := shortcuts(each, row=label, most=most))
        ):
            quick += groups
        else:
            others.append(each)
    rolled = game.has_rules and any(each.choices.cls.spec.dice for each in moves)
    if figure and not rolled:
        rolling = (choices for choices in forms.choices() if choices.cls is Roll)
        quick[:0] = [rolls_with(label, k) for c in rolling for k in _naming(c, name)[:1]]
    nothing = Group(
        "", "rows", (), "There is nothing to do with this. Try the sheet that it is on."
    )
    return [*quick, *likely(others)] or (about(forms, name) if name else [nothing])
