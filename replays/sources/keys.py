"""Keys that tell whether a roll was imported before.

A roll in a message with an id is known by that id and its faces. Pasted chat, tables and lists
have no ids, and one throw looks like any other, so there a roll is known by the run of `WINDOW`
rolls that ends with it; the rolls of the opening run are known by that run and their position.
Unrelated files do not share a run that long, and a later copy shares nearly all of them. A table
may also have been sorted, so its keys add a digest of their whole session, in no order.

Keys are stored in campaigns, so nothing here may change.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from math import comb
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WINDOW = 40
MARK = 8
FEWEST_TALLIES = 10_000
PART = re.compile("[0-9a-f]{16}")


@lru_cache(maxsize=4096)
def mark(context: str, dice: tuple[tuple[int, int, bool], ...], lost: tuple[int, ...]) -> bytes:
    """A digest of one roll, whatever the order in which a format lists its dice."""
    faces = [f"{sides}:{face}" for sides, face, _ in sorted(dice)] + [f"{n}:?" for n in lost]
    written = f"{context}|{' '.join(faces)}".encode(errors="replace")
    return blake2b(written, digest_size=MARK).digest()


def by_id(marks: bytes) -> Sequence[int]:
    starts = range(0, len(marks), MARK)
    return _distinct(array("Q", (int.from_bytes(marks[at : at + MARK]) for at in starts)))


def by_run(marks: bytes) -> Sequence[int]:
    span = WINDOW * MARK
    keys = array("Q", _opening(marks[:span]))
    keys.extend(_digest(marks[at : at + span]) for at in range(MARK, len(marks) - span + 1, MARK))
    return _distinct(keys)


def unordered(marks: bytes, named: bool) -> int | None:
    """A session's digest. None if it has no name or date, and others could well tally the same."""
    import numpy as np

    kinds, counts = np.unique(np.frombuffer(marks, ">u8"), return_counts=True)
    spread = min(len(kinds), WINDOW) - 1
    if not named and comb(len(marks) // MARK + spread, spread) < FEWEST_TALLIES:
        return None
    return _digest(b"session" + np.repeat(kinds, counts).astype(">u8").tobytes())


class Known:
    """The keys that a campaign holds, packed, since there may be millions."""

    def __init__(self, keys: Iterable[str]) -> None:
        import numpy as np

        parts = (int(part, 16) for key in keys for part in PART.findall(key))
        self._sorted = np.sort(np.fromiter(parts, np.uint64))

    def among(self, keys: Sequence[int]) -> "NDArray[np.bool_]":
        import numpy as np

        wanted = np.asarray(keys, np.uint64)
        return self._sorted.searchsorted(wanted, "right") > self._sorted.searchsorted(wanted)

    def in_runs(self, keys: Sequence[int], opening: bytes) -> "NDArray[np.bool_]":
        """Flag each roll that lies in a known run.

        That recognises more than the rolls' own keys do: a copy that starts later, one with a
        correction in the middle, and one that was shorter than a run when it was first imported.
        """
        ends = self.among(keys)
        ends[: WINDOW - 1] = False
        seen = ends.copy()
        for back in range(1, WINDOW):
            seen[:-back] |= ends[back:]
        starts = [_digest(opening[:end]) for end in range(MARK, len(opening) + 1, MARK)]
        for last in self.among(starts).nonzero()[0]:
            seen[: last + 1] = True
        return seen


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest())


def _opening(run: bytes) -> list[int]:
    early = [_digest(run + bytes([position])) for position in range(len(run) // MARK - 1)]
    return [*early, _digest(run)] if run else []


def _distinct(keys: "array[int]") -> Sequence[int]:
    """Add 1 to the second of two equal keys, 2 to the third, and so on, in place."""
    import numpy as np

    ordered = np.sort(np.frombuffer(keys, dtype=np.uint64))
    repeats = dict.fromkeys(np.unique(ordered[1:][ordered[1:] == ordered[:-1]]).tolist(), 0)
    if repeats:
        for index, key in enumerate(keys):
            if key in repeats:
                keys[index] = (key + repeats[key]) % 2**64
                repeats[key] += 1
    return keys
