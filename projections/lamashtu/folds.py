"""How each event of Legacy of Lamashtu changes the state."""

from typing import Any

from attrs import evolve

from legendlog.events.lamashtu import creatures, fights
from legendlog.events.lamashtu.world import ATTRIBUTES
from legendlog.projections.lamashtu.state import SHELVES, Creature, Footing, Lore, Prepared, State
from legendlog.projections.projector import Handlers

FOLDS: Handlers[State] = Handlers()

_LAST = 1_000
_SET_DIRECTLY = {
    "stamina": "stamina",
    "buffer spent": "buffer_spent",
    "wounds": "points",
    "poison": "poison",
    "dying rounds": "dying_rounds",
    "durability": "durability",
}


def _restat(who: Creature, key: str, value: Any) -> None:
    who.stats = evolve(who.stats, **{key: value})


def _undrop(who: Creature, weapon: str) -> None:
    who.footing.dropped = tuple(name for name in who.footing.dropped if name != weapon)


def _copies(kind: type, source: str, target: str, footing: bool = False) -> None:
    """Fold an event that only gives one figure of a creature its new value."""

    def fold(state: State, event: Any) -> None:
        who = state.creatures[event.who]
        setattr(who.footing if footing else who, target, getattr(event, source))

    FOLDS[kind] = fold


_copies(creatures.StaminaChanged, "stamina", "stamina")
_copies(creatures.BufferChanged, "spent", "buffer_spent")
_copies(creatures.PoisonChanged, "poison", "poison")
_copies(creatures.DyingWentOn, "rounds", "dying_rounds")
_copies(fights.ArmorDamaged, "durability", "durability")
_copies(fights.ActionPointsChanged, "points", "action_points", footing=True)
_copies(fights.PoiseChanged, "poise", "poise", footing=True)
_copies(fights.GuardTaken, "guard", "guard", footing=True)
_copies(fights.StanceTaken, "stance", "stance", footing=True)


@FOLDS.add
def world_extended(state: State, event: creatures.WorldExtended) -> None:
    world = event.world
    lore = state.lore = Lore() if world.replace else state.lore
    lore.attributes = world.attributes or lore.attributes
    lore.dodge, lore.block = world.dodge or lore.dodge, world.block or lore.block
    for shelf in SHELVES:
        getattr(lore, shelf).update({entry.name: entry for entry in getattr(world, shelf)})


@FOLDS.add
def creature_entered(state: State, event: creatures.CreatureEntered) -> None:
    stats, armor = event.stats, event.armor
    state.arrivals += 1
    state.creatures[event.who] = Creature(
        event.who,
        event.side,
        state.arrivals,
        stats,
        event.stamina,
        {skill.name: skill.rank for skill in stats.skills},
        {weapon.name: weapon for weapon in event.weapons},
        {spell.name: spell for spell in event.spells},
        armor,
        armor.durability if armor else 0,
        stats.reaction,
        stats.grit,
        event.weapons[0].name if event.weapons else None,
        footing=Footing(turns=event.missed),
    )


@FOLDS.add
def creature_left(state: State, event: creatures.CreatureLeft) -> None:
    del state.creatures[event.who]
    state.held.pop(event.who, None)
    if state.acting == event.who:
        state.acting = None
    if state.awaited and state.awaited[0] == event.who:
        state.awaited = None


@FOLDS.add
def weapon_gained(state: State, event: creatures.WeaponGained) -> None:
    who = state.creatures[event.who]
    who.weapons[event.weapon.name] = event.weapon
    who.held = who.held or event.weapon.name
    _undrop(who, event.weapon.name)


@FOLDS.add
def armor_donned(state: State, event: creatures.ArmorDonned) -> None:
    who = state.creatures[event.who]
    who.armor, who.durability = event.armor, event.armor.durability


@FOLDS.add
def spell_learned(state: State, event: creatures.SpellLearned) -> None:
    state.creatures[event.who].spells[event.spell.name] = event.spell


@FOLDS.add
def thing_lost(state: State, event: creatures.ThingLost) -> None:
    who, name = state.creatures[event.who], event.name
    if who.weapons.pop(name, None):
        _undrop(who, name)
        who.held = None if who.held == name else who.held
    elif who.spells.pop(name, None):
        if who.footing.prepared and who.footing.prepared.spell == name:
            who.footing.prepared = None
    elif who.armor and who.armor.name == name:
        who.armor, who.durability = None, 0
    else:
        who.injuries.remove(name)


@FOLDS.add
def orders_given(state: State, event: creatures.OrdersGiven) -> None:
    who = state.creatures[event.who]
    who.reaction, who.grit = event.reaction, event.grit


@FOLDS.add
def insights_changed(state: State, event: creatures.InsightsChanged) -> None:
    state.creatures[event.who].insights[event.skill] = event.insights


@FOLDS.add
def free_insights_changed(state: State, event: creatures.FreeInsightsChanged) -> None:
    state.creatures[event.who].free_insights[event.area] = event.insights


@FOLDS.add
def improved(state: State, event: creatures.Improved) -> None:
    who = state.creatures[event.who]
    who.insights.pop(event.skill, None)
    if event.skill in ATTRIBUTES:
        _restat(who, event.skill, event.rank)
    else:
        who.ranks[event.skill] = event.rank


@FOLDS.add
def trait_gained(state: State, event: creatures.TraitGained) -> None:
    _restat(state.creatures[event.who], event.trait, event.rank)


@FOLDS.add
def wound_taken(state: State, event: creatures.WoundTaken) -> None:
    who = state.creatures[event.who]
    who.points = event.total
    who.wounds.append(event.severity)


@FOLDS.add
def healed(state: State, event: creatures.Healed) -> None:
    who = state.creatures[event.who]
    who.points = event.total
    if not who.points:
        who.wounds.clear()


@FOLDS.add
def status_changed(state: State, event: creatures.StatusChanged) -> None:
    who = state.creatures[event.who]
    if who.status == "dead" and state.encounter:
        who.footing.turns = max(who.footing.turns, state.round)
    who.status = event.status
    if event.status == "standing":
        who.dying_rounds = 0


@FOLDS.add
def injured(state: State, event: creatures.Injured) -> None:
    state.creatures[event.who].injuries.append(event.effect)


@FOLDS.add
def figure_corrected(state: State, event: creatures.FigureCorrected) -> None:
    who, figure = state.creatures[event.who], event.figure
    if figure in _SET_DIRECTLY:
        setattr(who, _SET_DIRECTLY[figure], event.value)
    elif figure in ("poise", "action points"):
        setattr(who.footing, figure.replace(" ", "_"), event.value)
    else:
        _restat(who, figure.removeprefix("max "), event.value)
    if not who.points:
        who.wounds.clear()


@FOLDS.add
def rank_corrected(state: State, event: creatures.RankCorrected) -> None:
    state.creatures[event.who].ranks[event.skill] = event.rank


def _reset(state: State, encounter: str | None) -> None:
    state.encounter, state.acting, state.awaited, state.held = encounter, None, None, {}
    for who in state.creatures.values():
        who.held = who.held or next(iter(who.footing.dropped), None)
        who.footing = Footing()


@FOLDS.add
def encounter_began(state: State, event: fights.EncounterBegan) -> None:
    _reset(state, event.title)


@FOLDS.add
def encounter_ended(state: State, event: fights.EncounterEnded) -> None:
    _reset(state, None)
    for who in list(state.creatures.values()):
        if who.side == "foes" and who.status == "dead":
            del state.creatures[who.name]


@FOLDS.add
def fled(state: State, event: fights.Fled) -> None:
    state.creatures[event.who].footing.fled = True
    if state.acting == event.who:
        state.acting = None


@FOLDS.add
def acted(state: State, event: fights.Acted) -> None:
    footing = state.creatures[event.who].footing
    footing.used[event.kind] = footing.used.get(event.kind, 0) + event.halves
    footing.second = event.second
    state.acting = event.who


@FOLDS.add
def turn_delayed(state: State, event: fights.TurnDelayed) -> None:
    behind = state.creatures[event.after].place if event.after else (_LAST,)
    delayed = sum(who.footing.place is not None for who in state.creatures.values())
    state.creatures[event.who].footing.place = (*behind, delayed)


@FOLDS.add
def turn_ended(state: State, event: fights.TurnEnded) -> None:
    footing = state.creatures[event.who].footing
    if "defensive" not in footing.used:
        footing.guard = None
    footing.turns, footing.spare = event.round, event.spare
    footing.action_points = event.action_points
    footing.used, footing.second, footing.place, footing.reacted = {}, False, None, 0
    state.acting = None


@FOLDS.add
def weapon_drawn(state: State, event: fights.WeaponDrawn) -> None:
    who = state.creatures[event.who]
    who.held = who.weapons[event.weapon].name
    _undrop(who, event.weapon)


@FOLDS.add
def disarmed(state: State, event: fights.Disarmed) -> None:
    who = state.creatures[event.who]
    who.footing.dropped += (who.weapons[event.weapon].name,)
    who.held, who.footing.second = None, False


@FOLDS.add
def spell_begun(state: State, event: fights.SpellBegun) -> None:
    who = state.creatures[event.who]
    who.footing.stance = None
    who.footing.prepared = Prepared(who.spells[event.spell].name, event.ready, event.charges)


@FOLDS.add
def spell_cast(state: State, event: fights.SpellCast) -> None:
    footing = state.creatures[event.who].footing
    if footing.prepared and event.charges:
        footing.prepared.charges = event.charges
    else:
        footing.prepared = None


@FOLDS.add
def spell_ended(state: State, event: fights.SpellEnded) -> None:
    state.creatures[event.who].footing.prepared = None


@FOLDS.add
def reaction_awaited(state: State, event: fights.ReactionAwaited) -> None:
    state.awaited = state.creatures[event.who].name, event.blow


@FOLDS.add
def grit_awaited(state: State, event: fights.GritAwaited) -> None:
    state.awaited = state.creatures[event.who].name, event.harm


@FOLDS.add
def choice_made(state: State, event: fights.ChoiceMade) -> None:
    state.awaited = None


@FOLDS.add
def reacted(state: State, event: fights.Reacted) -> None:
    footing = state.creatures[event.who].footing
    footing.reacted += 1
    if event.spare is not None:
        footing.spare = event.spare


@FOLDS.add
def harm_held(state: State, event: fights.HarmHeld) -> None:
    state.held.setdefault(state.creatures[event.who].name, []).append(event.harm)


@FOLDS.add
def harms_released(state: State, event: fights.HarmsReleased) -> None:
    state.held.pop(event.who, None)
