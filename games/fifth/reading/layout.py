"""Finds the blocks among plain lines, and splits each into its fields, traits and actions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import Factory, define

from legendlog.games.fifth.reading.markup import HEADING, TITLE, joined
from legendlog.games.fifth.reading.terms import ATTACK, SIZE, pattern
from legendlog.kit import Refused

Lines = list[tuple[int, str]]

_ARMOR = r"(?:armou?r class|ac)\b"
_LABEL = (
    rf"{_ARMOR}|hit points|hp|initiative|speed|saving throws|saves|skills|gear|senses|languages"
    r"|(?:damage |condition )?(?:resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies))"
    r"|challenge(?: rating)?|cr|proficiency(?: bonus)?|habitat|treasure"
)
_SAME_LABELS = {
    "armor class": "ac",
    "armour class": "ac",
    "hit points": "hp",
    "saving throws": "saves",
    "challenge": "cr",
    "challenge rating": "cr",
}
_SECTION = (
    r"(?:bonus |legendary |lair |mythic |villain )?actions?|reactions?|(?:special )?traits"
    r"|regional effects|description"
)
_KIND = rf"{SIZE}(?: or {SIZE})? [a-z]"
_WORD = r"[A-Z][\w'/-]{0,30}"
_SMALL = "of|the|and|or|with|in|to|from|on|an?|for|by|at|into|&"
_NOTE = r"(?: ?\([^()]{1,80}\)){0,2}"
_NAME = rf"{_WORD}(?:,? (?:(?:{_SMALL}) ){{0,2}}{_WORD}){{0,5}}{_NOTE}"
_LEAD_IN = (
    r"[^:]{0,60}\b(?:hit|miss|failures?|more|success|trigger|response|throw|attack|roll|will|each"
    r"|uses|day|cantrips|spells)\b[^:\w]?:|cantrips"
)
"""Words before a colon that belong within an action, and so are not the name of a new one."""
_FURNITURE = (
    r"(?:page )?\d+(?: of \d+)?|(?:\d+ )?system reference document[\d. ]*|not for resale\..*"
    r"|(?:\d+ )?(?:chapter|appendix|part) \w{1,4}\b[^.]*|(?-i:\d+ [A-Z ]{4,}|[A-Z ]{4,} \d+)"
)


@define
class Paragraph:
    """A trait or an action as it was written. What opens a section has no title."""

    section: str
    title: str
    lines: list[str]

    @property
    def prose(self) -> str:
        return joined(self.lines)


@define
class Written:
    """A block in its parts, none of which is understood yet."""

    name: str
    where: str
    kind: str
    fields: dict[str, str] = Factory(dict)
    paragraphs: list[Paragraph] = Factory(list)


def with_breaks(lines: Lines) -> Lines:
    """The lines, with the breaks put back in any that holds a whole block."""
    whole = pattern(rf"\b{_ARMOR}:? \d.{{1,120}}?\b(?:hit points|hp):? \d.{{1,200}}?\bstr\b")
    return [
        (number, part.strip())
        for number, line in lines
        for part in (_broken(line) if whole.search(line) else [line])
        if part.strip()
    ]


def _broken(line: str) -> list[str]:
    capital = "(?=(?-i:[A-Z]))"
    head = rf"(?=(?-i:[A-Z])[^.]{{1,100}}? {_ARMOR}:? \d+ )(?={_KIND})"
    line = pattern(rf"(?:^|(?<=\. ))([^.]{{1,60}}?) {head}").sub(r"\n\n\1\n", line)
    lines = []
    for block in line.split("\n\n"):
        end = pattern(r"\b(?:challenge|cr):? [\d/]+(?: \([^()]{1,60}\))?").search(block)
        fields, body = (block[: end.end()], block[end.end() :]) if end else (block, "")
        lines += pattern(rf" {capital}((?:{_LABEL})\b)").sub(r"\n\1", fields).split("\n")
        body = pattern(r"^ (proficiency bonus \+\d+)").sub(r"\1\n", body)
        body = pattern(
            rf"{capital}\b({_SECTION}) (?=(?-i:{_NAME}\. |The |Legendary Action U))"
        ).sub(r"\n\1\n", body)
        lines += re.sub(
            rf"([.:]|(?<= )(?!(?:{_SMALL}) )[a-z]+) (?={_NAME}\. )", r"\1\n", body
        ).split("\n")
    return lines


def starts(lines: Lines) -> list[int]:
    """The index of each line that gives a block's armor class, with its hit points close by."""
    return [
        at
        for at, (_, line) in enumerate(lines)
        if pattern(rf"{_ARMOR}:?(?:$| ?\d+\b(?![,;.] (?:hp|\d+ hit|and)\b))").match(line)
        and not line.startswith("ac:")
        and any(
            pattern(r"(?:hit points|hp):?(?:$| ?\d)").match(near) for _, near in lines[at : at + 6]
        )
    ]


def blocks_in(lines: Lines, where: str) -> Iterator[Written]:
    """Each block. What stands under a heading that is not one of its own is passed over."""
    tops = [_top(lines, start, where) for start in starts(lines)]
    for (top, start), (end, _) in pairwise([*tops, (len(lines), 0)]):
        number, name = lines[top]
        name = _name(name)
        kind = joined([line.lstrip(HEADING) for _, line in lines[top + 1 : start]])
        written = Written(name, f"{where}, {name:.60} (line {number})", kind)
        rest = "\n".join(line for _, line in lines[start:end])
        # A title is looked for within one line, and its note may have been wrapped.
        parts = re.sub(
            rf"(?m)^({_NAME} \([^()\n]{{1,80}})\n(?=[^()\n]{{1,80}}\)\.)", r"\1 ", rest
        ).split("\n")
        _read_paragraphs(written, parts[_read_fields(written, parts) :])
        yield written


def _top(lines: Lines, start: int, where: str) -> tuple[int, int]:
    """The index of the name above an armor class, and above the size and type if there are any."""
    above = range(start - 1, max(start - 5, -1), -1)
    kind = next((at for at in above if pattern(_KIND).match(lines[at][1].lstrip(HEADING))), start)
    top = kind - 1
    while top >= 0 and pattern(rf"{HEADING}|\d+|legacy.*|learn more").fullmatch(lines[top][1]):
        top -= 1
    if top < 0 or len(_name(lines[top][1])) > 60 or lines[top][1].endswith("."):
        raise Refused(
            f"{where}, line {lines[kind][0]}: this stat block has no name. "
            "Put one of up to 60 characters on a line above it."
        )
    return top, start


def _name(line: str) -> str:
    name = line.lstrip(HEADING + TITLE)
    return " ".join(map(str.capitalize, name.split())) if name.isupper() else name


def _read_fields(written: Written, lines: list[str]) -> int:
    """Fill in the fields, and give the number of lines that they take."""
    fields: dict[str, list[str]] = {}
    label, taken = "ac", 0
    for line in lines:
        labelled = pattern(rf"({_LABEL})(?![a-z])[:.]?(.*)").match(line.lstrip(TITLE))
        title = _title(line, with_colon="cr" in fields and "scores" in fields)
        is_field = labelled and not (title and title[1] and title[0] != labelled[1])
        if _section(line) or (title and not is_field):
            break
        taken += 1
        if labelled:
            label, line = labelled[1].lower(), labelled[2]
            label = _SAME_LABELS.get(label, label)
            if label in fields and label in ("ac", "hp", "cr"):
                raise Refused(f"{written.where}: “{labelled[1]}” is there twice.")
        if "scores" not in fields and (first := pattern(r"\bstr(?:ength)?(?![a-z])").search(line)):
            fields.setdefault(label, []).append(line[: first.start()])
            label, line = "scores", line[first.start() :]
        if not (labelled or label in ("ac", "hp", "cr", "scores", "initiative")) and (
            pattern(_FURNITURE).fullmatch(line)
        ):
            continue
        fields.setdefault(label, []).append(line.lstrip(HEADING))
    heads = pattern(r"(?:\b(?:ability|score|mod|save)\b ?){2,}")
    written.fields = {
        label: heads.sub("", joined(parts)).strip() for label, parts in fields.items()
    }
    return taken


def _section(line: str) -> str | None:
    words = line.lstrip(HEADING).strip(":- ").lower()
    return words.removesuffix("s") if pattern(_SECTION).fullmatch(words) else None


def _title(line: str, with_colon: bool = True) -> tuple[str, str] | None:
    """The name and the rest, if a line could be the first of a trait or an action."""
    found = (
        re.match(rf"{TITLE}((?:[^.(]|\([^()]{{0,80}}\)){{1,150}})\.(.*)", line)
        or re.match(rf"{HEADING}?(?:\d{{1,2}}\. )?({_NAME})[.!](?: |$)(.*)", line)
        or pattern(rf"([^.:]{{2,80}})[.:] ({ATTACK}.*)").match(line)
    )
    if with_colon and not found and not pattern(_LEAD_IN).match(line):
        found = re.match(rf"({_NAME}): ([A-Z].*)", line)
    return (found[1].strip(), found[2].strip()) if found else None


def _read_paragraphs(written: Written, lines: list[str]) -> None:
    current = Paragraph("trait", "", [])
    paragraphs, lists_spells, is_outside = [current], False, False
    for line in lines:
        section, title = _section(line), _title(line)
        last = current.lines[-1] if current.lines else "."
        if section == "description" or (line.startswith(HEADING) and not (section or title)):
            is_outside = True
            continue
        if is_outside and pattern(rf"{_ARMOR}:? \d").match(line):
            break
        # A block that was cut by a page or a picture goes on at its next section or attack.
        is_outside &= not (section or (title and pattern(ATTACK).match(title[1])))
        if is_outside:
            continue
        if section:
            current = Paragraph(section.removeprefix("special "), "", [])
        elif title and (
            line.startswith((TITLE, HEADING))
            or last.endswith((".", "!", ":"))
            or (lists_spells and title[1])
            or pattern(ATTACK).match(title[1])
        ):
            current = Paragraph(current.section, title[0], [title[1]])
        else:
            if not pattern(_FURNITURE).fullmatch(line):
                current.lines.append(line.lstrip(TITLE))
            lists_spells |= bool(pattern(r"at will|/day|slots?\)").search(line))
            continue
        paragraphs.append(current)
        lists_spells = False
    written.paragraphs = [each for each in paragraphs if each.title or each.prose]
