"""The scene, and what the table is waiting for."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from legendlog.games.mist.actions import Act
from legendlog.games.mist.camp import FREE_ACTIVITIES, Reflect, TakeRest, Work
from legendlog.games.mist.consequences import Pay, Suffer
from legendlog.games.mist.exits import Rout
from legendlog.games.mist.fields import whose
from legendlog.games.mist.growth import Improve, must_be_replaced, next_step
from legendlog.games.mist.helping import Offer
from legendlog.games.mist.heroes import AddTheme
from legendlog.games.mist.quests import Evolve, Replace
from legendlog.games.mist.reactions import React
from legendlog.games.mist.sheets import limit_rows, owed_rows, tag_row
from legendlog.games.mist.spending import (
    Feat,
    Forgo,
    Spend,
    SpendAgainst,
    SpendToRecover,
    SpendToScratch,
)
from legendlog.games.mist.state import Feature, Hero, Holder, State, game
from legendlog.games.mist.strikes import Choose
from legendlog.games.mist.terms import FELLOWSHIP
from legendlog.games.mist.tracks import Moment
from legendlog.kit import Row, Section, Sheet, Waiting, count, listed, sections

_MOST_PENDING = 3
_OPEN = Act, Offer, React, Spend, SpendAgainst, SpendToScratch, SpendToRecover, Feat, Forgo


def _feature(state: State, feature: Feature) -> Section:
    tags = [tag_row(state, feature, tag) for tag in feature.tags.values()]
    note = feature.kind + ", overcome" * bool(state.overcome_by(feature))
    return Section(feature.name, (*tags, *limit_rows(feature)), "tags", note)


@game.hook
def scene(state: State) -> Sheet:
    heroes = state.heroes.values()
    threats = tuple(
        Row(name, note=f"ignored {count(each.ignored, 'time')}" * bool(each.ignored), mark="bad")
        for name, each in state.threats.items()
    )
    statuses = tuple(
        evolve(tag_row(state, hero, tag), label=f"{hero.name}: {tag.name}")
        for hero in state.present()
        for tag in hero.tags.values()
        if tag.boxes
    )
    parts = sections(
        *(_feature(state, feature) for feature in state.stage.values()),
        Section("Threats", threats),
        Section("The heroes' statuses", statuses, "bars"),
        Section("Consequences owed", tuple(r for h in heroes for r in owed_rows(h, h.name))),
    )
    status = "in camp" if state.camp is not None else f"round {state.round}" if state.scene else ""
    return Sheet(state.scene or "Between scenes", "scene", status, parts)


def _dealing(state: State, owing: list[Hero]) -> Waiting:
    who, owed = owing[0].name, owing[0].oldest_owed
    may_react = state.rules.on("reactions") and owed is not None and owed.lessened is None
    how = f"{f'{who} reacts, then ' * may_react}{who} suffers TAG, or {who} pays NARRATION"
    moves: tuple[type, ...] = (React, Suffer, Pay) if may_react else (Suffer, Pay)
    if any(foe.consequences for foe in state.foes()):
        moves += (Choose,)
        how += f", or {who} suffers consequence NUMBER"
    text = f"The Narrator deals Consequences to {listed(hero.name for hero in owing)} ({how})."
    return Waiting(text, moves=moves)


def _growth(state: State, owner: Holder) -> Iterator[Waiting]:
    for theme in owner.themes.values():
        which = whose(owner.name, theme.name)
        if theme.ended:
            verb = "be replaced" if must_be_replaced(state.rules, theme) else "evolve"
            text = f"{which} must {verb} ({next_step(state, owner, theme)})."
            yield Waiting(text, moves=(Evolve if verb == "evolve" else Replace,))
        elif theme.improvements:
            line = f"{owner.name} improves{f' {theme.name}' * isinstance(owner, Hero)} adding TAG"
            yield Waiting(f"{which} may grow ({line}).", moves=(Improve,))


def _pending(state: State) -> Iterator[Waiting]:
    heroes = [hero for hero in state.heroes.values() if hero.name not in state.common.away]
    for hero in (hero for hero in heroes if hero.power and not hero.retired):
        text = f"{hero.name} has {hero.power} Power to spend ({hero.name} spends TAG on NAME)."
        yield Waiting(text, moves=(Spend,))
    if owing := [hero for hero in heroes if hero.owed]:
        yield _dealing(state, owing)
    for foe in (foe for foe in state.foes() if state.overcome_by(foe)):
        text = f"{foe.name} is overcome (to take it away: {foe.name} is beaten)."
        yield Waiting(text, moves=(Rout,))
    if state.camp is not None:
        free = [hero.name for hero in state.present() if len(hero.activities) < FREE_ACTIVITIES]
        who = f"{listed(free)} may rest, reflect or act" if free else "a third activity has a cost"
        yield Waiting(f"In camp, {who} (`break camp` ends it).", moves=(TakeRest, Reflect, Work))
    for hero in (hero for hero in heroes if not hero.retired):
        who = hero.name
        if lacking := hero.themes_lacking:
            line = f"{who} has theme TYPE power TAGS weakness TAG quest QUEST"
            yield Waiting(
                f"{who} needs {count(lacking, 'more theme')} ({line}).", moves=(AddTheme,)
            )
        if hero.fulfillments > len(hero.moments) and state.rules.revision > 1:
            line = f"{who} reaches fulfillment: TEXT"
            yield Waiting(f"{who} has a Moment of Fulfillment to write ({line}).", moves=(Moment,))
        yield from _growth(state, hero)
    yield from _growth(state, state.fellowship)


@game.hook
def waiting(state: State) -> Waiting:
    """Threats come first, since a roll ignores only those that its line names."""
    if not state.heroes:
        return Waiting("Bring in the heroes (party from wayfarers, or hero NAME).")
    pending = list(islice(_pending(state), _MOST_PENDING))
    if state.threats:
        threats = listed(f"“{threat}”" for threat in state.threats)
        how = "" if pending else " (NAME acts ... addressing THREAT, or ignoring THREAT)"
        pending.insert(0, Waiting(f"The heroes face {threats}{how}."))
    moves = tuple(move for each in pending for move in each.moves)
    return Waiting(" ".join(each.text for each in pending), moves=moves, also=_OPEN)


@game.hook
def names(state: State) -> Iterator[str]:
    yield from (FELLOWSHIP, *state.threats)
    if state.scene:
        yield state.scene
