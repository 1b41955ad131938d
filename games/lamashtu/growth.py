"""Growing by Insights."""

from typing import Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.checks import check, titled
from legendlog.games.lamashtu.lore import (
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    HIGHEST_RANK,
    HIGHEST_TRAIT,
    Area,
    Learning,
)
from legendlog.games.lamashtu.refusals import alive, awake, refuse_if_fighting
from legendlog.games.lamashtu.settings import Positive
from legendlog.games.lamashtu.state import Ability, Creature, SkillName, State, Table, Who, game
from legendlog.games.lamashtu.wounds import rally
from legendlog.kit import Command, Event, Refused, Words, count, listed


def _refuse_unless_learned_by(state: State, skill: str, way: Learning) -> None:
    ways = ("use", "training") if skill in ATTRIBUTES else state.lore.skills[skill].by
    if way not in ways:
        raise Refused(f"{skill} improves only by {listed(ways, 'or') or 'a ruling'}.")


@game.event("lamashtu.insights_changed")
class InsightsChanged(Event):
    who: str
    skill: Words
    """Or an attribute."""
    change: int
    insights: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].insights[self.skill] = self.insights

    def told(self) -> str:
        if self.change <= 0:
            return f"{self.who}'s Insights in {self.skill} are {self.insights}."
        earned = count(self.change, "Insight")
        return f"{self.who} earns {earned} in {self.skill}, and has {self.insights}."


def _gain(table: Table, who: Creature, skill: str, insights: int) -> None:
    table.record(InsightsChanged(who.name, skill, insights, who.insights.get(skill, 0) + insights))


@game.command(
    "lamashtu.earn",
    "{who} earns|gains|gets [{insights}] insights in {skill}",
    "{who} earns|gains|gets an insight in {skill}",
    each="who",
    examples=("ash earns 2 insights in swords",),
    title="Earn Insights",
    rank="rare",
)
class Earn(Command):
    """Award Insights for the use of a skill or an attribute."""

    who: Who
    skill: Ability
    insights: Positive = 1

    def run(self, table: Table) -> None:
        _refuse_unless_learned_by(table.state, self.skill, "use")
        _gain(table, alive(table.state, self.who), self.skill, self.insights)


@game.event("lamashtu.free_insights_changed")
class FreeInsightsChanged(Event):
    who: str
    area: Area
    change: int
    insights: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].free_insights[self.area] = self.insights

    def told(self) -> str:
        verb, many = "earns" if self.change > 0 else "uses", count(abs(self.change), "free Insight")
        return f"{self.who} {verb} {many} in {self.area.title()}."


@game.command(
    "lamashtu.earn_free",
    "{who} earns|gains|gets [{insights}] free insights in {area}",
    "{who} earns|gains|gets a free insight in {area}",
    each="who",
    examples=("ash earns 1 free insight in combat",),
    title="Earn free Insights",
    rank="rare",
)
class EarnFree(Command):
    """Award free Insights in an Area: combat, social, trade, academics or survival."""

    who: Who
    area: Area
    insights: Positive = 1

    def run(self, table: Table) -> None:
        who, area, gain = alive(table.state, self.who), self.area, self.insights
        total = who.free_insights.get(area, 0) + gain
        table.record(FreeInsightsChanged(who.name, area, gain, total))


@game.command(
    "lamashtu.spend_free",
    "{who} spends [{insights}] [free] insights on {skill}",
    examples=("ash spends 1 insight on swords",),
    seat="who",
    title="Spend free Insights",
    rank="rare",
)
class SpendFree(Command):
    """Put free Insights into a skill of their Area, at any moment."""

    who: Who
    skill: SkillName
    insights: Positive = 1

    def run(self, table: Table) -> None:
        who, skill = awake(table.state, self.who), table.state.lore.skills[self.skill]
        if not {"use", "study"} & set(skill.by):
            _refuse_unless_learned_by(table.state, skill.name, "use")
        if (free := who.free_insights.get(skill.area, 0)) < self.insights:
            raise Refused(f"{who.name} has {count(free, 'free Insight')} in {skill.area.title()}.")
        spent = self.insights
        table.record(FreeInsightsChanged(who.name, skill.area, -spent, free - spent))
        _gain(table, who, skill.name, spent)


@game.command(
    "lamashtu.study",
    "{who} studies|study {skill} [[for] {days} days|day]",
    examples=("ilse studies history for 3 days",),
    dice=True,
    seat="who",
    title="Study",
    rank="rare",
)
class Study(Command):
    """Study. Each day, a Cognition check earns an Insight."""

    who: Who
    skill: Ability
    days: Positive = 1

    def run(self, table: Table) -> None:
        refuse_if_fighting(table.state)
        who, difficulty = awake(table.state, self.who), table.state.rules.difficulty
        _refuse_unless_learned_by(table.state, self.skill, "study")
        purpose, days = f"study {self.skill}", range(self.days)
        bonuses = table.bonuses()
        if earned := sum(
            check(table, who, "cognition", bonuses, difficulty, purpose) for _ in days
        ):
            _gain(table, who, self.skill, earned)


@game.command(
    "lamashtu.train",
    "{who} trains {skill} [[for] {days} days|day]",
    examples=("ash trains strength for 5 days",),
    each="who",
    title="Train",
    rank="rare",
)
class Train(Command):
    """Train a skill or an attribute, for an Insight a day."""

    who: Who
    skill: Ability
    days: Positive = 1

    def run(self, table: Table) -> None:
        refuse_if_fighting(table.state)
        _refuse_unless_learned_by(table.state, self.skill, "training")
        _gain(table, awake(table.state, self.who), self.skill, self.days)


@game.event("lamashtu.improved", tone="good")
class Improved(Event):
    """Its Insights go back to 0."""

    who: str
    skill: Words
    rank: int

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.insights.pop(self.skill, None)
        if self.skill in ATTRIBUTES:
            who.restat(self.skill, self.rank)
        else:
            who.ranks[self.skill] = self.rank

    def told(self) -> str:
        return f"{self.who} raises {titled(self.skill)} to {self.rank}."


def can_rise(who: Creature, skill: str) -> bool:
    return figures.rank(who, skill) < (HIGHEST_ATTRIBUTE if skill in ATTRIBUTES else HIGHEST_RANK)


@game.command(
    "lamashtu.improve",
    "{who} improves|raises {skill}",
    examples=("ash improves swords",),
    seat="who",
    title="Improve a skill",
    rank="rare",
)
class Improve(Command):
    """Raise a skill or an attribute that has enough Insights. They go back to 0."""

    who: Who
    skill: Ability

    def run(self, table: Table) -> None:
        who, skill = awake(table.state, self.who), self.skill
        insights, cost = who.insights.get(skill, 0), figures.rank_cost(table.state.lore, who, skill)
        if not can_rise(who, skill):
            raise Refused(f"{who.name}'s {skill} can go no higher than {figures.rank(who, skill)}.")
        if insights < cost:
            raise Refused(
                f"{who.name} has {count(insights, 'Insight')} in {skill}, and needs {cost}."
            )
        table.record(Improved(who.name, skill, figures.rank(who, skill) + 1))


@game.event("lamashtu.trait_gained", tone="good")
class TraitGained(Event):
    who: str
    trait: Literal["tough", "spellcasting"]
    rank: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].restat(self.trait, self.rank)

    def told(self) -> str:
        return f"{self.who} raises {self.trait.title()} to {self.rank}."


@game.command(
    "lamashtu.trait",
    "{who} gains {trait}",
    examples=("ash gains tough",),
    title="Gain a trait",
    rank="rare",
)
class GainTrait(Command):
    """Gain a rank of Tough, up to five, or of Spellcasting."""

    who: Who
    trait: Literal["tough", "spellcasting"]

    def run(self, table: Table) -> None:
        who, trait = alive(table.state, self.who), self.trait
        if (ranks := getattr(who.stats, trait)) >= HIGHEST_TRAIT[trait]:
            raise Refused(f"{who.name} has taken {trait.title()} {ranks} times, which is the most.")
        table.record(TraitGained(who.name, trait, ranks + 1))
        rally(table, who)
