"""The errors that a user can cause. Each message is complete and meant to be shown as it is."""


class LegendlogError(Exception):
    """The base of every error that is not a bug in legendlog."""


class BadInput(LegendlogError):
    """A file, an option or a line cannot be used."""


class Refused(BadInput):
    """A line or a command was turned down, and nothing changed."""


class Damaged(LegendlogError):
    """A log cannot be read past some point."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(seq, problem)
        self.seq = seq
        self.problem = problem

    def __str__(self) -> str:
        return f"The log is damaged at event {self.seq}: {self.problem}."
