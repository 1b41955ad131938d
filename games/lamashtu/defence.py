"""A defender's reaction to a hit: Clash, Dodge or Block."""

from typing import Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.grit import spend_grit
from legendlog.games.lamashtu.hits import land
from legendlog.games.lamashtu.lore import Reaction
from legendlog.games.lamashtu.poise import shift_poise
from legendlog.games.lamashtu.refusals import VERBS, pending, threat_to
from legendlog.games.lamashtu.rolls import Modifiers, Throw, net, nonzero, throw
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.state import Blow, Creature, Harm, State, Table, Who, game
from legendlog.games.lamashtu.wounds import ChoiceMade
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Refused,
    Words,
    added,
    step,
)

Outcome = Literal["failure", "neutral", "success"]


@step
def outcome_of(rules: Settings, reaction: Literal["clash", "dodge"], lead: int) -> Outcome:
    """`lead` is the defender's total less the attacker's."""
    if reaction == "clash" and abs(lead) <= rules.clash_neutral:
        return "neutral"
    return "success" if lead >= 0 else "failure"


@game.event("lamashtu.reaction_rolled")
class ReactionRolled(Event):
    who: str
    reaction: Literal["clash", "dodge"]
    throw: Throw
    attack: int
    outcome: Outcome
    stopped: bool

    def told(self) -> str:
        result = "neutral" if self.outcome == "neutral" else f"a {self.outcome}"
        roll = f"{self.who} {VERBS[self.reaction]}: {self.throw} against {self.attack}"
        return f"{roll}, {result}. The attack {'is stopped' if self.stopped else 'lands'}."

    def explain(self, state: State) -> Explanation:
        rules, rule = state.rules, f"A Dodge avoids the attack ({self.attack}) by matching it."
        if self.reaction == "clash":
            stops = "Every result" if rules.failed_clash == "stops" else "Any result but a failure"
            rule = (
                f"A Clash within {rules.clash_neutral} of the attack ({self.attack}) is neutral. "
                f"Otherwise the loser gives {rules.clash_poise} Poise to the winner. "
                f"{stops} stops the damage."
            )

        def label(total: int) -> str:
            return outcome_of(rules, self.reaction, total - self.attack)

        return self.throw.explained(rules, self.who, f"a {self.reaction.title()}", rule, label)


def _bonuses(who: Creature, reaction: Reaction, blow: Blow) -> Modifiers:
    found: Modifiers = ()
    for bearing in who.footing.guard, who.footing.stance:
        if bearing:
            found += ((getattr(bearing, reaction), bearing.name),)
    return (*found, (blow.reaction, "maneuver"))


def _clash(table: Table, who: Creature, blow: Blow) -> None:
    state, skill = table.state, figures.in_hand(who).skill
    ranks = ((who.ranks.get(skill, 0), skill),)
    thrown = throw(table, who, ranks, _bonuses(who, "clash", blow))
    outcome = outcome_of(state.rules, "clash", thrown.total - blow.total)
    stopped = outcome != "failure" or state.rules.failed_clash == "stops"
    table.report(ReactionRolled, who.name, "clash", thrown, blow.total, outcome, stopped)
    if outcome != "neutral":
        gain = state.rules.clash_poise if outcome == "success" else -state.rules.clash_poise
        shift_poise(table, who, gain)
        if state.acting:
            shift_poise(table, state.creatures[state.acting], -gain)
    if not stopped:
        land(table, who, blow)


def _dodge(table: Table, who: Creature, blow: Blow) -> None:
    dodge = table.state.lore.dodge
    ranks = (
        (figures.rank(who, dodge.attribute), dodge.attribute.capitalize()),
        (who.ranks.get(dodge.skill, 0), dodge.skill),
    )
    thrown = throw(table, who, ranks, ((dodge.bonus, "dodging"), *_bonuses(who, "dodge", blow)))
    outcome = outcome_of(table.state.rules, "dodge", thrown.total - blow.total)
    stopped = outcome == "success"
    table.report(ReactionRolled, who.name, "dodge", thrown, blow.total, outcome, stopped)
    if not stopped:
        shift_poise(table, who, -dodge.poise)
        land(table, who, blow)


@game.event("lamashtu.blocked")
class Blocked(Event):
    who: str
    parts: Modifiers
    amount: int

    def told(self) -> str:
        parts = added(self.parts).removeprefix(" +").strip()
        return f"{self.who} blocks {self.amount} of it ({parts})."


def _block(table: Table, who: Creature, blow: Blow) -> None:
    block, dropped = table.state.lore.block, who.footing.dropped
    hardness = max([w.hardness for w in who.weapons.values() if w.name not in dropped], default=0)
    parts = (
        (hardness, "Hardness"),
        (-min(hardness, blow.piercing), "Armor Piercing"),
        (block.bonus, "blocking"),
        *_bonuses(who, "block", blow),
        *table.bonuses(),
    )
    amount = max(0, net(parts))
    table.report(Blocked, who.name, nonzero(parts), amount)
    shift_poise(table, who, -block.poise)
    land(table, who, blow, amount)


_REACTIONS = {"clash": _clash, "dodge": _dodge, "block": _block}


@game.event("lamashtu.reacted", tone="quiet")
class Reacted(Event):
    who: str
    reaction: Reaction
    spare: int | None = None
    """Half-Actions left for reactions, where it cost any."""

    def apply(self, state: State) -> None:
        footing = state.creatures[self.who].footing
        footing.reacted += 1
        if self.spare is not None:
            footing.spare = self.spare

    def told(self) -> str:
        return f"{self.who} {VERBS[self.reaction]}."


def _react(table: Table, who: Creature, blow: Blow, reaction: Reaction) -> None:
    rules = table.state.rules
    cost = figures.reaction_cost(rules, who)
    spare = figures.spare(rules, who) - cost if cost else None
    table.record(Reacted(who.name, reaction, spare))
    _REACTIONS[reaction](table, who, blow)


@game.event("lamashtu.went_unanswered", "{who} makes no reaction: {why}.")
class WentUnanswered(Event):
    who: str
    why: Words


@game.event(
    "lamashtu.reaction_awaited", "{who} may react to an attack of {blow.total}.", tone="quiet"
)
class ReactionAwaited(Event):
    who: str
    blow: Blow

    def apply(self, state: State) -> None:
        state.awaited[state.creatures[self.who].name] = self.blow


@step
def meet(table: Table, who: Creature, blow: Blow) -> None:
    """A blow has beaten Evasion. An order to Clash is to Dodge where no Clash is possible."""
    rules = table.state.rules
    if why := figures.cannot_react(rules, who, blow):
        if rules.parts.defence != "none":
            table.report(WentUnanswered, who.name, why)
        land(table, who, blow)
    elif who.reaction == "none":
        land(table, who, blow)
    elif who.reaction == "ask":
        table.record(ReactionAwaited(who.name, blow))
    else:
        possible = who.reaction in figures.reactions(rules, who, blow)
        _react(table, who, blow, who.reaction if possible else "dodge")


def _answer(table: Table, name: str, reaction: Reaction) -> None:
    state = table.state
    who, blow = state.creatures[name], threat_to(state, name)
    if isinstance(blow, Harm):
        raise Refused(f"It is too late to react. {pending(state)}")
    if why := figures.cannot_react(state.rules, who, blow):
        raise Refused(f"{name} cannot react: {why}. Type: {name} takes it")
    if reaction not in figures.reactions(state.rules, who, blow):
        close = state.rules.parts.defence == "clash"
        why = (
            "A Clash needs a weapon in hand, at close quarters"
            if close
            else "These rules have no Clash"
        )
        raise Refused(f"{why}. {pending(state)}")
    table.record(ChoiceMade(name))
    _react(table, who, blow, reaction)


@game.command(
    "lamashtu.clash",
    "{who} clashes|clash|parries",
    examples=("ash clashes",),
    dice=True,
    seat="who",
    title="Clash",
    rank="first",
)
class Clash(Command):
    """Meet a hit with an attack roll. It stops the damage, and the loser gives up Poise."""

    who: Who

    def run(self, table: Table) -> None:
        _answer(table, self.who, "clash")


@game.command(
    "lamashtu.dodge",
    "{who} dodges",
    examples=("ash dodges",),
    dice=True,
    seat="who",
    title="Dodge",
    rank="first",
)
class Dodge(Command):
    """Roll Agility and Dodge, and avoid the hit by matching the attack."""

    who: Who

    def run(self, table: Table) -> None:
        _answer(table, self.who, "dodge")


@game.command(
    "lamashtu.block",
    "{who} blocks",
    examples=("ash blocks",),
    dice=True,
    seat="who",
    title="Block",
    rank="first",
)
class Block(Command):
    """Take the Hardness of a weapon or shield off the hit, at a cost in Poise."""

    who: Who

    def run(self, table: Table) -> None:
        _answer(table, self.who, "block")


@game.command(
    "lamashtu.take",
    "{who} takes it",
    examples=("ash takes it",),
    dice=True,
    seat="who",
    title="Take the hit",
    rank="first",
)
class TakeIt(Command):
    """Make no reaction to a hit, or spend no Grit on a wound."""

    who: Who

    def run(self, table: Table) -> None:
        who, threat = table.state.creatures[self.who], threat_to(table.state, self.who)
        table.record(ChoiceMade(who.name))
        if isinstance(threat, Blow):
            land(table, who, threat)
        else:
            spend_grit(table, who, threat, 0)
