"""Making heroes: at the prompt, from a TOML file, or from another tool's record."""

from typing import Annotated

from attrs import evolve

from legendlog.games.mist.bonds import add_story_theme, form
from legendlog.games.mist.cards import (
    Belongings,
    FellowshipCard,
    HeroCard,
    Hidden,
    Party,
    ThemeCard,
    bring_status,
    read_party,
)
from legendlog.games.mist.entrances import AddEnemy, AddPlace
from legendlog.games.mist.fields import ThemeType, Who, Why, Wordings
from legendlog.games.mist.growth import SpecialGained, theme_name
from legendlog.games.mist.marking import refuse_repeats
from legendlog.games.mist.marks import TagGained, TagScratched
from legendlog.games.mist.state import Hero, State, Table, Tag, Theme, game
from legendlog.games.mist.terms import (
    A_STORY_THEME,
    FELLOWSHIP,
    FROM_THE_START,
    PROMISE,
    THEMES,
    TRACK,
    Ending,
    TagKind,
    ThemeTrack,
    Until,
)
from legendlog.games.mist.tracks import (
    ImprovementsDue,
    MomentWritten,
    PromiseMarked,
    QuestEnded,
    TrackMarked,
)
from legendlog.kit import (
    Command,
    Event,
    FromFile,
    Name,
    New,
    NoteAttached,
    Part,
    Ref,
    Refused,
    Shown,
    Words,
    altered,
    change_count,
    listed,
    pick,
    refuse_taken,
    same,
    sentence,
)


@game.event("mist.hero_joined")
class HeroJoined(Event):
    who: str
    source: Words | None = None
    """The tool that the hero was brought from."""
    scars: int | None = None

    def apply(self, state: State) -> None:
        state.offstage.pop(self.who, None)
        state.heroes[self.who] = Hero(self.who, scars=self.scars or 0)

    def told(self) -> str:
        return f"{self.who} joins the story{(f', from {self.source}' if self.source else '')}."


@game.event("mist.theme_added")
class ThemeAdded(Event):
    who: str
    theme: Words
    """Its type, numbered if the hero has two of that type."""
    power: tuple[Part, ...]
    weakness: tuple[Part, ...]
    quest: Words

    def apply(self, state: State) -> None:
        hero = state.heroes[self.who]
        theme = hero.themes[self.theme] = Theme(self.theme, self.quest)
        hero.tags |= {name: Tag(name, "power", self.theme) for name in self.power}
        hero.tags |= {name: Tag(name, "weakness", self.theme) for name in self.weakness}
        began = f"began with {', '.join(self.power + self.weakness)}"
        state.remember(theme, began, self.quest and f"Quest: {self.quest}")

    def told(self) -> str:
        tags = f"{', '.join(self.power)}; weakness: {listed(self.weakness) or 'none'}"
        return sentence(f"{self.who}'s {self.theme}: {tags}. Quest: {self.quest or 'none yet'}")


def _add_theme(table: Table, who: str, card: ThemeCard) -> None:
    hero = table.state.heroes[who]
    if not card.power:
        raise Refused(f"{who}'s theme {card.type} has no power tag.")
    refuse_repeats(who, card.power + card.weakness, hero.tags)
    name = theme_name(card.type, (*hero.themes, *hero.story_themes))
    table.record(ThemeAdded(who, name, card.power, card.weakness, card.quest))
    _bring_tracks(table, who, name, card)


def _bring_tracks(table: Table, who: str, name: str, card: ThemeCard | FellowshipCard) -> None:
    tracks: dict[ThemeTrack, int] = {
        "improve": card.improve % TRACK,
        "milestone": card.milestone,
        "abandon": card.abandon,
    }
    for track, marks in tracks.items():
        if marks:
            table.record(TrackMarked(who, name, track, marks, FROM_THE_START))
    if due := (card.improvements or 0) + (card.improve == TRACK):
        table.record(ImprovementsDue(who, name, due))
    for special in card.special or ():
        table.record(SpecialGained(who, name, special))
    if TRACK in (card.milestone, card.abandon):
        how: Ending = "fulfilled" if card.milestone == TRACK else "abandoned"
        table.record(QuestEnded(who, name, card.quest, how, FROM_THE_START))


def _bring_fellowship(table: Table, card: FellowshipCard) -> None:
    shared = table.state.fellowship
    if card.quest and shared.themes[FELLOWSHIP].quest == card.quest:
        return
    power, weakness = (
        tuple(tag for tag in tags if not same(tag, shared.tags))
        for tags in (card.power, card.weakness)
    )
    form(table, power, weakness, card.quest)
    _bring_tracks(table, FELLOWSHIP, FELLOWSHIP, card)
    for typed in card.scratched:
        name = pick(typed, card.power, "power tag", FELLOWSHIP)
        table.record(TagScratched(FELLOWSHIP, same(name, shared.tags) or name, FROM_THE_START))


def _additions(state: State, card: FellowshipCard | None) -> list[Command]:
    """The command for what is new on a card that `_bring_fellowship` passes over for its Quest."""
    shared = state.fellowship
    theme, known = shared.themes[FELLOWSHIP], [*shared.tags, *shared.gone]
    if not (card and card.quest and card.quest == theme.quest):
        return []
    power, weakness = (
        tuple(tag for tag in tags if not same(tag, known)) for tags in (card.power, card.weakness)
    )
    special = tuple(text for text in card.special or () if text not in theme.specials)
    scratched = tuple(tag for tag in card.scratched if tag in power)
    new = FellowshipCard(power, weakness, special=special or None, scratched=scratched)
    return [] if new == FellowshipCard() else [AdoptFellowship(new)]


def _bring_belongings(table: Table, own: Belongings) -> None:
    """What the Fellowship already has stays as it was played here."""
    shared, who = table.state.fellowship, FELLOWSHIP
    before = [*shared.tags]
    for story in own.story_theme:
        for name in (story.name, *story.power, *story.weakness):
            if not same(name, shared.tags):
                kind: TagKind = "weakness" if name in story.weakness else "power"
                table.record(TagGained(who, name, kind, A_STORY_THEME, story.name))
    for name in own.tags:
        if not same(name, shared.tags):
            until: Until | None = "used" if name in own.single_use else None
            table.record(TagGained(who, name, "story", "the Fellowship formed", None, until))
    for name in own.scratched:
        if name in shared.tags and name not in before:
            table.record(TagScratched(who, name, FROM_THE_START))
    for status in own.statuses:
        if not same(status.name, shared.tags):
            bring_status(table, shared, status)
    for note in own.notes:
        if note not in table.state.common.notes.get(who, ()):
            table.record(NoteAttached(who, note))


def _bring_the_rest(table: Table, hero: Hero, card: HeroCard) -> None:
    who, hindrances, bonds = hero.name, card.hindrances or (), card.relationships or ()
    refuse_repeats(who, (*hindrances, *(bond.name for bond in bonds)), hero.tags)
    for name in hindrances:
        table.record(TagGained(who, name, "weakness", FROM_THE_START))
    for bond in bonds:
        table.record(
            TagGained(who, bond.name, "relationship", FROM_THE_START, companion=bond.companion)
        )
    for story in card.story_theme or ():
        add_story_theme(table, hero, story.name, story.power, story.weakness)
    for moment in card.moments or ():
        table.record(MomentWritten(who, moment))
    for note in card.notes or ():
        table.record(NoteAttached(who, note))
    for thing in card.carrying or ():
        change_count(table, who, thing.name, thing.count)


def _refuse_if_taken(state: State, name: str) -> None:
    refuse_taken(name, (FELLOWSHIP, *state.heroes, *state.stage, *state.common.people))


def _admit(table: Table, card: HeroCard, source: str | None = None) -> None:
    state, who = table.state, card.name
    if known := same(who, state.heroes):
        raise Refused(f"{known} is already a hero of this campaign, and stays as played here.")
    _refuse_if_taken(state, who)
    if len(card.theme) + (card.scars or 0) != THEMES:
        raise Refused(f"A hero has exactly {THEMES} themes, and {who} has {len(card.theme)}.")
    table.record(HeroJoined(who, source, card.scars))
    for theme in card.theme:
        _add_theme(table, who, theme)
    hero, shared = state.heroes[who], state.fellowship.tags
    refuse_repeats(who, (*card.backpack, *(status.name for status in card.statuses)), hero.tags)
    once = {pick(name, card.backpack, "story tag", who) for name in card.single_use}
    for name in card.backpack:
        until: Until | None = "used" if name in once else None
        table.record(TagGained(who, name, "story", FROM_THE_START, None, until))
    for status in card.statuses:
        bring_status(table, hero, status)
    _bring_the_rest(table, hero, card)
    for name in card.fellowship:
        if not same(name, shared):
            table.record(TagGained(FELLOWSHIP, name, "fellowship", f"brought by {who}"))
    usable = [tag.name for tag in hero.tags.values() if tag.kind not in ("weakness", "status")]
    for typed in card.scratched:
        name = pick(typed, [*usable, *shared], "power or story tag", who)
        table.record(TagScratched(who if name in usable else FELLOWSHIP, name, FROM_THE_START))
    if card.promise:
        table.record(PromiseMarked(who, card.promise % PROMISE, card.promise == PROMISE))


@game.command(
    "mist.party",
    "party from {party} [only {only}]",
    examples=("party from wayfarers", "party from wayfarers only Oriel, Bram"),
    loads="party",
    title="Load a party",
    rank="rare",
)
class Gather(Command):
    """Bring in the heroes of a TOML file. `wayfarers` holds four that are ready to play."""

    party: Annotated[Party, FromFile(read_party)]
    only: tuple[Name, ...] = ()

    def _chosen(self) -> list[HeroCard]:
        cards = self.party.hero
        names = {pick(name, (card.name for card in cards), "hero") for name in self.only}
        return [card for card in cards if card.name in names or not names]

    def stands_for(self, table: Table) -> list[Command] | None:
        more = _additions(table.state, self.party.fellowship)
        if not (more or any(card.hidden for card in self.party.hero)):
            return None
        seen = evolve(self.party, hero=tuple(evolve(c, hidden=None) for c in self.party.hero))
        secrets = (secret for card in self._chosen() for secret in card.secrets())
        return [Gather(seen, self.only), *more, *secrets]

    def run(self, table: Table) -> None:
        if not self.party.hero:
            raise Refused("That party has nobody in it.")
        if shared := self.party.fellowship:
            _bring_fellowship(table, shared)
        for card in self._chosen():
            _admit(table, card)


@game.command("mist.adopt_fellowship")
class AdoptFellowship(Command):
    """A Fellowship from another tool. `legendlog import` issues it; it has no line."""

    fellowship: FellowshipCard
    belongings: Belongings | None = None
    hidden: Hidden | None = None

    def stands_for(self, table: Table) -> list[Command] | None:
        secrets = self.hidden.commands(FELLOWSHIP) if self.hidden else []
        return [altered(self, hidden=None), *_additions(table.state, self.fellowship), *secrets]

    def run(self, table: Table) -> None:
        _bring_fellowship(table, self.fellowship)
        if self.belongings:
            _bring_belongings(table, self.belongings)


@game.command("mist.adopt")
class Adopt(Command):
    """A hero from another tool. `legendlog import` issues it; it has no line."""

    hero: HeroCard
    source: str
    fellowship: FellowshipCard | None = None

    def stands_for(self, table: Table) -> list[Command] | None:
        shown = altered(self, hero=evolve(self.hero, hidden=None))
        return [shown, *_additions(table.state, self.fellowship), *self.hero.secrets()]

    def run(self, table: Table) -> None:
        _admit(table, self.hero, self.source)
        if self.fellowship:
            _bring_fellowship(table, self.fellowship)


@game.command("mist.hero", "hero {who}", examples=("hero Wren",), joins=True, title="Make a hero")
class Create(Command):
    """Begin a hero, who can act once four themes are given."""

    who: Annotated[Name, New()]

    def run(self, table: Table) -> None:
        _refuse_if_taken(table.state, self.who)
        table.record(HeroJoined(self.who))


@game.command(
    "mist.theme",
    "{who} has theme {type} power|with {power} weakness|weaknesses {weakness} quest {quest}",
    examples=(
        "wren has theme Personality power quick wit, hard to fool weakness can't sit still "
        'quest "Outwit the reeve"',
    ),
    seat="who",
    title="Add a theme",
)
class AddTheme(Command):
    """Give a new hero a theme: Personality, Circumstance, Skill or Trade, Devotion or any other."""

    who: Who
    type: ThemeType
    power: Annotated[Wordings, Shown("power tags")]
    weakness: Wordings
    quest: Why

    def run(self, table: Table) -> None:
        if len(table.state.heroes[self.who].themes) >= THEMES:
            raise Refused(f"{self.who} has all {THEMES} themes. One changes only by evolving.")
        card = ThemeCard(self.type, self.power, self.weakness, self.quest)
        _add_theme(table, self.who, card)


@game.event("mist.hero_returned", "{who} returns to the story.", tone="fate")
class HeroReturned(Event):
    who: str

    def apply(self, state: State) -> None:
        state.heroes[self.who].retired = False


def _gone(state: State, _: str) -> list[str]:
    retired = [hero.name for hero in state.heroes.values() if hero.retired]
    taken = {*state.heroes, *state.common.people}
    return [*retired, *(name for name in state.offstage if name not in taken)]


@game.command("mist.return", "{who} returns", examples=("bram returns",), title="Come back")
class Return(Command):
    """Bring back a hero who left the story, or an earlier enemy or place as it was."""

    who: Annotated[Name, Ref("hero or enemy who left", _gone)]

    def run(self, table: Table) -> None:
        if self.who in table.state.heroes:
            table.record(HeroReturned(self.who))
        elif table.state.offstage[self.who].kind == "place":
            AddPlace(self.who).run(table)
        else:
            AddEnemy(self.who).run(table)
