"""The sheets, the scene, and what the table is waiting for."""

from collections.abc import Iterable

from legendlog.games.rising.adventures import Learn, Reward, RollKeyword
from legendlog.games.rising.fates import Cripple, Owe, RollFate
from legendlog.games.rising.state import ATTRIBUTES, Character, Obstacle, State, game, pending
from legendlog.games.rising.turns import Overcome, Pass
from legendlog.kit import Row, Section, Sheet, Waiting, count, listed, rows, sections


@game.sheets(lambda state: state.characters)
def character(state: State, who: Character) -> Sheet:
    scores = tuple(
        Row(a.capitalize(), who.scores[a], who.maximum[a], mark="" if who.scores[a] else "bad")
        for a in ATTRIBUTES
    )
    items = tuple(
        Row(
            item.name,
            note=", ".join(filter(None, (item.kind * (item.kind != "gear"), item.effect))),
        )
        for item in who.items.values()
    )
    due = (("Rewards", who.rewards_due), ("Keywords", who.keywords_due))
    marks = [
        *rows(who.scars, "bad"),
        *(Row(d, note="owed to Death", mark="bad") for d in who.debts),
    ]
    if who.trauma:
        marks.append(Row("Traumatized", count(who.trauma, "session"), mark="bad"))
    parts = sections(
        Section("Attributes", scores, "bars"),
        Section("Fame", (Row("Fame", who.fame, 100, mark="good"),), "bars"),
        Section("Keywords", rows(who.keywords), "tags"),
        Section("Belongings", items, "tags"),
        Section("Conditions", rows(who.conditions, "bad"), "tags"),
        Section("Marks of fate", tuple(marks)),
        Section("Rewards", rows(who.rewards), "tags"),
        Section("To claim", tuple(Row(f"{what} due", n) for what, n in due if n), bookkeeping=True),
    )
    ended = not who.in_play and who.status != "away"
    return Sheet(who.name, "character", who.status, parts, seat=True, ended=ended)


@game.sheets(lambda state: state.obstacles)
def obstacle(state: State, foe: Obstacle) -> Sheet:
    facts = (("Harms", foe.harms), ("Proof against", listed(foe.proof_against)))
    parts = sections(
        Section("Danger", (Row("Danger", foe.danger, foe.full_danger, mark="bad"),), "bars"),
        Section("Nature", tuple(Row(label, value) for label, value in facts if value)),
    )
    return Sheet(foe.name, foe.kind, "", parts)


@game.hook
def scene(state: State) -> Sheet:
    foes = tuple(
        Row(o.name, o.danger, o.full_danger, o.kind, "bad") for o in state.obstacles.values()
    )
    facts = [Row("World", state.world.name), Row("Adventures ended", state.adventures)]
    if state.acted and foes:
        facts.append(Row("Acted this round", listed(state.acted)))
    parts = sections(Section("Obstacles", foes, "bars"), Section("So far", tuple(facts)))
    return Sheet(state.adventure or "Between adventures", "scene", "", parts)


@game.hook
def waiting(state: State) -> Waiting:
    if who := state.unsettled():
        rolls = who.status == "fate due"
        return Waiting(pending(who), (who.name,) * rolls, (RollFate,) if rolls else (Cripple, Owe))
    if state.obstacles and (able := state.may_act()):
        chooser = state.acted[-1] if len(able) > 1 and state.acted and state.yet_to_act() else None
        text = f"{listed(able, 'or')} to act." + f" {chooser} names who." * bool(chooser)
        return Waiting(text, tuple(able), (Overcome, Pass))
    party = [] if state.adventure else [who for who in state.characters.values() if who.in_play]
    if owed := tuple(who.name for who in party if who.keywords_due):
        text = f"{listed(owed)} may learn a keyword ({owed[0]} learns KEYWORD)."
        return Waiting(text, owed, (Learn, RollKeyword))
    if owed := tuple(who.name for who in party if who.rewards_due):
        text = f"A reward is due to {listed(owed)} (reward {owed[0]} with WHAT)."
        return Waiting(text, moves=(Reward,))
    return Waiting()


@game.hook
def names(state: State) -> Iterable[str]:
    return [state.adventure] if state.adventure else []
