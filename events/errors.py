"""The errors that a user can cause. Each message is complete and meant to be shown as it is."""

import re

_PASSWORD = re.compile(r"(:/+[^\s:/@]*:)\S+(?=@)|(password=)[^\s&]+", re.IGNORECASE)


class LegendlogError(Exception):
    """The base of every error that is not a bug in legendlog."""


class BadInput(LegendlogError):
    """A file, an option or a line cannot be used."""

    def __str__(self) -> str:
        # Messages repeat what was typed, which may be a database URL in the wrong place.
        return _PASSWORD.sub(r"\1\2***", super().__str__())


class Refused(BadInput):
    """A line or a command was turned down, and nothing changed."""


class Replaced(BadInput):
    """An open campaign's file is gone, or no longer holds all that it did. Nothing was written."""


class GameError(BadInput):
    """A game's own code is at fault, and not the log or the line."""


class Damaged(LegendlogError):
    """A log cannot be read past some point."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(seq, problem)
        self.seq = seq
        self.problem = problem

    def __str__(self) -> str:
        return f"The log is damaged at event {self.seq}: {self.problem}."


class Screened(Refused):
    """A rule needs figures that the state lacks, since they are hidden from the players."""

    def __init__(self, who: str) -> None:
        super().__init__(f"That depends on the figures of {who}, which only the referee knows.")
