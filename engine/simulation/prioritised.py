"""A run in which creatures follow their priorities before the bots' habits."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from legendlog.engine.declaring.bots import Run
from legendlog.engine.declaring.command import Command, Ref, actor_of
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Many, Number, Record, Text, shapes
from legendlog.engine.inputs.names import matches, plain, same, without_number
from legendlog.engine.playing.choices import is_required
from legendlog.engine.playing.hidden import holds
from legendlog.engine.simulation.default import Improvised, simulator_of
from legendlog.engine.simulation.fork import Fork
from legendlog.engine.simulation.priorities import FOES, PARTY, Pick, Rule, choosable
from legendlog.engine.syntax.resolving import candidates
from legendlog.events.base import Event, subject
from legendlog.events.errors import Refused
from legendlog.projections.copying import copy_of
from legendlog.projections.sheet import Sheet
from legendlog.projections.view import MISFIT

_MOST_TRIES = 40
"""How many ways of following one rule are tried before it is passed over."""


class _Drew(Exception):
    pass


class _Changed(Exception):
    pass


class _Probe:
    """A table for trying a command. It stops at the first die, and so never sees one.

    Unless it has a copy of the state, it also stops at the first change.
    """

    def __init__(self, game: Game[Any], state: Any, copied: bool) -> None:
        self.game, self.state, self._copied = game, copy_of(state) if copied else state, copied

    def roll(self, *_: object, **__: object) -> tuple[int, ...]:
        raise _Drew

    def bonuses(self) -> tuple[()]:
        return ()

    def record(self, event: Event) -> None:
        if not self._copied:
            raise _Changed
        self.game.folds[type(event)](event, self.state)

    def report(self, *_: object, **__: object) -> None:
        pass

    may_draw = spare = report
    by_hand = held = False


class Seen(NamedTuple):
    """What a rule can read of a sheet."""

    in_party: bool
    rows: dict[str, int]
    """The rows that hold a number, by their labels. A row without a value, such as a tag, is 1."""
    gauges: set[str]
    """Those of the rows that have a greatest value."""
    down: bool


def _seen(sheet: Sheet | None, secret: Collection[tuple[str, str]], words: bool = False) -> Seen:
    if not sheet:
        return Seen(False, {}, set(), False)
    rows = [
        evolve(row, label=row.value, value=None) if words and isinstance(row.value, str) else row
        for section in sheet.sections
        for row in section.rows
        if (words or not isinstance(row.value, str)) and (sheet.name, row.label) not in secret
    ]
    numbers = {row.label: 1 if row.value is None else int(row.value) for row in rows}
    gauges = {row.label for row in rows if row.most is not None}
    return Seen(sheet.seat or sheet.ally, numbers, gauges, sheet.down or sheet.ended)


def finding(row: str) -> str:
    """The name under which a run's details count how often a priority found a row."""
    return f"a priority finds the row “{row}”"


def _listed(cls: type, ref: Ref, values: dict[str, Any]) -> list[str] | None:
    """What a command already lists of one kind of name, or None if it has no such list.

    The referee says which tags apply to a roll, so a rule can burn only one of those.
    """
    for field, shape in shapes(cls).items():
        match shape:
            case Many(Text(ref=own)) if own and own.among is ref.among:
                return [*values.get(field, ())]
            case Many(Record(kind)):
                for part, inner in shapes(kind).items():
                    if isinstance(inner, Text) and inner.ref and inner.ref.among is ref.among:
                        return [getattr(item, part) for item in values.get(field, ())]
    return None


class Prioritised:
    """It stands between the bots and a run, and has a say whenever a creature is about to move.

    The party's rules read nothing that the players would not know, in a `fork` or later.
    """

    def __init__(
        self, game: Game[Any], run: Run[Any], rules: Sequence[Rule], fork: Fork | None = None
    ) -> None:
        self.state, self.choices, self.detailed = run.state, run.choices, run.detailed
        self.start_session, self.end_session, self.watch = (
            run.start_session,
            run.end_session,
            run.watch,
        )
        self.game, self._run, self._rules = game, run, rules
        self._secrets: Collection[Any] = fork.secrets if fork else ()
        self._screened = {*fork.screened} if fork else set()
        self._in_public: dict[str, Seen] = {}
        self.bots_have_habits = simulator_of(game).scenario is not Improvised
        self.followed = [0] * len(rules)
        """How often each rule was followed."""
        self.found: Counter[str] = Counter()
        """How often each row that was looked for was there. One that never is may be misspelt."""
        self._sheets: dict[str, Seen] = {}
        self._changes = 0
        self._seats: dict[str, bool] = {}
        self._own: dict[str, list[tuple[int, Rule]]] = {}
        for kind in game.folds:
            run.watch(kind, self._forget)

    def _forget(self, event: Event) -> None:
        self._changes += 1
        self._in_public.clear()
        if event.traits.screen and event.stays_hidden():
            self._screened.add(subject(event) or "")
        if event.traits.wide or not (name := subject(event)):
            self._sheets.clear()
        else:
            self._sheets.pop(name, None)

    def seen(self, name: str) -> Seen:
        if name not in self._sheets:
            self._sheets[name] = _seen(self.game.projector.sheet(self.state, name), self._secrets)
        return self._sheets[name]

    def seen_by(self, actor: str, name: str) -> Seen:
        """The party gets no hidden figures, but reads each word on that sheet as a tag."""
        projector = self.game.projector
        if not (name in self._screened and projector.screen and self.in_party(actor)):
            return self.seen(name)
        if not self._in_public:
            theirs = copy_of(self.state)
            for each in self._screened:
                projector.screen(theirs).pop(each, None)
            for each in self._screened:
                self._in_public[each] = _seen(projector.sheet(theirs, each), self._secrets, True)
        return self._in_public[name]

    def _value(self, rows: dict[str, int], label: str) -> int | None:
        own = label if label in rows else same(label, rows)
        self.found[label] += own is not None
        return None if own is None else rows[own]

    def in_party(self, name: str) -> bool:
        if name not in self._seats:
            self._seats[name] = self.seen(name).in_party
        return self._seats[name]

    def scene(self) -> dict[str, int]:
        """The scene's rows, without those that tell of a secret. A scene repeats other sheets."""
        scene = self.game.projector.scene(self.state)
        if scene and self._secrets:
            known = (
                evolve(part, rows=tuple(row for row in part.rows if self._is_known(row.label)))
                for part in scene.sections
                if self._is_known(part.title)
            )
            scene = evolve(scene, sections=tuple(known))
        return _seen(scene, ()).rows

    def _is_known(self, label: str) -> bool:
        names = (each if isinstance(each, str) else each[1] for each in self._secrets)
        return not any(holds(label, name) for name in names)

    def awaited(self, actor: str) -> Collection[type] | None:
        """The moves that the table is waiting for from a creature, or None if any will do."""
        if not self.game.says_who_is_next:
            return None
        waiting = self.game.projector.awaited(self.state)
        return (*waiting.moves, *waiting.also) if actor in (waiting.who or [actor]) else ()

    def allows(self, command: Command, copied: bool = False) -> bool:
        """Most refusals come before any change, and are found without a copy of the state."""
        try:
            command.run(_Probe(self.game, self.state, copied))
        except _Changed:
            return self.allows(command, copied=True)
        except (Refused, *MISFIT):
            return False
        except _Drew:
            pass
        return True

    def waits(self, rule: Rule, habit: Command) -> bool:
        """A rule that says how to roll waits for a game's own bots to make that move.

        With a condition or `always`, it waits for any roll. They prepare as usual either way.
        """
        if not (self.bots_have_habits and rule.picks and rule.cls.spec.dice):
            return False
        insists = rule.always or bool(rule.tests)
        return not (type(habit) is rule.cls or (insists and habit.spec.dice))

    def _rules_of(self, actor: str) -> list[tuple[int, Rule]]:
        """A creature's own rules, which also serve its numbered copies, and then its side's."""
        if actor not in self._own:
            side = PARTY if self.in_party(actor) else FOES
            names = plain(actor), plain(without_number(actor))
            own = [(n, r) for n, r in enumerate(self._rules) if plain(r.whose) in names]
            self._own[actor] = own + [(n, r) for n, r in enumerate(self._rules) if r.whose == side]
        return self._own[actor]

    def do(self, habit: Command) -> None:
        """A rule that rolls, or makes the habit's own kind of move, takes the habit's place.

        Any other comes first, and the habit follows if it is still allowed.
        """
        actor = actor_of(habit)
        left = [*self._rules_of(actor)] if actor else []
        acted = False
        while actor and left and (found := self._first(actor, left, habit, acted)):
            place, command = found
            self.followed[left.pop(place)[0]] += 1
            self._run.do(command)
            if command.spec.dice or type(command) is type(habit):
                return
            acted = True
        if not acted or (self.bots_have_habits and self.allows(habit)):
            self._do_if_it_still_can(habit)

    def _do_if_it_still_can(self, habit: Command) -> None:
        """The bots may have planned a move that a rule has since made impossible."""
        changes = self._changes
        try:
            self._run.do(habit)
        except (Refused, *MISFIT):
            if self._changes != changes or not any(self.followed):
                raise

    def _first(
        self, actor: str, rules: list[tuple[int, Rule]], habit: Command, acted: bool
    ) -> tuple[int, Command] | None:
        due = [(n, rule) for n, (_, rule) in enumerate(rules) if not self.waits(rule, habit)]
        moves = self.awaited(actor) if due else ()
        if moves is not None and not (acted or type(habit) in moves):
            return None
        for place, rule in due:
            if (moves is None or rule.cls in moves) and (made := self.made(rule, actor, habit)):
                return place, made
        return None

    def made(self, rule: Rule, actor: str, habit: Command) -> Command | None:
        """The best way of following a rule that the game allows."""
        return next(filter(self.allows, islice(self._ways(rule, actor, habit), _MOST_TRIES)), None)

    def _ways(self, rule: Rule, actor: str, habit: Command) -> Iterator[Command]:
        """The commands that would follow a rule, the best first. The rules may yet refuse them."""
        for test in (test for test in rule.tests if not test.target):
            own = self._value(self.seen(actor).rows, test.row)
            if not test.passes((self._value(self.scene(), test.row) or 0) if own is None else own):
                return
        cls: Any = rule.cls
        values = {**vars(habit)} if type(habit) is cls else {cls.spec.seat: actor}
        picks = [*rule.picks]
        for field in (f for f in shapes(cls) if f not in values and is_required(cls, f)):
            if field not in choosable(cls):
                return
            picks += [Pick(field, "any")] * all(field != each.field for each in picks)
        for filled in self._filled(cls, actor, values, picks):
            if all(self._target_passes(test, filled, actor) for test in rule.tests if test.target):
                yield cls(**filled)

    def _target_passes(self, test: Any, values: dict[str, Any], actor: str) -> bool:
        names = self.game.projector.sheet_names(self.state)
        others = (v for v in values.values() if v != actor and v in names)
        rows = self.seen_by(actor, next(others, actor)).rows
        return bool(test.passes(self._value(rows, test.row) or 0))

    def _filled(
        self, cls: type, actor: str, values: dict[str, Any], picks: list[Pick]
    ) -> Iterator[dict[str, Any]]:
        if not picks:
            yield values
            return
        for value in self._ranked(cls, actor, values, picks[0]):
            yield from self._filled(cls, actor, {**values, picks[0].field: value}, picks[1:])

    def options(self, cls: type, field: str, actor: str, values: dict[str, Any]) -> list[Any]:
        match shapes(cls)[field]:
            case Choice(choices):
                return [*choices]
            case Number(bounds):
                return [*range(bounds.low, bounds.high + 1)]
            case Text(ref=ref) if ref:
                if (listed := _listed(cls, ref, values)) is not None:
                    return listed
                owner = values.get(ref.of) or ""
                names = candidates(self.game, self.state, ref, owner)
                unknown = self._secrets if self.in_party(actor) else ()
                return [n for n in names if n not in unknown and (owner, n) not in unknown]
        return [True]

    def side(self, actor: str, names: list[str], ally: bool) -> list[str]:
        """Those who are a creature's allies, or else its foes who are still in the fight."""
        own = self.in_party(actor)
        if ally:
            return [name for name in names if self.in_party(name) == own]
        return [n for n in names if self.in_party(n) != own and not self.seen(n).down]

    def _is_a_fallen_foe(self, actor: str, option: object) -> bool:
        if not (isinstance(option, str) and self.seen(option).down):
            return False
        return self.in_party(option) != self.in_party(actor)

    def _ranked(self, cls: type, actor: str, values: dict[str, Any], choice: Pick) -> list[Any]:
        """Among equals, the first to come leads. A row that only some have is 0 for the rest."""
        options = self.options(cls, choice.field, actor, values)
        if choice.how == "named":
            texts = {str(option): option for option in options}
            options = [texts[text] for text in matches(choice.text, texts)]
        if choice.how in ("any", "yes", "named"):
            return [each for each in options if not self._is_a_fallen_foe(actor, each)]
        if choice.how in ("highest", "lowest"):
            scores = {option: self._value(self.seen(actor).rows, str(option)) for option in options}
        else:
            side = self.side(actor, options, choice.ally)
            scores = {
                name: self._value(self.seen_by(actor, name).rows, choice.text) for name in side
            }
            if any(score is not None for score in scores.values()):
                scores = {name: score or 0 for name, score in scores.items()}
        known = {option: score for option, score in scores.items() if score is not None}
        return sorted(known, key=known.__getitem__, reverse=choice.how in ("highest", "most"))
