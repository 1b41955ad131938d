"""A report in plain words. Names are passed through as they are, for the caller to escape."""

from collections.abc import Iterator
from math import exp

from legendlog.projections.wording import count
from legendlog.replays.fairness.assess import gravest
from legendlog.replays.fairness.luck import SHORTEST_RUN
from legendlog.replays.fairness.report import Bar, Finding, Luck, Report

HEADLINES = {
    "biased": "Some of these dice are biased: their faces are too uneven to be chance.",
    "incomplete": "The record is incomplete: some faces run high, but missing throws may be why.",
    "no evidence of bias": "These dice look fair: there is no evidence that they are biased.",
    "too few rolls": "There are too few rolls to judge these dice.",
}
# A run is told of if it is this rare, or so long that its player feels it whatever the odds were.
RARE_RUN = 0.01
LONG_RUN = 20
# So is an average this rare, of dice that are too few to test.
RARE_AVERAGE = 0.001
MOST_GRIEVANCES = 3


def headline(report: Report) -> str:
    """The verdict. What one player has been through comes first, unless dice are found at fault."""
    felt = grievances(report)
    told = " ".join(list(felt.values())[:MOST_GRIEVANCES])
    if not felt:
        return _verdict(report)
    if report.verdict in ("biased", "incomplete"):
        return f"{_verdict(report)} {told}"
    if report.verdict == "too few rolls":
        return f"{told} There are too few rolls to test the faces of the dice."
    unjudged = [
        f"{who}'s"
        for who in list(felt)[:MOST_GRIEVANCES]
        if gravest(report.by_character.get(who, {}).values()) == "too few rolls"
    ]
    but = f", but {' and '.join(unjudged)} own are too few to test" if unjudged else ""
    return f"{told} Taken together, the table's dice show no evidence of bias{but}."


def grievances(report: Report) -> dict[str, str]:
    """By character, the gravest first: what would keep them from believing that all is well."""
    found = {}
    ranked = sorted(report.luck.items(), key=lambda pair: (not _is_unusual(pair[1]), -pair[1].run))
    for who, luck in ranked:
        if _is_unusual(luck):
            what = _run(luck) if luck.verdict == "unusually unlucky" else ""
            found[who] = f"{who} has been {luck.verdict}, with {what or _record(luck)}"
        elif run := _run(luck):
            found[who] = f"{who} has had {run} That is not enough to rule out chance."
    for who, sizes in report.by_character.items():
        for whole in sizes.values():
            for dice in whole.by_origin.values() or [whole]:
                if who not in found and _is_lopsided(dice):
                    found[who] = (
                        f"{who}'s {count(dice.n, 'throw')} of the d{dice.sides} average "
                        f"{dice.mean:.1f}, where a fair die gives {(dice.sides + 1) / 2:g}. "
                        "That is striking, and worth watching."
                    )
    return found


def _is_unusual(luck: Luck) -> bool:
    return luck.verdict in ("unusually lucky", "unusually unlucky")


def _is_lopsided(dice: Finding) -> bool:
    """Whether untested dice have a rare average. The bound of a normal tail holds for dice too."""
    if dice.verdict != "too few rolls" or dice.mean is None or dice.missing:
        return False
    lead, variance = dice.mean - (dice.sides + 1) / 2, (dice.sides**2 - 1) / 12 / dice.n
    return 2 * exp(-(lead**2) / variance / 2) <= RARE_AVERAGE


def _run(luck: Luck) -> str:
    """A character's longest run of poor rolls, if it is worth telling."""
    if luck.run < (SHORTEST_RUN if luck.run_chance <= RARE_RUN else LONG_RUN):
        return ""
    if luck.run_chance < 1e-6:
        often = "less than 1 time in a million"
    elif luck.run_chance < 0.5:
        often = f"about 1 time in {float(f'{1 / luck.run_chance:.2g}'):,.0f}"
    else:
        often = "more often than not"
    return f"{luck.run:,} poor rolls in a row. At those odds, fair dice do that {often}."


def _verdict(report: Report) -> str:
    """The verdict on the faces, and which dice it is about."""
    parts = list(apart(report))
    names = [_name(found) for _, found in parts if found.verdict == report.verdict]
    if report.verdict in ("biased", "incomplete") and 0 < len(names) < len(parts):
        return f"{HEADLINES[report.verdict]} That is true of the {', the '.join(names)}."
    unjudged = [_name(found) for _, found in parts if found.verdict == "too few rolls"]
    if report.verdict == "no evidence of bias" and unjudged:
        which = f"the {', the '.join(unjudged)}" if len(unjudged) <= 3 else "the less used dice"
        return f"{HEADLINES[report.verdict]} It is too early to say for {which}."
    return HEADLINES[report.verdict]


def apart(report: Report) -> Iterator[tuple[str, Finding]]:
    """Each size and origin of dice on its own, titled as "d20, physical"."""
    for die, whole in report.by_size.items():
        for found in whole.by_origin.values() or [whole]:
            yield die if report.read and not whole.by_origin else f"{die}, {found.origin}", found


def _name(found: Finding) -> str:
    return f"{found.origin} d{found.sides}"


def standing_out(report: Report) -> Iterator[str]:
    """The characters and sessions whose dice show something that all the dice together do not."""
    yield from _standing_out(report, "{name}'s {die}", report.by_character)
    yield from _standing_out(report, "Session {name}, {die}", report.by_session)


def assurance(report: Report) -> str:
    tests = count(report.tests, "test")
    return f"With its {tests}, this report accuses fair dice at most 1 time in 100."


def explain(found: Finding) -> str:
    if found.by_origin:
        return " ".join(
            f"{origin.capitalize()} dice: {explain(part)}"
            for origin, part in found.by_origin.items()
        )
    throws = count(found.n, "throw")
    if found.sides == 1:
        return f"{throws} of a die with one face, which cannot be unfair."
    match found.verdict:
        case "too few rolls":
            return f"too few rolls to judge: {found.n:,}, and it takes {found.needed:,}."
        case "biased":
            despite = (
                f" The {found.missing:,} not noted cannot explain it." if found.missing else ""
            )
            return f"biased, over {throws}. {_lean(found)}{despite}"
        case "incomplete":
            gap = count(found.missing, "more throw") if found.missing else "other throws"
            return (
                f"incomplete. The {throws} on record are uneven. {_lean(found)} "
                f"But {gap} went unrecorded, which could explain it."
            )
        case "no evidence of bias":
            gap = f" ({found.missing:,} more went unrecorded)" if found.missing else ""
            return f"no evidence of bias in {throws}{gap}. {_blind_spot(found)}"


def explain_luck(luck: Luck) -> str:
    sentences, share = [_record(luck)], 0
    if luck.luckier_than is not None:
        share = round(100 * max(luck.luckier_than, 1 - luck.luckier_than))
        rank = "more than 99" if share > 99 else f"about {share}"
        side = "luckier" if luck.luckier_than >= 0.5 else "unluckier"
        sentences.append(f"Over all outcomes, {side} than {rank} in 100 would be.")
    if run := _run(luck):
        sentences.append(f"There were {run}")
    if _is_unusual(luck):
        sentences.append("That is unusual: chance alone is a poor explanation.")
    elif run or share >= 98:
        sentences.append("That is a striking run, but not enough to rule out chance.")
    elif luck.luckier_than is None:
        sentences.append("That is too little to call lucky or unlucky.")
    else:
        sentences.append("That is nothing unusual.")
    return " ".join(sentences)


def _record(luck: Luck) -> str:
    return (
        f"the best outcome in {luck.best:,} of {count(luck.rolls, 'roll')}, "
        f"where the odds give {luck.expected_best:,.1f}."
    )


def _standing_out(
    report: Report, title: str, groups: dict[str, dict[str, Finding]]
) -> Iterator[str]:
    for name, findings in groups.items():
        for die, found in findings.items():
            whole = report.by_size[die]
            news = found.verdict == "incomplete" and whole.verdict != "incomplete"
            if news or (found.verdict == "biased" and found.n < whole.n):
                yield f"{title.format(name=name, die=die)}: {explain(found)}"


def _faces(bar: Bar) -> str:
    return f"{bar.low:,}" if bar.low == bar.high else f"{bar.low:,} to {bar.high:,}"


def _lean(found: Finding) -> str:
    ranked = sorted(found.histogram, key=lambda bar: bar.count / bar.expected)
    low, high = ranked[0], ranked[-1]
    return (
        f"{_faces(high)} came up {count(high.count, 'time')} and {_faces(low)} came up "
        f"{count(low.count, 'time')}; a fair die gives each about {high.expected:,.0f}."
    )


def _blind_spot(found: Finding) -> str:
    if found.could_miss is None:
        return "With so few, even a large bias could have been missed."
    what = "face" if len(found.histogram) == found.sides else "range of faces"
    if found.could_miss >= 2:
        size = f"{found.could_miss:.1f} times as often as"
    else:
        size = f"{max(0.01, found.could_miss - 1):.0%} more often than"
    return f"This could have missed a {what} that comes up as much as {size} it should."
