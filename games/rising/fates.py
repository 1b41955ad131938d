"""The six fates of those who were taken out, and what each does afterwards."""

from typing import Literal

from legendlog.games.rising.obstacles import lose_if_all_are_down
from legendlog.games.rising.recovery import Healed
from legendlog.games.rising.rolls import TRAUMA
from legendlog.games.rising.state import (
    Additions,
    Attribute,
    Settings,
    State,
    Status,
    Table,
    Who,
    game,
    in_play,
)
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Prose,
    Refused,
    Told,
    Words,
    added,
    count,
    odds,
    step,
)

Fate = Literal["scarred", "traumatized", "crippled", "in debt", "spiritless", "dead"]

FATES: dict[Fate, tuple[Status, str]] = {
    "scarred": ("standing", "is scarred, and otherwise whole"),
    "traumatized": (
        "standing",
        "is traumatized: 3 is added to their rolls, this session and the next two",
    ),
    "crippled": ("crippling due", "is crippled"),
    "in debt": ("debt due", "should have died, and lives in debt to Death"),
    "spiritless": ("spiritless", "is spiritless, and leaves the road for good"),
    "dead": ("dead", "is dead"),
}
TRAUMA_SESSIONS = 3
CRIPPLING = 3


@step
def fate_of(rules: Settings, total: int) -> Fate:
    """The fate for a d6 with its additions."""
    return [*FATES][max(1, min(total, len(FATES))) - 1]


def _outcome(faces: tuple[int, ...], rules: Settings, more: int) -> str:
    return fate_of(rules, faces[0] + more)


@game.event("rising.fate_rolled")
class FateRolled(Event):
    who: str
    face: int
    added: int
    """For trauma."""
    fate: Fate
    others: Additions | None = None

    @property
    def additions(self) -> Additions:
        return ((self.added, "trauma"),) * bool(self.added) + (self.others or ())

    def told(self) -> str:
        return f"{self.who} rolls for their fate: {self.face}{added(self.additions)}."

    def explain(self, state: State) -> Explanation:
        rule = "A d6: 1 scarred, 2 traumatized, 3 crippled, 4 in debt, 5 spiritless, 6 dead."
        chances = odds(_outcome, (6,), state.rules, sum(n for n, _ in self.additions))[::-1]
        return Explanation(self.who, "fate", rule, self.fate, self.additions, chances)


@game.event("rising.fate_met", tone="fate")
class FateMet(Event):
    who: str
    fate: Fate
    status: Status
    trauma: int

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.status, who.trauma = self.status, self.trauma
        if self.fate == "scarred":
            who.scars.append(f"Scar {len(who.scars) + 1}")

    def told(self) -> str:
        return f"{self.who} {FATES[self.fate][1]}."


@game.command(
    "rising.fate",
    "{who} rolls fate",
    examples=("ash rolls fate",),
    dice=True,
    seat="who",
    each="who",
    title="Roll fate",
    rank="first",
)
class RollFate(Command):
    """Once the obstacle is gone, a character who was taken out rolls a d6 for their fate."""

    who: Who

    def run(self, table: Table) -> None:
        rules, who = table.state.rules, in_play(table.state, self.who)
        if who.status == "taken out":
            raise Refused(f"{who.name}'s fate waits until the obstacle is gone.")
        if who.status != "fate due":
            raise Refused(f"{who.name} has no fate to roll.")
        trauma = more = TRAUMA if who.trauma and rules.trauma == "all" else 0
        others: Additions = ()
        for amount, reason in table.bonuses():
            others += ((-amount, reason),)
            more -= amount
        (face,) = table.roll(6)
        fate = fate_of(rules, face + more)
        table.report(FateRolled, who.name, face, trauma, fate, others or None)
        sessions = TRAUMA_SESSIONS if fate == "traumatized" else who.trauma
        table.record(FateMet(who.name, fate, FATES[fate][0], sessions))
        if not who.in_play:
            lose_if_all_are_down(table)
        elif rules.wake_at and who.fallen and not who.scores[who.fallen]:
            table.record(Healed(who.name, who.fallen, rules.wake_at, rules.wake_at, "waking"))


@game.event("rising.crippled", "{who}'s {attribute} will never again pass {maximum}.", tone="bad")
class Crippled(Event):
    who: str
    attribute: Attribute
    maximum: int
    score: int

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.maximum[self.attribute], who.scores[self.attribute] = self.maximum, self.score
        who.status = "standing"


@game.command(
    "rising.cripple",
    "cripple {who} [in {attribute}]",
    "{who} is crippled in {attribute}",
    examples=("cripple ash in athletics",),
    title="Choose what is crippled",
)
class Cripple(Command):
    """Choose the attribute that a crippled character loses 3 from: by default the one that fell."""

    who: Who
    attribute: Attribute | None = None

    def run(self, table: Table) -> None:
        who = table.state.characters[self.who]
        if who.status != "crippling due":
            raise Refused(f"{who.name} has not just rolled the crippled fate.")
        if not (attribute := self.attribute or who.fallen):
            raise Refused("Say which attribute is crippled.")
        maximum = max(1, who.maximum[attribute] - CRIPPLING)
        table.record(Crippled(who.name, attribute, maximum, min(who.scores[attribute], maximum)))


@game.event("rising.debt_set", "Death's condition for {who}: {condition}.", tone="fate")
class DebtSet(Event):
    who: str
    condition: Words

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.debts.append(self.condition)
        who.status = "standing"


@game.command(
    "rising.debt",
    "{who} owes {condition}",
    examples=('ash owes "never sleep under a roof"',),
    title="Set Death's condition",
)
class Owe(Command):
    """Write down the condition on which Death lets a character live."""

    who: Who
    condition: Prose

    def run(self, table: Table) -> None:
        if table.state.characters[self.who].status != "debt due":
            raise Refused(f"{self.who} has not just rolled the fate of debt.")
        table.record(DebtSet(self.who, self.condition))


@game.event("rising.debt_broken", "{who} breaks faith with Death, and dies.", tone="fate")
class DebtBroken(Event):
    who: str

    def apply(self, state: State) -> None:
        state.characters[self.who].status = "dead"


@game.command(
    "rising.break_debt",
    "{who} breaks [the] debt",
    examples=("ash breaks debt",),
    title="Break the debt",
    rank="last",
)
class BreakDebt(Command):
    """Death's condition is not met, and the character dies."""

    who: Who

    def run(self, table: Table) -> None:
        who = table.state.characters[self.who]
        if who.status == "dead":
            raise Refused(f"{who.name} is dead.")
        if not who.debts:
            raise Refused(f"{who.name} owes Death nothing.")
        table.record(DebtBroken(who.name))
        lose_if_all_are_down(table)


@game.event("rising.trauma_eased")
class TraumaEased(Event):
    who: str
    sessions: int

    def apply(self, state: State) -> None:
        state.characters[self.who].trauma = self.sessions

    def told(self) -> Told:
        if self.sessions:
            return Told(f"{self.who}'s trauma lasts {count(self.sessions, 'more session')}.")
        return Told(f"{self.who} is over the trauma.", "good")


@game.hook
def session_ends(table: Table) -> None:
    for who in table.state.characters.values():
        if who.trauma and who.in_play:
            table.record(TraumaEased(who.name, who.trauma - 1))
