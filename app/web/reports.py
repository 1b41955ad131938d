"""Audits, odds and luck, as the JSON that a page draws."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from legendlog.api.campaign import Campaign
from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import CommandRetracted, Withheld
from legendlog.events.log import Location
from legendlog.replays.audit import Audit, AuditedRoll
from legendlog.replays.recap import Outline, outline, recaps
from legendlog.table.records import shares
from legendlog.web.differences import difference
from legendlog.web.feed import Feed, Reach

if TYPE_CHECKING:
    from legendlog.replays.fairness import Report


def ledger(found: Iterable[Audit], with_sheets: bool = False) -> dict[str, object]:
    """The audits that hold a roll. They carry no faces: a page takes those from its log.

    Rules and odds repeat, so each stands once in `shared`, and is named by its position. A
    sheet is only named, unless `with_sheets` or the story never showed it as it then stood.
    A roll has its own verdict only where that differs from its audit's.
    """
    shared: dict[object, int] = {}

    def share(value: object) -> int:
        return shared.setdefault(value, len(shared))

    def roll(each: AuditedRoll, audit: Audit) -> dict[str, object]:
        own = {"assurance": each.assurance, "summary": each.summary}
        return {
            **(own if each.dice and each.summary != audit.summary else {}),
            "seq": each.seq,
            "who": each.who,
            "purpose": each.purpose,
            "draws": list(dict.fromkeys(die.seq for die in each.dice)),
            "modifiers": [(m.amount, m.source) for m in each.modifiers],
            "rule": share(each.rule),
            "working": each.working,
            "outcome": each.outcome,
            "odds": share(shares((o.outcome, o.chance) for o in each.odds)),
            "provenance": each.provenance,
        }

    def sheets(audit: Audit) -> list[object]:
        events = (event for beat in audit.beats for event in beat.events)
        if with_sheets or any(isinstance(event, CommandRetracted | Withheld) for event in events):
            return [difference(None, sheet) for sheet in audit.sheets]
        return [sheet.name for sheet in audit.sheets]

    entries = [
        {
            "first": audit.first,
            "last": audit.last,
            "rolls": [roll(each, audit) for each in audit.rolls],
            "sheets": sheets(audit),
            "assurance": audit.assurance,
            "summary": share(audit.summary),
            "remarks": [share(remark) for remark in audit.remarks],
            "problems": audit.problems,
        }
        for audit in found
        if audit.rolls
    ]
    return {"audits": entries, "shared": list(shared)}


def luck(reader: LogReader, audited: Iterable[Audit] | None = None) -> dict[str, object]:
    from legendlog.replays.fairness import assess_campaign

    return judged(assess_campaign(reader, audited=audited))


def judged(report: "Report") -> dict[str, object]:
    from legendlog.replays.fairness import explain, explain_luck, headline
    from legendlog.replays.fairness.words import apart, standing_out

    return {
        "headline": headline(report),
        "notable": list(standing_out(report)),
        "people": [
            {"who": who, "words": explain_luck(found), "luck": found}
            for who, found in report.luck.items()
        ],
        "dice": [
            {"die": die, "words": explain(found), "bars": found.histogram}
            for die, found in apart(report)
        ],
    }


def open_views(location: Location) -> dict[bool, Campaign]:
    """A campaign in both views, by whether it is the referee's."""
    players = Campaign.open(location)
    return {False: players, True: Campaign(players.source, gm=True)}


class Reports:
    """What takes a reading of the whole log, and so has a thread apart from play."""

    def __init__(self, location: Location) -> None:
        self.location, self.views = location, open_views(location)
        self._luck: dict[bool, tuple[int, dict[str, object]]] = {}
        self._recaps: tuple[int, list[Outline]] = 0, []
        self._earlier: dict[bool, tuple[str, str]] = {}

    def close(self) -> None:
        self.views[False].close()

    def audit(self, gm: bool, seq: int) -> dict[str, object]:
        return ledger([self.views[gm].audit(seq)], with_sheets=True)

    def earlier(self, gm: bool, recent: Feed) -> str:
        """What a feed skipped, as JSON."""
        if self._earlier.get(gm, ("",))[0] != recent.epoch:
            feed = Feed(self.views[gm].reader)
            if recent.skipped:
                feed.advance(recent.skipped, known_at=recent.head.seq)
            self._earlier[gm] = recent.epoch, f'{{"epoch":"{recent.epoch}",{feed.since(Reach())}}}'
        return self._earlier[gm][1]

    def recaps(self, seq: int) -> list[Outline]:
        """The players', as of event `seq` or later."""
        if self._recaps[0] != seq:
            self._recaps = seq, [*map(outline, recaps(self.views[False].reader))]
        return self._recaps[1]

    def luck(self, gm: bool, seq: int) -> dict[str, object]:
        """As of event `seq` or later."""
        if gm not in self._luck or self._luck[gm][0] < seq:
            self._luck[gm] = seq, luck(self.views[gm].reader)
        return self._luck[gm][1]
