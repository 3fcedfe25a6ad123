"""Telling whoever listens how far a run is. By default nobody does."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int, int], None]
"""Takes how many more items are done, and how much of the total they are."""

Meter = Callable[[str, str, int | None], AbstractContextManager[Advance]]
"""Shows one step, given its label, the name of its items, and its total if that is known."""

_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def reporting(meter: Meter) -> Iterator[None]:
    token = _METER.set(meter)
    try:
        yield
    finally:
        _METER.reset(token)


def is_reported() -> bool:
    return _METER.get() is not None


def step(label: str, unit: str, total: int | None) -> AbstractContextManager[Advance]:
    meter = _METER.get()
    return meter(label, unit, total) if meter else nullcontext(lambda items, amount: None)
