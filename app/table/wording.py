"""Words for screens, from declarations and messages that were also written for typed lines."""

import inspect
import re

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import Text, item_of, shapes, shown
from legendlog.events.errors import BadInput

_SENTENCES = re.compile(r"(?<=[.?])\s+(?=[A-Z`])")
_FOR_THE_REFEREE = re.compile(r"`(help|legendlog|session|ruling|secret|reveal)\b|--gm\b")
_BRACKETS = re.compile(r"(“[^”]*”)| \((?:[^()]|\([^()]*\))*\)(?=[.,])")
_PLACEHOLDER = re.compile(r"\b[A-Z]{3,}\b")
_EXAMPLE = ", as in"
_QUOTED = re.compile("“[^”]*”")


def described(cls: type[Command]) -> tuple[str, str]:
    """The first sentence of a command's help, and the rest, less any that speak of typed lines."""
    sentences = re.split(r"(?<=\.) ", " ".join((inspect.getdoc(cls) or "").split()))
    first, *rest = [each for each in sentences if "`" not in each] or [""]
    return first.rstrip("."), " ".join(rest)


def label_of(cls: type, field: str) -> str:
    """The words above a field in a form."""
    if label := shown(cls, field).label:
        return label
    if isinstance(item := item_of(shapes(cls)[field]), Text):
        spec = cls.spec if issubclass(cls, Command) else None
        if spec and field == "who" and (spec.joins or spec.enters == field):
            return "name"
        if item.called and item is shapes(cls)[field]:
            return item.called.noun
    return field.replace("_", " ")


def without_brackets(text: str) -> str:
    """What the table is waiting for, less the lines to type that end its sentences in brackets."""
    return _BRACKETS.sub(lambda found: found[1] or "", text)


def for_seat(problem: str) -> str:
    """A refusal without the advice that only the referee can take."""
    cause, *advice = _SENTENCES.split(problem)
    useful = [sentence for sentence in advice if not _FOR_THE_REFEREE.search(sentence)]
    return problem if useful == advice else " ".join([cause, *useful, "Ask the referee."])


def _is_a_line(text: str, campaign: Campaign) -> bool:
    if _PLACEHOLDER.search(_QUOTED.sub("", text)):
        return True
    try:
        return bool(campaign.parse(without_brackets(f"{text.rstrip('.')}.")[:-1], None))
    except BadInput:
        return False


def without_lines(problem: str, campaign: Campaign) -> str:
    """A refusal, less its advice on what to type, which is of no use in a form.

    A line stands in backticks, or follows a colon. The first sentence is the cause, and is kept.
    """
    waiting = campaign.reader.game.projector.waiting(campaign.projection().state) if problem else ""
    kept: list[str] = []
    for sentence in _SENTENCES.split(problem):
        words, colon, rest = sentence.partition(": ")
        if sentence in waiting:
            kept.append(without_brackets(sentence))
        elif colon and ("`" in rest or words.endswith(_EXAMPLE) or _is_a_line(rest, campaign)):
            kept += [] if kept else [f"{words.removesuffix(_EXAMPLE)}."]
        elif not (kept and "`" in sentence):
            kept.append(sentence.replace("`", ""))
    return " ".join(kept)
