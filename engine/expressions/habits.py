"""Spellings that people bring from other games, tools and keyboards to a newly typed roll."""

import re

from legendlog.events.errors import Refused

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DIGIT_DICE = re.compile(
    r"\[[^\[\]]*\]|(?<![0-9])(?P<count>[0-9]+\s*|\)\s*|(?<![^\W\d]))d\s*(?P<digits>666?)(?![0-9])"
    r"(?P<suffix>\s*[^-−–—‐‑+*×/÷)\[\s])?",
    re.I,
)
_DIGITS = {"66": "1d6 * 10 + 1d6", "666": "1d6 * 100 + 1d6 * 10 + 1d6"}
_SIGNED_DIE = re.compile(r"\s*([-−–—‐‑+])d([0-9]+|%)", re.I)
_OPTION = re.compile(r"(i?e|ir|km|[tfb])([0-9]+)(?![^\W\d]{3})|(i?e)(?=$|\s*[-+*/]\s*[0-9])", re.I)
_OURS = {
    "t": "write cs>={0} to count the dice of {0} or more",
    "f": "write df<={0} after cs to take one off the count for each die of {0} or less",
    "b": "write cs<={0} to count the dice of {0} or less",
    "e": "write {explode} straight after the dice, though here the added dice explode too",
    "ie": "write {explode} straight after the dice to explode them",
    "ir": "write rr<={0} to reroll until no die is {0} or less",
    "km": "to keep the middle dice, drop the others with dl and dh, as in 4d6dl1dh1",
}


def narrowed(text: str) -> str:
    """The text with plain digits, letters and signs for full-width ones. Its length is the same."""
    return text.translate(_NARROW)


def spelt_out(dice: str) -> str:
    """Typed dice as a log may hold them. A d66 is two d6, since a logged `1d66` has 66 sides."""

    def as_digits(found: re.Match[str]) -> str:
        if not (digits := found["digits"]):
            return found[0]
        if found["count"].strip() not in ("", "1") or found["suffix"]:
            raise Refused(
                f"A d{digits} is a d6 for each digit, so it takes no count and no suffix. "
                f"To roll it twice, write 2x d{digits}."
            )
        return _DIGITS[digits] if found[0] == found.string.strip() else f"({_DIGITS[digits]})"

    return _DIGIT_DICE.sub(as_digits, narrowed(dice))


def refuse_signed_die(dice: str) -> None:
    if found := _SIGNED_DIE.match(dice):
        sides = found[2]
        raise Refused(
            f"{found[0].strip()} is {'advantage' if found[1] == '+' else 'disadvantage'} in Dice "
            f"Maiden. Write 2d{sides}kh1 to keep the higher of two, or 2d{sides}kl1 for the lower; "
            f"after a d20, adv and dis do the same. For one die, write {found[1]}1d{sides}."
        )


def dice_maidens_option(text: str) -> str | None:
    """How to write the option of Dice Maiden's that the text starts with, if it does."""
    if not (found := _OPTION.match(text)):
        return None
    explode = f"!>={found[2]}" if found[2] else "!"
    ours = _OURS[(found[1] or found[3]).lower()].format(found[2], explode=explode)
    return f"{found[0]} is Dice Maiden's spelling; {ours}"
