"""Who may come to the live table. A link is the only key, and lasts while the server runs."""

import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256
from ipaddress import ip_address
from typing import Literal, NamedTuple

from attrs import frozen


class Holder(NamedTuple):
    role: Literal["referee", "viewers", "seat"]
    seat: str = ""

    @property
    def gm(self) -> bool:
        return self.role == "referee"

    @property
    def title(self) -> str:
        return self.seat or self.role.capitalize()


REFEREE, VIEWERS = Holder("referee"), Holder("viewers")


@frozen
class Link:
    holder: Holder
    url: str


def _digest(token: str) -> bytes:
    """Tokens are looked up by their hash, so the time that it takes tells nothing of them."""
    return sha256(token.encode(errors="replace")).digest()


class Links:
    def __init__(self, base: str, announce: Callable[[Link], None]) -> None:
        self._base, self._announce = base, announce
        self._holders: dict[bytes, Holder] = {}
        self.current: dict[Holder, Link] = {}
        self.replace(REFEREE)
        self.replace(VIEWERS)

    def holder(self, token: str) -> Holder | None:
        return self._holders.get(_digest(token))

    def replace(self, holder: Holder) -> Link:
        token = secrets.token_urlsafe(18)
        others = {key: known for key, known in self._holders.items() if known != holder}
        self._holders = others | {_digest(token): holder}
        link = self.current[holder] = Link(holder, f"{self._base}/{token}/")
        self._announce(link)
        return link

    def seat(self, names: Iterable[str]) -> None:
        for name in names:
            if (holder := Holder("seat", name)) not in self.current:
                self.replace(holder)


def own_address() -> str:
    """This machine's likeliest address on the home network. Routers hand out 192.168 the most."""
    import ifaddr

    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else "127.0.0.1"
