"""The plain lines for checks and saves, with which a referee plays anything else."""

from typing import Annotated

from attrs import field, frozen

from legendlog import kit
from legendlog.games.fifth.blocks import ABILITIES, SKILLS, Ability, Block
from legendlog.games.fifth.conditions import (
    SHAKEN,
    having,
)
from legendlog.games.fifth.economy import refuse_unless_able
from legendlog.games.fifth.moves import EDGES, Advantage, Disadvantage
from legendlog.games.fifth.rolls import FULL_NAMES, D20Test, Tested, saves
from legendlog.games.fifth.state import Creature, State, Table, Who, game
from legendlog.kit import Command, Name, Range, Ref, Shown

BY_FULL_NAME: dict[str, Ability] = {name.lower(): short for short, name in FULL_NAMES.items()}
_AGAINST = "[dc|vs|against [dc] {dc}] " + EDGES

Dc = Annotated[Annotated[int, Range(1, 50)] | None, Shown("DC")]


def _in_full(state: State, _: str, typed: str) -> str | None:
    return next((name for name, short in BY_FULL_NAME.items() if short == kit.plain(typed)), None)


AnAbility = Annotated[
    Name, Ref("ability", lambda state, _: BY_FULL_NAME, beyond=_in_full, unlike_dice=True)
]
ASkill = Annotated[
    Name,
    Ref(
        "skill or ability",
        lambda state, _: [*SKILLS, *BY_FULL_NAME],
        beyond=_in_full,
        unlike_dice=True,
    ),
]


@frozen(slots=False)
class _Testing(Command):
    dc: Dc = field(default=None, kw_only=True)
    advantage: Advantage = field(default=False, kw_only=True)
    disadvantage: Disadvantage = field(default=False, kw_only=True)


def check_test(state: State, who: Creature, bonus: tuple[int, str], test: D20Test) -> D20Test:
    """Add what counts in every ability check, initiative included."""
    test.modifiers = (bonus, *test.modifiers)
    if who.effects and (why := having(who, SHAKEN)):
        test.disadvantage += (why,)
    if who.exhaustion:
        test.tire(state, who, from_level=1)
    return test


def skill_bonus(block: Block, skill: str) -> int:
    return dict(block.skills).get(skill, block.modifier((SKILLS | BY_FULL_NAME)[skill]))


def roll_check(table: Table, who: Creature, skill: str, dc: int | None, test: D20Test) -> int:
    """Roll an ability check, and return its total."""
    bonus = skill_bonus(table.state.figures_of(who.name).block, skill), skill.title()
    throw = check_test(table.state, who, bonus, test).roll(table)
    table.report(Tested, *throw, who.name, skill.title(), dc)
    return throw[1]


@game.command(
    "fifth.check",
    "{who} checks|rolls|makes [a|an] {skill} [check] " + _AGAINST,
    examples=("pip checks stealth dc 15", "party rolls perception"),
    dice=True,
    seat="who",
    each="who",
    rank="first",
)
class Check(_Testing):
    """Make an ability check, with a skill or without."""

    who: Who
    skill: ASkill

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        if who.life != "up":
            refuse_unless_able(who)
        test = D20Test(table.bonuses(), self.advantage, self.disadvantage)
        roll_check(table, who, self.skill, self.dc, test)


@game.command(
    "fifth.save",
    "{who} rolls|makes [a|an] {ability} save|saving [throw] " + _AGAINST,
    "{who} saves {ability} " + _AGAINST,
    examples=("pip rolls dex save dc 14", "goblins save wisdom dc 13"),
    dice=True,
    seat="who",
    each="who",
    title="Saving throw",
)
class RollSave(_Testing):
    """Make a saving throw."""

    who: Who
    ability: AnAbility

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        test = D20Test(table.bonuses(), self.advantage, self.disadvantage)
        saves(table, who, BY_FULL_NAME[self.ability], self.dc, test)


@game.hook
def numbers(state: State, who: str) -> dict[str, int] | None:
    """A foe has none, since a roll with them would be open whether they are hidden or not."""
    if who not in state.figures or state.creatures[who].side == "foe":
        return None
    return {ability: state.figures[who].block.modifier(ability) for ability in ABILITIES}
