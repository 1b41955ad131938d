"""Writing to a campaign: each command is decided, chained and committed under the store's lock."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from attrs import evolve

from legendlog.engine.command import Order
from legendlog.engine.common import ChangeRule, Keeping, Reveal
from legendlog.engine.deciding import Supply, choose, decide, starting_state, target
from legendlog.engine.files import with_rule
from legendlog.engine.game import Game
from legendlog.engine.history import History
from legendlog.engine.keeper import Keeper
from legendlog.engine.lines.parser import Parsed
from legendlog.engine.lines.settling import settle
from legendlog.engine.rerun import rerun
from legendlog.engine.secrecy import hidden_flags, mentions, secret_commands, to_reveal
from legendlog.events.base import Event
from legendlog.events.chain import START, now, seal
from legendlog.events.codec import encode
from legendlog.events.common import FORMAT, CampaignCreated, SecretRevealed, Withheld
from legendlog.events.diagnostics import trace
from legendlog.events.errors import Damaged, Refused
from legendlog.events.log import Line, read
from legendlog.projections.chronicle import Chronicle

if TYPE_CHECKING:
    from legendlog.events.store import Store


def withheld(line: Line) -> Line:
    return Line(line.seq, Withheld(), "", line.hash, True) if line.secret else line


class Referee:
    def __init__(self, store: "Store") -> None:
        self.store = store
        self._history = History.of(store, gm=True)
        self.game: Game[Any] = self._history.game
        self._full: Chronicle[Any] | None = None
        self._open: Chronicle[Any] | None = None
        self._batching = False

    @classmethod
    def found(
        cls, store: "Store", game: Game[Any], rules: Mapping[str, object], origin: str | None = None
    ) -> "Referee":
        """Write the start of a campaign to an empty store."""
        settings = game.projector.settings()
        for key, value in rules.items():
            settings = with_rule(settings, key, value)
        setup = game.setup()
        created = CampaignCreated(game.name, encode(settings), FORMAT, len(setup), origin)
        store.append(seal(START, [(created, False)], now()))
        referee = cls(store)
        for command in setup:
            referee.execute(Order(command))
        return referee

    def chronicle(self, gm: bool = True) -> Chronicle[Any]:
        """The present as of the last `catch_up` or command, in either view."""
        if self._full is None:
            self._full, self._open = self._history.fold(), None
        return self._players() if not gm and self._full.has_secrets else self._full

    def _players(self) -> Chronicle[Any]:
        if self._open is None:
            at = self.chronicle().head.seq
            self._open = evolve(self._history, gm=False).fold(at, known_at=at)
        return self._open

    def catch_up(self) -> None:
        """Take in what other writers have added."""
        full = self.chronicle()
        try:
            for line in read(self.store, True, full.head):
                if isinstance(line.event, SecretRevealed) or line.revealed:
                    self._full = None
                    return
                full.apply(line)
                if self._open:
                    self._open.apply(withheld(line))
        except BaseException:
            self._full = None
            raise

    @contextmanager
    def batch(self) -> Iterator[None]:
        """One transaction for all the commands inside. Show nothing of them until it ends."""
        if self._batching:
            yield
            return
        self.chronicle()
        before = None
        try:
            with self.store.writing():
                self._batching = True
                self.catch_up()
                before = self.chronicle().head
                yield
        except BaseException as error:
            if not (isinstance(error, Refused) and self._full and self._full.head == before):
                self._full = None
            raise
        finally:
            self._batching = False

    def hidden_names(self) -> set[str]:
        full, players = self.chronicle(), self.chronicle(gm=False)
        names = self.game.projector.names
        return set() if full is players else {*names(full.state)} - {*names(players.state)}

    def execute(self, order: Order, given: Sequence[Event] = ()) -> list[Line]:
        """Run and commit an order whose names are exact. The lines are in the referee's view."""
        with self.batch():
            if order.secret and isinstance(order.command, Keeping | ChangeRule):
                raise Refused("Sessions, stirs, reveals and house rules cannot be secret.")
            if isinstance(order.command, Reveal):
                return self._reveal(order, order.command)
            return self._commit(order, given)

    def _reads_secret(self, order: Order) -> bool:
        """Whether the order takes back a secret, or names something that the players cannot."""
        full, players = self.chronicle(), self.chronicle(gm=False)
        if full is players:
            return False
        if (undone := target(full, order)) and undone.secret:
            return True
        try:
            return settle(self.game, starting_state(players, order), order.command) != order.command
        except Refused:
            return True

    def _commit(self, order: Order, given: Sequence[Event]) -> list[Line]:
        full = self.chronicle()
        hidden = order.secret or self._reads_secret(order)
        players = self._players() if hidden or full.has_secrets else None
        undone = target(full, order)
        names = {*self.game.projector.names(full.state)} if players else set()
        supply: Supply = Keeper(self.store, full, hidden, given)
        decision = decide(self.game, full, order, supply)
        events, flags = decision.events, [False] * len(decision.events)
        secret = hidden or (players is not None and rerun(self.game, players, events) is not None)
        if players and secret:
            names.update(self.game.projector.names(decision.state))
            draws = {line.seq for line in undone.draws if line.secret} if undone else set()
            asked = order.secret or bool(undone and undone.secret)
            flags = hidden_flags(events, players, names, asked, draws, hidden)
        full.state = decision.state
        lines = self.append(events, flags, players_folded=bool(players) and not secret)
        trace("committed", command="withheld" if secret else order.command.spec.wire)
        return lines

    def append(
        self, events: Sequence[Event], secret: Sequence[bool], players_folded: bool = False
    ) -> list[Line]:
        """Within a batch: chain and store events that the referee's state already shows."""
        full, time = self.chronicle(), now()
        records = seal(full.head, zip(events, secret, strict=True), time)
        self.store.append(records)
        lines = [
            Line(record.seq, event, time, record.hash, record.secret)
            for record, event in zip(records, events, strict=True)
        ]
        for line in lines:
            full.apply(line, folded=True)
            if self._open:
                self._open.apply(withheld(line), players_folded)
        return lines

    def _reveal(self, order: Order, command: Reveal) -> list[Line]:
        seqs = to_reveal(command.what, list(secret_commands(self._history.lines())), self._ever())
        wanted = set(seqs)
        records = (r for r in self.store.records(min(seqs, default=1) - 1) if r.seq in wanted)
        given = [SecretRevealed(record.document()) for record in records]
        self._try_reveal(wanted)
        lines = self._commit(order, given)
        self._full = None
        return lines

    def _folds_with(self, shown: Callable[[Line], bool]) -> Iterator[Chronicle[Any]]:
        chronicle, lines = self._history.start()
        for line in lines:
            chronicle.apply(line if shown(line) else withheld(line))
            if type(line.event) in chronicle.folds:
                yield chronicle

    def _ever(self) -> set[str]:
        """The names that the referee has known at some time, and the players never."""
        names = self.game.projector.names
        ours, theirs = (
            {name for chronicle in self._folds_with(shown) for name in names(chronicle.state)}
            for shown in (lambda line: True, lambda line: False)
        )
        return ours - theirs

    def _try_reveal(self, seqs: set[int]) -> None:
        try:
            for _ in self._folds_with(lambda line: line.seq in seqs):
                pass
        except Damaged as error:
            raise Refused(
                f"Event {error.seq} rests on an earlier secret. Reveal that one first."
            ) from error

    def discreet(self, refusal: Refused, parsed: Parsed) -> Refused:
        """A refusal in words that the players may see."""
        if not mentions(self.hidden_names())(str(refusal)):
            return refusal
        problems = []
        for gm in (True, False):
            try:
                choose(self.game, self.chronicle(gm), parsed)
            except Refused as problem:
                problems.append(problem)
        if len(problems) == 2:
            return problems[1]
        return Refused("That is refused for a reason that is secret. With --gm it is shown.")
