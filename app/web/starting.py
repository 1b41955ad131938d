"""Starting a live table. A long log is read once, and only its latest events are told."""

from collections.abc import Mapping

from legendlog.api.campaign import Campaign
from legendlog.events.common import CommandIssued
from legendlog.events.log import Source, withheld
from legendlog.web.dropped import DropWatcher
from legendlog.web.feed import Feed
from legendlog.web.origins import OriginWatcher

RECENT_EVENTS = 500
"""What a page gets at first of a log that is over four times as long. It asks for the rest."""


def _untold(source: Source, last: int) -> int:
    """The last event before the recent ones, which start with a command in either view."""
    if last <= 4 * RECENT_EVENTS:
        return 1
    issued = source.records(last - RECENT_EVENTS, [CommandIssued.wire])
    return next((each.seq - 1 for each in issued if not each.secret and each.seq <= last), 1)


def start_feeds(views: Mapping[bool, Campaign], last: int, *others: Campaign) -> dict[bool, Feed]:
    """A feed of each view up to event `last`.

    The views' writer, and that of each of the `others`, gets its fold from the same reading.
    """
    reader = views[True].reader
    untold = _untold(reader.source, last)
    told = {True: DropWatcher(reader), False: OriginWatcher(views[False].reader)}
    folds = {each: each.reader.start(both=True)[0] for each in (views[True], *others)}
    _, lines = reader.start(known_at=last)
    # Only a read to the very end tells a damaged file from a short log.
    for line in (line for line in lines if line.seq <= last):
        for fold in folds.values():
            fold.apply(line)
        if line.seq <= untold:
            told[True].skip(line)
            told[False].skip(withheld(line))
    for campaign, fold in folds.items():
        campaign.writer.resume(fold)
    feeds = {gm: Feed(views[gm].reader, projection=told[gm]) for gm in views}
    for feed in feeds.values():
        feed.advance(last)
    return feeds
