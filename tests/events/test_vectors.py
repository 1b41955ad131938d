from pathlib import Path

import pytest

from legendlog import Campaign
from legendlog.engine.dice.stream import Stream, commitment
from legendlog.events.chain import START, seal
from legendlog.events.codec import Undecodable, decode_event
from legendlog.events.common import NoteMade
from tests import logs

VECTORS = Path(__file__).parents[1] / "reference" / "vectors.jsonl"


def test_the_stream_gives_the_vectors_dice_and_offsets():
    lines = logs.load(VECTORS)
    seeds = [line["data"]["seed"] for line in lines if "seed" in line["data"]]
    seeds = {commitment(bytes.fromhex(seed)): bytes.fromhex(seed) for seed in seeds}
    for line in lines:
        data = line["data"]
        if line["type"] == "session.opened":
            promised = {"seeded": data["commitment"], "secret": data["secret_commitment"]}
            streams = {source: Stream(seeds[p]) for source, p in promised.items() if p in seeds}
        stream = streams[data.get("source", "seeded")]
        assert data.get("offset", stream.offset) == stream.offset
        if (line["type"], line["v"]) == ("dice.stirred", 1):
            stream.stir_the_old_way(data["text"])
        for each in streams.values() if (line["type"], line["v"]) == ("dice.stirred", 2) else ():
            each.stir(data["text"])
        dice = data.get("dice", [])
        assert [[sides, stream.die(sides)] for sides, _ in dice] == dice


@pytest.mark.parametrize("gm", [True, False])
def test_the_vectors_chain_and_dice_verify_but_are_no_campaign(gm):
    found = Campaign.open(VECTORS, gm=gm).verify()
    seen = (line["data"] for line in logs.load(VECTORS) if gm or "salt" not in line)
    dice = sum(len(data.get("dice", [])) for data in seen)
    assert (found.chain.status, found.chain.checked) == ("passed", 30)
    assert found.dice.checked == dice
    assert (found.rules.first_bad, found.dice.first_bad) == (1, 2)  # no campaign, and no command


def test_new_lines_hash_as_the_vectors_do():
    expected = logs.load(VECTORS)
    assert logs.rechained(logs.load(VECTORS)) == expected
    awkward = NoteMade('Zoë 🎲 "\\ \t \x7f \u2028')
    previous = START.hash
    for record in seal(START, [(awkward, False), (awkward, True)], "2026-01-01T20:00:00Z"):
        assert record.hash == logs.hash_of(previous, record.document())
        assert (
            record.hash == logs.hash_of(previous, record.withheld().document()) or not record.secret
        )
        previous = record.hash


@pytest.mark.parametrize(
    ("wire", "version", "data"),
    [
        ("dice.stirred", 1, {"text": "a", "offset": 2.9}),
        ("dice.stirred", 1, {"text": "a", "offset": "2"}),
        ("dice.stirred", 1, {"text": "a", "offset": True}),
        ("dice.stirred", 1, {"text": 1, "offset": 2}),
        ("dice.stirred", 1, {"text": "a"}),
        ("dice.stirred", 1, {"text": "a", "offset": 2, "extra": 0}),
        ("dice.stirred", 3, {"text": "a", "offset": 2}),
        ("session.opened", 1, {"chosen": "false"}),
        ("dice.rolled", 1, {"source": "loaded", "dice": []}),
        ("dice.rolled", 1, {"source": "seeded", "dice": [[6, 1, 1]]}),
        ("dice.rolled", 1, {"source": "seeded", "dice": ""}),
        ("dice.eaten", 1, {}),
    ],
)
def test_decoding_is_strict(wire, version, data):
    with pytest.raises(Undecodable):
        decode_event(wire, version, data)
