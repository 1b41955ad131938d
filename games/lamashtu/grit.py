"""Grit, which lowers a wound once its severity is known: by Stamina, or by a save."""

from typing import Annotated

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.impact import CRITICAL, banded, limited
from legendlog.games.lamashtu.lore import SEVERITIES, GritOrder
from legendlog.games.lamashtu.refusals import pending, threat_to, wound_of
from legendlog.games.lamashtu.rolls import save
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.stamina import spend_stamina
from legendlog.games.lamashtu.state import Blow, Creature, Harm, State, Table, Who, game
from legendlog.games.lamashtu.wounds import ChoiceMade, sicken, take_wound
from legendlog.kit import Command, Event, Range, Refused, Shown, step


@game.event("lamashtu.grit_shown", tone="good")
class GritShown(Event):
    who: str
    before: int
    after: int

    def told(self) -> str:
        return f"{self.who}'s Grit turns {wound_of(self.before)} into {wound_of(self.after)}."


def _take(table: Table, who: Creature, harm: Harm, lowered: int) -> None:
    level = harm.level - lowered
    if lowered:
        table.report(GritShown, who.name, harm.level, level)
    if level:
        take_wound(table, who, level, harm.blows, passes=level == CRITICAL)
        if harm.subtype == "toxic" and who.status != "dead" and not save(table, who, "poison"):
            sicken(table, who)


def spend_grit(table: Table, who: Creature, harm: Harm, levels: int) -> None:
    spend_stamina(table, who, levels * table.state.rules.grit_cost, "grit")
    _take(table, who, harm, levels)


def _save_against(table: Table, who: Creature, harms: list[Harm]) -> None:
    passed = save(table, who, "a wound", surprised=any(harm.sneak for harm in harms))
    for harm in harms:
        if who.status != "dead":
            _take(table, who, harm, passed and (harm.subtype != "lightning" or harm.level == 1))


def ordered_grit(rules: Settings, who: Creature, harm: Harm, order: GritOrder) -> int | None:
    """What standing orders spend: enough to get below the level they name. None is to ask."""
    most = figures.most_grit(rules, who, harm)
    if not most or order == "never":
        return 0
    if order == "ask":
        return None
    wanted = max(0, harm.level - SEVERITIES.index(order))
    return most if wanted and harm.subtype == "lightning" else min(most, wanted)


@game.event("lamashtu.grit_awaited", tone="quiet")
class GritAwaited(Event):
    who: str
    harm: Harm

    def apply(self, state: State) -> None:
        state.awaited[state.creatures[self.who].name] = self.harm

    def told(self) -> str:
        return f"{self.who} may spend Grit on {wound_of(self.harm.level)}."


@game.event("lamashtu.harm_held", "{who} will save against it when the turn ends.")
class HarmHeld(Event):
    """It waits for the save at the end of the attacker's turn."""

    who: str
    harm: Harm

    def apply(self, state: State) -> None:
        state.held.setdefault(state.creatures[self.who].name, []).append(self.harm)


@step
def suffer(table: Table, who: Creature, harm: Harm) -> None:
    """The severity is known, and Grit has its say."""
    rules = table.state.rules
    if rules.parts.grit == "save" and harm.blows:
        table.record(HarmHeld(who.name, harm))
    elif rules.parts.grit == "save":
        _save_against(table, who, [harm])
    elif (levels := ordered_grit(rules, who, harm, who.grit)) is None:
        table.record(GritAwaited(who.name, harm))
    else:
        spend_grit(table, who, harm, levels)


@game.command(
    "lamashtu.grit",
    "{who} grits [{levels}]",
    "{who} spends {levels} grit",
    examples=("ash grits 2",),
    dice=True,
    seat="who",
    title="Spend Grit",
    rank="first",
)
class Grit(Command):
    """Spend Stamina to lower a wound by that many levels."""

    who: Who
    levels: Annotated[int, Range(1, 4), Shown("levels to take off the wound")] = 1

    def run(self, table: Table) -> None:
        state, levels = table.state, self.levels
        who, harm = state.creatures[self.who], threat_to(state, self.who)
        if isinstance(harm, Blow):
            raise Refused(f"The severity is not known yet. {pending(state)}")
        if levels > (most := figures.most_grit(state.rules, who, harm)):
            raise Refused(f"{who.name} can lower it by {most} at most, with {who.stamina} Stamina.")
        if harm.subtype == "lightning" and levels < harm.level:
            raise Refused(f"Lightning is bought off whole or not at all. {pending(state)}")
        table.record(ChoiceMade(who.name))
        spend_grit(table, who, harm, levels)


@game.event("lamashtu.harms_released", "{who} faces what this turn dealt.", tone="quiet")
class HarmsReleased(Event):
    who: str

    def apply(self, state: State) -> None:
        state.held.pop(self.who, None)


@game.event("lamashtu.damage_totalled")
class DamageTotalled(Event):
    who: str
    amounts: tuple[int, ...]
    level: int

    def told(self) -> str:
        dealt = f"{' + '.join(map(str, self.amounts))} = {sum(self.amounts)}"
        return f"This turn dealt {self.who} {dealt} damage: {wound_of(self.level)}."


def _totalled(table: Table, who: Creature, harms: list[Harm]) -> Harm:
    rules, amounts = table.state.rules, tuple([harm.force for harm in harms])
    exception = any(harm.exception for harm in harms)
    level = limited(rules, who, banded(rules.damage, sum(amounts)), exception)
    table.report(DamageTotalled, who.name, amounts, level)
    subtypes = {harm.subtype for harm in harms}
    subtype = "toxic" if "toxic" in subtypes else subtypes.pop() if len(subtypes) == 1 else None
    sneak = any(harm.sneak for harm in harms)
    return Harm(level, sum(amounts), len(harms), subtype, sneak, exception)


def release_held(table: Table) -> None:
    """One save for all that a turn dealt. Damage dice add up to a single wound."""
    state = table.state
    for name, harms in list(state.held.items()):
        who = state.creatures[name]
        table.record(HarmsReleased(name))
        if who.status != "dead":
            adds_up = state.rules.parts.severity == "damage" and len(harms) > 1
            _save_against(table, who, [_totalled(table, who, harms)] if adds_up else harms)


@game.hook
def unsettled(state: State) -> bool:
    return bool(state.awaited or state.held)
