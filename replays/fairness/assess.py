"""Grouping dice, and sharing a 1% chance of a false accusation among all the groups' tests."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define, evolve

from legendlog.events.errors import BadInput
from legendlog.replays.fairness import evidence
from legendlog.replays.fairness.luck import Outcome, weigh_luck
from legendlog.replays.fairness.report import Bar, Finding, Report, Verdict
from legendlog.replays.sources.rolls import UNKNOWN_SIZE

SIZE_LEVEL = 0.008
CHARACTER_LEVEL = 0.0006
SESSION_LEVEL = 0.0004
LUCK_LEVEL = 0.001

GRAVEST_FIRST: tuple[Verdict, ...] = (
    "biased",
    "incomplete",
    "no evidence of bias",
    "too few rolls",
)


class Thrown(NamedTuple):
    sides: int
    """`UNKNOWN_SIZE` for a die of which nothing is known but that it was thrown."""
    face: int | None
    """None for a die that was thrown without its face being noted."""
    who: str | None = None
    session: int | str | None = None
    origin: str = "imported"
    """Dice of different origins, such as "seeded" and "physical", are never tested together."""


def origin_of(transcribed: bool) -> str:
    """The origin of dice from outside a campaign."""
    return "transcribed" if transcribed else "imported"


@define
class Tally:
    faces: Counter[int] = Factory(Counter)
    missing: int = 0
    unclaimed: int = 0
    """Missing dice of no known size, character or session, which could be this group's."""


Cell = tuple[int, str, str | None, int | str | None]
Group = tuple[str | None, int, str]
"""A character's or a session's name, a size, and an origin."""


def assess(
    dice: Iterable[Thrown], outcomes: Iterable[Outcome] = (), sides: int | None = None
) -> Report:
    """`dice` may be a Counter of them. With `sides`, dice of other sizes are left out."""
    tallies = _tally(dice).items()
    cells = {
        cell: tally for cell, tally in tallies if not sides or cell[0] in (sides, UNKNOWN_SIZE)
    }
    sizes = _regroup(cells, lambda cell: "")
    characters = _regroup(cells, lambda cell: cell[2])
    sessions = _regroup(cells, lambda cell: None if cell[3] is None else str(cell[3]))
    by_size, size_tests = _test(sizes, SIZE_LEVEL, {})
    known = {group[1:]: found for group, found in by_size.items()}
    by_character, character_tests = _test(characters, CHARACTER_LEVEL, known)
    by_session, session_tests = _test(sessions, SESSION_LEVEL, known)
    luck = weigh_luck(outcomes, LUCK_LEVEL)
    luck_tests = sum(found.verdict != "too few rolls" for found in luck.values())
    return Report(
        verdict=gravest([*by_size.values(), *by_character.values(), *by_session.values()]),
        n=sum(found.n for found in by_size.values()),
        tests=size_tests + character_tests + session_tests + luck_tests,
        by_size=_arrange(by_size, sizes).get("", {}),
        by_character=dict(sorted(_arrange(by_character, characters).items())),
        by_session=_arrange(by_session, sessions),
        luck=luck,
    )


def _tally(dice: Iterable[Thrown]) -> dict[Cell, Tally]:
    cells: defaultdict[Cell, Tally] = defaultdict(Tally)
    for (sides, face, who, session, origin), number in Counter(dice).items():
        if sides < 0 or (face is not None and not 1 <= face <= sides):
            raise BadInput(f"A d{sides} has no face {face}.")
        if face is None:
            cells[sides, origin, who, session].missing += number
        else:
            cells[sides, origin, who, session].faces[face] += number
    return cells


def _regroup(cells: dict[Cell, Tally], name: Callable[[Cell], str | None]) -> dict[Group, Tally]:
    groups: defaultdict[Group, Tally] = defaultdict(Tally)
    for cell, tally in cells.items():
        group = groups[name(cell), cell[0], cell[1]]
        group.faces.update(tally.faces)
        group.missing += tally.missing
    for (own, sides, origin), group in groups.items():
        others = (None, sides, origin), (None, UNKNOWN_SIZE, origin), (own, UNKNOWN_SIZE, origin)
        group.unclaimed = sum(groups[key].missing for key in others if key in groups)
    return {
        key: group for key, group in groups.items() if key[0] is not None and key[1] != UNKNOWN_SIZE
    }


def _test(
    groups: dict[Group, Tally], level: float, known: dict[tuple[int, str], Finding]
) -> tuple[dict[Group, Finding], int]:
    """Share the level equally. A group with all the dice of its size has been tested already."""
    same = {
        key: whole
        for key, tally in groups.items()
        if (whole := known.get(key[1:]))
        and (whole.n, whole.missing) == (tally.faces.total(), tally.missing)
    }
    tests = sum(key not in same and _is_testable(key[1], tally) for key, tally in groups.items())
    findings = {
        key: same.get(key) or _judge(key[1], key[2], tally, level / max(1, tests))
        for key, tally in groups.items()
    }
    return findings, tests


def _is_testable(sides: int, tally: Tally) -> bool:
    return sides > 1 and tally.faces.total() >= evidence.needed(sides)


def _describe(sides: int, origin: str | None, tally: Tally) -> Finding:
    n, total = tally.faces.total(), sum(face * count for face, count in tally.faces.items())
    edges = evidence.edges(sides)
    counts = [0] * len(edges)
    for face, count in tally.faces.items():
        counts[bisect_left(edges, face)] += count
    chi_square, p = evidence.pearson(sides, tally.faces) if n and sides > 1 else (None, None)
    return Finding(
        sides=sides,
        origin=origin,
        n=n,
        sum=total,
        mean=total / n if n else None,
        missing=tally.missing,
        chi_square=chi_square,
        p=p,
        verdict="no evidence of bias" if sides == 1 else "too few rolls",
        level=0.0,
        needed=evidence.needed(sides),
        could_miss=None,
        histogram=tuple(
            Bar(low=low + 1, high=high, count=count, expected=n * (high - low) / sides)
            for (low, high), count in zip(pairwise(edges), counts[1:], strict=True)
        ),
        by_origin={},
    )


def _judge(sides: int, origin: str, tally: Tally, level: float) -> Finding:
    found = _describe(sides, origin, tally)
    if not _is_testable(sides, tally):
        return found
    counts = [bar.count for bar in found.histogram]
    odds = [(bar.high - bar.low + 1) / sides for bar in found.histogram]
    missing = tally.missing + tally.unclaimed
    verdict: Verdict = "no evidence of bias"
    if evidence.is_uneven(counts, odds, level):
        certain = evidence.is_uneven(evidence.kindest(counts, odds, missing), odds, level)
        verdict = "biased" if certain else "incomplete"
    could_miss = evidence.could_miss(found.n, missing, odds, level)
    return evolve(found, verdict=verdict, level=level, could_miss=could_miss)


def gravest(findings: Iterable[Finding]) -> Verdict:
    verdicts = {found.verdict for found in findings if found.sides > 1}
    return next((verdict for verdict in GRAVEST_FIRST if verdict in verdicts), "too few rolls")


def _arrange(
    findings: dict[Group, Finding], tallies: dict[Group, Tally]
) -> dict[str, dict[str, Finding]]:
    """By name, then size. Several origins pool their counts, but only the parts are judged."""
    names: defaultdict[str, defaultdict[int, list[Group]]] = defaultdict(lambda: defaultdict(list))
    for group in findings:
        names[group[0] or ""][group[1]].append(group)

    def merged(sides: int, groups: list[Group]) -> Finding:
        if len(groups) == 1:
            return findings[groups[0]]
        parts = {group[2]: findings[group] for group in sorted(groups)}
        faces = sum((tallies[group].faces for group in groups), Counter[int]())
        pooled = _describe(sides, None, Tally(faces, sum(p.missing for p in parts.values())))
        return evolve(
            pooled,
            verdict=gravest(parts.values()) if sides > 1 else pooled.verdict,
            level=sum(part.level for part in parts.values()),
            by_origin=parts,
        )

    return {
        name: {f"d{sides}": merged(sides, groups) for sides, groups in sorted(sizes.items())}
        for name, sizes in names.items()
    }
