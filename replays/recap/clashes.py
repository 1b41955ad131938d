"""Following the fights and obstacles of a log, a command at a time."""

from contextlib import suppress
from typing import Any

from legendlog.engine.declaring.bots import Trouble
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.foes import called, foes_met
from legendlog.events.base import Event
from legendlog.events.common import RollTotalled
from legendlog.events.errors import BadInput
from legendlog.projections.timeline import Entry
from legendlog.replays.memory.story import Moment, Sheets
from legendlog.replays.recap.record import Ending


class Declared:
    """The troubles of a game that says when one is at hand, and who won it."""

    def __init__(self, trouble: Trouble[Any]) -> None:
        self.name, self.at_hand = "", False
        self._trouble = trouble
        self._since: list[Event] = []
        self._foes: list[str] = []

    def take(
        self, entries: list[Entry], unveiled: list[Entry], state: Any, moment: Moment
    ) -> Ending | None:
        """How this command ended the trouble, if it did."""
        trouble = self._trouble
        if not self.at_hand:
            if not trouble.at_hand(state):
                return None
            self.name, self._since, self._foes = "", [], []
        self._since += (entry.event for entry in entries)
        won = trouble.result(self._since, state)
        self.at_hand = won is None and trouble.at_hand(state)
        if self.at_hand:
            self._foes = foes_met(self._foes, moment.renames, trouble.foes(state))
            self.name = called(self._foes) or max(self.name, trouble.name(state), key=len)
            return None
        return "broken off" if won is None else "won" if won else "lost"


class Inferred:
    """For other games. A foe is in a trouble from its first roll or bad event, until it is out.

    A foe is whatever has a sheet, and is neither a player's character nor a person or a place. A
    new scene ends the trouble too. It is won once all are out, if any of them fell.
    """

    def __init__(self) -> None:
        self.name, self.at_hand = "", False
        self._foes: list[str] = []
        self._beaten = False

    def take(
        self, entries: list[Entry], unveiled: list[Entry], state: Any, moment: Moment
    ) -> Ending | None:
        """How this command ended the trouble, if it did.

        `unveiled` is what the strangers whom it reveals did and suffered while they were hidden.
        """
        sheets = moment.after

        def stands(name: str, among: Sheets = sheets) -> bool:
            sheet = among.get(name)
            out = not sheet or sheet.seat or sheet.ended or sheet.down
            return not (out or name in state.common.people)

        if not self.at_hand:
            self._foes, self._beaten = [], False
        news = *unveiled, *entries
        engaged = (e.who for e in news if e.tone == "bad" or isinstance(e.event, RollTotalled))
        foes = (who for who in engaged if who and (stands(who) or stands(who, moment.before)))
        self._foes = foes_met(self._foes, moment.renames, foes)
        if not self._foes:
            return None
        self.name = called(self._foes)
        moved_on = any(e.tone == "heading" and type(e.event).traits.tone == e.tone for e in entries)
        fated = {entry.who for entry in entries if entry.tone == "fate"}
        fallen = fated | {who for who in self._foes if who in sheets and sheets[who].down}
        self._beaten |= any(who in fallen and not stands(who) for who in self._foes)
        if any(map(stands, self._foes)):
            self.at_hand = not moved_on
            return "over" if moved_on else None
        self.at_hand = False
        return "won" if self._beaten else "over"


def follower(game: Game[Any]) -> Declared | Inferred:
    from legendlog.engine.simulation.troubles import trouble_of

    with suppress(BadInput):
        return Declared(trouble_of(game))
    return Inferred()
