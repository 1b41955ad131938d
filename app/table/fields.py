"""The fields of a command's form, and the command that is built from what they hold."""

import re
from collections.abc import Callable, Iterator, Sequence

import attrs
from attrs import evolve, frozen

from legendlog.engine.common.preparation import File
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import (
    Flag,
    Many,
    Number,
    Options,
    Record,
    Shape,
    Slot,
    Template,
    Text,
    Word,
    leaves,
    shapes,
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
from legendlog.engine.syntax.formatting import usage
from legendlog.engine.syntax.matcher import Matcher
from legendlog.engine.syntax.tokens import tokens
from legendlog.events.errors import Refused
from legendlog.projections.wording import listed
from legendlog.table.records import Field, Picks

Offers = Callable[[str, Values], Sequence[Option]]
"""More options than a declaration gives, for a field and the values before it."""

_OPTIONAL_IN_SIGHT = 5


@frozen
class Form:
    fields: tuple[Field, ...]
    command: Command | None
    """None until every required field is filled in."""
    problem: str


def _labels(template: Template) -> Iterator[tuple[str, str]]:
    """Each field with the words that lead up to it, so that a form reads like its line."""
    words: list[str] = []
    for element in template:
        match element:
            case Word(spellings):
                words.append(spellings[0])
            case Slot(field, Flag()):
                yield (
                    field,
                    " ".join(n.spellings[0] for n in leaves(template) if isinstance(n, Word)),
                )
            case Slot(field):
                yield field, " ".join(words)
                words = []
            case Options(parts):
                yield from (label for part in parts for label in _labels(part))
                words = []


def read_typed(shape: Shape, text: str) -> list[object]:
    """The values that were typed in one field."""
    if len(text.splitlines()) > 1:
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
            raise Refused(f"“{text:.30}” does not read as {usage(template).lower()}.")
        case Record():
            return [File(text)]
    return [text]


def unsaid(choices: Choices, name: str) -> str:
    """The words for leaving a move's only field empty, such as "never reacts", if it has any.

    They are a choice like any other, so a form must not make it by default.
    """
    lines = templates(choices.cls)
    holding = [t for t in lines if any(isinstance(n, Slot) and n.field == name for n in t)]
    others = [t for t in lines if name not in dict(_labels(t))]
    if choices.fields.keys() - {name, choices.cls.spec.seat} or not (holding and others):
        return ""
    said = {n.spellings[0] for n in holding[0] if isinstance(n, Word)}
    words = (n.spellings[0] for n in others[0] if isinstance(n, Word))
    return " ".join(word for word in words if word not in said)


def _item(shape: Shape) -> Shape:
    return shape.item if isinstance(shape, Many) else shape


def _takes_typing(shape: Shape) -> bool:
    if isinstance(item := _item(shape), Record):
        return bool(item.file) or any(map(is_typed, shapes(item.cls).values()))
    return is_typed(item)


def _reaches_beyond(shape: Shape) -> bool:
    """Whether it allows names that it does not offer, which can then only be typed."""
    if isinstance(item := _item(shape), Record):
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
    if untried or not isinstance(_item(shape), Text | Record) or not choices.example(sure):
        return options
    allowed = _allowed(choices, name, sure, options)
    if not allowed and is_required(choices.cls, name):
        return options
    return [option for option in options if option in allowed or option.key in keys]


def _field(
    choices: Choices, name: str, sure: Values, keys: Sequence[str], offers: Offers | None
) -> tuple[Field, dict[str, Option]]:
    shape, default = choices.fields[name], default_of(choices.cls, name)
    required, item = is_required(choices.cls, name), _item(shape)
    options = [o for o in choices.options(shape, sure) if o.value or o.value != default]
    if offers:
        options = [*_likely(choices, name, sure, options, keys), *offers(name, sure)]
        free = _takes_typing(shape) or (isinstance(shape, Many) and _reaches_beyond(shape))
    else:
        options = _allowed(choices, name, sure, options)
        samples = choices.samples(name, sure) if is_typed(shape) else ()
        free = any(choices.example({**sure, name: sample}) for sample in samples)
    allowed = {option.key: option for option in options}
    if words := unsaid(choices, name):
        if default is None:
            allowed[words] = Option(words, None)
        required, default = True, object()
    picked = [key for key in keys if key in allowed or (free and key)]
    only = required and not free and len(allowed) == 1
    picked = picked or [key for key, option in allowed.items() if only or option.value == default]
    label = dict(pair for t in reversed(templates(choices.cls)) for pair in _labels(t)).get(
        name, ""
    )
    field = Field(
        name,
        label if re.search(r"\w", label) else name.replace("_", " "),
        "many" if isinstance(shape, Many) else "flag" if isinstance(shape, Flag) else "one",
        required,
        tuple((key, option.label, option.mark) for key, option in allowed.items()),
        "" if not free else "number" if isinstance(shape, Number) else "text",
        tuple(picked),
        usual=bool(offers) and Slot(name, shape) in templates(choices.cls)[0],
    )
    match item:
        case Record(cls, None):
            field = evolve(field, hint=usage(templates(cls)[0]).lower())
        case Record():
            field = evolve(field, typed="file")
        case Text(rest=rest) if rest and rest.dice:
            field = evolve(field, hint="such as 2d6+1")
        case Text(called=called) if called:
            field = evolve(field, hint=called.noun)
    return field, allowed


def _misfit(command: Command) -> str:
    """The fields of several lines share a form, and not every mix of them is one of those lines."""
    given = {f.name for f in attrs.fields(type(command)) if getattr(command, f.name) != f.default}
    lines = templates(type(command))
    gaps = [
        [
            n.field
            for n in line
            if isinstance(n, Slot) and getattr(command, n.field) in (None, (), "")
        ]
        for line in lines
        if given <= dict(_labels(line)).keys()
    ]
    if not gaps:
        rivals = given.difference(set.intersection(*({*dict(_labels(line))} for line in lines)))
        return f"Those do not all go together: {listed(sorted(rivals))}.".replace("_", " ")
    lacking = min(gaps, key=len)
    return f"It also needs: {listed(lacking)}.".replace("_", " ") if lacking else ""


def _arranged(choices: Choices, fields: list[Field]) -> list[Field]:
    """The fields in the order of the line, each after its owner. The last of many are `rare`."""
    lines = templates(choices.cls)
    order = list(dict.fromkeys(name for line in lines for name, _ in _labels(line)))
    seat = choices.cls.spec.seat

    def place(field: Field) -> tuple[int, int]:
        owner = getattr(getattr(_item(choices.fields[field.name]), "ref", None), "of", "")
        after = order.index(owner) if owner in order and owner != seat else -1
        own = -1 if field.name == seat else order.index(field.name)
        return max(own, after), after

    fields = sorted(fields, key=place)
    optional = [field for field in fields if not (field.required or field.usual)]
    rare = [] if choices.cls.spec.joins else optional[_OPTIONAL_IN_SIGHT:]
    return [evolve(field, rare=field in rare) for field in fields]


def fill_in(choices: Choices, picks: Picks, offers: Offers | None = None) -> Form:
    """Fill in a form. A field's options depend on the single choices that were made before it.

    A seat gets only what the rules allow. With `offers` the form is a free one, as the referee's
    are: a dry run cannot guess what to type, so it never keeps such a field out.
    """
    fields: list[Field] = []
    values, sure, problem = dict(choices.seated), dict(choices.seated), ""
    for name, shape in choices.fields.items():
        field, allowed = _field(choices, name, sure, picks.get(name, ()), offers)
        if allowed or field.typed:
            fields.append(field)
        elif offers and field.required and (ref := getattr(_item(shape), "ref", None)):
            none = "" if choices.lacks_owner(ref, sure) else f"There is no {ref.noun} to choose."
            problem = problem or none
        given = [allowed[key].value for key in field.picked if key in allowed]
        if given and field.kind != "many":
            sure[name] = given[0]
        try:
            given += [v for k in field.picked if k not in allowed for v in read_typed(shape, k)]
        except Refused as refusal:
            problem = problem or str(refusal)
        if given:
            values[name] = tuple(given) if field.kind == "many" else given[0]
            if offers and isinstance(shape, Text):
                sure[name] = given[0]
    fields = _arranged(choices, fields) if offers else fields
    lacking = any(is_required(choices.cls, name) for name in choices.fields.keys() - values)
    if problem or lacking or any(field.required and not field.picked for field in fields):
        return Form(tuple(fields), None, problem)
    problem = _misfit(command := choices.command(values))
    return Form(tuple(fields), None if problem else command, problem)
