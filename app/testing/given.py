"""Given, when, then: a game's real parser and rules, with scripted dice and no store."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from legendlog.engine.common import EndSession, StartSession
from legendlog.engine.declaring.command import Command, LogCommand, Order
from legendlog.engine.declaring.explanation import Explanation
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.declaring.table import Glance
from legendlog.engine.playing.choosing import choose
from legendlog.engine.playing.deciding import decide
from legendlog.engine.playing.explaining import explain, forecast
from legendlog.engine.syntax.parser import Parsed, parse
from legendlog.events.base import E, Event
from legendlog.events.codec import decode_event, encode
from legendlog.events.common import CampaignCreated, DiceRolled, SessionClosed, SessionOpened
from legendlog.events.errors import Refused
from legendlog.events.log import Line
from legendlog.projections.projection import Projection
from legendlog.projections.projector import tell
from legendlog.projections.sheet import Sheet

T = TypeVar("T", bound=Hashable)
Move = str | Command


class OutOfDice(AssertionError):
    """The rules rolled more dice than the test gave them."""

    def __init__(self, sides: int, count: int) -> None:
        super().__init__(f"the rules rolled {count}d{sides}, which the test did not script")
        self.sides, self.count = sides, count


class _Scripted:
    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = list(faces)

    def draw(self, sides: int, count: int) -> DiceRolled:
        if len(self.faces) < count:
            raise OutOfDice(sides, count)
        drawn, self.faces = self.faces[:count], self.faces[count:]
        assert all(1 <= face <= sides for face in drawn), f"a d{sides} cannot show {drawn}"
        return DiceRolled("seeded", tuple((sides, face) for face in drawn), 0)

    def facts(self, command: LogCommand) -> Sequence[Event]:
        known = {StartSession: SessionOpened("", ""), EndSession: SessionClosed()}
        assert type(command) in known, "that line needs a real Campaign"
        return [known[type(command)]]


class Events(list[Event]):
    """The events that one line caused, in order."""

    def of(self, kind: type[E]) -> list[E]:
        """The events of one class."""
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind: type[E]) -> E:
        """The only event of one class. The test fails if there is not exactly one."""
        found = self.of(kind)
        assert len(found) == 1, f"there are {len(found)} {kind.__name__} in {self}"
        return found[0]


class Given:
    """A campaign for testing rules, with a session open, scripted dice and no file.

    `lines` are played first. Each is text or a command, or a pair of that and its dice. The
    keywords are house rules, with `__` for a dot. Secrets need a real `Campaign`.
    """

    def __init__(
        self, game: str | Game[Any], *lines: Move | tuple[Move, Iterable[int]], **rules: object
    ) -> None:
        self.game = game_named(game) if isinstance(game, str) else game
        settings = self.game.editions.starting({k.replace("__", "."): v for k, v in rules.items()})
        created = CampaignCreated(self.game.name, encode(settings), 1)
        self.projection = Projection(self.game.projector, Line(1, created, "", ""))
        self.explained: list[Explanation] = []
        """The rolls of the last line."""
        for line in (*self.game.hooks.setup(), "session start", *lines):
            self.when(*line) if isinstance(line, tuple) else self.when(line)

    @property
    def state(self) -> Any:
        """The game's state now."""
        return self.projection.state

    def sheet(self, who: str) -> Sheet:
        """The sheet of that exact name."""
        sheet = self.game.projector.sheet(self.state, who)
        assert sheet, f"{who} has no sheet"
        return sheet

    @property
    def waiting(self) -> str:
        """The sentence that says who must act next."""
        return self.game.projector.waiting(self.state)

    def _order(self, line: Move) -> Order:
        parsed = parse(self.game, line, Path()) if isinstance(line, str) else Parsed((Order(line),))
        assert parsed, "that line is empty"
        order = choose(self.game, self.projection, parsed)
        assert not (order.secret or order.prepare), "secrets need a real Campaign"
        return order

    def _try(self, order: Order, supply: _Scripted) -> tuple[Events, Any]:
        """Run an order and take it back. Returns its events, and the state that the rule left."""
        projection = self.projection
        with projection.changing():
            events = Events(decide(self.game, projection, projection.own, order, supply))
        left = projection.state
        projection.restore()
        return events, left

    def _commit(self, order: Order, supply: _Scripted) -> Events:
        events, left = self._try(order, supply)
        faces: list[int] = []
        for event in events:
            assert decode_event(event.wire, event.version, encode(event)) == event, event
            faces += [face for _, face in event.dice] if isinstance(event, DiceRolled) else []
            if found := explain(self.game, self.state, event, faces):
                self.explained.append(found)
                faces = []
            if event.wire in self.game.events:
                tell(event)
            self.projection.apply(Line(self.projection.head.seq + 1, event, "", ""))
        opened = isinstance(order.command, StartSession)
        assert opened or left == self.state, "a rule changed the state without an event"
        return events

    def when(self, line: Move, dice: Iterable[int] = ()) -> Events:
        """Play a line with these faces for its dice. It fails unless the rules roll them all."""
        order, supply, events = self._order(line), _Scripted(dice), Events()
        self.explained = []
        parts = order.command.stands_for(Glance(self.state, self.game))
        for command in [order.command] if parts is None else parts:
            events += self._commit(evolve(order, command=command), supply)
        assert not supply.faces, f"the rules did not roll {supply.faces}"
        return events

    def refuses(self, line: Move, because: str = "") -> None:
        """Assert that a line is refused before any roll, in words that match `because`."""
        try:
            order = self._order(line)
            parts = order.command.stands_for(Glance(self.state, self.game))
            self._try(evolve(order, command=parts[0]) if parts else order, _Scripted(()))
        except Refused as refusal:
            assert re.search(because, str(refusal)), f"it was refused with: {refusal}"
        else:
            raise AssertionError(f"{line} was not refused")

    def forecast(self, line: Move) -> Explanation:
        """The odds that the game itself states for a line, as `odds LINE` would show them."""
        return forecast(self.game, self.state, self._order(line))

    def odds(self, line: Move, outcome: Callable[[Events], T]) -> dict[T, Fraction]:
        """The exact chance of each `outcome(events)`, from every way that the dice can fall."""
        order = self._order(line)
        chances: dict[T, Fraction] = defaultdict(Fraction)
        pending: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
        while pending:
            dice, chance = pending.pop()
            try:
                chances[outcome(self._try(order, _Scripted(dice))[0])] += chance
            except OutOfDice as more:
                ways = product(range(1, more.sides + 1), repeat=more.count)
                pending += [(dice + way, chance / more.sides**more.count) for way in ways]
        return dict(chances)
