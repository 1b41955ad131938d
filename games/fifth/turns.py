"""Initiative, what starts and ends a turn, and the end of a fight."""

from typing import Annotated

from legendlog import kit
from legendlog.games.fifth.afflicting import Escape, StandUp
from legendlog.games.fifth.attacks import roll_damage
from legendlog.games.fifth.blocks import Save
from legendlog.games.fifth.checks import check_test
from legendlog.games.fifth.conditions import (
    INCAPACITATED,
    SURPRISED,
    end,
    having,
    inflict,
    lose_hold,
    record_loss,
    stop_concentrating,
)
from legendlog.games.fifth.economy import OWN_TURN, used, uses
from legendlog.games.fifth.health import Scorched, change_life, harm, heal
from legendlog.games.fifth.hurting import DeathSave, roll_death_save
from legendlog.games.fifth.leaving import Cleared
from legendlog.games.fifth.moves import EDGES, Advantage, Attack, Dodge, Drink, Use
from legendlog.games.fifth.resting import share_xp
from legendlog.games.fifth.rolls import D20Test, Tested, saves
from legendlog.games.fifth.state import OUT, Creature, State, Table, Who, game
from legendlog.kit import Command, Event, Refused, Shown, Waiting, Words, listed

EndTurn, EndFight = game.own(kit.EndTurn), game.own(kit.EndOrder)


@game.command(
    "fifth.initiative",
    "{who} rolls [for] initiative " + EDGES,
    examples=("pip rolls initiative",),
    dice=True,
    seat="who",
    each="who",
)
class RollInitiative(Command):
    """Roll for a place in the turn order. Under the 2024 rules, the surprised have disadvantage."""

    who: Who
    advantage: Annotated[Advantage, Shown(place="tucked")] = False
    disadvantage: Annotated[bool, Shown(place="tucked")] = False

    def run(self, table: Table) -> None:
        state, who = table.state, table.state.creatures[self.who]
        if self.who in state.order:
            raise Refused(f"{self.who} already has a place in the order. `end fight` clears it.")
        block = state.figures_of(self.who).block
        bonus = block.modifier("dex") if block.initiative is None else block.initiative
        test = D20Test(table.bonuses(), self.advantage, self.disadvantage)
        if who.effects and state.rules.edition == "2024":
            test.edge("advantage" if "invisible" in who.effects else None, "invisible")
            if why := having(who, INCAPACITATED | {SURPRISED}):
                test.disadvantage += (why,)
            if SURPRISED in who.effects:
                end(table, self.who, SURPRISED)
        throw = check_test(state, who, (bonus, ""), test).roll(table)
        table.report(Tested, *throw, self.who, "initiative", None)
        kit.take_place(table, self.who, throw[1])


def _unplaced(state: State) -> list[Creature]:
    return [who for who in state.present("character", "ally", "foe") if who.name not in state.order]


@game.command(
    "fifth.initiative_for_all",
    "roll [for] initiative",
    examples=("roll initiative",),
    title="Initiative for all",
)
class RollForAll(Command):
    """Roll initiative for everyone who has no place in the order, hidden foes included."""

    def stands_for(self, table: Table) -> list[Command]:
        if not (lacking := _unplaced(table.state)):
            raise Refused("Everyone has a place in the order.")
        return [RollInitiative(who.name) for who in lacking]


@game.command(
    "fifth.initiative_for_foes",
    "foes roll [for] initiative",
    examples=("foes roll initiative",),
    title="Initiative for the foes",
)
class RollForFoes(Command):
    """Roll initiative for all but the characters, whose players roll their own."""

    def stands_for(self, table: Table) -> list[Command]:
        if not (lacking := [who for who in _unplaced(table.state) if who.side != "character"]):
            raise Refused("Every foe has a place in the order.")
        return [RollInitiative(who.name) for who in lacking]


@game.on(game.own(kit.TurnEnded))
def _forget_the_turn(event: Event, state: State) -> None:
    state.turn.clear()


@game.on(game.own(kit.OrderEnded))
def _forget_the_fight(event: Event, state: State) -> None:
    state.turn.clear()
    for who in state.creatures.values():
        who.reacted, who.began = False, -1


@game.event("fifth.turn_began", "{who}'s turn begins.", tone="quiet")
class TurnBegan(Event):
    who: str
    turn: int

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.reacted, who.began = False, self.turn


@game.hook
def takes_turns(state: State, who: str) -> bool:
    """The stable take none, unless something happens to them as it begins."""
    if (creature := state.creatures[who]).life != "stable":
        return True
    return bool(_harms_due(state, creature) or state.figures_of(who).block.regeneration)


@game.event("fifth.suffered", "{who} is still {label}.", tone="bad")
class Suffered(Event):
    who: str
    label: Words


def _harms_due(state: State, who: Creature) -> list[tuple[Creature, str]]:
    """The effects that deal damage as a creature's turn begins: on those it grapples, and on it."""
    holds = ((state.creatures[t.who], t.label) for t in state.ties if t.by == who.name)
    crushed = [
        (victim, label)
        for victim, grapple in holds
        for label, held in victim.effects.items()
        if held.effect.on_grapplers_turn and held.effect.during == grapple
    ]
    own = (label for label, held in who.effects.items() if held.effect.harms)
    return crushed + [(who, n) for n in own if not who.effects[n].effect.on_grapplers_turn]


@game.hook
def turn_begins(table: Table, who: str) -> None:
    state = table.state
    creature, figures, turn = state.creatures[who], state.figures_of(who), state.order[who].turns
    harms = _harms_due(state, creature) if creature.effects or state.ties else ()
    if not (creature.reacted or figures.block.recovers or harms) or creature.began == turn:
        return
    table.record(TurnBegan(who, turn))
    table.may_draw()
    for victim, label in harms:
        if held := victim.effects.get(label):
            table.report(Suffered, victim.name, held.effect.name)
            harm(table, victim, roll_damage(table, victim, held.effect.harms))
    if creature.life not in OUT:
        _recharge(table, creature)
        _regenerate(table, creature)


def _recharge(table: Table, creature: Creature) -> None:
    who, figures = creature.name, table.state.figures_of(creature.name)
    kit.refill(table, who, OWN_TURN)
    limits = {uses(each): each.limit for each in figures.block.actions if each.limit}
    for label, limit in limits.items():
        if limit.recharge and not figures.counters[label].value:
            needed, why = limit.recharge, f"to recharge {label}"
            if needed == 1 or kit.throw(table, who, "1d6", why, needed) >= needed:
                kit.change_figure(table, who, label, limit.uses)


def _regenerate(table: Table, creature: Creature) -> None:
    figures = table.state.figures_of(creature.name)
    regeneration = figures.block.regeneration
    if figures.scorched:
        table.record(Scorched(creature.name, False))
        if not figures.hp and regeneration and regeneration.from_zero:
            change_life(table, creature, "dead")
    elif regeneration and (regeneration.from_zero or figures.hp) and figures.hp < figures.most_hp:
        heal(table, creature, regeneration.amount)


def _owes_a_death_save(state: State, who: Creature) -> bool:
    return who.life == "dying" and not (
        used(state, who.name, "death save") or used(state, who.name, "fall")
    )


@game.hook
def turn_ends(table: Table, who: str) -> None:
    """A death save that was forgotten is rolled now."""
    creature = table.state.creatures[who]
    for label, held in [*creature.effects.items()] if creature.effects else ():
        if label == SURPRISED:
            end(table, who, label)
        elif held.save and label in creature.effects:
            made = saves(table, creature, *held.save, purpose=f" to end {held.effect.name}")
            if made or held.worse:
                end(table, who, label)
            if not made:
                inflict(table, who, creature, held.worse, Save(*held.save))
    if _owes_a_death_save(table.state, creature):
        roll_death_save(table, creature, D20Test((), False, False))


@game.hook
def left(table: Table, who: str) -> None:
    lose_hold(table, table.state.creatures[who])
    kit.begin_turn(table)


@game.hook
def fight_ends(table: Table) -> bool:
    """The party shares the experience of the fallen foes, whose figures are then published."""
    state = table.state
    fallen = [who for who in state.creatures.values() if who.side == "foe" and who.life != "up"]
    share_xp(table, sum(state.figures_of(who.name).block.xp for who in fallen))
    for who in fallen:
        record_loss(table, Cleared(who.name))
    for who in state.creatures.values():
        for label in [label for label, held in who.effects.items() if held.effect.harms]:
            end(table, who.name, label)
    for who in (who for who in state.creatures.values() if who.concentration):
        action = state.figures_of(who.name).block.by_name.get((who.concentration or [""])[0])
        if action and action.spell and action.spell.again:
            stop_concentrating(table, who)
    return bool(fallen)


@game.hook
def waiting(state: State) -> Waiting:
    everyone = state.present("character", "ally", "foe")
    dying = tuple(who.name for who in everyone if who.life == "dying" and who.side != "foe")
    fighting = any(who.side == "foe" and who.life == "up" for who in everyone)
    if not (acting := kit.whose_turn(state)) and dying:
        return Waiting(f"{listed(dying)} must roll for life.", dying, (DeathSave,))
    if fighting and (lacking := _unplaced(state)):
        names = tuple(who.name for who in lacking if who.side == "character")
        begun = any(place.turns or place.initiative is None for place in state.order.values())
        if not acting or (names and not begun):
            moves = RollInitiative, RollForAll, RollForFoes
            text = f"Roll initiative for {listed(names)}." if names else "Roll initiative."
            return Waiting(text, names, moves[bool(not names) :])
    if not acting:
        fallen = any(who.side == "foe" for who in state.creatures.values())
        return Waiting("No foe is standing (end fight).", (), (EndFight,)) if fallen else Waiting()
    return _turn_of(state, state.creatures[acting], fighting)


def _turn_of(state: State, who: Creature, fighting: bool) -> Waiting:
    now, names = f"Round {state.order[who.name].turns + 1}: {who.name}", (who.name,)
    more = (RollForFoes,) if fighting else (EndFight,)
    if _owes_a_death_save(state, who):
        return Waiting(f"{now} must roll a death save.", names, (DeathSave,))
    if not fighting:
        text = f"{now} to act. No foe is standing (end fight)."
        return Waiting(text, names, (*more, EndTurn), (Use, Drink, StandUp))
    return Waiting(
        f"{now} to act.", names, (Attack, Use, StandUp, Escape, EndTurn, *more), (Dodge, Drink)
    )
