"""The rule of an attack: the roll against AC, a reaction that guards, and the damage of a hit."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from attrs import define

from legendlog.games.fifth.blocks import Action, Damage, DamageType, When
from legendlog.games.fifth.circumstances import circumstances
from legendlog.games.fifth.conditions import DEFENCELESS, effects, end, grapples, having, inflict
from legendlog.games.fifth.economy import affords, cost_now, pay, slot_for
from legendlog.games.fifth.health import Amounts
from legendlog.games.fifth.rolls import COVER, Cover, D20Rolled, D20Test, Modifiers
from legendlog.games.fifth.state import Creature, State, Table, game
from legendlog.kit import Event, Explanation, Library, Named, Told, Words, step

Outcome = Literal["miss", "hit", "critical hit"]


@define
class Grants:
    """What the referee says of an action, since there is no map."""

    advantage: bool = False
    disadvantage: bool = False
    cover: Cover | None = None
    far: bool = False
    charge: bool = False


@define
class Blow:
    """An attack that has been rolled."""

    target: Creature
    outcome: Outcome
    met: set[When]
    """The circumstances in which it was made."""
    defenceless: bool
    halved: bool = False
    amounts: Amounts | None = None
    """Its damage, once that has been rolled."""


def armor_class(state: State, who: Creature) -> int:
    ac = state.figures_of(who.name).block.ac
    return ac + sum(held.effect.ac for held in who.effects.values()) if who.effects else ac


@step
def judged(state: State, natural: int, total: int, ac: int, defenceless: bool) -> Outcome:
    """A natural 1 misses and a natural 20 is a critical hit, as is any hit on the defenceless."""
    if natural == 1 or (natural < 20 and total < ac):
        return "miss"
    return "critical hit" if natural == 20 or defenceless else "hit"


@game.event("fifth.attacked", "{who} attacks {target} with {action}: {sum}.")
class Attacked(D20Rolled):
    """The attacker's half of an attack. It says nothing of the target's figures."""

    who: str
    target: Named
    action: Words
    cover: int
    defenceless: bool

    def explain(self, state: State) -> Explanation:
        purpose = f"an attack on {self.target}"
        if self.target not in state.figures:
            rule = f"It hits if it reaches the AC of {self.target}, which is still hidden."
            return self.explained(self.who, purpose, rule, str(self.total), ())
        ac = armor_class(state, state.creatures[self.target]) + self.cover

        def outcome(natural: int, total: int) -> str:
            return judged(state, natural, total, ac, self.defenceless)

        rule = f"A total of {ac} or more hits. A natural 1 misses, and a 20 is a critical hit."
        odds = self.odds(outcome, ("miss", "hit", "critical hit"))
        return self.explained(self.who, purpose, rule, outcome(self.natural, self.total), odds)


@game.event("fifth.attack_judged")
class AttackJudged(Event):
    who: str
    target: Named
    outcome: Outcome
    guard: Words | None = None
    """The reaction that the target used against it."""

    def told(self) -> Told:
        guard = f"{self.target} answers with {self.guard}. " * bool(self.guard)
        if self.outcome == "critical hit":
            return Told(f"{guard}A critical hit by {self.who} on {self.target}.", "fate")
        return Told(f"{guard}A {self.outcome}.")


@game.event("fifth.charged", "{who} charges at {target}.")
class Charged(Event):
    who: str
    target: Named


def _attack_test(table: Table, who: Creature, target: Creature, near: bool, test: D20Test) -> None:
    """Count the effects on both creatures, and end those that count only once."""
    for owner, each in [(who, e) for e in effects(who)] + [(target, e) for e in effects(target)]:
        edge = each.own_attacks if owner is who else each.attacks_on_it
        test.edge(edge, each.name if owner is who else f"the target is {each.name}")
        dice = each.attacks if owner is who else None
        test.dice += ((dice, each.name),) if dice else ()
        if each.once and (edge or dice or (owner is who and each.name == "invisible")):
            label = next(n for n, held in owner.effects.items() if held.effect is each)
            end(table, owner.name, label)
    if "prone" in target.effects:
        test.edge("advantage" if near else "disadvantage", "the target is prone")
    if (
        grapples(table.state, who.name).keys() - {target.name}
        and table.state.rules.edition == "2024"
    ):
        test.disadvantage += ("grappled",)


def roll_attack(
    table: Table, who: Creature, target: Creature, action: Action, grants: Grants, more: Modifiers
) -> Blow:
    """Roll to hit. `more` has the one-off modifiers of the line."""
    state, near, defenceless = table.state, not (action.ranged or grants.far), False
    test = D20Test(((action.to_hit or 0, ""), *more), grants.advantage, grants.disadvantage)
    if who.effects or target.effects or target.life != "up":
        _attack_test(table, who, target, near, test)
        defenceless = near and bool(having(target, DEFENCELESS))
    if who.exhaustion:
        test.tire(state, who, from_level=3)
    met = circumstances(state, who, target) if action.depends_on else set()
    if grants.charge:
        table.report(Charged, who.name, target.name)
        met.add("after a charge")
    if action.advantage and action.advantage in met:
        test.advantage += (action.advantage,)
    if test.advantage and not test.disadvantage:
        met.add("with advantage")
    throw, cover = test.roll(table), COVER[grants.cover] if grants.cover else 0
    table.report(Attacked, *throw, who.name, target.name, action.name, cover, defenceless)
    natural, total, ac = throw[0], throw[1], armor_class(state, target) + cover
    outcome, guard = judged(state, natural, total, ac, defenceless), None
    figures = state.figures[target.name]
    for each in figures.block.guards if outcome != "miss" else ():
        turned = judged(state, natural, total, ac + each.guard_ac, defenceless) == "miss"
        helps = each.guard == "half damage" or (turned and (near or each.guard == "armor"))
        unused = each.name not in figures.holding and each.name not in target.effects
        if helps and unused and affords(state, target, each):
            guard, outcome = each, "miss" if turned else outcome
            break
    table.report(AttackJudged, who.name, target.name, outcome, guard.name if guard else None)
    if guard:
        cost = cost_now(state, target, guard.name, "reaction")
        pay(table, target, guard, cost, slot_for(state, target.name, guard))
        inflict(table, target.name, target, guard.effects)
    return Blow(target, outcome, met, defenceless, guard is not None)


@game.event("fifth.damage_rolled")
class DamageRolled(Event):
    who: str
    parts: Annotated[tuple[tuple[Damage, tuple[int, ...], int], ...], Library()]
    """Each kind of damage, with its faces and its total."""
    critical: bool

    @property
    def working(self) -> str:
        def part(damage: Damage, faces: tuple[int, ...], total: int) -> str:
            dice = f" ({damage.dice}: {', '.join(map(str, faces))})" * bool(faces)
            return f"{total} {damage.type or 'more'}{dice}" if damage.type else f"{total}{dice}"

        return " + ".join(part(*each) for each in self.parts)

    def told(self) -> str:
        return f"Damage{', with its dice doubled' * self.critical}: {self.working}."

    def explain(self, state: State) -> Explanation | None:
        rule = "The dice and the bonus. A critical hit doubles the dice, but not the bonus."
        total = str(sum(total for _, _, total in self.parts))
        found = Explanation(self.who, "damage", rule, total, notes=(self.working,), luck=False)
        return found if any(faces for _, faces, _ in self.parts) else None


def roll_damage(
    table: Table, who: Creature, damages: Iterable[Damage], critical: bool = False
) -> dict[DamageType | None, int]:
    """The damage by type. Dice of no type have that of the first."""
    amounts: dict[DamageType | None, int] = {}
    parts: tuple[tuple[Damage, tuple[int, ...], int], ...] = ()
    for damage in damages:
        dice, kind = damage.dice, damage.type or next(iter(amounts), None)
        faces = table.roll(dice.sides, dice.count * (1 + critical)) if dice.count else ()
        total = max(0, sum(faces) + dice.bonus)
        amounts[kind] = amounts.get(kind, 0) + total
        parts += ((damage, faces, total),)
    table.report(DamageRolled, who.name, parts, critical)
    return amounts


def damage_of_a_hit(who: Creature, action: Action, met: Collection[When]) -> list[Damage]:
    """The parts of an action's damage that count now, and any that an effect on `who` adds."""
    found = [damage for damage in action.damage if damage.counts(met)]
    if who.effects and action.to_hit is not None:
        found += [held.effect.damage for held in who.effects.values() if held.effect.damage]
    return found
