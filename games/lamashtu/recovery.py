"""Hardship outside of attacks, the Wound Table, and the way back: rest and treatment."""

from typing import Annotated, Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.grit import suffer
from legendlog.games.lamashtu.impact import subtype_of
from legendlog.games.lamashtu.lore import SEVERITIES, Severity
from legendlog.games.lamashtu.refusals import alive, refuse_if_fighting, refuse_if_waiting
from legendlog.games.lamashtu.settings import Positive
from legendlog.games.lamashtu.spells import BufferChanged
from legendlog.games.lamashtu.stamina import regain_stamina
from legendlog.games.lamashtu.state import Blow, Harm, State, Table, Who, game
from legendlog.games.lamashtu.wounds import cure, heal
from legendlog.kit import (
    Called,
    Command,
    Event,
    Explanation,
    Name,
    Part,
    Range,
    Ref,
    Refused,
    Shown,
    Words,
    count,
    sentence,
    shares,
)

Comfort = Literal["wretched", "poor", "fair", "good"]


@game.event("lamashtu.hazard_met", tone="bad")
class HazardMet(Event):
    who: str
    severity: Severity
    cause: Words | None = None

    def told(self) -> str:
        source = f" from {self.cause}" if self.cause else ""
        return sentence(f"{self.who} faces a {self.severity.title()} wound{source}")


@game.command(
    "lamashtu.suffer",
    "{who} suffers|takes [a] {severity} [wound] [from {cause}] [type {subtype}]",
    "{who} suffers|takes {points} damage|wounds|points [from {cause}]",
    examples=("ash suffers a major wound", "ash suffers minor from poison"),
    dice=True,
    each="who",
    title="Wound",
    rank="first",
    rows=("Wounds", "Wound points"),
)
class Suffer(Command):
    """A wound from a fall, a trap or the weather. Grit applies, and so do poison and lightning."""

    who: Who
    severity: Severity = "minor"
    cause: Name | None = None
    subtype: Annotated[Name | None, Shown("type of harm", "tucked")] = None
    """By default, the cause."""
    points: Annotated[Positive | None, Shown(place="nowhere")] = None
    """Only so that it can be refused with the right line."""

    def understood(self, table: Table) -> Command:
        if self.points:
            raise Refused(
                f"Harm goes by severity, not by points. Type: {self.who} suffers a minor wound "
                "(or moderate, major or critical)"
            )
        return self

    def run(self, table: Table) -> None:
        awaited = table.state.awaited
        if self.who in awaited or any(isinstance(it, Blow) for it in awaited.values()):
            refuse_if_waiting(table.state)
        who = alive(table.state, self.who)
        subtype = subtype_of(self.subtype or self.cause or "") or None
        harm = Harm(SEVERITIES.index(self.severity) + 1, subtype=subtype)
        table.report(HazardMet, who.name, self.severity, self.cause)
        suffer(table, who, harm)


@game.event("lamashtu.rested", tone="note")
class Rested(Event):
    days: int
    """0 for a short rest."""
    comfort: Comfort
    who: str | None = None

    def told(self) -> str:
        length = f"for {count(self.days, 'day')}" if self.days else "a short while"
        return f"{self.who or 'The party'} rests {length}, in {self.comfort} Comfort."


_REST = "[[for] {days} days|day] [briefly {briefly}] [overnight] [[in] {comfort} [comfort]]"


@game.command(
    "lamashtu.rest",
    f"rest {_REST}",
    f"{{who}} rests {_REST}",
    examples=("rest", "rest 3 days in good comfort", "ash rests briefly in poor comfort"),
    each="who",
    title="Rest",
)
class Rest(Command):
    """Regain Stamina by Comfort: wretched, poor, fair or good. Whole days also heal and cure."""

    who: Who | None = None
    days: Annotated[int, Range(1, 1_000)] = 1
    briefly: bool = False
    comfort: Comfort = "fair"

    def run(self, table: Table) -> None:
        state, rules = table.state, table.state.rules
        refuse_if_fighting(state)
        resting = [alive(state, self.who)] if self.who else state.side("party")
        if not resting:
            raise Refused("There is nobody in the party to rest.")
        if self.briefly and self.days > 1:
            raise Refused("A rest is either brief or some days long.")
        for who in resting:
            if who.dying:
                raise Refused(f"{who.name} is dying, and needs help first: treat {who.name} POINTS")
        days = 0 if self.briefly else self.days
        restored = getattr(rules.comfort, self.comfort) * self.days
        table.report(Rested, days, self.comfort, self.who)
        for who in resting:
            regain_stamina(table, who, restored)
            if restored and who.buffer_spent:
                table.record(BufferChanged(who.name, 0))
            if days:
                cure(table, who)
                heal(table, who, days * rules.healing)


@game.command(
    "lamashtu.treat",
    "treat|heal {who} [for] {points} [points]",
    "{who} heals {points} [points|wounds]",
    "{by} treats|heals {who} [for] {points} [points]",
    examples=("treat ash 3",),
    each="who",
    title="Heal",
    rank="first",
    rows=("Wounds", "Wound points"),
)
class Treat(Command):
    """Heal wound points, as many as the referee says. Below the threshold, dying stops."""

    who: Who
    points: Annotated[int, Range(1, 1_000)]
    by: Annotated[Annotated[Name, Ref("healer"), Called("who")] | None, Shown("healer")] = None

    def run(self, table: Table) -> None:
        refuse_if_waiting(table.state)
        who = alive(table.state, self.who)
        if not (who.points or who.dying):
            raise Refused(f"{who.name} is not wounded.")
        heal(table, who, self.points)


@game.command(
    "lamashtu.stabilize",
    "stabilize|stabilise {who}",
    examples=("stabilize ash",),
    title="Stabilize",
    rows=("Rounds dying",),
)
class Stabilize(Command):
    """Treat one who is dying for just enough to stand."""

    who: Who

    def stands_for(self, table: Table) -> list[Command]:
        who, rules = alive(table.state, self.who), table.state.rules
        if not who.dying:
            raise Refused(f"{who.name} is not dying.")
        return [Treat(who.name, figures.to_stand(rules, who))]


@game.event("lamashtu.injury_rolled")
class InjuryRolled(Event):
    who: str
    severity: Severity
    face: int
    choices: int
    effect: Part

    def told(self) -> str:
        return f"The {self.severity.title()} Wound Table shows {self.face} for {self.who}."

    def explain(self, state: State) -> Explanation:
        odds = shares([("another effect", self.choices - 1), (self.effect, 1)])
        rule = f"One of the {self.choices} effects for {self.severity} wounds."
        return Explanation(self.who, "the Wound Table", rule, self.effect, odds=odds, luck=False)


@game.event("lamashtu.injured", "{who} is injured: {effect}.", tone="bad", part="effect")
class Injured(Event):
    who: str
    effect: Part

    def apply(self, state: State) -> None:
        state.creatures[self.who].injuries.append(self.effect)


@game.command(
    "lamashtu.injure",
    "wound table [for] {who} [at {severity}]",
    examples=("wound table for ash", "wound table for ash at major"),
    dice=True,
    title="Roll on the Wound Table",
    rank="rare",
)
class Injure(Command):
    """Roll on the Wound Table, by default that of the latest wound. `loses` ends the effect."""

    who: Who
    severity: Severity | None = None

    def run(self, table: Table) -> None:
        who = alive(table.state, self.who)
        if not (severity := self.severity or (who.wounds[-1] if who.wounds else None)):
            raise Refused(
                f"{who.name} has no wound. Name a table: wound table for {who.name} at major"
            )
        found = table.state.lore.wound_tables.get(severity)
        if not (found and found.effects):
            raise Refused(f"The world has no Wound Table for {severity} wounds.")
        (face,) = table.roll(len(found.effects))
        effect = found.effects[face - 1]
        table.report(InjuryRolled, who.name, severity, face, len(found.effects), effect)
        table.record(Injured(who.name, effect))
