"""Keys that tell whether a roll was imported before.

A roll in a message with an id is known by that id and its faces. Pasted chat, tables and lists
have no ids, and one throw looks like any other, so there a roll is known by the run of `WINDOW`
rolls that ends with it; the rolls of the opening run are known by that run and their position.
Unrelated files do not share a run that long, and a later copy shares nearly all of them.

Keys are stored in campaigns, so nothing here may change.
"""

from array import array
from collections.abc import Container, Iterable, Sequence
from hashlib import blake2b

from legendlog.replays.sources.history import Die

WINDOW = 40
MARK = 8


def mark(context: str, dice: Iterable[Die]) -> bytes:
    """A digest of one roll, whatever the order in which a format lists its dice."""
    faces = " ".join([f"{sides}:{face}" for sides, face, _ in sorted(dice)])
    return blake2b(f"{context}|{faces}".encode(errors="replace"), digest_size=MARK).digest()


def written(key: int) -> str:
    return f"{key:016x}"


def by_id(marks: bytes) -> Sequence[int]:
    starts = range(0, len(marks), MARK)
    return _distinct(array("Q", (int.from_bytes(marks[at : at + MARK]) for at in starts)))


def by_run(marks: bytes) -> Sequence[int]:
    span = WINDOW * MARK
    keys = array("Q", _opening(marks[:span]))
    keys.extend(_digest(marks[at : at + span]) for at in range(MARK, len(marks) - span + 1, MARK))
    return _distinct(keys)


def seen_in_runs(keys: Sequence[int], opening: bytes, known: Container[str]) -> bytearray:
    """Flag each roll that lies in a known run.

    That recognises more than the rolls' own keys do: a copy that starts later, one with a
    correction in the middle, and one that was shorter than a run when it was first imported.
    """
    seen = bytearray(len(keys))
    for length in range(1, len(opening) // MARK + 1):
        if written(_digest(opening[: length * MARK])) in known:
            seen[:length] = b"\1" * length
    for index in range(WINDOW - 1, len(keys)):
        if written(keys[index]) in known:
            seen[index - WINDOW + 1 : index + 1] = b"\1" * WINDOW
    return seen


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest())


def _opening(run: bytes) -> list[int]:
    early = [_digest(run + bytes([position])) for position in range(len(run) // MARK - 1)]
    return [*early, _digest(run)] if run else []


def _distinct(keys: "array[int]") -> Sequence[int]:
    """Add 1 to the second of two equal keys, 2 to the third, and so on, in place."""
    import numpy as np

    view = np.frombuffer(keys, dtype=np.uint64)
    ordered = np.sort(view)
    repeats = dict.fromkeys(np.unique(ordered[1:][ordered[1:] == ordered[:-1]]).tolist(), 0)
    if repeats:
        for index, key in enumerate(keys):
            if key in repeats:
                keys[index] = (key + repeats[key]) % 2**64
                repeats[key] += 1
    return keys
