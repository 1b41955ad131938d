"""Damage and healing, dropping to 0 hit points, and death."""

from collections.abc import Mapping

from legendlog import kit
from legendlog.games.fifth.blocks import DamageType
from legendlog.games.fifth.conditions import (
    CONDITIONS,
    Exhausted,
    effects,
    end,
    fall_prone,
    lose_hold,
    record_loss,
    stop_concentrating,
    stopped_by,
)
from legendlog.games.fifth.economy import Used
from legendlog.games.fifth.rolls import saves
from legendlog.games.fifth.state import OUT, Creature, Figures, Life, Look, State, Table, game
from legendlog.kit import Event, Told, Words, count

Amounts = Mapping[DamageType | None, int]
"""Damage by its type."""

_LIVES: dict[Life, Told] = {
    "up": Told("{} is back up.", "fate"),
    "dying": Told("{} is down, and dying.", "fate"),
    "stable": Told("{} is unconscious, but stable.", "plain"),
    "dead": Told("{} dies.", "fate"),
    "defeated": Told("{} is defeated.", "fate"),
}


@game.event("fifth.hp_changed", screen="changes")
class HpChanged(Event):
    who: str
    by: int
    """The damage after resistances, or the healing, even if there was no room for all of it."""
    hp: int
    most: int
    temp: int
    dealt: int | None = None
    """The damage before resistances, if they changed it."""

    def apply(self, state: State) -> None:
        figures = state.figures[self.who]
        figures.hp, figures.temp = self.hp, self.temp

    def told(self) -> Told:
        has = f"{self.hp}/{self.most} hp" + f" and {self.temp} temp hp" * bool(self.temp)
        if self.by > 0:
            return Told(f"{self.who} heals {self.by}, and has {has}.", "good")
        if self.dealt is not None:
            return Told(f"{self.who} takes {-self.by} in place of {self.dealt}, and has {has}.")
        if self.by:
            return Told(f"{self.who} takes {-self.by} damage, and has {has}.", "bad")
        return Told(f"{self.who} has {has}.")


@game.event("fifth.drained", screen="changes")
class Drained(Event):
    who: str
    most: int

    def apply(self, state: State) -> None:
        figures = state.figures[self.who]
        figures.most_hp = max(1, self.most)
        figures.hp = min(figures.hp, figures.most_hp)

    def told(self) -> Told:
        return Told(f"{self.who}'s hit point maximum is now {self.most}.")


@game.event("fifth.healing_stopped", "{who} is {label}.", tone="bad")
class HealingStopped(Event):
    who: str
    label: Words


@game.event("fifth.scorched", screen="changes", tone="quiet")
class Scorched(Event):
    who: str
    on: bool

    def apply(self, state: State) -> None:
        state.figures[self.who].scorched = self.on

    def told(self) -> str:
        return f"{self.who} {'cannot' if self.on else 'can again'} regenerate."


@game.event("fifth.looked", "{who} looks {look}.")
class Looked(Event):
    who: str
    look: Look

    def apply(self, state: State) -> None:
        state.creatures[self.who].look = self.look


@game.event("fifth.life_changed")
class LifeChanged(Event):
    who: str
    life: Life

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.life, who.successes, who.failures = self.life, 0, 0
        if self.life in OUT:
            tags = (label for label in who.effects if label not in CONDITIONS)
            who.effects = {tag: who.effects[tag] for tag in tags if who.effects[tag].by_hand}
            state.leave_the_order(self.who)
            state.stop_timers(self.who)
            state.ties = [tie for tie in state.ties if tie.who != self.who]

    def told(self) -> Told:
        text, tone = _LIVES[self.life]
        return Told(text.format(self.who), tone)


@game.event("fifth.death_saves_changed")
class DeathSavesChanged(Event):
    who: str
    successes: int
    failures: int

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.successes, who.failures = self.successes, self.failures

    def told(self) -> str:
        successes = count(self.successes, "success", "successes")
        return f"{self.who} has {successes} and {count(self.failures, 'failure')}."


def look_of(figures: Figures) -> Look:
    """A drained maximum does not hide wounds."""
    if 2 * figures.hp <= figures.block.hp:
        return "bloodied"
    return "hurt" if figures.hp < figures.block.hp else "unhurt"


def show_wounds(table: Table, who: Creature) -> None:
    """Tell the table how a foe looks, if that has changed."""
    if who.side == "foe" and (look := look_of(table.state.figures_of(who.name))) != who.look:
        table.record(Looked(who.name, look))


def change_life(table: Table, who: Creature, life: Life) -> None:
    """One who drops lets go of all that they held. If it was their turn, the next may begin."""
    was, has_turn = who.life, kit.whose_turn(table.state) == who.name
    record_loss(table, LifeChanged(who.name, life))
    if was == "up":
        lose_hold(table, who)
        if life not in OUT:
            fall_prone(table, who)
    if was == "dead" and who.exhaustion:
        table.record(Exhausted(who.name, who.exhaustion - 1))
    if has_turn and life == "dying":
        table.record(Used(who.name, "dropping", "fall"))
    elif has_turn and life in OUT:
        kit.begin_turn(table)


def count_death_saves(table: Table, who: Creature, successes: int, failures: int) -> None:
    """Add to a dying creature's tally. The third of either kind settles it."""
    if who.failures + failures >= 3:
        change_life(table, who, "dead")
    elif who.successes + successes >= 3:
        change_life(table, who, "stable")
    else:
        table.record(
            DeathSavesChanged(who.name, who.successes + successes, who.failures + failures)
        )


def halved(amounts: Amounts) -> Amounts:
    """Half of the whole, rounded down. What the types' odd points make up goes to the first."""
    odd = sum(amount % 2 for amount in amounts.values()) // 2
    return {kind: each // 2 + odd * (not n) for n, (kind, each) in enumerate(amounts.items())}


@kit.step
def damage_taken(state: State, who: Creature, amounts: Amounts, magical: bool) -> int:
    """Immunity leaves none, resistance half, rounded down, and then vulnerability doubles it."""
    defences = state.figures_of(who.name).block.defences
    if not (defences or who.effects):
        return sum(amounts.values())
    total = 0
    for kind, amount in amounts.items():
        own = {d.kind for d in defences if d.type == kind and not (magical and d.unless_magical)}
        warded = "petrified" in who.effects or any(kind in each.resists for each in effects(who))
        if warded or "resistance" in own:
            amount //= 2
        total += 0 if "immunity" in own else amount * (2 if "vulnerability" in own else 1)
    return total


def harm(
    table: Table, who: Creature, amounts: Amounts, magical: bool = False, critical: bool = False
) -> None:
    """Deal damage. Temporary hit points go first."""
    figures = table.state.figures_of(who.name)
    block, before, most = figures.block, figures.hp, figures.most_hp
    dealt = sum(amounts.values())
    taken = damage_taken(table.state, who, amounts, magical)
    temp, left = max(0, figures.temp - taken), max(0, taken - figures.temp)
    hp, changed = max(0, before - left), dealt if dealt != taken else None
    table.record(HpChanged(who.name, -taken, hp, most, temp, changed))
    if not taken:
        return
    for label, held in [*who.effects.items()] if who.effects else ():
        if held.effect.damage_ends and label in who.effects:
            end(table, who.name, label)
    regeneration = block.regeneration
    if regeneration and not figures.scorched and amounts.keys() & regeneration.stopped_by:
        table.record(Scorched(who.name, True))
    if before and not hp and "undead fortitude" in block.knacks:
        table.may_draw()
        if not (critical or "radiant" in amounts) and saves(table, who, "con", 5 + taken):
            table.record(HpChanged(who.name, 0, hp := 1, most, temp))
    if hp:
        show_wounds(table, who)
        if who.concentration:
            _keep_concentrating(table, who, taken)
    else:
        _fall(table, who, left - before >= most, critical)


def _keep_concentrating(table: Table, who: Creature, taken: int) -> None:
    dc = max(10, taken // 2)
    dc = min(dc, 30) if table.state.rules.edition == "2024" else dc
    table.may_draw()
    if not saves(table, who, "con", dc, purpose=" to concentrate"):
        stop_concentrating(table, who)


def _fall(table: Table, who: Creature, massive: bool, critical: bool) -> None:
    """What comes of damage that leaves a creature at 0 hit points."""
    block = table.state.figures_of(who.name).block
    if block.regeneration and block.regeneration.from_zero:
        if who.life == "up":
            change_life(table, who, "stable")
    elif massive or not (who.side == "character" or block.death_saves):
        change_life(table, who, "dead")
    elif who.life == "up":
        change_life(table, who, "dying")
    else:
        if who.life == "stable":
            change_life(table, who, "dying")
        count_death_saves(table, who, 0, 2 if critical else 1)


def set_hp(table: Table, who: Creature, hp: int, by: int = 0) -> None:
    """Set hit points, past any drain. Any at all bring a creature back up."""
    figures = table.state.figures_of(who.name)
    if hp > figures.most_hp:
        set_most_hp(table, who, figures.block.hp)
    table.record(HpChanged(who.name, by, hp, figures.most_hp, figures.temp))
    if hp and who.life != "up":
        change_life(table, who, "up")
    if hp:
        show_wounds(table, who)
    elif who.life == "up":
        _fall(table, who, massive=False, critical=False)


def heal(table: Table, who: Creature, amount: int) -> None:
    figures = table.state.figures_of(who.name)
    if who.effects and (label := stopped_by(who, "healing")):
        table.report(HealingStopped, who.name, label)
    elif amount > 0:
        set_hp(table, who, min(figures.most_hp, figures.hp + amount), amount)


def give_temp_hp(table: Table, who: Creature, amount: int) -> None:
    """They do not add up, so the creature keeps the greater."""
    figures = table.state.figures_of(who.name)
    table.record(HpChanged(who.name, 0, figures.hp, figures.most_hp, max(amount, figures.temp)))


def set_most_hp(table: Table, who: Creature, most: int) -> None:
    """Set a creature's hit point maximum, which a drain lowers. It dies if that leaves none."""
    table.record(Drained(who.name, most))
    if not most:
        change_life(table, who, "dead")
