"""The names that the lines of Legend in the Mist take, and the checks that its rules share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from legendlog.games.mist.state import Hero, Holder, State, Theme, game
from legendlog.games.mist.terms import BOXES, FELLOWSHIP, THEME_TYPES, THEMES
from legendlog.kit import (
    Called,
    Length,
    Name,
    New,
    Range,
    Ref,
    Refused,
    Shown,
    Suggested,
    Tiered,
    listed,
    matches,
    suggestion,
)


def _challenges(state: State, _: str) -> list[str]:
    return [feature.name for feature in state.stage.values() if feature.kind == "challenge"]


def foe_names(state: State, _: object) -> list[str]:
    return [foe.name for foe in state.foes()]


def _limits(state: State, known: Mapping[str, Any]) -> list[str]:
    """The limits of whoever gets a status or, until that is said, of every foe."""
    foes = (foe for foe in state.foes() if known.get("target", foe.name) == foe.name)
    return [limit.status for foe in foes for limit in foe.limits if limit.status]


def _shared(state: State) -> list[str]:
    return [FELLOWSHIP] if state.rules.on("fellowship") or state.fellowship.tags else []


def _themes(state: State, who: str) -> Iterable[str]:
    return dict.fromkeys([*state.holder(who).themes, *_shared(state)])


def holders(state: State, _: str = "") -> list[str]:
    return [*state.heroes, *state.stage, *_shared(state)]


def known_statuses(state: State) -> list[str]:
    """The statuses that anyone in the scene has or is limited by, and the commonest of all."""
    if not state.rules.on("statuses"):
        return []
    tags = (tag for who in holders(state) for tag in state.holder(who).tags.values())
    return ["hurt", *_limits(state, {}), *(tag.name for tag in tags if tag.boxes)]


@game.hook
def own_words(state: State) -> list[str]:
    return [*known_statuses(state), *holders(state), "detail"]


def _after(word: str, noun: str, among: Callable[[State, str], list[str]]) -> Ref:
    """A name that follows a word which might have been meant as part of a phrase."""

    def missing(state: State, _: str, typed: str) -> str:
        return (
            f"There is no {noun} “{typed}”.{suggestion(typed, among(state, ''))} "
            f"If “{word} {typed}” is part of a phrase, put that in quotes."
        )

    return Ref(noun, among, missing=missing)


def _no_hero(state: State, _: str, typed: str) -> str | None:
    found = matches(typed, state.stage)
    return f"{found[0]} is no hero. To give it a tag: {found[0]} gains TAG" if found else None


Who = Annotated[Name, Ref("hero", lambda state, _: state.heroes, missing=_no_hero)]
Anyone = Annotated[Name, Ref("hero, enemy, place or challenge", holders)]
Target = Annotated[Name, _after("on", "hero, enemy, place or challenge", holders)]
Challenge = Annotated[Name, Ref("challenge", _challenges)]
During = Annotated[Name, _after("during", "challenge", foe_names), Shown("against", "first")]
Foe = Annotated[Name, Ref("enemy or challenge", foe_names)]
Standing = Annotated[str, Ref("Threat", lambda state, _: state.threats, fragment=True)]
Grower = Annotated[Name, Ref("hero", lambda state, _: [*state.heroes, *_shared(state)])]
Which = Annotated[str, Ref("theme", _themes, of="who", fragment=True)]
OwnTheme = Annotated[
    str, Ref("theme", lambda state, who: state.heroes[who].themes, of="who", fragment=True)
]
Tiers = Annotated[int, Range(1, BOXES)]
Toward = Annotated[str, Length(120), Called("limit"), Shown("toward"), Suggested(_limits)]
ThemeType = Annotated[Name, Ref("theme type", lambda state, _: THEME_TYPES, new=True)]
Wording = Annotated[str, Length(120), Called("tag")]
Wordings = Annotated[tuple[Wording, ...], Length(100)]
NewTag = Annotated[Wording, New("tag")]
NewTags = Annotated[tuple[NewTag, ...], Length(100)]
TagOrStatus = Annotated[NewTag, Tiered(BOXES, known_statuses)]
Marks = Annotated[tuple[TagOrStatus, ...], Length(100), Shown("tags and statuses")]
WithTier = Annotated[Wording, Called("status-tier"), Tiered(BOXES, known_statuses, required=True)]
Limits = Annotated[tuple[WithTier, ...], Length(100)]
Held = Annotated[
    str, Ref("tag", lambda state, who: state.holder(who).tags, of="who", fragment=True)
]


Why = Annotated[str, Length(500), Shown(place="tucked")]


def require(state: State, rule: str, what: str) -> None:
    if not state.rules.on(rule):
        raise Refused(
            f"This campaign plays without {what}. "
            f"To change that: `rule {rule} = on`, or `rule rules = full`."
        )


def in_play(state: State, who: str) -> Hero:
    hero = state.heroes[who]
    if hero.retired:
        raise Refused(f"{who} has left the story. `{who} returns` brings them back.")
    if who in state.common.away:
        raise Refused(f"{who} is away. `{who} returns` brings them back.")
    if hero.themes_lacking:
        raise Refused(f"{who} has {len(hero.themes)} of the {THEMES} themes that a hero needs.")
    return hero


def able(state: State, who: str) -> Hero:
    hero = in_play(state, who)
    if status := state.overcome_by(hero):
        raise Refused(f"{who} is overcome by {status}, and cannot act until it is lower.")
    return hero


def themed(state: State, who: str, theme: str) -> tuple[Holder, Theme]:
    """A hero's theme or the Fellowship's, with whose it is."""
    owner = state.holder(who)
    if theme in owner.themes:
        return owner, owner.themes[theme]
    if not theme and who != FELLOWSHIP:
        raise Refused(f"Say which of {who}'s themes: {listed(owner.themes, 'or')}.")
    return state.fellowship, state.fellowship.themes[FELLOWSHIP]


def whose(who: str, theme: str) -> str:
    return "The Fellowship" if who == FELLOWSHIP else f"{who}'s {theme}"


def growing(state: State, who: str, theme: str) -> tuple[Holder, Theme]:
    if who != FELLOWSHIP:
        in_play(state, who)
    return themed(state, who, theme)
