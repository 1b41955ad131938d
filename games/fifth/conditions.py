"""Conditions, the effects of spells and concentration: what they do, and how they come and go."""

from collections.abc import Sequence
from typing import Annotated, get_args

from attrs import evolve

from legendlog import kit
from legendlog.games.fifth.blocks import USERS_TURN, Condition, Effect, Hindrance, Save, Stopped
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

_PRONE = Held(Effect("prone"))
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


def names(who: Creature) -> list[str]:
    """The names of a creature's effects. One who is not up counts as unconscious."""
    found = [held.effect.name for held in who.effects.values()]
    return found if who.life == "up" else [*found, "unconscious"]


def doses(who: Creature, name: str) -> list[str]:
    """The labels under which a creature has one effect, as “grappled” and “grappled 2”."""
    return [label for label, held in who.effects.items() if held.effect.name == name]


def effects(who: Creature) -> list[Effect]:
    """A creature's effects, with what the rules say of each condition."""
    found = [CONDITIONS[name] for name in dict.fromkeys(names(who)) if name in CONDITIONS]
    return found + [held.effect for held in who.effects.values()]


def having(who: Creature, conditions: frozenset[str]) -> str | None:
    """The first of a creature's conditions that is among those."""
    return next((name for name in names(who) if name in conditions), None)


def stopped_by(who: Creature, what: Stopped) -> str | None:
    """The name of an effect that keeps a creature from something, if it has one."""
    for held in who.effects.values():
        if held.effect.stops == what:
            return held.effect.name
    return None


@game.event("fifth.effect_gained", part="label")
class EffectGained(Event):
    who: str
    label: Part
    held: Annotated[Held, Library()]

    def apply(self, state: State) -> None:
        _forget(state, self.who, self.label)
        state.creatures[self.who].effects[self.label] = self.held

    def told(self) -> Told:
        name = self.held.effect.name
        how = "is" if name in _ADJECTIVES else "is under"
        if self.held.by_hand and name not in CONDITIONS:
            how = "gains the new tag"
        return Told(f"{self.who} {how} {name}{' once more' * (name != self.label)}.")


@game.event("fifth.effect_lost", part="label")
class EffectLost(Event):
    who: str
    label: Part
    name: Words | None = None
    """The effect's name, if that is not its label."""
    still: bool | None = None
    """The creature has it from something else too."""

    def apply(self, state: State) -> None:
        _forget(state, self.who, self.label)
        del state.creatures[self.who].effects[self.label]

    def told(self) -> str:
        name = self.name or self.label
        if self.still:
            return f"{self.who} is still {name}, but by one thing fewer."
        if name in _ADJECTIVES:
            return f"{self.who} is no longer {name}."
        return f"For {self.who}, {name} ends."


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


def _stands_apart(held: Held) -> bool:
    """Whether an effect has a course of its own, which no other dose of it may cut short."""
    grapple = held.effect.name == "grappled" and not held.by_hand
    return bool(grapple or held.effect.during or held.worse)


def _label_for(state: State, who: Creature, held: Held) -> str | None:
    """The label of a new dose. It is None if the creature has the same for longer."""
    name = held.effect.name
    had = who.effects.get(name)
    if not had:
        return name
    if _stands_apart(had) or _stands_apart(held):
        same = (label for label, each in who.effects.items() if each == held and name != "grappled")
        return next(same, None) or kit.numbered(name, who.effects)
    if had.by_hand and not (held.by_hand or kit.time_left(state, who.name, name)):
        return None
    return None if held.effect.until and not (had.by_hand or had.effect.until) else name


def give(table: Table, who: Creature, held: Held) -> str | None:
    """Put an effect on a creature, and return its label, unless it is immune or has it already."""
    name = held.effect.name
    stone = name == "poisoned" and "petrified" in who.effects
    if stone or (name in CONDITIONS and name in table.state.figures_of(who.name).block.immune_to):
        table.report(Unaffected, who.name, name)
        return None
    if name == EXHAUSTION:
        table.record(Exhausted(who.name, who.exhaustion + 1))
        return None
    if not (label := _label_for(table.state, who, held)):
        return None
    table.record(EffectGained(who.name, label, held))
    if name in INCAPACITATED:
        lose_hold(table, who)
    elif name in PINNED and DODGING in who.effects:
        table.record(EffectLost(who.name, DODGING))
    if name == "unconscious":
        fall_prone(table, who)
    return label


def fall_prone(table: Table, who: Creature) -> None:
    if "prone" not in who.effects:
        give(table, who, _PRONE)


def inflict(
    table: Table,
    user: str,
    who: Creature,
    given: Sequence[Effect],
    save: Save | None = None,
    concentration: bool = False,
) -> None:
    """Give an action's effects, and start what ends each. Nobody grapples one creature twice."""
    labels: dict[str, str | None] = {}
    for effect in sorted(given, key=lambda each: bool(each.during)):
        if effect.name == "grappled" and (label := grapples(table.state, who.name).get(user)):
            labels[effect.name] = label
            continue
        if effect.during:
            effect = evolve(effect, during=labels.get(effect.during) or effect.during)
            if effect.during not in who.effects:
                continue
        repeated = (save.ability, save.dc) if save and effect.save_ends else None
        worse = save.effects if save and effect == save.first else ()
        label = labels[effect.name] = give(table, who, Held(effect, repeated, worse=worse))
        if label:
            _time(table, user, who.name, label, effect)
            if concentration or effect.name == "grappled":
                table.record(Tied(who.name, label, user, concentration))


def _time(table: Table, user: str, who: str, label: str, effect: Effect) -> None:
    if effect.until:
        whose = user if effect.until in USERS_TURN else who
        at_start = effect.until in ("start of user's turn", "start of turn")
        kit.last_until(table, who, label, "start" if at_start else "end", whose)
    elif effect.rounds:
        kit.last_for(table, who, label, effect.rounds)


def grapples(state: State, who: str) -> dict[str, str]:
    """Those whose actions hold a creature, each with the label of that grapple."""
    return {tie.by: tie.label for tie in state.ties if tie.who == who and not tie.concentration}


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
    creature = table.state.creatures[who]
    name = creature.effects[label].effect.name
    still = True if doses(creature, name)[1:] else None
    record_loss(table, EffectLost(who, label, None if name == label else name, still))
    for other, held in [*creature.effects.items()]:
        if held.effect.during == label:
            end(table, who, other)


@game.hook
def time_is_up(table: Table, who: str, label: str) -> None:
    end(table, who, label)
