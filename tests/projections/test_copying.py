import pickle
from collections import defaultdict
from typing import Any

import pytest
from attrs import define, field, frozen

from legendlog.engine.declaring.registry import game_named
from legendlog.projections.copying import copy_of
from legendlog.testing import Given


def changeable(value):
    """The identity of every object in a state that could be changed in place."""
    inner = value.values() if isinstance(value, dict) else value
    if hasattr(value, "__attrs_attrs__"):
        inner = [getattr(value, each.name) for each in value.__attrs_attrs__]
    elif not isinstance(value, dict | list | set | tuple):
        return set()
    own = {id(value)} if type(value).__hash__ is None else set()
    return own.union(*map(changeable, inner))


@pytest.mark.parametrize("game", ["rising", "mist", "lamashtu", "freeform"])
def test_a_copy_is_equal_and_shares_nothing_that_can_change(game):
    state = Given(game, *game_named(game).opening).state
    state.common.prepared.clear()
    copy = copy_of(state)
    assert copy == pickle.loads(pickle.dumps(state))
    assert changeable(state) and changeable(state).isdisjoint(changeable(copy))


@frozen
class Pouch:
    coins: list[int]


@define
class Odd:
    anything: Any
    pouch: Pouch | None
    piles: dict[str, list[int]] = field(factory=lambda: defaultdict(list))


def test_what_an_outsiders_annotations_leave_open_is_copied_too():
    state = Odd({"a": [1]}, Pouch([2]))
    copy = copy_of(state)
    for pile in (copy.anything["a"], copy.pouch.coins, copy.piles["new"]):
        pile.append(9)
    assert state == Odd({"a": [1]}, Pouch([2]))
