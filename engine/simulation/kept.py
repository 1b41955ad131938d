"""Writing one run as an ordinary campaign."""

from collections.abc import Callable
from typing import Any

from legendlog.engine.command import Command, Order
from legendlog.engine.common import EndSession, StartSession
from legendlog.engine.referee import Referee
from legendlog.engine.simulation.contract import Run
from legendlog.engine.simulation.run import session_seed
from legendlog.engine.simulation.trial import Outcome, Player, RunFailed, Trial
from legendlog.events.base import E
from legendlog.events.codec import encode
from legendlog.events.log import Location


class _Transcript:
    """A run that notes what it was asked, as the commands that do the same at a real table."""

    def __init__(self, run: Run[Any], seed: str, number: int) -> None:
        self.state, self.choices = run.state, run.choices
        self.commands: list[Command] = []
        self.in_session = False
        self._run, self._seed, self._number, self._sessions = run, seed, number, 0

    def do(self, command: Command) -> None:
        self._run.do(command)
        self.commands.append(command)

    def start_session(self) -> None:
        if not self.in_session:
            self.in_session = True
            self._sessions += 1
            seed = session_seed(self._seed, self._number, self._sessions)
            self.commands.append(StartSession(seed=seed))
        self._run.start_session()

    def end_session(self) -> None:
        if self.in_session:
            self.in_session = False
            self.commands.append(EndSession())
        self._run.end_session()

    def watch(self, kind: type[E], observer: Callable[[E], None]) -> None:
        self._run.watch(kind, observer)


def keep(trial: Trial, number: int, out: Location, origin: str) -> Outcome:
    """Play a run again, and give its commands to a real referee, who must reach the same end."""
    from legendlog.events.store import Store

    transcripts: list[_Transcript] = []

    def transcribe(run: Run[Any]) -> Run[Any]:
        transcripts.append(_Transcript(run, trial.seed, number))
        return transcripts[0]

    outcome = Player(trial).play(number, transcribe)
    (transcript,) = transcripts
    transcript.end_session()
    with Store.creating(out) as store:
        referee = Referee.found(store, trial.game, encode(trial.rules), origin)
        with referee.batch():
            for command in transcript.commands:
                referee.execute(Order(command))
        if referee.chronicle().state != transcript.state:
            raise RunFailed(
                f"Run {number} of seed {trial.seed} ends otherwise at a real table, so it was not "
                "kept. A policy must change the state through commands alone."
            )
    store.close()
    return outcome
