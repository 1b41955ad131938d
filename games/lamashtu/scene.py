"""The scene, and what the table is waiting for."""

from collections.abc import Iterator
from typing import get_args

from attrs import asdict, evolve

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import Focus, Relax, TakeGuard, TakeStance, in_actions
from legendlog.games.lamashtu.attacks import Attack, Finish
from legendlog.games.lamashtu.defence import Block, Clash, Dodge, TakeIt
from legendlog.games.lamashtu.encounters import End
from legendlog.games.lamashtu.grit import Grit
from legendlog.games.lamashtu.poise import Draw, Recover
from legendlog.games.lamashtu.refusals import pending
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.sheets import wounds_row
from legendlog.games.lamashtu.spells import Cast, Prepare
from legendlog.games.lamashtu.state import ActionKind, Blow, Creature, State, game
from legendlog.games.lamashtu.turns import Delay, EndTurn
from legendlog.kit import Row, Section, Sheet, Waiting, listed, sections

_MOST_SHOWN = 30
_ON_A_TURN: tuple[type, ...] = Attack, Cast, EndTurn, Finish, Prepare, TakeGuard, TakeStance, Relax
_ON_A_TURN += Focus, Recover, Draw, Delay


def _left(rules: Settings, who: Creature) -> str:
    if rules.parts.actions == "pool" or who.dying:
        halves = figures.halves_left(rules, who, "general")
        left = [in_actions(halves)] if halves else []
    else:
        left = [
            it.capitalize() for it in get_args(ActionKind) if figures.halves_left(rules, who, it)
        ]
    return listed(left + ["a second strike"] * who.footing.second) or "nothing"


def _next_up(state: State) -> Waiting:
    if state.awaited:
        blow = any(isinstance(threat, Blow) for threat in state.awaited.values())
        moves = (Clash, Dodge, Block, TakeIt) if blow else (Grit, TakeIt)
        return Waiting(pending(state), tuple(state.awaited), moves)
    if who := state.current():
        turn = f"Round {who.footing.turns + 1}: {who.name} has {_left(state.rules, who)} left"
        if state.standing("party") and state.standing("foes"):
            return Waiting(f"{turn} (next ends the turn).", (who.name,), _ON_A_TURN)
        text = f"{turn} (next ends the turn). Only one side still stands (encounter ends)."
        return Waiting(text, (who.name,), (End, EndTurn), also=_ON_A_TURN)
    if state.encounter:
        return Waiting("Nobody is left to act (encounter ends).")
    if dying := [who.name for who in state.living() if who.dying]:
        return Waiting(f"Still dying: {listed(dying)} (treat {dying[0]} POINTS).")
    return Waiting()


@game.hook
def waiting(state: State) -> Waiting:
    cut = [
        f"{who.name}'s {who.points} wound points count as {points}"
        for who in state.living()
        if who.points and (points := figures.carried(state.rules, who)) < who.points
    ]
    up = _next_up(state)
    return evolve(up, text=f"{up.text} Under these rules {listed(cut)}.".strip()) if cut else up


def _order(state: State, shown: list[Creature], current: Creature | None) -> Iterator[Row]:
    for who in sorted(shown, key=lambda who: who.place):
        notes = ["to act"] * (who is current) + ["delayed"] * bool(who.footing.place)
        notes += [who.status] * (who.status != "standing")
        if state.rules.parts.defence == "clash":
            notes.append(f"Poise {figures.poise(state.rules, who)}")
        yield Row(
            who.name, who.initiative, None, ", ".join(notes), "good" if who is current else ""
        )


@game.hook
def scene(state: State) -> Sheet:
    rules = state.rules
    parts = ", ".join(f"{part} {choice}" for part, choice in asdict(rules.parts).items())
    # The turn may be a hidden foe's, whose blow or pause is all that the players see of it.
    unsure = not state.acting and (state.awaited or state.common.awaiting_referee)
    living, current = state.living(), None if unsure else state.current()
    latest = {who.name for who in living[-_MOST_SHOWN:]}
    near = [who for who in living if who.side == "party" or who is current or who.name in latest]
    more = f"And {len(living) - len(near):,} more, each with a sheet." * (len(near) < len(living))
    shown = sections(
        Section("Initiative", tuple(_order(state, near, current)) if state.encounter else ()),
        Section("Wounds", tuple(wounds_row(rules, w, w.name) for w in near), "bars", more),
        Section("Rules", (Row("Edition", rules.edition),), note=parts),
    )
    status = f"round {state.round}" if state.encounter and not unsure else ""
    return Sheet(state.encounter or "Between encounters", "scene", status, shown)
