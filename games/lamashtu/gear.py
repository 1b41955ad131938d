"""Gaining and losing weapons, armor and other things."""

from typing import Annotated

from legendlog.games.lamashtu.lore import ATTRIBUTES, Armor, Weapon
from legendlog.games.lamashtu.poise import Draw
from legendlog.games.lamashtu.refusals import alive, refuse_if_fighting
from legendlog.games.lamashtu.state import State, Table, WeaponName, Who, game
from legendlog.kit import (
    Buy,
    Called,
    Command,
    Event,
    Library,
    Name,
    New,
    Part,
    Quoted,
    Ref,
    Refused,
    altered,
    change_count,
    pick,
    same,
    without_article,
)


@game.event("lamashtu.weapon_gained", "{who} gains {name}.", part="name")
class WeaponGained(Event):
    who: str
    weapon: Annotated[Weapon, Library()]

    @property
    def name(self) -> str:
        return self.weapon.name

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.weapons[self.weapon.name] = self.weapon
        who.held = who.held or self.weapon.name
        who.footing.pick_up(self.weapon.name)


@game.hook
def own_words(state: State) -> list[str]:
    lore = state.lore
    return [*lore.armor, *lore.spells, *lore.skills, *lore.stances, *lore.guards, *ATTRIBUTES]


@game.command(
    "lamashtu.arm",
    "{who} wields [a|an|the] {weapon}",
    examples=("ash wields spear",),
    title="Gain or wield a weapon",
    rank="rare",
)
class Arm(Command):
    """Gain a weapon or a shield from the armory."""

    who: Who
    weapon: WeaponName

    def understood(self, table: Table) -> Command:
        who = table.state.creatures[self.who]
        own = who.weapons.get(self.weapon) == table.state.lore.weapons[self.weapon]
        return Draw(self.who, self.weapon) if own else self

    def run(self, table: Table) -> None:
        who = alive(table.state, self.who)
        table.record(WeaponGained(who.name, table.state.lore.weapons[self.weapon]))


@game.event("lamashtu.armor_donned", "{who} puts on new {armor.name}.")
class ArmorDonned(Event):
    who: str
    armor: Annotated[Armor, Library()]

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.armor, who.durability = self.armor, self.armor.durability


@game.command(
    "lamashtu.wear",
    "{who} wears|dons {armor}",
    examples=("ash wears plate",),
    title="Put on armor",
    rank="rare",
)
class Wear(Command):
    """Put on new armor in place of the old. Armor is never mended."""

    who: Who
    # As free text, it makes `secret` refuse the line: what is worn is seen.
    armor: Annotated[Name, Ref("armor", lambda state, _: state.lore.armor, new=True)]

    def understood(self, table: Table) -> Command:
        return Wear(self.who, pick(self.armor, table.state.lore.armor, "armor"))

    def run(self, table: Table) -> None:
        refuse_if_fighting(table.state)
        who, known = alive(table.state, self.who), table.state.lore.armor
        table.record(ArmorDonned(who.name, known[pick(self.armor, known, "armor")]))


@game.event("lamashtu.thing_lost", "{who} no longer has: {name}.", part="name")
class ThingLost(Event):
    """A weapon, armor, a spell or an injury."""

    who: str
    name: Part

    def apply(self, state: State) -> None:
        who, name = state.creatures[self.who], self.name
        if who.weapons.pop(name, None):
            who.footing.pick_up(name)
            who.held = None if who.held == name else who.held
        elif who.spells.pop(name, None):
            if who.footing.prepared and who.footing.prepared.spell == name:
                who.footing.prepared = None
        elif who.armor and who.armor.name == name:
            who.armor, who.durability = None, 0
        else:
            who.injuries.remove(name)


def _things(state: State, name: str) -> list[str]:
    who = state.creatures[name]
    return [*who.weapons, *who.spells, *([who.armor.name] if who.armor else []), *who.injuries]


@game.command(
    "lamashtu.lose",
    "{who} loses|drops|sells [a|an|the|his|her|their] {thing}",
    examples=("ash loses dagger",),
    title="Lose an item",
    rank="rare",
)
class Lose(Command):
    """Be rid of a weapon, armor, a spell or an injury."""

    who: Who
    thing: Annotated[str, Ref("gear, spell or injury", _things, of="who", fragment=True)]

    def run(self, table: Table) -> None:
        table.record(ThingLost(self.who, self.thing))


@game.command(
    "lamashtu.gain",
    "{who} gains|finds|buys [a|an|the] {thing}",
    examples=("ash finds a silver ring", "ash buys a spear"),
    each="who",
    title="Gain an item",
    rank="rare",
)
class Gain(Command):
    """Gain a weapon of the armory, or carry anything else. Either can be `secret`."""

    who: Who
    thing: Annotated[Name, Called("thing"), New("thing")]

    def understood(self, table: Table) -> Command:
        weapon = not isinstance(self.thing, Quoted) and same(self.thing, table.state.lore.weapons)
        return Arm(self.who, weapon) if weapon else self

    def run(self, table: Table) -> None:
        change_count(table, alive(table.state, self.who).name, self.thing, 1)


@game.command(
    "lamashtu.buy",
    "{who} buys [{bought}] {goods} for {count} {thing}",
    examples=("ash buys a spear for 5 silver",),
    title="Buy a weapon",
    rank="typed",
)
class BuyWeapon(Buy):
    """Pay for a weapon of the armory. A second of one name is only carried."""

    def understood(self, table: Table) -> Command:
        state, who = table.state, table.state.creatures.get(self.who)
        loose = not isinstance(self.goods, Quoted) and self.bought == 1
        weapon = loose and same(without_article(self.goods), state.lore.weapons)
        if weapon and who and weapon not in who.weapons:
            return Buy.understood(altered(self, goods=Quoted(weapon)), table)
        goods = Quoted(without_article(self.goods)) if weapon else self.goods
        return Buy(self.who, goods, self.count, self.thing, self.bought).understood(table)

    def run(self, table: Table) -> None:
        state = table.state
        who = alive(state, pick(self.who, state.creatures, "creature"))
        weapon = state.lore.weapons[pick(self.goods, state.lore.weapons, "weapon")]
        change_count(table, who.name, self.thing, -self.count)
        table.record(WeaponGained(who.name, weapon))


@game.command(
    "lamashtu.give",
    "{who} gives|hands [a|an|the|his|her|their] {weapon} to {to}",
    "{who} gives|hands {to} {weapon}",
    "{to} takes [a|an|the] {weapon} from {who}",
    examples=("ash gives dagger to brannoc", "ash takes axe from bandit"),
    title="Hand over a weapon",
    rank="rare",
)
class Give(Command):
    """A weapon changes hands, from the living or the dead."""

    who: Who
    weapon: Annotated[Name, Ref("weapon", lambda state, who: state.creatures[who].weapons, "who")]
    to: Who

    def run(self, table: Table) -> None:
        weapon = table.state.creatures[self.who].weapons[self.weapon]
        if weapon.natural:
            raise Refused(f"{weapon.name} is part of {self.who}.")
        if weapon.name in alive(table.state, self.to).weapons:
            raise Refused(f"{self.to} already has {weapon.name}.")
        table.record(ThingLost(self.who, weapon.name))
        table.record(WeaponGained(self.to, weapon))
