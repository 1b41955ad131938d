"""From the readings of a line to the one order that fits the state, with its names made exact."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, cast

from attrs import evolve

from legendlog.engine.common import BringIn
from legendlog.engine.declaring.command import Command, Order, Quoted
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import given, ref_of, shapes
from legendlog.engine.inputs.names import matches, pick, plain, same, singular, without_article
from legendlog.engine.playing.deciding import refuse_if_away, starting_state
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import Sensitive
from legendlog.engine.syntax.complaints import unknown
from legendlog.engine.syntax.own_words import NeedsQuotes
from legendlog.engine.syntax.parser import Parsed
from legendlog.engine.syntax.reading import apart, party, understand
from legendlog.engine.syntax.resolving import candidates, resolve
from legendlog.events.base import Document, altered
from legendlog.events.codec import encode
from legendlog.events.errors import Refused
from legendlog.projections.projection import Projection
from legendlog.projections.wording import listed

_EVERYONE = ("party", "the party", "everyone", "everybody", "all")


def _is_everyone(order: Order, names: list[str]) -> bool:
    typed = getattr(order.command, order.command.spec.each or "", None)
    loose = isinstance(typed, str) and not isinstance(typed, Quoted) and not order.each
    return bool(loose and plain(str(typed)) in _EVERYONE and not same(str(typed), names))


def _is_a_group(order: Order, first: str, names: list[str]) -> bool:
    """Whether a line that starts with those words is for everyone, or for a list led by `party`."""
    lists = (value for value in vars(order.command).values() if isinstance(value, tuple))
    leads = plain(first) == "party" and any(value[:1] == (first,) for value in lists)
    return leads or _is_everyone(order, names)


def refuse_a_guess(typed: str, prepared: Collection[str]) -> None:
    """Bringing in reveals, so the start of one name does not outrank a later word of another."""
    fitting = [name for name in prepared if matches(typed, [name])]
    if fitting[1:] and not same(typed, fitting):
        advice = "Type more of it."
        raise Sensitive(
            f"“{typed}” could be {listed(fitting[:12], 'or')}. {advice}",
            f"“{typed}” could be more than one prepared thing. {advice}",
        )


def _as_prepared(game: Game[Any], state: Any, command: Any, literal: bool) -> Command:
    """A line that names something prepared brings it in, with any changes that the line makes."""
    field, known = command.spec.enters, state.common.prepared
    typed, changed = getattr(command, field), given(command) - {field}
    alike = [name for name, steps in known.items() if steps[0].command == command.spec.wire]
    if not (name := same(typed, alike)):
        ref = ref_of(shapes(type(command))[field])
        close = [n for n in alike if {*plain(typed).split()} < {*plain(n).split()}]
        is_new = literal or not close or (ref and typed in candidates(game, state, ref, ""))
        if is_new or (changed and DryRun(game, state).allows(command)):
            return cast(Command, command)
        refuse_a_guess(typed, close)
        name = pick(typed, close, "prepared thing")
    changes = {key: value for key, value in encode(command).items() if key in changed}
    return BringIn(name, changes=Document(changes) if changes else None)


def _entering(game: Game[Any], state: Any, order: Order, literal: bool) -> Order:
    """The order that brings in as many as a line asks for, prepared or not."""
    command: Any = order.command
    field, copies = command.spec.enters, order.copies
    if copies != 1 and order.prepare:
        raise Refused("Prepare one, and say how many when it comes, as in: bring in 3 bandits")
    if copies != 1 and not literal:
        known = [*state.common.prepared, *game.projector.names(state)]
        if ref := ref_of(shapes(type(command))[field]):
            known += candidates(game, state, ref, "")
        command = evolve(command, **{field: singular(getattr(command, field), known)})
    if state.common.prepared and not order.prepare:
        command = _as_prepared(game, state, command, literal)
    if isinstance(command, BringIn):
        command, copies = altered(command, copies=copies), 1
    return evolve(order, command=resolve(game, state, command), copies=copies)


def _for_one(game: Game[Any], state: Any, order: Order, name: str | None = None) -> Order:
    command: Any = order.command
    if name is not None:
        command = evolve(command, **{str(command.spec.each): name})
    from_a_person = order.typed or order.quoted is not None
    exact = evolve(
        order,
        command=understand(game, state, command, typed=order.typed)
        if from_a_person
        else resolve(game, state, command),
        helpers=tuple(pick(n, game.projector.sheet_names(state), "helper") for n in order.helpers),
        each=(),
    )
    refuse_if_away(state, exact)
    if isinstance(command, BringIn):
        known = state.common.prepared
        refuse_a_guess(same(command.who, known) or without_article(command.who), known)
    if exact.command.spec.enters:
        typed = getattr(command, command.spec.enters or "", "")
        literal = not order.typed or isinstance(typed, Quoted)
        return _entering(game, state, exact, literal)
    return exact


def _split_it(first: str, other: str) -> Refused:
    return Refused(f"That means one thing for {first} and another for {other}. Split it.")


def _for_several(game: Game[Any], state: Any, order: Order, field: str) -> Order:
    """Each of them must be able to take part, except in `party`, which is those who can."""
    names = game.projector.sheet_names(state)
    everyone = _is_everyone(order, names)
    if everyone:
        typed = party(game, state)
    else:
        ref = ref_of(shapes(type(order.command))[field])
        among = [*candidates(game, state, ref, "")] if ref and not ref.of else names
        entries = getattr(order.command, field), *order.each
        typed = [name for entry in entries for name in apart(entry, among)]
    if len(typed) == 1:
        return _for_one(game, state, order, typed[0])
    trial, able, refusal = DryRun(game, state), {}, Refused("There is nobody in the party.")
    for name in typed:
        try:
            one = _for_one(game, state, order, name)
            trial.rolls(evolve(one, rolled=()))
            able[getattr(one.command, field)] = one
        except Refused as error:
            if not everyone:
                raise
            refusal = error
    if not able:
        raise refusal
    first, *others = able
    for name in others:
        if type(able[name].command) is not type(able[first].command):
            raise _split_it(first, name)
    return evolve(able[first], each=tuple(others))


def _exact(game: Game[Any], state: Any, order: Order) -> Order:
    field = order.command.spec.each
    if field and getattr(order.command, field) is not None:
        return _for_several(game, state, order, field)
    return _for_one(game, state, order)


def _left_out(game: Game[Any], state: Any, chosen: Order, others: Iterable[Order]) -> str | None:
    """One of the `party` whom the chosen reading passes over, though another would suit them."""
    covered = {getattr(chosen.command, chosen.command.spec.each or "", None), *chosen.each}
    for order in others:
        if _is_everyone(order, game.projector.sheet_names(state)):
            for name in (name for name in party(game, state) if name not in covered):
                with suppress(Refused):
                    DryRun(game, state).rolls(evolve(_for_one(game, state, order, name), rolled=()))
                    return name
    return None


def _unknown_name(game: Game[Any], state: Any, order: Order) -> str | None:
    """A name that stands alone in a reading and does not exist, which makes its refusal inapt."""
    for field, shape in shapes(type(order.command)).items():
        ref, typed = getattr(shape, "ref", None), getattr(order.command, field)
        alone = ref and typed and not (ref.new or ref.of)
        if ref and alone and not matches(typed, candidates(game, state, ref, ""), ref.fragment):
            return str(typed)
    return None


def _aptest(game: Game[Any], state: Any, line: str, tried: list[tuple[Order, Refused]]) -> Refused:
    """The refusal to show when every reading has one.

    A line that starts with someone's name, and fits only if that name runs on, is no known line:
    `ash gets a short rest` is not about a character called "ash gets a short".
    """
    order, error = min(tried, key=lambda each: bool(_unknown_name(game, state, each[0])))
    if (name := _unknown_name(game, state, order)) and line.startswith(name):
        first, *rest = name.split()
        if rest[1:] and matches(first, game.projector.sheet_names(state)):
            return Refused(unknown(game, line))
    literal = next((other for _, other in tried if isinstance(other, NeedsQuotes)), error)
    if isinstance(literal, NeedsQuotes) and not isinstance(error, NeedsQuotes | Sensitive):
        return Refused(f"{error}\n{literal.advice}".rstrip())
    return error


def choose(game: Game[Any], projection: Projection[Any], parsed: Parsed) -> Order:
    """The first reading whose names fit. Unless it takes one back, only the state is read."""
    names = list(game.projector.names(projection.state)) if parsed.if_named else []
    named = [o for name, o in parsed.if_named if same(name, names) or _is_a_group(o, name, names)]
    for order in () if named else parsed.if_known:
        with suppress(Refused):
            return _exact(game, starting_state(projection, order), order)
    refusals = []
    readings = named or parsed.readings
    for at, order in enumerate(readings):
        try:
            exact = _exact(game, state := starting_state(projection, order), order)
        except Refused as error:
            refusals.append((order, error))
            continue
        field = exact.command.spec.each
        if field and (other := _left_out(game, state, exact, readings[at + 1 :])):
            raise _split_it(getattr(exact.command, field), other)
        return exact
    if not refusals:
        raise Refused(parsed.problem)
    raise _aptest(game, projection.state, parsed.line, refusals)
