"""Playing typed lines in a run: a scenario's first lines, or those of bots or of a policy."""

from functools import lru_cache
from typing import Any, cast

from attrs import evolve

from legendlog.engine.common import BringIn, ChangeRule, Prepare, Undo
from legendlog.engine.declaring.bots import Run
from legendlog.engine.declaring.command import Command, LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import given
from legendlog.engine.declaring.table import Glance
from legendlog.engine.playing.choosing import choose
from legendlog.engine.syntax.parser import Parsed, parse
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.errors import Refused

_parse = lru_cache(maxsize=4096)(parse)


def play_line(game: Game[Any], run: Run[Any], line: str | Command, hint: str = "") -> None:
    """Play a line or a command in a simulated run, as if it were typed at the table.

    `hint` goes with the refusal of a line that may have named something prepared.
    """
    may_be_prepared = False
    try:
        parsed = _parse(game, line, None) if isinstance(line, str) else Parsed((Order(line),))
        orders = parsed.orders if parsed else ()
        if not parsed or any(order != Order(order.command, each=order.each) for order in orders):
            raise Refused("It must be a plain line: no secret, amendment, ruling or typed dice.")
        may_be_prepared = any(_only_names_something(order.command) for order in orders)
        if all(isinstance(order.command, LogCommand | Undo) for order in orders):
            raise Refused("It is not one of the game's own lines.")
        # With nothing to take back, `choose` reads no more of a projection than its state.
        order = choose(game, cast(Any, run), parsed)
        _do(game, run, order.command)
        for name in order.each:
            again = evolve(cast(Any, order.command), **{str(order.command.spec.each): name})
            _do(game, run, resolve(game, run.state, again))
    except Refused as error:
        words = line if isinstance(line, str) else type(line).__name__
        raise Refused(f"“{words}”: {error}{hint * may_be_prepared}") from error


def _only_names_something(command: Command) -> bool:
    return isinstance(command, BringIn) or given(command) == {command.spec.enters}


def _do(game: Game[Any], run: Run[Any], command: Command) -> None:
    parts = command.stands_for(Glance(run.state, game))
    for part in [command] if parts is None else parts:
        if isinstance(part, LogCommand | ChangeRule | Prepare) or type(part).run is Command.run:
            raise Refused("It is not one of the game's own lines.")
        run.do(part if part is command else resolve(game, run.state, part))
