"""The seeded stream of dice. docs/log-and-dice.md gives the algorithm."""

import hmac
from hashlib import sha256

_BLOCK = 32


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def named_seed(name: str) -> bytes:
    return sha256(name.encode()).digest()


class Stream:
    __slots__ = ("_block", "_index", "_key", "offset")

    def __init__(self, seed: bytes) -> None:
        self._rekey(hmac.digest(seed, b"legendlog/dice/1", "sha256"))

    def _rekey(self, key: bytes) -> None:
        self._key = key
        self._index = -1
        self._block = b""
        self.offset = 0
        """Bytes read since the last stir. Setting it moves there."""

    def stir(self, text: str) -> None:
        message = b"\x01" + self.offset.to_bytes(8) + text.encode()
        self._rekey(hmac.digest(self._key, message, "sha256"))

    def _byte(self) -> int:
        offset = self.offset
        self.offset = offset + 1
        if offset // _BLOCK != self._index:
            self._index = offset // _BLOCK
            self._block = hmac.digest(self._key, b"\0" + self._index.to_bytes(8), "sha256")
        return self._block[offset % _BLOCK]

    def die(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour low faces. Fewer than half
        # of all values are, so these loops end.
        if sides <= 256:
            limit = 256 - 256 % sides
            while (value := self._byte()) >= limit:
                pass
            return value % sides + 1
        width = ((sides - 1).bit_length() + 7) // 8
        limit = 256**width - 256**width % sides
        while (value := int.from_bytes([self._byte() for _ in range(width)])) >= limit:
            pass
        return value % sides + 1

    def roll(
        self, sides: int, count: int = 1, values: tuple[int, ...] | None = None
    ) -> tuple[int, ...]:
        if count == 1:
            return (self.die(sides),)
        return tuple([self.die(sides) for _ in range(count)])
