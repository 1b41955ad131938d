"""Puts a block together from its paragraphs, in the order in which they depend on each other."""

import re
from itertools import chain

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Block, Limit, Takes, Trait
from legendlog.games.fifth.reading.casting import Caster, lists_spells
from legendlog.games.fifth.reading.figures import figures_of
from legendlog.games.fifth.reading.layout import Paragraph, Written
from legendlog.games.fifth.reading.prose import actions_from
from legendlog.games.fifth.reading.routines import Known, with_routines
from legendlog.games.fifth.reading.terms import (
    ATTACK,
    COUNT,
    USER,
    as_text,
    clipped,
    count_of,
    pattern,
)
from legendlog.games.fifth.reading.traits import extra_damage, with_trait
from legendlog.kit import Refused

MOST_PARAGRAPHS = 100
_TAKES: dict[str, Takes] = {
    "action": "action",
    "bonus action": "bonus action",
    "reaction": "reaction",
    "legendary action": "legendary action",
}
_USES = (
    r"(?:(\d{1,2}) ?/ ?|recharges? after a )(day|(short)(?: or long)? rest|long rest)"
    r"(?:, or .* lair)?"
)
_OFFERS = r"\b(?:following|below)\b[^.]*[.:]?$|:$"


def blank_action(title: str, takes: Takes = "action") -> Action:
    """An action with the name, uses and cost in its title. Any other note there is its text."""
    action = Action(clipped(title.partition("(")[0].strip() or title, 60), takes)
    if action.name.isupper():
        action = evolve(action, name=action.name.title())
    kept = []
    for note in re.split("; ?", ";".join(re.findall(r"\(([^()]+)\)", title))):
        if found := pattern(r"recharge ([2-6])(?: ?[-—] ?6)?").fullmatch(note):
            action = evolve(action, limit=Limit(refills="short rest", recharge=int(found[1])))
        elif found := pattern(_USES).fullmatch(note):
            limit = Limit(int(found[1] or 1), "short rest" if found[3] else "long rest")
            action = evolve(action, limit=limit)
        elif found := pattern(r"(?:costs )?([1-9]) actions?").fullmatch(note):
            action = evolve(action, cost=int(found[1]))
        elif note.lower() in _TAKES:
            action = evolve(action, takes=_TAKES[note.lower()])
        elif note:
            kept.append(note.title() if "/" in note else note)
    return evolve(action, text=as_text(kept))


def read_prose(blank: Action, prose: str) -> list[Action]:
    """The actions of some prose that names no other action."""
    if extra := extra_damage(blank, prose):
        return [extra]
    if pattern(r"recharge|\d ?/").search(blank.text or ""):
        # Its uses were not understood, and it must not be played as if it had no limit.
        return [_noted(evolve(blank, text=prose), blank)]
    return [_noted(action, blank) for action in actions_from(blank, prose)]


def _noted(action: Action, blank: Action) -> Action:
    return evolve(action, text=clipped(" ".join(filter(None, (blank.text, action.text)))) or None)


def block_of(written: Written) -> Block:
    """The block, whose figures are not yet checked against their limits."""
    if len(written.paragraphs) > MOST_PARAGRAPHS:
        raise Refused(f"{written.where}: it has over {MOST_PARAGRAPHS} traits and actions.")
    block = figures_of(written)
    caster = Caster(block)
    read: list[tuple[Action, str, list[Action]]] = []
    traits: list[tuple[str, str]] = []
    kept: list[Trait] = []
    parts = _with_options(written.paragraphs)
    # A list of spells comes first, since other actions cast with its figures.
    for paragraph, blank, prose in sorted(parts, key=lambda part: not lists_spells(part[2])):
        section = paragraph.section
        if section == "legendary action" and not paragraph.title:
            continue
        if section not in (*_TAKES, "trait") or not paragraph.title:
            kept.append(Trait(blank.name, prose, section != "regional effect"))
        elif (left := caster.read(blank, prose)) is not None:
            if left and section == "trait":
                kept.append(Trait(blank.name, as_text(left) or ""))
            elif left:
                read.append((blank, "", [evolve(blank, text=as_text(left))]))
        elif section != "trait" or extra_damage(blank, prose) or pattern(ATTACK).match(prose):
            read.append((blank, prose, read_prose(blank, prose)))
        else:
            traits.append((paragraph.title, prose))
    block = evolve(
        block,
        actions=_actions(read, caster),
        slots=tuple(caster.slots.get(n + 1, 0) for n in range(max(caster.slots, default=0))),
        slots_refill="short rest" if caster.has_pact else "long rest",
        traits=(*block.traits, *kept),
    )
    for title, prose in traits:
        block = with_trait(block, title, prose)
    return evolve(block, legendary_actions=_legendary_actions(written))


def _with_options(paragraphs: list[Paragraph]) -> list[tuple[Paragraph, Action, str]]:
    """Each paragraph with its blank action and prose, but for the options that another offers.

    An option has a word of the offer's name, as Fire Breath does of Breath Weapons. It draws on the
    offer's uses if any one may be chosen, and otherwise it joins the offer's text.
    """
    parts: list[tuple[Paragraph, Action, str]] = []
    offer, is_free = None, False
    for paragraph in paragraphs:
        title, prose = paragraph.title, clipped(paragraph.prose)
        blank = blank_action(
            title or f"{paragraph.section.title()}s", _TAKES.get(paragraph.section, "action")
        )
        if not (offer and offer.takes == blank.takes and _stems(offer) & _stems(blank)):
            is_free = bool(
                pattern(rf"{USER} uses one of the following [\w ]{{1,30}}[.:]").fullmatch(prose)
            )
            offer = blank if title and pattern(_OFFERS).search(prose[-200:]) else None
            parts.append((paragraph, blank, prose))
        elif is_free:
            if parts[-1][1] is offer:
                parts.pop()
            limit = offer.limit and evolve(offer.limit, shared=offer.name)
            parts.append((paragraph, evolve(blank, limit=limit or blank.limit), prose))
        else:
            parts[-1] = (parts[-1][0], offer, clipped(f"{parts[-1][2]} {title}. {prose}"))
    return parts


def _stems(action: Action) -> set[str]:
    return {word.removesuffix("s") for word in action.name.lower().split() if len(word) > 3}


def _actions(read: list[tuple[Action, str, list[Action]]], caster: Caster) -> tuple[Action, ...]:
    """All the actions, each with a name of its own, and with those that use others now read."""
    taken: set[str] = set()

    def named(action: Action) -> Action:
        other = [f"Legendary {action.name:.50}"] * (action.takes == "legendary action")
        numbered = (f"{action.name:.55} {n}" for n in range(2, len(taken) + 3))
        names = chain([action.name], other, numbered)
        taken.add((name := next(n for n in names if n.lower() not in taken)).lower())
        return evolve(action, name=name)

    spells = [(words, named(action)) for words, action in caster.spells]
    groups = [[named(action) for action in actions] for _, _, actions in read]
    known = _known([*((g[0].name, g) for g in groups), *((w, [a]) for w, a in spells)])
    actions: list[Action] = []
    for (blank, prose, _), group in zip(read, groups, strict=True):
        if not group[0].is_played and (
            user := with_routines(evolve(blank, name=group[0].name), prose, known)
        ):
            group = [_noted(user, blank)]
        actions += group
    return (*actions, *(action for _, action in spells))


def _known(groups: list[tuple[str, list[Action]]]) -> Known:
    """The actions under their names, and under the singular or plural of those."""
    exact = {
        name.lower(): tuple(group)
        for name, group in reversed(groups)
        if group[0].takes != "legendary action" and name.lower() not in ("attack", "spellcasting")
    }
    others = {
        name[:-1] if name.endswith("s") else f"{name}s": group for name, group in exact.items()
    }
    return {name: group for name, group in (others | exact).items() if name}


def _legendary_actions(written: Written) -> int:
    """The number that the section states. 5e-database leaves it out, and the rules then give 3."""
    section = [each for each in written.paragraphs if each.section == "legendary action"]
    opening = section[0].prose if section and not section[0].title else ""
    found = pattern(rf"(?:uses: |take (?=\w+ legendary))({COUNT})\b").search(opening)
    return count_of(found[1]) if found else 3 * bool(section)
