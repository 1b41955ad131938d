"""A stat block as data. Characters and monsters are both one of these, and spells are actions."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal, get_args

from attrs import frozen

from legendlog.kit import Length, Name, Range

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
DamageType = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
Condition = Literal[
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
]
Edge = Literal["advantage", "disadvantage"]
Knack = Literal["pack tactics", "magic resistance", "undead fortitude", "evasion"]
"""A trait that is played by its name alone."""
Takes = Literal["action", "bonus action", "reaction", "legendary action", "hit"]
"""What using an action costs. One that takes a `hit` is extra damage, once a turn."""
Until = Literal["start of user's turn", "end of user's turn", "start of turn", "end of turn"]
"""The next such moment in the turns of whoever used the action, or else of whoever it is on."""
When = Literal[
    "with advantage",
    "while bloodied",
    "after a charge",
    "against a hurt target",
    "against a bloodied target",
    "against a prone target",
    "against a target in its grapple",
    "against a grappled, restrained or incapacitated target",
]
"""A circumstance of whoever uses an action, on which a part of it can depend."""
Stopped = Literal["healing", "reactions", "taking both an action and a bonus action"]
"""What an effect can keep a creature from."""
Hindrance = Literal[
    "burning",
    "exposed",
    "hampered",
    "slowed",
    "sluggish",
    "suffering",
    "unable to heal",
    "unable to react",
    "weakened",
]
"""The name of a monster's effect that is no condition. It gives nothing of the cause away."""

USERS_TURN = "start of user's turn", "end of user's turn"
ABILITIES: tuple[Ability, ...] = get_args(Ability)
SKILLS: dict[str, Ability] = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}

Bonus = Annotated[int, Range(-50, 50)]
Few = Annotated[int, Range(1, 99)]
HitPoints = Annotated[int, Range(1, 100_000)]
Text = Annotated[str, Length(8_000)]


@frozen
class Dice:
    """Some dice and a bonus. A plain number has no dice, and a negative count is subtracted."""

    count: Annotated[int, Range(-100, 100)] = 0
    sides: Annotated[int, Range(0, 100)] = 0
    bonus: Annotated[int, Range(-1_000, 10_000)] = 0

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


@frozen
class Damage:
    """Dice of one type. Without a type, extra damage has that of the attack which it goes with."""

    dice: Dice
    type: DamageType | None = None
    only: When | None = None
    unless: When | None = None

    def counts(self, met: Collection[When]) -> bool:
        """Whether it is dealt in those circumstances."""
        return (not self.only or self.only in met) and self.unless not in met


@frozen
class Move:
    """Movement. There is no map, so it is played by telling the table of it."""

    how: Literal[
        "is pushed", "is pulled", "moves", "charges", "flies", "swims", "jumps", "teleports"
    ]
    feet: Annotated[int, Range(1, 10_000)] | None = None
    """The farthest that it goes. Without it, that is the creature's speed, or `half` of that."""
    half: bool = False
    safely: bool = False
    """It provokes no opportunity attack."""

    def __str__(self) -> str:
        far = f"{self.feet} feet" if self.feet else f"{'half ' * self.half}its speed"
        return f"{self.how} as far as {far}" + ", safe from opportunity attacks" * self.safely


@frozen
class Effect:
    """Something that stays on a creature: a condition by its name, or the work of a spell.

    Unless it has an end of its own, it lasts until it is removed, the concentration behind it ends,
    or the creature rests.
    """

    name: Name
    until: Until | None = None
    rounds: Annotated[int, Range(1, 1_000)] | None = None
    save_ends: bool = False
    """The save that let it in is repeated at the end of each of the creature's turns."""
    once: bool = False
    """It ends with the first attack roll that it counts in."""
    attacks: Dice | None = None
    """What it adds to the creature's attack rolls."""
    saves: Dice | None = None
    ac: Bonus = 0
    damage: Damage | None = None
    """What it adds to each of the creature's hits."""
    own_attacks: Edge | None = None
    attacks_on_it: Edge | None = None
    resists: tuple[DamageType, ...] = ()
    stops: Stopped | None = None
    speed: Name | None = None
    """The change in its speed, in words for the referee."""
    harms: tuple[Damage, ...] = ()
    """It takes this at the start of each of its turns, or of those of its grappler."""
    on_grapplers_turn: bool = False
    during: Name | None = None
    """Another effect of the same action, with which this one comes and goes."""
    damage_ends: bool = False
    escape: Few | None = None
    """The DC of the check that ends a grapple, which `escapes` rolls against."""
    only: When | None = None


@frozen
class Save:
    """A saving throw, and what failing it brings."""

    ability: Ability
    dc: Few
    damage: tuple[Damage, ...] = ()
    half: bool = False
    """A success still takes half of the damage."""
    effects: tuple[Effect, ...] = ()
    first: Effect | None = None
    """A failure brings only this. The `effects` take its place if the next save fails too."""
    push: Move | None = None


@frozen
class Limit:
    """How often an action can be used."""

    uses: Few = 1
    refills: Literal["short rest", "long rest"] = "long rest"
    recharge: Annotated[int, Range(1, 6)] | None = None
    """It also comes back at the start of a turn, on a d6 that shows at least this."""
    shared: Name | None = None
    """The name of its uses, if other actions draw on the same ones."""


@frozen
class Spell:
    """What makes an action a spell."""

    level: Annotated[int, Range(0, 9)] = 0
    """The lowest slot that it takes. It takes none at level 0, or if the action has a `limit`."""
    concentration: bool = False
    more_dice: Annotated[int, Range(0, 99)] = 0
    """The dice that each higher slot adds to its first damage, or to its healing."""
    more_targets: Annotated[int, Range(0, 99)] = 0
    """What each higher slot adds to its `times` if that is above 1, or else to its `targets`."""
    again: Literal["action", "bonus action"] | None = None
    """What it takes to use it on later turns, with no slot, while the concentration lasts."""


@frozen
class Strike:
    """Some of a multiattack's parts, each of which may be any of the actions named."""

    count: Few
    among: tuple[Name, ...]


@frozen(cache_hash=True, slots=False)
class Action:
    """One thing that a creature can do. Each of its parts has one rule.

    With `to_hit` it is an attack, and the rest comes on a hit. Without, its `damage` and `effects`
    come at once. A `save` is made by each target who is reached. A reaction with `guard` is used
    when an attack hits: its `effects` stay, and with none it counts for that attack alone.
    """

    name: Name
    takes: Takes = "action"
    to_hit: Bonus | None = None
    ranged: bool = False
    magical: bool = False
    damage: tuple[Damage, ...] = ()
    effects: tuple[Effect, ...] = ()
    save: Save | None = None
    heals: Dice | None = None
    temp_hp: Dice | None = None
    guard: Literal["armor", "melee armor", "half damage"] | None = None
    guard_ac: Bonus = 0
    routines: tuple[tuple[Strike, ...], ...] = ()
    """A multiattack's ways to go, or for another kind of action the one attack that it makes."""
    aim: Literal["enemy", "area", "ally", "self"] = "enemy"
    targets: Few = 1
    """The most creatures that it can be used on, unless it is aimed at an area."""
    times: Few = 1
    """How many rays or darts it has, which are shared among its targets."""
    cost: Few = 1
    """How many legendary actions it takes."""
    limit: Limit | None = None
    spell: Spell | None = None
    advantage: When | None = None
    """The attack has advantage in this circumstance."""
    needs: When | None = None
    """It can be used only in this circumstance."""
    push: Move | None = None
    move: Move | None = None
    """How its user moves."""
    drains: tuple[DamageType, ...] = ()
    """The damage taken of these types also comes off the target's hit point maximum."""
    feeds: bool = False
    """Its user regains as many hit points as it drains."""
    text: Text | None = None
    """What is not played, and is left to the referee."""

    @cached_property
    def depends_on(self) -> frozenset[When]:
        """The circumstances that make a difference to it."""
        found = [each.only for each in self.effects] + [self.advantage, self.needs]
        found += [when for each in self.damage for when in (each.only, each.unless)]
        return frozenset(filter(None, found))

    @property
    def is_free(self) -> bool:
        """Whether it takes no use and no spell slot."""
        return not (self.limit or (self.spell and self.spell.level))

    @property
    def is_played(self) -> bool:
        parts = self.damage, self.effects, self.save, self.heals, self.temp_hp, self.guard
        return self.to_hit is not None or any(parts) or bool(self.routines or self.move)


@frozen
class Defence:
    """A resistance, an immunity or a vulnerability to one type of damage."""

    type: DamageType
    kind: Literal["resistance", "immunity", "vulnerability"]
    unless_magical: bool = False


@frozen
class Regeneration:
    """Hit points regained at the start of each turn, while it has any."""

    amount: HitPoints
    stopped_by: tuple[DamageType, ...] = ()
    """Damage of these types stops it for the next turn."""
    from_zero: bool = False
    """The creature dies only if it starts a turn at 0 hit points and does not regenerate."""


@frozen
class Trait:
    """Something on a stat block that is kept as text."""

    name: Name
    text: Text = ""
    in_fights: bool = True
    """A forecast names it as not played. It is false for such things as speed and languages."""


@frozen(cache_hash=True, slots=False)
class Block:
    """All that does not change about a creature in the course of a day."""

    hp: HitPoints
    ac: Few
    scores: tuple[Few, Few, Few, Few, Few, Few] = (10, 10, 10, 10, 10, 10)
    """In the order of `ABILITIES`."""
    saves: tuple[tuple[Ability, Bonus], ...] = ()
    """The whole bonus of each save that is not just the ability's modifier."""
    skills: tuple[tuple[Name, Bonus], ...] = ()
    initiative: Bonus | None = None
    actions: tuple[Action, ...] = ()
    defences: tuple[Defence, ...] = ()
    immune_to: tuple[Condition, ...] = ()
    knacks: tuple[Knack, ...] = ()
    regeneration: Regeneration | None = None
    legendary_actions: Annotated[int, Range(0, 99)] = 0
    legendary_resistance: Annotated[int, Range(0, 99)] = 0
    slots: Annotated[tuple[Annotated[int, Range(0, 99)], ...], Length(9)] = ()
    """The spell slots of each level, from the first."""
    slots_refill: Literal["short rest", "long rest"] = "long rest"
    hit_dice: Dice | None = None
    """Those that a character can spend in a short rest. Their bonus is not used."""
    level: Annotated[int, Range(1, 20)] | None = None
    challenge: Name | None = None
    """Its challenge rating, such as 1/4."""
    xp: Annotated[int, Range(0, 10_000_000)] = 0
    """What defeating it is worth."""
    death_saves: bool = False
    """Whether a foe makes death saves at 0 hit points. A character always does."""
    traits: tuple[Trait, ...] = ()

    def modifier(self, ability: Ability) -> int:
        return self.scores[ABILITIES.index(ability)] // 2 - 5

    def save(self, ability: Ability) -> int:
        return dict(self.saves).get(ability, self.modifier(ability))

    @cached_property
    def by_name(self) -> dict[str, Action]:
        return {action.name: action for action in self.actions}

    @cached_property
    def guards(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions if action.guard)

    @cached_property
    def routines(self) -> tuple[tuple[Strike, ...], ...]:
        """Each way in which one action can make several attacks."""
        return tuple(r for each in self.actions if each.takes == "action" for r in each.routines)

    @cached_property
    def petrifies(self) -> bool:
        given = (e for each in self.actions for e in (each.save or each).effects)
        return any(effect.name == "petrified" for effect in given)

    @cached_property
    def recovers(self) -> bool:
        """Whether anything can come back to it at the start of its turn."""
        recharges = any(action.limit and action.limit.recharge for action in self.actions)
        return bool(recharges or self.legendary_actions or self.regeneration)


@frozen
class Entry:
    """A stat block with its name."""

    name: Name
    block: Block
