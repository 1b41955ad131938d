"""The keys of a scenario: a party, its fights, and the tactics that bots follow."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from attrs import field, frozen

from legendlog import kit
from legendlog.games.fifth import bestiary, reading
from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.entering import Enter
from legendlog.games.fifth.party import read_party
from legendlog.games.fifth.state import Settings, Side, State
from legendlog.games.fifth.typed import read_typed, split_name
from legendlog.kit import BringIn, FromFile, Length, Range, Refused

Numbers = Mapping[str, Annotated[int, Range(0, 50)]]
"""How many there are of each foe, by its name."""
Lines = Annotated[tuple[str, ...], Length(50)]


@frozen
class Tactics:
    target: Literal["weakest", "first", "random"] = "weakest"
    area: Annotated[int, Range(1, 50)] = 3
    """How many enemies an area catches."""
    slots: Literal["sensibly", "freely", "never"] = "sensibly"
    heal: bool = True


@frozen
class Sides:
    party: Tactics = Tactics()
    foes: Tactics = Tactics(target="random", area=2, slots="freely")


@frozen
class Fight:
    foes: Numbers = field(factory=dict)
    rest: Literal["none", "short", "long"] = "none"
    """What the party takes after winning it."""


@frozen
class Roster:
    """The stat blocks of a file."""

    entries: tuple[Entry, ...] = ()


def _party(typed: str, folder: Path) -> Roster:
    return Roster(read_party(typed, folder).party)


def _stat_blocks(typed: str, folder: Path) -> Roster:
    path = folder / Path(typed).expanduser()
    return Roster(tuple(reading.read_blocks(kit.read_text(path, reading.LONGEST), str(path))))


@lru_cache(maxsize=256)
def _typed(line: str, side: Side) -> Enter:
    try:
        name, has = split_name(line)
        block, hp = read_typed(has)
    except Refused as error:
        raise Refused(f"“{line:.60}”: {error}") from None
    return Enter(name, block, side, hp)


@lru_cache(maxsize=256)
def _name_of(typed: str, own: tuple[str, ...]) -> str:
    """The foe that a word means. The user's `own` come before the bundled monsters."""
    names = [*own, *bestiary.names()]
    exact = kit.either_number(typed, own) or kit.either_number(typed, names)
    return exact or kit.pick(kit.singular(typed, names), names, "monster")


@frozen(kw_only=True)
class Day(kit.Scenario):
    rules: Settings = Settings()
    party: Annotated[Roster, FromFile(_party)] = Roster()
    characters: Lines = ()
    """More of the party, each as it is typed after `character`."""
    monsters: Lines = ()
    """Foes of the scenario's own, each as it is typed after `foe`."""
    stat_blocks: Annotated[Roster, FromFile(_stat_blocks)] = Roster()
    foes: Numbers = field(factory=dict)
    """Each number holds for every fight that has that foe. The others join the first fight."""
    fights: Annotated[tuple[Fight, ...], Length(50)] = ()
    tactics: Sides = Sides()
    rounds: Annotated[int, Range(1, 1_000)] = 50
    """A fight that is undecided after this many ends the run, as unfinished."""

    def key_for(self, typed: str) -> str | None:
        """`ogres` is short for `foes.Ogre`."""
        name = kit.either_number(typed.replace("_", " "), [*self._own(), *bestiary.names()])
        return name and f"foes.{name}"

    def _own(self) -> dict[str, Enter]:
        read = (Enter(entry.name, entry.block) for entry in self.stat_blocks.entries)
        return {each.who: each for each in (*read, *(_typed(m, "foe") for m in self.monsters))}

    def newcomers(self, state: State) -> list[Enter]:
        """The scenario's party, unless a campaign or the first lines have brought their own."""
        if any(who.side == "character" for who in state.creatures.values()):
            return []
        read = (Enter(entry.name, entry.block, "character") for entry in self.party.entries)
        if not (party := [*read, *(_typed(line, "character") for line in self.characters)]):
            raise Refused(
                "There is nobody in the party. To use a bundled one: --set party=lanterns-5"
            )
        return party

    def arrivals(self, state: State) -> list[list[Enter | BringIn]]:
        """For each fight, the commands that bring in its foes, beside any who are there already."""
        own, prepared = self._own(), state.common.prepared
        known = (*own, *prepared)

        def named(numbers: Numbers) -> dict[str, int]:
            return {_name_of(typed, known): number for typed, number in numbers.items()}

        def arrival(name: str, copies: int) -> Enter | BringIn:
            if name in own:
                return Enter(name, own[name].block, hp=own[name].hp, copies=copies)
            if name in prepared:
                return BringIn(name, copies)
            return Enter(name, bestiary.monster(name), copies=copies, kind=name)

        fights = [named(fight.foes) for fight in self.fights] or [{}]
        for name, number in named(self.foes).items():
            for foes in [foes for foes in fights if name in foes] or fights[:1]:
                foes[name] = number
        return [[arrival(name, n) for name, n in foes.items() if n] for foes in fights]

    def rest_after(self, fight: int) -> Literal["none", "short", "long"]:
        return self.fights[fight].rest if self.fights else "none"

    def fights_after(self, fight: int) -> int:
        """How many more fights come before the next long rest."""
        rests = [each.rest for each in self.fights[fight:-1]]
        return rests.index("long") if "long" in rests else len(rests)
