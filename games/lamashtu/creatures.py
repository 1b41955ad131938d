"""Bringing in any creature, with names spelled as the world spells them, and making heroes."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve, field, fields, frozen

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.lore import (
    AREAS,
    ATTRIBUTES,
    HIGHEST_RANK,
    Armor,
    Kind,
    Progress,
    Rank,
    Score,
    Side,
    Spell,
    Stats,
    Tough,
    Weapon,
)
from legendlog.games.lamashtu.refusals import rounds_missed
from legendlog.games.lamashtu.settings import Amount, Few, Settings, Some
from legendlog.games.lamashtu.state import (
    ArmorName,
    Carried,
    Creature,
    Footing,
    SkillName,
    SpellName,
    State,
    Table,
    WeaponName,
    game,
)
from legendlog.kit import (
    Called,
    Command,
    Event,
    FromFile,
    Length,
    Library,
    Name,
    New,
    Range,
    Refused,
    Shown,
    Told,
    change_count,
    loader,
    phrase,
    plain,
    refuse_taken,
    refuse_unless_within,
    suggestion,
)

Speller = Callable[[str, str, str], str]
"""Given a shelf, a name and who uses it: that name as the shelf spells it."""


def speller(names: Callable[[str], Iterable[str]]) -> Speller:
    shelves: dict[str, dict[str, str]] = {}

    def spelled(shelf: str, name: str, user: str) -> str:
        if shelf not in shelves:
            shelves[shelf] = {plain(known): known for known in names(shelf)}
        if found := shelves[shelf].get(plain(name)):
            return found
        hint = suggestion(name, shelves[shelf].values())
        raise Refused(f"{user}: the world has no {shelf.removesuffix('s')} “{name}”.{hint}")

    return spelled


def refuse_repeats(names: Iterable[str], place: str) -> None:
    seen = set()
    for name in names:
        if plain(name) in seen:
            raise Refused(f"{place}: {name} is there twice.")
        seen.add(plain(name))


def respelled(stats: Stats, spelled: Speller) -> Stats:
    name = stats.name
    for names in ([skill.name for skill in stats.skills], stats.weapons, stats.spells):
        refuse_repeats(names, name)
    if stats.spells and not stats.spellcasting:
        raise Refused(f"{name} has spells, and so needs spellcasting 1 or more.")
    own = {plain(word): word for word in (*ATTRIBUTES, *AREAS)}
    insights = stats.insights and tuple(
        Progress(own.get(plain(it.name)) or spelled("skills", it.name, name), it.insights)
        for it in stats.insights
    )
    return evolve(
        stats,
        insights=insights,
        skills=tuple([Rank(spelled("skills", it.name, name), it.rank) for it in stats.skills]),
        weapons=tuple([spelled("weapons", weapon, name) for weapon in stats.weapons]),
        armor=stats.armor and spelled("armor", stats.armor, name),
        spells=tuple([spelled("spells", spell, name) for spell in stats.spells]),
    )


MOST_CREATURES = 1_000


def refuse_unless_room(state: State, name: str) -> None:
    refuse_taken(name, [*state.creatures, *state.common.people])
    if len(state.creatures) >= MOST_CREATURES:
        raise Refused(f"A scene holds at most {MOST_CREATURES:,} creatures. Have some leave.")


@game.event("lamashtu.creature_entered")
class CreatureEntered(Event):
    who: str
    side: Side
    stats: Annotated[Stats, Library()]
    stamina: int
    weapons: Annotated[tuple[Weapon, ...], Library()]
    spells: Annotated[tuple[Spell, ...], Library()]
    missed: int
    """Rounds of the encounter that go by before its first turn."""
    armor: Annotated[Armor, Library()] | None = None

    def apply(self, state: State) -> None:
        stats, armor = self.stats, self.armor
        state.arrivals += 1
        if state.gone.pop(self.who, None):
            state.common.counts.pop(self.who, None)
            state.common.notes.pop(self.who, None)
        who = state.creatures[self.who] = Creature(
            self.who,
            self.side,
            state.arrivals,
            stats,
            self.stamina,
            {skill.name: skill.rank for skill in stats.skills},
            {weapon.name: weapon for weapon in self.weapons},
            {spell.name: spell for spell in self.spells},
            armor,
            armor.durability if armor else 0,
            stats.reaction,
            stats.grit,
            self.weapons[0].name if self.weapons else None,
            footing=Footing(turns=self.missed),
        )
        who.points, who.poison = stats.wounds or 0, stats.poison or 0
        who.injuries = [*(stats.injuries or ())]
        who.stamina = who.stamina if stats.stamina_left is None else stats.stamina_left
        who.durability = who.durability if stats.durability is None else stats.durability
        for it in stats.insights or ():
            earned: dict[Any, int] = who.free_insights if it.name in AREAS else who.insights
            earned[it.name] = it.insights

    def told(self) -> Told:
        if self.side == "party":
            return Told(f"{self.who} joins the party.", "good")
        kind = "" if self.stats.kind == "regular" else f", a {self.stats.kind},"
        return Told(f"{self.who}{kind} appears.", "bad")


def enter(table: Table, stats: Stats, side: Side, kind: Kind) -> None:
    state, lore = table.state, table.state.lore
    refuse_unless_room(state, stats.name)
    stats = evolve(stats, kind=stats.kind or kind)
    entered = CreatureEntered(
        stats.name,
        side,
        stats,
        figures.most_stamina(state.rules, stats),
        tuple([lore.weapons[name] for name in stats.weapons]),
        tuple([lore.spells[name] for name in stats.spells]),
        rounds_missed(state),
        lore.armor[stats.armor] if stats.armor else None,
    )
    table.record(entered)
    for thing in stats.carrying or ():
        change_count(table, stats.name, thing.name, thing.count)
    if stats.wounds or stats.stamina_left or stats.durability or stats.poison:
        _check_past(state.rules, state.creatures[stats.name])


def _check_past(rules: Settings, who: Creature) -> None:
    for figure, value, low, high in (
        ("wounds", who.points, 0, figures.limits(rules, who)[0] - 1),
        ("stamina left", who.stamina, -rules.exhaustion, figures.most_stamina(rules, who.stats)),
        ("durability", who.durability, 0, who.armor.durability if who.armor else 0),
    ):
        refuse_unless_within(who.name, figure, value, low, high)


def checked(state: State, stats: Stats) -> Stats:
    return respelled(stats, speller(lambda shelf: getattr(state.lore, shelf)))


@frozen
class Party:
    party: Annotated[tuple[Stats, ...], Length(100)]
    name: str = "party"


@game.command(
    "lamashtu.party",
    "party from {party}",
    examples=("party from wardens",),
    loads="party",
    title="Load a party",
    rank="rare",
)
class Gather(Command):
    """Bring in every hero of a TOML file."""

    party: Annotated[Party, FromFile(loader(Party, Path(__file__).parent / "parties"))]

    def run(self, table: Table) -> None:
        if not self.party.party:
            raise Refused("That party has nobody in it.")
        for stats in self.party.party:
            enter(table, checked(table.state, stats), "party", "hero")


@phrase("{name} {rank}")
class Ranked:
    name: SkillName
    rank: Annotated[int, Range(0, HIGHEST_RANK)]


DETAILS = (
    "[strength|str {strength}] [agility|agi {agility}] [cognition|cog {cognition}] "
    "[awareness|awa {awareness}] [rhetoric|rhe {rhetoric}] [sociability|soc {sociability}] "
    "[size {size}] [tough {tough}] [spellcasting {spellcasting}] [stamina {stamina}] "
    "[pools {pools}] [skills {skills}] [with|wields|wielding {weapons}] "
    "[wears|wearing {armor}] [spells {spells}] [weak to {weak}]"
)


@frozen(slots=False, kw_only=True)
class Described:
    strength: Score | None = None
    agility: Score | None = None
    cognition: Score | None = None
    awareness: Score | None = None
    rhetoric: Score | None = None
    sociability: Score | None = None
    size: Score | None = None
    tough: Tough | None = None
    spellcasting: Few | None = None
    stamina: Amount | None = None
    pools: Some | None = None
    skills: tuple[Ranked, ...] = ()
    weapons: tuple[WeaponName, ...] = ()
    armor: ArmorName | None = None
    spells: tuple[SpellName, ...] = ()
    weak: Annotated[tuple[Annotated[Name, Called("type")], ...], Shown("weak to")] = ()


def details(command: Described) -> dict[str, object]:
    given = {field.name: getattr(command, field.name) for field in fields(Described)}
    return {key: value for key, value in given.items() if value not in (None, ())}


def described(state: State, stats: Stats, command: Described) -> Stats:
    if not (given := details(command)):
        return stats
    ranks = {skill.name: skill.rank for skill in stats.skills}
    ranks |= {skill.name: skill.rank for skill in command.skills}
    given["skills"] = tuple(Rank(*skill) for skill in ranks.items())
    return checked(state, evolve(stats, **given))  # type: ignore[arg-type]


@game.command(
    "lamashtu.hero",
    f"hero|character {{who}} {DETAILS}",
    examples=("hero Edda strength 2 agility 1 skills swords 3, dodge 1 with sword wears mail",),
    joins=True,
    title="Make a hero",
)
class Create(Described, Command):
    """Make a hero. An attribute that is left out is 0, that of an average adult."""

    who: Annotated[Name, New()]
    weapons: tuple[Carried, ...] = field(default=(), kw_only=True)

    def run(self, table: Table) -> None:
        enter(table, described(table.state, Stats(self.who), self), "party", "hero")
