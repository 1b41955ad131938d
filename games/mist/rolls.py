"""Making a roll, and its account: its words, and what an audit shows of it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, get_args

from legendlog.games.mist.fields import require
from legendlog.games.mist.marks import TagLost, TagScratched
from legendlog.games.mist.power import STRONG, Modifiers, judge
from legendlog.games.mist.reach import within_reach
from legendlog.games.mist.state import State, Table, Tag, game
from legendlog.games.mist.terms import FELLOWSHIP, Counted, Outcome, RollKind, Settings
from legendlog.games.mist.tracks import mark_improve
from legendlog.kit import (
    Event,
    Explanation,
    Granted,
    Named,
    Odds,
    Part,
    Range,
    Refused,
    Shown,
    Told,
    Words,
    listed,
    odds,
    shares,
)

Names = tuple[str, ...]
Might = Annotated[int, Range(-6, 6), Granted(), Shown("Might", "tucked")]
FULL = "[burning|burn {burning}] [might {might}] [allowing {allowing}]"
_OUTCOMES: dict[Outcome, Told] = {
    "success": Told("a success", "good"),
    "mixed": Told("a success with Consequences"),
    "failure": Told("a failure with Consequences", "bad"),
}
_REACTIONS = {"success": "a full success", "mixed": "a success", "failure": "a failure"}
_KEPT = {"status": "statuses", "relationship": "relationships"}
_ACTION = "10 or more is a success, 7 to 9 mixed (success and Consequences), 6 or less a failure."
_REACTION = "7 to 9 lessens the Consequences by Power (at least 1), and 10 or more by 1 more."


def _outcome(faces: tuple[int, ...], rules: Settings, power: int) -> str:
    return judge(rules, sum(faces), power)


def odds_at(rules: Settings, power: int) -> Odds:
    found = dict(odds(_outcome, (6, 6), rules, power))
    return shares((label, found.get(label, 0)) for label in get_args(Outcome))


def aim(purpose: str) -> str:
    return f" to {purpose.removeprefix('to ')}" if purpose else ""


def _origin(who: str, tag: Counted) -> str:
    theme = tag.theme or tag.holder
    side = "helping" if tag.sign == "+" else "hindering"
    origin = {
        "power": f"power tag of {theme}" + ", strengthened" * (tag.amount == STRONG),
        "weakness": f"weakness of {theme}" + ", allowed to help" * (tag.sign == "+"),
        "fellowship": "Fellowship tag",
        "relationship": "relationship tag",
        "status": f"status on {tag.holder}" + f", not the highest {side}" * (not tag.amount),
        "story": "story tag in the Backpack" if tag.holder == who else f"tag on {tag.holder}",
    }[tag.kind]
    return f"{tag} ({origin}{_lender(who, tag, ', from')}{', burned' * tag.burned})"


def _lender(who: str, tag: Counted, word: str) -> str:
    lent = tag.holder != who and (tag.theme or tag.kind == "relationship")
    return f"{word} {tag.holder}" if lent else ""


def _part(who: str, tag: Counted) -> str:
    elsewhere = f" on {tag.holder}" if tag.holder not in (who, FELLOWSHIP) else ""
    where = _lender(who, tag, " from") or elsewhere
    return f"{tag.sign}{abs(tag.amount)} {tag}{' burned' * tag.burned}{where}"


def power_of(who: str, power: int, tags: Iterable[Counted], others: Modifiers) -> str:
    parts = [*(_part(who, tag) for tag in tags), *(f"{n:+} {why}" for n, why in others)]
    return f"Power {power}" + (f" ({', '.join(parts)})" if parts else "")


def _aside(tag: Tag) -> str:
    note = "scratched" if tag.scratched else "weakness" if tag.kind == "weakness" else ""
    return f"{tag} ({note})" if note else str(tag)


@game.event("mist.acted")
class Acted(Event):
    who: str
    purpose: Words
    kind: RollKind
    tags: tuple[Counted, ...]
    might: int
    power: int
    faces: tuple[int, ...]
    doubles: bool
    """Whether a double 1 or 6 would settle it."""
    outcome: Outcome
    addressing: tuple[Named, ...]
    ignoring: tuple[Named, ...]
    modifiers: Modifiers | None = None
    others: tuple[Named, ...] | None = None
    """Those who act together with `who`."""

    @property
    def besides_tags(self) -> Modifiers:
        return ((self.might, "Might"),) * bool(self.might) + (self.modifiers or ())

    def told(self) -> Told:
        verb = "reacts" if self.kind == "reaction" else "tries" if self.purpose else "acts"
        who = f"{self.who}, with {listed(self.others)}," if self.others else self.who
        text, tone = _OUTCOMES[self.outcome]
        if self.kind == "reaction":
            text = _REACTIONS[self.outcome]
        elif self.ignoring and self.outcome == "success":
            text, tone = "a success, but with Consequences", "plain"
        if self.doubles and sum(self.faces) in (2, 12):
            text = f"a double {self.faces[0]}, so {text}"
        power = power_of(self.who, self.power, self.tags, self.besides_tags)
        dice = f"{self.faces[0]} + {self.faces[1]} {'-' if self.power < 0 else '+'} "
        dice += f"{abs(self.power)} = {sum(self.faces) + self.power}"
        return Told(f"{who} {verb}{aim(self.purpose)} with {power}: {dice}, {text}.", tone)

    def explain(self, state: State) -> Explanation:
        rule = f"2d6 + Power {self.power}: {_REACTION if self.kind == 'reaction' else _ACTION}"
        if self.doubles:
            rule += " Double 6 always succeeds, and double 1 always fails."
        if self.ignoring:
            threats = listed(f"“{threat}”" for threat in self.ignoring)
            rule += f" Ignoring {threats} brings Consequences even on a success."
        purpose = self.purpose or ("a reaction" if self.kind == "reaction" else "an action")
        dice, total = " + ".join(map(str, self.faces)), sum(self.faces) + self.power
        return Explanation(
            self.who,
            f"{purpose}, at Power {self.power}" + ", ignoring a Threat" * bool(self.ignoring),
            rule,
            self.outcome,
            (*((tag.amount, _origin(self.who, tag)) for tag in self.tags), *self.besides_tags),
            odds_at(state.rules, self.power),
            notes=(
                f"{dice} with Power {self.power} = {total}",
                *_standing(state, self),
                *_not_invoked(state, self),
            ),
        )


@game.event(
    "mist.status_left_out",
    "Not counted: {who}'s {status}-{tier}. The Narrator can amend the roll.",
    tone="note",
)
class StatusLeftOut(Event):
    who: str
    status: Part
    tier: int


def _not_invoked(state: State, roll: Acted) -> Iterator[str]:
    used = {(tag.holder, tag.name) for tag in roll.tags}
    groups: dict[str, list[str]] = {}
    # The players may be shown a roll, but not yet the hero who made it.
    for _, holder, tag in within_reach(state, roll.who) if roll.who in state.heroes else ():
        if (holder.name, tag.name) not in used:
            own = tag.theme or (_KEPT.get(tag.kind, "Backpack"))
            group = f"{roll.who}'s {own}" if holder.name == roll.who else holder.name
            groups.setdefault(group, []).append(_aside(tag))
    for group, tags in groups.items():
        yield f"Not invoked, from {group}: {', '.join(tags)}."


def _standing(state: State, roll: Acted) -> Iterator[str]:
    for threat in state.threats if roll.kind != "reaction" else ():
        if threat in roll.addressing:
            yield f"A success ends the Threat “{threat}”."
        elif threat not in roll.ignoring:
            yield f"The Threat “{threat}” stands, and the line neither addresses nor ignores it."


def wear(table: Table, tags: Iterable[Counted]) -> None:
    """What being invoked does to tags."""
    state = table.state
    for tag in tags:
        if tag.kind == "power" and not tag.burned:
            continue
        holder, name = state.holder(tag.holder), tag.name
        if holder.tags[name].until == "used":
            table.record(TagLost(tag.holder, name, "used up"))
        elif tag.burned or tag.kind in ("fellowship", "relationship"):
            table.record(TagScratched(tag.holder, name, "burned" if tag.burned else "used"))
        elif tag.kind == "weakness" and tag.sign == "-" and state.rules.on("tracks"):
            theme = holder.themes.get(tag.theme or tag.holder * (holder is state.fellowship))
            if theme:
                mark_improve(table, holder, theme, f"invoked {name}")


def roll(
    table: Table,
    heroes: Names,
    purpose: str,
    kind: RollKind,
    tags: tuple[Counted, ...],
    might: int,
    others: Modifiers,
    threats: tuple[Names, Names] = ((), ()),
) -> tuple[Outcome, int]:
    """Roll with these tags and other modifiers, and return the outcome and the Power."""
    state, rules = table.state, table.state.rules
    if might:
        require(state, "might", "Might")
        if abs(might) not in (3, 6):
            raise Refused(f"Might adds or removes 3 or 6, not {abs(might)}.")
    power = might
    for tag in tags:
        power += tag.amount
    for amount, _ in others:
        power += amount
    faces = table.roll(6, 2)
    result = judge(rules, sum(faces), power)
    addressing, ignoring = threats
    table.report(
        Acted,
        heroes[0],
        purpose,
        kind,
        tags,
        might,
        power,
        faces,
        rules.on("doubles"),
        result,
        addressing,
        ignoring,
        others or None,
        heroes[1:] or None,
    )
    if rules.revision > 1 and rules.on("statuses"):
        counted = [(tag.holder, tag.name) for tag in tags]
        for who in heroes:
            for own in state.heroes[who].tags.values():
                if own.boxes and (who, own.name) not in counted:
                    table.report(StatusLeftOut, who, own.name, own.tier)
    wear(table, tags)
    return result, power
