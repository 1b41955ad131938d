"""Roll20's chat copied as text: `Name: rolling 2d6`, then each face on a line, then `= 7`."""

import re
import unicodedata
from collections.abc import Iterator

from legendlog.replays.sources.dates import named_date
from legendlog.replays.sources.entries import Entry, text
from legendlog.replays.sources.roll20_dice import TERM, UNMATCHED, Shown, add_shown
from legendlog.replays.sources.source import Source, Unreadable

SIGN = re.compile(r"\brolling\s[^\n]{1,300}\n\s{0,50}[-+*/\d{(a-z]{0,30}\(", re.I)
STAMP = re.compile(r"([A-Z][a-z]+ \d\d?, \d{4} )?\d\d?:\d\d ?[AP]M", re.I)
SPEAKER = re.compile(r"([^:]{1,60}):(?:\s|$|(?=rolling |\(To )|(?<=\):))\s*", re.I)
WHISPER = re.compile(r"\((To|From) ([^()]*(?:\(GM\))?)\):?\s*", re.I)
SUM = re.compile(r"(?:floor|ceil|round|abs|[-+*/%(){},.\d\s]|\[[^\[\]]*\])++")
GROUP = re.compile(r"\(\n([^()]*)\)")
GROUP_ON_ONE_LINE = re.compile(r"\(([^()]*)\)")
MAX_ROLL_LINES = 10_000
TALK = "lines of table talk, or of sheet rolls, which paste without their faces"


def entries(source: Source) -> Iterator[Entry]:
    speaker, time, whispering = None, None, False
    entry, formula = None, ""
    body: list[str] = []
    for number, raw in enumerate(source.lines(), 1):
        line = (raw if raw.isascii() else _plain(raw)).strip()
        if not line:
            continue
        if entry is not None:
            if body and (body[-1] == "=" or (line[0] == "=" and line != "=")):
                add_shown(entry, formula, line.lstrip("= "), _groups(body, formula))
                yield entry
                entry = None
                continue
            in_table = bool(body) and "t[" in formula and "rolling " not in line
            if (line == "=" or in_table or SUM.fullmatch(line)) and len(body) < MAX_ROLL_LINES:
                body.append(line)
                continue
            entry.skipped.append(UNMATCHED if "(" in body else TALK)
            yield entry
            entry = None
        if stamp := STAMP.match(line):
            time = named_date(stamp[0]) or time
            line = line[stamp.end() :].lstrip()
        if not WHISPER.match(line) and (name := SPEAKER.match(line)) and not _is_roll(line):
            speaker, whispering, line = text(name[1]), False, line[name.end() :]
        if whisper := WHISPER.match(line):
            speaker = text(whisper[2]) if whisper[1].lower() == "from" else speaker
            whispering, line = True, line[whisper.end() :]
        found = Entry(f"line {number}", time=time, speaker=speaker, secret=whispering)
        if _is_roll(line):
            entry, formula, body = found, line[len("rolling ") :], []
        elif line:
            found.skipped.append(TALK)
            yield found
    if entry is not None:
        if body or TERM.match(formula):
            raise Unreadable(f"it is cut off in the middle of the roll at {entry.place}")
        yield entry


def _plain(line: str) -> str:
    return unicodedata.normalize("NFC", line).replace("\xa0", " ").replace("−", "-")


def _is_roll(line: str) -> bool:
    return line[:8].lower() == "rolling "


def _groups(body: list[str], formula: str) -> list[list[Shown]]:
    joined = "\n".join(body)
    if groups := GROUP.findall(joined):
        # Faces and plus signs take turns, but Fate dice are themselves signs, with none between.
        fate = "df" in formula.lower()
        return [
            [(face, None) for face in lines if face != "+" or (fate and _all_signs(lines))]
            for group in groups
            if (lines := group.splitlines())
        ]
    if not TERM.search(formula.lower()):
        return []
    return [
        [(face.strip(), None) for face in group.split("+")]
        for group in GROUP_ON_ONE_LINE.findall(joined)
    ]


def _all_signs(lines: list[str]) -> bool:
    return set(lines) <= {"+", "-", "0"}
