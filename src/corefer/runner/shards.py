"""What a worker does with a shard."""

import hashlib
import threading
import warnings
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from corefer.exceptions import CoreferWarning
from corefer.text.limits import Limits

# Models and the warning filters belong to the whole process, and a Dask worker may have threads.
_ONE_AT_A_TIME = threading.Lock()


class Finished(NamedTuple):
    packed: list[bytes]
    warnings: list[str]


def within(limits: Limits, function: Callable[[Any], bytes], load: Any) -> bytes:
    """A worker obeys the limits of the machine that started the run."""
    with limits.applied():
        return function(load)


def run_shard(function: Callable[[Any], bytes], loads: list[Any]) -> Finished:
    with _ONE_AT_A_TIME, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CoreferWarning)
        packed = [zlib.compress(function(load), 1) for load in loads]
    ours = (str(each.message) for each in caught if issubclass(each.category, CoreferWarning))
    return Finished(packed, list(dict.fromkeys(ours)))


@cache
def code_digest() -> bytes:
    """Identifies this copy of corefer. Results of other code are never mixed with its own."""
    digest = hashlib.blake2b(digest_size=16)
    for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()
