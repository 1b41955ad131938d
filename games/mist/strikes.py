"""Consequences that a Threat or a foe brings, without a roll or from its list."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from legendlog.games.mist.consequences import Pay, Suffer, owe
from legendlog.games.mist.fields import Foe, Target, Who, foe_names, in_play
from legendlog.games.mist.state import Consequence, Feature, State, Table, game
from legendlog.kit import (
    Command,
    Event,
    Length,
    Named,
    Ref,
    Refused,
    Shown,
    Suggested,
    listed,
    matches,
    pick,
    plain,
    same,
    without_article,
)


@game.event("mist.threat_struck", "“{who}” catches up with {victim}.", tone="bad")
class ThreatStruck(Event):
    who: str
    victim: Named


def _a_foe(state: State, _: str, typed: str) -> str | None:
    foes = [foe.name for foe in state.foes()]
    if typed not in foes and matches(typed, state.threats, fragment=True):
        return None
    name = typed if matches(typed, foes) else without_article(typed)
    return pick(name, foes, "foe") if matches(name, foes) else None


@game.command(
    "mist.strike",
    "{threat} strikes|attacks|hits|harms|hurts {who}",
    examples=("river strikes bram", "wolf strikes oriel, pike"),
    each="who",
    title="Strike with no roll",
    rank="first",
)
class Strike(Command):
    """A Threat or a foe brings a hero Consequences without a roll."""

    threat: Annotated[
        str,
        Ref("Threat or foe", lambda state, _: state.threats, fragment=True, beyond=_a_foe),
        Suggested(foe_names),
        Shown("Threat or foe"),
    ]
    who: Who

    def run(self, table: Table) -> None:
        in_play(table.state, self.who)
        table.report(ThreatStruck, self.threat, self.who)
        owe(table, self.who, self.threat)


def dealing(state: State, who: str, chosen: Consequence, target: str | None = None) -> Command:
    """The command that deals a listed Consequence. Without statuses, one is a plain tag."""
    holder, marks = state.holder(target or who), {}
    for text in chosen.marks:
        name = re.sub(r"-[1-6]$", "", text)
        held = same(name, holder.tags)
        stacks = name != text and state.rules.on("statuses")
        if not held or (stacks and holder.tags[held].boxes):
            marks[plain(name)] = text if stacks else name
    if marks:
        return Suffer(who, tuple(marks.values()), target, narration=chosen.text or None)
    return Pay(who, chosen.text or listed(chosen.marks))


def shown(consequence: Consequence) -> str:
    marks = f" ({', '.join(consequence.marks)})" if consequence.marks else ""
    return f"{consequence.text}{marks}".strip()


def listing(foe: Feature) -> dict[str, Consequence]:
    """A foe's Consequences, by their labels on its sheet."""
    numbered = enumerate(foe.consequences, 1)
    return {f"{each.number or n}. {shown(each)}": each for n, each in numbered}


def _listed(state: State, known: Mapping[str, Any]) -> list[str]:
    foes = (foe for foe in state.foes() if known.get("foe", foe.name) == foe.name)
    return [label for foe in foes for label in listing(foe)]


@game.command(
    "mist.choose",
    "{who} suffers|takes consequence {choice} [of|from {foe}] [on {target}]",
    examples=("oriel suffers consequence 2", "oriel suffers consequence drags from wolf"),
    title="Deal a listed Consequence",
    rank="first",
)
class Choose(Command):
    """Deal a Consequence from a foe's list.

    If the hero has none coming, the foe strikes first. The Narrator's sheet of it has the list.
    After `consequence` comes its number, or some of its words.
    """

    who: Who
    choice: Annotated[str, Length(2_500), Suggested(_listed), Shown("Consequence")]
    foe: Foe | None = None
    target: Annotated[Target | None, Shown("who gets the tags, if not the hero", "tucked")] = None

    def stands_for(self, table: Table) -> list[Command]:
        state = table.state
        having = [foe.name for foe in state.foes() if foe.consequences]
        having = [name for name in having if self.choice in listing(state.stage[name])] or having
        if not (self.foe in having or (len(having) == 1 and not self.foe)):
            whose = f"Say whose: from {listed(having, 'or')}." if having and not self.foe else ""
            raise Refused(whose or "No Consequences are listed. See `help threat`.")
        foe = state.stage[self.foe or having[0]]
        chosen = listing(foe).get(self.choice) or self._typed(foe)
        strike = [] if state.heroes[self.who].owed else [Strike(foe.name, self.who)]
        return [*strike, dealing(state, self.who, chosen, self.target)]

    def _typed(self, foe: Feature) -> Consequence:
        options = {f"{n} {shown(each)}": each for n, each in enumerate(foe.consequences, 1)}
        if len(found := matches(self.choice, options, fragment=True)) > 1 or self.choice.isdigit():
            found = [label for label in options if label.split()[0] == self.choice]
        if len(found) != 1:
            raise Refused(
                f"That is not just one of {foe.name}'s Consequences. Type its number, from 1 to "
                f"{len(options)}."
            )
        return options[found[0]]
