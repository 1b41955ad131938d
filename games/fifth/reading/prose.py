"""Reads an action's prose. Each clause is wholly understood, or else is kept as text.

Whatever follows words that are not understood may depend on them, and so it is kept too.
"""

import re
from collections.abc import Iterator
from typing import get_args

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Condition, Limit
from legendlog.games.fifth.reading.clauses import ANYONE, AREA, CLAUSES, effects_of
from legendlog.games.fifth.reading.lasting import has_an_end
from legendlog.games.fifth.reading.scopes import in_scope
from legendlog.games.fifth.reading.terms import (
    ATTACK,
    DAMAGES,
    FEET,
    RULE_TERM,
    USER,
    Mismatch,
    N,
    as_text,
    circumstance_in,
    clipped,
    damage_in,
    pattern,
)

_ATTACK = (
    rf"(?P<kind>{ATTACK}) ?(?P<bonus>[+-] ?{N})(?: to hit)?(?: \((?P<note>[^()]{{1,120}})\))?"
    rf"(?:,? (?:or |and )?(?:reach|ranged?) {FEET}(?:/{FEET})?){{0,2}}"
    rf"(?:,? one {ANYONE})?[.,]? hit: ?"
)
_HIT = (
    rf"(?P<first>{DAMAGES})"
    rf"(?:(?: in melee)?(?:,? |—)or (?P<other>{DAMAGES}) "
    rf"(?P<when>[^.,—]{{1,120}}?)(?=[.,—]|$| plus ))?"
    rf"(?:(?:,? |—)plus (?P<more>{DAMAGES})(?P<edge> if the attack roll had advantage)?)?"
    rf"(?P<unread>(?:,? |—)plus (?:[^.,]{{1,200}}))?"
)
_GRIPS = {
    r"(?:if|when) (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?": "Two-Handed",
    r"at range|(?:if|when) (?:thrown|used as a ranged attack)": "Ranged",
}
_SCENERY = rf"(?P<words>{USER} (?:[^.]|ft\.){{1,200}}?)\.\s+(?=(?-i:[A-Z]))"
_NOT_SCENERY = (
    r"\b(?:must|grappl|swallow|up to|two|three|four|that (?:has|was|is (?!\d))|can't|not)"
)
_PLACING = (
    rf"(?!.*\b(?:teleport|move|jump|leap|fl[iy]|appear)).*?(?:{AREA}|within {FEET}|{FEET} long)"
)
_JOINT = (
    r"(?P<stop>\.?$|(?<!ft)\. |\. (?=(?-i:[A-Z])))|,? and |;(?: and)? (?=its? )"
    r"|(?<=turn), (?=when |at which point )|, (?=is suffocating)"
)
_CONDITIONAL = (
    r"\b(?:if(?! it is still)|unless|until|while|when|whenever|for \d|instead|only|provided)\b"
)
_ENDING = (
    r"\b(?:(?<!poison )(?<!grapple )ends?(?! of)|ending|lasts|repeats?|wakes?|escap\w+"
    r"|second failure)\b"
)
_IMMUNE = "is immune to [^.]{1,80} 24 hours"
_ASIDE = (
    f"if {USER} sees its reflection in the cone, {USER} must make this save"
    "|is suffocating(?: unless it can breathe water)?"
    "|the target can't cast spells with a verbal component"
)
"""Words that are left to the referee, but set no condition on what follows."""
MOST_CLAUSES = 40


def actions_from(blank: Action, prose: str) -> list[Action]:
    """The action that some prose describes, and after it a weapon's other grip if it has one."""
    try:
        actions = [_read(start, rest, kept) for start, rest, kept in _openings(blank, prose)]
    except Mismatch as mismatch:
        return [evolve(blank, text=clipped(f"It is not played, since {mismatch}. {prose}"))]
    if evolve(actions[0], move=None).is_played:
        return actions
    if actions[0].move and not actions[0].text:
        return [evolve(actions[0], aim="self")]
    return [evolve(blank, text=clipped(prose) or "It has no description.")]


def _openings(blank: Action, prose: str) -> Iterator[tuple[Action, str, list[str]]]:
    """The action as far as its attack and that attack's damage, the prose left, and text kept."""
    if not (attack := pattern(_ATTACK).match(prose)):
        yield blank, *_after_scenery(prose)
        return
    kind, rest = attack["kind"].lower(), prose[attack.end() :]
    action = evolve(
        blank,
        to_hit=int(attack["bonus"].replace(" ", "")),
        ranged=kind.startswith("ranged"),
        magical="spell" in kind,
    )
    note = attack["note"] or ""
    if pattern("with advantage ").match(note):
        action = evolve(action, advantage=circumstance_in(note[len("with advantage ") :]))
    kept = [f"To hit: {note}"] if note and not action.advantage else []
    if not (hit := pattern(f"{_HIT}(?:{_JOINT})").match(rest)):
        yield action, rest, kept
        return
    rest, when = rest[hit.end() :], hit["when"] or ""
    first, other, more = (damage_in(hit[part] or "") for part in ("first", "other", "more"))
    if hit["edge"]:
        more = tuple(evolve(each, only="with advantage") for each in more)
    if hit["unread"]:
        kept.append(f"On a hit: {hit['unread'].lstrip(', —')}")
    grip = next((name for words, name in _GRIPS.items() if pattern(words).fullmatch(when)), None)
    if other and len(other) != len(first):
        # It is unclear which of the parts the other damage stands in for.
        grip, when = None, f"{when} "
    if met := circumstance_in(when):
        first = tuple(evolve(each, unless=met) for each in first)
        first += tuple(evolve(each, only=met) for each in other)
    elif other and not grip:
        kept.append(f"On a hit: or {hit['other']} {hit['when']}")
    yield evolve(action, damage=first + more), rest, kept
    if grip:
        name = f"{action.name:.48} {grip}"
        yield evolve(action, name=name, ranged=grip == "Ranged", damage=other + more), rest, kept


def _after_scenery(prose: str) -> tuple[str, list[str]]:
    """The prose after an opening that has no rule in it, which is kept unless it gives an area."""
    found = pattern(_SCENERY).match(prose)
    if not found or pattern(f"{RULE_TERM}|{_CONDITIONAL}|{_NOT_SCENERY}").search(found["words"]):
        return prose, []
    return prose[found.end() :], [] if pattern(_PLACING).match(found["words"]) else [found["words"]]


def _read(start: Action, prose: str, kept: list[str]) -> Action:
    """Read the clauses. One that turns out to hang on unread words is the end of a second try."""
    stop = len(prose)
    while True:
        action, left, steps = _clauses(start, prose, stop)
        save = action.save
        if save and save.first and not save.effects:
            stop = next(at for at, step in steps if step.save and step.save.effects)
        elif save and not (save.damage or save.effects or save.push):
            stop = next(at for at, step in steps if step.save)
        elif _is_endless(action):
            stop = next(at for at, step in steps if _is_endless(step))
        elif pattern(_ENDING).search(" ".join(left)) and _is_open(action):
            stop = next(at for at, step in steps if _is_open(step))
        else:
            if action.aim == "area" and pattern(_IMMUNE).search(" ".join(left)):
                # Who has become immune is not tracked, and so it is played on a group only once.
                action = evolve(action, limit=action.limit or Limit())
            return evolve(action, text=as_text([*kept, *left]))


def _is_endless(action: Action) -> bool:
    """Whether it brings an effect that is no condition, and whose end was not read."""
    names = {effect.name for effect in effects_of(action) if not has_an_end(effect)}
    return bool(names - {*get_args(Condition), "burning"})


def _is_open(action: Action) -> bool:
    """Whether it brings a condition that could be played for too long, if an end was not read."""
    names = {e.name for e in effects_of(action) if not (e.save_ends or e.until or e.during)}
    return bool(names - {"prone"}) and "grappled" not in names


def _clauses(
    action: Action, prose: str, stop: int
) -> tuple[Action, list[str], list[tuple[int, Action]]]:
    """The action, the text kept, and the action after each clause with where that clause starts."""
    kept: list[str] = []
    steps: list[tuple[int, Action]] = []
    at = opening = 0
    lost = False
    for _ in range(MOST_CLAUSES):
        if at >= len(prose):
            return action, kept, steps
        lost |= at >= stop
        if read := _clause(action, prose, at, lost):
            steps.append((opening, action := read[0]))
            at = read[1]
            # A lead-in such as “Failure:” stays with the clause that it leads to.
            opening = opening if read[2] else at
            continue
        aside = None if lost else pattern(f"(?P<words>{_ASIDE})(?:{_JOINT})").match(prose, at)
        found = aside or pattern(r"(?P<words>.+?)(?:\.?$|\.\s+(?=(?-i:[A-Z])))").match(prose, at)
        assert found
        words = prose[opening : found.end("words")]
        kept.append(words if words[0].isupper() else f"… {words}")
        lost |= not aside
        at = opening = found.end()
    return action, [*kept, prose[opening:].removesuffix(".")], steps


def _clause(action: Action, prose: str, at: int, lost: bool) -> tuple[Action, int, bool] | None:
    """The action after the longest clause at `at`, where that ends, and if it only leads in."""
    best = None
    for clause in CLAUSES:
        if lost and not clause.stands_alone:
            continue
        words = clause.words.replace("$", r"(?=\.|$)")
        ends = rf"(?:{_JOINT}|(?P<lead>(?:(?<=[:,])|(?<= or)) ))"
        found = pattern(f"(?:{words}){ends}").match(prose, at)
        if not found or (best and found.end() <= best[1]):
            continue
        after = clause.rule(action, found)
        if after and not clause.stands_alone:
            after = in_scope(action, after, found)
        if after and not _is_qualified(action, after, found):
            best = after, found.end(), found["lead"] is not None
    return best


def _is_qualified(before: Action, after: Action, found: re.Match[str]) -> bool:
    """Whether the rest of the sentence, as in “is blinded and slowed until dawn”, may govern it."""
    if found["stop"] is not None or not re.search(r"[^,] and $", found[0]):
        return False
    rest = found.string[found.end() :].partition(". ")[0]
    if pattern(r"\bunless\b").search(rest):
        return True
    added = effects_of(after)[len(effects_of(before)) :]
    if all(has_an_end(e) or e.name in ("prone", "grappled") for e in added):
        return False
    return bool(pattern(_CONDITIONAL).search(rest))
