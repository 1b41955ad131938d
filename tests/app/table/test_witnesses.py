"""Which phone is asked to stir a roll, and what becomes of its answer."""

import pytest

from legendlog.engine.dice.witnessing import Answer, Question
from legendlog.table import Phone, Witnesses

QUESTION = Question(7, "ab" * 32, "cd" * 32)
TEXT = "5a" * 16
ASH, BRYN = Phone("first link", "a" * 16), Phone("second link", "b" * 16)


@pytest.fixture
def seats():
    return {ASH.owner: "Ash", BRYN.owner: "Bryn"}


@pytest.fixture
def witnesses(seats, monkeypatch):
    monkeypatch.setattr("legendlog.table.witnesses.PATIENCE_SECONDS", 0.01)
    return Witnesses(lambda owner: seats.get(owner, ""))


def wake(witnesses, phone, answers=True):
    """It gives the questions that the phone took."""
    taken = []

    def ring():
        if question := witnesses.take(phone):
            taken.append(question)
            if answers:
                witnesses.answer(phone, question.digest, TEXT)

    witnesses.listen(phone, ring)
    return taken


def test_one_phone_is_asked_and_it_is_the_rollers_own(witnesses):
    assert witnesses.ask(QUESTION) is None
    ash, bryn = wake(witnesses, ASH), wake(witnesses, BRYN)
    assert witnesses.ask(QUESTION, roller="Ash") == Answer("Ash", ASH.id, TEXT)
    assert (ash, bryn) == ([QUESTION], [])
    assert witnesses.ask(QUESTION, roller="Cor")
    assert len(ash + bryn) == 2


def test_a_silent_phone_is_not_waited_for_until_it_listens_again(witnesses):
    silent = wake(witnesses, ASH, answers=False)
    assert [witnesses.ask(QUESTION), witnesses.ask(QUESTION)] == [None, None]
    assert (silent, witnesses.seats()) == ([QUESTION], [])
    wake(witnesses, ASH)
    assert witnesses.ask(QUESTION).witness == "Ash"


def test_no_second_phone_is_tried_and_a_slow_one_gives_way(witnesses):
    bryn = wake(witnesses, BRYN)
    wake(witnesses, ASH, answers=False)
    assert (witnesses.ask(QUESTION, roller="Ash"), bryn) == (None, [])
    wake(witnesses, ASH, answers=False)
    assert witnesses.ask(QUESTION).witness == "Bryn"


def test_two_tabs_of_one_browser_get_one_question_between_them(witnesses):
    tabs = wake(witnesses, ASH), wake(witnesses, ASH)
    assert witnesses.ask(QUESTION)
    assert sorted(map(len, tabs)) == [0, 1]


@pytest.mark.parametrize(("phone", "digest"), [(BRYN, QUESTION.digest), (ASH, "ef" * 32)])
def test_an_answer_from_another_seat_or_to_another_question_is_ignored(witnesses, phone, digest):
    witnesses.listen(ASH, lambda: witnesses.answer(phone, digest, TEXT))
    assert witnesses.ask(QUESTION) is None


def test_a_phone_is_awake_between_polls_but_not_once_it_leaves_or_loses_its_seat(witnesses, seats):
    for phone in (ASH, BRYN):
        witnesses.listen(phone, print)
    witnesses.hang_up(ASH, print, returning=True)
    witnesses.hang_up(BRYN, print)
    seats[ASH.owner] = "Wren"
    assert witnesses.seats() == ["Wren"]
    del seats[ASH.owner]
    assert witnesses.seats() == []
