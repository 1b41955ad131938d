"""Loading a world, and adding to it or changing it at the table."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import evolve, fields_dict

from legendlog.games.lamashtu.creatures import checked, refuse_repeats, respelled, speller
from legendlog.games.lamashtu.foes import Summon, any_creature, unmet
from legendlog.games.lamashtu.lore import (
    ATTRIBUTES,
    SHELVES,
    Armor,
    DamageType,
    Durability,
    Lore,
    Score,
    Stats,
    Weapon,
    WeightClass,
    World,
)
from legendlog.games.lamashtu.settings import Amount, Positive
from legendlog.games.lamashtu.state import SkillName, State, Table, game
from legendlog.kit import (
    Called,
    Command,
    Event,
    FromFile,
    Library,
    Name,
    Prose,
    Range,
    Ref,
    Refused,
    Shown,
    altered,
    count,
    listed,
    loader,
    pick,
    plain,
    prepared,
    with_values,
)

Entry = Literal["skill", "weapon", "armor", "guard", "stance", "maneuver", "spell", "creature"]


def _renamed(lore: Lore, world: World) -> World:
    """An entry that differs from an earlier one only in spelling takes its place."""
    shelves: dict[str, Any] = {}
    for shelf in SHELVES:
        entries, known = getattr(world, shelf), {plain(n): n for n in getattr(lore, shelf)}
        taken = ATTRIBUTES if shelf == "skills" else ()
        refuse_repeats([*taken, *(entry.name for entry in entries)], f"{world.name}, {shelf}")
        if known:
            shelves[shelf] = tuple(
                evolve(e, name=known.get(plain(e.name), e.name)) for e in entries
            )
    return evolve(world, **shelves)


@game.event("lamashtu.world_extended", "{summary}.", tone="note", part="summary", wide=True)
class WorldExtended(Event):
    world: Annotated[World, Library()]

    def apply(self, state: State) -> None:
        world = self.world
        lore = state.lore = Lore() if world.replace else state.lore
        lore.attributes = world.attributes or lore.attributes
        lore.dodge, lore.block = world.dodge or lore.dodge, world.block or lore.block
        for shelf in SHELVES:
            getattr(lore, shelf).update({entry.name: entry for entry in getattr(world, shelf)})

    @property
    def summary(self) -> str:
        names = [entry.name for shelf in SHELVES for entry in getattr(self.world, shelf)]
        what = listed(names) if 0 < len(names) < 4 else count(len(names), "entry", "entries")
        return f"{self.world.name}: {what}"


def _checked(state: State, world: World) -> World:
    lore = Lore() if world.replace else state.lore
    world = _renamed(lore, world)
    spelled = speller(lambda s: [*getattr(lore, s), *(entry.name for entry in getattr(world, s))])
    dodge = world.dodge
    return evolve(
        world,
        dodge=dodge and evolve(dodge, skill=spelled("skills", dodge.skill, "dodge")),
        weapons=tuple(evolve(w, skill=spelled("skills", w.skill, w.name)) for w in world.weapons),
        spells=tuple(
            evolve(spell, attack=spell.attack and spelled("weapons", spell.attack, spell.name))
            for spell in world.spells
        ),
        creatures=tuple(respelled(stats, spelled) for stats in world.creatures),
    )


def _extend(table: Table, world: World) -> None:
    table.record(WorldExtended(_checked(table.state, world)))


read_world = loader(World, Path(__file__).parent / "worlds")


@game.command(
    "lamashtu.world",
    "world {world}",
    examples=("world cinder-road",),
    loads="world",
    title="Load a world",
    rank="rare",
)
class Extend(Command):
    """Add the skills, gear, techniques and spells of a TOML file. Its creatures are prepared."""

    world: Annotated[World, FromFile(read_world)]
    openly: bool | None = None
    """Its creatures go into the open bestiary, as a simulation's do."""

    def stands_for(self, table: Table) -> list[Command] | None:
        creatures = self.world.creatures
        if self.openly or not creatures or not table.state.lore.skills:
            return None
        _checked(table.state, self.world)
        foes = (
            prepared(it.name, Summon(it.name, stats=evolve(it, about="")), note=it.about)
            for it in creatures
        )
        rest = evolve(self.world, creatures=())
        return [*foes] if rest == World(rest.name, rest.about) else [Extend(rest), *foes]

    def run(self, table: Table) -> None:
        _extend(table, self.world)


@game.hook
@cache
def setup() -> tuple[Command, ...]:
    return (Extend(read_world("cinder-road", Path(__file__).parent)),)


@game.command(
    "lamashtu.weapon",
    "weapon {name} skill {skill} damage {damage} [sunder {sunder}] [piercing|ap {piercing}] "
    "[hardness {hardness}] [class {weight}] [die {die}] [type {type}] [subtype {subtype}] "
    "[ranged {ranged}] [exception {exception}]",
    examples=("weapon Falx skill swords damage 3 sunder 2 piercing 1 class heavy",),
    title="Define a weapon",
    rank="rare",
)
class DefineWeapon(Command):
    """Add a weapon to the armory. Those who already carry one of that name keep the old one."""

    name: Name
    skill: SkillName
    damage: Positive
    sunder: Amount = 1
    piercing: Amount = 0
    hardness: Amount = 0
    weight: WeightClass = "medium"
    die: Annotated[int, Range(2, 20)] = 6
    type: DamageType = "physical"
    subtype: Name | None = None
    ranged: bool = False
    exception: bool = False

    def run(self, table: Table) -> None:
        _extend(table, World(weapons=(Weapon(**vars(self)),)))


@game.command(
    "lamashtu.armor",
    "armor|armour {name} coverage {down} /|↓ {up} [↑] hardness {hardness} durability {durability} "
    "[class {weight}] [score {score}] [resists {resists}] [evasion {evasion}]",
    examples=("armor Bonemail coverage 3/1 hardness 2 durability 10 resists physical, cold",),
    title="Define armor",
    rank="rare",
)
class DefineArmor(Command):
    """Add armor to the armory. Coverage is typed as 3/1 or 3↓1↑."""

    name: Name
    down: Annotated[int, Range(0, 99), Shown("Coverage below")]
    up: Annotated[int, Range(0, 99), Shown("Coverage above")]
    hardness: Amount
    durability: Durability
    weight: WeightClass = "medium"
    score: Amount | None = None
    resists: tuple[Annotated[Name, Called("type")], ...] = ("physical",)
    evasion: Score | None = None

    def run(self, table: Table) -> None:
        rest = self.hardness, self.durability, self.weight, self.score, self.resists, self.evasion
        _extend(table, World(armor=(Armor(self.name, f"{self.down}/{self.up}", *rest),)))


def _shelf(entry: str) -> str:
    return entry if entry in SHELVES else f"{entry}s"


def _entries(state: State, entry: str) -> list[str]:
    return any_creature(state) if entry == "creature" else [*getattr(state.lore, _shelf(entry))]


def _keys(state: State, entry: str) -> list[str]:
    example = next(iter(getattr(state.lore, _shelf(entry)).values()), Stats("Anyone"))
    return [key for key in fields_dict(type(example)) if key != "name"]


@game.command(
    "lamashtu.change",
    "change {entry} {name} {key} =|to {value}",
    examples=("change weapon axe damage = 3", "change creature bandit armor = mail"),
    title="Change an entry of the world",
    rank="rare",
)
class Change(Command):
    """Change one key of an entry in the world. Creatures already there keep what they have."""

    entry: Annotated[Entry, Shown("kind of entry")]
    name: Annotated[Name, Ref("entry", _entries, "entry")]
    key: Annotated[Name, Ref("key", _keys, "entry"), Shown("what to change")]
    value: Annotated[Prose, Shown("set it to")]

    def stands_for(self, table: Table) -> list[Command] | None:
        """A creature that was prepared is prepared again, with the notes that it had."""
        state, name = table.state, self.name
        if self.entry != "creature" or not (stats := unmet(state).get(name)):
            return None
        if self.key == "about":
            raise Refused(f"What is said of {name} is private. Edit its file, and load it again.")
        stats = checked(state, with_values(stats, {self.key: self.value}, name))
        again = prepared(name, Summon(name, stats=stats))
        (entry,), notes = again.entries, state.common.prepared[name][1:]
        return [altered(again, entries=(evolve(entry, steps=(*entry.steps, *notes)),))]

    def run(self, table: Table) -> None:
        shelf = _shelf(self.entry)
        entries = getattr(table.state.lore, shelf)
        name = pick(self.name, entries, self.entry)
        changed: Any = {shelf: (with_values(entries[name], {self.key: self.value}, name),)}
        _extend(table, World(**changed))
