"""Quick, Detailed and Simple outcomes, alone or together."""

from collections.abc import Iterator
from typing import Annotated

from legendlog.games.mist.camp import sojourn_bonus, take_activity
from legendlog.games.mist.consequences import ChallengeAdvanced, owe
from legendlog.games.mist.fields import During, Standing, Who, able, require
from legendlog.games.mist.helping import modifiers, with_help
from legendlog.games.mist.power import InvokedTags, PooledTags, count_tags, left_out
from legendlog.games.mist.reach import Allowable, Burnable, Poolable, refuse_a_tag_as_purpose
from legendlog.games.mist.rolls import FULL, Might, Names, aim, roll
from legendlog.games.mist.spending import PowerLeft, lapse
from legendlog.games.mist.state import State, Table, game
from legendlog.games.mist.terms import RollKind
from legendlog.games.mist.threats import ThreatEnded, ThreatIgnored
from legendlog.kit import (
    Called,
    Command,
    Event,
    Granted,
    Quoted,
    Refused,
    Shown,
    Told,
    Words,
    altered,
    listed,
    matches,
    pick,
    suggestion,
    without_article,
)

HEDGE_FROM = 2

_THREATS = "[addressing {addressing}] [ignoring {ignoring}]"

_TRADING = "[cautiously {cautious}] [hedging {hedging}]"
_ACTION = f"[{{tags}}] {_THREATS} [during {{challenge}}] [against|vs {{against}}] {FULL} {_TRADING}"
_SIMPLE = f"[to] {{purpose}} [with consequences {{costly}}] {_THREATS}"

Addressing = Annotated[tuple[Standing, ...], Shown("Threats that it addresses")]
Ignoring = Annotated[tuple[Standing, ...], Shown("Threats that it ignores")]
Cautious = Annotated[bool | None, Shown("caution: -1 to the roll, +1 to spend", "in sight")]
Hedging = Annotated[bool | None, Shown("hedging: +1 to the roll, -1 to spend", "in sight")]


@game.command(
    "mist.act",
    f"{{who}} acts|act|tries|try [to] {{purpose}} {_ACTION}",
    f"{{who}} acts|act|rolls {_ACTION}",
    f"{{who}} attacks|fights {{against}} [{{tags}}] {_THREATS} {FULL} {_TRADING}",
    examples=(
        'oriel acts "cross the ford" +reads the current, -afraid of deep water',
        "bram tries to hold the rope +shoulders -light ignoring river",
        'oriel acts "lift" +bram shoulders bonus 1 for a good lever',
        "oriel acts +current against wolf burning pole might -3 cautiously",
    ),
    dice=True,
    seat="who",
    each="who",
    title="Act",
    rank="first",
)
class Act(Command):
    """Roll 2d6 + Power. Give each tag a sign; any clear part of a tag will do.

    A helper's tag follows their name. A success ends the Threats that it addresses, and ignoring
    one brings Consequences even on 10+. A roll `during` a challenge or `against` an enemy is
    Detailed. The words from `burning` on belong to the full rules.
    """

    who: Who
    purpose: str = ""
    tags: InvokedTags = ()
    addressing: Addressing = ()
    ignoring: Ignoring = ()
    challenge: During | None = None
    burning: Annotated[Burnable | None, Shown("burn a tag for +3", "tucked")] = None
    might: Might = 0
    allowing: Annotated[Allowable | None, Granted(), Shown("weakness that helps", "tucked")] = None
    cautious: Cautious = None
    hedging: Hedging = None
    against: Annotated[str, Called("enemy"), Shown(place="nowhere")] | None = None

    def understood(self, table: Table) -> Command:
        refuse_a_tag_as_purpose(table.state, [self.who], self.purpose, (t.tag for t in self.tags))
        return _aimed(table.state, self)

    def form_warnings(self, table: Table) -> Iterator[str]:
        return _warnings(table.state, (self.who,), self)

    def run(self, table: Table) -> None:
        _act(table, (self.who,), self)


@game.command(
    "mist.together",
    f"{{heroes}} act|acts|try|tries together [to] {{purpose}} {_ACTION}",
    f"{{heroes}} act|acts together {_ACTION}",
    f"party|everyone act|acts|try|tries together [to] {{purpose}} {_ACTION}",
    f"party|everyone act|acts together {_ACTION}",
    examples=('oriel, bram act together "raise the gate" +pole +shoulders',),
    dice=True,
    title="Act together",
)
class Together(Command):
    """Full rules: one roll, with a tag from each hero and one outcome for all.

    The first hero spends any Power.
    """

    heroes: Annotated[tuple[Annotated[Who, Called("hero")], ...], Shown("heroes", "first")] = ()
    purpose: str = ""
    tags: PooledTags = ()
    addressing: Addressing = ()
    ignoring: Ignoring = ()
    challenge: During | None = None
    burning: Annotated[Poolable | None, Shown("burn a tag for +3", "tucked")] = None
    might: Might = 0
    allowing: Annotated[Poolable | None, Granted(), Shown("weakness that helps", "tucked")] = None
    cautious: Cautious = None
    hedging: Hedging = None
    against: Annotated[str, Called("enemy"), Shown(place="nowhere")] | None = None

    def understood(self, table: Table) -> Command:
        state = table.state
        party = tuple(hero.name for hero in state.present() if not state.overcome_by(hero))
        refuse_a_tag_as_purpose(
            state, self.heroes or party, self.purpose, (t.tag for t in self.tags)
        )
        return _aimed(state, altered(self, heroes=self.heroes or party))

    def form_warnings(self, table: Table) -> Iterator[str]:
        return _warnings(table.state, self.heroes, self)

    def run(self, table: Table) -> None:
        require(table.state, "together", "acting together")
        heroes = tuple({pick(name, table.state.heroes, "hero"): None for name in self.heroes})
        if len(heroes) < 2:
            raise Refused("It takes two or more to act together: WHO, WHO act together")
        _act(table, heroes, self)


def _warnings(state: State, heroes: Names, action: Act | Together) -> Iterator[str]:
    yield from left_out(state, heroes, (each.tag for each in action.tags))
    foes = [foe.name for foe in state.foes()]
    if foes and state.rules.on("spending") and state.camp is None and not action.challenge:
        yield f"This is not against {listed(foes, 'or')}, so a success gives no Power to spend."


def _aimed(state: State, action: Act | Together) -> Command:
    """What follows `against` is a foe, or else more of the purpose."""
    if not (typed := action.against):
        return action
    foes = [foe.name for foe in state.foes()]
    name = typed if matches(typed, foes) else without_article(typed)
    if matches(name, foes) and not action.challenge:
        foe = pick(name, foes, "foe")
        return altered(
            action, purpose=action.purpose or f"take on {foe}", challenge=foe, against=None
        )
    if not action.purpose or isinstance(action.purpose, Quoted):
        raise Refused(
            f"A roll is against one foe, and “{typed}” is not it.{suggestion(typed, foes)} "
            "A tag goes after its sign, as in: +rope"
        )
    return altered(action, purpose=f"{action.purpose} against {typed}", against=None)


def _trade(state: State, action: Act | Together, spends: bool, power: int) -> int:
    """What caution or hedging adds to the roll, and so takes from the Power to spend."""
    require(state, "hedging", "caution and hedging")
    if action.cautious and action.hedging:
        raise Refused("Caution and hedging are opposites. Choose one.")
    if not spends:
        raise Refused(
            "Caution and hedging need Power to spend: a roll `during` or `against` a foe."
        )
    if action.hedging and power < HEDGE_FROM:
        raise Refused(f"Hedging takes Power {HEDGE_FROM} or more, and this roll has {power}.")
    return 1 if action.hedging else -1


def _act(table: Table, heroes: Names, action: Act | Together) -> None:
    state, challenge, who = table.state, action.challenge, heroes[0]
    if action.against:
        raise Refused("Only a typed line has `against`. A command names its foe in `challenge`.")
    for name in heroes:
        able(state, name)
    involving = _threats(action) if state.threats else ()
    involving += (challenge,) if challenge else ()
    kind: RollKind = "detailed" if challenge else "quick" if state.camp is None else "camp"
    spends = kind != "quick" and state.rules.on("spending")
    invoked = with_help(table, heroes, action.tags) if state.heroes[who].offers else action.tags
    tags = count_tags(state, heroes, invoked, action.burning, action.allowing)
    others, traded = modifiers(table, tags), 0
    if kind == "camp":
        others += sojourn_bonus(state)
        for name in heroes:
            take_activity(table, state.heroes[name], "camp action")
    if action.cautious or action.hedging:
        power = action.might + sum(tag.amount for tag in tags) + sum(n for n, _ in others)
        traded = _trade(state, action, spends, power)
        others += ((traded, "hedging" if action.hedging else "caution"),)
    threats = action.addressing, action.ignoring
    result, power = roll(table, heroes, action.purpose, kind, tags, action.might, others, threats)
    elsewhere: Names = ()
    for tag in tags:
        if tag.holder != who and tag.holder not in elsewhere:
            elsewhere += (tag.holder,)
    involving += elsewhere
    owed = _follow(table, heroes, action, result != "failure", result != "success", involving)
    if challenge:
        table.record(ChallengeAdvanced(challenge, who, action.purpose, result, involving, owed))
    if spends and result != "failure":
        table.record(PowerLeft(who, max(1, power - traded) - traded))
        heroes = heroes[1:]
    for name in heroes:
        lapse(table, state.heroes[name])


def _threats(action: "Act | Together | Decide") -> Names:
    named = action.addressing + action.ignoring
    for threat in named:
        if named.count(threat) > 1:
            raise Refused(f"The Threat “{threat}” is there twice: address it, or ignore it.")
    return named


def _follow(
    table: Table,
    heroes: Names,
    action: "Act | Together | Decide",
    succeeds: bool,
    costly: bool,
    involving: Names,
) -> int | None:
    """Record what an action does to Threats. Returns the number of its Consequences, if any."""
    for threat in action.addressing if succeeds else ():
        table.record(ThreatEnded(threat, heroes[0]))
    for threat in action.ignoring:
        table.record(ThreatIgnored(threat, heroes[0]))
    if not (costly or action.ignoring):
        return None
    for who in heroes:
        owe(table, who, action.purpose or "an action", involving)
    return table.state.heroes[heroes[0]].incurred


@game.event("mist.outcome_decided")
class OutcomeDecided(Event):
    """A Simple outcome."""

    who: str
    purpose: Words
    succeeds: bool

    def told(self) -> Told:
        result = "succeeds" if self.succeeds else "fails"
        text = f"{self.who} tries{aim(self.purpose)}, and {result} without a roll."
        return Told(text, "good" if self.succeeds else "bad")


@game.command(
    "mist.decide",
    f"{{who}} succeeds {_SIMPLE}",
    f"{{who}} fails {{fails}} {_SIMPLE}",
    examples=(
        'bram succeeds "lift the bar"',
        "oriel fails to wake the miller with consequences",
    ),
    each="who",
    title="Succeed or fail with no roll",
    rank="rare",
)
class Decide(Command):
    """A Simple outcome: the Narrator says that it succeeds or fails, and no dice are rolled."""

    who: Who
    purpose: str
    fails: bool = False
    costly: Annotated[bool, Shown("with Consequences")] = False
    addressing: Addressing = ()
    ignoring: Ignoring = ()

    def run(self, table: Table) -> None:
        hero = able(table.state, self.who)
        involving = _threats(self)
        succeeds = not self.fails
        table.report(OutcomeDecided, self.who, self.purpose, succeeds)
        _follow(table, (self.who,), self, succeeds, self.costly, involving)
        lapse(table, hero)
