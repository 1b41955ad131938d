"""Cutting a line into words, numbers, signs and quoted text."""

import re
import sys
from typing import NamedTuple

from legendlog.engine.inputs.names import plain

_TOKEN = re.compile(
    r"""
      (?P<comment> \#(?=\s|$) | (?<=\s)\#(?!\d) | ^\# )
    | " (?P<straight> (?:[^"]|"")* ) " (?!")
    | [“„«] (?P<curly> [^“„«”»"]* ) [”“»"]
    | ['‘] (?P<single> (?: (?!\W['‘][^\s,:]) . )+? ) ['’] (?=[\s,:]|$)
    | (?P<thousands> [0-9]{1,3} (?:,[0-9]{3})+ ) (?= \s+ [^\W\d] )
    | [-+−–]? [0-9]+ (?= [\s,/↓↑] | $ )
    | [-+−–—,/=↓↑]
    | :(?=\s|$) | [^\s,=]+? (?= :(?:\s|$) )
    | [^\s,=]+
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    text: str
    key: str
    """For comparing with a template's words. Quoted text has none."""
    start: int
    end: int

    @property
    def quoted(self) -> bool:
        return not self.key


def tokens(line: str, start: int = 0, end: int = sys.maxsize) -> list[Token]:
    """The tokens before any comment. `#12` is not one, so that it can name an event."""
    found = []
    for piece in _TOKEN.finditer(line, start, end):
        if piece.lastgroup == "comment":
            break
        if piece.lastgroup == "thousands":
            found.append(Token(piece[0], piece[0].replace(",", ""), *piece.span()))
        elif piece.lastgroup:
            text = piece[piece.lastgroup].replace('""', '"')
            found.append(Token(text, "", *piece.span()))
        else:
            found.append(Token(piece[0], plain(piece[0]) or piece[0], *piece.span()))
    return found


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
