"""Whether a roll's number was changed, and who could have known it before it was made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import DiceRolled, DiceStirred, OldStir, SessionOpened
from legendlog.events.log import Line
from legendlog.projections.wording import count
from legendlog.replays.audit.results import Assurance
from legendlog.replays.verification.dice import DiceCheck, Recomputed
from legendlog.replays.verification.finding import some
from legendlog.replays.verification.placing import was_sealed

NO_DICE = "No dice were rolled here, so there is nothing to have known."
FAILED = "This log fails its checks, so this roll cannot be trusted."


class Step(NamedTuple):
    """One command, with what the log before it says of its dice."""

    lines: Sequence[Line]
    checks: dict[int, Recomputed]
    sound: bool
    """No check of the dice has failed so far."""
    session: int
    chosen: bool
    stir: DiceStirred | OldStir | None
    """The stir that stands directly before the command."""
    same_words: int | None
    """A stir of an earlier session with the words of that one."""
    hidden: Sequence[tuple[int, int]]
    """The draws under sealed commands, of which those in `steering` came since the last stir."""
    steering: slice


class StirFollower:
    """Follows a log's dice and stirs, one command at a time."""

    def __init__(self, reader: LogReader) -> None:
        self.dice = DiceCheck(reader.source, reader.gm)
        self._session = self._hidden_before = 0
        self._chosen = False
        self._stir: DiceStirred | OldStir | None = None
        self._same_words: int | None = None
        self._words: dict[str, int] = {}

    def follow(self, group: Sequence[Line]) -> Step:
        hidden, checks = self.dice.placing.hidden, {}
        steering, stir, self._stir = slice(self._hidden_before, len(hidden)), self._stir, None
        for line in group:
            if check := self.dice.follow(line):
                checks[line.seq] = check
            elif isinstance(event := line.event, DiceStirred | OldStir):
                self._stir = None if any(map(was_sealed, group)) else event
                self._hidden_before, self._same_words = len(hidden), self._words.get(event.text)
                self._words[event.text] = line.seq
            elif type(event) is SessionOpened:
                self._session += 1
                self._hidden_before, self._chosen = len(hidden), event.chosen
        sound, session = self.dice.damage is None, self._session
        return Step(
            group, checks, sound, session, self._chosen, stir, self._same_words, hidden, steering
        )


def _sources(step: Step) -> set[str]:
    return {line.event.source for line in step.lines if isinstance(line.event, DiceRolled)}


def _foresight(step: Step) -> tuple[Assurance, str]:
    """Who could have known the dice, given that they are the seed's."""
    if "reused" in _sources(step):
        return "foreseeable", "its dice had been seen, since it amends an earlier roll"
    stir, skips = step.stir, any(check.after_unseen for check in step.checks.values())
    if not isinstance(stir, DiceStirred) or skips:
        knows = "anyone who knew how this session was set up" if step.chosen else "the referee"
        return "foreseeable", f"{knows} could have known it ahead"
    if stir.witness:
        why = f"if {stir.witness}'s phone confirms that it mixed the dice for this roll"
    else:
        why = f"if a player first said “{stir.text}” just then, with the roll already agreed"
    return "stirred", f"nobody could have known it ahead, {why}"


def assure(step: Step) -> tuple[Assurance, str]:
    """How far a command's dice were beyond anyone's knowing, and that in a player's words."""
    if not (sources := _sources(step)):
        return "unchecked", NO_DICE
    if not step.sound:
        return "unchecked", FAILED
    if sources & {"physical", "imported"}:
        how = "were typed in by hand" if "physical" in sources else "came from another tool"
        return "unchecked", f"These dice {how}, so no log can show who knew or chose the number."
    assurance, words = _foresight(step)
    if all(check.verified for check in step.checks.values()):
        return assurance, f"This is the number that the dice gave. {words[0].upper()}{words[1:]}."
    if "reused" in sources:
        return "unchecked", f"The number cannot be checked yet, and {words}."
    until = (
        f"the referee opens the secret dice of session {step.session} to all"
        if "secret" in sources
        else f"session {step.session} closes"
    )
    return "unchecked", f"The number cannot be checked until {until}. If it holds, {words}."


def cautions(step: Step) -> Iterator[str]:
    """What could have steered a command's dice."""
    if _sources(step).isdisjoint(("seeded", "secret")):
        return
    if isinstance(step.stir, OldStir):
        yield "The stir before it is of an older kind, which a referee could have steered."
    elif step.stir and step.same_words:
        yield f"The stir repeats the words of #{step.same_words}, so they could have been guessed."
    if "seeded" in _sources(step) and (hidden := step.hidden[step.steering]):
        yield (
            f"Secret commands used up {count(sum(n for _, n in hidden), 'die', 'dice')} at "
            f"{some([seq for seq, _ in hidden])}, with no stir since. That could have steered "
            "this roll."
        )
    if "seeded" in _sources(step) and step.chosen:
        yield "This session's seed was chosen by name, so anyone who knew the name knew the seed."
