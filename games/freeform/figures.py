"""Raising and lowering the numbers and counters of a sheet."""

import re
from typing import Annotated, ClassVar

from attrs import frozen

from legendlog.games.freeform.state import (
    HEALTH,
    TEMPORARY,
    WHY,
    Amount,
    Creature,
    Gained,
    Label,
    Table,
    Who,
    figure_gained,
    figure_meant,
    game,
    named_dice,
    numbers,
)
from legendlog.kit import (
    Called,
    Command,
    Length,
    Name,
    Ref,
    Refused,
    Rest,
    Shown,
    altered,
    change_figure,
    expressions,
    pick,
    plain,
    read_dice,
    same,
    throw,
)

_DAMAGE = re.compile(r"(?i)([^\W\d]+ )?(damage|dmg)")
_LONGEST_NAME = 8
"""In words."""

Dealer = Annotated[Who, Called("who")]


def _health(who: Creature) -> str:
    if label := who.label(HEALTH):
        return label
    raise Refused(f"{who.name} has no hp, so say what changes, as in: {who.name} loses 2 stamina")


def change(table: Table, name: str, label: str, by: int) -> None:
    """Raise or lower a figure. A loss of hp comes off any temp hp first."""
    who = table.state.creatures[name]
    temporary = table.state.rules.revision >= 2 and plain(label) in HEALTH and who.label(TEMPORARY)
    if temporary and (soaked := min(-by, who.figures[temporary].value)) > 0:
        change_figure(table, name, temporary, -soaked)
        if not (by := by + soaked):
            return
    change_figure(table, name, label, by)


@game.command(
    "freeform.lose",
    "{who} loses {amount} {counter} [each] " + WHY,
    examples=("thorin loses 5 hp",),
    seat="who",
    each="who",
    title="Damage or lose",
    rank="first",
)
class Lose(Command):
    """Lower a counter or a number. A counter stops at 0."""

    who: Who
    counter: Annotated[Label, Shown("of what")]
    amount: Amount
    why: Annotated[str | None, Shown("why", "tucked")] = None

    def run(self, table: Table) -> None:
        change(table, self.who, self.counter, -self.amount)


@game.command(
    "freeform.gain",
    "{who} gains|regains|heals|recovers|gets|marks {amount} {counter} [each] " + WHY,
    examples=("thorin gains 5 hp",),
    seat="who",
    each="who",
    title="Heal or gain",
    rank="first",
)
class Gain(Command):
    """Raise a counter or a number. A counter stops at its maximum."""

    who: Who
    counter: Annotated[Gained, Shown("of what")]
    amount: Amount
    why: Annotated[str | None, Shown("why", "tucked")] = None

    def run(self, table: Table) -> None:
        change(table, self.who, self.counter, self.amount)


@game.command(
    "freeform.take",
    "{who} takes {amount} {what} [each] [from {cause}]",
    "{by} deals {amount} {what} to {who}",
    examples=("thorin takes 7 damage",),
    each="who",
    title="Take damage",
    rank="typed",
)
class Take(Command):
    """Lose hp. `WHO heals N` gains it."""

    who: Who
    amount: Amount
    what: Annotated[Name, Called("damage")]
    by: Dealer | None = None
    cause: str | None = None

    def understood(self, table: Table) -> Command:
        who = table.state.creatures[self.who]
        if not _DAMAGE.fullmatch(self.what) or same(self.what, who.figures):
            raise Refused(
                f"Say whether {self.who} gains or loses {self.amount} {self.what}. For harm to hp, "
                f"type: {self.who} takes {self.amount} damage"
            )
        return self

    def run(self, table: Table) -> None:
        change(table, self.who, _health(table.state.creatures[self.who]), -self.amount)


@game.command(
    "freeform.refill",
    "{who} regains|recovers all {counter}",
    "{who} is at full {counter}",
    "{who} heals fully",
    "{who} is [fully] healed",
    examples=("thorin heals fully", "mira regains all spell slots"),
    each="who",
    title="Refill",
)
class Refill(Command):
    """Raise a counter to its maximum: hp, unless another is named."""

    who: Who
    counter: Label | None = None

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        figure = who.figures[label := self.counter or _health(who)]
        if figure.most is None:
            raise Refused(f"{self.who}'s {label} has no maximum. Say how much is gained.")
        if figure.value == figure.most:
            raise Refused(f"{self.who} has all {figure.most:,} {label}.")
        change(table, self.who, label, figure.most - figure.value)


def _apart(text: str, names: list[str]) -> tuple[str, str | None]:
    """Dice, and the words that follow them. The dice may end with one of `names`."""
    if not (words := re.search(r"(?i)(?<=[\w)\]]) ([^\W\d]+(?: [^\W\d]+)*)$", text)):
        return text, None
    dice, rest = text[: words.start()], words[1].split()
    for end in range(min(len(rest), _LONGEST_NAME), 0, -1):
        longer = " ".join([dice, *rest[:end]])
        if any(
            longer.endswith(name) and same(name, names) for name in expressions.names_in(longer)
        ):
            return longer, " ".join(rest[end:]) or None
    return dice, words[1]


@frozen(slots=False)
class _Rolling(Command):
    who: Who
    dice: Annotated[str, Length(1_000), Rest(dice=True)]
    counter: Gained | None = None
    by: Annotated[Dealer | None, Shown("dealt by")] = None
    needs_counter: Annotated[bool | None, Shown(place="nowhere")] = None
    """The line's verb is `gains` or `loses`, which does not imply hp. It is never logged."""

    sign: ClassVar[int]

    def understood(self, table: Table) -> Command:
        known = numbers(table.state, self.who)
        roller = table.state.creatures[self.by or self.who]
        dice, what = _apart(self.dice, [*roller.figures, *roller.dice])
        dice = read_dice(dice)
        if self.needs_counter and not what:
            line = f"{self.who} {'loses' if self.sign < 0 else 'gains'}"
            raise Refused(f"Say what {line}, as in: {line} {dice} hp")
        damage = what and self.sign < 0 and _DAMAGE.fullmatch(what) and not same(what, known)
        label = None
        if what and not damage:
            label = (figure_gained if self.sign > 0 else figure_meant)(table.state, self.who, what)
            label = label or pick(what, known, "number or counter", self.who)
        return altered(self, dice=dice, counter=label, needs_counter=None)

    def as_typed(self) -> Command:
        if not self.counter:
            return self
        dice = f"{self.dice} {self.counter}"
        return altered(self, dice=dice, counter=None, needs_counter=None if self.by else True)

    def run(self, table: Table) -> None:
        label = self.counter or _health(table.state.creatures[self.who])
        total = throw(
            table,
            self.by or self.who,
            self.dice,
            f"{label} {'lost' if self.sign < 0 else 'gained'}",
        )
        change(table, self.who, label, self.sign * max(0, total))


@game.command(
    "freeform.lose_rolled",
    "{who} loses {needs_counter} {dice}",
    "{who} takes {dice}",
    "{by} hits {who} for {dice}",
    examples=("thorin loses 2d6 hp",),
    dice=True,
    each="who",
    title="Rolled damage",
)
class LoseRolled(_Rolling):
    """Roll dice, and lower a counter or a number by as much."""

    sign: ClassVar[int] = -1


@game.command(
    "freeform.gain_rolled",
    "{who} gains {needs_counter} {dice}",
    "{who} heals|regains|recovers {dice}",
    "{by} heals {who} for {dice}",
    examples=("thorin gains 1d8+2 hp",),
    dice=True,
    each="who",
    title="Rolled healing",
    rank="rare",
)
class GainRolled(_Rolling):
    """Roll dice, and raise a counter or a number by as much."""

    sign: ClassVar[int] = 1


@game.command(
    "freeform.hit_with",
    "{by} hits {who} for|with {dice}",
    examples=("pell hits goblin with sneak attack",),
    dice=True,
    each="who",
    rank="typed",
)
class HitWith(Command):
    """Roll dice of the attacker's sheet, and lower the target's hp by as much."""

    by: Dealer
    who: Who
    dice: Annotated[Name, Ref("dice", named_dice, of="by"), Called("name of dice")]

    def run(self, table: Table) -> None:
        LoseRolled(self.who, self.dice, by=self.by).run(table)
