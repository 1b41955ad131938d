"""How a bot plays one creature: it takes whatever it can afford that seems worth the most."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from legendlog import kit
from legendlog.games.fifth.actions import parts_left
from legendlog.games.fifth.afflicting import StandUp
from legendlog.games.fifth.blocks import Action, Block, Takes
from legendlog.games.fifth.circumstances import suits
from legendlog.games.fifth.conditions import INCAPACITATED, having, stopped_by
from legendlog.games.fifth.economy import cost_now, rest_of, slot_for, slots, used
from legendlog.games.fifth.hurting import DeathSave
from legendlog.games.fifth.moves import POTIONS, Attack, Drink, Use, potion
from legendlog.games.fifth.scenario import Tactics
from legendlog.games.fifth.spells import at_level
from legendlog.games.fifth.state import Creature, Side, State
from legendlog.games.fifth.worth import damage_to, hindrance, sway, threat, types_of
from legendlog.kit import Command, Refused, Run, remembered

_attack, _use, _death_save = remembered(Attack), remembered(Use), remembered(DeathSave)

_LEFT = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.3}
"""The share of its hit points that a foe is taken to have, by how it looks."""
_URGENT = 1_000.0
"""The worth of bringing an ally back up, or of keeping a fallen enemy down."""
_SLOT_LEVEL = 2.0
"""The hit points that a spell must gain, for each level of its slot, to be worth casting."""
_HELD = INCAPACITATED | {"grappled", "restrained"}
OWN_MOVES: tuple[Takes, ...] = ("action", "bonus action")


def wounds(state: State, who: Creature) -> float:
    """A key that is lowest for the weakest. A foe is judged by its look, as the players must."""
    return _LEFT[who.look] if who.side == "foe" else state.figures[who.name].hp


class Band:
    """One side of a fight. `muster` brings it up to date, and leaves out the petrified."""

    def __init__(self, state: State, tactics: Tactics, *sides: Side) -> None:
        self._state, self._sides, self.tactics = state, sides, tactics
        self.fights_after = 0
        """How many more fights its spell slots must last for."""
        self.muster()

    def muster(self) -> None:
        present = self._state.present(*self._sides)
        self.members = [who for who in present if "petrified" not in who.effects]
        self.standing = [who for who in self.members if who.life == "up"]
        self.fallen = [who for who in self.members if who.life != "up"]


class Option(NamedTuple):
    worth: float
    command: Command


@lru_cache(maxsize=1_024)
def _choices(block: Block) -> tuple[Action, ...]:
    """What a creature can choose to do. A multiattack is made one attack at a time."""
    own = (each for each in block.actions if each.is_played and each.takes != "reaction")
    return tuple(each for each in own if not (each.routines and each.takes == "action"))


def is_left_alone(action: Action, in_part: bool) -> bool:
    """Whether bots never use an action, although the referee can.

    They do not know what sets a reaction off. Nor do they know on whom a spell can work, if it is
    played only `in_part` and does nothing but give an effect.
    """
    if action.takes == "reaction":
        return not action.guard
    return in_part and bool(action.spell) and not (types_of(action) or action.heals)


class Fighter:
    def __init__(self, run: Run[State], who: Creature, own: Band, enemies: Band) -> None:
        self.who, self._own, self._enemies = who, own, enemies
        self._state, self._random, self._tactics = run.state, run.choices, own.tactics
        self.block = block = run.state.figures_of(who.name).block
        in_part = {trait.name for trait in who.text}
        self.actions = [a for a in _choices(block) if not is_left_alone(a, a.name in in_part)]
        first = self.actions[0] if len(self.actions) == 1 and not block.routines else None
        plain = first and first.takes == "action" and first.to_hit is not None and first.is_free
        granted = first and ("pack tactics" in block.knacks or first.depends_on)
        self._only_attack = first if plain and not granted else None
        """With nothing else to do, it need not weigh its options."""
        self._target: Creature | None = None
        self._slots_at_first = self._slots_left() if block.slots else 0

    def turn(self, legendary: Sequence["Fighter"]) -> Iterator[Command]:
        """What it does with the rest of its turn, each command chosen once the last is done.

        The `legendary` creatures may each act before it ends.
        """
        who, state, self._target = self.who, self._state, None
        if who.life == "dying" and not used(state, who.name, "death save"):
            yield _death_save(who.name)
        if "prone" in who.effects and not having(who, _HELD):
            yield StandUp(who.name)
        if who.life == "up" and state.common.counts and (drink := self.potion()):
            yield drink
        at_ease = who.life == "up" and not (state.turn or who.effects)
        if self._only_attack and at_ease and self._enemies.standing:
            yield _attack(who.name, self._aim().name, self._only_attack.name)
        else:
            while who.life == "up" and (command := self.best(*OWN_MOVES)):
                yield command
        for other in legendary:
            if other.who.name in state.order and (command := other.best("legendary action")):
                yield command

    def potion(self) -> Command | None:
        """A potion for a dying ally, if the creature has one and no spell that heals."""
        state, who = self._state, self.who
        dying = [ally.name for ally in self._own.fallen if ally.life == "dying"]
        carried = state.common.counts.get(who.name, ())
        kinds = [kind for kind in POTIONS if kit.either_number(potion(kind), carried)]
        takes: Takes = "action" if state.rules.edition == "2014" else "bonus action"
        cures = (
            a for a in self.actions if a.heals and a.aim == "ally" and self._slot(a) is not None
        )
        if not (dying and kinds and self._tactics.heal) or any(cures):
            return None
        able = self._slot(Action(potion(kinds[0]), takes)) is not None
        return Drink(who.name, dying[0], kinds[0]) if able else None

    def best(self, *costs: Takes) -> Command | None:
        """The most worthwhile of the actions that take one of those parts of a turn, if any is."""
        options = (self._option(action) for action in self.actions if action.takes in costs)
        found = max(filter(None, options), key=lambda option: option.worth, default=None)
        return found.command if found and found.worth > 0 else None

    def _aim(self) -> Creature:
        """The enemy that it goes for. It keeps to one for a turn, unless that one drops."""
        if not (self._target and self._target.life == "up"):
            standing, how = self._enemies.standing, self._tactics.target
            if how == "first":
                self._target = standing[0]
            elif how == "random":
                self._target = self._random.choice(standing)
            else:
                self._target = min(standing, key=lambda each: wounds(self._state, each))
        return self._target

    def _slot(self, action: Action) -> int | None:
        """The level of the slot that an action takes, which may be 0. None if it cannot be used."""
        try:
            cost_now(self._state, self.who, action.name, action.takes)
            return slot_for(self._state, self.who.name, action)
        except Refused:
            return None

    def _slots_left(self) -> int:
        counters = self._state.counters(self.who.name)
        return sum(counters[slots(n)].value for n, most in enumerate(self.block.slots, 1) if most)

    def _may_spend_a_slot(self, urgent: bool) -> bool:
        """It spends one in a turn at most, and shares its slots among the fights of the day."""
        by_name, how = self.block.by_name, self._tactics.slots
        done = [by_name.get(name) for who, name, _ in self._state.turn if who == self.who.name]
        kept_up = self.who.concentration and self.who.concentration[0]
        spells = (each for each in done if each and each.spell and not each.is_free)
        if how == "never" or any(s.name != kept_up or self._cast_now for s in spells):
            return False
        if urgent or how == "freely":
            return True
        later = 0 if self._own.fallen else self._own.fights_after
        heals = self._tactics.heal and any(each.heals and each.spell for each in self.actions)
        kept = max(heals, self._slots_at_first * later // (later + 1))
        return self._slots_left() > kept and self._rounds_left() > 1

    @property
    def _cast_now(self) -> bool:
        """Whether the spell that it concentrates on was cast in this turn, and not just kept up."""
        spell = self.block.by_name.get(self.who.concentration[0] if self.who.concentration else "")
        return bool(spell and spell.name in used(self._state, self.who.name, spell.takes))

    def _hp(self, who: Creature) -> int:
        return int(self._state.figures[who.name].block.hp * _LEFT[who.look]) + 1

    def _rounds_left(self) -> float:
        """How long its side would take to win with nothing spent."""
        figures, enemies = self._state.figures, self._enemies.standing
        against = figures[enemies[0].name].block if enemies else self.block
        dealt = sum(threat(figures[ally.name].block, against) for ally in self._own.standing)
        return sum(map(self._hp, enemies)) / max(1, dealt)

    def _option(self, action: Action) -> Option | None:
        who, spell, paid = self.who, action.spell, action
        if spell and spell.concentration and who.concentration:
            repeated = any(name == action.name for _, name, _ in self._state.turn)
            if repeated or not spell.again or who.concentration[0] != action.name:
                return None
            paid, action = Action(action.name, spell.again), at_level(action, who.concentration[1])
        if (slot := self._slot(paid)) is None:
            return None
        played = at_level(action, slot) if slot else action
        if action.routines:
            if not (parts := parts_left(self._state, who, action)):
                return None
            played = parts[0]
        friendly = played.aim in ("ally", "self")
        worth, targets = self._help(played) if friendly else self._harm(played)
        if not targets or (slot and not self._may_spend_a_slot(worth >= _URGENT)):
            return None
        if spell and spell.again and paid.spell:
            worth *= 1 + min(2, self._rounds_left() - 1) * (0.5 if spell.again != "action" else 0.2)
        if action.takes == "action" and self.block.routines:
            worth += self._rest_of_a_multiattack(action)
        worth -= slot * _SLOT_LEVEL * (self._tactics.slots == "sensibly")
        return Option(worth / action.cost, self._command(action, targets))

    def _rest_of_a_multiattack(self, action: Action) -> float:
        """What the attacks are worth that could follow an action in this turn."""
        if not self._enemies.standing:
            return 0
        made = [*used(self._state, self.who.name, "action"), action.name]
        target = self._state.figures[self._aim().name].block
        each = {a.name: damage_to(a, target, target.hp) for a in self.actions if a.is_free}
        return max(
            sum(max(each.get(name, 0) for name in among) for among in rest_of(routine, made) or ())
            for routine in self.block.routines
        )

    def _harm(self, action: Action) -> tuple[float, Sequence[Creature]]:
        """What an action is worth against the enemy, and whom it would be used on."""
        state, figures, standing = self._state, self._state.figures, self._enemies.standing
        for fallen in self._enemies.fallen:
            if self._scorches(action, fallen):
                return _URGENT - 1 if action.is_free else 0, [fallen]
        if not standing:
            return 0, []
        most = self._tactics.area if action.aim == "area" else action.targets
        first = standing.index(self._aim())
        enemies = standing[first:] + standing[:first]
        if action.needs:
            enemies = [enemy for enemy in enemies if suits(state, self.who, action, enemy)]
        targets = enemies[: most if action.times == 1 else 1]
        worth, hinders = 0.0, action.effects or (action.save and action.save.effects)
        for target in targets:
            block = figures[target.name].block
            worth += damage_to(action, block, self._hp(target))
            if hinders:
                worth += hindrance(action, block, target.effects, self._rounds_left())
            if block.regeneration and self._scorches(action, target):
                worth += block.regeneration.amount
        if targets and action.to_hit is not None and (extra := self._extra(action)):
            worth += damage_to(extra, figures[targets[0].name].block, self._hp(targets[0])) / 2
        return worth, targets

    def _scorches(self, action: Action, target: Creature) -> bool:
        figures = self._state.figures[target.name]
        kinds = figures.block.regeneration.stopped_by if figures.block.regeneration else ()
        return bool(kinds and not figures.scorched and types_of(action) & {*kinds})

    def can_finish(self, target: Creature) -> bool:
        """Whether it has damage at will that keeps a fallen enemy from regenerating."""
        regeneration = self._state.figures[target.name].block.regeneration
        kinds = {kind for each in self.actions if each.is_free for kind in types_of(each)}
        return bool(regeneration and kinds.intersection(regeneration.stopped_by))

    def _help(self, action: Action) -> tuple[float, Sequence[Creature]]:
        allies = [self.who] if action.aim == "self" else self._own.members
        gains = sorted(((self._gain(action, ally), ally) for ally in allies), key=lambda g: -g[0])
        best = [(gain, ally) for gain, ally in gains[: action.targets] if gain > 0]
        return sum(gain for gain, _ in best), [ally for _, ally in best]

    def _gain(self, action: Action, ally: Creature) -> float:
        """What an action would do for an ally. Only the fallen and the badly hurt are healed."""
        figures, gain = self._state.figures[ally.name], 0.0
        if action.heals and self._tactics.heal and not stopped_by(ally, "healing"):
            if ally.life != "up":
                return _URGENT + 100 * (action.takes == "bonus action")
            if figures.hp <= figures.most_hp / (3 if action.spell else 2):
                gain += min(action.heals.mean, figures.most_hp - figures.hp)
        if ally.life != "up" or not self._enemies.standing:
            return gain
        if action.temp_hp and not figures.temp:
            gain += action.temp_hp.mean / 2
        for effect in (effect for effect in action.effects if effect.name not in ally.effects):
            gain += sway(effect, self._rounds_left() - 1) * threat(figures.block)
        return gain

    def _extra(self, attack: Action) -> Action | None:
        """The extra damage to add to a weapon's hit. One that is free needs an ally to be near."""
        for extra in self.actions:
            if (
                extra.takes == "hit"
                and not attack.spell
                and (slot := self._slot(extra)) is not None
            ):
                near = len(self._own.standing) > 1 or not extra.is_free
                if self._may_spend_a_slot(False) and not attack.ranged if slot else near:
                    return extra
        return None

    def _has_yet_to_act(self) -> bool:
        place = self._state.order.get(self.who.name)
        return not (place and place.turns) and not used(self._state, self.who.name, "action")

    def _command(self, action: Action, targets: Sequence[Creature]) -> Command:
        name = self.who.name
        if action.to_hit is None or targets[1:]:
            return _use(name, action.name, tuple(target.name for target in targets))
        pack = "pack tactics" in self.block.knacks and len(self._own.standing) > 1
        extra = self._extra(action)
        plus = extra.name if extra else None
        charge = "after a charge" in action.depends_on and self._has_yet_to_act()
        return _attack(name, targets[0].name, action.name, plus, advantage=pack, charge=charge)
