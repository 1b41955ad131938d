"""Gear, magic and helpers."""

from typing import Annotated

from legendlog.games.rising.state import (
    Attribute,
    Carried,
    Item,
    ItemKind,
    State,
    Supply,
    Table,
    Who,
    game,
    in_play,
    standing,
)
from legendlog.games.rising.worlds import stocked
from legendlog.kit import (
    Command,
    Event,
    Library,
    Name,
    New,
    Part,
    Range,
    Ref,
    Refused,
    Shown,
    change_count,
    same,
)


@game.event("rising.item_gained", tone="good", part="name")
class ItemGained(Event):
    who: str
    item: Annotated[Item, Library()]

    @property
    def name(self) -> str:
        return self.item.name

    def apply(self, state: State) -> None:
        state.characters[self.who].items[self.name] = self.item

    def told(self) -> str:
        about = ", ".join(filter(None, (self.item.kind, self.item.effect)))
        return f"{self.who} gains {self.name} (new {about})."


@game.event("rising.item_lost", "{who} no longer has {name}.", part="name")
class ItemLost(Event):
    who: str
    name: Part

    def apply(self, state: State) -> None:
        del state.characters[self.who].items[self.name]


def _refuse_if_owned(state: State, who: str, name: str) -> None:
    character = in_play(state, who)
    if owned := same(name, [*character.items, *character.keywords]):
        raise Refused(
            f"{who} already has {owned}. Give this one another name, or type: "
            f"{who} gains another {owned}"
        )


@game.command(
    "rising.gain",
    "{who} gains|finds {name} [as {kind}] [protects {protects}] [aids {aids}] [by {by}]",
    examples=(
        'ash gains "Oak shield" protects athletics by 2',
        "bryn gains Old Mabb as helper aids savvy",
    ),
    each="who",
    title="Gain an item",
)
class Gain(Command):
    """Gain gear, magic or a helper. It may lower harm to an attribute, or rolls that use it."""

    who: Who
    name: Annotated[Supply, New("thing"), Shown("item")]
    kind: ItemKind = "gear"
    protects: Attribute | None = None
    aids: Attribute | None = None
    by: Annotated[int, Range(1, 20), Shown("by how much")] = 1

    def run(self, table: Table) -> None:
        _refuse_if_owned(table.state, self.who, self.name)
        item = Item(self.name, self.kind, self.protects, self.aids, self.by)
        table.record(ItemGained(self.who, stocked(table.state.world, item)))


@game.command(
    "rising.lose",
    "{who} loses|drops|eats|drinks {item}",
    examples=("ash loses rope",),
    title="Lose an item",
    asks=True,
)
class Lose(Command):
    """Lose, spend or part with gear, magic or a helper."""

    who: Who
    item: Carried

    def run(self, table: Table) -> None:
        table.record(ItemLost(self.who, self.item))


def _hand_over(table: Table, who: str, name: str, to: str) -> None:
    item = table.state.characters[who].items[name]
    if to in table.state.common.people:
        table.record(ItemLost(who, name))
        change_count(table, to, name, 1)
    else:
        _refuse_if_owned(table.state, to, name)
        table.record(ItemLost(who, name))
        table.record(ItemGained(to, item))


@game.command(
    "rising.give",
    "{who} gives {item} to {to}",
    "{who} gives {to} {item}",
    examples=("ash gives rope to bryn",),
    seat="who",
    title="Hand over an item",
)
class Give(Command):
    """Hand something over."""

    who: Who
    item: Carried
    to: Annotated[
        Name, Ref("character", lambda state, _: [*state.characters, *state.common.people])
    ]

    def run(self, table: Table) -> None:
        standing(table.state, self.who)
        _hand_over(table, self.who, self.item, self.to)


@game.command(
    "rising.take",
    "{to} takes {item} from {who}",
    examples=("bryn takes rope from ash",),
    title="Take an item",
    rank="rare",
)
class Take(Command):
    """Take something from another character, such as one who has fallen."""

    who: Annotated[Who, Shown("from whom")]
    item: Carried
    to: Annotated[Who, Shown("who takes it")]

    def run(self, table: Table) -> None:
        standing(table.state, self.to)
        _hand_over(table, self.who, self.item, self.to)
