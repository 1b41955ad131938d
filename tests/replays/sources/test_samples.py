import json
from collections import Counter

import pytest

from legendlog.replays.fairness import Thrown, Unrecorded, assess
from legendlog.replays.sources import Options, read

FILES = {
    "foundry/v0.7-chat.db": None,
    "foundry/v9-messages.db": None,
    "foundry/v10-messages.db": None,
    "foundry/v11-messages": None,
    "roll20/archive.html": None,
    "roll20/pasted.txt": None,
    "tables/transcribed.csv": None,
    "tables/d20-a.txt": 20,
    "tables/d20-b.txt": 20,
    "tables/d6-a.txt": 6,
    "tables/d6-b.txt": 6,
}


@pytest.mark.parametrize("name", FILES)
def test_a_sample_gives_the_right_dice_and_verdict(samples, name):
    expected = json.loads((samples / "expected.json").read_text())[name]
    history = read(samples / name, Options(sides=FILES[name]))
    rolls = list(history.rolls)
    report = assess(
        (Thrown(d.sides, d.face, r.speaker, r.session) for r in rolls for d in r.dice),
        (Unrecorded(m.sides, m.count, m.speaker, m.session) for m in history.missing),
    )

    sizes = {die: {"n": found.n, "sum": found.sum} for die, found in report.by_size.items()}
    assert sizes == expected["by_size"]
    assert history.summary.dice == expected["dice"]
    hidden = expected.get("dice_in_hidden_messages", 0)
    assert sum(len(roll.dice) for roll in rolls if roll.secret) == hidden
    assert history.open_summary.dice == expected["dice"] - hidden
    assert sum(gap.count for gap in history.missing) == expected.get("d20_rows_without_a_face", 0)
    assert max(Counter(roll.key for roll in rolls).values()) == 1
    times = [roll.time for roll in rolls if roll.time]
    assert times == sorted(times)

    if "verdict" in expected:
        (found,) = report.by_size.values()
        assert found.verdict == report.verdict == expected["verdict"]
        if "p" in expected:
            assert found.p == pytest.approx(expected["p"], rel=0.005)
            assert found.chi_square == pytest.approx(expected["chi_square"], rel=0.001)
    else:
        assert report.verdict in ("no evidence of bias", "too few rolls")
