"""What a ruling can set, past the rules."""

from typing import Annotated, Literal

from legendlog.games.mist.consequences import ConsequencesLessened, owe
from legendlog.games.mist.entrances import read_limit
from legendlog.games.mist.fields import (
    Anyone,
    Held,
    Limits,
    OwnTheme,
    ThemeType,
    Which,
    Who,
    Why,
    Wording,
    require,
    themed,
    whose,
)
from legendlog.games.mist.growth import theme_name
from legendlog.games.mist.marking import read_marks, refuse_repeats
from legendlog.games.mist.marks import StatusMarked, TagGained, TagLost, reword
from legendlog.games.mist.quests import retype
from legendlog.games.mist.spending import PowerLeft
from legendlog.games.mist.state import State, Table, game
from legendlog.games.mist.terms import A_RULING, BOXES, PROMISE, TRACK, Ending, Limit
from legendlog.games.mist.tracks import ImprovementsDue, PromiseMarked, QuestEnded, TrackMarked
from legendlog.kit import (
    Called,
    Command,
    Event,
    Library,
    Part,
    Range,
    Refused,
    Shown,
    Words,
    count,
    listed,
    sentence,
)


@game.command(
    "mist.unset_tag",
    "set {who} lacks {tag}",
    examples=('ruling 42 "never earned": set oriel lacks steady hands',),
    ruling=True,
    title="Take a tag off",
)
class UnsetTag(Command):
    """Remove any tag or status."""

    who: Anyone
    tag: Held

    def run(self, table: Table) -> None:
        table.record(TagLost(self.who, self.tag, A_RULING))


@game.event("mist.tag_corrected", tone="correction", part="wording")
class TagCorrected(Event):
    who: str
    tag: Part
    wording: Part
    strong: bool

    def apply(self, state: State) -> None:
        what = f"had “{self.tag}” set to “{self.wording}”{', strengthened' * self.strong}"
        reword(state, self.who, self.tag, self.wording, self.strong, what, A_RULING)

    def told(self) -> str:
        return f"{self.who}'s “{self.tag}” is “{self.wording}”{', strengthened' * self.strong}."


@game.command(
    "mist.set_wording",
    "set {who} tag {tag} [to {wording}] [as {strength}]",
    examples=(
        'ruling 42 "misspelt": set oriel tag steady to sure hands',
        'ruling 42 "the wrong tag": set oriel tag current as plain',
    ),
    ruling=True,
    title="Reword a tag",
)
class SetWording(Command):
    """Reword any tag or status where it stands, or set a power tag as strengthened or plain."""

    who: Anyone
    tag: Held
    wording: Wording | None = None
    strength: Literal["strengthened", "plain"] | None = None

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.who)
        tag, wording = holder.tags[self.tag], self.wording or self.tag
        if not (self.wording or self.strength):
            raise Refused("Say what changes: `to WORDING`, `as strengthened` or `as plain`.")
        if self.strength and tag.kind != "power":
            raise Refused(f"“{tag}” is not a power tag, and only those are strengthened.")
        refuse_repeats(holder.name, [wording], holder.tags.keys() - {tag.name})
        strong = self.strength == "strengthened" if self.strength else tag.strong
        table.record(TagCorrected(holder.name, tag.name, wording, strong))


@game.command(
    "mist.set_status",
    "set {who} status {status} to {boxes}",
    examples=('ruling 42 "one tier too many": set oriel status wounded to 1, 3',),
    ruling=True,
    title="Correct a status",
)
class SetStatus(Command):
    """Set which boxes of a status are marked. The highest is its tier."""

    who: Anyone
    status: Annotated[Wording, Called("status")]
    boxes: tuple[Annotated[int, Range(1, BOXES)], ...]

    def run(self, table: Table) -> None:
        require(table.state, "statuses", "statuses")
        holder = table.state.holder(self.who)
        (mark,) = read_marks(table.state, holder, [f"{self.status}-1"])
        boxes = tuple(sorted(set(self.boxes)))
        table.record(StatusMarked(holder.name, mark.name, boxes, A_RULING))


@game.event("mist.limits_corrected", tone="correction")
class LimitsCorrected(Event):
    who: str
    limits: Annotated[tuple[Limit, ...], Library()]

    def apply(self, state: State) -> None:
        state.stage[self.who].limits = self.limits

    def told(self) -> str:
        return f"The limits of {self.who} are: {listed(self.limits) or 'none'}."


@game.command(
    "mist.set_limits",
    "set {who} limits to {limits}",
    "set {who} without limits",
    examples=('ruling 42 "too frail": set wolf limits to hurt-4, any-5',),
    ruling=True,
    title="Correct the limits",
)
class SetLimits(Command):
    """Replace the limits of an enemy or a challenge."""

    who: Anyone
    limits: Limits = ()

    def run(self, table: Table) -> None:
        if self.who not in table.state.stage:
            raise Refused(f"{self.who} has no limits of their own. For heroes: rule limit = TIER")
        limits = tuple(map(read_limit, self.limits))
        table.record(LimitsCorrected(self.who, limits))


@game.command(
    "mist.set_owed",
    "set {who} owes for {cause} [lessened by {lessened}]",
    examples=('ruling 42 "that was a 9": set oriel owes for "cross the ford"',),
    ruling=True,
    title="Correct Consequences owed",
)
class SetOwed(Command):
    """Add Consequences that should have been owed. `WHO is spared` takes some away."""

    who: Who
    cause: str
    lessened: Annotated[Annotated[int, Range(0, 100)] | None, Shown("lessened by")] = None

    def run(self, table: Table) -> None:
        number = owe(table, self.who, self.cause)
        if self.lessened is not None:
            table.record(ConsequencesLessened(self.who, number, self.lessened))


@game.command(
    "mist.set_tag",
    "set {who} has {kind} {tag} in {theme}",
    examples=('ruling 42 "left off the sheet": set oriel has power keen eyes in trade',),
    ruling=True,
    title="Put a tag in a theme",
)
class SetTag(Command):
    """Add a power tag or a weakness to a theme."""

    who: Who
    kind: Literal["power", "weakness"]
    tag: Wording
    theme: OwnTheme

    def run(self, table: Table) -> None:
        refuse_repeats(self.who, [self.tag], table.state.heroes[self.who].tags)
        table.record(TagGained(self.who, self.tag, self.kind, A_RULING, self.theme))


@game.event("mist.theme_corrected", tone="correction")
class ThemeCorrected(Event):
    who: str
    theme: Words
    into: Words

    def apply(self, state: State) -> None:
        theme = retype(state.holder(self.who), self.theme, self.into)
        state.remember(theme, f"{self.theme} set to {self.into}", A_RULING)

    def told(self) -> str:
        return sentence(f"{whose(self.who, self.theme)} is of the type {self.into}")


@game.command(
    "mist.set_theme",
    "set {who} theme {theme} to {type}",
    examples=('ruling 42 "the wrong type": set oriel theme devotion to Duty',),
    ruling=True,
    title="Correct a theme",
)
class SetTheme(Command):
    """Set a theme's type. All else in it stays."""

    who: Who
    theme: OwnTheme
    type: ThemeType

    def run(self, table: Table) -> None:
        into = theme_name(self.type, table.state.heroes[self.who].themes.keys() - {self.theme})
        table.record(ThemeCorrected(self.who, self.theme, into))


@game.event("mist.fulfillments_corrected", tone="correction")
class FulfillmentsCorrected(Event):
    """How often the Promise track has been filled."""

    who: str
    count: int

    def apply(self, state: State) -> None:
        state.heroes[self.who].fulfillments = self.count

    def told(self) -> str:
        return f"{self.who}'s Promise has been fulfilled {count(self.count, 'time')}."


@game.command(
    "mist.set_figure",
    "set {who} {figure} [in {theme}] [to] {value}",
    examples=('ruling 42 "marked twice": set oriel milestone in trade to 1',),
    ruling=True,
    title="Correct a figure",
)
class SetFigure(Command):
    """Set a theme's improve, milestone, abandon or improvements, or a hero's promise.

    A hero also has fulfillments of the Promise track, and power to spend.
    """

    who: Who
    figure: Literal[
        "improve", "milestone", "abandon", "improvements", "promise", "fulfillments", "power"
    ]
    value: Annotated[int, Range(0, 100)]
    theme: Which | None = None

    def run(self, table: Table) -> None:
        who, theme, value = self.who, self.theme, self.value
        if theme:
            who = themed(table.state, who, theme)[0].name
        most = {"improve": TRACK - 1, "abandon": TRACK - 1, "promise": PROMISE - 1}
        if value > most.get(self.figure, value):
            raise Refused(f"Set at most {most[self.figure]}. The last mark is made in play.")
        match self.figure:
            case "promise" if not theme:
                table.record(PromiseMarked(who, value))
            case "fulfillments" if not theme:
                table.record(FulfillmentsCorrected(who, value))
            case "power" if not theme:
                table.record(PowerLeft(who, value))
            case "improvements" if theme:
                table.record(ImprovementsDue(who, theme, value))
            case "improve" | "milestone" | "abandon" as track if theme:
                table.record(TrackMarked(who, theme, track, value, A_RULING))
            case figure:
                raise Refused(f"{figure.capitalize()} is {'not ' * bool(theme)}set `in` a theme.")


@game.event("mist.quest_corrected", tone="correction")
class QuestCorrected(Event):
    who: str
    theme: Words
    quest: Words

    def apply(self, state: State) -> None:
        theme = state.holder(self.who).themes[self.theme]
        theme.quest, theme.ended = self.quest, None
        state.remember(theme, f"Quest set to “{self.quest}”", A_RULING)

    def told(self) -> str:
        return sentence(f"The Quest of {whose(self.who, self.theme)} is: {self.quest}")


@game.command(
    "mist.set_quest",
    "set {who} quest in {theme} to {quest} [as {ended}]",
    examples=('ruling 42 "misheard": set oriel quest in trade to "Chart the delta"',),
    ruling=True,
    title="Correct a Quest",
)
class SetQuest(Command):
    """Set a theme's Quest, which is still open unless it is set as fulfilled or abandoned."""

    who: Who
    theme: Which
    quest: Why
    ended: Ending | None = None

    def run(self, table: Table) -> None:
        who = themed(table.state, self.who, self.theme)[0].name
        table.record(QuestCorrected(who, self.theme, self.quest))
        if self.ended:
            table.record(QuestEnded(who, self.theme, self.quest, self.ended, A_RULING))
