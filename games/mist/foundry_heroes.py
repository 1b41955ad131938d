"""Heroes and Fellowships from the game's Foundry systems."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from attrs import define, evolve

from legendlog.games.mist.actors import (
    Found,
    Gathering,
    Node,
    as_notes,
    cut_to,
    engine_tags,
    v2_effects,
    v2_tag,
)
from legendlog.games.mist.cards import (
    Belongings,
    FellowshipCard,
    HeroCard,
    Hidden,
    Relationship,
    Status,
    StoryTheme,
    ThemeCard,
)
from legendlog.games.mist.foundry_markup import as_words
from legendlog.games.mist.heroes import Adopt, AdoptFellowship
from legendlog.games.mist.terms import PROMISE, THEMES, TRACK
from legendlog.kit import BadInput, Command, same

_LOOSE = "story_tag", "status_tag", "status_card"
_ROTE_TEXTS = {"description": "", "success": ", on a success", "consequences": ", its Consequences"}


def _texts(*texts: str) -> tuple[str, ...]:
    return tuple(as_notes(*map(as_words, texts)))


@define
class _Theme:
    kind: Literal["own", "story", "shared"]
    type: str
    power: list[Found]
    weakness: list[Found]
    quest: str
    tracks: tuple[Node, Node, Node]
    special: list[Node]

    def card(self, tags: Gathering) -> ThemeCard:
        weakness = (Found(tag.name) for tag in self.weakness)
        improve, milestone, abandon = (track.marks(TRACK) for track in self.tracks)
        return ThemeCard(
            cut_to(self.type, 55) or "Theme",
            tags.names(self.power),
            tags.names(weakness),
            cut_to(self.quest, 500),
            improve,
            milestone,
            abandon,
            _texts(*(each.titled() for each in self.special)) or None,
        )


class _Hero(NamedTuple):
    themes: list[_Theme]
    loose: list[Found]
    bonds: list[tuple[Found, str]]
    promise: Node
    moments: list[str]
    notes: list[Node]
    more_notes: list[tuple[str, Node]]
    """Each under a heading, which is kept even where there is no text."""


def _engine_theme(item: Node, kind: Literal["own", "story", "shared"]) -> _Theme:
    """The numbered keys came first, and linger once the list has taken over."""
    system = item["system"]
    power, weakness = (
        [*engine_tags(list(system[f"{key}s"]) or (system[f"{key}{n}"] for n in range(1, 11)))]
        for key in ("powertag", "weaknesstag")
    )
    tracks = system["improve"], system["milestone"], system["abandon"]
    special = [each for each in system["specialImprovements"] if each["active"].on]
    return _Theme(kind, item["name"].text, power, weakness, system["quest"].text, tracks, special)


def _tab(book: Node, layout: dict[str, str]) -> str:
    """The sheet's layout decides, where it has one for that theme."""
    return layout.get(f"themebook:{book['_id'].text}") or book["system"]["tabCategory"].text


def _rote(item: Node) -> _Theme:
    """A rote is kept as a story theme, whose first tag is its title."""
    theme = _engine_theme(item, "story")
    others = [tag for tag in theme.power if not same(tag.name, [theme.type])]
    return evolve(theme, power=[Found(theme.type), *others])


def _mist_engine(actor: Node) -> _Hero:
    system, books = actor["system"], actor.of_type("items", "themebook")
    own = [book for book in books if not book["system"]["options"]["isStoryTheme"].on]
    # A story theme need not be marked as one, and may only be kept on the sheet's other tab.
    tabs = {card["key"].text: card["tab"].text for card in system["cardLayout"]}
    in_front = [book for book in own if _tab(book, tabs) != "other"]
    own = in_front if len(in_front) == THEMES else own
    themes = [_engine_theme(book, "own" if book in own else "story") for book in books]
    packed = (tag for pack in actor.of_type("items", "backpack") for tag in pack["system"]["items"])
    bonds = [
        (Found(bond["relationshipTag"].text, bond["scratched"].on), bond["companion"].text)
        for bond in system["fellowships"]
    ]
    more = [
        (item["name"].text, item["system"]["description"])
        for item in actor.of_type("items", "quintessence")
    ]
    more += [("", each) for each in system["quintessences"] if isinstance(each.value, str)]
    for rote in actor.of_type("items", "rote"):
        themes.append(_rote(rote))
        for key, label in _ROTE_TEXTS.items():
            if rote["system"][key].whole:
                more.append((f"{rote['name'].text}{label}", rote["system"][key]))
    notes = [system["shortDescription"], system["biography"], system["notes"]]
    return _Hero(
        themes,
        [*engine_tags(packed), *engine_tags(system["floatingTagsAndStatuses"])],
        bonds,
        system["promises"],
        [],
        notes + [book["system"][key] for book in books for key in ("description", "story")],
        more,
    )


def _listed(*places: Node) -> list[Found]:
    """Tags as they were kept before `effects`, from the first place that has any."""
    tags = next(filter(None, map(list, places)), [])
    return [v2_tag(tag["name"], tag) for tag in tags if tag["isActive"].value is not False]


def _is_title(effect: Node) -> bool:
    return effect["system"]["isTitleTag"].on or effect["flags"]["litmv2"]["isTitleTag"].on


def _v2_theme(item: Node) -> _Theme:
    system, effects = item["system"], item.of_type("effects", "power_tag", "fellowship_tag")
    owned = [effect for effect in effects if not effect["disabled"].on]
    title = [v2_tag(e["name"], e["system"]) for e in owned if _is_title(e)][:1]
    power = [v2_tag(e["name"], e["system"]) for e in owned if not _is_title(e)]
    weakness = [*v2_effects(item, "weakness_tag")]
    if all(map(_is_title, effects)) and not item.of_type("effects", "weakness_tag"):
        places = system, system["theme"], item["flags"]["litmv2"]["legacyTags"]
        power = _listed(*(place["powerTags"] for place in places))
        weakness = _listed(*(place["weaknessTags"] for place in places))
    quest, marks = system["quest"]["description"].text, system["quest"]["tracks"]
    story = item["type"].text == "story_theme"
    return _Theme(
        "story" if story else "shared" if system["isFellowship"].on else "own",
        system["themebook"].text,
        (title or [v2_tag(item["name"], system)]) + power,
        weakness,
        quest or system["motivation"].text,
        (system["improve"]["value"], marks["milestone"]["value"], marks["abandon"]["value"]),
        [each for each in system["specialImprovements"] if each["isActive"].on],
    )


def _litmv2(actor: Node) -> _Hero:
    """It also reads the first system, whose layout this one began with."""
    system, items = actor["system"], actor.of_type("items", "theme", "story_theme")
    loose: list[Found] = []
    for owner in (*actor.of_type("items", "backpack"), actor):
        older = owner["system"]["contents"], owner["flags"]["litmv2"]["legacyContents"]
        loose += [] if owner.of_type("effects", "story_tag") else _listed(*older)
        loose += v2_effects(owner, *_LOOSE)
    older_bonds = (*system["relationships"], *actor["flags"]["litmv2"]["legacyRelationships"])
    bonds = [*v2_effects(actor, "relationship_tag")] or [v2_tag(b["tag"], b) for b in older_bonds]
    return _Hero(
        [_v2_theme(item) for item in items],
        loose,
        [(bond, "") for bond in bonds],
        system["promise"],
        [moment.titled() for moment in system["mof"]],
        [each["system"][key] for each in (actor, *items) for key in ("description", "note")],
        [],
    )


def _statuses(found: Iterable[Found]) -> tuple[Status, ...]:
    return tuple(Status(tag.name, tag.boxes, tag.helps) for tag in found if tag.boxes)


def _story_theme(theme: _Theme, tags: Gathering) -> StoryTheme | None:
    name, *power = tags.names(theme.power) or tags.names([Found(theme.type)]) or ("",)
    weakness = tags.names(Found(tag.name) for tag in theme.weakness)
    return StoryTheme(name, tuple(power), weakness) if name else None


def _card(name: str, hero: _Hero, tags: Gathering) -> HeroCard:
    themes = tuple(theme.card(tags) for theme in hero.themes if theme.kind == "own")
    stories = [_story_theme(theme, tags) for theme in hero.themes if theme.kind == "story"]
    bonds = [
        Relationship(tag, cut_to(companion, 60) or None)
        for bond, companion in hero.bonds
        for tag in tags.names([bond])
    ]
    loose = tags.take(tag for tag in hero.loose if not tag.hidden)
    hindrances = tuple(tag.name for tag in loose if not tag.boxes and tag.helps is False)
    backpack = [tag for tag in loose if not (tag.boxes or tag.name in hindrances)]
    scratched = (
        t.name for t in tags.taken if t.scratched and not (t.boxes or t.name in hindrances)
    )
    card = HeroCard(
        name,
        themes,
        tuple(tag.name for tag in backpack),
        tuple(tag.name for tag in backpack if tag.single_use),
        tuple(scratched),
        _statuses(loose),
        (),
        hero.promise.marks(PROMISE),
        hindrances or None,
        tuple(filter(None, stories)) or None,
        tuple(bonds) or None,
        _texts(*hero.moments) or None,
        _notes(hero) or None,
    )
    return evolve(card, hidden=_hidden(hero, tags))


def _notes(hero: _Hero) -> tuple[str, ...]:
    headed = (": ".join(filter(None, (heading, note.text))) for heading, note in hero.more_notes)
    return _texts(*(note.text for note in hero.notes), *headed)


def _hidden(hero: _Hero, tags: Gathering) -> Hidden | None:
    unseen = tags.take(tag for tag in hero.loose if tag.hidden)
    notes = *hero.notes, *(note for _, note in hero.more_notes)
    secrets = _texts(*(note.secret for note in notes))
    hidden = Hidden(tuple(tag.name for tag in unseen if not tag.boxes), _statuses(unseen), secrets)
    return None if hidden == Hidden() else hidden


def _belongings(found: _Hero, tags: Gathering) -> Belongings | None:
    start = len(tags.taken)
    stories = [_story_theme(theme, tags) for theme in found.themes if theme.kind == "story"]
    loose = tags.take(tag for tag in found.loose if not tag.hidden)
    own = Belongings(
        tuple(tag.name for tag in loose if not tag.boxes),
        tuple(tag.name for tag in loose if tag.single_use),
        tuple(tag.name for tag in tags.taken[start:] if tag.scratched and not tag.boxes),
        _statuses(loose),
        tuple(filter(None, stories)),
        _notes(found),
    )
    return None if own == Belongings() else own


def _fellowship(theme: _Theme, tags: Gathering) -> FellowshipCard:
    card = theme.card(tags)
    marks = card.improve, card.milestone, card.abandon
    scratched = tuple(tag.name for tag in tags.taken if tag.scratched)
    return FellowshipCard(
        card.power, card.weakness, card.quest, *marks, card.special, None, scratched
    )


def read_fellowship(actor: Node, path: Path) -> Command:
    tags = Gathering(path)
    if actor["type"].text != "fellowship":
        return AdoptFellowship(_fellowship(_engine_theme(actor, "shared"), tags))
    if not (themes := actor.of_type("items", "theme")):
        raise BadInput(f"The Fellowship in {path} has no theme.")
    theme = max(themes, key=lambda each: each["system"]["isFellowship"].on)
    card, rest = _fellowship(_v2_theme(theme), tags), _litmv2(actor)
    return AdoptFellowship(card, _belongings(rest, tags), _hidden(rest, tags))


def read_hero(actor: Node, path: Path) -> Command:
    system = {"litm-character": "mist-engine", "hero": "litmv2"}.get(actor["type"].text, "litm")
    hero = _mist_engine(actor) if system == "mist-engine" else _litmv2(actor)
    card = _card(actor["name"].text, hero, Gathering(path))
    # In litmv2, a sacrifice that scars a hero deletes a theme.
    if system == "litmv2" and 0 < len(card.theme) < THEMES:
        card = evolve(card, scars=THEMES - len(card.theme))
    elif len(card.theme) != THEMES:
        raise BadInput(
            f"A hero has exactly {THEMES} themes, and {card.name:.60} in {path} has "
            f"{len(card.theme)}. Put that right in Foundry, and export again."
        )
    shared = next(
        (_fellowship(t, Gathering(path)) for t in hero.themes if t.kind == "shared"), None
    )
    return Adopt(card, f"Foundry ({system})", shared)
