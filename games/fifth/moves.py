"""The lines with which a creature acts: attacks, spells and other actions, dodging and potions."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import field, frozen

from legendlog import kit
from legendlog.games.fifth.actions import parts_left, strongest, use
from legendlog.games.fifth.attacks import Grants
from legendlog.games.fifth.blocks import Action, Dice, Effect, Takes
from legendlog.games.fifth.conditions import DODGING, PINNED, having, inflict
from legendlog.games.fifth.economy import ANYWAY, cost_now, pay
from legendlog.games.fifth.health import heal
from legendlog.games.fifth.outcomes import ActionUsed, Asked
from legendlog.games.fifth.rolls import LEGENDARY_RESISTANCE, Cover
from legendlog.games.fifth.state import State, Table, Who, game
from legendlog.kit import Command, Event, Granted, Name, Range, Ref, Refused, Shown, Words

EDGES = "[[with] advantage|adv {advantage}] [[with] disadvantage|dis {disadvantage}]"
_HOW = EDGES + " [[behind|in] {cover} cover] [at level {slot}] [anyway {anyway}]"

Disadvantage = Annotated[bool, Shown(place="at hand")]
Advantage = Annotated[Disadvantage, Granted()]
Anyway = Annotated[bool, Granted(), Shown("whatever has been used this turn", "tucked")]


def _actions(state: State, who: str) -> tuple[Action, ...]:
    return state.figures[who].block.actions if who in state.figures else ()


def _attacks(state: State, who: str) -> list[str]:
    return [a.name for a in _actions(state, who) if a.to_hit is not None or a.routines]


def _usable(state: State, who: str) -> list[str]:
    return [a.name for a in _actions(state, who) if not (a.guard or a.takes == "hit")]


def _extras(state: State, who: str) -> list[str]:
    return [a.name for a in _actions(state, who) if a.takes == "hit"]


def _no_attack(state: State, who: str, typed: str) -> str | None:
    others = kit.matches(typed, _usable(state, who))
    return (
        f"{others[0]} makes no attack roll. Type: {who} uses {others[0]} on WHO" if others else None
    )


def _not_usable(state: State, who: str, typed: str) -> str | None:
    if found := kit.matches(typed, _automatic(state, who), fragment=True):
        return f"{found[0]} is used by itself, whenever it helps and is not held back."
    if found := kit.matches(typed, _extras(state, who), fragment=True):
        return f"{found[0]} goes with an attack: {who} attacks WHO plus {found[0]}"
    return None


def _is_no_attack(state: State, earlier: Mapping[str, Any], name: str) -> bool:
    """A menu leaves to Attack what that line does as well."""
    action = state.figures[earlier["who"]].block.by_name[name]
    return not (action.routines or (action.to_hit is not None and action.times == 1))


def _is_a_likely_target(state: State, earlier: Mapping[str, Any], name: str) -> bool:
    who, target = state.creatures.get(earlier.get("who", "")), state.creatures[name]
    action = next(
        (a for a in _actions(state, earlier.get("who", "")) if a.name == earlier.get("action")),
        None,
    )
    friendly = bool(action and action.aim in ("ally", "self"))
    same_side = not who or (who.side == "foe") == (target.side == "foe")
    return same_side if friendly else not same_side and target.life == "up"


@frozen(slots=False)
class _Acting(Command):
    advantage: Advantage = field(default=False, kw_only=True)
    disadvantage: Disadvantage = field(default=False, kw_only=True)
    cover: Annotated[Cover | None, Shown(place="tucked")] = field(default=None, kw_only=True)
    slot: Annotated[Annotated[int, Range(1, 9)] | None, Shown("level of the slot", "tucked")] = (
        field(default=None, kw_only=True)
    )
    anyway: Anyway = field(default=False, kw_only=True)


def usual_attack(state: State, who: str, by_hand: bool, anyway: bool) -> Action:
    """A creature's multiattack on its own turn, or else its strongest attack that costs nothing."""
    block, creature = state.figures_of(who).block, state.creatures[who]
    for action in block.actions if block.routines else ():
        if action.routines and action.takes == "action":
            parts = parts_left(state, creature, action, anyway)
            reacts = who in state.order and kit.whose_turn(state) != who and not anyway
            if parts:
                return parts[0] if by_hand or reacts else action
    if attacks := [a for a in block.actions if a.to_hit is not None and a.takes == "action"]:
        return strongest(attacks) or attacks[0]
    raise Refused(f"{who} has no attack. Give one: {who} has club +2 1d4 bludgeoning")


@game.command(
    "fifth.attack",
    "{who} attacks|shoots {target} [with {action}] [plus {extras}] [charging {charge}] "
    "[at range {far}] " + _HOW,
    "{who} charges {charge} {target} [with {action}] [plus {extras}] " + _HOW,
    examples=("pip attacks goblin with shortsword adv", "pip attacks ogre plus sneak attack"),
    dice=True,
    seat="who",
    rank="first",
)
class Attack(_Acting):
    """Roll against AC and, on a hit, deal the damage. With no action named, make every attack.

    After `rolled` come the d20s, and then the damage dice.
    """

    who: Who
    target: Annotated[Who, Shown(likely=_is_a_likely_target)]
    action: Annotated[
        Annotated[Name, Ref("attack", _attacks, of="who", fragment=True, missing=_no_attack)]
        | None,
        Shown("with"),
    ] = None
    extras: Annotated[
        Annotated[Name, Ref("extra damage", _extras, of="who")] | None,
        Shown("on a hit, add", "at hand"),
    ] = None
    far: Annotated[bool, Granted(), Shown("thrown, or from beyond 5 feet", "tucked")] = False
    charge: Annotated[bool, Granted(), Shown("after a charge", "tucked")] = False

    def run(self, table: Table) -> None:
        state = table.state
        by_name = state.figures_of(self.who).block.by_name
        action = (
            by_name[self.action]
            if self.action
            else usual_attack(state, self.who, table.by_hand, self.anyway)
        )
        grants = Grants(self.advantage, self.disadvantage, self.cover, self.far, self.charge)
        extras = [by_name[self.extras]] if self.extras else []
        asked = Asked(grants, table.bonuses(), self.slot, extras, self.anyway)
        use(table, state.creatures[self.who], action, [state.creatures[self.target]], asked)


@game.command(
    "fifth.use",
    "{who} casts|uses {action} [on|at|against {targets}] " + _HOW,
    examples=("mira casts fireball at goblins", "dragon uses fire breath on pip, mira"),
    dice=True,
    seat="who",
    title="Cast or use",
    rank="first",
    rows=("Uses",),
)
class Use(_Acting):
    """Use a spell, a breath or any other action on those whom it reaches.

    Advantage and cover are the targets', if they make a save.
    """

    who: Who
    action: Annotated[
        Name,
        Ref("action", _usable, of="who", fragment=True, missing=_not_usable, suits=_is_no_attack),
        Shown("spell or action"),
    ]
    targets: Annotated[tuple[Who, ...], Shown("on", "at hand", likely=_is_a_likely_target)] = ()
    disadvantage: Advantage = field(default=False, kw_only=True)

    def run(self, table: Table) -> None:
        state = table.state
        who, action = (
            state.creatures[self.who],
            state.figures_of(self.who).block.by_name[self.action],
        )
        targets = [state.creatures[name] for name in self.targets] or [who] * (action.aim == "self")
        modifiers = table.bonuses() if action.to_hit is not None or action.routines else ()
        grants = Grants(self.advantage, self.disadvantage, self.cover)
        use(table, who, action, targets, Asked(grants, modifiers, self.slot, [], self.anyway))


def take(table: Table, who: str, name: str, takes: Takes, anyway: bool = False) -> None:
    """Spend the action or the bonus action on something that anyone can do in their own turn."""
    creature = table.state.creatures[who]
    if (cost := cost_now(table.state, creature, name, takes, anyway)) == "reaction":
        raise Refused(f"It is {kit.whose_turn(table.state)}'s turn. {ANYWAY}")
    pay(table, creature, Action(name), cost, 0)


_DODGE = Effect(DODGING, "start of turn", attacks_on_it="disadvantage")


@game.command(
    "fifth.dodge",
    "{who} dodges [anyway {anyway}]",
    examples=("pip dodges",),
    seat="who",
    each="who",
)
class Dodge(Command):
    """Until their next turn, attacks on them have disadvantage and Dexterity saves advantage."""

    who: Who
    anyway: Anyway = False

    def run(self, table: Table) -> None:
        if held := having(who := table.state.creatures[self.who], PINNED):
            raise Refused(f"{self.who} is {held}, and cannot dodge.")
        take(table, self.who, "Dodge", "action", self.anyway)
        inflict(table, self.who, who, [_DODGE])


Strength = Literal["greater", "superior", "supreme"]
POTIONS: dict[Strength | None, Dice] = {
    None: Dice(2, 4, 2),
    "greater": Dice(4, 4, 4),
    "superior": Dice(8, 4, 8),
    "supreme": Dice(10, 4, 20),
}


def potion(strength: Strength | None) -> str:
    """The name under which potions of healing are counted."""
    return f"{strength} potion" if strength else "potion"


@game.command(
    "fifth.find_potions",
    "{who} gains|finds|gets {amount} [{strength}] [healing] potions|potion [of healing]",
    "{who} gains|finds|gets a [{strength}] [healing] potion [of healing]",
    examples=("pip gains 2 potions",),
    each="who",
    title="Gain potions",
    rank="rare",
)
class FindPotions(Command):
    """Gain potions of healing."""

    who: Who
    amount: Annotated[int, Range(1, 99)] = 1
    strength: Strength | None = None

    def run(self, table: Table) -> None:
        kit.change_count(table, self.who, potion(self.strength), self.amount)


@game.command(
    "fifth.drink",
    "{who} drinks [a] [{strength}] [healing] potion [of healing] [anyway {anyway}]",
    "{who} feeds [a] [{strength}] [healing] potion [of healing] to {target} [anyway {anyway}]",
    examples=("pip drinks a potion", "pip feeds a greater potion to mira"),
    dice=True,
    seat="who",
    title="Potion",
    rows=tuple(map(potion, POTIONS)),
)
class Drink(Command):
    """Use up a potion of healing. It takes a bonus action, or an action under the 2014 rules."""

    who: Who
    target: Annotated[Who | None, Shown("for someone else")] = None
    strength: Strength | None = None
    anyway: Anyway = False

    def run(self, table: Table) -> None:
        state, name = table.state, potion(self.strength)
        target = state.creatures[self.target or self.who]
        carried = kit.either_number(name, state.common.counts.get(self.who, ()))
        if not carried:
            raise Refused(f"{self.who} has no {name}. To find one: {self.who} gains a {name}")
        takes: Takes = "action" if state.rules.edition == "2014" else "bonus action"
        take(table, self.who, name, takes, self.anyway)
        table.report(ActionUsed, self.who, f"a {name}", (target.name,), False)
        kit.change_count(table, self.who, carried, -1)
        heal(table, target, kit.throw(table, self.who, str(POTIONS[self.strength]), "healing"))


@game.event("fifth.reaction_held", screen="changes")
class ReactionHeld(Event):
    who: str
    action: Words
    held: bool

    def apply(self, state: State) -> None:
        figures = state.figures[self.who]
        others = tuple(name for name in figures.holding if name != self.action)
        figures.holding = (*others, *[self.action] * self.held)

    def told(self) -> str:
        return f"{self.who} {'will not use' if self.held else 'is ready to use'} {self.action}."


def _automatic(state: State, who: str) -> list[str]:
    legendary = who in state.figures and state.figures[who].block.legendary_resistance
    return [a.name for a in _actions(state, who) if a.guard] + [LEGENDARY_RESISTANCE] * bool(
        legendary
    )


@game.command(
    "fifth.hold",
    "{who} holds {held} [back] {action}",
    "{who} readies {action}",
    examples=("mira holds back shield", "mira readies shield"),
    seat="who",
    screened=True,
    title="Hold back or ready",
    rank="rare",
    asks=True,
)
class Hold(Command):
    """A guarding reaction or legendary resistance is used when it helps, unless it is held."""

    who: Who
    action: Annotated[Name, Ref("reaction", _automatic, of="who", fragment=True)]
    held: Annotated[bool, Shown("hold it back")] = False

    def run(self, table: Table) -> None:
        if (self.action in table.state.figures_of(self.who).holding) == self.held:
            raise Refused(f"{self.action} is {'held back' if self.held else 'ready'} already.")
        table.record(ReactionHeld(self.who, self.action, self.held))
