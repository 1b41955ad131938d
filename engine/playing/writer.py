"""Writing to a campaign: each command is decided, chained and committed under the store's lock."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from secrets import token_hex
from typing import TYPE_CHECKING, Any

import orjson
from attrs import evolve

from legendlog.engine.common import Reveal, Stir
from legendlog.engine.declaring.command import Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.dice.live import LiveDice, RehearsedDice, Seeds
from legendlog.engine.dice.stirring import is_plain
from legendlog.engine.dice.witnessing import Ask, digest_of, question
from legendlog.engine.inputs.lookalikes import refuse_lookalike
from legendlog.engine.playing.expanding import expand, hidden_turn
from legendlog.engine.playing.hidden import NO_REASON
from legendlog.engine.playing.merging import Marked
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.revealing import lines_to_reveal
from legendlog.engine.playing.screen import screened_names, sealed_figures
from legendlog.engine.playing.secrecy import Secrecy, finished
from legendlog.engine.playing.secret_index import SecretIndex
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import Event, subject
from legendlog.events.chain import START, Record, now, seal
from legendlog.events.codec import canonical, decode, encode
from legendlog.events.common import (
    FORMAT,
    CampaignCreated,
    CommandIssued,
    DiceRolled,
    DiceStirred,
    SecretRevealed,
)
from legendlog.events.diagnostics import trace
from legendlog.events.errors import BadInput, GameError, Refused, Replaced
from legendlog.events.log import Line, read
from legendlog.projections.projection import Projection
from legendlog.projections.projector import tell
from legendlog.projections.view import MISFIT, Misfit

if TYPE_CHECKING:
    from legendlog.events.store import Store


class HalfDone(BadInput):
    """A refusal that came after part of a line was written, so its whole transaction must fail.

    It becomes a plain `Refused` once that transaction has been rolled back.
    """


class CampaignWriter:
    def __init__(self, store: "Store") -> None:
        self.store = store
        self._reader = LogReader.of(store, gm=True)
        self.game: Game[Any] = self._reader.game
        self._projection: Projection[Any] | None = None
        self._secrets: SecretIndex | None = None
        self._in_transaction = False
        self._seeds = Seeds(store)
        self.witness: Ask | None = None
        """If it is set, every command that draws dice first asks it for a stir."""

    @classmethod
    def found(
        cls, store: "Store", game: Game[Any], settings: object, origin: str | None = None
    ) -> "CampaignWriter":
        """Write the start of a campaign to an empty store."""
        setup = list(game.hooks.setup())
        nonce = token_hex(8)
        created = CampaignCreated(game.name, encode(settings), FORMAT, len(setup), origin, nonce)
        store.append(seal(START, [(created, False)], now()))
        writer = cls(store)
        for command in setup:
            writer.execute(Order(resolve(game, writer.projection().state, command)))
        return writer

    def projection(self, gm: bool = True) -> Projection[Any]:
        """The present as of the last `catch_up` or command, in either view."""
        if self._projection is None:
            self._projection = self._reader.fold(both=True)
        return self._projection if gm else self._projection.public()

    def resume(self, projection: Projection[Any]) -> None:
        """Go on from a fold that followed the players too, and so spare a reading of the log."""
        self._projection = projection

    def _forget(self) -> None:
        self._projection = self._secrets = None

    def catch_up(self) -> None:
        """Take in what other writers have added. It raises `Replaced` if the log has lost any."""
        if self._projection:
            self.store.seen(self._projection.head)
        self.store.confirm()
        projection = self.projection()
        try:
            for line in read(self.store, True, projection.head):
                projection.apply(line)
        except BaseException:
            self._forget()
            raise
        self.store.seen(projection.head)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the commands inside are committed together, or else forgotten with all they did.

        An inner one joins the outer. Show nothing of the commands until it ends.
        """
        if self._in_transaction:
            yield
            return
        if self._projection is None:
            self.catch_up()
        before = self.projection().head
        self.store.seen(before)
        try:
            with self.store.writing():
                self._in_transaction = True
                self.catch_up()
                before = self.projection().head
                yield
                self._refuse_unless_logged()
        except BaseException as error:
            unmoved = self._projection and self._projection.head == before
            if not (unmoved and isinstance(error, Refused | Replaced)):
                self._forget()
            if isinstance(error, HalfDone):
                raise Refused(str(error)) from None
            raise
        finally:
            self._in_transaction = False

    def _refuse_unless_logged(self) -> None:
        projection = self.projection()
        if projection.state != projection.copy_state():
            raise GameError(
                f"A rule of {self.game.title} changed the state without an event, which would be "
                "lost on reopening. Nothing was logged."
            )

    def execute(
        self, order: Order, given: Sequence[Event] = (), openly: bool = False
    ) -> list[Line]:
        """Run and commit a resolved order. The lines are in the referee's view.

        `given` are the facts of a command that has no rule. `openly` refuses what must be secret.
        """
        with self.transaction():
            lines: list[Line] = []
            found = self.projection()
            screened = screened_names(found.projector, found.state, found.players.state)
            try:
                for each, unseals in expand(self._reader, found, order):
                    if isinstance(each.command, Reveal):
                        known = unseals and self._records(unseals)
                        lines += self._reveal(each, known or self.to_reveal(each.command))
                    else:
                        lines += self._commit(each, order, given, openly)
                if begin := hidden_turn(self.game, self.projection(), order, lines):
                    lines += self._commit(begin, begin, (), openly=False)
                lines += self._prove(lines, screened)
            except Refused as refusal:
                if lines:
                    raise HalfDone(str(refusal)) from refusal
                raise
            except MISFIT as error:
                raise fault_in(error, f"{self.game.title} has a bug") from error
            return lines

    def _prove(self, lines: list[Line], screened: set[str]) -> list[Line]:
        """Reveal the figures of those among the `screened` whom the open lines have done with."""
        proving = (n.event for n in lines if n.event.traits.screen == "proves" and not n.secret)
        names = screened.intersection(map(subject, proving))
        figures = dict(sealed_figures(self.projection())) if names else {}
        seqs = {seq for name in figures if name in names for seq in figures[name]}
        return self._reveal(Order(Reveal("figures")), self._records(seqs)) if seqs else []

    def _decide(
        self,
        order: Order,
        typed: Order,
        given: Sequence[Event],
        openly: bool,
        dice: type[LiveDice] = LiveDice,
    ) -> list[Marked]:
        projection, names = self.projection(), self.game.projector.names
        known = {*names(projection.state)}
        if order.rolled and not order.command.spec.common:
            self.game.hooks.physical_dice(projection.state)
        supplies = partial(dice, self._seeds, projection, given=given)
        marked = Secrecy(self.game, projection, order, typed, supplies).decide(openly)
        try:
            for event, _ in marked:
                self._refuse_unless_readable(event)
            for name in (name for name in names(projection.state) if name not in known):
                refuse_lookalike(name, known.intersection(names(projection.state)))
                known.add(name)
        except BadInput:
            projection.restore()
            raise
        return marked

    def _refuse_unless_readable(self, event: Event) -> None:
        """Nothing can be taken out of a log, so what a game's rule made is tried first."""
        if event.wire in self.game.events:
            try:
                if decode(orjson.loads(canonical(encode(event))), type(event)) != event:
                    raise TypeError("a field is not of its declared type")
                tell(event)
            except MISFIT as error:
                what = f"{self.game.title} has a bug in {event!r:.200}, so nothing was logged"
                raise fault_in(error, what) from error

    def _commit(
        self, order: Order, typed: Order, given: Sequence[Event], openly: bool
    ) -> list[Line]:
        if self.witness and order.command.spec.dice and not order.rolled:
            marked = self._witnessed(self.witness, order, typed, openly)
        else:
            marked = self._decide(order, typed, given, openly)
        marked = finished(self.game, self.projection(), marked)
        lines = self.append(marked)
        trace("committed", command="withheld" if marked[0].sealed else order.command.spec.wire)
        return lines

    def _witnessed(self, ask: Ask, order: Order, typed: Order, openly: bool) -> list[Marked]:
        """Fix the command, log a phone's stir for it, and only then decide it with real dice."""
        projection, fixed = self.projection(), evolve(order, nonce=token_hex(16))
        trial = self._decide(fixed, typed, (), openly, RehearsedDice)
        projection.restore()
        answer, promised = None, _promise(trial)
        if any(isinstance(e, DiceRolled) and e.source != "reused" for e, _ in trial):
            answer = ask(question(projection.head, *promised))
        said = projection.session.said if projection.session else set()
        if not (answer and is_plain(answer.text)) or answer.text in said:
            return self._decide(order, typed, (), openly)
        stir = DiceStirred(answer.text, 0, answer.witness, answer.phone, promised[0])
        self._commit(Order(Stir(answer.text)), typed, [stir], openly=False)
        try:
            marked = self._decide(fixed, typed, (), openly)
            if _promise(marked) != promised:
                raise Refused("That roll could not be made as it was announced. Give it again.")
        except Refused as refusal:
            # The stir must not stand without its roll, so the whole transaction has to fail.
            raise HalfDone(str(refusal) if not openly else NO_REASON) from refusal
        return marked

    def append(self, marked: Sequence[tuple[Event, bool]]) -> list[Line]:
        """In a transaction: chain and store events, each secret or not, that the views show."""
        projection, time = self.projection(), now()
        records = seal(projection.head, marked, time)
        self.store.append(records)
        lines = [
            Line(record.seq, event, time, record.hash, record.secret)
            for record, (event, _) in zip(records, marked, strict=True)
        ]
        for line in lines:
            projection.apply(line, folded=True)
        return lines

    def to_reveal(self, command: Reveal) -> list[Record]:
        """The sealed lines that a reveal would publish."""
        self._secrets = self._secrets or SecretIndex(self._reader)
        return self._records(lines_to_reveal(self._secrets, self.projection(), command))

    def _records(self, seqs: Collection[int]) -> list[Record]:
        last = max(seqs)
        records = takewhile(lambda record: record.seq <= last, self.store.records(min(seqs) - 1))
        return [record for record in records if record.seq in seqs]

    def _reveal(self, order: Order, records: list[Record]) -> list[Line]:
        projection = self.projection()
        given = [SecretRevealed(record.document()) for record in records]
        marked = self._decide(order, order, given, openly=False)
        try:
            projection.uncover({record.seq for record in records})
        except Misfit as error:
            problem = f"Event {error.seq} rests on an earlier secret. Reveal that one first."
            raise Refused(problem) from error
        return self.append(finished(self.game, projection, marked))


def _promise(marked: list[Marked]) -> tuple[str, bool]:
    """A command's digest, and whether it is sealed."""
    issued, sealed = marked[0]
    assert isinstance(issued, CommandIssued)
    return digest_of(issued), sealed
