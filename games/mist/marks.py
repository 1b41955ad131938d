"""Tags and statuses come and go."""

from legendlog.games.mist.state import Holder, State, Tag, game
from legendlog.games.mist.terms import (
    A_STORY_THEME,
    FROM_THE_START,
    WAS_HIDDEN,
    TagKind,
    Until,
)
from legendlog.kit import Event, Named, Part, Told, Words, sentence

LASTS = {"scene": "until the scene ends", "session": "until the session ends", "used": "one use"}


def _remember(state: State, holder: Holder, tag: Tag, what: str, why: str) -> None:
    """A theme keeps the history of its own tags."""
    if theme := holder.themes.get(holder.theme_of(tag) or ""):
        state.remember(theme, what, why)


def _gain(state: State, holder: Holder, tag: Tag, why: str) -> None:
    gained = "gained the weakness" if tag.kind == "weakness" else "gained"
    _remember(state, holder, tag, f"{gained} “{tag.name}”", why)
    holder.tags[tag.name] = tag


def reword(state: State, who: str, name: str, into: str, strong: bool, what: str, why: str) -> None:
    holder = state.holder(who)
    tag = holder.tags[name]
    tag.name, tag.strong = into, strong
    holder.tags = {each.name: each for each in holder.tags.values()}
    holder.gone[name] = what, why
    _remember(state, holder, tag, what, why)


def because(text: str, why: str) -> str:
    return f"{text} ({why})." if why else sentence(text)


def _gains(who: str, tag: str, why: str, until: Until | None) -> Told:
    lasts = f" ({LASTS[until]})" if until else ""
    return Told(
        f"{who} gains the new tag “{tag}”{lasts}.", "quiet" if why == FROM_THE_START else "plain"
    )


@game.event("mist.tag_gained", part="loose")
class TagGained(Event):
    who: str
    tag: Part
    kind: TagKind
    why: str
    theme: Words | None = None
    until: Until | None = None
    helps: bool | None = None
    companion: Named | None = None

    @property
    def loose(self) -> str | None:
        """Only a tag outside the themes can be secret."""
        return None if self.theme else self.tag

    def apply(self, state: State) -> None:
        tag = Tag(self.tag, self.kind, self.theme, self.until, helps=self.helps)
        tag.companion = self.companion
        _gain(state, state.holder(self.who), tag, self.why)

    def told(self) -> Told:
        if self.theme:
            what = "the weakness" if self.kind == "weakness" else "the power tag"
            theme = f"story theme “{self.theme}”" if self.why == A_STORY_THEME else self.theme
            return Told(f"{self.who}'s {theme} gains {what} “{self.tag}”.", "good")
        if self.kind == "relationship":
            companion = f" with {self.companion}" if self.companion else ""
            return Told(f"{self.who} has a relationship{companion}: “{self.tag}”.")
        if self.kind == "weakness":
            return Told(f"{self.who} gains “{self.tag}”, which only hinders.", "bad")
        return _gains(self.who, self.tag, self.why, self.until)


@game.event("mist.tag_placed", about="on", part="tag")
class TagPlaced(Event):
    """A story tag on an enemy, a place or a challenge."""

    on: str
    tag: Part
    why: str
    until: Until | None = None
    helps: bool | None = None

    def apply(self, state: State) -> None:
        tag = Tag(self.tag, "story", None, self.until, helps=self.helps)
        _gain(state, state.stage[self.on], tag, self.why)

    def stays_hidden(self) -> bool:
        return self.why == WAS_HIDDEN

    def told(self) -> Told:
        if self.helps:
            return Told(f"{self.on} gains “{self.tag}”, which favours the heroes.", "good")
        return _gains(self.on, self.tag, self.why, self.until)


@game.event("mist.tag_lost", part="tag")
class TagLost(Event):
    who: str
    tag: Part
    why: Words

    def apply(self, state: State) -> None:
        holder = state.holder(self.who)
        tag = holder.tags.pop(self.tag)
        holder.gone[tag.name] = (what := f"lost “{tag.name}”"), self.why
        _remember(state, holder, tag, what, self.why)

    def told(self) -> str:
        return because(f"{self.who} loses “{self.tag}”", self.why)


@game.event("mist.tag_scratched", part="tag")
class TagScratched(Event):
    who: str
    tag: Part
    why: Words

    def apply(self, state: State) -> None:
        holder = state.holder(self.who)
        holder.tags[self.tag].scratched = True
        _remember(state, holder, holder.tags[self.tag], f"scratched “{self.tag}”", self.why)

    def told(self) -> str:
        return because(f"{self.who} scratches “{self.tag}”", self.why)


@game.event("mist.tag_recovered", "{who} recovers “{tag}”.", tone="good", part="tag")
class TagRecovered(Event):
    who: str
    tag: Part
    why: Words

    def apply(self, state: State) -> None:
        holder = state.holder(self.who)
        holder.tags[self.tag].scratched = False
        _remember(state, holder, holder.tags[self.tag], f"recovered “{self.tag}”", self.why)


@game.event("mist.status_marked", part="status")
class StatusMarked(Event):
    who: str
    status: Part
    boxes: tuple[int, ...]
    """All that are now marked, rising. With none, the status is gone."""
    why: str
    helps: bool | None = None

    def apply(self, state: State) -> None:
        holder = state.holder(self.who)
        if not self.boxes:
            del holder.tags[self.status]
            return
        was = holder.tags.get(self.status) or Tag(self.status, "status", helps=self.helps)
        status = Tag(self.status, "status", boxes=self.boxes, helps=was.helps, limit=was.limit)
        holder.tags[self.status] = status

    def stays_hidden(self) -> bool:
        return self.why == WAS_HIDDEN

    def told(self) -> str:
        if self.boxes:
            return f"{self.who} now has {self.status}-{self.boxes[-1]}."
        return f"{self.who} is rid of {self.status}."
