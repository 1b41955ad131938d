"""Receipts as people paste and type them. The page meets the same cases in test_proof.py."""

import pytest

from legendlog import Campaign
from legendlog.events.errors import BadInput
from tests import forgeries, logs

PASTED = (
    "Sam, 21:04: here you go {seq}:{digits}",
    "[31/12/2026, 21:04:59] Sam: {seq}:{digits}. See you at 7:30!",
    "sam_the_great_1987 - Today at 9:04 PM\r\n> Receipt `{seq}:{digits}`\r\n",
    "\ufeff#{seq}\u00a0:\u00a0{digits}",
    "{seq}\uff1a\u200b{digits}thanks",
    "{seq}:\n{digits}",
)


def slips(receipt, places=range(31)):
    """The receipt with one slip. Without its last digit it would still be right."""
    seq, digits = receipt.split(":")
    typed = set()
    for at in places:
        before, digit, following, after = digits[:at], digits[at], digits[at + 1], digits[at + 2 :]
        wrong = "1" if digit == "0" else "0"
        for middle in (wrong + following, "o" + following, following, following + digit):
            typed.add(before + middle + after)
        typed.add(before + wrong + digits[at:])
    numbers = int(seq) - 1, int(seq) + 1, seq[:-1], f"{seq}0"
    return [
        *(f"{seq}:{each}" for each in sorted(typed) if not digits.startswith(each)),
        *(f"{number}:{digits}" for number in numbers),
        f"Sam, 21:04: {digits}",
    ]


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    path = tmp_path_factory.mktemp("receipts") / "tale.jsonl"
    with forgeries.honest(path.with_suffix(".legend")) as campaign:
        campaign.export(path)
    with Campaign.open(path) as campaign:
        yield campaign


@pytest.mark.parametrize("text", PASTED)
def test_a_receipt_is_read_out_of_its_chat_line(kept, text):
    seq, digits = kept.receipt().split(":")
    found = kept.verify([text.format(seq=seq, digits=digits)])
    assert (found.ok, found.receipts) == (True, 1)


def test_any_one_slip_looks_mistyped(kept):
    for typed in slips(kept.receipt(), (0, 1, 15, 24, 30)):
        with pytest.raises(BadInput, match=f"looks mistyped: the log's own is {kept.receipt()}"):
            kept.verify([typed])


def test_the_command_does_not_pass_or_accuse(kept, cli):
    ran = cli("verify", kept.source.name, "--receipt", slips(kept.receipt())[0])
    assert ran.status != 0
    assert "looks mistyped" in ran.err
    assert "rewritten" not in ran.out + ran.err


def test_a_slip_does_not_excuse_a_rewritten_log(kept, tmp_path):
    lines = logs.load(tmp_path / kept.source.name)
    early = slips(f"10:{lines[9]['hash'][:32]}")[0]
    lines[-1]["time"] = "1999-01-01T00:00:00Z"
    with Campaign.open(logs.save(tmp_path / "new.jsonl", forgeries.finished(lines))) as forged:
        for text in (kept.receipt(), f"{early}\n{kept.receipt()}", slips(kept.receipt())[0]):
            assert "rewritten" in forged.verify([text]).chain.problem
