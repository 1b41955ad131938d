"""Who may come to the live table. A link is the only key, and lasts until it is replaced."""

import secrets
import socket
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from hashlib import sha256
from ipaddress import ip_address
from typing import Literal, NamedTuple

from attrs import frozen

from legendlog.events.errors import BadInput
from legendlog.events.links import LinkStore
from legendlog.events.log import Location

MADE_FOR = "file"
"""Kept among the tokens: the name of the file. It tells a campaign from a copy of it."""


class Holder(NamedTuple):
    role: Literal["referee", "viewers", "invitation", "seat"]
    seat: str = ""

    @property
    def gm(self) -> bool:
        return self.role == "referee"

    @property
    def title(self) -> str:
        return self.seat or self.role.capitalize()


REFEREE, VIEWERS, INVITATION = Holder("referee"), Holder("viewers"), Holder("invitation")


@frozen
class Link:
    holder: Holder
    url: str

    @property
    def token(self) -> str:
        return self.url.split("/")[-2]


def digest(token: str) -> bytes:
    """Tokens are looked up by their hash, so the time that it takes tells nothing of them."""
    return sha256(token.encode(errors="replace")).digest()


def new_token() -> str:
    return secrets.token_urlsafe(18)


def stored_tokens(location: Location) -> dict[str, str]:
    with closing(LinkStore.open(location)) as store:
        return store.tokens()


class Links:
    """One thread changes them, by replacing whole dicts, so that another may read them.

    A seat's token is stored under its character's origin, and opens nothing while there is no such
    character. `afresh` is for a copy of a file, which must not answer to the original's links.
    """

    def __init__(
        self,
        location: Location,
        base: str,
        announce: Callable[[Link], None],
        standing: tuple[Holder, ...],
        afresh: bool = False,
    ) -> None:
        self._location, self._base, self._announce = location, base, announce
        self._standing = {holder: str(holder.role) for holder in standing}
        self._tokens = {} if afresh else stored_tokens(location)
        self._holders: dict[bytes, Holder] = {}
        self._afresh = afresh
        self.seats: dict[str, str] = {}
        """Each seat's origin, by its name."""
        self.current: dict[Holder, Link] = {}
        self.unsaved = ""
        """Why the links will end with this run, if they will."""

    def holder(self, token: str) -> Holder | None:
        return self._holders.get(digest(token))

    def stored_proposals(self) -> str:
        with closing(LinkStore.open(self._location)) as store:
            return "" if self._afresh else store.proposals()

    def store_proposals(self, text: str) -> None:
        with closing(LinkStore.open(self._location)) as store:
            store.keep_proposals(text)

    def _keys(self) -> dict[Holder, str]:
        return self._standing | {Holder("seat", name): key for name, key in self.seats.items()}

    def _store(self, tokens: Mapping[str, str]) -> None:
        with closing(LinkStore.open(self._location)) as store:
            name = ascii(store.path.name) if store.path else ""
            store.keep({**tokens, MADE_FOR: name}, only=self._afresh)
        self._afresh = False

    def _issue(self) -> None:
        tokens = {holder: self._tokens[key] for holder, key in self._keys().items()}
        before = self.current
        self._holders = {digest(token): holder for holder, token in tokens.items()}
        self.current = {h: Link(h, f"{self._base}/{token}/") for h, token in tokens.items()}
        for holder, link in self.current.items():
            if before.get(holder) != link:
                self._announce(link)

    def seat(self, seats: dict[str, str]) -> None:
        """These are the characters now."""
        if self.current and seats == self.seats:
            return
        self.seats = seats
        if new := {key: new_token() for key in self._keys().values() if key not in self._tokens}:
            self._tokens |= new
            try:
                self._store(new)
            except BadInput as error:
                self.unsaved = str(error)
        self._issue()

    def replace(self, holder: Holder) -> None:
        """If the new one cannot be stored this fails, or the old would be back after a restart."""
        if key := self._keys().get(holder):
            token = new_token()
            if not self.unsaved or key in stored_tokens(self._location):
                self._store({key: token})
            self._tokens[key] = token
            self._issue()


def own_address() -> str:
    """This machine's address on its default route, which a virtual machine's network is not."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # This only looks up the route, and sends nothing. The address is reserved for examples.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return _likeliest_address()


def _likeliest_address() -> str:
    """For a network with no way out, such as the laptop's own hotspot. Most use 192.168."""
    import ifaddr

    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else "127.0.0.1"
