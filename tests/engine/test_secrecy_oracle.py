"""The conformance test's oracle notices a policy that goes wrong in each of the known ways."""

import pytest

from legendlog.engine.playing import expanding, revealing, secrecy
from legendlog.events.references import texts
from legendlog.projections.projection import Retractions
from legendlog.testing import conformance

ONE, TWO = '"xqbbbbbb"', '"xqcccccc"'


def plays(*lines):
    conformance(
        "rising", opening=("party from nobodies", *lines), examples=0, steps=1, shrink=False
    )


def forget_what_was_taken_back(monkeypatch):
    monkeypatch.setattr(Retractions, "of", lambda self, seq: None)


def forget_what_is_gone(monkeypatch):
    monkeypatch.setattr(secrecy, "unknown_names", secrecy.hidden_names)


def publish_prepared_notes(monkeypatch):
    step_of = expanding.step_of
    monkeypatch.setattr(expanding, "step_of", lambda command, private: step_of(command, False))


def reveal_every_secret_of_a_command(monkeypatch):
    monkeypatch.setattr(revealing._Choice, "_still_hidden", lambda self, things: set())


def seal_by_spelling(monkeypatch):
    def refers(events, unknown, parts):
        return any(text.value in unknown for event in events for text in texts(event))

    monkeypatch.setattr(secrecy, "_any_refers", refers)


def seal_whatever_follows_a_secret(monkeypatch):
    monkeypatch.setattr(secrecy, "_any_refers", lambda *_: True)


@pytest.mark.parametrize(
    ("fault", "lines", "found"),
    [
        (
            forget_what_was_taken_back,
            ("secret npc Orm", f"Orm holds {ONE}", "undo", 'reveal "Orm"'),
            "gives away",
        ),
        (
            forget_what_is_gone,
            (f"secret obstacle {ONE} monster 1", f"{ONE} leaves", f'note on {ONE}: "back"'),
            "gives away",
        ),
        (
            publish_prepared_notes,
            ("prepare npc Orm", f"prepare note on Orm: {ONE}", "bring in Orm"),
            "gives away",
        ),
        (
            reveal_every_secret_of_a_command,
            (
                *(f"secret npc {ONE}", f"secret npc {TWO}", f"{ONE} gains 2 silver"),
                *(f"{ONE} gives 1 silver to {TWO}", f"reveal {ONE}"),
            ),
            "gives away",
        ),
        (
            seal_by_spelling,
            (f"secret npc {ONE}", 'ash gains "Zzz"'),
            "if the secrets are",
        ),
        (seal_whatever_follows_a_secret, ("secret npc Orm", "ash rolls savvy"), "nothing hidden"),
    ],
)
def test_a_faulty_policy_is_caught(monkeypatch, fault, lines, found):
    plays(*lines)
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        plays(*lines)
