"""Parsing one message's HTML."""

import re
from typing import TYPE_CHECKING

from legendlog.replays.sources.source import MAX_DEPTH, too_deep

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

# Tags that need no end tag do not nest.
TAG = re.compile(r"<(/?)(?!(?:br|hr|img|input|li|p|td|tr|option)\b)[a-z]", re.I)
FEW_TAGS = 1_000


def parse(markup: str, place: str) -> "LexborHTMLParser":
    """An HTML parser's time grows with the square of the depth, so the depth is checked first."""
    from selectolax.lexbor import LexborHTMLParser

    if markup.count("<") > FEW_TAGS:
        depth = 0
        for tag in TAG.finditer(markup):
            depth = max(0, depth - 1) if tag[1] else depth + 1
            if depth > MAX_DEPTH:
                raise too_deep(place)
    return LexborHTMLParser(markup)


def classes(node: "LexborNode") -> list[str]:
    return (node.attributes.get("class") or "").split()
