"""Diagnostics, silent until asked for. They name commands and counts, never their content."""

import logging
import sys

_LOGGER = logging.getLogger("legendlog")


def trace(what: str, **facts: object) -> None:
    if _LOGGER.isEnabledFor(logging.DEBUG):
        import structlog

        processors: list[structlog.typing.Processor] = [
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "event"]),
        ]
        structlog.wrap_logger(_LOGGER, processors=processors).debug(what, **facts)


def show_diagnostics() -> None:
    _LOGGER.handlers = [logging.StreamHandler(sys.stderr)]
    _LOGGER.setLevel(logging.DEBUG)
