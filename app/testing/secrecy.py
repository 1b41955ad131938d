"""An oracle for secrecy. It goes by the lines that were typed, and shares no code with the policy.

Each word that a test types in secret is used only once, and starts with `MARK`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Ref
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.syntax.formatting import order_of
from legendlog.events.base import Event, subject
from legendlog.events.chain import record_of
from legendlog.events.common import CampaignCreated, CommandIssued, CommandRetracted, SecretRevealed
from legendlog.events.errors import Refused
from legendlog.events.log import line_of
from legendlog.events.references import references, texts
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import Sheet, changes
from legendlog.projections.timeline import Beat
from legendlog.testing.lines import MARK

_MARKED = re.compile(f"{MARK}[b-m]{{6}}")
_QUOTED = re.compile(r'"([^"]*)"')
_MAY_BE_SECRET = re.compile(
    '(ruling 1 ".*?": )?(secret|prepare|amend|undo|(roll )?again|another|bring|a )'
)
"""The lines that are marked secret, or that are as secret as an earlier one."""


def _marks(value: object) -> set[str]:
    return {*_MARKED.findall(repr(value))}


def _labels(sheets: Iterable[Sheet]) -> set[tuple[str, str]]:
    return {(s.name, row.label) for s in sheets for part in s.sections for row in part.rows}


class _Played(NamedTuple):
    line: str
    beat: Beat
    first_marks: set[str]
    """The marked words that no earlier line had."""

    @property
    def wires(self) -> set[str]:
        """The commands that it logged or prepared."""
        steps = (getattr(event, "step", event) for event in self.beat.events)
        return {getattr(step, "command", "") for step in steps}

    @property
    def is_note(self) -> bool:
        return not self.wires.isdisjoint(("note", "note_on"))


class Oracle:
    """Follows a campaign line by line, and asserts that the players learn only what they should."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._game = campaign, campaign.reader.game
        self._played: list[_Played] = []
        self._typed: set[str] = set()
        self.published: set[str] = set()
        self.names: set[str] = set()
        """Every name that has been in play, prepared or noted."""
        self.secret_now: set[str] = set()
        """The names and the rows of open sheets that the referee has, and the players lack."""
        self._ever_hidden: set[str] = set()

    def follow(self, line: str, beat: Beat) -> None:
        shown = _marks([entry.event for entry in beat.entries if not entry.secret])
        played = _Played(line, beat, _marks(beat.events) - self._typed)
        if leaked := shown - self.published - self._may_publish(played):
            raise AssertionError(f"“{line}” gives away {', '.join(sorted(leaked))}")
        self._is_open_unless_it_refers_to_a_secret(played)
        self.published |= shown
        self._typed |= played.first_marks
        self._played.append(played)
        self._look(self._campaign.projection())

    def _look(self, projection: Projection[Any]) -> None:
        sheets, states = projection.projector.sheets, (projection.state, projection.players.state)
        ours, theirs = ({*self._game.names(s), *s.common.notes, *s.common.prepared} for s in states)
        self.names |= ours
        self._ever_hidden |= ours - theirs
        rows = _labels(sheets(states[0])) - _labels(sheets(states[1]))
        self.secret_now = (ours - theirs) | {label for owner, label in rows if owner in theirs}

    def _may_publish(self, played: _Played) -> set[str]:
        line = played.line
        if line.startswith("reveal "):
            return self._may_reveal(line.split(maxsplit=1)[1])
        if re.match("(amend )?(secret|prepare) ", line):
            return set()
        # A hidden foe's own belonging may be put on an open sheet, but no name and no secret row.
        # Free words that the referee put in quotes may hold either.
        found = [references(entry.event) for entry in played.beat.entries if not entry.secret]
        referred_to = _marks(found) | self._refs(played)
        allowed = _marks(line) - (_marks(self.secret_now | self.names) & referred_to)
        for earlier in (each for each in self._played if not each.is_note):
            theirs = _marks(earlier.beat.events)
            if "bring_in" in played.wires and "prepare" in earlier.wires:
                allowed |= theirs if self._brings_in(played, earlier) else set()
            elif theirs & allowed and not any(map(subject, earlier.beat.events)):
                # What was defined in secret, such as a kind of weapon, shows when it is used.
                allowed |= theirs
        return allowed

    def _refs(self, played: _Played) -> set[str]:
        """The marked words in the fields of a line that are declared to be references."""
        issued = (event for event in played.beat.events if isinstance(event, CommandIssued))
        typed = (text for event in issued for text in texts(order_of(self._game, event).command))
        return _marks([t.value for t in typed if any(isinstance(m, Ref) for m in t.marks)])

    def _brings_in(self, played: _Played, preparing: _Played) -> bool:
        issued = (e for e in played.beat.events if isinstance(e, CommandIssued))
        brought = {event.args["who"] for event in issued if event.command == "bring_in"}
        return not brought.isdisjoint(map(subject, preparing.beat.events))

    def _may_reveal(self, what: str) -> set[str]:
        """What was asked for, and what any standing line says of it, but not of another secret."""
        events = (event for each in self._played for event in each.beat.events)
        undone = {event.first for event in events if isinstance(event, CommandRetracted)}
        wanted = {*_QUOTED.findall(what)}
        for each in self._played:
            numbered = what.isdigit() and int(what) in [entry.seq for entry in each.beat.entries]
            on_it = each.is_note and not wanted.isdisjoint(map(subject, each.beat.events))
            if numbered or (on_it and (what.startswith("note") or not self._is_hidden(wanted))):
                told = repr(each.beat.events)
                wanted |= _marks(told) | {name for name in self._ever_hidden if name in told}
        wanted |= _marks(wanted)
        standing = [
            (each, repr(each.beat.events))
            for each in self._played
            if not (each.is_note or "prepare" in each.wires) and each.beat.seq not in undone
        ]
        names, known = _marks(self.names), 0
        while known < (known := len(wanted)):
            for each, told in standing:
                if any(word in told for word in wanted):
                    others = set() if "rename" in each.wires else names - each.first_marks
                    wanted |= _marks(told) - others
                    if "rename" in each.wires:
                        wanted |= {name for name in self._ever_hidden if name in told}
        return wanted

    def _is_hidden(self, names: set[str]) -> bool:
        projection = self._campaign.projection()
        return not names.isdisjoint(self.secret_now & {*self._game.names(projection.state)})

    def _is_open_unless_it_refers_to_a_secret(self, played: _Played) -> None:
        first, line = played.beat.entries[0], played.line
        if not first.secret or _MAY_BE_SECRET.match(line):
            return
        assert isinstance(first.event, CommandIssued)
        order = order_of(self._game, first.event)
        secrets = {word.casefold() for word in self.secret_now | self._ever_hidden}
        if order.command.spec.sealed or secrets & {*_QUOTED.findall(line.casefold())}:
            return
        sealed = (e.event.traits for e in played.beat.entries if e.secret)
        figures = any(traits.screen or traits.private for traits in sealed)
        if figures and (order.command.spec.screened or order.command.spec.enters):
            return
        theirs = Campaign(self._campaign.source).state(first.seq - 1)
        try:
            DryRun(self._game, theirs).rolls(order)
        except Refused:
            return
        assert theirs.common.awaiting_referee, f"“{line}” refers to nothing hidden, and is secret"

    def other_words(self) -> dict[str, str]:
        """Another word for each that stayed secret. A name becomes that of an item or a figure."""
        undeclared = (references(event).undeclared for p in self._played for event in p.beat.events)
        reveals = (each.line for each in self._played if each.line.startswith("reveal"))
        # A line that brings in a namesake of something prepared would bring in that instead.
        commands = self._campaign.reader.game.commands
        issued = (e for p in self._played for e in p.beat.events if isinstance(e, CommandIssued))
        entered = (each.args.get(commands[each.command].spec.enters or "") for each in issued)
        taken = repr([self.names, *undeclared, *reveals, *entered]).casefold()
        rows = _labels(self._campaign.projection().public().sheets())
        labels = {label.casefold(): label for _, label in sorted(rows) if not _marks(label)}
        namesakes = [label for key, label in labels.items() if key.isalpha() and key not in taken]
        namesakes.sort(key=repr([each.beat.events for each in self._played]).rfind)
        return {
            mark: namesakes.pop() if namesakes and mark in self.names else f"zz{mark[:1:-1]}y"
            for mark in sorted(self._typed - self.published)
        }


def with_other_words(line: str, words: dict[str, str]) -> str:
    return _MARKED.sub(lambda found: words.get(found[0], found[0]), line)


def as_the_players_see(campaign: Campaign) -> Iterator[Event]:
    """The players' copy of a log as it was written, without its hashes, salts and times."""
    for record in campaign.source.records():
        event = line_of(record.seen(gm=False)).event
        if isinstance(event, SecretRevealed):
            yield line_of(record_of(event.line)).event
        elif not isinstance(event, CampaignCreated):
            yield event


def views_agree(projection: Projection[Any]) -> None:
    """The two views agree on all that the players know of, but for the parts that are secret."""
    projector, ours, theirs = projection.projector, projection.state, projection.players.state
    marked: dict[str, list[Event]] = {}
    for seq, event in projection.sealed_effects.items():
        for name in references(event).names if _is_marked(event) else ():
            marked.setdefault(projection.name_now(name, seq), []).append(event)
    known = {*projector.names(theirs)}
    for sheet in projector.sheets(theirs):
        real = projector.sheet(ours, sheet.name)
        assert real, f"the players still see {sheet.name}, and the referee does not"
        secrets = marked.get(sheet.name, [])
        has_parts = any(each.traits.part and not each.traits.private for each in secrets)
        for change in changes([sheet], [real]):
            explained = change.after is not None and has_parts
            assert explained or (change.before is None and secrets), (
                f"{sheet.name} differs from the players' view to the referee's: {change}"
            )
    due, real_due = projector.waiting_for(theirs), projector.awaited(ours)
    if due.who and not any(e.traits.part for each in marked.values() for e in each):
        # A hidden foe may have had turns taken against it, or call for another kind of move.
        alone, awaited = known == {*projector.names(ours)}, {*real_due.who} & known
        agree = awaited == {*due.who} if alone else awaited <= {*due.who}
        assert agree or (due.moves != real_due.moves and not alone), (
            f"the players wait for {due.who}, and the referee for {real_due.who}"
        )


def _is_marked(event: Event) -> bool:
    return bool(
        event.traits.part or event.traits.private or event.traits.aside or event.traits.screen
    )
