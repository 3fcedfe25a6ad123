"""Cleaning up when the process is told to end."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, with the status that a shell gives them.

    By default they end Python at once, and no `finally` runs. A signal that the program handles or
    ignores itself is left to it.
    """
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        if not received:  # `timeout` sends two, and the second must not break off the cleaning
            received.append(number)
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    taken = [n for n in _SIGNALS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:  # even if the work has swallowed the exception
            raise SystemExit(128 + received[0])
