"""Spending the Power of a successful Detailed roll."""

from typing import Annotated

from legendlog.games.mist.consequences import Narrated
from legendlog.games.mist.fields import (
    Marks,
    Target,
    Tiers,
    Toward,
    Who,
    Wording,
    holders,
    known_statuses,
    require,
)
from legendlog.games.mist.marking import TAG_COST, Giving, lower, put, read_marks, split_tier
from legendlog.games.mist.marks import TagLost, TagRecovered
from legendlog.games.mist.reach import Reachable, reached
from legendlog.games.mist.state import Hero, State, Table, game
from legendlog.games.mist.tags import scratch_out
from legendlog.games.mist.terms import BOXES, FELLOWSHIP
from legendlog.kit import (
    Command,
    Event,
    Prose,
    Quoted,
    Refused,
    Rest,
    Shown,
    Tiered,
    Told,
    altered,
    listed,
    matches,
    same,
)

DETAIL_COST = 1


@game.event("mist.power_left")
class PowerLeft(Event):
    who: str
    power: int
    spent: int = 0

    def apply(self, state: State) -> None:
        state.heroes[self.who].power = self.power

    def told(self) -> Told:
        if self.spent:
            return Told(f"{self.who} spends {self.spent} Power, and has {self.power} left.")
        text = f"{self.who} has {self.power or 'no'} Power to spend."
        return Told(text, "good" if self.power else "quiet")


def _spend(table: Table, who: str, cost: int) -> str:
    """Take the Power, and return the reason to give for what it buys."""
    require(table.state, "spending", "spending Power")
    power = table.state.heroes[who].power
    if not power:
        raise Refused(f"{who} has no Power to spend. A success `during` or `against` gives some.")
    if cost > power:
        raise Refused(f"That costs {cost} Power, and {who} has {power}.")
    table.record(PowerLeft(who, power - cost, cost))
    return f"{who} spent Power"


def lapse(table: Table, hero: Hero) -> None:
    if hero.power:
        table.record(PowerLeft(hero.name, 0))


@game.command(
    "mist.spend",
    "{who} spends [on] {tags} [on {target}] [toward|towards {toward}] [until used {once}]",
    examples=(
        "oriel spends wounded-2 on wolf toward hurt",
        "oriel spends on firm footing",
        "oriel spends on a head start until used",
    ),
    seat="who",
    title="Spend Power on a status or tag",
    rank="first",
    rows=("Power",),
)
class Spend(Giving):
    """Give statuses, at 1 Power a tier, and story tags, at 2 each. Full rules.

    The last 1 Power buys a tag that lasts until used.
    """

    who: Who
    tags: Marks
    target: Annotated[Target | None, Shown("on whom")] = None
    toward: Toward | None = None
    once: Annotated[bool | None, Shown("only until it is used")] = None

    def understood(self, table: Table) -> Command:
        """A status that is a foe's limit is not meant for the hero."""
        super().understood(table)
        state = table.state
        named = [self.toward or "", *(split_tier(text).name for text in self.tags)]
        foes = [
            foe.name
            for foe in state.foes()
            if any(same(limit.status or "any", named) for limit in foe.limits)
        ]
        if self.target or not foes:
            return self
        if foes[1:]:
            raise Refused(f"Say whom that is for: on {listed([*foes, self.who], 'or')}.")
        return altered(self, target=foes[0])

    def run(self, table: Table) -> None:
        holder = table.state.holder(self.target or self.who)
        marks = read_marks(table.state, holder, self.tags)
        cost = sum([mark.cost for mark in marks])
        if self.once:
            if marks[1:] or marks[0].tier or table.state.heroes[self.who].power > DETAIL_COST:
                raise Refused(
                    "Only the last 1 Power buys a tag that lasts until used, and just one."
                )
            cost = DETAIL_COST
        why = _spend(table, self.who, cost)
        put(table, holder, marks, why, "used" if self.once else None, True, self.toward)


@game.command(
    "mist.spend_counted",
    "{who} spends {power} [power] on {tag} [on {target}]",
    examples=("oriel spends 2 power on hurt",),
    title="Spend so much Power",
    rank="typed",
)
class SpendCounted(Command):
    """Full rules: `spends`, with the cost said aloud. It is the tier of a status that has none."""

    who: Who
    power: Tiers
    tag: Annotated[Wording, Tiered(BOXES, lambda _: ())]
    target: Target | None = None

    def understood(self, table: Table) -> Command:
        state, tag = table.state, self.tag
        if not isinstance(tag, Quoted) and matches(tag, holders(state)):
            raise Refused(f"Say what the Power buys, as in: {self.who} spends hurt-2 on {tag}")
        if not isinstance(tag, Quoted) and same(tag, known_statuses(state)):
            tag = f"{tag}-{self.power}"
        spend = Spend(self.who, (tag,), self.target).understood(table)
        assert isinstance(spend, Spend)
        own = same(self.tag, state.heroes[self.who].tags) if tag != self.tag else None
        if own and not spend.target:
            raise Refused(
                f"Say which way: {self.who} spends to lower {own} by {self.power}, or "
                f"{self.who} spends {tag}"
            )
        if (cost := sum(split_tier(text).cost for text in spend.tags)) != self.power:
            raise Refused(
                f"That costs {cost} Power. A status has its tier, as in: hurt-{self.power}"
            )
        return spend

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]


@game.command(
    "mist.spend_against",
    "{who} spends to remove|lower|reduce {tag} [by {tiers}]",
    "{who} spends {tiers} [power] to lower|reduce {tag}",
    examples=("oriel spends to remove false paths", "oriel spends to lower chilled by 2"),
    seat="who",
    title="Spend Power to remove or lower",
    rows=("Power",),
    asks=True,
)
class SpendAgainst(Command):
    """Lower a status, at 1 Power a tier, or remove a story tag, at 2. Full rules."""

    who: Who
    tag: Reachable
    tiers: Tiers | None = None

    def run(self, table: Table) -> None:
        holder, tag = reached(table.state, self.who, self.tag)
        if tag.boxes:
            tiers = min(self.tiers or table.state.heroes[self.who].power, tag.tier)
            lower(table, holder, tag, tiers, _spend(table, self.who, tiers))
        elif tag.kind != "story" and (
            tag.kind != "weakness" or tag.theme or holder.name == FELLOWSHIP
        ):
            raise Refused(f"Power removes only story tags and statuses, and “{tag}” is neither.")
        elif self.tiers:
            raise Refused(f"“{tag}” is not a status, and has no tiers.")
        else:
            table.record(TagLost(holder.name, tag.name, _spend(table, self.who, TAG_COST)))


@game.command(
    "mist.spend_scratch",
    "{who} spends to scratch {tag}",
    examples=("oriel spends to scratch rusty cleaver",),
    seat="who",
    title="Spend Power to scratch",
    asks=True,
)
class SpendToScratch(Command):
    """Scratch a tag, for 2 Power. Full rules."""

    who: Who
    tag: Reachable

    def run(self, table: Table) -> None:
        holder, tag = reached(table.state, self.who, self.tag)
        scratch_out(table, holder.name, tag.name, _spend(table, self.who, TAG_COST))


@game.command(
    "mist.spend_recover",
    "{who} spends to recover {tag}",
    examples=("oriel spends to recover pole", "oriel spends to recover bram hammer"),
    seat="who",
    title="Spend Power to recover",
    asks=True,
)
class SpendToRecover(Command):
    """Recover a scratched tag, for 2 Power. Full rules."""

    who: Who
    tag: Reachable

    def run(self, table: Table) -> None:
        holder, tag = reached(table.state, self.who, self.tag)
        if not tag.scratched:
            raise Refused(f"“{tag}” is not scratched. For a status: {self.who} spends to lower it.")
        table.record(TagRecovered(holder.name, tag.name, _spend(table, self.who, TAG_COST)))


@game.command(
    "mist.spend_feat",
    "{who} spends to also {feat}",
    "{who} spends 1 [power] to also {feat}",
    "{who} spends on feat {feat}",
    examples=("oriel spends to also cut the mooring rope",),
    seat="who",
    title="Spend Power on an extra feat",
    rows=("Power",),
)
class Feat(Command):
    """Do an extra feat, for 1 Power. Full rules."""

    who: Who
    feat: Annotated[Prose, Rest()]

    def run(self, table: Table) -> None:
        _spend(table, self.who, DETAIL_COST)
        table.report(Narrated, self.who, self.feat, "feat")


@game.command(
    "mist.spend_detail",
    "{who} spends to learn|discover {detail}",
    "{who} spends 1 [power] to learn|discover {detail}",
    examples=("oriel spends to learn The stakes mark a causeway.",),
    seat="who",
    title="Spend Power to learn a detail",
    rows=("Power",),
)
class Discover(Command):
    """Learn a detail, for 1 Power. Full rules."""

    who: Who
    detail: Annotated[Prose, Rest()]

    def run(self, table: Table) -> None:
        _spend(table, self.who, DETAIL_COST)
        table.report(Narrated, self.who, self.detail, "detail")


@game.command(
    "mist.spend_nothing",
    "{who} spends nothing",
    examples=("oriel spends nothing",),
    seat="who",
    title="Spend no more",
    rows=("Power",),
    asks=True,
)
class Forgo(Command):
    """Let the rest go. It also lapses at the hero's next action or the scene's end. Full rules."""

    who: Who

    def run(self, table: Table) -> None:
        if not table.state.heroes[self.who].power:
            raise Refused(f"{self.who} has no Power to spend.")
        table.record(PowerLeft(self.who, 0))
