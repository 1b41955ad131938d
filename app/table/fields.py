"""The fields of a command's form, and the command that is built from what they hold."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from attrs import evolve, frozen

from legendlog.engine.common.preparation import File
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import (
    Flag,
    Many,
    Number,
    Record,
    Shape,
    Text,
    Word,
    given,
    item_of,
    lines_for,
    needs,
    ref_of,
    shapes,
    shown,
    slots,
    templates,
)
from legendlog.engine.playing.choices import (
    Choices,
    Option,
    Values,
    default_of,
    file_field,
    is_required,
    is_typed,
)
from legendlog.engine.syntax.matcher import Matcher
from legendlog.engine.syntax.tokens import tokens
from legendlog.events.errors import Refused
from legendlog.projections.wording import listed
from legendlog.table.controls import with_control
from legendlog.table.records import Field, Picks
from legendlog.table.wording import label_of

Offers = Callable[[str, Values], Sequence[Option]]
"""More options than a declaration gives, for a field and the values before it."""

_OPTIONAL_IN_SIGHT = 5


@frozen
class Form:
    fields: tuple[Field, ...]
    command: Command | None
    """None until every required field is filled in."""
    problem: str


def read_typed(shape: Shape, text: str) -> list[object]:
    """The values that were typed in one field."""
    if len(text.splitlines()) > 1 and not (isinstance(shape, Text) and shape.pasted):
        raise Refused("A field takes one line, and that is several. Send them one at a time.")
    match shape:
        case Many(item):
            pieces = (piece.strip() for piece in text.split(","))
            return [value for piece in pieces if piece for value in read_typed(item, piece)]
        case Number():
            if not re.fullmatch("[-+]?[0-9]{1,9}", text):
                raise Refused(f"“{text:.30}” is not a whole number.")
            return [int(text)]
        case Record(cls, None):
            template = templates(cls)[0]
            for fit in Matcher(text, tokens(text)).fits(cls, template):
                return [cls(**fit.values)]
            parts = listed([label_of(cls, field) for field in slots(template)])
            raise Refused(f"“{text:.30}” is not enough. Each entry needs its {parts}.")
        case Record():
            return [File(text)]
    return [text]


def unsaid(choices: Choices, name: str) -> str:
    """The words for leaving a move's only field empty, such as "never reacts", if it has any.

    They are a choice like any other, so a form must not make it by default.
    """
    lines = templates(choices.cls)
    holding = [t for t in lines if name in needs(t)]
    others = [t for t in lines if name not in slots(t)]
    if choices.fields.keys() - {name, choices.cls.spec.seat} or not (holding and others):
        return ""
    said = {n.spellings[0] for n in holding[0] if isinstance(n, Word)}
    words = (n.spellings[0] for n in others[0] if isinstance(n, Word))
    return " ".join(word for word in words if word not in said)


def _takes_typing(shape: Shape) -> bool:
    if isinstance(item := item_of(shape), Record):
        return bool(item.file) or any(map(is_typed, shapes(item.cls).values()))
    return is_typed(item)


def _reaches_beyond(shape: Shape) -> bool:
    """Whether it allows names that it does not offer, which can then only be typed."""
    if isinstance(item := item_of(shape), Record):
        return any(map(_reaches_beyond, shapes(item.cls).values()))
    return bool(isinstance(item, Text) and item.ref and item.ref.beyond)


def _allowed(choices: Choices, name: str, sure: Values, options: list[Option]) -> list[Option]:
    many = isinstance(choices.fields[name], Many)
    return [o for o in options if choices.example({**sure, name: (o.value,) if many else o.value})]


def _likely(
    choices: Choices, name: str, sure: Values, options: list[Option], keys: Sequence[str]
) -> list[Option]:
    """The options, less those that a dry run shows the rules to refuse."""
    shape, spec = choices.fields[name], choices.cls.spec
    untried = spec.enters or spec.joins or file_field(choices.cls) or _takes_typing(shape)
    if untried or not isinstance(item_of(shape), Text | Record) or not choices.example(sure):
        return options
    allowed = _allowed(choices, name, sure, options)
    if not allowed and is_required(choices.cls, name):
        return options
    return [option for option in options if option in allowed or option.key in keys]


def _field(
    choices: Choices, name: str, sure: Values, keys: Sequence[str], offers: Offers | None
) -> tuple[Field, dict[str, Option]]:
    shape, default = choices.fields[name], default_of(choices.cls, name)
    required = is_required(choices.cls, name)
    options = [o for o in chain(*choices.ranked(name, sure)) if o.value or o.value != default]
    if offers:
        options = [*_likely(choices, name, sure, options, keys), *offers(name, sure)]
        free = _takes_typing(shape) or (isinstance(shape, Many) and _reaches_beyond(shape))
    else:
        suggests = is_typed(shape) and getattr(item_of(shape), "suggested", None) and options
        options = options if suggests else _allowed(choices, name, sure, options)
        samples = choices.samples(name, sure) if is_typed(shape) else ()
        free = bool(suggests) or any(choices.example({**sure, name: each}) for each in samples)
    allowed = {option.key: option for option in options}
    if words := unsaid(choices, name):
        if default is None:
            allowed[words] = Option(words, None)
        required, default = True, object()
    picked = [key for key in keys if key in allowed or (free and key)]
    only = required and not free and len(allowed) == 1
    picked = picked or [key for key, option in allowed.items() if only or option.value == default]
    field = Field(
        name,
        label_of(choices.cls, name),
        "many" if isinstance(shape, Many) else "flag" if isinstance(shape, Flag) else "one",
        required,
        tuple((key, option.words or option.label, option.mark) for key, option in allowed.items()),
        "" if not free else "number" if isinstance(shape, Number) else "text",
        tuple(picked),
        shown(choices.cls, name).hint,
        usual=(name in choices.usual and (bool(offers) or not free))
        or ((free or isinstance(shape, Many)) and shown(choices.cls, name).place == "at hand"),
    )
    return field, allowed


def _misfit(command: Command) -> str:
    """The fields of several lines share a form, and not every mix of them is one of those lines."""

    def named(fields: Iterable[str]) -> str:
        return listed([f"“{label_of(type(command), field)}”" for field in fields])

    if not (gaps := [lacking for _, lacking in lines_for(command)]):
        shared = set.intersection(*({*slots(line)} for line in templates(type(command))))
        return f"Those do not all go together: {named(sorted(given(command) - shared))}."
    lacking = min(gaps, key=len)
    return f"It also needs: {named(lacking)}." if lacking else ""


def _arranged(choices: Choices, fields: list[Field]) -> list[Field]:
    """The fields as their marks and their line order them, each after its owner."""
    cls, seat = choices.cls, choices.cls.spec.seat
    places = {name: shown(cls, name).place for name in shapes(cls)}
    in_lines = dict.fromkeys(name for line in templates(cls) for name in slots(line))
    first = (name for name in in_lines if places[name] == "first")
    # A long list would push a single choice out of sight.
    short_first = sorted(first, key=lambda name: isinstance(shapes(cls)[name], Many))
    order = [*dict.fromkeys([*short_first, *in_lines])]

    def place(field: Field) -> tuple[int, int]:
        owner = getattr(ref_of(choices.fields[field.name]), "of", "")
        after = order.index(owner) if owner in order and owner != seat else -1
        own = -1 if field.name == seat else order.index(field.name)
        return max(own, after), after

    fields = sorted(fields, key=place)
    optional = [f for f in fields if not (f.required or f.usual or places[f.name])]
    rare = [] if cls.spec.joins else optional[_OPTIONAL_IN_SIGHT:]
    rare += [f for f in fields if places[f.name] == "tucked" and not f.required]
    return [evolve(f, rare=f in rare) for f in fields]


def fill_in(choices: Choices, picks: Picks, offers: Offers | None = None) -> Form:
    """Fill in a form. A field's options depend on the choices that were made before it.

    A seat gets only what the rules allow. With `offers` the form is a free one, as the referee's
    are: a dry run cannot guess what to type, so it never keeps such a field out.
    """
    fields: list[Field] = []
    values, sure, problem = dict(choices.seated), dict(choices.seated), ""
    for name, shape in choices.fields.items():
        field, allowed = _field(choices, name, sure, picks.get(name, ()), offers)
        if allowed or field.typed:
            fields.append(field)
        elif offers and field.required and (ref := ref_of(shape)):
            none = "" if choices.lacks_owner(ref, sure) else f"There is no {ref.noun} to choose."
            problem = problem or none
        chosen = [allowed[key].value for key in field.picked if key in allowed]
        if chosen and field.kind != "many":
            sure[name] = chosen[0]
        elif chosen and not offers and choices.example({**sure, name: tuple(chosen)}):
            sure[name] = tuple(chosen)
        try:
            chosen += [v for k in field.picked if k not in allowed for v in read_typed(shape, k)]
        except Refused as refusal:
            problem = problem or str(refusal)
        if chosen:
            values[name] = tuple(chosen) if field.kind == "many" else chosen[0]
            if offers and isinstance(shape, Text):
                sure[name] = chosen[0]
    fields = _arranged(choices, [with_control(f, choices, sure) if f.typed else f for f in fields])
    lacking = any(is_required(choices.cls, name) for name in choices.fields.keys() - values)
    if problem or lacking or any(field.required and not field.picked for field in fields):
        return Form(tuple(fields), None, problem)
    problem = _misfit(command := choices.command(values))
    return Form(tuple(fields), None if problem else command, problem)
