"""A channel's webhook: reading its address, and sending it one message.

The address is a secret, so no message here repeats it, nor any error that might.
"""

import os
import re
from contextlib import closing, suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Literal, NamedTuple

import orjson

from legendlog.events.errors import BadInput

if TYPE_CHECKING:
    from http.client import HTTPResponse

_ADDRESS = (
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(\d{1,20}/[\w-]{20,200})/?(?:\?(?:wait=\w+&?)?(thread_id=\d{1,20})?(?:&wait=\w+)?)?"
)
_PATIENCE_SECONDS = 10
_UNSTATED_WAIT_SECONDS = 5
_LONGEST_WAIT_SECONDS = 86_400
_LARGEST_ANSWER = 65_536
_SUPPRESS_EMBEDS = 4


class Answer(NamedTuple):
    """What became of a message, and how many seconds must pass before the next."""

    fate: Literal["posted", "limited", "unreached", "doubtful", "refused", "gone"]
    wait: float = 0


def path_of(address: str) -> str:
    """Where on Discord's own host to post, for an address as it was pasted."""
    if not (found := re.fullmatch(_ADDRESS, address.strip().strip("<>\"'"), re.ASCII)):
        raise BadInput(
            "That is not a Discord webhook's address, which starts with "
            "https://discord.com/api/webhooks/. In the channel's settings, choose Integrations, "
            "Webhooks, and Copy Webhook URL."
        )
    return "&".join(filter(None, (f"/api/v10/webhooks/{found[1]}?wait=true", found[2])))


def _seconds(*stated: object) -> float:
    """The longest of the waits that can be read."""
    waits = [float(str(each)) for each in stated if re.fullmatch(r"\d+(\.\d+)?", str(each))]
    return min(max(waits, default=_UNSTATED_WAIT_SECONDS), _LONGEST_WAIT_SECONDS)


def _answer(response: "HTTPResponse") -> Answer:
    status, header = response.status, response.getheader
    if status == 429:
        stated = None
        with suppress(orjson.JSONDecodeError, AttributeError):
            stated = orjson.loads(response.read(_LARGEST_ANSWER)).get("retry_after")
        return Answer("limited", _seconds(stated, header("Retry-After")))
    spent = header("X-RateLimit-Remaining") == "0"
    wait = _seconds(header("X-RateLimit-Reset-After")) if spent else 0
    if status in (401, 403, 404):
        return Answer("gone")
    return Answer("posted" if status < 300 else "refused" if status < 500 else "doubtful", wait)


def send(path: str, text: str) -> Answer:
    """Unlike other clients, this one follows no redirect and logs no address."""
    from http.client import HTTPConnection, HTTPException, HTTPSConnection

    port = os.environ.get("LEGENDLOG_DISCORD_PORT")
    client, host = (
        (HTTPConnection, f"127.0.0.1:{int(port)}") if port else (HTTPSConnection, "discord.com")
    )
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot (legendlog, {version('legendlog')})",
    }
    with closing(client(host, timeout=_PATIENCE_SECONDS)) as connection:
        try:
            connection.connect()
        except OSError:
            return Answer("unreached")
        try:
            connection.request("POST", path, orjson.dumps(message), headers)
            return _answer(connection.getresponse())
        except (OSError, HTTPException):
            return Answer("doubtful")
