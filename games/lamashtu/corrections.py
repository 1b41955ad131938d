"""What a ruling can set on a sheet, past the rules."""

from typing import Annotated, Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.absences import CreatureReturned
from legendlog.games.lamashtu.creatures import refuse_unless_room
from legendlog.games.lamashtu.growth import FreeInsightsChanged, InsightsChanged
from legendlog.games.lamashtu.lore import (
    HIGHEST_ATTRIBUTE,
    HIGHEST_RANK,
    HIGHEST_TRAIT,
    Area,
    Attribute,
)
from legendlog.games.lamashtu.refusals import pass_turn, rounds_missed
from legendlog.games.lamashtu.settings import Amount, Settings
from legendlog.games.lamashtu.state import (
    Ability,
    Creature,
    SkillName,
    State,
    Status,
    Table,
    Who,
    game,
)
from legendlog.games.lamashtu.wounds import become, carry_over, judge
from legendlog.kit import (
    SET_FIGURE,
    SET_STATUS,
    Command,
    Event,
    Name,
    Range,
    Ref,
    Refused,
    Words,
    refuse_unless_within,
)

Figure = Literal[
    Attribute,
    "size",
    "tough",
    "spellcasting",
    "pools",
    "threshold",
    "max stamina",
    "stamina",
    "buffer spent",
    "wounds",
    "poison",
    "dying rounds",
    "poise",
    "action points",
    "durability",
]


@game.event(
    "lamashtu.figure_corrected", "{who}'s sheet now shows {figure} {value}.", tone="correction"
)
class FigureCorrected(Event):
    who: str
    figure: Figure
    value: int

    def apply(self, state: State) -> None:
        who, figure = state.creatures[self.who], self.figure
        if figure == "wounds":
            who.points = self.value
        elif figure in ("stamina", "buffer spent", "poison", "dying rounds", "durability"):
            setattr(who, figure.replace(" ", "_"), self.value)
        elif figure in ("poise", "action points"):
            setattr(who.footing, figure.replace(" ", "_"), self.value)
        else:
            who.restat(figure.removeprefix("max "), self.value)
        if not who.points:
            who.wounds.clear()


def _bounds(rules: Settings, who: Creature, figure: Figure) -> tuple[int, int]:
    return {
        **{trait: (0, most) for trait, most in HIGHEST_TRAIT.items()},
        "pools": (1, 20),
        "threshold": (1, 100),
        "max stamina": (0, 100),
        "stamina": (-rules.exhaustion, figures.most_stamina(rules, who.stats)),
        "buffer spent": (0, figures.most_buffer(rules, who)),
        "wounds": (0, figures.limits(rules, who)[1]),
        "poison": (0, 100),
        "dying rounds": (0, 100 * who.dying),
        "poise": (0, figures.most_poise(rules)),
        "action points": (0, 100),
        "durability": (0, who.armor.durability if who.armor else 0),
    }.get(figure, (-HIGHEST_ATTRIBUTE, HIGHEST_ATTRIBUTE))


@game.command(
    "lamashtu.set_figure",
    SET_FIGURE,
    examples=('ruling 42 "the shield was forgotten": set ash wounds 5',),
    ruling=True,
    title="Correct a figure",
)
class SetFigure(Command):
    """Set an attribute, wounds, Stamina, Poise, Durability or any other figure of a sheet."""

    who: Who
    figure: Figure
    value: Annotated[int, Range(-100, 10_000)]

    def run(self, table: Table) -> None:
        who, figure, value = table.state.creatures[self.who], self.figure, self.value
        refuse_unless_within(who.name, figure, value, *_bounds(table.state.rules, who, figure))
        pass_turn(table)
        if figure != "wounds":
            carry_over(table, who)
        if figure == "max stamina" and value < who.stamina:
            table.record(FigureCorrected(who.name, "stamina", value))
        table.record(FigureCorrected(who.name, figure, value))
        judge(table, who)


@game.command(
    "lamashtu.set_status",
    SET_STATUS,
    examples=('ruling 42 "that blow never landed": set ash standing',),
    ruling=True,
    title="Correct a status",
)
class SetStatus(Command):
    """Set a creature standing, dying, unconscious or dead. Its wounds move to fit.

    One that has fled or left, as dead foes do when the encounter ends, comes back.
    """

    who: Annotated[Name, Ref("creature", lambda state, _: [*state.creatures, *state.gone])]
    status: Status

    def run(self, table: Table) -> None:
        state, status = table.state, self.status
        who = state.creatures.get(self.who) or state.gone[self.who]
        away = who.name in state.gone or bool(who.footing.out)
        if status == who.status and (status == "dead" or not away):
            raise Refused(f"{who.name} is already {status}.")
        if who.name in state.gone:
            refuse_unless_room(state, who.name)
        if away:
            table.record(CreatureReturned(who.name, rounds_missed(state)))
        if status != "dead":
            if who.dying_rounds and not (who.dying and status != "standing"):
                table.record(FigureCorrected(who.name, "dying rounds", 0))
            dying, dead = figures.limits(state.rules, who)
            low, high = (0, dying - 1) if status == "standing" else (dying, dead - 1)
            if low > high:
                raise Refused(f"{who.name} has no dying phase: it is standing or dead.")
            if (points := max(low, min(who.points, high))) != who.points:
                table.record(FigureCorrected(who.name, "wounds", points))
        become(table, who, status)
        pass_turn(table)


@game.event("lamashtu.rank_corrected", "{who}'s sheet now shows {skill} {rank}.", tone="correction")
class RankCorrected(Event):
    who: str
    skill: Words
    rank: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].ranks[self.skill] = self.rank


@game.command(
    "lamashtu.set_rank",
    "set {who} rank [in] {skill} [to] {rank}",
    examples=('ruling 42 "miscopied": set ash rank in swords to 3',),
    ruling=True,
    title="Correct a rank",
)
class SetRank(Command):
    """Set the rank of a skill."""

    who: Who
    skill: SkillName
    rank: Annotated[int, Range(0, HIGHEST_RANK)]

    def run(self, table: Table) -> None:
        table.record(RankCorrected(self.who, self.skill, self.rank))


@game.command(
    "lamashtu.set_insights",
    "set {who} insights in {skill} [to] {insights}",
    "set {who} free insights in {area} [to] {insights}",
    examples=('ruling 42 "awarded twice": set ash insights in swords to 1',),
    ruling=True,
    title="Correct Insights",
)
class SetInsights(Command):
    """Set the Insights in a skill or an attribute, or the free Insights of an Area."""

    who: Who
    insights: Amount
    skill: Ability | None = None
    area: Area | None = None

    def run(self, table: Table) -> None:
        who, value = table.state.creatures[self.who], self.insights
        if skill := self.skill:
            change = value - who.insights.get(skill, 0)
            table.record(InsightsChanged(who.name, skill, change, value))
        if area := self.area:
            change = value - who.free_insights.get(area, 0)
            table.record(FreeInsightsChanged(who.name, area, change, value))
