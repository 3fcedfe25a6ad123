"""What a worker does with a shard."""

import threading
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from isal import isal_zlib  # zlib's format, in a third of its time

from corefer.exceptions import CoreferWarning
from corefer.text.limits import Limits

# Models and the warning filters belong to the whole process, and a Dask worker may have threads.
# A user's resolver may itself call `corefer.resolve`.
_ONE_AT_A_TIME = threading.RLock()


class Provisional(bytes):
    """A result that serves this run only, such as a failure that need not come again."""


class Packed(NamedTuple):
    """`value` is the compressed result, and then any warnings as JSON."""

    value: bytes
    is_provisional: bool


Finished = list[Packed]


def within(limits: Limits, function: Callable[[Any], bytes], load: Any) -> bytes:
    """A worker obeys the limits of the machine that started the run."""
    with limits.applied():
        return function(load)


def run_shard(function: Callable[[Any], bytes], loads: list[Any]) -> Finished:
    finished = []
    with _ONE_AT_A_TIME, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CoreferWarning)
        for load in loads:
            result = function(load)
            value = isal_zlib.compress(result, 1)
            if ours := [str(w.message) for w in caught if issubclass(w.category, CoreferWarning)]:
                value += msgspec.json.encode(list(dict.fromkeys(ours)))
            caught.clear()
            finished.append(Packed(value, isinstance(result, Provisional)))
    return finished


def unpack(value: bytes) -> tuple[bytes, list[str]]:
    """A result, and its warnings. Damage raises `ValueError`."""
    stream = isal_zlib.decompressobj()
    try:
        result = stream.decompress(value)
    except isal_zlib.error as error:  # type: ignore[misc]  # its stub has an instance
        raise ValueError(str(error)) from None
    if not stream.eof:
        raise ValueError("a result is cut off")
    rest = stream.unused_data
    return result, msgspec.json.decode(rest, type=list[str]) if rest else []
