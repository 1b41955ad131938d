"""Threats, and the Consequences that a foe lists under each of its own."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from attrs import frozen

from legendlog.games.mist.fields import Foe, Standing, in_play
from legendlog.games.mist.state import Consequence, State, Table, Threat, game
from legendlog.kit import (
    Command,
    Event,
    Length,
    Library,
    Name,
    Named,
    Prose,
    Quoted,
    Ref,
    Refused,
    Rest,
    Shown,
    Suggested,
    Words,
    altered,
    matches,
    pick,
    same,
)

_MARK = r"\[[^\[\]]+\]"
_ASIDE = re.compile(rf"\s*\((?:{_MARK}|[\s,/]|or|and)+\)")

Victim = Annotated[Name, Ref("hero", lambda state, _: [*state.heroes, "the party", "everyone"])]


@game.event("mist.threat_raised", "A Threat: {name}.", tone="bad", about="name", wide=False)
class ThreatRaised(Event):
    name: str
    foe: Named | None = None
    words: Words | None = None
    hero: Named | None = None

    def apply(self, state: State) -> None:
        state.threats[self.name] = Threat(0, self.foe, self.words)


@game.event(
    "mist.threat_ignored", "{by} ignores the Threat “{who}”, which stays.", tone="bad", wide=False
)
class ThreatIgnored(Event):
    who: str
    by: Named

    def apply(self, state: State) -> None:
        state.threats[self.who].ignored += 1


@game.event("mist.threat_ended", tone="good", wide=False)
class ThreatEnded(Event):
    who: str
    by: Named | None

    def apply(self, state: State) -> None:
        del state.threats[self.who]

    def told(self) -> str:
        if self.by:
            return f"{self.by} deals with the Threat “{self.who}”."
        return f"The Threat “{self.who}” is over."


@game.command(
    "mist.end_threat",
    "end threat {threat}",
    "threat {threat} ends",
    examples=("end threat river",),
    title="End a Threat",
    asks=True,
)
class EndThreat(Command):
    """A Threat passes without a hero's action."""

    threat: Standing

    def run(self, table: Table) -> None:
        table.record(ThreatEnded(self.threat, None))


def end_threats_of(table: Table, foe: str) -> None:
    for name in [name for name, threat in table.state.threats.items() if threat.foe == foe]:
        table.record(ThreatEnded(name, None))


@game.command(
    "mist.threat", "threat {text}", examples=("threat The river is rising",), title="Raise a Threat"
)
class Threaten(Command):
    """Raise a Threat. It stays, from scene to scene, until it is dealt with."""

    text: Annotated[str, Rest(), Shown("Threat")]

    def run(self, table: Table) -> None:
        if standing := same(self.text, table.state.threats):
            raise Refused(f"“{standing}” is already a Threat.")
        table.record(ThreatRaised(self.text))


def _listed(state: State, known: Mapping[str, Any]) -> Iterable[str]:
    return state.stage[known["foe"]].threats if known.get("foe") in state.stage else ()


@game.command(
    "mist.menace",
    "{foe} threatens [{who}] [with|to|: {threat}]",
    examples=("wolf threatens oriel", "wolf threatens oriel with circles behind"),
    title="Threaten",
    rank="first",
)
class Menace(Command):
    """A foe raises a Threat: any words, or part of one that it lists. It ends if the foe does."""

    foe: Foe
    who: Annotated[Victim | None, Shown("against whom")] = None
    threat: Annotated[Annotated[str, Length(120)] | None, Suggested(_listed)] = None

    def understood(self, table: Table) -> Command:
        own, threat = table.state.stage[self.foe].threats, self.threat
        if threat and not isinstance(threat, Quoted):
            if matches(threat, own, fragment=True):
                threat = pick(threat, own, "Threat", self.foe, fragment=True)
            elif threat.isdigit():
                raise Refused("Threats have no numbers. Type some of its words.")
        return Menace(self.foe, self.who if self.who in table.state.heroes else None, threat)

    def run(self, table: Table) -> None:
        if self.who in table.state.heroes:
            in_play(table.state, self.who)
        name = f"{self.foe} threatens {self.who or 'the heroes'}"
        name += f": {self.threat}" if self.threat else ""
        if standing := same(name := name[:200].strip(), table.state.threats):
            raise Refused(f"“{standing}” is already a Threat.")
        table.record(ThreatRaised(name, self.foe, self.threat, self.who))


@frozen
class ThreatCard:
    name: Annotated[str, Length(120)]
    consequences: Annotated[tuple[Prose, ...], Length(50)] = ()
    """Each may hold marks, as in: Bites ([hurt-2] or [torn cloak])."""
    about: Prose = ""


@game.event("mist.threat_listed", "{who} can threaten: {threat}.", private=True)
class ThreatListed(Event):
    who: str
    threat: Words
    consequences: Annotated[tuple[Consequence, ...], Library()]

    def apply(self, state: State) -> None:
        foe = state.stage[self.who]
        foe.threats = tuple(dict.fromkeys([*foe.threats, self.threat]))
        foe.consequences = tuple(dict.fromkeys(foe.consequences + self.consequences))


def _marks(text: str) -> tuple[str, ...]:
    """Foundry also marks limits and statuses without a tier, which cannot be dealt as they are."""
    found = (re.sub(r"^(/\w+ |-)|!$", "", mark[1:-1].strip()) for mark in re.findall(_MARK, text))
    return tuple(
        {m: None for m in found if 0 < len(m) <= 120 and not re.search(r":|-$|-[07-9]$", m)}
    )


def _choices(threat: str, text: str) -> list[Consequence]:
    """Marks with `or` between them are a Consequence each."""
    words = re.sub(r"\[(/\w+ )?|\]", "", _ASIDE.sub("", text)).strip()
    if re.search(r"\][^\[\]]*\bor\b[^\[\]]*\[", text) and _marks(text):
        joint = r"\bor\b(?![^\[]*\])" + (
            r"|(?<=\]),(?![^\[]*\band\b)" if " and " not in text else ""
        )
        options = filter(None, map(_marks, re.split(joint, text)))
        return [Consequence(threat, words, marks) for marks in options]
    return [Consequence(threat, words, _marks(text))] if words or _marks(text) else []


def list_threat(table: Table, who: str, card: ThreatCard) -> None:
    choices = [choice for text in card.consequences for choice in _choices(card.name, text)]
    if table.state.rules.revision >= 3:
        earlier = [altered(each, number=None) for each in table.state.stage[who].consequences]
        new = [choice for choice in dict.fromkeys(choices) if choice not in earlier]
        choices = [altered(each, number=n) for n, each in enumerate(new, len(earlier) + 1)]
    table.record(ThreatListed(who, card.name, tuple(choices)))


@game.command(
    "mist.list_threat",
    "{who} has threat {threat} : {consequence}",
    examples=("wolf has threat Circles behind: Drags someone down ([hurt-2] or [pinned])",),
    sealed=True,
    title="List a Consequence",
    rank="rare",
)
class ListThreat(Command):
    """In private, list a Consequence under one of a foe's Threats. Tags go in square brackets."""

    who: Foe
    threat: Annotated[str, Length(120)]
    consequence: Annotated[Prose, Rest()]

    def run(self, table: Table) -> None:
        threat = same(self.threat, table.state.stage[self.who].threats) or self.threat
        list_threat(table, self.who, ThreatCard(threat, (self.consequence,)))
