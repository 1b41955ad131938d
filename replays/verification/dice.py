"""The second check: every seeded die follows from its committed seed, with no gaps."""

from collections import Counter, OrderedDict
from contextlib import suppress
from typing import NamedTuple

from legendlog.engine.dice.stirring import is_plain
from legendlog.engine.dice.stream import Stream, commitment
from legendlog.engine.dice.witnessing import digest_of
from legendlog.events.common import (
    CommandIssued,
    DiceRolled,
    DiceStirred,
    OldStir,
    SecretSeedRevealed,
    SessionClosed,
    SessionOpened,
    Withheld,
)
from legendlog.events.errors import Damaged
from legendlog.events.log import Line, Source, scan
from legendlog.projections.projection import UNDO_REACH
from legendlog.projections.wording import count
from legendlog.replays.verification.finding import Finding, finding
from legendlog.replays.verification.placing import Placing

_MOST_SIDES = 1_000_000
_BEARING = {DiceRolled, DiceStirred, SecretSeedRevealed, SessionClosed, SessionOpened, Withheld}
_BEARING |= {OldStir}
_OUTSIDE = "it is outside any session with a committed seed"


class Recomputed(NamedTuple):
    """What is known of one `dice.rolled` line."""

    verified: bool
    account: str
    faces: tuple[int, ...] | None = None
    """As the seed gives them."""
    wrong: bool = False
    after_unseen: bool = False
    """Secret dice that are still withheld were drawn between the last known ones and these."""


def _width(sides: int) -> int:
    return 1 if sides <= 256 else 2 if sides <= 65_536 else 3


def _seed(text: str | None) -> bytes:
    with suppress(ValueError):
        return bytes.fromhex(text or "")
    return b""


def known_seeds(source: Source, gm: bool) -> dict[str | None, bytes]:
    """By commitment. The players know those that the log reveals."""
    texts = list(source.seeds().values()) if gm else []
    for line in scan(source, SessionClosed, SecretSeedRevealed):
        if isinstance(line.event, SessionClosed | SecretSeedRevealed) and line.event.seed:
            texts.append(line.event.seed)
    return {commitment(seed): seed for seed in map(_seed, texts) if len(seed) == 32}


class DiceCheck:
    def __init__(self, source: Source, gm: bool) -> None:
        self._seeds = known_seeds(source, gm)
        self._sessions: list[SessionOpened] = []
        self._open: SessionOpened | None = None
        self._streams: dict[str, Stream] = {}
        self._least = {"seeded": 0, "secret": 0}
        """How far each stream has come at least, which takes no seed to tell."""
        self._stir: int | None = None
        self._said: set[str] = set()
        self._promised: str | None = None
        """The digest that the next line must have, after a stir that a phone witnessed."""
        self._may_skip = False
        self.placing = Placing()
        self._recent: OrderedDict[int, tuple[Line, Recomputed]] = OrderedDict()
        self._checked = 0
        self._promises: set[str | None] = set()
        self.simulated_from: int | None = None
        self._unchecked: Counter[str] = Counter()
        self.damage: Damaged | None = None
        self.unread: int | None = None
        """The event from which the log could not be read."""

    def finding(self) -> Finding:
        dice = (f"{count(n, 'die', 'dice')} {why}" for why, n in self._unchecked.items())
        rest = [f"all from #{self.unread} on, which cannot be read"] if self.unread else []
        return finding(self._checked, self.damage, (*dice, *rest))

    def _fail(self, line: Line, problem: str, faces: tuple[int, ...] | None = None) -> Recomputed:
        self.damage = self.damage or Damaged(line.seq, problem)
        return Recomputed(False, f"Wrong: {problem}.", faces, wrong=True)

    def _skip(self, roll: DiceRolled, why: str) -> Recomputed:
        self._unchecked[why] += len(roll.dice)
        return Recomputed(False, f"Not verified: dice {why}.")

    def follow(self, line: Line) -> Recomputed | None:
        event = line.event
        if self._promised is not None:
            self._keeps_promise(line)
        bears = type(event) in _BEARING or (
            type(event) is CommandIssued and event.command == "branch"
        )
        result = self._follow(line) if bears else None
        if problem := self.placing.follow(line):
            wrong = self._fail(line, problem)
            return wrong if result and not result.wrong else result
        return result

    def _follow(self, line: Line) -> Recomputed | None:
        match event := line.event:
            case DiceRolled():
                result = self._roll(line, event)
                self._recent[line.seq] = line, result
                if len(self._recent) > UNDO_REACH // 2:
                    self._recent.popitem(last=False)
                return result
            case Withheld():
                self._may_skip = True
            case CommandIssued("branch"):
                self.simulated_from = self.simulated_from or line.seq
                self._open, self._streams = None, {}
            case SessionOpened():
                self._opened(line, event)
            case DiceStirred() | OldStir():
                self._stirred(line, event)
            case SessionClosed():
                self._closed(line, event)
            case SecretSeedRevealed(number, seed):
                session = self._sessions[number - 1 : number] if number > 0 else []
                if [commitment(_seed(seed))] != [s.secret_commitment for s in session]:
                    self._fail(line, f"that is not the secret seed that session {number} promised")
                if self._open and number == len(self._sessions):
                    self._fail(
                        line, "it gives away the secret seed of a session that is still open"
                    )
        return None

    def _stirred(self, line: Line, event: DiceStirred | OldStir) -> None:
        if not (self._open and self._open.commitment):
            self._fail(line, _OUTSIDE)
        stream, self._stir = self._reach(line, event.offset), line.seq
        self._least["seeded"] = 0
        if isinstance(event, OldStir):
            if stream:
                stream.stir_the_old_way(event.text)
            return
        if not is_plain(event.text):
            self._fail(line, "its text is not in the plain form, and so could have been chosen")
        if event.text in self._said:
            self._fail(line, "its text has stirred this session before, so its dice were known")
        if len({part is None for part in (event.witness, event.phone, event.command)}) > 1:
            self._fail(line, "it lacks one of a witness, a phone and a command")
        self._said.add(event.text)
        self._promised, self._may_skip, self._least["secret"] = event.command, False, 0
        for each in self._streams.values():
            each.stir(event.text)

    def _keeps_promise(self, line: Line) -> None:
        event, promised, self._promised = line.event, self._promised, None
        kept = isinstance(event, CommandIssued) and digest_of(event) == promised
        if not (kept or isinstance(event, Withheld)):
            self._fail(line, "it is not the command that the stir before it was asked for")

    def _opened(self, line: Line, event: SessionOpened) -> None:
        if self._open:
            self._fail(line, "the session before it was never closed, so its seed stays hidden")
        if self.simulated_from and event.commitment and not event.chosen:
            self._fail(line, "a simulated run goes on as if it were real play")
        fresh = [
            p for p in (None if event.chosen else event.commitment, event.secret_commitment) if p
        ]
        if event.commitment and (
            self._promises.intersection(fresh) or event.commitment == event.secret_commitment
        ):
            self._fail(line, "it commits to a seed that was used before, so its dice were known")
        self._promises.update((event.commitment, event.secret_commitment))
        self._open, self._stir, self._said, self._may_skip = event, None, set(), False
        self._least = {"seeded": 0, "secret": 0}
        self._recent.clear()
        self._sessions.append(event)
        promised = {"seeded": event.commitment, "secret": event.secret_commitment}
        self._streams = {
            source: Stream(self._seeds[p]) for source, p in promised.items() if p in self._seeds
        }

    def _closed(self, line: Line, event: SessionClosed) -> None:
        if not self._open:
            self._fail(line, "it closes a session that is not open")
        elif self._open.commitment is not None:
            seed = _seed(event.seed)
            if len(seed) != 32 or commitment(seed) != self._open.commitment:
                self._fail(line, "its seed is not the one that the session committed to")
            self._reach(line, event.offset)
        self._open, self._streams = None, {}

    def _reach(self, line: Line, offset: int | None, source: str = "seeded") -> Stream | None:
        """The stream, moved to `offset`, which must be where it already stands."""
        stream = self._streams.get(source)
        if stream:
            reached, exact = stream.offset, not (source == "secret" and self._may_skip)
        else:
            reached = self._least[source]
            exact = source == "seeded" and not reached
        if offset != reached:
            forward = offset is not None and offset > reached
            if exact or not forward:
                slip = "a roll is missing" if forward else "dice were used twice"
                at = f"it is at byte {offset} of the stream, and the rolls before it reach"
                self._fail(line, f"{at} byte {reached}, so {slip}")
            if stream:
                stream.offset = max(0, offset or 0)
        return stream

    def _roll(self, line: Line, roll: DiceRolled) -> Recomputed:
        for sides, face in roll.dice:
            if not 1 <= face <= sides or (sides > _MOST_SIDES and roll.source != "imported"):
                return self._fail(line, f"a d{sides} cannot show {face}")
        live = bool(self._open and self._open.commitment)
        if roll.source != "imported" and not live:
            return self._fail(line, _OUTSIDE)
        if roll.source == "imported" and (live or not self._open):
            return self._fail(line, "imported dice belong in an imported session")
        match roll.source:
            case "physical":
                return self._skip(roll, "rolled by hand and typed in, which no log can check")
            case "imported":
                return self._skip(roll, "imported from another tool, which no log can check")
            case "reused":
                return self._reused(line, roll)
        if (roll.source == "secret") != (line.secret or line.revealed is not None):
            return self._fail(line, "secret lines must use the secret seed, and open ones may not")
        return self._drawn(line, roll)

    def _drawn(self, line: Line, roll: DiceRolled) -> Recomputed:
        which = "secret seed" if roll.source == "secret" else "seed"
        seed = f"{which} of session {len(self._sessions)}"
        reached = getattr(self._streams.get(roll.source), "offset", None)
        stream = self._reach(line, roll.offset, roll.source)
        if not stream:
            drawn = sum(_width(sides) for sides, _ in roll.dice)
            self._least[roll.source] = (roll.offset or 0) + drawn
            if self.damage and self.damage.seq == line.seq:
                return self._fail(line, self.damage.problem)
            return self._skip(roll, f"from the {seed}, which is not revealed yet")
        self._may_skip &= roll.source != "secret"
        faces = tuple([stream.die(sides) for sides, _ in roll.dice])
        for (sides, face), due in zip(roll.dice, faces, strict=True):
            if face != due:
                return self._fail(
                    line, f"a d{sides} shows {face} where the seed gives {due}", faces
                )
        if self.damage and self.damage.seq == line.seq:
            return self._fail(line, self.damage.problem, faces)
        self._checked += len(faces)
        stir = self._stir if roll.source == "seeded" or self._said else None
        stirred, skipped = f" after the stir at #{stir}" * bool(stir), reached != roll.offset
        account = f"Recomputed from the {seed}, at byte {roll.offset}{stirred}."
        account += " Secret dice that are not shown came before it." * skipped
        return Recomputed(True, account, faces, after_unseen=skipped)

    def _reused(self, line: Line, roll: DiceRolled) -> Recomputed:
        if roll.of is None or roll.of not in self._recent:
            if line.revealed:
                return self._skip(roll, "reused from a roll that is still secret")
            return self._fail(line, f"it reuses event {roll.of}, which is not a recent roll")
        original, result = self._recent[roll.of]
        assert isinstance(original.event, DiceRolled)
        dice, n = original.event.dice, len(roll.dice)
        if not any(dice[start : start + n] == roll.dice for start in range(len(dice))):
            return self._fail(line, f"its dice are not those of event {roll.of}, which it reuses")
        faces = tuple(face for _, face in roll.dice) if result.verified else None
        account = f"The same dice as #{roll.of}. {result.account}"
        return Recomputed(result.verified, account, faces, result.wrong)
