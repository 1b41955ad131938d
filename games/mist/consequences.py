"""The Consequences that a hero is owed, and dealing them."""

from typing import Annotated, Literal

from legendlog.games.mist.fields import Anyone, Held, Limits, Marks, Target, Toward, Who
from legendlog.games.mist.marking import TAG_COST, Giving, Mark, put, read_marks
from legendlog.games.mist.marks import TagLost
from legendlog.games.mist.state import Attempt, Owed, State, Table, game
from legendlog.games.mist.tags import Gain, scratch_out
from legendlog.games.mist.terms import Outcome
from legendlog.kit import (
    Command,
    Event,
    Named,
    Prose,
    Ref,
    Refused,
    Rest,
    Shown,
    Told,
    Words,
    sentence,
)

_WHY = "Consequences"
_DEALT = {"tags": "takes", "narration": "takes", "avoided": "avoids", "spared": "is spared"}


@game.event("mist.consequences_owed", "{who} has Consequences coming.", tone="quiet")
class ConsequencesOwed(Event):
    who: str
    number: int
    """It counts this hero's Consequences, from 1."""

    def apply(self, state: State) -> None:
        hero = state.heroes[self.who]
        hero.owed[self.number], hero.incurred = Owed(self.number), self.number


@game.event(
    "mist.consequences_traced", "They come of “{cause}”.", tone="quiet", about="hero", aside=True
)
class ConsequencesTraced(Event):
    """What brought them."""

    hero: str
    number: int
    cause: str
    involving: tuple[Named, ...]

    def apply(self, state: State) -> None:
        state.heroes[self.hero].owed[self.number].cause = self.cause


@game.event("mist.consequences_lessened")
class ConsequencesLessened(Event):
    who: str
    number: int
    by: int

    def apply(self, state: State) -> None:
        state.heroes[self.who].owed[self.number].lessened = self.by

    def told(self) -> Told:
        if self.by:
            return Told(f"{self.who}'s Consequences are lessened by {self.by}.")
        return Told(f"{self.who}'s Consequences are no less.", "quiet")


@game.event("mist.consequences_dealt")
class ConsequencesDealt(Event):
    who: str
    number: int
    how: Literal["tags", "narration", "avoided", "spared"]
    lessened: int | None = None

    def apply(self, state: State) -> None:
        del state.heroes[self.who].owed[self.number]

    def told(self) -> Told:
        less = f", lessened by {self.lessened}" if self.lessened else ""
        text = f"{self.who} {_DEALT[self.how]} the Consequences"
        return Told(f"{text}{less}.", "good" if self.how in ("avoided", "spared") else "bad")


@game.event(
    "mist.challenge_advanced",
    "{hero}'s roll counts toward {challenge}.",
    tone="quiet",
    about="challenge",
    aside=True,
)
class ChallengeAdvanced(Event):
    challenge: str
    hero: Named
    purpose: Words
    outcome: Outcome
    involving: tuple[Named, ...]
    owed: int | None
    """The number of the Consequences that the roll brought."""

    def apply(self, state: State) -> None:
        attempt = Attempt(self.hero, self.purpose, self.outcome, self.owed)
        state.stage[self.challenge].rolls.append(attempt)


@game.event(
    "mist.challenge_paid",
    "A cost of {challenge}: {dealt}.",
    tone="quiet",
    about="challenge",
    aside=True,
)
class ChallengePaid(Event):
    challenge: str
    hero: Named
    owed: int
    dealt: str

    def apply(self, state: State) -> None:
        rolls = state.stage[self.challenge].rolls
        (paid,) = (roll for roll in rolls if (roll.hero, roll.owed) == (self.hero, self.owed))
        paid.dealt = self.dealt


def owe(table: Table, who: str, cause: str, involving: tuple[str, ...] = ()) -> int:
    """Bring a hero Consequences, and return their number."""
    number = table.state.heroes[who].incurred + 1
    table.record(ConsequencesOwed(who, number))
    table.record(ConsequencesTraced(who, number, cause, involving))
    return number


def _causes(state: State, who: str) -> list[str]:
    return [owed.cause for owed in state.heroes[who].owed.values()]


Cause = Annotated[str, Ref("Consequences coming for", _causes, of="who", fragment=True)]


def _owed(state: State, who: str, cause: str | None) -> Owed:
    """Those of that cause, or else the oldest."""
    for owed in state.heroes[who].owed.values():
        if cause in (None, owed.cause):
            return owed
    raise Refused(f"{who} has no Consequences coming. To give a tag anyway: {who} gains TAG")


def _settle(
    table: Table,
    who: str,
    owed: Owed,
    how: Literal["tags", "narration", "avoided", "spared"],
    dealt: str,
) -> None:
    table.record(ConsequencesDealt(who, owed.number, how, owed.lessened))
    for challenge in table.state.stage.values():
        for roll in challenge.rolls:
            if roll.owed == owed.number and roll.hero == who:
                table.record(ChallengePaid(challenge.name, who, owed.number, dealt or how))


def _lessened(marks: list[Mark], by: int) -> list[Mark]:
    """A reaction pays for what it can, in the order given."""
    left = []
    for mark in marks:
        if by >= mark.cost:
            by -= mark.cost
        elif mark.tier:
            left.append(Mark(mark.name, mark.tier - by))
            by = 0
        else:
            left.append(mark)
    return left


@game.command(
    "mist.suffer",
    "{who} suffers {tags} [on {target}] [toward|towards {toward}] [because {cause}]",
    "{who} suffers {tags} [on {target}] [because {cause}] : {narration}",
    examples=(
        "oriel suffers soaked through",
        "bram suffers churned mud on ford",
        "oriel suffers wounded-2 because cross",
    ),
    each="who",
    title="Deal Consequences",
    rank="first",
    rows=("Consequences owed",),
)
class Suffer(Giving):
    """Deal a hero's Consequences as tags: on the hero, or on another, an enemy or the place.

    The oldest are dealt, unless `because` names the action that brought others.
    """

    who: Who
    tags: Marks
    target: Annotated[Target | None, Shown("who gets the tags, if not the hero", "tucked")] = None
    cause: Annotated[Cause | None, Shown("for what")] = None
    toward: Toward | None = None
    narration: Annotated[Prose, Rest()] | None = None

    def run(self, table: Table) -> None:
        state, who = table.state, self.who
        owed, holder = _owed(state, who, self.cause), state.holder(self.target or who)
        marks = read_marks(state, holder, self.tags)
        if owed.lessened:
            marks = _lessened(marks, owed.lessened)
        where = f" on {holder.name}" if marks and holder.name != who else ""
        _settle(
            table, who, owed, "tags" if marks else "avoided", ", ".join(map(str, marks)) + where
        )
        if self.narration and marks:
            table.report(Narrated, who, self.narration, "consequence")
        why = f"{who}'s Consequences" if where else _WHY
        put(table, holder, marks, why, helps=False, toward=self.toward)


@game.command(
    "mist.forfeit",
    "{who} suffers [the] loss of {tag} [because {cause}]",
    examples=("oriel suffers the loss of lantern",),
    title="Lose a tag as a Consequence",
    rank="rare",
)
class Forfeit(Command):
    """Deal Consequences by taking a story tag away, or by scratching a power tag."""

    who: Who
    tag: Held
    cause: Cause | None = None

    def run(self, table: Table) -> None:
        who, name = self.who, self.tag
        owed, tag = _owed(table.state, who, self.cause), table.state.heroes[who].tags[name]
        if tag.kind in ("weakness", "status"):
            raise Refused(f"“{tag}” is a {tag.kind}. Only a story or a power tag can be forfeited.")
        if (owed.lessened or 0) >= TAG_COST:
            _settle(table, who, owed, "avoided", "")
            return
        _settle(table, who, owed, "tags", f"the loss of {name}")
        if tag.theme or tag.kind == "relationship":
            scratch_out(table, who, name, _WHY)
        else:
            table.record(TagLost(who, name, _WHY))


@game.event("mist.narrated", tone="note")
class Narrated(Event):
    who: str
    text: Words
    kind: Literal["consequence", "detail", "feat"]

    def told(self) -> str:
        opening = {"detail": f"{self.who} learns: ", "feat": f"{self.who}'s extra feat: "}
        return sentence(opening.get(self.kind, "") + self.text)


@game.command(
    "mist.pay",
    "{who} pays {narration}",
    "{who} pays for {cause} with {narration}",
    examples=("oriel pays The far bank saw her coming.",),
    title="Narrate the Consequences",
    rows=("Consequences owed",),
)
class Pay(Command):
    """Deal Consequences as narration."""

    who: Who
    narration: Annotated[Prose, Rest()]
    cause: Cause | None = None

    def run(self, table: Table) -> None:
        owed = _owed(table.state, self.who, self.cause)
        _settle(table, self.who, owed, "narration", self.narration)
        table.report(Narrated, self.who, self.narration, "consequence")


@game.command(
    "mist.spare",
    "{who} is spared [because {cause}]",
    "{who} suffers nothing [because {cause}]",
    examples=("oriel is spared",),
    each="who",
    title="Let the Consequences go",
    rows=("Consequences owed",),
    asks=True,
)
class Spare(Command):
    """Let Consequences go undealt."""

    who: Who
    cause: Cause | None = None

    def run(self, table: Table) -> None:
        _settle(table, self.who, _owed(table.state, self.who, self.cause), "spared", "")


@game.command(
    "mist.take",
    "{who} takes|is {tags} [toward|towards {toward}]",
    examples=("oriel takes hurt-2", "bram is tired-2"),
    each="who",
    title="Suffer or gain a status",
    rank="typed",
)
class Take(Command):
    """Suffer these if Consequences are coming, or else gain them."""

    who: Anyone
    tags: Limits
    toward: Toward | None = None

    def understood(self, table: Table) -> Command:
        hero = table.state.heroes.get(self.who)
        kind = Suffer if hero and hero.owed else Gain
        return kind(self.who, self.tags, toward=self.toward)

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]
