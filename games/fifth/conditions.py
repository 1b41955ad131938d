"""Conditions, the effects of spells and concentration: what they do, and how they come and go."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from legendlog import kit
from legendlog.games.fifth.blocks import Condition, Effect, Hindrance, Save, Stopped
from legendlog.games.fifth.state import Creature, Held, State, Table, Tie, game
from legendlog.kit import Event, Library, Named, Part, Told, Words

EXHAUSTION, SURPRISED, DODGING = "exhaustion", "surprised", "dodging"

CONDITIONS = {name: Effect(name) for name in (*get_args(Condition), SURPRISED)} | {
    effect.name: effect
    for effect in (
        Effect("blinded", own_attacks="disadvantage", attacks_on_it="advantage"),
        Effect("frightened", own_attacks="disadvantage"),
        Effect("invisible", own_attacks="advantage", attacks_on_it="disadvantage"),
        Effect("paralyzed", attacks_on_it="advantage"),
        Effect("petrified", attacks_on_it="advantage"),
        Effect("poisoned", own_attacks="disadvantage"),
        Effect("prone", own_attacks="disadvantage"),
        Effect("restrained", own_attacks="disadvantage", attacks_on_it="advantage"),
        Effect("stunned", attacks_on_it="advantage"),
        Effect("unconscious", attacks_on_it="advantage"),
    )
}
"""What each condition does to attack rolls. The sets below give the rest."""

_ADJECTIVES = frozenset({*CONDITIONS, *get_args(Hindrance), DODGING})

HELPLESS = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
"""They fail every Strength and Dexterity save."""
INCAPACITATED = HELPLESS | {"incapacitated"}
DEFENCELESS = frozenset({"paralyzed", "unconscious"})
"""Any hit from within reach is a critical hit."""
PINNED = frozenset({"grappled", "restrained"})
"""Their speed is 0, so they can neither dodge nor get up."""
SHAKEN = frozenset({"frightened", "poisoned"})
"""They have disadvantage on ability checks."""


def labels(who: Creature) -> Iterable[str]:
    """The names of a creature's effects. One who is not up counts as unconscious."""
    return who.effects if who.life == "up" else [*who.effects, "unconscious"]


def effects(who: Creature) -> list[Effect]:
    """A creature's effects, with what the rules say of each condition."""
    found = [CONDITIONS[label] for label in dict.fromkeys(labels(who)) if label in CONDITIONS]
    return found + [held.effect for held in who.effects.values()]


def having(who: Creature, conditions: frozenset[str]) -> str | None:
    """The first of a creature's conditions that is among those."""
    return next((label for label in labels(who) if label in conditions), None)


def stopped_by(who: Creature, what: Stopped) -> str | None:
    """The name of an effect that keeps a creature from something, if it has one."""
    return next((label for label, held in who.effects.items() if held.effect.stops == what), None)


@game.event("fifth.effect_gained", part="label")
class EffectGained(Event):
    who: str
    label: Part
    held: Annotated[Held, Library()]

    def apply(self, state: State) -> None:
        _forget(state, self.who, self.label)
        state.creatures[self.who].effects[self.label] = self.held

    def told(self) -> Told:
        how = "is" if self.label in _ADJECTIVES else "is under"
        if self.held.by_hand and self.label not in CONDITIONS:
            how = "gains the new tag"
        return Told(f"{self.who} {how} {self.label}.")


@game.event("fifth.effect_lost", part="label")
class EffectLost(Event):
    who: str
    label: Part

    def apply(self, state: State) -> None:
        _forget(state, self.who, self.label)
        del state.creatures[self.who].effects[self.label]

    def told(self) -> str:
        if self.label in _ADJECTIVES:
            return f"{self.who} is no longer {self.label}."
        return f"For {self.who}, {self.label} ends."


def _forget(state: State, who: str, label: str) -> None:
    state.stop_timers(who, label)
    state.ties = [tie for tie in state.ties if (tie.who, tie.label) != (who, label)]


@game.event("fifth.tied", "For {who}, {label} depends on {by}.", tone="quiet", wide=False)
class Tied(Event):
    who: str
    label: Part
    by: Named
    concentration: bool

    def apply(self, state: State) -> None:
        state.ties.append(Tie(self.who, self.label, self.by, self.concentration))


@game.event("fifth.exhausted")
class Exhausted(Event):
    who: str
    level: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].exhaustion = self.level

    def told(self) -> str:
        if not self.level:
            return f"{self.who} is no longer exhausted."
        return f"{self.who} has exhaustion {self.level}."


@game.event("fifth.concentrated")
class Concentrated(Event):
    who: str
    spell: Words | None
    slot: int = 0

    def apply(self, state: State) -> None:
        state.creatures[self.who].concentration = (self.spell, self.slot) if self.spell else None

    def told(self) -> str:
        if self.spell:
            return f"{self.who} concentrates on {self.spell}."
        return f"{self.who} is no longer concentrating."


@game.event("fifth.unaffected", "{who} cannot be {label}.")
class Unaffected(Event):
    who: str
    label: Words


def give(table: Table, who: Creature, held: Held) -> bool:
    """Put an effect on a creature, unless it is immune or has the same for longer."""
    label = held.effect.name
    stone = label == "poisoned" and "petrified" in who.effects
    if stone or (label in CONDITIONS and label in table.state.figures_of(who.name).block.immune_to):
        table.report(Unaffected, who.name, label)
        return False
    if label == EXHAUSTION:
        table.record(Exhausted(who.name, who.exhaustion + 1))
        return False
    had = who.effects.get(label)
    if had and had.by_hand and not (held.by_hand or kit.time_left(table.state, who.name, label)):
        return False
    brief = held.effect.until or held.effect.during
    if had and brief and not (had.by_hand or had.effect.until or had.effect.during):
        return False
    table.record(EffectGained(who.name, label, held))
    if label in INCAPACITATED:
        lose_hold(table, who)
    elif label in PINNED and DODGING in who.effects:
        table.record(EffectLost(who.name, DODGING))
    if label == "unconscious":
        fall_prone(table, who)
    return True


def fall_prone(table: Table, who: Creature) -> None:
    if "prone" not in who.effects:
        give(table, who, Held(Effect("prone")))


def inflict(
    table: Table,
    user: str,
    who: Creature,
    effect: Effect,
    save: Save | None = None,
    tie: Literal["concentration", "grapple"] | None = None,
) -> None:
    """Give an action's effect, and start what ends it."""
    repeated = (save.ability, save.dc) if save and effect.save_ends else None
    worse = save.effects if save and effect == save.first else ()
    if effect.during and effect.during not in who.effects:
        return
    if not give(table, who, Held(effect, repeated, worse=worse)):
        return
    if effect.until:
        whose = user if effect.until in ("start of user's turn", "end of user's turn") else who.name
        at_start = effect.until in ("start of user's turn", "start of turn")
        kit.last_until(table, who.name, effect.name, "start" if at_start else "end", whose)
    elif effect.rounds:
        kit.last_for(table, who.name, effect.name, effect.rounds)
    if tie:
        table.record(Tied(who.name, effect.name, user, tie == "concentration"))


def grappler(state: State, who: str) -> str | None:
    """Whoever holds a creature, if an action of theirs began the grapple."""
    return next((t.by for t in state.ties if (t.who, t.label) == (who, "grappled")), None)


def stop_concentrating(table: Table, who: Creature) -> None:
    if who.concentration:
        table.record(Concentrated(who.name, None))
        _untie(table, who, concentration=True)


def lose_hold(table: Table, who: Creature) -> None:
    """End the concentration, the grapples and the dodging of one who can no longer act."""
    stop_concentrating(table, who)
    _untie(table, who, concentration=False)
    if DODGING in who.effects:
        table.record(EffectLost(who.name, DODGING))


def _untie(table: Table, who: Creature, concentration: bool) -> None:
    for tie in table.state.ties:
        if (tie.by, tie.concentration) == (who.name, concentration) and tie in table.state.ties:
            end(table, tie.who, tie.label)


def record_loss(table: Table, event: Event) -> None:
    """Record an event that can take effects away, and end each spell that is then on nobody."""
    state, before = table.state, table.state.ties
    table.record(event)
    for caster in (tie.by for tie in before if tie.concentration):
        if not any(tie.by == caster and tie.concentration for tie in state.ties):
            stop_concentrating(table, state.creatures[caster])


def end(table: Table, who: str, label: str) -> None:
    """End an effect, and those that last only during it."""
    record_loss(table, EffectLost(who, label))
    for other, held in [*table.state.creatures[who].effects.items()]:
        if held.effect.during == label:
            record_loss(table, EffectLost(who, other))


@game.hook
def time_is_up(table: Table, who: str, label: str) -> None:
    end(table, who, label)
