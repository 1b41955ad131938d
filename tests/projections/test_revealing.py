"""A view that takes in revealed events is the one that had them all along."""

from random import Random

import pytest
from attrs import define, field, frozen

from legendlog.events.base import Event
from legendlog.projections.state import State
from legendlog.projections.view import Misfit, View


@define
class Pile(State):
    things: list[int] = field(factory=list)


@frozen
class Put(Event):
    thing: int
    on: int | None = None

    def apply(self, state):
        state.things.append(self.thing)
        if self.on is not None:
            state.things.index(self.on)


def view_of(seqs, more=()):
    view = View({Put: Put.apply, **dict(more)}, Pile(None), 1)
    for seq in seqs:
        view.checkpoint(0)
        view.take(seq, Put(seq))
    return view


@pytest.mark.parametrize(
    "order", [sorted, reversed, lambda seqs: Random(1).sample(seqs, len(seqs))]
)
@pytest.mark.parametrize("hidden", [range(2, 900, 29), range(870, 900)])
def test_revealed_events_stand_in_their_own_places(hidden, order):
    shown = [seq for seq in range(2, 900) if seq not in hidden]
    view = view_of(shown)
    for seq in order(hidden):
        view.checkpoint(0)
        view = view.including({seq: Put(seq)})
        shown = sorted([*shown, seq])
        assert view.state.things == view.logged_state().things == shown
        assert view.state_before(seq).things == [each for each in shown if each < seq]


@pytest.mark.parametrize("first", [3, 10])
def test_a_reveal_that_does_not_fit_changes_nothing(first):
    view = view_of([2, 6, 7])
    with pytest.raises(Misfit):
        view.including({first: Put(first), first + 1: Put(first + 1, on=99)})
    assert view.state.things == view.logged_state().things == [2, 6, 7]


@frozen
class Mark(Event):
    thing: int
    commutes = True

    def apply(self, state):
        state.common.notes[str(self.thing)] = []


def test_an_event_that_commutes_is_there_from_its_own_place_on():
    view = view_of(range(10, 1300), {Mark: Mark.apply})
    view = view.including({5: Mark(5)}).including({7: Put(7)}).including({8: Mark(8)})
    assert view.state.things == [7, *range(10, 1300)] and view.state == view.logged_state()
    assert [[*view.state_before(seq).common.notes] for seq in (5, 8, 900)] == [
        [],
        ["5"],
        ["5", "8"],
    ]
