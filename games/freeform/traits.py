"""What stands on a sheet, as people write it: `hp 24/24, strength 3, doom clock 6, dwarf`."""

import re
from collections.abc import Collection, Iterable

from attrs import evolve, frozen

from legendlog.games.freeform.state import HEALTH, MOST
from legendlog.kit import Figure, Name, Refused, Words, expressions, plain, read_dice, same

_LONGEST_LABEL = 60
_MOST_TRAITS = 200

_ITEM = re.compile(r'\s*["“]([^"”]+)["”]\s*(?=[,;]|$)|([^,;]+)')
_NUMBER = r"[-+−]?[0-9]{1,12}"
_FIGURE = re.compile(rf"(.+?)( clock)?(?: ?[:=] ?| )({_NUMBER})(?: ?/ ?([0-9]{{1,12}}))?", re.I)
_REFILLED = re.compile(r"(.+[0-9]) ?(?:\(?per |/ ?(?=[^\W\d])|\()([^\W\d][^()0-9]*)\)?", re.I)
_DICE = re.compile(r"(.+?)(?: ?[:=] ?| )([0-9]*d[0-9].*)", re.I)
_STRAY_NUMBER = re.compile(r"(?<![^\s:=])[-+−]?d?[0-9]", re.I)
_TWO_WORDS = "points|class|slots|dice|bonus|clock"
_FIRST_LABEL = re.compile(
    rf"(.+?) (\S+(?: (?:{_TWO_WORDS}))?:? (?:{_NUMBER}(?![^\s,;/])|[0-9]*(?-i:d)[0-9]).*)", re.I
)


@frozen
class Trait:
    label: Name
    figure: Figure | None = None
    dice: Words | None = None
    """A tag has neither a figure nor dice."""

    def __str__(self) -> str:
        refills = self.figure and self.figure.refills and f"per {self.figure.refills}"
        return " ".join(str(part) for part in (self.label, self.figure, self.dice, refills) if part)


def _refilled(trait: Trait, rest: str) -> Trait:
    """A counter that a rest fills again. A plain number is a full one."""
    if not trait.figure or trait.figure.clock or plain(rest).split()[-1] != "rest":
        raise Refused(
            f"Cannot read “{trait} per {rest:.60}”. A counter refills on a rest, as in: second "
            "wind 1/1 per short rest. A tag that holds a number goes in quotes."
        )
    most = trait.figure.value if trait.figure.most is None else trait.figure.most
    return Trait(trait.label, evolve(trait.figure, most=most, refills=plain(rest)[:_LONGEST_LABEL]))


def read_trait(text: str) -> Trait:
    text = " ".join(text.split())
    if (dice := _DICE.fullmatch(text)) and not _STRAY_NUMBER.search(dice[1]):
        return Trait(dice[1], dice=dice[2])
    if (refilled := _REFILLED.fullmatch(text)) and _FIGURE.fullmatch(refilled[1]):
        return _refilled(read_trait(refilled[1]), refilled[2])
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


def as_meant(trait: Trait, has: Collection[str] = ()) -> Trait:
    """What a person means by a trait: `hp 16` is a full counter, unless the sheet `has` hp."""
    figure = trait.figure
    if trait.dice and plain(trait.label) in HEALTH:
        raise Refused(f"{trait.label} is a number. First roll for it, with: roll {trait.dice}")
    if trait.dice:
        try:
            return evolve(trait, dice=read_dice(trait.dice))
        except Refused as error:
            raise Refused(f"{error} If “{trait}” is a tag, put it in quotes.") from None
    if figure and figure.most is None and figure.value > 0 and plain(trait.label) in HEALTH:
        full = Trait(trait.label, evolve(figure, most=figure.value))
        return trait if same(trait.label, has) else full
    return trait


def list_as_meant(text: str, has: Collection[str] = ()) -> str:
    """A typed list as it is to be logged, with each of its traits `as_meant`."""

    def meant(item: re.Match[str]) -> str:
        if item[1] or not item[0].strip():
            return item[0]
        new = as_meant(trait := read_trait(item[2]), has)
        return item[0] if new == trait else item[0].replace(item[0].strip(), str(new))

    read_traits(text)
    return _ITEM.sub(meant, text)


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
        if trait.dice and len(trait.dice) > _LONGEST_LABEL:
            raise Refused(f"The dice of {trait.label} can have {_LONGEST_LABEL} characters.")
        if trait.dice and expressions.names_in(trait.label) != [trait.label]:
            raise Refused(
                f"A roll could not name “{trait.label}”. Give dice a name of plain words."
            )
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
