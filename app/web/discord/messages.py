"""The lines of a log as messages for a channel. They are read in the players' view alone."""

from collections.abc import Iterator
from datetime import datetime

from legendlog.api.campaign import Campaign
from legendlog.events.chain import Head, receipt
from legendlog.events.common import CommandRetracted, DiceRolled, SessionClosed, SessionOpened
from legendlog.events.log import Line, scan
from legendlog.projections.timeline import beat, commands
from legendlog.web.discord.outbox import Message
from legendlog.web.markdown import escaped, joined, lines_of
from legendlog.web.page import title_of

_ROLLS_KEEP_SECONDS = 120


def with_receipt(campaign: Campaign, words: str, head: Head) -> Message:
    title = escaped(title_of(campaign)[:200])
    return Message("receipt", f"**{title}**: {words} Receipt `{receipt(head)}`")


def _receipts(campaign: Campaign, group: list[Line]) -> Iterator[Message]:
    for line in group:
        match line.event:
            case SessionOpened(commitment=str(), title=title, chosen=chosen):
                words = "opens" + f": {escaped((title or '')[:200])}" * bool(title) + "."
                words += " Its seed was chosen, so its dice could be known ahead." * chosen
            case SessionClosed(seed=str()):
                words = "closes, and its seed is revealed."
            case _:
                continue
        number = sum(each.seq <= line.seq for each in scan(campaign.source, SessionOpened))
        yield with_receipt(campaign, f"session {number} {words}", Head(line.seq, line.hash))


def _is_open_roll(line: Line) -> bool:
    """Taking something back counts too, or the channel would show rolls that no longer stand."""
    rolled = isinstance(line.event, DiceRolled) and line.event.source != "imported"
    return not line.secret and (rolled or isinstance(line.event, CommandRetracted))


def messages(campaign: Campaign, lines: list[Line], rolls: bool) -> Iterator[Message]:
    # The words of a roll depend on its events alone, so the log need not be folded.
    projection, _ = campaign.reader.start()
    for group in commands(lines):
        yield from _receipts(campaign, group)
        if rolls and any(map(_is_open_roll, group)):
            told = beat(projection, group, campaign.reader.format_command)
            words = (w for entry in told.story if not entry.secret for w in lines_of(entry.text))
            expires = int(datetime.fromisoformat(told.time).timestamp()) + _ROLLS_KEEP_SECONDS
            for part in joined(words, " "):
                yield Message("roll", f"{part} `#{told.number}`", expires)
