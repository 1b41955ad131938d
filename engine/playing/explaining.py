"""Explaining any game's rolls: those in the log, and those not yet made."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, cast

from attrs import evolve

from legendlog.engine import expressions
from legendlog.engine.common import Again, Roll
from legendlog.engine.common.rolls import chance_of_reaching, totals, with_bonuses
from legendlog.engine.declaring.command import LogCommand, Order, Query
from legendlog.engine.declaring.explanation import Explanation, Odds
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.playing.deciding import bonuses
from legendlog.engine.playing.dry_run import DryRun
from legendlog.events.base import Event
from legendlog.events.common import DiceRolled, RollImported, RollTotalled
from legendlog.events.errors import Refused
from legendlog.projections.view import MISFIT

_NOTHING_ROLLED = "That rolls no dice, so it has no odds."


def _depth_note(text: str) -> tuple[str, ...]:
    from legendlog.engine.expressions.odds import DEFAULT_DEPTH, explodes

    if explodes(expressions.parse(text)):
        return (f"The odds follow explosions {DEFAULT_DEPTH} deep.",)
    return ()


def _against(text: str, versus: int) -> Odds:
    chance = chance_of_reaching(text, versus)
    return ("failure", 1 - chance), ("success", chance)


def _totalled(roll: RollTotalled, faces: Sequence[int]) -> Explanation:
    purpose = f"{roll.expression} ({roll.purpose})" if roll.purpose else roll.expression
    plain = Explanation(roll.who, purpose, "The dice, totalled.", str(roll.total), luck=False)
    logged = iter(faces)

    def draw(sides: int, count: int, values: tuple[int, ...] | None) -> tuple[int, ...]:
        drawn = tuple(islice(logged, count))
        if len(drawn) < count or not all(1 <= face <= sides for face in drawn):
            raise Refused("The logged dice do not fit the expression.")
        return drawn

    try:
        result = expressions.roll(expressions.parse(roll.expression), draw)
    except Refused as error:
        return evolve(plain, notes=(str(error),))
    dropped = tuple(n for n, die in enumerate(result.dice) if not die.kept)
    notes = (f"{result.working} = {result.total}",)
    plain = evolve(plain, modifiers=result.modifiers, dropped=dropped, notes=notes)
    try:
        odds = totals(roll.expression)
    except Refused as error:
        return evolve(plain, notes=(*notes, str(error)))
    if roll.versus is not None:
        return evolve(
            plain,
            rule=f"A total of {roll.versus} or more succeeds.",
            outcome="success" if roll.total >= roll.versus else "failure",
            odds=_against(roll.expression, roll.versus),
            notes=notes + _depth_note(roll.expression),
            luck=True,
        )
    lower = sum((p for total, p in odds.items() if total < roll.total), Fraction())
    exact = odds.get(roll.total, Fraction())
    shares = ("lower", lower), (str(roll.total), exact), ("higher", 1 - lower - exact)
    return evolve(plain, odds=shares, notes=notes + _depth_note(roll.expression))


def explain(game: Game[Any], state: Any, event: Event, faces: Sequence[int]) -> Explanation | None:
    """`state` is that just before the event, and `faces` are those since the last explained."""
    match event:
        case RollTotalled():
            return _totalled(event, faces)
        case RollImported(who, formula, total, when, dropped):
            rule = "Rolled in another tool, and imported as it was found."
            notes = (f"Rolled at {when}.",) if when else ()
            return Explanation(who, formula, rule, total or "", (), (), dropped, notes, False)
    found: Explanation | None = event.explain(state)
    return found


def _before_rolling(who: str | None, text: str, versus: int | None) -> Explanation:
    shares = tuple((str(total), chance) for total, chance in totals(text).items())
    odds = shares if versus is None else _against(text, versus)
    return Explanation(who, text, "", "", odds=odds, notes=_depth_note(text))


def forecast(game: Game[Any], state: Any, order: Order) -> Explanation:
    """The odds of an order's first roll. No real die is drawn, and nothing changes."""
    command = order.command
    if isinstance(command, Roll):
        text = with_bonuses(command.expression, bonuses(game, state, order))
        return _before_rolling(command.who, text, command.versus)
    if isinstance(command, Again):
        raise Refused("Type the roll's own line after `odds`.")
    if isinstance(command, Query | LogCommand):
        raise Refused(_NOTHING_ROLLED)
    try:
        return _first_roll(DryRun(game, state), order)
    except MISFIT as error:
        raise fault_in(error, f"{game.title} has a bug in its odds") from error


def _first_roll(trial: DryRun[Any], order: Order) -> Explanation:
    game, rolled = trial.game, False
    for event in trial.events(evolve(order, rolled=(), each=())):
        if isinstance(event, RollTotalled):
            return _before_rolling(event.who, event.expression, event.versus)
        if (found := event.explain(trial.state)) and found.odds:
            return cast(Explanation, evolve(found, outcome="", dropped=(), notes=()))
        if fold := game.folds.get(type(event)):
            fold(event, trial.state)
        rolled |= isinstance(event, DiceRolled)
    raise Refused("The game gives no odds for that roll." if rolled else _NOTHING_ROLLED)
