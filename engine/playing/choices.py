"""What could go in each field of a command, from its declaration and a dry run."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, groupby, islice
from random import Random
from typing import Any

import attrs
from attrs import frozen

from legendlog.engine.declaring.command import Command, Ref
from legendlog.engine.declaring.shapes import (
    Choice,
    Flag,
    Many,
    Number,
    Record,
    Shape,
    Text,
    item_of,
    marked,
    needs,
    shapes,
    shown,
    slots,
    templates,
)
from legendlog.engine.declaring.table import Glance
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.syntax.resolving import candidates, resolve, suitable
from legendlog.events.errors import Refused
from legendlog.events.fields import Granted

Values = Mapping[str, object]

_MOST_NUMBERS = 13
_MOST_OPTIONS = 400
_MOST_TRIES = 200
# Stand-ins for words that are yet to be typed. A game may read a number off the end of a name.
_SOME_WORDS = "something", "something-1"


@frozen
class Option:
    label: str
    value: object
    mark: str = ""
    """What tells it from others with its label, such as a tag's sign."""
    words: str = ""
    """What a screen shows in place of the label, if that is not fit to be read."""

    @property
    def key(self) -> str:
        return f"{self.mark} {self.label}".strip()


def is_typed(shape: Shape) -> bool:
    """Whether a field takes more than can be offered."""
    match shape:
        case Many(item):
            return is_typed(item)
        case Number(bounds):
            return bounds.high - bounds.low >= _MOST_NUMBERS
        case Text(ref=ref):
            return ref is None or ref.new
    return False


def default_of(cls: type, field: str) -> object:
    return attrs.fields_dict(cls)[field].default


def is_required(cls: type, field: str) -> bool:
    return default_of(cls, field) is attrs.NOTHING


def file_field(cls: type) -> str | None:
    """The field that a line fills from a file. No dry run can try such a command."""
    return next((f for f, s in shapes(cls).items() if isinstance(s, Record) and s.file), None)


def granted(cls: type) -> list[str]:
    """The fields of a command or a phrase that only the referee may fill."""
    return [field for field in shapes(cls) if marked(cls, field, Granted)]


def grants_in(value: object) -> list[str]:
    """The granted fields that hold more than their default, in a command or its phrases."""
    if isinstance(value, tuple):
        return [name for one in value for name in grants_in(one)]
    if not attrs.has(cls := type(value)):
        return []
    own = [name for name in granted(cls) if getattr(value, name) != default_of(cls, name)]
    return own + grants_in(attrs.astuple(value, recurse=False))  # type: ignore[arg-type]


class Choices:
    """The choices for one command's `fields`. A seat's leave out all that the referee grants."""

    def __init__(self, trial: DryRun[Any], cls: type[Command], seat: str | None = None) -> None:
        self._trial, self.cls, self.game = trial, cls, trial.game
        self.seated: Values = {cls.spec.seat: seat} if seat and cls.spec.seat else {}
        lines = ({*slots(template)} for template in templates(cls))
        own = {field for found in lines if self.seated.keys() <= found for field in found}
        declared: type = cls
        self._granted = granted(declared)
        own -= {*self.seated, *(self._granted if seat else ())}
        own -= {field for field in own if shown(declared, field).place == "nowhere"}
        self.fields = {f: s for f, s in shapes(declared).items() if f in own}
        self._must_ask = bool(seat) and any(is_required(cls, f) for f in self._granted)
        self.usual = {field for line in templates(cls)[:1] for field in needs(line)}
        """The fields that the command's first line needs."""

    @property
    def state(self) -> Any:
        return self._trial.state

    def options(self, shape: Shape, earlier: Values) -> Iterator[Option]:
        """Everything that a field could hold, allowed or not. For a list, its items."""
        match shape:
            case Flag():
                yield Option("yes", True)
            case Choice(values):
                yield from (Option(value, value) for value in values)
            case Number(bounds) if not is_typed(shape):
                yield from (Option(str(n), n) for n in range(bounds.low, bounds.high + 1))
            case Text():
                # All at once, since trying one option changes the state that the names are from.
                names = dict.fromkeys(islice(self._names(shape, earlier), _MOST_OPTIONS))
                yield from (Option(name, name) for name in names)
            case Many(item):
                yield from self.options(item, earlier)
            case Record(cls, None):
                for parts in islice(self._phrases([*shapes(cls).items()], earlier), _MOST_OPTIONS):
                    option = _phrase(cls, parts)
                    if not (self.seated and grants_in(option.value)):
                        yield option

    def _names(self, shape: Text, earlier: Values) -> Iterator[str]:
        if (ref := shape.ref) and not self.lacks_owner(ref, earlier):
            names = candidates(self.game, self.state, ref, str(earlier.get(ref.of) or ""))
            yield from suitable(self.state, ref, islice(names, _MOST_OPTIONS), earlier)
        if shape.suggested:
            yield from shape.suggested.among(self.state, earlier)

    def ranked(self, field: str, earlier: Values) -> list[list[Option]]:
        """A field's options in tiers, the likeliest first."""
        options = [*self.options(self.fields[field], earlier)]
        place = self._unlikeliness(field, earlier, options)
        return [[*tier] for _, tier in groupby(sorted(options, key=place), place)]

    def _unlikeliness(
        self, field: str, earlier: Values, options: list[Option]
    ) -> Callable[[Option], int]:
        """As a field is marked. Otherwise a target is standing, and only one side has seats."""
        if likely := shown(self.cls, field).likely:
            return lambda option: not likely(self.state, earlier, option.value)
        spec, projector = self.cls.spec, self.game.projector
        names = {*projector.sheet_names(self.state)}
        actor = next((v for v in earlier.values() if isinstance(v, str) and v in names), None)
        if not (
            actor and (spec.dice or spec.rank == "first") and {o.label for o in options} <= names
        ):
            return lambda _: 0
        sheets = {sheet.name: sheet for sheet in projector.sheets(self.state)}
        opposed = {n for n, s in sheets.items() if s.seat != sheets[actor].seat and not s.down}
        return lambda o: (o.label not in opposed) + (o.label == actor)

    def lacks_owner(self, ref: Ref, earlier: Values) -> bool:
        """Whether its names hang on a field that is yet to be filled in."""
        return ref.of in self.fields and ref.of not in earlier and is_required(self.cls, ref.of)

    def fields_for(self, name: str) -> Iterator[str]:
        """The fields that could take the name of something that is already there."""
        spec = self.cls.spec
        for field, whole in self.fields.items():
            shape = item_of(whole) if shown(self.cls, field).place == "at hand" else whole
            if not isinstance(shape, Text) or field == spec.enters or spec.joins:
                continue
            ref = shape.ref
            unowned = ref and (
                not ref.of or (ref.of in self.fields and not self.lacks_owner(ref, {}))
            )
            known = ref and unowned and not ref.new and self.options(shape, {})
            if any(o.value == name for o in known or ()) or (not ref and field == "who"):
                yield field

    def _phrases(
        self, fields: list[tuple[str, Shape]], earlier: Values
    ) -> Iterator[dict[str, Option]]:
        if not fields:
            yield {}
            return
        (field, shape), *rest = fields
        flag = [Option("", False), Option(field, True)] if isinstance(shape, Flag) else []
        for option in flag or self.options(shape, earlier):
            for others in self._phrases(rest, {**earlier, field: option.value}):
                yield {field: option, **others}

    def samples(self, field: str, earlier: Values) -> Iterator[object]:
        """Values to try: each option, and stand-ins for what can only be typed."""
        shape = self.fields[field]
        item = item_of(shape)
        typed: tuple[object, ...] = _SOME_WORDS if is_typed(item) else ()
        if isinstance(item, Text) and item.rest and item.rest.dice:
            typed = ("1d6",)
        if typed and isinstance(item, Number):
            typed = (max(item.range.low, min(1, item.range.high)),)
        for value in chain((option.value for option in self.options(shape, earlier)), typed):
            yield (value,) if isinstance(shape, Many) else value

    def _filled(self, values: Values, lacking: list[str]) -> Iterator[Values]:
        if not lacking:
            yield values
            return
        for value in self.samples(lacking[0], values):
            yield from self._filled({**values, lacking[0]: value}, lacking[1:])

    def example(self, values: Values) -> Command | None:
        """A command with these values that the rules allow, if some choice of the rest makes one.

        Each field that is required gets a value, and at most one other does. Failing that, so does
        each that the command's first line needs. No optional grant is ever filled in.
        """
        if self._must_ask:
            return None
        order = [f for f in self.fields if f not in self._granted or is_required(self.cls, f)]
        start = max((order.index(field) + 1 for field in values if field in order), default=0)
        needed = [f for f in order if f not in values and is_required(self.cls, f)]
        usual = [f for f in order if f in needed or (f in self.usual and f in order[start:])]
        lacking = (
            [*base, *extra]
            for base in ([needed] if usual == needed else [needed, usual])
            for extra in ([], *([field] for field in order[start:] if field not in base))
        )
        tries = (islice(self._filled(values, each), _MOST_TRIES) for each in lacking)
        commands = map(self.command, chain.from_iterable(tries))
        return next(filter(self.allows, commands), None)

    def allows(self, command: Command) -> bool:
        """Whether the rules allow a command now, or the first of those that it stands for."""
        if type(command).stands_for is Command.stands_for or command.spec.common:
            return self._trial.allows(command)
        try:
            exact = resolve(self.game, self.state, command)
            parts = exact.stands_for(Glance(self.state, self.game))
        except Refused:
            return False
        return self._trial.allows(parts[0] if parts else command)

    def at_random(self, random: Random) -> Command | None:
        """A command that the rules allow, with a value drawn for each field that is required."""
        if self._must_ask:
            return None
        needed = [field for field in self.fields if is_required(self.cls, field)]
        tries = list(islice(self._filled(self.seated, needed), _MOST_TRIES))
        random.shuffle(tries)
        allowed = filter(self.allows, map(self.command, tries))
        return next(allowed, None) or self.example(self.seated)

    def command(self, values: Values) -> Command:
        """A single name may stand for a list of one."""
        shape = shapes(self.cls)
        lists = (f for f, v in values.items() if isinstance(v, str) and isinstance(shape[f], Many))
        return self.cls(**{**values, **{field: (values[field],) for field in lists}})


def _phrase(cls: type, parts: dict[str, Option]) -> Option:
    named = [field for field, shape in shapes(cls).items() if isinstance(shape, Text)] or parts
    label = " ".join(parts[field].label for field in named)
    mark = " ".join(option.label for field, option in parts.items() if field not in named)
    return Option(label, cls(**{field: o.value for field, o in parts.items()}), mark.strip())
