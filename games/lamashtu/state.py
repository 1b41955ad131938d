"""What is true in a campaign of Legacy of Lamashtu, and the names that its lines take."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import define, evolve, field, frozen

from legendlog import kit
from legendlog.games.lamashtu.lore import (
    ATTRIBUTES,
    Area,
    Armor,
    DamageType,
    GritOrder,
    Guard,
    Lore,
    ReactionOrder,
    Severity,
    Side,
    Spell,
    Stance,
    Stats,
    Weapon,
    WeightClass,
)
from legendlog.games.lamashtu.settings import DESCRIPTIONS, Settings
from legendlog.kit import Library, Name, Ref, Shown, Words

Status = Literal["standing", "dying", "unconscious", "dead"]
ActionKind = Literal["offensive", "defensive", "general"]
UNTITLED = "Untitled fight"
UNARMED = Weapon("Unarmed", "Brawling", 8, 0, weight="light", die=3, natural=True)


@frozen(slots=False)
class Blow:
    """An attack on its way, with all that is needed to settle it."""

    total: int
    evasion: int
    damage: int
    sunder: int
    piercing: int
    weight: WeightClass
    die: int
    strength: int
    type: DamageType
    subtype: Words | None
    ranged: bool
    called: bool
    sneak: bool
    exception: bool
    force: int
    reaction: int
    poise: int
    natural: int | None = None
    """What the dice came to before any modifier. Revision 1 does not record it."""


@frozen(slots=False)
class Harm:
    """A wound on its way, before Grit. Levels run from 1, Minor, to 4, Critical."""

    level: int
    force: int = 0
    """The damage, the weight dice or the margin that is left after armor."""
    blows: int = 0
    subtype: Words | None = None
    sneak: bool = False
    exception: bool = False


@define
class Prepared:
    spell: str
    ready: int
    charges: int


@define
class Footing:
    """All that lasts only for an encounter."""

    out: Literal["", "fled", "surrendered"] = ""
    turns: int = 0
    place: tuple[int, ...] | None = None
    """Where a delayed turn now comes in the order."""
    used: dict[ActionKind, int] = field(factory=dict)
    """Half-Actions, this turn."""
    second: bool = False
    spare: int | None = None
    """Half-Actions for reactions. None until the first turn or reaction."""
    reacted: int = 0
    action_points: int = 0
    poise: int | None = None
    """None while it is what it starts at."""
    guard: Guard | None = None
    stance: Stance | None = None
    prepared: Prepared | None = None
    dropped: tuple[str, ...] = ()

    def pick_up(self, weapon: str) -> None:
        self.dropped = tuple(name for name in self.dropped if name != weapon)


@define
class Creature:
    name: str
    side: Side
    seat: int
    """Settles ties in initiative: the earlier arrival goes first."""
    stats: Annotated[Stats, Library()]
    stamina: int
    ranks: Annotated[dict[str, int], Library()]
    weapons: Annotated[dict[str, Weapon], Library()]
    spells: Annotated[dict[str, Spell], Library()]
    armor: Annotated[Armor | None, Library()]
    durability: int
    reaction: ReactionOrder
    grit: GritOrder
    held: Annotated[str | None, Library()] = None
    away: bool = False
    status: Status = "standing"
    points: int = 0
    wounds: list[Severity] = field(factory=list)
    """Since it was last whole."""
    injuries: list[Words] = field(factory=list)
    poison: int = 0
    dying_rounds: int = 0
    buffer_spent: int = 0
    insights: Annotated[dict[str, int], Library()] = field(factory=dict)
    free_insights: dict[Area, int] = field(factory=dict)
    footing: Annotated[Footing, Library()] = field(factory=Footing)

    def regroup(self, missed: int = 0) -> None:
        """Start an encounter afresh, with a dropped weapon back in hand."""
        self.held = self.held or next(iter(self.footing.dropped), None)
        self.footing = Footing(turns=missed)

    def restat(self, key: str, value: Any) -> None:
        self.stats = evolve(self.stats, **{key: value})

    @property
    def played(self) -> bool:
        """It is a player's character."""
        return self.side == "party" and self.stats.kind == "hero"

    @property
    def dying(self) -> bool:
        return self.status in ("dying", "unconscious")

    @property
    def awake(self) -> bool:
        return self.status in ("standing", "dying")

    @property
    def fighting(self) -> bool:
        return self.status == "standing" and not (self.away or self.footing.out)

    @property
    def initiative(self) -> int:
        stats, stance = self.stats, self.footing.stance
        quickness = stats.awareness + stats.cognition + stats.agility
        return quickness + stance.initiative if stance else quickness

    @property
    def place(self) -> tuple[int, ...]:
        return self.footing.place or (-self.initiative, self.seat)


@define
class State(kit.State):
    rules: Settings
    lore: Annotated[Lore, Library()] = field(factory=Lore)
    creatures: dict[str, Creature] = field(factory=dict)
    gone: dict[str, Creature] = field(factory=dict)
    """The last of each name to leave, whom a ruling can bring back."""
    arrivals: int = 0
    encounter: Words | None = None
    turn: str | None = None
    """Whose turn it is. While nobody has it, it goes to whoever is next up."""
    acting: str | None = None
    """Who has begun to spend this turn's Actions."""
    awaited: dict[str, Blow | Harm] = field(factory=dict)
    """Who must choose: a reaction to a blow, or Grit against harm."""
    held: dict[str, list[Harm]] = field(factory=dict)
    """Harm that waits for a save at the end of the turn."""

    def living(self) -> list[Creature]:
        """Those who are there and not dead."""
        everyone = self.creatures.values()
        return [w for w in everyone if w.status != "dead" and not (w.away or w.footing.out)]

    def side(self, side: Side) -> list[Creature]:
        return [who for who in self.living() if who.side == side]

    def standing(self, side: Side) -> list[Creature]:
        return [who for who in self.creatures.values() if who.side == side and who.fighting]

    def has_turn(self) -> Creature | None:
        name = self.acting or self.turn
        return who if name and (who := self.creatures[name]).status != "dead" else None

    def next_up(self) -> Creature | None:
        """The first in the order, of those who have had the fewest turns."""
        if not (self.encounter and (living := self.living())):
            return None
        first = living[0]
        turns, place = first.footing.turns, first.place
        for who in living[1:]:
            had = who.footing.turns
            if had < turns or (had == turns and who.place < place):
                first, turns, place = who, had, who.place
        return first

    def current(self) -> Creature | None:
        """Whose turn it is."""
        return self.has_turn() or self.next_up()

    def give_up_turn(self, name: str) -> None:
        self.turn = None if self.turn == name else self.turn
        self.acting = None if self.acting == name else self.acting

    @property
    def round(self) -> int:
        return min([who.footing.turns for who in self.living()], default=0) + 1


game = kit.Game(
    "lamashtu",
    "Legacy of Lamashtu",
    State,
    Settings,
    opening=("party from wardens", "foe bandit", "encounter"),
)
game.revision(
    2,
    "Near misses cost Poise, and no Action restores it. A heavy strike takes two Actions of a "
    "pool. A Clash needs a weapon in hand. Physical pool dice are typed as the faces that they "
    "show. A turn that has come is not lost to a change of initiative.",
    recovery=0,
    near_miss=2,
    heavy_strike="two",
    unarmed_clash=False,
)
for _edition, _about in DESCRIPTIONS.items():
    game.preset(f"edition {_edition}", _about, edition=_edition)
game.preset(
    "brisk",
    "House: two Offensive Actions a turn and Poise 2, so that a fight takes about ten rounds.",
    offensive=2,
    poise=2,
)


def _shelf(noun: str, shelf: str) -> Ref:
    return Ref(noun, lambda state, _: getattr(state.lore, shelf))


def is_opposed(state: State, known: Mapping[str, Any], name: str) -> bool:
    who = state.creatures.get(known.get("who", ""))
    return bool(who and who.side != state.creatures[name].side)


def _is_a_threat(state: State, known: Mapping[str, Any], name: str) -> bool:
    return is_opposed(state, known, name) and state.creatures[name].fighting


def _wieldable(state: State, who: str) -> list[str]:
    return list(dict.fromkeys([*state.creatures[who].weapons, UNARMED.name]))


Table = kit.Table[State]
Who = Annotated[Name, Ref("creature", lambda state, _: state.creatures)]
Opponent = Annotated[Who, Shown(likely=_is_a_threat)]
Wielded = Annotated[Name, Ref("weapon", _wieldable, of="who")]
Known = Annotated[Name, Ref("spell", lambda state, who: state.creatures[who].spells, of="who")]
Ability = Annotated[
    Name, Ref("skill or attribute", lambda state, _: [*state.lore.skills, *ATTRIBUTES])
]
SkillName = Annotated[Name, _shelf("skill", "skills")]
WeaponName = Annotated[Name, _shelf("weapon", "weapons")]
Carried = Annotated[
    Name,
    evolve(_shelf("weapon", "weapons"), suits=lambda s, _, name: not s.lore.weapons[name].natural),
]
"""A weapon that is not part of a monster."""
ArmorName = Annotated[Name, _shelf("armor", "armor")]
SpellName = Annotated[Name, _shelf("spell", "spells")]
GuardName = Annotated[Name, _shelf("guard", "guards")]
StanceName = Annotated[Name, _shelf("stance", "stances")]
ManeuverName = Annotated[Name, _shelf("maneuver", "maneuvers")]
