"""Spells: prepared as a stance, cast by the charge, and paid for from the buffer first."""

from typing import Annotated

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import SpellEnded, spend_action
from legendlog.games.lamashtu.attacks import strike, target_of
from legendlog.games.lamashtu.lore import Spell
from legendlog.games.lamashtu.refusals import alive, awake, on_turn, refuse_if_waiting
from legendlog.games.lamashtu.stamina import spend_stamina
from legendlog.games.lamashtu.state import (
    Creature,
    Known,
    Opponent,
    Prepared,
    SpellName,
    State,
    Table,
    Who,
    game,
)
from legendlog.games.lamashtu.wounds import heal
from legendlog.kit import Command, Event, Library, Part, Refused, count


def refuse_unless_caster(who: Creature) -> None:
    if not who.stats.spellcasting:
        raise Refused(f"{who.name} lacks the Spellcasting feat ({who.name} gains spellcasting).")


@game.event("lamashtu.spell_learned", "{who} learns {name}.", part="name")
class SpellLearned(Event):
    who: str
    spell: Annotated[Spell, Library()]

    @property
    def name(self) -> str:
        return self.spell.name

    def apply(self, state: State) -> None:
        state.creatures[self.who].spells[self.spell.name] = self.spell


@game.command(
    "lamashtu.learn",
    "{who} learns {spell}",
    examples=("ilse learns storm needle",),
    title="Learn a spell",
    rank="rare",
)
class Learn(Command):
    """Learn a spell."""

    who: Who
    spell: SpellName

    def run(self, table: Table) -> None:
        refuse_unless_caster(alive(table.state, self.who))
        table.record(SpellLearned(self.who, table.state.lore.spells[self.spell]))


@game.event(
    "lamashtu.spell_begun", "{who} prepares {spell}, to be ready in round {ready}.", part="spell"
)
class SpellBegun(Event):
    who: str
    spell: Part
    ready: int
    """The round from which it can be cast."""
    charges: int

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.footing.stance = None
        who.footing.prepared = Prepared(who.spells[self.spell].name, self.ready, self.charges)


@game.command(
    "lamashtu.prepare",
    "{who} prepares {spell}",
    examples=("ilse prepares ember",),
    seat="who",
    title="Prepare a spell",
)
class Prepare(Command):
    """Begin a spell with a General Action. It is your stance until it is ready."""

    who: Who
    spell: Known

    def run(self, table: Table) -> None:
        who = on_turn(table.state, self.who)
        spell = who.spells[self.spell]
        refuse_unless_caster(who)
        spend_action(table, who, "general")
        if who.footing.prepared:
            table.record(SpellEnded(who.name, who.footing.prepared.spell))
        ready = who.footing.turns + spell.rounds
        table.record(SpellBegun(who.name, spell.name, ready, spell.charges))


@game.event("lamashtu.spell_cast", part="spell")
class SpellCast(Event):
    who: str
    spell: Part
    charges: int
    """Those that are left."""

    def apply(self, state: State) -> None:
        footing = state.creatures[self.who].footing
        if footing.prepared and self.charges:
            footing.prepared.charges = self.charges
        else:
            footing.prepared = None

    def told(self) -> str:
        left = f", with {count(self.charges, 'charge')} left" if self.charges else ""
        return f"{self.who} casts {self.spell}{left}."


@game.event("lamashtu.buffer_changed", "{who} has used {spent} of the spell buffer.", tone="quiet")
class BufferChanged(Event):
    who: str
    spent: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].buffer_spent = self.spent


def _use_charge(table: Table, who: Creature, spell: Spell) -> int:
    """The charges that are left."""
    prepared = on_turn(table.state, who.name).footing.prepared
    if not prepared or prepared.spell != spell.name:
        raise Refused(f"{spell.name} is not prepared. Type: {who.name} prepares {spell.name}")
    if prepared.ready > who.footing.turns + 1:
        raise Refused(f"{spell.name} is not ready until round {prepared.ready}.")
    spend_action(table, who, "offensive" if spell.attack else "general")
    return prepared.charges - 1


@game.command(
    "lamashtu.cast",
    "{who} casts {spell} [at|on {target}]",
    examples=("ilse casts ember at bandit", "ilse casts knit on ash"),
    dice=True,
    seat="who",
    title="Cast a spell",
    rank="first",
)
class Cast(Command):
    """Cast a prepared spell. Between encounters, one that is no attack needs no preparing."""

    who: Who
    spell: Known
    target: Opponent | None = None

    def run(self, table: Table) -> None:
        state = table.state
        refuse_if_waiting(state)
        who = awake(state, self.who)
        spell = who.spells[self.spell]
        refuse_unless_caster(who)
        weapon = state.lore.weapons.get(spell.attack or "")
        if spell.attack and not weapon:
            raise Refused(f"{spell.name} strikes as {spell.attack}, which the world no longer has.")
        if weapon and not self.target:
            raise Refused(f"At whom? Type: {who.name} casts {spell.name} at TARGET")
        name = self.target or who.name
        target = target_of(state, who, name) if weapon else alive(state, name)
        charges = _use_charge(table, who, spell) if state.encounter or weapon else 0
        table.record(SpellCast(who.name, spell.name, charges))
        if buffered := min(spell.stamina, figures.buffer(state.rules, who)):
            table.record(BufferChanged(who.name, who.buffer_spent + buffered))
        spend_stamina(table, who, spell.stamina - buffered, "spell")
        heal(table, who if weapon else target, spell.heals)
        if weapon:
            strike(table, who, target, weapon)
