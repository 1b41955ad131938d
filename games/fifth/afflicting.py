"""The plain lines that give a condition or end one."""

from difflib import get_close_matches
from typing import Annotated

from legendlog import kit
from legendlog.games.fifth.blocks import Effect
from legendlog.games.fifth.checks import BY_FULL_NAME, AnAbility, Dc, roll_check, skill_bonus
from legendlog.games.fifth.conditions import (
    CONDITIONS,
    EXHAUSTION,
    PINNED,
    Exhausted,
    doses,
    end,
    give,
    having,
    names,
    stop_concentrating,
)
from legendlog.games.fifth.economy import refuse_unless_able
from legendlog.games.fifth.health import change_life
from legendlog.games.fifth.moves import EDGES, Advantage, Anyway, Disadvantage, take
from legendlog.games.fifth.rolls import D20Test
from legendlog.games.fifth.state import Held, State, Table, Who, game
from legendlog.kit import Command, Name, New, Quoted, Ref, Refused, Shown, Suggested, altered


@game.command(
    "fifth.afflict",
    "{who} is|falls [knocked] {label} " + kit.LASTING + " [until [a] dc {dc} {ability} save]",
    examples=(
        "pip is poisoned for 3 rounds",
        "goblin is frightened until the end of pip's next turn",
        "ogre is restrained until a dc 13 str save",
    ),
    dice=True,
    seat="who",
    each="who",
    title="Add a condition",
    rank="first",
)
class Afflict(kit.Timed):
    """Give a condition, a level of exhaustion, or a tag of your own that has no rule."""

    who: Who
    label: Annotated[Name, New("tag"), Suggested(lambda state, _: CONDITIONS), Shown("condition")]
    ability: Annotated[AnAbility | None, Shown("or until this save", "tucked")] = None
    dc: Annotated[Dc, Shown("that save's DC", "tucked")] = None

    def understood(self, table: Table) -> Command:
        if known := kit.same(self.label, CONDITIONS):
            return altered(self, label=Quoted(known))
        words = kit.plain(self.label).split()
        close = [name for word in words for name in get_close_matches(word, CONDITIONS, 1, 0.7)]
        if close and not isinstance(self.label, Quoted):
            advice = "For a tag of your own, put it in quotes."
            raise Refused(f"“{self.label}” is no condition. Did you mean {close[0]}? {advice}")
        return self

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        if bool(self.ability) != bool(self.dc):
            raise Refused("A save that ends it needs both its ability and its DC.")
        save = (BY_FULL_NAME[self.ability], self.dc) if self.ability and self.dc else None
        name = kit.same(self.label, names(who)) or self.label
        if label := give(table, who, Held(Effect(name), save, by_hand=True)):
            self.time(table, self.who, label)
        if who.exhaustion >= 6:
            change_life(table, who, "dead")


@game.command(
    "fifth.gain",
    "{who} gains|finds {thing}",
    examples=("pip gains a rope", "pip gains exhaustion"),
    seat="who",
    each="who",
    title="Gain a thing",
    rank="rare",
)
class Gain(Command):
    """Add one of something to what a creature carries."""

    who: Who
    thing: Annotated[Name, New("thing")]

    def understood(self, table: Table) -> Command:
        condition = not isinstance(self.thing, Quoted) and kit.same(self.thing, CONDITIONS)
        return Afflict(self.who, Quoted(condition)) if condition else self

    def run(self, table: Table) -> None:
        kit.change_count(table, self.who, self.thing, 1)


def _held(state: State, who: str) -> list[str]:
    creature = state.creatures[who]
    labels = dict.fromkeys([*(h.effect.name for h in creature.effects.values()), *creature.effects])
    return [*labels, *[EXHAUSTION] * bool(creature.exhaustion)]


@game.command(
    "fifth.cure",
    "{who} is no longer {label}",
    "{who} is not {label}",
    "{who} loses {label}",
    examples=("pip is no longer poisoned",),
    seat="who",
    each="who",
    title="End a condition",
    asks=True,
)
class Cure(Command):
    """End a condition, a spell's effect or a tag, or lose a level of exhaustion."""

    who: Who
    label: Annotated[Name, Ref("condition", _held, of="who"), Shown("condition")]

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        if self.label == EXHAUSTION:
            table.record(Exhausted(self.who, who.exhaustion - 1))
        else:
            for label in doses(who, self.label) or [self.label]:
                end(table, self.who, label)


@game.command(
    "fifth.stand",
    "{who} stands [up]",
    "{who} gets up",
    examples=("pip stands up",),
    seat="who",
    each="who",
    rows=("prone",),
)
class StandUp(Command):
    """Stop being prone. It takes movement, and no action."""

    who: Who

    def run(self, table: Table) -> None:
        refuse_unless_able(who := table.state.creatures[self.who])
        if "prone" not in who.effects:
            raise Refused(f"{self.who} is not prone.")
        if held := having(who, PINNED):
            raise Refused(f"{self.who} is {held}, and cannot get up.")
        end(table, self.who, "prone")


@game.command(
    "fifth.escape",
    "{who} escapes [the] [grapple] " + EDGES + " [anyway {anyway}]",
    examples=("pip escapes",),
    dice=True,
    seat="who",
    title="Try to escape",
    rows=("grappled",),
)
class Escape(Command):
    """Spend the action on the better of Athletics and Acrobatics, to end one monster's grapple."""

    who: Who
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    anyway: Anyway = False

    def run(self, table: Table) -> None:
        state, who = table.state, table.state.creatures[self.who]
        if not (labels := doses(who, "grappled")):
            raise Refused(f"{self.who} is not grappled.")
        if not (dc := who.effects[labels[0]].effect.escape):
            advice = f"Call for a check, and then type: {self.who} is no longer grappled"
            raise Refused(f"This grapple has no DC. {advice}")
        take(table, self.who, "Escape", "action", self.anyway)
        block = state.figures_of(self.who).block
        skill = max("athletics", "acrobatics", key=lambda skill: skill_bonus(block, skill))
        test = D20Test(table.bonuses(), self.advantage, self.disadvantage)
        if roll_check(table, who, skill, dc, test) >= dc:
            end(table, self.who, labels[0])


@game.command(
    "fifth.let_go",
    "{who} stops concentrating",
    "{who} loses|drops|ends concentration",
    examples=("mira stops concentrating",),
    seat="who",
    rows=("concentrating",),
    asks=True,
)
class StopConcentrating(Command):
    """End the spell that someone concentrates on."""

    who: Who

    def run(self, table: Table) -> None:
        if not (who := table.state.creatures[self.who]).concentration:
            raise Refused(f"{self.who} is not concentrating.")
        stop_concentrating(table, who)
