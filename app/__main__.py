"""The `legendlog` program."""

import gc
import os
import signal
import sys
import threading


def main() -> None:
    program = os.getpid()

    def stop(number: int, _: object) -> None:
        """Leave by an exception, so that no draft or half-made campaign stays behind."""
        if os.getpid() != program:
            os._exit(128 + number)
        signal.signal(number, signal.SIG_IGN)
        # A pool's thread fails noisily when its workers get the same signal.
        threading.excepthook = lambda _: None
        sys.exit(128 + number)

    for number in signal.valid_signals():
        asks_to_stop = getattr(number, "name", "") in ("SIGTERM", "SIGHUP")
        if asks_to_stop and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, stop)
    # Modules and a log's events stay alive, so Python's frequent searches for cycles find nothing.
    gc.set_threshold(100_000, 1, 1)
    try:
        from legendlog import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # Otherwise Python takes a tenth of a second to free each class before it exits.
        gc.freeze()


if __name__ == "__main__":
    main()
