import random
from hashlib import blake2b

import pytest

from tests.replays.sources.builders import die, keys, message, nedb, roll


def throws(count, seed):
    return random.Random(seed).choices(range(1, 7), k=count)


@pytest.fixture
def new(load):
    """How many rolls each of several lists adds, imported one after another."""

    def new(*lists):
        known, added = set(), []
        for faces in lists:
            fresh = list(load("\n".join(map(str, faces)), sides=6).rolls.unseen(known))
            known |= {one.key for one in fresh}
            added.append(len(fresh))
        return added

    return new


@pytest.mark.parametrize("length", [1, 5, 39, 40, 41, 150])
def test_a_longer_copy_adds_only_its_new_throws(new, length):
    faces = throws(200, 1)
    assert new(faces[:length], faces[:length], faces, faces) == [length, 0, 200 - length, 0]


def test_a_list_that_grows_a_little_at_a_time(new):
    faces = throws(60, 1)
    assert new(*(faces[:length] for length in range(6, 61, 6))) == [6] * 10


def test_unrelated_lists_that_begin_alike_are_both_kept_whole(new):
    assert new([3, 1, 4, *throws(500, 1)], [3, 1, 4, *throws(500, 2)]) == [503, 503]
    assert new([3, 1, 4], [3, 1, 5]) == [3, 3]


def test_throws_that_really_repeat_are_all_kept(new):
    assert new([6] * 100, [6] * 130) == [100, 30]


def test_a_copy_that_starts_later_or_was_corrected(new):
    faces = throws(300, 1)
    assert new(faces[:200], faces[120:]) == [200, 100]
    assert new(faces, [*faces[:150], faces[150] % 6 + 1, *faces[151:]]) == [300, 1]


def test_a_table_keeps_its_keys_when_a_spreadsheet_saves_it(load):
    first = load("time,who,die,face\n2024-03-25T20:05:31Z,Ash,d20,7\n")
    again = load("Time;Who;Die;Face;Note\r\n25.03.2024 20:05;Ash;D20;7;ouch\r\n", name="copy.csv")
    other = load("time,who,die,face\n2024-04-01T20:05:31Z,Ash,d20,7\n")
    assert keys(first) == keys(again) != keys(other)


def test_a_foundry_key_is_the_digest_of_its_id_and_faces(load):
    """Campaigns store keys, so a change here would import every roll a second time."""
    history = load(nedb(message("abc", roll(die(20, 7), die(6, 2)))))
    assert keys(history) == {blake2b(b"abc|6:2 20:7", digest_size=8).hexdigest()}
