"""The sheets of heroes, the Fellowship, enemies, places and challenges."""

from collections.abc import Iterable, Iterator
from typing import Literal

from legendlog.games.mist.marks import LASTS
from legendlog.games.mist.state import Attempt, Feature, Hero, Holder, State, Tag, Theme, game
from legendlog.games.mist.strikes import listing
from legendlog.games.mist.terms import BOXES, FELLOWSHIP, PROMISE, THEMES, TRACK, TagKind
from legendlog.kit import Row, Section, Sheet, count, rows, sections

_MARKS: dict[TagKind, Literal["", "good", "bad"]] = {"power": "good", "weakness": "bad"}


def tag_row(state: State, holder: Holder, tag: Tag) -> Row:
    side = "" if tag.helps is None else f"favours the {'heroes' if tag.helps else 'foe'}"
    side *= isinstance(holder, Feature)
    if tag.boxes:
        return _status_row(state, holder, tag, side)
    notes = (
        "weakness" * (tag.kind == "weakness"),
        "+2" * (tag.strong and state.rules.strengthen == "bonus"),
        LASTS[tag.until] if tag.until else "",
        f"with {tag.companion}" if tag.companion else "",
        side,
        "scratched" * tag.scratched,
    )
    mark = "spent" if tag.scratched else _MARKS.get(tag.kind, "")
    return Row(tag.name, note=", ".join(filter(None, notes)), mark=mark)


def _status_row(state: State, holder: Holder, status: Tag, side: str) -> Row:
    """It is shown out of the tier that would overcome its holder."""
    notes = [f"boxes {', '.join(map(str, status.boxes))}" * (len(status.boxes) > 1)]
    most = state.rules.limit if isinstance(holder, Hero) else BOXES
    if isinstance(holder, Feature) and (limit := holder.limit_of(status)):
        most = limit.tier
        notes.append(f"toward {status.limit}" if status.limit else "")
    elif isinstance(holder, Feature):
        notes += ["toward no limit" * bool(holder.limits), side]
    return Row(status.name, status.tier, max(most, status.tier), ", ".join(filter(None, notes)))


def limit_rows(foe: Feature) -> tuple[Row, ...]:
    limits = (
        Row(f"{n.status or 'any'} limit", min(foe.progress(n).tier, n.tier), n.tier)
        for n in foe.limits
    )
    return _numbered((*limits, *rows(f"immune to {status}" for status in foe.immune)))


def _numbered(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Rows whose labels may repeat, told apart."""
    seen: dict[str, int] = {}
    unique = []
    for row in rows:
        times = seen[row.label] = seen.get(row.label, 0) + 1
        label = row.label if times == 1 else f"{row.label} ({times})"
        unique.append(Row(label, row.value, row.most, row.note, row.mark))
    return tuple(unique)


def owed_rows(hero: Hero, label: str) -> tuple[Row, ...]:
    """The cause is a note, since the players may know that something is owed and not why."""
    return _numbered(
        Row(label, f"less {o.lessened}" if o.lessened else None, note=o.cause, mark="bad")
        for o in hero.owed.values()
    )


def _loose(state: State, holder: Holder, title: str) -> Iterator[Section]:
    groups: dict[str, list[Row]] = {title: [], "Relationships": [], "Statuses": []}
    for tag in (tag for tag in holder.tags.values() if not holder.theme_of(tag)):
        group = (
            "Statuses" if tag.boxes else "Relationships" if tag.kind == "relationship" else title
        )
        groups[group].append(tag_row(state, holder, tag))
    for group, found in groups.items():
        yield Section(group, tuple(found), "bars" if group == "Statuses" else "tags")


def _tags_of(state: State, owner: Holder, theme: str) -> list[Row]:
    tags = sorted(owner.tags_of(theme), key=lambda tag: tag.kind == "weakness")
    return [tag_row(state, owner, tag) for tag in tags]


def _history(theme: Theme) -> Section:
    return Section(f"History of {theme.name}", tuple(theme.history), "history")


def _card(state: State, owner: Holder, theme: Theme) -> Section:
    found = _tags_of(state, owner, theme.name)
    tracks = ("Improve", theme.improve), ("Milestone", theme.milestone), ("Abandon", theme.abandon)
    if state.rules.on("tracks"):
        found += [Row(track, min(marks, TRACK), TRACK) for track, marks in tracks]
    else:
        found += [Row(track, marks) for track, marks in tracks if marks]
    if theme.improvements:
        found.append(Row("Improvements due", theme.improvements))
    ended = f" ({theme.ended})" if theme.ended else ""
    return Section(theme.name, tuple(found), "card", f"Quest: {theme.quest or 'none yet'}{ended}")


def _story_themes(state: State, owner: Holder) -> Iterator[Section]:
    for name in owner.story_themes:
        yield Section(f"Story theme: {name}", tuple(_tags_of(state, owner, name)), "card")


def _specials(owner: Holder) -> Section:
    found = (Row(text, note=t.name) for t in owner.themes.values() for text in t.specials)
    return Section("Special improvements", _numbered(found))


def _condition(state: State, holder: Holder) -> str:
    return "overcome" if state.overcome_by(holder) else ""


@game.sheets(lambda state: state.heroes)
def _hero(state: State, hero: Hero) -> Sheet:
    tracked = state.rules.on("tracks") or hero.promise
    promise = [Row("Promise", hero.promise, PROMISE, mark="good")] if tracked else []
    promise += [Row("Fulfilled", count(hero.fulfillments, "time"))] * bool(hero.fulfillments)
    parts = sections(
        *(_card(state, hero, theme) for theme in hero.themes.values()),
        *_story_themes(state, hero),
        _specials(hero),
        *_loose(state, hero, "Backpack"),
        Section("Promise", tuple(promise), "bars"),
        Section("Moments of Fulfillment", _numbered(rows(hero.moments))),
        Section("In this camp", _numbered(rows(hero.activities if state.camp is not None else ()))),
        Section("Consequences owed", owed_rows(hero, "Consequences"), bookkeeping=True),
        Section("Help for the next roll", tuple(Row(*offer) for offer in hero.offers.items())),
        Section("To spend", (Row("Power", hero.power),) * bool(hero.power), bookkeeping=True),
        *map(_history, hero.themes.values()),
    )
    if hero.retired:
        status = "left the story"
    elif hero.themes_lacking:
        status = f"{len(hero.themes)} of {THEMES} themes"
    else:
        status = _condition(state, hero) or "in play"
    return Sheet(hero.name, "hero", status, parts, seat=True, ended=hero.retired)


def _formed(state: State) -> dict[str, Holder]:
    shared = state.fellowship
    return {FELLOWSHIP: shared} if shared.tags or shared.themes[FELLOWSHIP].quest else {}


@game.sheets(_formed)
def _fellowship(state: State, shared: Holder) -> Sheet:
    theme = shared.themes[FELLOWSHIP]
    parts = sections(
        _card(state, shared, theme),
        *_story_themes(state, shared),
        _specials(shared),
        *_loose(state, shared, "Story tags"),
        _history(theme),
    )
    return Sheet(shared.name, "shared theme", "", parts)


def _attempt(roll: Attempt) -> Row:
    cost = roll.dealt or "Consequences" * (roll.owed is not None)
    label = ": ".join(filter(None, (roll.hero, roll.purpose)))
    note = "; ".join(filter(None, (roll.outcome, cost)))
    return Row(label, note=note, mark="bad" if roll.outcome == "failure" else "good")


@game.sheets(lambda state: state.stage)
def _feature(state: State, feature: Feature) -> Sheet:
    choices = tuple(Row(label, note=each.threat) for label, each in listing(feature).items())
    rolls = _numbered(_attempt(roll) for roll in feature.rolls)
    parts = sections(
        Section("About", (), note=feature.person.about if feature.person else ""),
        *_loose(state, feature, "Tags"),
        Section("Limits", limit_rows(feature), "bars", bookkeeping=True),
        Section("Threats that it can make", _numbered(rows(feature.threats))),
        Section("Consequences", choices),
        Section("Rolls", rolls, "history"),
    )
    return Sheet(feature.name, feature.kind, _condition(state, feature), parts)
