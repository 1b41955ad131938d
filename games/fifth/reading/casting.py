"""Reads spellcasting, in either layout, into the spells that can be played."""

import re

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Block, Limit, Spell
from legendlog.games.fifth.reading.terms import ABILITY, USER, N, ability_of, as_text, pattern
from legendlog.games.fifth.spells import at_level, spell

_LIST = (
    r"(?:- )?(?:cantrips? \(at will\)|at will|(?P<uses>[1-9]) ?/ ?day(?P<each> each)?"
    r"|(?:1st ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level "
    r"\((?P<slots>\d{1,2})(?P<pact> \w+-level)? slots?\)) ?:"
)
_CASTS = (
    rf"{USER} (?:innately )?casts (?:the )?(?P<spells>[^.]{{1,200}}?)(?: spell)?"
    r"(?P<self> on itself)?(?: in response to (?:the|that) spell's trigger)?, "
    r"(?:requiring no [\w ]{1,40} components and )?"
    rf"using (?:the same spellcasting ability as spellcasting|{ABILITY} as (?:the|its) "
    r"spell-?casting ability)(?: \([^()]{1,80}\))?\.?"
)
_SPELL = r"(?P<name>[^()]{1,60}?)[* ]*(?:\((?:level (?P<level>[1-9]) version|(?P<note>[^()]*))\))?"


def lists_spells(prose: str) -> bool:
    """Whether prose is a list of spells that is cast with no condition on it."""
    first = pattern(_LIST).search(prose)
    opening = prose[: first.start()] if first else ""
    return "cast" in opening and not pattern(r"\b(?:if|while|when)\b").search(opening)


class Caster:
    """A creature's spells so far, each under the words that named it, and its slots."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.spells: list[tuple[str, Action]] = []
        self.slots: dict[int, int] = {}
        self.has_pact = False
        self._source = ""

    def read(self, blank: Action, prose: str) -> list[str] | None:
        """Take the spells that `prose` casts and give the sentences left, or else give None."""
        if lists_spells(prose):
            self._source = prose
            heads = list(pattern(_LIST).finditer(prose))
            ends = [head.start() for head in heads[1:]] + [len(prose)]
            return [
                left
                for head, end in zip(heads, ends, strict=True)
                for left in self._list(blank, prose, head, prose[head.end() : end])
            ]
        if not (found := pattern(_CASTS).fullmatch(prose)):
            return None
        names = _split(found["spells"].replace(", or ", ", ").replace(" or ", ", "))
        limit = blank.limit and evolve(blank.limit, shared=blank.name if names[1:] else None)
        source = self._source if "the same" in prose else prose
        cast = [
            self._add(evolve(blank, limit=limit), source, name, slotted=False) for name in names
        ]
        if found["self"] and cast == [True]:
            words, action = self.spells.pop()
            self.spells.append((words, evolve(action, aim="self")))
        left = [name for name, is_cast in zip(names, cast, strict=True) if not is_cast]
        return ([f"Other spells: {', '.join(left)}"] if left else []) if any(cast) else None

    def _list(self, blank: Action, prose: str, head: re.Match[str], listed: str) -> list[str]:
        listed, _, after = re.sub(r"\.(?: |$)", "\n", listed, count=1).partition("\n")
        names = _split(listed)
        limit = blank.limit and evolve(blank.limit, shared=blank.name)
        if head["uses"]:
            shared = (
                f"{blank.name:.50} {head['uses']}/day" if names[1:] and not head["each"] else None
            )
            limit = Limit(int(head["uses"]), shared=shared)
        if head["level"]:
            self.slots[int(head["level"])] = int(head["slots"])
            self.has_pact |= bool(head["pact"])
        blank = evolve(blank, limit=limit)
        left = [name for name in names if not self._add(blank, prose, name, bool(head["level"]))]
        kept = [f"{head[0].lstrip('- ')} {', '.join(left)}"] if left else []
        return kept + [after.strip(" .")] * bool(after.strip())

    def _add(self, blank: Action, source: str, words: str, slotted: bool) -> bool:
        found = pattern(_SPELL).fullmatch(words)
        figures = self._figures(source)
        action = spell(found["name"], *figures) if found and figures and not found["note"] else None
        if not (found and action and action.spell):
            return False
        if not slotted:
            action = _without_slot(action, action.spell, int(found["level"] or 0))
        takes = action.takes if blank.takes == "action" else blank.takes
        notes = [text.removesuffix(".") for text in (action.text, blank.text) if text]
        action = evolve(
            action, takes=takes, cost=blank.cost, limit=blank.limit, text=as_text(notes)
        )
        self.spells.append((words.lower(), action))
        return True

    def _figures(self, source: str) -> tuple[int, int, int, int] | None:
        """The save DC, attack bonus, modifier and caster level. The rules give those not stated."""
        ability = pattern(rf"(?:ability is|using) ({ABILITY})\b").search(source)
        if not ability:
            return None
        modifier = self.block.modifier(ability_of(ability[1]))
        rating = self.block.challenge or ""
        level = max(int(rating), 1) if rating.isdigit() else 1
        dc = _stated(f"save dc ({N})", source, 8 + modifier + 2 + (level - 1) // 4)
        to_hit = _stated(f"([+-]{N}) to hit", source, dc - 8)
        return (
            dc,
            to_hit,
            modifier,
            min(_stated(rf"({N})\w\w[ -]level spellcaster", source, level), 20),
        )


def _stated(words: str, source: str, otherwise: int) -> int:
    found = pattern(words).search(source)
    return int(found[1]) if found else otherwise


def _split(listed: str) -> list[str]:
    return [name.strip() for name in re.findall(r"(?:[^,(]|\([^()]*\)?)+", listed) if name.strip()]


def _without_slot(action: Action, rules: Spell, level: int) -> Action:
    """A spell as it is cast at `level`, which then takes no slot and can go no higher."""
    fixed = evolve(rules, level=0, more_dice=0, more_targets=0)
    return evolve(at_level(action, level), spell=fixed)
