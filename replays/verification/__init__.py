"""Verification: three separate findings on a log. What could not be checked never passes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from attrs import astuple, evolve, field, frozen

from legendlog.engine.playing.reader import LogReader
from legendlog.events.chain import read_receipts, receipt
from legendlog.events.common import CampaignCreated
from legendlog.events.errors import Damaged
from legendlog.events.log import Line, Source, read
from legendlog.projections.timeline import commands
from legendlog.projections.wording import count
from legendlog.replays.verification.chain import Watched
from legendlog.replays.verification.dice import DiceCheck
from legendlog.replays.verification.finding import Finding, finding
from legendlog.replays.verification.guards import Guards
from legendlog.replays.verification.hindsight import Hindsight, Notable
from legendlog.replays.verification.names import Lookalikes
from legendlog.replays.verification.rules import RulesCheck

__all__ = ["Finding", "Notable", "Verification", "verify"]

_BATCH = 256


@frozen
class Verification:
    """What `verify` returns: a finding each on the hash chain, the dice and the rules."""

    chain: Finding
    dice: Finding
    rules: Finding
    receipt: str
    """The receipt of the last event up to which the chain is whole."""
    receipts: int
    """How many receipts were given to be checked against the log."""
    simulated_from: int | None
    """The event from which the log is a simulated run, or None if it is all real play."""
    notable: Notable[int]
    """Counts of what is allowed but worth a look, such as undone rolls."""
    notable_events: Notable[tuple[int, ...]]
    lookalikes: tuple[int, ...]
    """The commands that bring in a name with invisible letters, or one that looks like another."""
    sealed: int
    """How many commands are still secret from this reader."""
    ok: bool = field(init=False)
    """Whether no check failed. Each finding says what it had to leave unchecked."""

    summary: str = field(init=False)
    """The verdict, in one sentence."""

    @ok.default
    def _ok(self) -> bool:
        return all(found.status != "failed" for found in (self.chain, self.dice, self.rules))

    @summary.default
    def _summary(self) -> str:
        findings = self.chain, self.dice, self.rules
        if bad := [(found.first_bad, found.problem) for found in findings if found.first_bad]:
            seq, problem = min(bad, key=lambda each: each[0])
            return f"This log fails its checks at event {seq}: {problem}."
        if self.simulated_from:
            return f"This is no record of play: from #{self.simulated_from} it is a simulated run."
        whole = not any(found.unchecked for found in findings)
        verdict = "Everything checks out" if whole else "All that can be checked is right"
        sealed = f", with {count(self.sealed, 'secret')} still sealed" * bool(self.sealed)
        looks = sum(map(len, astuple(self.notable_events))) + len(self.lookalikes)
        worth = f", and {count(looks, 'thing is', 'things are')} worth a look" * bool(looks)
        return f"{verdict}{sealed}{worth}."


def _follow(
    source: Source, watched: Watched, gm: bool, dice: DiceCheck, hindsight: Hindsight
) -> tuple[Finding, list[int]]:
    """Feed the dice check every readable line, and check the rules and names up to a failure."""
    unreadable: list[Damaged] = []

    def followed(lines: Iterator[Line], guards: Guards | None = None) -> Iterator[Line]:
        """Reading and the rules take turns a batch at a time, which suits a processor's caches."""
        batch: list[Line] = []
        try:
            for line in lines:
                dice.follow(line)
                if guards:
                    guards.follow(line, dice.placing.cause)
                batch.append(line)
                if len(batch) == _BATCH:
                    yield from batch
                    batch = []
            yield from batch
        except Damaged as damage:
            yield from batch
            unreadable.append(damage)
            dice.unread = damage.seq

    try:
        reader = LogReader.of(source, gm, check=False)
        projection, lines = evolve(reader, source=watched).start(check=False)
    except Damaged as damage:
        for _ in followed(read(source, gm, check=False)):
            pass
        return finding(0, damage), []
    rules, names = RulesCheck(reader, projection), Lookalikes(projection)
    guards = Guards(projection.folds)
    for group in commands(followed(lines, guards)):
        hindsight.follow(group)
        if not (rules.damage or unreadable):
            try:
                folded = rules.check(group) is True
                for line in () if rules.damage else group:
                    projection.apply(line, folded)
                names.follow(group[0].seq)
            except Damaged as damage:
                rules.damage = damage
    damages = [damage for damage in (rules.damage, guards.damage) if damage] or unreadable
    rules.damage = min(damages, key=lambda damage: damage.seq, default=None)
    return rules.finding(), names.found


def _is_a_kept_run(source: Source) -> bool:
    with suppress(Damaged):
        for first in read(source, gm=True, check=False):
            return isinstance(first.event, CampaignCreated) and bool(first.event.origin)
    return False


def verify(source: Source, gm: bool = False, receipts: Iterable[str] = ()) -> Verification:
    held = [each for text in receipts for each in read_receipts(text)]
    watched, dice, hindsight = Watched(source, held), DiceCheck(source, gm), Hindsight()
    rules, lookalikes = _follow(source, watched, gm, dice, hindsight)
    chain, head = watched.outcome()
    return Verification(
        chain,
        dice.finding(),
        rules,
        receipt(head),
        len(held),
        1 if _is_a_kept_run(source) else dice.simulated_from,
        *hindsight.notable(dice.placing.hidden),
        tuple(lookalikes),
        hindsight.sealed,
    )
