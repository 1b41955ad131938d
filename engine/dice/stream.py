"""The seeded stream of dice. docs/log-and-dice.md gives the algorithm."""

import hmac
from hashlib import sha256

_BLOCK = 32


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def named_seed(name: str) -> bytes:
    return sha256(name.encode()).digest()


def _hmac(key: bytes, message: bytes) -> bytes:
    """HMAC-SHA256. `hmac.digest` spends longer in setting up."""
    padded = (key if len(key) <= 64 else sha256(key).digest()).ljust(64, b"\0")
    inner = sha256(padded.translate(hmac.trans_36) + message).digest()
    return sha256(padded.translate(hmac.trans_5C) + inner).digest()


class Stream:
    __slots__ = ("_at", "_block", "_first_key", "_key", "_start")

    def __init__(self, seed: bytes) -> None:
        self._key = self._first_key = _hmac(seed, b"legendlog/dice/1")
        self._load(0)

    def _load(self, index: int) -> None:
        self._block = _hmac(self._key, b"\0" + index.to_bytes(8))
        self._start, self._at = index * _BLOCK, 0

    @property
    def offset(self) -> int:
        """Bytes read since the last stir. Setting it moves there."""
        return self._start + self._at

    @offset.setter
    def offset(self, offset: int) -> None:
        self._load(offset // _BLOCK)
        self._at = offset % _BLOCK

    def stir(self, text: str) -> None:
        self._key = _hmac(self._first_key, b"\x02" + text.encode())
        self._load(0)

    def stir_the_old_way(self, text: str) -> None:
        message = b"\x01" + self.offset.to_bytes(8) + text.encode()
        self._key = _hmac(self._key, message)
        self._load(0)

    def _byte(self) -> int:
        if self._at == _BLOCK:
            self._load(self._start // _BLOCK + 1)
        self._at += 1
        return self._block[self._at - 1]

    def die(self, sides: int) -> int:
        width = ((sides - 1).bit_length() + 7) >> 3 or 1
        # Values past the last whole multiple of `sides` would favour low faces. Fewer than half
        # of all values are, so the loop ends.
        span = 1 << 8 * width
        while True:
            value = self._byte()
            for _ in range(1, width):
                value = value << 8 | self._byte()
            if value < span - span % sides:
                return value % sides + 1

    def roll(
        self, sides: int, count: int = 1, values: object = None, numbered: bool = False
    ) -> tuple[int, ...]:
        """`count` times `die`, with short cuts for small dice while the block lasts."""
        at, block, limit = self._at, self._block, 256 - 256 % sides
        if count == 1 and at < _BLOCK and (value := block[at]) < limit:
            self._at = at + 1
            return (value % sides + 1,)
        if count == 2 and at + 1 < _BLOCK and block[at] < limit > block[at + 1]:
            self._at = at + 2
            return block[at] % sides + 1, block[at + 1] % sides + 1
        faces: tuple[int, ...] = ()
        while count and at < _BLOCK and limit:
            if (value := block[at]) < limit:
                faces += (value % sides + 1,)
                count -= 1
            at += 1
        self._at = at
        if count:
            faces += tuple([self.die(sides) for _ in range(count)])
        return faces
