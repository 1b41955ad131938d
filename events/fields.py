"""What a field means and what it may hold, given with `Annotated`."""

from typing import Annotated

from attrs import frozen


@frozen
class Range:
    """Marks a number field with its lowest and highest values."""

    low: int
    high: int


@frozen
class Length:
    """The most characters in a text, or items in a list. Without one, 200 is the most."""

    most: int


@frozen
class About:
    """What a setting means, for `rules` and other help."""

    text: str


@frozen
class Library:
    """Marks data that refers to nothing in play, so that secrecy and `rename` pass over it."""


@frozen
class Refers:
    """Marks an event's text field that holds the name of a thing, or of a `part` of one."""

    part: bool = False


@frozen
class Granted:
    """Marks a command's field that only the referee may fill, such as an advantage or a modifier.

    A seat must ask for any value but the default, and no bot gives itself one.
    """


DEFAULT_LENGTH = Length(200)

Name = Annotated[str, Length(60)]
"""A name of up to 60 characters."""
Prose = Annotated[str, Length(2_000)]
"""Free text of up to 2,000 characters."""

Named = Annotated[str, Refers()]
"""The name of a thing that has a sheet, or that the game's `names` hook lists."""
Part = Annotated[str, Refers(part=True)]
"""The name of an item, a tag or a status, as a sheet labels it."""
Words = Annotated[str, Library()]
"""Text that is nobody's name, even if somebody is called the same."""
