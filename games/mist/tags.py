"""Gaining, losing, scratching and recovering tags outside a roll."""

from typing import Annotated, Literal

from legendlog.games.mist.fields import (
    Anyone,
    Held,
    Marks,
    NewTags,
    Tiers,
    Toward,
    Who,
    Why,
)
from legendlog.games.mist.marking import (
    Giving,
    expire,
    lower,
    put,
    read_marks,
    refuse_repeats,
)
from legendlog.games.mist.marks import TagGained, TagLost, TagRecovered, TagScratched
from legendlog.games.mist.state import Feature, State, Table, game
from legendlog.games.mist.terms import Until
from legendlog.kit import (
    Command,
    Event,
    Name,
    Part,
    Ref,
    Refused,
    change_count,
    same,
)


@game.command(
    "mist.gain",
    "{who} gains|finds {tags} [until [the] [end of [the]] {until} [ends]] "
    "[toward|towards {toward}] [because {why}]",
    examples=(
        "oriel gains borrowed lantern, dry socks",
        'oriel gains warmed through until the scene ends because "the miller\'s soup"',
        "wolf gains wounded-2 toward hurt",
    ),
    each="who",
    title="Gain a tag or status",
    rank="first",
    rows=("Limits", "Statuses"),
)
class Gain(Giving):
    """Put story tags in a Backpack or on an enemy, a place, a challenge or the Fellowship.

    They may last until the scene or the session ends, or until used. `NAME-TIER` is a status.
    """

    who: Anyone
    tags: Marks
    until: Until | None = None
    why: Why = ""
    toward: Toward | None = None

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.who)
        marks = read_marks(table.state, holder, self.tags)
        if self.until and any(mark.tier for mark in marks):
            raise Refused("A status does not expire. It stays until it is lowered.")
        put(table, holder, marks, self.why, self.until, toward=self.toward)


@game.command(
    "mist.gain_weakness",
    "{who} gains weakness|weaknesses {tags} [because {why}]",
    examples=("fellowship gains weakness quick to quarrel", "wolf gains weakness fears fire"),
    title="Gain a weakness",
    rank="rare",
)
class GainWeakness(Command):
    """Gain tags that only work against their holder: a hero, the Fellowship or a foe."""

    who: Anyone
    tags: NewTags
    why: Why = ""

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.who)
        marks = read_marks(table.state, holder, self.tags)
        for mark in marks:
            if mark.tier or isinstance(holder, Feature):
                put(table, holder, [mark], self.why, helps=isinstance(holder, Feature))
            else:
                table.record(TagGained(self.who, mark.name, "weakness", self.why))


@game.event("mist.tag_sided", part="tag")
class TagSided(Event):
    who: str
    tag: Part
    helps: bool

    def apply(self, state: State) -> None:
        state.holder(self.who).tags[self.tag].helps = self.helps

    def told(self) -> str:
        return f"“{self.tag}” on {self.who} {'helps' if self.helps else 'hinders'} the heroes."


@game.command(
    "mist.favour",
    "{tag} on {who} favours|favors [the] {side}",
    examples=("asleep on ogre favours the heroes",),
    title="Say whom a tag favours",
    rank="rare",
)
class Favour(Command):
    """Say whom a tag or a status favours, for simulations. In a roll, its sign still decides."""

    who: Anyone
    tag: Held
    side: Literal["heroes", "foe", "enemy"]

    def run(self, table: Table) -> None:
        if table.state.holder(self.who).tags[self.tag].kind not in ("story", "status"):
            raise Refused("Only a story tag or a status can favour either side.")
        table.record(TagSided(self.who, self.tag, self.side == "heroes"))


def _held(state: State, who: str) -> list[str]:
    return [*state.holder(who).tags]


def _at_its_tier(state: State, who: str, typed: str) -> str | None:
    """`tired-2` is the status tired, if that is its tier."""
    tags = state.holder(who).tags.values()
    return next((tag.name for tag in tags if tag.boxes and same(typed, [str(tag)])), None)


@game.command(
    "mist.lose",
    "{who} loses|drops|clears|removes {tags} [because {why}]",
    "{who} is no longer {tags} [because {why}]",
    examples=("oriel loses lantern", "oriel loses socks because the river took them"),
    each="who",
    title="Remove a tag",
    asks=True,
)
class Lose(Command):
    """Let story tags or statuses expire."""

    who: Anyone
    tags: tuple[Annotated[str, Ref("tag", _held, "who", fragment=True, beyond=_at_its_tier)], ...]
    why: Why = ""

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.who)
        for name in dict.fromkeys(self.tags):
            if (theme := holder.tags[name].theme) and theme in holder.themes:
                raise Refused(
                    f"“{name}” is part of {theme}, and goes only when that theme evolves."
                )
            table.record(TagLost(holder.name, name, self.why))


@game.command(
    "mist.give",
    "{who} gives {tag} to {to}",
    "{who} gives {to} {tag}",
    examples=("oriel gives lantern to bram",),
    seat="who",
    title="Hand over a tag",
    rank="rare",
)
class Give(Command):
    """Move a story tag to another hero's Backpack, or to a person."""

    who: Who
    tag: Held
    to: Annotated[
        Name, Ref("hero or person", lambda state, _: [*state.heroes, *state.common.people])
    ]

    def run(self, table: Table) -> None:
        who, to = self.who, self.to
        tag = table.state.heroes[who].tags[self.tag]
        if tag.kind != "story" or tag.scratched:
            raise Refused(f"“{tag}” cannot change hands: only an unscratched story tag can.")
        if to == who:
            raise Refused(f"{who} already has it.")
        hero = to in table.state.heroes
        # A person may be hidden, so the giver's sheet does not name them.
        table.record(TagLost(who, tag.name, f"given to {to}" if hero else "given away"))
        if hero:
            refuse_repeats(to, [tag.name], table.state.heroes[to].tags)
            table.record(TagGained(to, tag.name, "story", f"given by {who}", None, tag.until))
        else:
            change_count(table, to, tag.name, 1)


@game.command(
    "mist.scratch",
    "{who} scratches {tag} [because {why}]",
    examples=("oriel scratches lantern",),
    title="Scratch",
    asks=True,
)
class Scratch(Command):
    """Put a tag out of use until it is recovered."""

    who: Anyone
    tag: Held
    why: Why = ""

    def run(self, table: Table) -> None:
        scratch_out(table, self.who, self.tag, self.why)


def scratch_out(table: Table, who: str, name: str, why: str) -> None:
    tag = table.state.holder(who).tags[name]
    if tag.kind in ("weakness", "status"):
        raise Refused(f"“{tag}” is a {tag.kind}, and cannot be scratched.")
    if tag.scratched:
        raise Refused(f"“{tag}” is already scratched.")
    table.record(TagScratched(who, name, why))


@game.command(
    "mist.recover",
    "{who} recovers|heals|lowers|reduces [from] {tag} [by {tiers}] [because {why}]",
    examples=("oriel recovers lantern", "oriel recovers from wounded by 2"),
    title="Recover",
)
class Recover(Command):
    """Bring back a scratched tag, or lower a status, by 1 unless you say."""

    who: Anyone
    tag: Held
    tiers: Tiers | None = None
    why: Why = ""

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.who)
        tag = holder.tags[self.tag]
        if tag.boxes:
            lower(table, holder, tag, self.tiers or 1, self.why)
        elif self.tiers:
            raise Refused(f"“{tag}” is not a status, and has no tiers.")
        elif tag.scratched:
            table.record(TagRecovered(holder.name, tag.name, self.why))
        else:
            raise Refused(f"“{tag}” is not scratched. To be rid of it: {holder.name} loses {tag}")


@game.hook
def session_ends(table: Table) -> None:
    expire(table, "session")
