"""The start and the end of an encounter."""

from typing import Annotated

from legendlog.games.lamashtu.grit import release_held
from legendlog.games.lamashtu.refusals import pass_turn, refuse_if_waiting, refuse_unless_fighting
from legendlog.games.lamashtu.stamina import can_spend, spend_stamina
from legendlog.games.lamashtu.state import UNTITLED, Footing, State, Table, game
from legendlog.kit import (
    Command,
    Event,
    Name,
    New,
    Refused,
    Words,
)

_BEGINS = "An encounter begins: {title}."


def _reset(state: State, encounter: str | None) -> None:
    state.encounter, state.turn, state.acting = encounter, None, None
    state.awaited, state.held = {}, {}
    for who in state.creatures.values():
        who.regroup()


@game.event("lamashtu.encounter_began", _BEGINS, tone="heading", wide=True)
class EncounterBegan(Event):
    title: Words
    who: str | None = None
    """If an attack starts it: whoever of the party is involved, or else the target."""

    def apply(self, state: State) -> None:
        _reset(state, self.title)


@game.event("lamashtu.encounter_opened", _BEGINS, tone="heading", wide=False)
class EncounterOpened(EncounterBegan):
    """It takes that one's place from revision 2, where each changed sheet has its `Regrouped`."""


@game.event("lamashtu.regrouped", "{who} regroups.", tone="quiet")
class Regrouped(Event):
    who: str

    def apply(self, state: State) -> None:
        state.creatures[self.who].regroup()


def _regroup(table: Table) -> None:
    fresh = Footing()
    for who in table.state.creatures.values():
        if who.footing != fresh:
            table.record(Regrouped(who.name))


def begin(table: Table, title: str, who: str | None = None) -> None:
    state = table.state
    refuse_if_waiting(state)
    if state.encounter:
        raise Refused("An encounter is already under way. `encounter ends` closes it.")
    if not state.living():
        raise Refused("Nobody is here. Try `party from wardens` and `foe bandit`.")
    if state.rules.revision == 1:
        table.record(EncounterBegan(title, who))
    else:
        _regroup(table)
        table.record(EncounterOpened(title))


@game.command(
    "lamashtu.begin",
    "encounter|fight [begins|starts] [{title}]",
    "roll [for] initiative",
    examples=('encounter "The toll bridge"',),
    title="Start a fight",
)
class Begin(Command):
    """Start an encounter with everyone who is there. Initiative is fixed, and nobody rolls."""

    title: Annotated[Name, New()] = UNTITLED

    def run(self, table: Table) -> None:
        begin(table, self.title)
        pass_turn(table)


@game.event("lamashtu.encounter_ended", "The encounter is over.", tone="note")
class EncounterEnded(Event):
    """Foes who are dead leave the scene with it."""

    def apply(self, state: State) -> None:
        _reset(state, None)
        for who in list(state.creatures.values()):
            if who.side == "foes" and who.status == "dead":
                state.gone[who.name] = state.creatures.pop(who.name)


@game.event("lamashtu.encounter_closed", "The encounter is over.", tone="note", wide=False)
class EncounterClosed(EncounterEnded):
    """It takes that one's place from revision 2."""


@game.command(
    "lamashtu.end",
    "encounter|fight ends|over",
    "end [the] encounter|fight",
    examples=("encounter ends",),
    dice=True,
    title="End the fight",
    rank="last",
)
class End(Command):
    """End the encounter. Poise and Action Points reset, and the party pays for it in Stamina."""

    def run(self, table: Table) -> None:
        state, cost = table.state, table.state.rules.encounter_stamina
        refuse_unless_fighting(state)
        release_held(table)
        if state.rules.revision > 1:
            _regroup(table)
        table.record(EncounterClosed() if state.rules.revision > 1 else EncounterEnded())
        for who in state.side("party"):
            if can_spend(state, who, cost):
                spend_stamina(table, who, cost, "encounter")
