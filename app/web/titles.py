"""A campaign's title is kept in its file's name, and so follows the file wherever it is copied."""

import re
import unicodedata

from legendlog.events.errors import BadInput

_MOST_LETTERS = 80
_MOST_BYTES = 180
"""A file's name holds 255, and that of a backup is longer than its campaign's."""
_TO_FULL_WIDTH = 0xFEE0
# Windows keeps a few names for devices, and a Mac hides a file that starts with a dot.
_UNFIT = re.compile(
    r'[<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?:\.|$)).',
    re.IGNORECASE,
)
_WIDE = re.compile("[＜＞：＂／＼｜？＊]|^[．ＡＣＬＮＰａｃｌｎｐ]")


def stem_for(title: str) -> str:
    """The name of a title's file. What a name cannot hold becomes its full-width twin."""
    title = unicodedata.normalize("NFC", " ".join(title.split())).removesuffix(".legend")
    if not title or any(unicodedata.category(each) in ("Cc", "Cs") for each in title):
        raise BadInput("A campaign needs a name that can be printed.")
    stem = _UNFIT.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), title)
    if len(stem) > _MOST_LETTERS or len(stem.encode()) > _MOST_BYTES:
        raise BadInput("That name is too long for a campaign. Choose a shorter one.")
    return stem


def title_in(stem: str) -> str:
    """The title that a file's name stands for. One such as `long-road` is read as words."""
    words = _WIDE.sub(lambda found: chr(ord(found[0]) - _TO_FULL_WIDTH), stem)
    if " " not in words:
        words = re.sub("[_-]" if words.islower() else "_", " ", words)
    words = " ".join(words.split())
    return words[:1].upper() + words[1:]


def same_name(one: str, other: str) -> bool:
    """Whether Windows or a Mac would take two names for one file."""
    return len({unicodedata.normalize("NFC", name).casefold() for name in (one, other)}) == 1
