"""Writing numbers and tags on a sheet, and rubbing them out."""

from collections.abc import Iterable
from typing import Annotated

from legendlog.games.freeform.creatures import Traits
from legendlog.games.freeform.state import (
    Creature,
    Gained,
    Receiver,
    State,
    Table,
    Value,
    Who,
    a_maximum,
    game,
)
from legendlog.games.freeform.traits import Trait, list_as_meant, read_traits, refuse_unless_it_fits
from legendlog.kit import (
    LASTING,
    SET_FIGURE,
    Command,
    Event,
    Figure,
    Name,
    New,
    Part,
    Quoted,
    Ref,
    Refused,
    Shown,
    Timed,
    Words,
    change_count,
    pass_timer,
    same,
)


@game.event("freeform.figure_set", part="label")
class FigureSet(Event):
    who: str
    label: Part
    figure: Figure

    def apply(self, state: State) -> None:
        state.creatures[self.who].figures[self.label] = self.figure

    def told(self) -> str:
        return f"{self.who} has {Trait(self.label, self.figure)}."


@game.event("freeform.tag_gained", "{who} gains the new tag {label}.", part="label")
class TagGained(Event):
    who: str
    label: Part

    def apply(self, state: State) -> None:
        tags = state.creatures[self.who].tags
        tags += [self.label] * (self.label not in tags)


@game.event("freeform.tag_lost", "{who} loses the tag {label}.", part="label")
class TagLost(Event):
    who: str
    label: Part

    def apply(self, state: State) -> None:
        state.creatures[self.who].tags.remove(self.label)
        state.stop_timers(self.who, self.label)


@game.hook
def time_is_up(table: Table, who: str, label: str) -> None:
    table.record(TagLost(who, label))


@game.event("freeform.dice_set", "{who} has {label} {dice}.", part="label")
class DiceSet(Event):
    who: str
    label: Part
    dice: Words

    def apply(self, state: State) -> None:
        state.creatures[self.who].dice[self.label] = self.dice


@game.event("freeform.figure_erased", "{who} no longer has {label}.", part="label")
class FigureErased(Event):
    who: str
    label: Part

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        del (who.dice if self.label in who.dice else who.figures)[self.label]


def _refuse_if_there(who: Creature, label: str, others: Iterable[str]) -> None:
    if known := same(label, others):
        raise Refused(f"{who.name} has {known} already. First: remove {known} from {who.name}")


def put(table: Table, who: Creature, label: str, figure: Figure) -> None:
    if tag := same(label, who.tags):
        raise Refused(f"{tag} is a tag of {who.name}'s. First: {who.name} loses {tag}")
    _refuse_if_there(who, label, who.dice)
    label = same(label, who.figures) or label
    if old := who.figures.get(label):
        kept = figure.most or old.most, figure.clock or old.clock, figure.refills or old.refills
        figure = Figure(figure.value, *kept)
    refuse_unless_it_fits(label, figure)
    table.record(FigureSet(who.name, label, figure))


def _tag(table: Table, who: Creature, label: str) -> None:
    if known := same(label, who.figures):
        raise Refused(f"{who.name}'s {known} is a number. Say how much: {who.name} gains 1 {known}")
    if known := same(label, who.tags):
        raise Refused(f"{who.name} already has the tag {known}.")
    _refuse_if_there(who, label, who.dice)
    table.record(TagGained(who.name, label))


@game.command(
    "freeform.has",
    "{who} has {has}",
    examples=("thorin has hp 30/30, speed 25",),
    each="who",
    title="Add numbers or counters",
    rank="rare",
)
class Have(Command):
    """Add numbers, counters, clocks and tags to a sheet, or set those that are there."""

    who: Who
    has: Traits

    def understood(self, table: Table) -> Command:
        if isinstance(self.has, Quoted):
            return Have(self.who, f'"{self.has}"')
        for trait in read_traits(self.has):
            if trait.figure and (advice := a_maximum(table.state, self.who, trait.label)):
                raise Refused(advice)
        return Have(self.who, list_as_meant(self.has, table.state.creatures[self.who].figures))

    def run(self, table: Table) -> None:
        if not (traits := read_traits(self.has)):
            raise Refused(f"Say what {self.who} has, as in: hp 24/24, strength 3")
        who = table.state.creatures[self.who]
        for trait in traits:
            if trait.figure:
                put(table, who, trait.label, trait.figure)
            elif trait.dice:
                _refuse_if_there(who, trait.label, [*who.figures, *who.tags])
                label = same(trait.label, who.dice) or trait.label
                table.record(DiceSet(who.name, label, trait.dice))
            else:
                _tag(table, who, trait.label)


@game.command(
    "freeform.set",
    SET_FIGURE,
    "{who} has {value} {figure}",
    "{who} is at {value} {figure}",
    "{who} has no {figure}",
    examples=("set thorin hp to 20",),
    title="Set a figure",
    rank="rare",
)
class Set(Command):
    """Set a number or a counter. To put a slip right, give it within a `ruling`."""

    who: Who
    figure: Gained
    value: Value = 0

    def run(self, table: Table) -> None:
        put(table, table.state.creatures[self.who], self.figure, Figure(self.value))


@game.command(
    "freeform.tag",
    "{who} gains|is|finds {tag} " + LASTING,
    examples=(
        "thorin is poisoned",
        "thorin gains silver key",
        "mira is blessed for 3 rounds",
        "mira is dazed until the end of her next turn",
    ),
    seat="who",
    each="who",
    title="Add a tag",
)
class AddTag(Timed):
    """Put a tag on a sheet: a condition, a thing, or anything else.

    With a time, it ends by itself. A tag that is there already gets the new time.
    """

    who: Who
    tag: Annotated[Name, New("thing")]

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        held = same(self.tag, who.tags) if self.rounds or self.edge else None
        if not held:
            _tag(table, who, self.tag)
        self.time(table, self.who, held or self.tag)


ATag = Annotated[Name, Ref("tag", lambda state, who: state.creatures[who].tags, of="who")]


@game.command(
    "freeform.untag",
    "{who} loses|drops|eats|drinks {tag}",
    "{who} is no longer {tag}",
    "{who} is not {tag}",
    examples=("thorin is no longer poisoned",),
    seat="who",
    each="who",
    title="Remove a tag",
    asks=True,
)
class RemoveTag(Command):
    """Take a tag off a sheet."""

    who: Who
    tag: ATag

    def run(self, table: Table) -> None:
        table.record(TagLost(self.who, self.tag))


@game.command(
    "freeform.give",
    "{who} gives {tag} to {to}",
    "{who} gives {to} {tag}",
    examples=("thorin gives silver key to mira",),
    seat="who",
    title="Hand over a tag",
    rank="rare",
)
class GiveTag(Command):
    """Hand over something that is a tag."""

    who: Who
    tag: ATag
    to: Receiver

    def run(self, table: Table) -> None:
        # A secret tag stays secret only if its loss comes before its gain.
        lost_first = table.state.rules.revision >= 2 and self.to != self.who
        timer = table.state.timer(self.who, self.tag)
        if lost_first:
            table.record(TagLost(self.who, self.tag))
        if self.to in table.state.creatures:
            _tag(table, table.state.creatures[self.to], self.tag)
            pass_timer(table, timer, self.to)
        else:
            change_count(table, self.to, self.tag, 1)
        if not lost_first:
            table.record(TagLost(self.who, self.tag))


def _labels(state: State, who: str) -> list[str]:
    holder = state.creatures[who]
    return [*holder.figures, *holder.dice, *holder.tags]


@game.command(
    "freeform.erase",
    "remove {label} from {who}",
    examples=("remove speed from thorin",),
    title="Erase a figure",
    rank="last",
)
class Erase(Command):
    """Take a number, a counter, a clock, dice or a tag off a sheet."""

    who: Who
    label: Annotated[Name, Ref("number or tag", _labels, of="who"), Shown("figure or tag")]

    def run(self, table: Table) -> None:
        is_tag = self.label in table.state.creatures[self.who].tags
        table.record((TagLost if is_tag else FigureErased)(self.who, self.label))
