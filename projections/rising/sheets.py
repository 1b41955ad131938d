"""The sheets and the scene of Rising Legends."""

from collections.abc import Iterable, Iterator

from legendlog.events.rising import ATTRIBUTES, Item
from legendlog.projections.rising.state import Character, Obstacle, State
from legendlog.projections.sheet import Row, Section, Sheet, sections
from legendlog.projections.wording import count, listed

_PENDING = {
    "fate due": "{0} must roll a fate ({0} rolls fate).",
    "crippling due": "The referee picks what is crippled (cripple {0} in ATTRIBUTE).",
    "debt due": "The referee sets Death's condition ({0} owes CONDITION).",
}


def effect(item: Item) -> str:
    effects = [f"protects {item.protects} {item.by}"] if item.protects else []
    effects += [f"aids {item.aids} {item.by}"] if item.aids else []
    return ", ".join(effects)


def _rows(labels: Iterable[str]) -> tuple[Row, ...]:
    return tuple(Row(label) for label in labels)


def _character(who: Character) -> Sheet:
    scores = tuple(
        Row(a.capitalize(), who.scores[a], who.maximum[a], mark="" if who.scores[a] else "bad")
        for a in ATTRIBUTES
    )
    items = tuple(
        Row(
            item.name,
            note=", ".join(filter(None, (item.kind * (item.kind != "gear"), effect(item)))),
        )
        for item in who.items.values()
    )
    due = (("Rewards", who.rewards_due), ("Keywords", who.keywords_due))
    marks = [Row(scar, mark="bad") for scar in who.scars]
    marks += [Row(debt, note="owed to Death", mark="bad") for debt in who.debts]
    if who.trauma:
        marks.append(Row("Traumatized", count(who.trauma, "session"), mark="bad"))
    parts = sections(
        Section("Attributes", scores, "bars"),
        Section("Fame", (Row("Fame", who.fame, 100, mark="good"),), "bars"),
        Section("Keywords", _rows(who.keywords), "tags"),
        Section("Belongings", items, "tags"),
        Section("Marks of fate", tuple(marks)),
        Section("Rewards", _rows(who.rewards), "tags"),
        Section("To claim", tuple(Row(f"{what} due", n) for what, n in due if n)),
    )
    return Sheet(who.name, "character", who.status, parts, seat=True)


def _obstacle(obstacle: Obstacle) -> Sheet:
    danger = Row("Danger", obstacle.danger, obstacle.full_danger, mark="bad")
    facts = (("Harms", obstacle.harms), ("Proof against", listed(obstacle.proof_against)))
    parts = sections(
        Section("Danger", (danger,), "bars"),
        Section("Nature", tuple(Row(label, value) for label, value in facts if value)),
    )
    return Sheet(obstacle.name, obstacle.kind, "", parts)


def sheets(state: State) -> list[Sheet]:
    return [*map(_character, state.characters.values()), *map(_obstacle, state.obstacles.values())]


def scene(state: State) -> Sheet:
    dangers = tuple(
        Row(o.name, o.danger, o.full_danger, o.kind, "bad") for o in state.obstacles.values()
    )
    facts = [Row("World", state.world.name), Row("Adventures ended", state.adventures)]
    if state.acted:
        facts.append(Row("Acted this round", listed(state.acted)))
    parts = sections(Section("Obstacles", dangers, "bars"), Section("So far", tuple(facts)))
    return Sheet(state.adventure or "Between adventures", "scene", "", parts)


def pending(state: State) -> str:
    """The first fate that is still to be settled, with the line that settles it."""
    for who in state.characters.values():
        if who.status in _PENDING:
            return _PENDING[who.status].format(who.name)
    return ""


def waiting(state: State) -> str:
    if unsettled := pending(state):
        return unsettled
    if state.obstacles and (able := state.may_act()):
        chooser = state.acted[-1] if len(able) > 1 and state.acted and state.yet_to_act() else None
        return f"{listed(able, 'or')} to act." + f" {chooser} names who." * bool(chooser)
    owed = [w.name for w in state.characters.values() if w.in_play and w.keywords_due]
    if owed and not state.adventure:
        return f"{listed(owed)} may learn a keyword ({owed[0]} learns KEYWORD)."
    owed = [w.name for w in state.characters.values() if w.in_play and w.rewards_due]
    if owed and not state.adventure:
        return f"A reward is due to {listed(owed)} (reward {owed[0]} with WHAT)."
    return ""


def names(state: State) -> Iterator[str]:
    yield from state.characters
    yield from state.obstacles
    if state.adventure:
        yield state.adventure
