"""People and places, notes, new names, and characters who are away for a while."""

import re
from typing import Annotated, Any, Literal

from attrs import evolve

from legendlog.engine.common.fields import Anyone, Text
from legendlog.engine.declaring.command import Command, Quoted, Ref, Rest, Shown
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import matches, plain, refuse_taken
from legendlog.events.base import Event, Told
from legendlog.events.common import NameChanged, NoteMade
from legendlog.events.errors import Refused
from legendlog.events.fields import Name, Prose, Words
from legendlog.projections.sheet import Section, Sheet, sections
from legendlog.projections.state import Absence, Person, State, renamed
from legendlog.projections.wording import sentence

_ON = re.compile(r"(?:on|about)\s+[\"“]?([^:\"“”]{1,60}?)[\"”]?\s*:\s+(\S.*)", re.IGNORECASE)
_GOES: dict[Absence, str] = {"sitting out": "sits out", "fled": "flees", "retired": "retires"}

Description = Annotated[Prose, Rest()]


@COMMON.command(
    "note", "note {text}", examples=("note The ferryman wants paying in salt.",), title="Note"
)
class Note(Command):
    """Write something into the story."""

    text: Annotated[Text, Shown("note")]

    def understood(self, table: Table[Any]) -> Command:
        found = None if isinstance(self.text, Quoted) else _ON.fullmatch(self.text)
        return NoteOn(found[1], found[2]).understood(table) if found else self

    def run(self, table: Table[Any]) -> None:
        table.report(NoteMade, self.text)


@COMMON.event(
    "note.attached", "Note on {who}: {text}", tone="note", part="text", private=True, wide=False
)
class NoteAttached(Event):
    """A note was written on a sheet."""

    who: str
    text: Words

    def apply(self, state: State) -> None:
        state.common.notes.setdefault(self.who, []).append(self.text)


@COMMON.command(
    "note_on",
    "about {who} : {text}",
    examples=("about Mabb: She keeps the ferry.", "secret about Mabb: She sank the last one."),
    title="Note on someone",
    rank="rare",
)
class NoteOn(Command):
    """Write a note on a person, a place or a thing. It stays on their sheet.

    `note on NAME: TEXT` does the same.
    """

    who: Annotated[Name, Shown("about whom")]
    text: Annotated[Text, Shown("note")]

    def understood(self, table: Table[Any]) -> Command:
        state = table.state
        known = {*table.game.projector.names(state), *state.common.notes, *state.common.prepared}
        words = f" {plain(self.who)} "
        found = [name for name in matches(self.who, known) if words in f" {plain(name)} "]
        if len(found) > 1 and not isinstance(self.who, Quoted):
            raise Refused(f"“{self.who}” could be {' or '.join(sorted(found))}. Type more of it.")
        literal = isinstance(self.who, Quoted) and words.strip() not in map(plain, found)
        return NoteOn(found[0] if found and not literal else self.who, self.text)

    def run(self, table: Table[Any]) -> None:
        table.record(NoteAttached(self.who, self.text))


@COMMON.command(
    "handout",
    "handout {who} : {text}",
    examples=("prepare handout The letter: Come at dusk, and come alone.",),
    enters="who",
    title="Handout",
    rank="rare",
)
class HandOut(Command):
    """Give the players something to read, such as a letter. It can be prepared ahead."""

    who: Name
    text: Annotated[Text, Shown("what it says")]

    def run(self, table: Table[Any]) -> None:
        table.record(HandedOut(self.who, self.text))


@COMMON.event("handout.given", "Handout, {who}: {text}", tone="note", wide=False)
class HandedOut(Event):
    who: str
    text: Words

    def apply(self, state: State) -> None:
        state.common.notes.setdefault(self.who, []).append(self.text)


@COMMON.event("person.introduced")
class PersonIntroduced(Event):
    who: str
    kind: Literal["person", "place"]
    about: Words

    def apply(self, state: State) -> None:
        state.common.people[self.who] = Person(self.who, self.kind, self.about)

    def told(self) -> Told:
        about = f": {self.about}" if self.about else ""
        return Told(sentence(f"A new {self.kind}, {self.who}{about}"), "note")


@COMMON.sheets(lambda state: state.common.people)
def _person(state: State, person: Person) -> Sheet:
    return Sheet(
        person.name, person.kind, person.status, sections(Section("About", (), note=person.about))
    )


def _introduce(table: Table[Any], who: str, kind: Literal["person", "place"], about: str) -> None:
    refuse_taken(who, table.game.projector.sheet_names(table.state))
    table.record(PersonIntroduced(who, kind, about))


@COMMON.command(
    "npc",
    "npc {who} [: {about}]",
    examples=("npc Old Mabb: keeps the ferry",),
    enters="who",
    title="New person",
    rank="rare",
)
class Introduce(Command):
    """Bring in a person who is no enemy. They last between scenes, and can hold things."""

    who: Name
    about: Description = ""

    def run(self, table: Table[Any]) -> None:
        _introduce(table, self.who, "person", self.about)


@COMMON.command(
    "location",
    "location|place {who} [: {about}]",
    examples=("location Saltmarket: where the road ends",),
    enters="who",
    title="New location",
    rank="rare",
)
class Locate(Command):
    """Bring in a place that lasts between scenes."""

    who: Name
    about: Description = ""

    def run(self, table: Table[Any]) -> None:
        _introduce(table, self.who, "place", self.about)


@COMMON.event("person.changed")
class PersonChanged(Event):
    who: str
    status: Literal["", "dead", "gone"]

    def apply(self, state: State) -> None:
        state.common.people[self.who] = evolve(state.common.people[self.who], status=self.status)

    def told(self) -> Told:
        return Told(
            f"{self.who} is {self.status or 'back'}.", "fate" if self.status == "dead" else "note"
        )


@COMMON.command(
    "depart",
    "{who} leaves",
    "{who} dies {dead}",
    "{who} is gone",
    "{who} is dead|killed|slain {dead}",
    examples=("mabb dies",),
    title="Leave the story or die",
    rank="last",
)
class Depart(Command):
    """A person dies or leaves the story. Their sheet stays, and `NAME returns` undoes it."""

    who: Annotated[Name, Ref("person", lambda state, _: state.common.people)]
    dead: Annotated[bool, Shown("dies")] = False

    def run(self, table: Table[Any]) -> None:
        table.record(PersonChanged(self.who, "dead" if self.dead else "gone"))


@COMMON.on(NameChanged)
def _rename(event: NameChanged, state: State) -> None:
    renamed(state, Any, event.who, event.name)


@COMMON.command(
    "rename",
    "rename {who} to|as {name}",
    examples=("rename NAME to Wren",),
    title="Rename",
    rank="rare",
)
class Rename(Command):
    """Give a character, a foe or a person another name. All that was theirs follows them."""

    who: Anyone
    name: Annotated[Name, Shown("new name")]

    def run(self, table: Table[Any]) -> None:
        state = table.state
        if self.name == self.who:
            raise Refused(f"That is already {self.who}'s name.")
        names = {*table.game.projector.names(state), *state.common.counts, *state.common.notes}
        refuse_taken(self.name, names - {self.who})
        table.record(NameChanged(self.who, self.name))
        if self.name not in table.game.projector.sheet_names(state):
            raise Refused(f"{self.who} cannot be renamed.")


@COMMON.event("character.left")
class Left(Event):
    """A character sat out, fled or retired, and is now in `state.common.away`."""

    who: str
    how: Absence

    def apply(self, state: State) -> None:
        state.common.away[self.who] = self.how

    def told(self) -> Told:
        return Told(f"{self.who} {_GOES[self.how]}.", "fate" if self.how == "retired" else "note")


@COMMON.event("character.returned", "{who} is back.", tone="note")
class Returned(Event):
    """A character who was away is back in play."""

    who: str

    def apply(self, state: State) -> None:
        del state.common.away[self.who]


def _leave(table: Table[Any], who: str, how: Absence) -> None:
    sheet = table.game.projector.sheet(table.state, who)
    if not (sheet and sheet.seat):
        raise Refused(f"Only a player's character {_GOES[how]}, and {who} is none.")
    if table.state.common.away.get(who) in (how, "retired"):
        raise Refused(f"{who} is already away. `{who} returns` brings them back.")
    table.record(Left(who, how))
    table.game.hooks.left(table, who)


@COMMON.command(
    "sit_out",
    "{who} sits out",
    "{who} is absent|away",
    examples=("NAME sits out",),
    title="Sit out",
    rank="last",
)
class SitOut(Command):
    """A character is away: they have no turns, take no harm and earn nothing, until they return."""

    who: Anyone

    def run(self, table: Table[Any]) -> None:
        _leave(table, self.who, "sitting out")


@COMMON.command(
    "run_away",
    "{who} flees",
    "{who} runs away",
    examples=("NAME flees",),
    title="Flee",
    rank="last",
)
class RunAway(Command):
    """One character flees, and is away until they return."""

    who: Anyone

    def run(self, table: Table[Any]) -> None:
        _leave(table, self.who, "fled")


@COMMON.command("retire", "{who} retires", examples=("NAME retires",), title="Retire", rank="last")
class Retire(Command):
    """A character leaves the story, and keeps their sheet."""

    who: Anyone

    def run(self, table: Table[Any]) -> None:
        _leave(table, self.who, "retired")


@COMMON.command(
    "return", "{who} returns", "{who} is back", examples=("NAME returns",), title="Come back"
)
class Return(Command):
    """A character who sat out, fled or retired is back."""

    who: Anyone

    def run(self, table: Table[Any]) -> None:
        common = table.state.common
        if self.who in common.away:
            bring_back(table, self.who)
        elif self.who in common.people and common.people[self.who].status:
            table.record(PersonChanged(self.who, ""))
        else:
            raise Refused(f"{self.who} is not away.")


def bring_back(table: Table[Any], who: str) -> None:
    """Return a character who is away, and run the game's `returned` hook."""
    table.record(Returned(who))
    table.game.hooks.returned(table, who)


@COMMON.command(
    "remark",
    "{who} is {words}",
    examples=("mabb is angry",),
    title="Note how someone is",
    rank="typed",
)
class Remark(Command):
    """Note how a person or a place now is."""

    who: Anyone
    words: Name

    def understood(self, table: Table[Any]) -> Command:
        if self.who not in table.state.common.people:
            raise Refused(
                f"No rule makes {self.who} {self.words}. To write it on the sheet: "
                f"note on {self.who}: {self.words}"
            )
        return NoteOn(self.who, self.words)

    def stands_for(self, table: Table[Any]) -> list[Command]:
        return [self.understood(table)]
