"""Diagnostics, silent until asked for. They name commands and counts, never their content."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LOGGER = logging.getLogger("legendlog")


def trace(what: str, **facts: object) -> None:
    if _LOGGER.isEnabledFor(logging.DEBUG):
        import structlog

        processors: list[structlog.typing.Processor] = [
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "event"]),
        ]
        structlog.wrap_logger(_LOGGER, processors=processors).debug(what, **facts)


@contextmanager
def diagnostics_shown() -> Iterator[None]:
    handler = logging.StreamHandler(sys.stderr)
    _LOGGER.addHandler(handler)
    _LOGGER.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        _LOGGER.setLevel(logging.NOTSET)
        _LOGGER.removeHandler(handler)
