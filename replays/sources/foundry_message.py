"""One Foundry chat message, in any version: attached rolls, inline rolls, and dice in markup."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING
from urllib.parse import unquote

from legendlog.replays.sources.entries import (
    Entry,
    Throw,
    items,
    milliseconds,
    plain_formula,
    record,
    text,
    whole,
)
from legendlog.replays.sources.markup import classes, parse
from legendlog.replays.sources.rolls import Die
from legendlog.replays.sources.source import MAX_DEPTH, Unreadable, parse_json, too_deep

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

DELETED = "deleted messages"
TAKEN = "d20s that were not thrown, as in Take 10 and Take 20"
# Game systems keep copies of rolls, and whole actors, under these keys.
NOT_DICE = frozenset({"options", "data", "results", "modifiers"})
MARKUP = re.compile(r"data-roll=|<li\b[^<>]*\broll\b")
SIZE_CLASS = re.compile(r"d(\d{1,9})")
LABELS = {"fatedie": {"-": 1, "": 2, "0": 2, "+": 3}, "coin": {"T": 1, "H": 2}}

_Found = tuple[Die, bool]
"""A die, and whether it was thrown by hand and typed in."""


def is_message(document: Mapping[str, object]) -> bool:
    return "speaker" in document or (
        "timestamp" in document and any(key in document for key in ("content", "roll", "rolls"))
    )


def read_message(message: Mapping[str, object], entry: Entry, users: Mapping[str, str]) -> Entry:
    """`users` gives the name for a user's id, where the world has it."""
    user = text(message.get("author") or message.get("user"))
    entry.time = milliseconds(message.get("timestamp"))
    entry.speaker = (
        text(record(message.get("speaker")).get("alias")) or users.get(user, user) or None
    )
    entry.secret = bool(message.get("whisper") or message.get("blind"))
    rolls = message.get("rolls") or message.get("roll") or []
    for roll in rolls if isinstance(rolls, list) else [rolls]:
        _add_roll(roll, entry)
    markup = "".join(
        part for key in ("flavor", "content") if isinstance(part := message.get(key), str)
    )
    discarded: list[Throw] = []
    if MARKUP.search(markup):
        page = parse(markup, entry.place)
        discarded = _take_discarded(page, entry)
        _add_inline_rolls(page.css("[data-roll]"), entry)
        _add_drawn_dice(page.css("li.roll"), entry)
    entry.throws[:0] = discarded
    context = record(record(record(message.get("flags")).get("pf2e")).get("context"))
    if context.get("isReroll") and entry.throws and not discarded:
        sizes = [die.sides for die in entry.throws[0].dice]
        entry.lose("rerolls that do not show the discarded die", sizes)
    return entry


def _take_discarded(page: "LexborHTMLParser", entry: Entry) -> list[Throw]:
    """Pathfinder 2e saves only the kept roll of a reroll, and merely draws the other."""
    other = Entry(entry.place)
    while node := page.css_first(".reroll-discard, .pf2e-reroll-discard"):
        _add_drawn_dice(node.css("li.roll"), other)
        node.decompose()
    entry.skipped += other.skipped
    return [
        throw._replace(dice=tuple(die._replace(kept=False) for die in throw.dice))
        for throw in other.throws
    ]


def _add_roll(roll: object, entry: Entry) -> None:
    try:
        tree = parse_json(roll, entry.place) if isinstance(roll, str) else roll
    except Unreadable as error:
        if isinstance(error.__context__, RecursionError):
            raise
        entry.lose("rolls that were saved damaged")
        return
    found: list[_Found] = []
    _gather(tree, True, found, entry, 0)
    if whole(record(record(tree).get("options")).get("staticRoll")) is not None:
        found = _without_the_taken(found, entry)
    by_hand = {n for n, (_, manual) in enumerate(found) if manual}
    dice = [die for die, _ in found]
    entry.add(record(tree).get("formula"), record(tree).get("total"), dice, by_hand)


def _without_the_taken(found: list[_Found], entry: Entry) -> list[_Found]:
    """Pathfinder 1e writes a chosen number over the d20's face. Any other dice were thrown."""
    entry.skipped.append(TAKEN)
    return [(die, manual) for die, manual in found if die.sides != 20]


def _gather(node: object, kept: bool, dice: list[_Found], entry: Entry, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep(f"the roll at {entry.place}")
    if isinstance(node, list):
        for child in node:
            _gather(child, kept, dice, entry, depth + 1)
    elif not isinstance(node, dict):
        return
    elif "parts" in node and "terms" not in node:
        # Before v0.7 `dice` lists every die, and a pool in `parts` repeats its own.
        _gather(node.get("dice"), kept, dice, entry, depth + 1)
    else:
        is_die = "faces" in node or "_faces" in node or node.get("class") in ("FateDie", "Coin")
        if is_die:
            dice.extend((die, node.get("method") == "manual") for die in _faces(node, kept, entry))
        for key, child in node.items():
            if not child or not isinstance(child, list | dict) or key in NOT_DICE:
                continue
            if key != "rolls":
                _gather(child, kept, dice, entry, depth + 1)
            elif not is_die:
                verdicts = iter(items(node.get("results")))
                for member in items(child):
                    counts = kept and _is_kept(record(next(verdicts, None)))
                    if isinstance(member, str) and member.startswith("{"):
                        member = parse_json(member, f"the roll at {entry.place}")
                    _gather(member, counts, dice, entry, depth + 2)


def _faces(die: Mapping[str, object], kept: bool, entry: Entry) -> Iterator[Die]:
    size = die.get("faces") or die.get("_faces")
    sides, shift = whole(record(size).get("total", size)), 0
    if die.get("class") == "FateDie":
        sides, shift = 3, 2
    elif die.get("class") == "Coin":
        sides, shift = 2, 1
    for value in items(die.get("results") or die.get("rolls")):
        result = record(value)
        face = whole(result.get("result", result.get("roll", value)))
        if sides is None:
            entry.lose("dice of unknown size")
        else:
            yield Die(sides, 0 if face is None else face + shift, kept and _is_kept(result))


def _is_kept(result: Mapping[str, object]) -> bool:
    return bool(result.get("active", not result.get("rerolled"))) and not result.get("discarded")


def _add_inline_rolls(anchors: "list[LexborNode]", entry: Entry) -> None:
    """A card may link to a roll that is attached as well, and that is one roll."""
    attached = Counter((throw.formula, *throw.dice) for throw in entry.throws)
    for anchor in anchors:
        roll = unquote(anchor.attributes["data-roll"] or "")
        before = len(entry.throws)
        if roll.startswith("{"):
            _add_roll(roll, entry)
        if len(entry.throws) > before:
            same = (entry.throws[-1].formula, *entry.throws[-1].dice)
            if attached[same]:
                attached[same] -= 1
                entry.throws.pop()


def _add_drawn_dice(faces: "list[LexborNode]", entry: Entry) -> None:
    """Dice drawn in a card count only where they cannot be a picture of a roll already read."""
    known = {(die.sides, n) for throw in entry.throws for die in throw.dice for n in _drawn_as(die)}
    sizes = {sides for sides, _ in known} | {n for each in entry.throws for n in each.unrecorded}
    cards: dict[int, tuple[LexborNode | None, list[Die]]] = {}
    for node in faces:
        die = _drawn_die(node)
        if die is None:
            if not known:
                entry.lose("dice drawn without a size or a number")
        elif die.sides == 20 and TAKEN in entry.skipped:
            continue
        elif die.sides not in sizes:
            card = _card_of(node)
            cards.setdefault(card.mem_id if card else 0, (card, []))[1].append(die)
        elif die[:2] not in known:
            entry.lose("faces drawn in a card that differ from its saved roll", [die.sides])
    for card, dice in cards.values():
        formula, total = (
            found.text() if card and (found := card.css_first(part)) else ""
            for part in (".dice-formula", ".dice-total")
        )
        entry.add(formula or plain_formula(die.sides for die in dice), total, dice)


def _drawn_as(die: Die) -> tuple[int, ...]:
    """The numbers that a card may show for a face. Percentile dice read 0 to 9, and 0 to 90."""
    return (die.face, die.face % 10, die.face % 10 * 10) if die.sides == 10 else (die.face,)


def _drawn_die(node: "LexborNode") -> Die | None:
    styles, label = classes(node), node.text().strip()
    size, face = next(filter(None, map(SIZE_CLASS.fullmatch, styles)), None), whole(label)
    for name, labels in LABELS.items():
        if name in styles:
            face = labels.get(label)
    if size is None or face is None:
        return None
    return Die(int(size[1]), face, "discarded" not in styles and "rerolled" not in styles)


def _card_of(node: "LexborNode") -> "LexborNode | None":
    for _ in range(MAX_DEPTH):
        if node.parent is None or not node.parent.is_element_node:
            break
        node = node.parent
        if "dice-roll" in classes(node):
            return node
    return None
