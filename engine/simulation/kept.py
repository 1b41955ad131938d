"""Writing one run as an ordinary campaign."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from legendlog.engine.common import Branch, ChangeRule, EndSession, StartSession
from legendlog.engine.declaring.bots import Run
from legendlog.engine.declaring.command import Command, Order
from legendlog.engine.dice.live import opening
from legendlog.engine.inputs.assigning import dotted, written
from legendlog.engine.playing.writer import CampaignWriter
from legendlog.engine.simulation.run import session_seed
from legendlog.engine.simulation.variant import Outcome, RunFailed, Runner, Variant
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import Event
from legendlog.events.chain import START, WITHHELD, Head, checked
from legendlog.events.codec import encode
from legendlog.events.common import NoteMade, SecretRevealed
from legendlog.events.errors import BadInput
from legendlog.events.log import Location, Source, reveals

if TYPE_CHECKING:
    from legendlog.events.store import Store

_BATCH = 2_000


class _Transcript:
    """A run that notes what it was asked, as the commands that do the same at a real table."""

    def __init__(self, run: Run[Any], seed: str, number: int) -> None:
        self.state, self.choices, self.detailed = run.state, run.choices, run.detailed
        self.watch = run.watch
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


def _branch(
    store: "Store", variant: Variant, source: Source, origin: str, commands: list[Command]
) -> CampaignWriter:
    """Copy the campaign up to the fork, without its seeds, and take over any open session.

    Secrets that the run knew are revealed, or else its dice would be secret ones.
    """
    fork = variant.fork
    assert fork
    head, secrets = START, []
    records = islice(checked(source.records()), fork.head.seq)
    while batch := list(islice(records, _BATCH)):
        store.append([record.seen(fork.gm) for record in batch])
        secrets += [r for r in batch if r.secret and fork.gm and r.type != WITHHELD]
        head = Head(batch[-1].seq, batch[-1].hash)
    if head != fork.head:
        raise BadInput(f"{fork.campaign} is no longer the campaign that was simulated.")
    writer, known = CampaignWriter(store), reveals(store)
    facts: list[Event] = [NoteMade(f"From here on, a simulated run forked from {fork}: {origin}")]
    facts += [SecretRevealed(record.document()) for record in secrets if record.seq not in known]
    if fork.in_session:
        start = commands.pop(0)
        assert isinstance(start, StartSession)
        facts.append(opening(store, variant.game.name, start))
    writer.execute(Order(Branch()), facts)
    writer = CampaignWriter(store)
    before = dotted(encode(writer.projection().state.rules))
    for key, value in dotted(encode(variant.rules)).items():
        if before.get(key) != value:
            writer.execute(Order(ChangeRule(key, written(value))))
    return writer


def keep(
    variant: Variant, number: int, out: Location, origin: str, source: Source | None
) -> Outcome:
    """Play a run again, and give its commands to a real referee, who must reach the same end.

    `source` is the campaign that the variant was forked from, if any.
    """
    from legendlog.events.store import Store

    transcripts: list[_Transcript] = []

    def transcribe(run: Run[Any]) -> Run[Any]:
        transcripts.append(_Transcript(run, variant.seed, number))
        return transcripts[0]

    outcome = Runner(variant).play(number, transcribe)
    (transcript,) = transcripts
    transcript.end_session()
    with Store.creating(out) as store:
        if source:
            writer = _branch(store, variant, source, origin, transcript.commands)
        else:
            writer = CampaignWriter.found(store, variant.game, variant.rules, origin)
        with writer.transaction():
            for command in transcript.commands:
                writer.execute(Order(resolve(variant.game, writer.projection().state, command)))
        if writer.projection().state != transcript.state:
            raise RunFailed(
                f"Run {number} of seed {variant.seed} ends otherwise at a real table, so it was "
                "not kept. A policy must change the state through commands alone."
            )
    store.close()
    return outcome
