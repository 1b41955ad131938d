"""Attacks, and the finishing blow."""

from typing import Annotated

from attrs import evolve

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import ACTION, change_action_points, spend_action
from legendlog.games.lamashtu.defence import meet
from legendlog.games.lamashtu.encounters import begin
from legendlog.games.lamashtu.impact import subtype_of, weigh, weight_class
from legendlog.games.lamashtu.lore import SEVERITIES, Maneuver, Weapon
from legendlog.games.lamashtu.poise import WeaponDrawn, shift_poise
from legendlog.games.lamashtu.refusals import alive, awake, on_turn, refuse_if_waiting
from legendlog.games.lamashtu.rolls import Modifiers, Throw, net, throw
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.stamina import spend_stamina
from legendlog.games.lamashtu.state import (
    UNARMED,
    UNTITLED,
    Blow,
    Creature,
    ManeuverName,
    Opponent,
    State,
    Table,
    Who,
    Wielded,
    game,
    is_opposed,
)
from legendlog.games.lamashtu.turns import end_turn
from legendlog.games.lamashtu.wounds import become
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Granted,
    Named,
    Part,
    Refused,
    Shown,
    Words,
    step,
)

_NO_MANEUVER = Maneuver("", cost=0)
_OUTCOMES = ("miss", "armor", "hit", "no wound", *SEVERITIES)


@game.event("lamashtu.attack_rolled")
class AttackRolled(Event):
    who: str
    target: Named
    weapon: Part
    throw: Throw
    blow: Blow
    maneuver: Words | None = None

    def told(self) -> str:
        blow, margin = self.blow, self.blow.total - self.blow.evasion
        manner = [self.maneuver, "called shot" * blow.called, "sneak attack" * blow.sneak]
        how = f" ({', '.join(filter(None, manner))})" if any(manner) else ""
        result = f"a hit by {margin}" if margin > 0 else "a miss"
        return (
            f"{self.who} attacks {self.target} with {self.weapon}{how}: "
            f"{self.throw} against Evasion {blow.evasion}, {result}."
        )

    def explain(self, state: State) -> Explanation:
        rules, blow = state.rules, self.blow
        target = state.creatures.get(self.target) if rules.parts.severity == "margin" else None

        def label(total: int) -> str:
            if total <= blow.evasion or not target:
                return "hit" if total > blow.evasion else "miss"
            natural = None if blow.natural is None else blow.natural + total - blow.total
            other = evolve(blow, total=total, natural=natural)
            return weigh(rules, target, other, total - blow.evasion, 0).outcome

        rule = f"An attack must beat Evasion ({blow.evasion}); a tie misses."
        if target:
            rule += (
                f" Each {blow.damage} of margin, or part of it, is a level of severity."
                " The outcome and odds are those before any reaction or Grit."
            )
        purpose = f"an attack on {self.target} with {self.weapon}"
        found = self.throw.explained(rules, self.who, purpose, rule, label)
        return evolve(found, odds=tuple(sorted(found.odds, key=lambda o: _OUTCOMES.index(o[0]))))


@game.event("lamashtu.nearly_hit", "It is near enough to shake {who}.")
class NearlyHit(Event):
    who: str


def target_of(state: State, who: Creature, name: str) -> Creature:
    if name == who.name:
        raise Refused(f"{name} needs someone else to attack.")
    return alive(state, name)


def strike(
    table: Table,
    who: Creature,
    target: Creature,
    weapon: Weapon,
    modifiers: Modifiers = (),
    maneuver: Maneuver = _NO_MANEUVER,
    called: bool = False,
    sneak: bool = False,
) -> None:
    """Roll an attack that is paid for. It must beat Evasion: a tie misses."""
    rules, stance = table.state.rules, who.footing.stance
    modifiers += (maneuver.attack, maneuver.name), (-rules.called_shot * called, "called shot")
    if stance:
        modifiers += ((stance.attack, stance.name),)
    thrown = throw(table, who, ((who.ranks.get(weapon.skill, 0), weapon.skill),), modifiers)
    blow = Blow(
        thrown.total,
        figures.evasion(rules, target),
        weapon.damage,
        weapon.sunder,
        weapon.piercing + maneuver.piercing,
        weapon.weight,
        weapon.die,
        who.stats.strength,
        weapon.type,
        weapon.subtype and subtype_of(weapon.subtype),
        weapon.ranged,
        called,
        sneak,
        called or weapon.exception or maneuver.exception,
        maneuver.force,
        maneuver.reaction,
        maneuver.poise,
        thrown.total - net(thrown.modifiers) if rules.revision > 1 else None,
    )
    using = maneuver.name or None
    table.report(AttackRolled, who.name, target.name, weapon.name, thrown, blow, using)
    if blow.total > blow.evasion:
        meet(table, target, blow)
    elif blow.evasion - blow.total < rules.near_miss:
        if rules.revision > 1 and rules.parts.defence == "clash":
            table.report(NearlyHit, target.name)
        shift_poise(table, target, -1)


def usual_weapon(who: Creature) -> Weapon:
    if who.held:
        return who.weapons[who.held]
    spares = (weapon for name, weapon in who.weapons.items() if name not in who.footing.dropped)
    return next(spares, UNARMED)


@step
def strike_cost(rules: Settings, who: Creature, weapon: Weapon) -> int:
    """In Half-Actions. A light weapon's second strike is free."""
    if who.footing.second and weapon.weight == "light":
        return 0
    parts = rules.parts
    if parts.strikes == "weighted":
        halves = weight_class(rules, weapon.weight).halves
        return min(halves, ACTION) if parts.actions == "typed" else halves
    if parts.strikes == "second" and parts.actions == "pool" and rules.heavy_strike == "two":
        return max(ACTION, weight_class(rules, weapon.weight).halves)
    return ACTION


@game.command(
    "lamashtu.attack",
    "{who} attacks|strikes|hits|shoots|stabs|bites [the] {target} "
    "[with [a|an|the|his|her|their|its] {weapon}] [using {maneuver}] "
    "[called {called} [shot]] [sneak {sneak} [attack]]",
    examples=("ash attacks bandit", "ash attacks bandit with dagger using feint called shot"),
    dice=True,
    seat="who",
    title="Attack",
    rank="first",
)
class Attack(Command):
    """Strike with a weapon.

    A called shot is harder and ignores Coverage; a sneak attack allows no reaction. Outside an
    encounter it starts one, and the attacker has the first turn.
    """

    who: Who
    target: Opponent
    weapon: Wielded | None = None
    maneuver: ManeuverName | None = None
    called: Annotated[bool, Shown("called shot")] = False
    sneak: Annotated[bool, Granted(), Shown("sneak attack")] = False

    def run(self, table: Table) -> None:
        state, rules = table.state, table.state.rules
        who = on_turn(state, self.who) if state.encounter else awake(state, self.who)
        target = target_of(state, who, self.target)
        if not state.encounter:
            begin(table, UNTITLED, who.name if who.side == "party" else target.name)
        weapon = who.weapons.get(self.weapon, UNARMED) if self.weapon else usual_weapon(who)
        if weapon.name in who.footing.dropped:
            raise Refused(
                f"{who.name} dropped {weapon.name}. Type: {who.name} picks up {weapon.name}"
            )
        maneuver = state.lore.maneuvers[self.maneuver] if self.maneuver else _NO_MANEUVER
        halves = strike_cost(rules, who, weapon)
        another = halves > 0 and weapon.weight == "light" and rules.parts.strikes == "second"
        spend_action(table, who, "offensive", halves, another)
        if self.maneuver:
            change_action_points(table, who, -maneuver.cost)
        if maneuver.stamina:
            spend_stamina(table, who, maneuver.stamina, "maneuver")
        if weapon.name != who.held and weapon.name in who.weapons:
            table.record(WeaponDrawn(who.name, weapon.name))
        second = () if halves else ((-rules.second_strike, "second strike"),)
        strike(table, who, target, weapon, second, maneuver, self.called, self.sneak)


@game.event("lamashtu.finished", "{who} finishes {target}.", tone="bad")
class Finished(Event):
    who: str
    target: Named


@game.command(
    "lamashtu.finish",
    "{who} finishes|finish [off] {target}",
    examples=("ash finishes bandit",),
    dice=True,
    seat="who",
    title="Finish off",
    asks=True,
)
class Finish(Command):
    """Kill a dying creature. It takes the whole turn."""

    who: Who
    target: Annotated[Who, Shown(likely=is_opposed)]

    def run(self, table: Table) -> None:
        state = table.state
        refuse_if_waiting(state)
        who = on_turn(state, self.who) if state.encounter else awake(state, self.who)
        target = target_of(state, who, self.target)
        if not target.dying:
            raise Refused(f"{target.name} is not dying.")
        if who.footing.used:
            raise Refused(f"A finishing blow takes a whole turn, and {who.name} has already acted.")
        table.report(Finished, who.name, target.name)
        become(table, target, "dead")
        if state.encounter:
            if halves := figures.halves_left(state.rules, who, "general"):
                spend_action(table, who, "general", halves)
            end_turn(table, who)
