"""Reading the JSON of a Foundry actor, whatever its system."""

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from attrs import define, field

from legendlog.games.mist.terms import BOXES
from legendlog.kit import BadInput, numbered, read_text, structure

LARGEST_ACTOR = 20_000_000
_MOST_TAGS = 500
_LONGEST_NOTE = 2_000
_SNIFFED = 65_536
_SIGN_OF_AN_ACTOR = re.compile(rb'"type"\s*:\s*"(?:hero|challenge|litm-[a-z-]+|theme|themebook)"')
_WHOLE_LINES = re.compile(rb'\}\r?\n\s*\{"')
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_LINK = re.compile(r"@(?:(?:action|banner)\[([^\[\]]*)\]|\w+\[[^\[\]]*\])(?:\{([^{}]*)\})?")
_SECRET = re.compile(
    r"""<section\b(?![^<>]*\sclass=["'](?:[^"'<>]*\s)?revealed[\s"'])"""
    r"[^<>]*\bsecret\b[^<>]*>(.*?)(?:</section>|$)",
    re.S,
)


def _plain_text(html: str) -> str:
    text = unescape(_MARKUP.sub(" ", _LINK.sub(lambda link: link[2] or link[1] or "", html)))
    return " ".join(_CONTROL.sub(" ", _BOLD.sub(r"\1", text)).split())


def as_notes(*texts: str) -> list[str]:
    return [part for text in texts for part in wrap(text, _LONGEST_NOTE)]


def cut_to(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


class Node:
    """A value in the file, read as the kind expected. What is absent reads as empty."""

    def __init__(self, value: object, place: str) -> None:
        self.value, self.place = value, place

    def _check(self, kind: type, expected: str) -> None:
        if self.value is not None and not isinstance(self.value, kind):
            raise BadInput(
                f"{self.place.rstrip('.')} should be {expected}, not {self.value!r:.40}."
            )

    def __getitem__(self, key: str) -> "Node":
        self._check(dict, "a record")
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Node(value, f"{self.place}{key}.")

    def __iter__(self) -> Iterator["Node"]:
        """Foundry's forms sometimes save a list as a record with numbers for keys."""
        items = self.value
        if isinstance(items, dict) and all(key.isdigit() for key in items):
            items = list(items.values())
        else:
            self._check(list, "a list")
        for n, item in enumerate(items if isinstance(items, list) else (), 1):
            yield Node(item, f"{self.place}{n}.")

    @property
    def text(self) -> str:
        self._check(str, "text")
        return _plain_text(_SECRET.sub(" ", str(self.value or "")))

    @property
    def secret(self) -> str:
        """The parts of a text that Foundry's editor marks as secret, which `text` leaves out."""
        self._check(str, "text")
        return _plain_text(" ".join(_SECRET.findall(str(self.value or ""))))

    @property
    def whole(self) -> str:
        return f"{self.text} {self.secret}".strip()

    def titled(self, name: str = "name", text: str = "description") -> str:
        return ": ".join(filter(None, (self[name].text, self[text].text)))

    def of_type(self, key: str, *kinds: str) -> list["Node"]:
        """Its items or its effects of those types, in the order that its sheet has them."""
        found = [each for each in self[key] if each["type"].text in kinds]
        return sorted(found, key=lambda each: n if isinstance(n := each["sort"].value, int) else 0)

    @property
    def boxes(self) -> tuple[int, ...]:
        return tuple(sorted({min(n, BOXES) for n, box in enumerate(self, 1) if box.on}))

    @property
    def on(self) -> bool:
        self._check(bool, "true or false")
        return bool(self.value)

    def marks(self, most: int) -> int:
        return max(0, min(most, structure(self.value or 0, int, self.place.rstrip("."))))


class Found(NamedTuple):
    """A tag or, with boxes, a status."""

    name: str
    scratched: bool = False
    single_use: bool = False
    hidden: bool = False
    helps: bool | None = None
    boxes: tuple[int, ...] = ()
    limit: str = ""


def engine_tags(tags: Iterable[Node]) -> Iterator[Found]:
    """mist-engine's. A status has the tier of its markings, or else of its value in old files."""
    for tag in tags:
        tier = tag["value"].marks(BOXES)
        boxes = tag["markings"].boxes if tag["markings"].value else (tier,) * bool(tier)
        is_status = tag["isStatus"].on or (tag["isStatus"].value is None and tier)
        if not (tag["planned"].on or tag["expired"].on or (is_status and not boxes)):
            helps = None if tag["positive"].value is None else tag["positive"].on
            yield Found(tag["name"].text, tag["burned"].on, helps=helps, boxes=boxes)


def v2_tag(name: Node, system: Node) -> Found:
    hidden = system["isHidden"].on or system["hidden"].on
    flags = system["isScratched"].on, system["isSingleUse"].on, hidden
    return Found(name.text, *flags, None, system["tiers"].boxes, system["limitId"].text)


def v2_effects(owner: Node, *kinds: str) -> Iterator[Found]:
    for effect in owner.of_type("effects", *kinds):
        found = v2_tag(effect["name"], effect["system"])
        if not effect["disabled"].on and (found.boxes or "status" not in effect["type"].text):
            yield found


@define
class Gathering:
    """An actor's tags. Foundry lets two share a name, so the second is numbered."""

    where: Path
    taken: list[Found] = field(factory=list)

    def take(self, tags: Iterable[Found]) -> list[Found]:
        start = len(self.taken)
        for tag in (tag for tag in tags if tag.name):
            if len(self.taken) == _MOST_TAGS:
                raise BadInput(f"{self.where} has more than the limit of {_MOST_TAGS} tags.")
            name = numbered(cut_to(tag.name, 115), (each.name for each in self.taken))
            self.taken.append(tag._replace(name=name))
        return self.taken[start:]

    def names(self, tags: Iterable[Found]) -> tuple[str, ...]:
        return tuple(tag.name for tag in self.take(tags))


def read_actor(path: Path) -> object:
    """The file's JSON if it could be an actor, which is one record where a chat log is many."""
    try:
        with path.open("rb") as file:
            start = file.read(_SNIFFED).removeprefix(b"\xef\xbb\xbf").lstrip()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    if not start.startswith(b"{") or _WHOLE_LINES.search(start):
        return None
    try:
        return json.loads(read_text(path, LARGEST_ACTOR))
    except RecursionError as error:
        raise BadInput(f"{path} is cut off or damaged: it nests too deeply.") from error
    except (json.JSONDecodeError, BadInput) as error:
        if not _SIGN_OF_AN_ACTOR.search(start):
            return None
        if isinstance(error, BadInput):
            raise
        raise BadInput(
            f"{path} is a Foundry actor, but it is cut off or damaged at line {error.lineno} "
            f"({error.msg}). Export it again."
        ) from error
