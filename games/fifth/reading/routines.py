"""Reads a multiattack, and any other action that makes use of the creature's other actions."""

import re
from collections.abc import Mapping

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Strike
from legendlog.games.fifth.reading.clauses import CLAUSES, MOVES, with_move
from legendlog.games.fifth.reading.terms import (
    AND,
    COUNT,
    ITS,
    USER,
    as_text,
    count_of,
    pattern,
    sentences,
)

Routine = tuple[Strike, ...]
Known = Mapping[str, tuple[Action, ...]]
"""The actions that some words, in lower case, may stand for."""

MOST_ROUTINES = 24
# An action's name is replaced by @ and its number before a sentence is read.
_ONE = rf"(?:\([a-c]\) )?(?:{ITS} |an? |the )?(?:spellcasting to cast )?@\d+"
_ANY = f"(?P<names>{_ONE}(?:(?:,? or |, (?!uses|makes)){_ONE}){{0,6}})"
_ATTACKS = "(?:other )?(?P<kind>melee |ranged )?(?:weapon )?attacks?"
_MAKES = f"(?:(?:{USER} )?(?:can |then |also ){{0,2}}makes? )"
_PARTS = (
    f"{_MAKES}?(?P<count>{COUNT}) {_ATTACKS},? (?:using|with) "
    f"(?P<names>{_ONE}(?:{AND}{_ONE}){{0,6}}) in any combination",
    f"{_MAKES}?(?P<count>{COUNT})(?: {_ATTACKS})?,? (?:either )?(?:with|using|to) {_ANY}",
    f"{_MAKES}?(?P<count>{COUNT}) {_ANY} attacks?",
    f"{_MAKES}?(?P<count>{COUNT}) {_ATTACKS}",
    f"(?:{USER} )?(?:can |then |also ){{0,2}}(?:uses?|casts?) (?:either )?{_ANY}"
    "(?: once| (?P<twice>twice))?(?: on itself)?(?: if available| if it can)?",
)
_OLD = (
    rf"(?:(?P<count>{COUNT})|(?P<any>any)|the|{ITS}(?: (?P<all>{COUNT}))?)"
    rf"(?: of (?:those|these|{ITS}|the))?(?: melee)?(?: (?P<old>@\d+))?(?: attacks?)?"
)
_ONLY_ONE = (
    f"{_MAKES}(?P<count>two|three|four) attacks, only one of which can be "
    f"(?:with )?{_ANY}(?: attack)?"
)
_AFTERTHOUGHT = r"(?:, (?:or|and) (?:it|s?he) | and(?:, if it can,)? (?:can )?uses? |, each of ).*"
"""The end of a sentence, without which its start still holds."""
_SWAPS = (
    f"{USER} can replace {_OLD} with (?:(?:a|one) use of )?{_ANY}(?: attack)?(?: if available)?",
    f"{USER} can (?:use|make one) {_ANY}(?: attack)? (?:in place|instead) of {_OLD}",
)


def with_routines(blank: Action, prose: str, known: Known) -> Action | None:
    """The action, if its prose starts by saying which of the `known` actions it uses."""
    names = sorted(known, key=len, reverse=True)
    numbers = {name: f"@{number}" for number, name in enumerate(names)}
    naming = re.compile(rf"(?<![\w@])(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")
    meanings = {numbers[name]: known[name] for name in names}
    routines: list[Routine] = []
    kept: list[str] = []
    for sentence in sentences(prose):
        moves = pattern(f"{MOVES},? and ").match(sentence)
        if moves and (moving := with_move(blank, moves)):
            blank, sentence = moving, sentence[moves.end() :]
        # The first words are the subject, which may be spelled like an action: the flying sword.
        verb = pattern(r" (?:can|makes?|uses?|casts?|then) ").search(sentence)
        at = verb.start() if verb else 0
        words = sentence[:at] + naming.sub(lambda name: numbers[name[0]], sentence[at:].lower())
        whole = _sentence(routines, words, meanings)
        after = whole or _sentence(routines, pattern(_AFTERTHOUGHT).sub("", words), meanings)
        if after and len(after) <= MOST_ROUTINES and len(after[0]) <= MOST_ROUTINES:
            is_whole = whole and all(strike.among for each in after for strike in each)
            if not (is_whole and all(each.is_played for each in _named(words, meanings))):
                kept.append(sentence)
            routines = [tuple(strike for strike in each if strike.among) for each in after]
        elif not routines:
            return None
        elif limited := _standing_alone(blank, sentence):
            blank = limited
        else:
            kept.append(sentence)
    played = tuple(dict.fromkeys(filter(None, routines)))
    return evolve(blank, routines=played, text=as_text(kept)) if played else None


def _standing_alone(action: Action, sentence: str) -> Action | None:
    for clause in CLAUSES:
        if clause.stands_alone and (found := pattern(clause.words).fullmatch(sentence)):
            return clause.rule(action, found)
    return None


def _named(words: str, meanings: Known) -> list[Action]:
    return [action for token in re.findall(r"@\d+", words) for action in meanings.get(token, ())]


def _among(actions: list[Action]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(action.name for action in actions if action.is_played))


def _sentence(routines: list[Routine], words: str, meanings: Known) -> list[Routine] | None:
    for swap in _SWAPS:
        if found := pattern(swap).fullmatch(words):
            return _swapped(routines, found, meanings)
    if not routines and (found := pattern(_ONLY_ONE).fullmatch(words)):
        rare, every = _among(_named(found["names"], meanings)), _attacks(meanings, "")
        others = tuple(name for name in every if name not in rare)
        return [(Strike(count_of(found["count"]) - 1, others), Strike(1, every))]
    if other := pattern("alternatively, |or ").match(words):
        ways = _ways(words[other.end() :], meanings)
        return ways and routines + ways
    if routines and not pattern(rf"{USER} (?:can )?(?:then|also) ").match(words):
        return None
    ways = _ways(words, meanings)
    return ways and [before + way for before in routines or [()] for way in ways]


def _ways(words: str, meanings: Known) -> list[Routine] | None:
    """The routines of a sentence, whose parts must add up to any total that it states."""
    total = pattern(f"{_MAKES}(?P<count>{COUNT}) {_ATTACKS}: ").match(words)
    at = total.end() if total else 0
    ways: list[Routine] = [()]
    while True:
        tries = (pattern(f"(?:{part})(?P<joint>$|{AND})").match(words, at) for part in _PARTS)
        found = next(filter(None, tries), None)
        if not found:
            return None
        ways[-1] += (_strike(found, meanings),)
        at = found.end()
        if not found["joint"]:
            break
        if "or" in found["joint"]:
            ways.append(())
    if total and {sum(each.count for each in way) for way in ways} != {count_of(total["count"])}:
        return None
    return ways


def _strike(found: re.Match[str], meanings: Known) -> Strike:
    parts = found.groupdict()
    count = 2 if parts.get("twice") else count_of(parts.get("count") or "one")
    if parts.get("names"):
        return Strike(count, _among(_named(found["names"], meanings)))
    return Strike(count, _attacks(meanings, (found["kind"] or "").strip()))


def _attacks(meanings: Known, kind: str) -> tuple[str, ...]:
    """The attacks that take an action and are not spells: the melee or ranged ones, or else all."""
    attacks = [
        action
        for actions in meanings.values()
        for action in actions
        if action.to_hit is not None and action.takes == "action" and not action.spell
        if kind in ("", "ranged" if action.ranged else "melee")
    ]
    return tuple(sorted(_among(attacks)))


def _swapped(routines: list[Routine], found: re.Match[str], meanings: Known) -> list[Routine]:
    """The routines, and those in which some attacks give way to another action."""
    new = _among(_named(found["names"], meanings))
    old = set(_among(_named(found["old"] or "", meanings)) or _attacks(meanings, ""))
    count = count_of(found["count"] or found["all"] or "one")
    if found["any"]:
        return [
            tuple(evolve(s, among=s.among + new) if old & {*s.among} else s for s in routine)
            for routine in routines
        ]
    swapped = list(routines)
    for routine in routines if new else []:
        for at, strike in enumerate(routine):
            if old & {*strike.among} and strike.count >= count:
                fewer = (evolve(strike, count=strike.count - count),) * (strike.count > count)
                swapped.append((*routine[:at], *fewer, Strike(1, new), *routine[at + 1 :]))
    return swapped
