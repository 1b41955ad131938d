"""The players' phones that are awake, and asking one of them to stir each roll."""

from collections.abc import Callable
from threading import Condition
from time import monotonic
from typing import NamedTuple

from attrs import Factory, define

from legendlog.engine.dice.witnessing import Answer, Question

PATIENCE_SECONDS = 1.0
"""How long a roll waits for its answer."""
_BETWEEN_POLLS_SECONDS = 2.0

Ring = Callable[[], object]
"""It tells a listening phone to `take` its question. It must not wait, on any thread."""


class Phone(NamedTuple):
    owner: str
    """Whatever the front end knows the seat by."""
    id: str
    """The 16 hex digits that the phone chose for itself."""


@define
class _Presence:
    rings: set[Ring] = Factory(set)
    """There are several where one browser has the seat open twice."""
    heard: float = 0
    left: float = 0


@define
class _Exchange:
    phone: Phone
    question: Question
    taken: bool = False
    answer: Answer | None = None


class Witnesses:
    """The phones of one table. `ask` is for the writer's `witness`. Any thread may call the rest.

    `seat_of` gives an owner's character by its present name, or "" once they have no seat.
    """

    def __init__(self, seat_of: Callable[[str], str]) -> None:
        self._seat_of = seat_of
        self._changed = Condition()
        self._present: dict[Phone, _Presence] = {}
        self._missed: set[str] = set()
        """The owners whose last question got no answer in time."""
        self._exchange: _Exchange | None = None

    def listen(self, phone: Phone, ring: Ring) -> None:
        """The phone is awake, and waits for a question until it hangs up."""
        with self._changed:
            presence = self._present.setdefault(phone, _Presence())
            presence.rings.add(ring)
            presence.heard = monotonic()
            if self._waiting_for(phone):
                ring()

    def hang_up(self, phone: Phone, ring: Ring, returning: bool = False) -> None:
        """A phone that is `returning` stays awake for the moment that it needs to listen again."""
        with self._changed:
            if presence := self._present.get(phone):
                presence.rings.discard(ring)
                if returning:
                    presence.left = monotonic()
                elif not presence.rings:
                    del self._present[phone]

    def _waiting_for(self, phone: Phone) -> _Exchange | None:
        exchange = self._exchange
        return exchange if exchange and exchange.phone == phone and not exchange.taken else None

    def take(self, phone: Phone) -> Question | None:
        """The question that waits for a phone. It is given out once, so it gets one answer."""
        with self._changed:
            if exchange := self._waiting_for(phone):
                exchange.taken = True
            return exchange.question if exchange else None

    def answer(self, phone: Phone, digest: str, text: str) -> None:
        """Take a phone's random `text`. One that is late, or was never asked for, is ignored."""
        with self._changed:
            exchange, seat = self._exchange, self._seat_of(phone.owner)
            asked = exchange and (exchange.phone.owner, exchange.question.digest)
            if exchange and seat and asked == (phone.owner, digest) and not exchange.answer:
                exchange.answer = Answer(seat, phone.id, text)
                self._changed.notify_all()

    def _awake(self) -> dict[Phone, _Presence]:
        lately = monotonic() - _BETWEEN_POLLS_SECONDS
        self._present = {
            phone: presence
            for phone, presence in self._present.items()
            if (presence.rings or presence.left > lately) and self._seat_of(phone.owner)
        }
        return self._present

    def seats(self) -> list[str]:
        """The names of the seats that have a phone awake."""
        with self._changed:
            return sorted({self._seat_of(phone.owner) for phone in self._awake()})

    def ask(self, question: Question, roller: str = "") -> Answer | None:
        """Ask one phone: that of the seat `roller`, or else the likeliest to answer.

        A second phone is never tried, since a table that held two answers could choose.
        """

        def promise(phone: Phone) -> tuple[bool, bool, float]:
            own = self._seat_of(phone.owner) == roller
            return own, phone.owner not in self._missed, self._present[phone].heard

        with self._changed:
            if not (phone := max(self._awake(), key=promise, default=None)):
                return None
            exchange = self._exchange = _Exchange(phone, question)
            for ring in self._present[phone].rings:
                ring()
            self._changed.wait_for(lambda: exchange.answer, PATIENCE_SECONDS)
            self._exchange = None
            if exchange.answer:
                self._missed.discard(phone.owner)
            else:
                self._missed.add(phone.owner)
                self._present.pop(phone, None)
            return exchange.answer
