"""What a ruling can set on a sheet, past the rules."""

from typing import Annotated, Literal

from legendlog.games.rising.state import ATTRIBUTES, State, Status, Table, Who, game
from legendlog.kit import (
    SET_FIGURE,
    SET_STATUS,
    Command,
    Event,
    Name,
    Prose,
    Range,
    Ref,
    Refused,
    Shown,
    Words,
    listed,
    pick,
    same,
)

Figure = Literal[
    "savvy",
    "athletics",
    "weird",
    "max savvy",
    "max athletics",
    "max weird",
    "fame",
    "trauma",
    "rewards due",
    "keywords due",
    "danger",
]
Listing = Literal["keyword", "scar", "debt", "reward"]


@game.event("rising.figure_corrected", "{who}: {figure} is set to {value}.", tone="correction")
class FigureCorrected(Event):
    who: str
    figure: Figure
    value: int

    def apply(self, state: State) -> None:
        if self.figure == "danger":
            obstacle = state.obstacles[self.who]
            obstacle.danger, obstacle.full_danger = (
                self.value,
                max(obstacle.full_danger, self.value),
            )
            return
        who = state.characters[self.who]
        for attribute in ATTRIBUTES:
            if self.figure.endswith(attribute):
                (who.scores if self.figure == attribute else who.maximum)[attribute] = self.value
                return
        setattr(who, self.figure.replace(" ", "_"), self.value)


@game.command(
    "rising.set_figure",
    SET_FIGURE,
    examples=('ruling 42 "the shield was forgotten": set ash athletics 5',),
    ruling=True,
    title="Correct a figure",
)
class SetFigure(Command):
    """Set an attribute, its max, fame, trauma, rewards due, keywords due, or a danger."""

    who: Annotated[Name, Ref("name", lambda state, _: [*state.characters, *state.obstacles])]
    figure: Figure
    value: Annotated[int, Range(0, 1_000)]

    def run(self, table: Table) -> None:
        name, figure, value = self.who, self.figure, self.value
        who = table.state.characters.get(name)
        if (who is None) != (figure == "danger"):
            raise Refused(f"{name} has no {figure}.")
        if who is None and not 1 <= value <= 10:
            raise Refused(f"Danger runs from 1 to 10. To be rid of it: {name} leaves")
        for attribute in ATTRIBUTES:
            if who and figure == attribute and value > (most := who.maximum[attribute]):
                raise Refused(f"{name}'s max {attribute} is {most}. Set that first.")
            if figure == f"max {attribute}" and value < 1:
                raise Refused("A maximum is at least 1.")
            if who and figure == f"max {attribute}" and value < who.scores[attribute]:
                table.record(FigureCorrected(name, attribute, value))
        table.record(FigureCorrected(name, figure, value))


@game.event("rising.status_corrected", "{who} is set to {status}.", tone="correction")
class StatusCorrected(Event):
    who: str
    status: Status

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.held = False
        if who.status == "away":
            who.left_as = self.status
        else:
            who.status = self.status


@game.command(
    "rising.set_status",
    SET_STATUS,
    examples=('ruling 42 "that blow never landed": set ash standing',),
    ruling=True,
    title="Correct a status",
)
class SetStatus(Command):
    """Set a character standing, taken out, fate due, spiritless, dead or legend."""

    who: Who
    status: Status

    def run(self, table: Table) -> None:
        if self.status == "taken out" and not table.state.obstacles:
            raise Refused("With no obstacle there, the one who fell is `fate due`.")
        table.record(StatusCorrected(self.who, self.status))


@game.event("rising.listing_corrected", tone="correction")
class ListingCorrected(Event):
    who: str
    listing: Listing
    entries: tuple[Words, ...]

    def apply(self, state: State) -> None:
        setattr(state.characters[self.who], f"{self.listing}s", list(self.entries))

    def told(self) -> str:
        return f"{self.who}'s {self.listing}s are set to {listed(self.entries) or 'none'}."


@game.command(
    "rising.add_entry",
    "set {who} has {listing} {entry}",
    examples=('ruling 42 "left off the sheet": set ash has keyword brave',),
    ruling=True,
    title="Add a keyword, scar, debt or reward",
)
class AddEntry(Command):
    """Add a keyword, scar, debt or reward."""

    who: Who
    listing: Annotated[Listing, Shown("kind")]
    entry: Prose

    def run(self, table: Table) -> None:
        entries = getattr(table.state.characters[self.who], f"{self.listing}s")
        if known := same(self.entry, entries):
            raise Refused(f"{self.who} already has {known}.")
        table.record(ListingCorrected(self.who, self.listing, (*entries, self.entry)))


@game.command(
    "rising.remove_entry",
    "set {who} lacks {listing} {entry}",
    examples=('ruling 42 "never earned": set ash lacks keyword nimble',),
    ruling=True,
    title="Remove a keyword, scar, debt or reward",
)
class RemoveEntry(Command):
    """Remove a keyword, scar, debt or reward."""

    who: Who
    listing: Annotated[Listing, Shown("kind")]
    entry: Prose

    def run(self, table: Table) -> None:
        entries = list(getattr(table.state.characters[self.who], f"{self.listing}s"))
        entries.remove(pick(self.entry, entries, self.listing, self.who))
        table.record(ListingCorrected(self.who, self.listing, tuple(entries)))
