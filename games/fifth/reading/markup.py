"""Turns Markdown, HTML and text copied from a PDF into plain lines."""

import html
import re
import unicodedata

TITLE = "\x01"
"""The mark before a line that was seen to start with the name of a trait or an action."""
HEADING = "\x02"
"""The mark before a heading. Alone, it is the end of the frame around a block."""

_SIGNS = {
    "-?\xad?[\u2010\u2011]+|[−–‒]": "-",
    "\xad\n": "-\n",
    r"\x1b\[[\d;]*m": "",
    "[’‘ʼ]": "'",
    "⁄": "/",
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]": "",
}
_MARKUP = {
    r"</?(?:b|strong)>": "**",
    r"<h[1-6]\b[^<>]*>": "\n# ",
    r"</?(?:br|p|div|tr|li|hr|h[1-6]|table)\b[^<>\n]*>": "\n",
    r"</t[dh]>": " ",
    r"<[a-z/!][^<>]*>": "",
    r';\{"diceNotation"[^{}]*\}': "",
    r"!\[[^\[\]]*\]\([^()]*\)": "",
    r"\[([^\[\]]*)\]\([^()]*\)": r"\1",
    r"\\(?:page|column)\w*|\{\{[\w,-]*|\[!\w+\]": "",
}
_BOLD_TITLE = r"[*_]{2,6}(?![\d-]+\.[*_])[^*_:]{2,120}(?:\.[*_]{2,6}|[*_]{2,6}\.)"


def plain_signs(text: str) -> str:
    """Text without ligatures, typographic signs and invisible characters."""
    text = unicodedata.normalize("NFKC", text.replace("\t\r", " "))
    text = "\n".join(text.splitlines())
    for signs, plain in _SIGNS.items():
        text = re.sub(signs, plain, text)
    return text


def plain_lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold something, each with its number in `text`."""
    lines: list[tuple[int, str]] = []
    framed = False
    for number, source in enumerate(plain_signs(text).split("\n"), 1):
        quoted = source.lstrip().startswith(">")
        if source.strip() == "}}" or (framed and not source.strip()):
            lines.append((number, HEADING))
        framed = quoted
        if not source.strip():
            continue
        for markup, plain in _MARKUP.items():
            source = re.sub(markup, plain, source, flags=re.IGNORECASE)
        for part in plain_signs(html.unescape(source)).split("\n"):
            if line := _plain(part):
                lines.append((number, line))
    return lines


def _plain(line: str) -> str:
    line = re.sub(r"^[>\s]*(?:[-*•] +(?!\d+(?:\)|$| [a-z])))?", "", line)
    mark = HEADING if line.startswith("#") else TITLE if re.match(_BOLD_TITLE, line) else ""
    line = " ".join(re.sub(r"[*_`\\]", "", re.sub(r"\||::", " ", line.strip("# "))).split())
    return mark + line if re.search(r"\w", line) else ""


def joined(lines: list[str]) -> str:
    """Wrapped lines as one, with the words that were split at a line's end made whole."""
    text = re.sub(r"(?<![\w-])([A-Za-z]{2,30})-\n(?=[a-z])", r"\1", "\n".join(lines))
    text = re.sub(r"(?<=\w-)\n(?=[A-Za-z])", "", text).replace("\n", " ")
    return re.sub(r" (?=[.,:](?!\d))", "", text).strip()
