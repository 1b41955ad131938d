"""The seeds of a live campaign: drawing its dice, and opening and closing its sessions."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from legendlog.engine.common import EndSession, RevealSeed, StartSession, Stir
from legendlog.engine.declaring.command import LogCommand
from legendlog.engine.declaring.registry import code_version
from legendlog.engine.dice.stirring import is_plain, plain_words
from legendlog.engine.dice.stream import Stream, commitment, named_seed
from legendlog.events.base import Event, altered
from legendlog.events.common import (
    DiceRolled,
    DiceStirred,
    SecretSeedRevealed,
    SessionClosed,
    SessionOpened,
)
from legendlog.events.errors import Refused
from legendlog.projections.projection import Projection

if TYPE_CHECKING:
    from legendlog.events.store import Store


def opening(store: "Store", game: str, command: StartSession) -> SessionOpened:
    """Make and keep a session's two seeds, and commit to them."""
    seeds = named_seed(command.seed) if command.seed else os.urandom(32), os.urandom(32)
    store.keep_seeds({commitment(seed): seed.hex() for seed in seeds})
    first, second = map(commitment, seeds)
    return SessionOpened(first, second, bool(command.seed), code_version(game), command.title)


class Seeds:
    """The seeds of a campaign's store, of which it remembers the open session's two."""

    def __init__(self, store: "Store") -> None:
        self.store = store
        self.seed = lru_cache(maxsize=2)(self._seed)

    def _seed(self, promised: str | None) -> bytes:
        if not (promised and (seed := self.store.seeds(promised).get(promised))):
            raise Refused(
                "This copy lacks that session's seed. To play on, import the referee's copy "
                "(`legendlog export --gm`) under a new name."
            )
        return bytes.fromhex(seed)


class LiveDice:
    """Supplies one command. Its place in a stream comes from the log, so failures use no dice."""

    def __init__(
        self, seeds: Seeds, projection: Projection[Any], secret: bool, given: Sequence[Event]
    ) -> None:
        self._seeds = seeds
        self._projection = projection
        self._secret = secret
        self._given = given
        self._stream: Stream | None = None

    def _position(self) -> Stream:
        session = self._projection.session
        assert session
        if self._stream is None:
            opened = session.opened
            promised = opened.secret_commitment if self._secret else opened.commitment
            stream = Stream(self._seeds.seed(promised))
            for stir in session.stirs:
                if isinstance(stir, DiceStirred):
                    stream.stir(stir.text)
                elif not self._secret:
                    stream.offset = stir.offset
                    stream.stir_the_old_way(stir.text)
            if latest := session.latest.get("secret" if self._secret else "seeded"):
                stream.offset = latest.offset or 0
                for sides, _ in latest.dice:
                    stream.die(sides)
            self._stream = stream
        return self._stream

    def draw(self, sides: int, count: int) -> DiceRolled:
        stream = self._position()
        offset = stream.offset
        dice = tuple((sides, face) for face in stream.roll(sides, count))
        return DiceRolled("secret" if self._secret else "seeded", dice, offset)

    def facts(self, command: LogCommand) -> Sequence[Event]:
        match command:
            case StartSession():
                if self._projection.branched and not command.seed:
                    # A named seed keeps play after a simulated run from passing for the real thing.
                    command = StartSession(command.title, os.urandom(32).hex())
                return [opening(self._seeds.store, self._projection.created.game, command)]
            case EndSession():
                assert self._projection.session
                seed = self._seeds.seed(self._projection.session.opened.commitment)
                return [SessionClosed(seed.hex(), self._position().offset)]
            case Stir(text):
                return [self._stir(text)]
            case RevealSeed():
                return [self._reveal_seed(command)]
        if not self._given:
            raise Refused("That command has nothing to log.")
        return self._given

    def _stir(self, said: str) -> DiceStirred:
        """A phone's stir is `given`, but for its offset."""
        assert self._projection.session
        if not (text := plain_words(said)):
            raise Refused("A stir needs some words. Signs and emoji do not count.")
        if not is_plain(text):
            raise Refused("A stir must keep to one alphabet, since their letters can look alike.")
        if text in self._projection.session.said:
            raise Refused("Those words have stirred the dice already this session. Ask for others.")
        stir = next((e for e in self._given if isinstance(e, DiceStirred)), DiceStirred(text, 0))
        return altered(stir, offset=self._position().offset)

    def _reveal_seed(self, command: RevealSeed) -> SecretSeedRevealed:
        sessions, number = self._projection.sessions, command.session
        if number > len(sessions) or not sessions[number - 1].secret_commitment:
            raise Refused(f"There is no session {number} with a secret seed.")
        if self._projection.session and number == len(sessions):
            raise Refused(
                f"Session {number} is open, and its secret seed foretells its secret dice."
            )
        if not command.sure:
            raise Refused(
                f"That lets anyone work out every secret die of session {number}, even of rolls "
                f"that you have not revealed, and it cannot be undone. To go on, type: "
                f"reveal seed {number} anyway"
            )
        seed = self._seeds.seed(sessions[number - 1].secret_commitment)
        return SecretSeedRevealed(number, seed.hex())


class RehearsedDice(LiveDice):
    """Dice that are thrown away, for learning whether a command rolls and whether it is secret."""

    def draw(self, sides: int, count: int) -> DiceRolled:
        dice = tuple((sides, face) for face in Stream(os.urandom(32)).roll(sides, count))
        return DiceRolled("secret" if self._secret else "seeded", dice, 0)
