"""What stands on a sheet, as people write it: `hp 24/24, strength 3, doom clock 6, dwarf`."""

import re
from collections.abc import Iterable

from attrs import frozen

from legendlog.games.freeform.state import MOST, Figure
from legendlog.kit import Name, Refused, plain

_LONGEST_LABEL = 60
_MOST_TRAITS = 200

_ITEM = re.compile(r'\s*["“]([^"”]+)["”]\s*(?=[,;]|$)|([^,;]+)')
_NUMBER = r"[-+−]?[0-9]{1,12}"
_FIGURE = re.compile(rf"(.+?)( clock)?(?: ?[:=] ?| )({_NUMBER})(?: ?/ ?([0-9]{{1,12}}))?", re.I)
_STRAY_NUMBER = re.compile(r"(?<![^\s:=])[-+−]?d?[0-9]", re.I)
_TWO_WORDS = "points|class|slots|dice|bonus|clock"
_FIRST_LABEL = re.compile(rf"(.+?) (\S+(?: (?:{_TWO_WORDS}))?:? {_NUMBER}(?![^\s,;/]).*)", re.I)


@frozen
class Trait:
    label: Name
    figure: Figure | None = None
    """A tag has none."""

    def __str__(self) -> str:
        return f"{self.label} {self.figure}" if self.figure else self.label


def read_trait(text: str) -> Trait:
    text = " ".join(text.split())
    found = _FIGURE.fullmatch(text)
    if _STRAY_NUMBER.search(found[1] if found else text):
        raise Refused(
            f"Cannot read “{text:.60}”. Each number follows its name, with commas between: "
            "hp 24/24, strength 3. A tag that holds a number goes in quotes."
        )
    if not found:
        return Trait(text)
    value, most = int(found[3].replace("−", "-")), int(found[4]) if found[4] else None
    if found[2] and most is None:
        value, most = 0, value
    return Trait(found[1], Figure(value, most, bool(found[2])))


def read_traits(text: str) -> tuple[Trait, ...]:
    items = (found for found in _ITEM.finditer(text) if found[0].strip())
    return checked(Trait(item[1].strip()) if item[1] else read_trait(item[2]) for item in items)


def refuse_unless_it_fits(label: str, figure: Figure) -> None:
    if figure.most is not None and not 1 <= figure.most <= MOST:
        raise Refused(f"The most that {label} holds must be from 1 to {MOST:,}.")
    if figure.moved(0) != figure:
        low, high = (-MOST, MOST) if figure.most is None else (0, figure.most)
        raise Refused(f"{label} can be from {low:,} to {high:,}, not {figure.value:,}.")


def checked(given: Iterable[Trait]) -> tuple[Trait, ...]:
    traits: dict[str, Trait] = {}
    for trait in given:
        if not 0 < len(plain(trait.label)) <= _LONGEST_LABEL:
            raise Refused(f"“{trait.label:.30}” must have from 1 to {_LONGEST_LABEL} characters.")
        if plain(trait.label) in traits:
            raise Refused(f"{trait.label} is there twice.")
        if trait.figure:
            refuse_unless_it_fits(trait.label, trait.figure)
        traits[plain(trait.label)] = trait
    if len(traits) > _MOST_TRAITS:
        raise Refused(f"A sheet starts with at most {_MOST_TRAITS} numbers and tags.")
    return tuple(traits.values())


def split_name(text: str) -> tuple[str, str]:
    """A name, and what follows it: after a colon, or else from the first number's label."""
    first = re.split("[,;]", text)[0].strip()
    figure = _FIRST_LABEL.fullmatch(first)
    name, colon, rest = text.partition(" :") if " :" in first else text.partition(": ")
    if colon and len(name) <= len(figure[1] if figure else first):
        return name.strip(), rest.strip()
    if figure:
        return figure[1], text[figure.start(2) :]
    if first != text and " " in first:
        raise Refused(f"Put a colon after the name, as in: {first.replace(' ', ': ', 1):.80}, ...")
    return first, text[len(first) :].strip(",; ")
