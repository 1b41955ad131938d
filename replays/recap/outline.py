"""A recap in words, under headings, as both Markdown and the pages show it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

from attrs import evolve, frozen

from legendlog.engine.inputs.names import without_number
from legendlog.events.base import Tone
from legendlog.projections.wording import count, listed
from legendlog.replays.recap.record import Clash, Happening, NotableRoll, Outcome, Recap

_ENDINGS = {
    "won": "Won against",
    "lost": "Lost to",
    "broken off": "Broke off from",
    "over": "Faced",
    "open": "Still facing",
}


@frozen
class Point:
    """One line. `lead` stands out before the text, and `seq` is the event to look up."""

    lead: str
    text: str
    tone: Tone = "plain"
    seq: int | None = None


@frozen
class Part:
    title: str
    points: tuple[Point, ...]


@frozen
class Outline:
    session: int
    title: str
    facts: str
    parts: tuple[Part, ...]
    receipt: str


def _happening(told: Happening) -> Point:
    tone = "plain" if told.tone in ("note", "correction") else told.tone
    return Point("", told.text + " (secret)" * told.secret, tone, told.seq)


def _gist(told: Happening | Clash) -> object:
    """It is the same for the fates of foes whose names differ only in their numbers."""
    if isinstance(told, Clash) or told.tone != "fate" or not told.who:
        return told
    return told.text.replace(told.who, without_number(told.who)), told.secret


def _story(story: Iterable[Happening | Clash]) -> Iterator[Point]:
    for _, run in groupby(story, _gist):
        first, *alike = run
        if isinstance(first, Clash):
            yield _clash(first)
        else:
            others = {each.who for each in alike if isinstance(each, Happening)} - {first.who}
            more = f" The same goes for {len(others)} more." * bool(others)
            yield _happening(evolve(first, text=first.text + more))


def _clash(clash: Clash) -> Point:
    rolls = count(clash.rolls, "roll") if clash.rolls else "no roll"
    toll = f", and left {'; '.join(clash.toll)}" * bool(clash.toll)
    took = "So far it has taken" if clash.ending == "open" else "It took"
    lead = f"{_ENDINGS[clash.ending]} {clash.name or 'trouble'}"
    return Point(lead, f"{took} {rolls}{toll}.", "plain", clash.seq)


def _odds(chance: Fraction) -> str:
    if 0 < chance <= Fraction(1, 10):
        return f"1 in {round(1 / chance):,}"
    return f"{min(float(chance), 0.99):.0%}"


def _roll(roll: NotableRoll) -> Point:
    ended = f" It was the party's last roll against {roll.ended}." * bool(roll.ended)
    text = f"{roll.purpose} → {roll.outcome} (chance: {_odds(roll.chance)}).{ended}"
    tone: Tone = "plain" if roll.ended else "good" if roll.well else "bad"
    return Point(roll.who or "", text, tone, roll.seq)


def _outcome(outcome: Outcome) -> Point:
    lists = ("gained ", outcome.gained), ("lost ", outcome.lost), ("", outcome.figures)
    told = (verb + ", ".join(some) for verb, some in lists if some)
    return Point(outcome.who, "; ".join(filter(None, (outcome.status, *told))))


def _parts(recap: Recap) -> Iterator[tuple[str, Iterable[Point]]]:
    company = ("Played", recap.played), ("Sat out", recap.away), ("Not heard from", recap.quiet)
    if recap.stage != "coming":
        yield "", (Point(title, listed(names)) for title, names in company if names)
    going_on = [each for each in recap.story if isinstance(each, Clash) and each.ending == "open"]
    story = (each for each in recap.story if each not in going_on)
    yield "What happened", _story(story)
    yield "Who fell", map(_outcome, recap.fallen)
    yield "Rolls that mattered", map(_roll, recap.rolls)
    yield "Revealed", map(_happening, recap.reveals)
    yield "How they grew", map(_happening, recap.growth)
    yield "Gains and losses", map(_outcome, recap.outcomes)
    yield "Still open", (*map(_clash, going_on), *map(_outcome, recap.unfinished))


def outline(recap: Recap) -> Outline:
    name = "Before session" if recap.stage == "coming" else "Session"
    facts = {
        "coming": "",
        "imported": "Imported.",
        "open": f"{recap.date}, and still being played.",
        "closed": f"{recap.date}.",
    }
    chosen = " Its seed was chosen, so its dice could be known ahead." * recap.chosen
    parts = (Part(title, tuple(points)) for title, points in _parts(recap))
    return Outline(
        recap.session,
        f"{name} {recap.session}" + f": {recap.title}" * bool(recap.title),
        facts[recap.stage] + chosen,
        tuple(part for part in parts if part.points),
        recap.receipt,
    )
