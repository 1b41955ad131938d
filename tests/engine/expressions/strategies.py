"""Expressions as text, small enough for every roll of them to be listed."""

from hypothesis import reject
from hypothesis import strategies as st

from legendlog.engine.expressions import parse
from legendlog.events.errors import Refused


def joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map(
        "".join
    )


def parsed(text):
    try:
        return parse(text)
    except Refused:
        reject()


conditions = st.sampled_from(["1", "2", "=3", "=-1", "<2", "<=0", ">1", ">=3"])
selects = joined(["kh", "kl", "dh", "dl"], ["", "2", "1", "3", "0"])


def terms(redraws=("!", "ro", "rr")):
    suffix = selects | joined(list(redraws), st.just("") | conditions)
    return joined(
        ["3", "2", "", "4", "0"],
        ["d3", "d2", "d4", "dF", "d{2,0,2}", "d{5,-2}"],
        st.lists(suffix, max_size=4).map("".join),
        st.just("") | joined(["cs"], conditions),
    )


def expressions(dice, max_leaves):
    return st.recursive(
        dice | st.sampled_from(["2", "7", "0"]),
        lambda inner: (
            joined(inner, ["+", "-", "*", "/"], inner)
            | joined(["(", "-("], inner, [")", ")[cold iron]"])
        ),
        max_leaves=max_leaves,
    )
