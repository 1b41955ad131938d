"""What stands beside a forecast: the book's rating of each fight, and all that is not played."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legendlog.games.fifth.actions import parts_left
from legendlog.games.fifth.blocks import Block
from legendlog.games.fifth.scenario import Day, Tactics
from legendlog.games.fifth.state import Side, State
from legendlog.games.fifth.tactics import is_left_alone
from legendlog.kit import Refused, Run, count, listed

# fmt: off
_BUDGETS = {
    "low": (50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600,
            1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
    "moderate": (75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300,
                 2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10700, 13200),
    "high": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100,
             4100, 4700, 5400, 6200, 7800, 9800, 11700, 14200, 17200, 22000),
}
"""The most XP of foes for one character of each level, from the SRD 5.2.1."""
_THRESHOLDS = {
    "easy": (25, 50, 75, 125, 250, 300, 350, 450, 550, 600,
             800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800),
    "medium": (50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200,
               1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700),
    "hard": (75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900,
             2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500),
    "deadly": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800,
               3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10900, 12700),
}
"""The least XP of foes for one character of each level, under the 2014 rules."""
# fmt: on
_GROUPS = (1, 2, 3, 7, 11, 15)
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
"""One for each size in `_GROUPS`, with one more at each end for a large or a small party."""


def rating(edition: str, levels: Sequence[int], xp: Sequence[int]) -> str:
    """How the book rates foes of that XP for characters of those levels, with its working."""
    table, total = _BUDGETS if edition == "2024" else _THRESHOLDS, float(sum(xp))
    steps = {name: sum(row[level - 1] for level in levels) for name, row in table.items()}
    scale, worth = ", ".join(f"{name} {n:,}" for name, n in steps.items()), f"{sum(xp):,} XP"
    if edition == "2024":
        name = next((name for name, most in steps.items() if total <= most), "beyond high")
        return f"{name} ({worth}; the budgets are {scale})"
    times = _MULTIPLIERS[bisect_right(_GROUPS, len(xp)) + (len(levels) < 3) - (len(levels) > 5)]
    name = ["trivial", *(name for name, least in steps.items() if total * times >= least)][-1]
    return f"{name} ({worth} × {times}; the thresholds are {scale})"


class _Member(NamedTuple):
    name: str
    block: Block
    not_played: list[str]


def _members(state: State, *sides: Side) -> Iterator[_Member]:
    for who in state.present(*sides):
        block, text = state.figures_of(who.name).block, {t.name: t for t in who.text}
        names = {name: name for name, trait in text.items() if trait.in_fights}
        for action in block.actions:
            empty = (
                action.takes != "action" and action.routines and not parts_left(state, who, action)
            )
            if empty or not action.is_played or is_left_alone(action, action.name in text):
                names[action.name] = action.name
            elif action.name in names:
                names[action.name] = f"part of {action.name}"
        yield _Member(who.name.rstrip("0123456789").strip() or who.name, block, [*names.values()])


def _fight(state: State, party: Sequence[_Member], foes: Sequence[_Member]) -> str:
    numbers = Counter(foe.name for foe in foes)
    who = listed(name if n == 1 else f"{name} × {n}" for name, n in numbers.items())
    lacking = [f"{each.name} has no level" for each in party if not each.block.level]
    lacking += [f"{f.name} has no XP" for f in foes if not (f.block.xp or f.block.challenge)]
    if lacking:
        return f"{who}. The book cannot rate it, since {lacking[0]}."
    levels, xp = [each.block.level or 1 for each in party], [foe.block.xp for foe in foes]
    return f"{who}. The book's rating: {rating(state.rules.edition, levels, xp)}."


def _not_played(lead: str, members: Sequence[_Member]) -> list[str]:
    each = dict.fromkeys(f"{m.name}: {', '.join(m.not_played)}." for m in members if m.not_played)
    return [f"{lead} {' '.join(each)}"] if each else []


def briefing(day: Day, run: Run[State]) -> list[str]:
    """Bring in the party and each fight's foes in turn, and say what they are."""
    state, fights, met = run.state, [], list[_Member]()
    for command in day.newcomers(state):
        run.do(command)
    party, allies = [*_members(state, "character")], [*_members(state, "ally")]
    if not party:
        raise Refused("None of the party is alive and here.")
    for arrivals in day.arrivals(state):
        for arrival in arrivals:
            run.do(arrival)
        foes = [*_members(state, "foe")][len(met) :]
        if not foes:
            raise Refused(
                "Nothing stands against the party. Bring in a foe, or add some to the question: "
                "`--set ogres=2`, or at the prompt `how deadly is this with 2 ogres`."
            )
        fights.append(_fight(state, party, foes))
        met += foes
    leads = [f"Fight {n}" for n, _ in enumerate(fights, 1)] if fights[1:] else ["The foes"]
    return [
        *(f"{lead}: {fight}" for lead, fight in zip(leads, fights, strict=True)),
        *_not_played("Not played, so the foes may be stronger than they look here.", met),
        *_not_played("Not played for the party.", party + allies),
    ]


def _habits(tactics: Tactics, enemy: str) -> str:
    target = {
        "weakest": f"the {enemy} who seems the most hurt",
        "first": f"the first {enemy} who stands",
        "random": f"a standing {enemy} at random",
    }[tactics.target]
    slots = {
        "sensibly": "spend a slot where it gains enough, sharing them among the day's fights and "
        "keeping one to heal with",
        "freely": "spend slots freely",
        "never": "spend no slots but on reactions",
    }[tactics.slots]
    heal = "heal the fallen and the badly hurt" if tactics.heal else "heal nobody"
    return f"go for {target}, catch up to {tactics.area} in an area, {heal}, and {slots}"


def assumptions(day: Day) -> list[str]:
    return [
        f"The edition is {day.rules.edition}. A fight is won when no foe stands, and is unfinished "
        f"after {count(day.rounds, 'round')}.",
        f"The party {_habits(day.tactics.party, 'foe')}.",
        f"The foes {_habits(day.tactics.foes, 'character')}.",
        "Each takes the action that promises the most. They know their enemies' AC, saves and "
        "defences, and judge a foe's hit points by its look.",
        "Everyone is in reach, and an ally is near whenever one is standing. Nobody flees, takes "
        "cover, escapes a grapple, wakes a sleeper, puts out flames or strikes the dying. Whoever "
        "gains by a charge makes one in the first round.",
        "A fallen foe that regenerates is finished with the damage that stops it. If nobody who "
        "stands has that, the party is taken to find a way once the rest have fallen.",
        "After a win the dying are made stable, and healed if another fight follows. After a "
        "defeat they make their death saves, and the foes leave them alone.",
    ]
