"""The rolls that obstacles force, and the harm that they do."""

from typing import Annotated

from legendlog.games.rising.obstacles import FateDue, lose_if_all_are_down
from legendlog.games.rising.rolls import Using, roll_under
from legendlog.games.rising.state import (
    Additions,
    Attribute,
    Character,
    Obstacle,
    Settings,
    State,
    Table,
    Which,
    Who,
    game,
    standing,
)
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Named,
    Range,
    Refused,
    Shown,
    added,
    odds,
    step,
)


@step
def damage(rules: Settings, face: int, additions: Additions) -> int:
    """What the d6 of harm deals, with danger and protective gear."""
    for amount, _ in additions:
        face += amount
    return max(face, 0)


def _label(dealt: int, score: int) -> str:
    return "taken out" if dealt and dealt >= score else f"{dealt} damage"


def _outcome(faces: tuple[int, ...], rules: Settings, additions: Additions, score: int) -> str:
    return _label(damage(rules, faces[0], additions), score)


@game.event("rising.harm_rolled", "{who} harms {victim}: {working}.", tone="bad")
class HarmRolled(Event):
    who: str
    victim: Named
    attribute: Attribute
    score: int
    face: int
    additions: Additions
    damage: int

    @property
    def working(self) -> str:
        return f"{self.face}{added(self.additions)} = {self.damage} damage"

    def explain(self, state: State) -> Explanation:
        return Explanation(
            self.victim,
            f"harm to {self.attribute} from {self.who}",
            f"Harm is 1d6 + danger, less protective gear, off {self.attribute} ({self.score}). "
            "At 0 the character is taken out.",
            _label(self.damage, self.score),
            self.additions,
            odds(_outcome, (6,), state.rules, self.additions, self.score)[::-1],
            notes=(self.working,),
        )


@game.event("rising.harmed", "{who}'s {attribute} falls by {damage}, to {score}.", tone="bad")
class Harmed(Event):
    who: str
    attribute: Attribute
    damage: int
    score: int

    def apply(self, state: State) -> None:
        state.characters[self.who].scores[self.attribute] = self.score


@game.event("rising.taken_out", tone="fate")
class TakenOut(Event):
    who: str
    attribute: Attribute

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.status, who.fallen, who.held = "taken out", self.attribute, True

    def told(self) -> str:
        lies = "held fast by something strange" if self.attribute == "weird" else "senseless"
        return f"{self.who} is taken out, and lies {lies}."


@game.event("rising.victim_held", "{victim} stays down while {who} is there.", tone="quiet")
class VictimHeld(Event):
    who: str
    victim: Named

    def apply(self, state: State) -> None:
        state.obstacles[self.who].holds += (self.victim,)


def _wound(table: Table, who: Character, attribute: Attribute, dealt: int, by: str | None) -> None:
    score = who.scores[attribute]
    lost = min(dealt, score)
    table.record(Harmed(who.name, attribute, lost, score - lost))
    if lost == score:
        table.record(TakenOut(who.name, attribute))
        table.record(VictimHeld(by, who.name) if by else FateDue(who.name))
        lose_if_all_are_down(table)


def _harm(table: Table, obstacle: Obstacle, victim: Character, attribute: Attribute) -> None:
    additions: Additions = ((obstacle.danger, "danger"), *table.bonuses())
    for item in victim.items.values():
        if item.protects == attribute:
            additions += ((-item.by, item.name),)
    (face,) = table.roll(6)
    dealt, score = damage(table.state.rules, face, additions), victim.scores[attribute]
    table.report(HarmRolled, obstacle.name, victim.name, attribute, score, face, additions, dealt)
    if dealt:
        _wound(table, victim, attribute, dealt, obstacle.name)


def _struck(obstacle: Obstacle, named: Attribute | None) -> Attribute:
    if attribute := named or obstacle.harms:
        return attribute
    raise Refused(f"Say which attribute {obstacle.name} strikes at: savvy, athletics or weird.")


@game.command(
    "rising.resist",
    "{who} resists {obstacle} [with {attribute}] [using {using}]",
    "{obstacle} forces {who} to roll {attribute} [using {using}]",
    examples=("ash resists troll with athletics using nimble", "troll forces bryn to roll savvy"),
    dice=True,
    seat="who",
    each="who",
    title="Resist",
)
class Resist(Command):
    """Make a roll that an obstacle forces, with its danger added to the die."""

    who: Who
    obstacle: Which
    attribute: Attribute | None = None
    using: Using = ()

    def run(self, table: Table) -> None:
        who, foe = standing(table.state, self.who), table.state.obstacles[self.obstacle]
        attribute = _struck(foe, self.attribute)
        roll_under(table, who, attribute, self.using, foe.danger, "resist", foe.name)


@game.command(
    "rising.harm",
    "{obstacle} harms|hurts|hits {who} [in {attribute}]",
    examples=("troll harms ash in athletics", "troll harms ash"),
    dice=True,
    each="who",
    title="Harm with no roll to resist",
    asks=True,
)
class Harm(Command):
    """Deal 1d6 + danger to an attribute, less protective gear. At 0 the character is taken out."""

    obstacle: Which
    who: Annotated[Who, Shown("target")]
    attribute: Attribute | None = None

    def run(self, table: Table) -> None:
        who, foe = standing(table.state, self.who), table.state.obstacles[self.obstacle]
        _harm(table, foe, who, _struck(foe, self.attribute))


@game.command(
    "rising.attack",
    "{obstacle} attacks {who} [in|with {attribute}] [using {using}]",
    examples=("troll attacks ash using nimble",),
    dice=True,
    each="who",
    title="Attack",
    rank="first",
)
class Attack(Command):
    """Force a roll, and harm the same attribute if it fails.

    `using`, and any bonus or help, are the character's.
    """

    obstacle: Which
    who: Annotated[Who, Shown("target")]
    attribute: Attribute | None = None
    using: Using = ()

    def run(self, table: Table) -> None:
        who, foe = standing(table.state, self.who), table.state.obstacles[self.obstacle]
        attribute = _struck(foe, self.attribute)
        if roll_under(table, who, attribute, self.using, foe.danger, "resist", foe.name) is None:
            _harm(table, foe, who, attribute)


@game.command(
    "rising.hurt",
    "{who} takes|loses|suffers {amount} {attribute} [damage|harm] [from {cause}]",
    "{who} takes|loses|suffers {amount} damage|harm in|to {attribute} [from {cause}]",
    examples=("ash takes 2 athletics",),
    each="who",
    title="Damage",
    rank="first",
)
class Hurt(Command):
    """House: harm that the referee names, as from a fall. If it takes them out, fate is due."""

    who: Who
    amount: Annotated[int, Range(1, 100)]
    attribute: Attribute
    cause: Annotated[str | None, Shown("cause", "tucked")] = None

    def run(self, table: Table) -> None:
        _wound(table, standing(table.state, self.who), self.attribute, self.amount, None)
