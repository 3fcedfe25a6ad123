"""A stream of items to a stream of results, with little of either in memory."""

import hashlib
import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from corefer.exceptions import UsageError, warn
from corefer.runner.folder import RunFolder, explained
from corefer.runner.pools import LocalPool, Pool, check_workers, may_start_workers, usable_cores
from corefer.runner.progress import is_reported, step
from corefer.runner.shards import Finished, within
from corefer.runner.sharing import Shared
from corefer.runner.temporary import remove_abandoned_folders, temporary_folder
from corefer.runner.termination import unwinding_on_termination
from corefer.runner.versions import installation
from corefer.text.limits import current_limits

_T = TypeVar("_T")

_MOST_ITEMS = 2_000  # in a shard, counting those that were done before
_FEW_SHARDS = 8  # fewer are done sooner than workers start


@dataclass(frozen=True, slots=True)
class Item(Generic[_T]):
    """`key` stands for all of `load` that the result depends on. `weight` is about its size."""

    key: bytes
    load: _T
    weight: int


@dataclass
class Counts:
    """How many items of a stage were done in this run, and how many in an earlier one."""

    done: int = 0
    reused: int = 0


@dataclass(eq=False)
class _Shard:
    keys: list[bytes] = field(default_factory=list)
    weight: int = 0
    missing: dict[bytes, Any] = field(default_factory=dict)
    future: Future[Finished] | None = None
    attempts: int = 0


class Run:
    def __init__(self, folder: RunFolder, workers: int | None, pool: Pool | None) -> None:
        self.counts: dict[str, Counts] = defaultdict(Counts)
        self.path = folder.path
        self._folder, self._workers, self._pool = folder, workers, pool
        self._whole: set[str] = set()
        self._warned: set[str] = set()

    def map(
        self,
        stage: str,
        function: Callable[[_T], bytes],
        items: Iterable[Item[_T]],
        *,
        settings: bytes = b"",
        unit: str = "items",
        total: int | None = None,
        total_weight: int | None = None,
        shard_weight: int = 500_000,
    ) -> Iterator[bytes]:
        """The function's result for each item's load, in order.

        It must depend only on the item's key and the settings, and never on the shard. `stage`
        labels the progress too, whose end is known from `total` or `total_weight`.
        """
        limits = current_limits()
        function = partial(within, limits, function)
        base = hashlib.blake2b(installation() + repr((stage, limits, settings)).encode())
        shards = self._shards(items, base, shard_weight, self.counts[stage])
        with step(stage, unit, total if total_weight is None else total_weight) as advance:
            first = list(islice(shards, _FEW_SHARDS))
            pool = self._pool_for(first)
            waiting = chain(first, shards)
            window: deque[_Shard] = deque()
            while True:
                window.extend(islice(waiting, max(pool.room - len(window), 0)))
                if not window:
                    break
                self._tend(stage, function, window, pool)
                if not window[0].missing:
                    shard = window.popleft()
                    yield from map(self._result, shard.keys)
                    count = len(shard.keys)
                    advance(count, count if total_weight is None else shard.weight)
        self._whole.add(stage)

    def _result(self, key: bytes) -> bytes:
        """Its warnings come with it, whether it was done now or in an earlier run."""
        result, messages = self._folder.get(key)
        for message in messages:
            if message not in self._warned:
                self._warned.add(message)
                warn(message)
        return result

    def _shards(
        self, items: Iterable[Item[_T]], base: "hashlib.blake2b", weight: int, counts: Counts
    ) -> Iterator[_Shard]:
        shard, load = _Shard(), 0
        for item in items:
            digest = base.copy()
            digest.update(item.key)
            shard.keys.append(key := digest.digest()[:16])
            shard.weight += item.weight
            if self._folder.has(key):
                counts.reused += 1
            else:
                counts.done += 1
                shard.missing[key] = item.load
                load += item.weight
            if load >= weight or len(shard.keys) >= _MOST_ITEMS:
                yield shard
                shard, load = _Shard(), 0
        if shard.keys:
            yield shard

    def _pool_for(self, first: list[_Shard]) -> Pool:
        """Workers start with their first shard."""
        if self._pool is None:
            size = self._workers or (usable_cores() if len(first) >= _FEW_SHARDS else 1)
            if size == 1 or not may_start_workers():
                return Pool()
            self._pool = LocalPool(size)
        return self._pool

    def _tend(
        self, stage: str, function: Callable[[Any], bytes], window: deque[_Shard], pool: Pool
    ) -> None:
        """Submit what is missing, and keep what is finished, in whatever order it comes."""
        for shard in window:
            if shard.missing and shard.future is None:
                shard.future = pool.submit(function, list(shard.missing.values()))
                shard.attempts += 1
        if window[0].missing:
            pool.wait([shard.future for shard in window if shard.future])
        for shard in window:
            if shard.future and shard.future.done():
                finished, shard.future = pool.result(shard.future, shard.attempts), None
                if finished is not None:
                    self._folder.put(stage, zip(shard.missing, finished, strict=True))
                    shard.missing = {}

    @property
    def is_watched(self) -> bool:
        """Whether progress is shown, so that it pays to count the items first."""
        return is_reported()

    def share(self, shared: Shared) -> None:
        """Have the files sent to a cluster's workers."""
        if self._pool is not None:
            self._pool.share(shared)

    def scratch(self, name: str) -> sqlite3.Connection:
        """A new, empty database on disk, which is removed when the run ends."""
        return self._folder.scratch(name)

    def progress(
        self, label: str, items: Iterable[_T], *, total: int | None = None, unit: str = "items"
    ) -> Iterator[_T]:
        """Show the progress of a pass in this process."""
        with step(label, unit, total) as advance:
            for item in items:
                yield item
                advance(1, 1)

    def waiting(self, label: str) -> AbstractContextManager[object]:
        """Show a step that has nothing to count."""
        return step(label, "", None)

    def end_workers(self) -> None:
        """Free the memory of this machine's workers. A later stage would start new ones."""
        if isinstance(self._pool, LocalPool):
            self._pool.close()
            self._pool = None

    def abandon(self) -> None:
        """The input proved useless, so what was done with it isn't worth a folder."""
        self._folder.abandon()

    def finish(self) -> None:
        self._folder.forget_unused(self._whole)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()


@contextmanager
def open_run(
    path: Path | None, *, workers: int | None = None, cluster: str | None = None
) -> Iterator[Run]:
    """Without a path, the folder is a temporary one. By default there is a worker for each core."""
    check_workers(workers, cluster)
    remove_abandoned_folders()
    with unwinding_on_termination(), ExitStack() as stack:
        is_kept, path = path is not None, path or stack.enter_context(temporary_folder())
        try:
            folder = stack.enter_context(closing(RunFolder(path)))
            pool = None if cluster is None else _cluster_pool(cluster)
            run = stack.enter_context(closing(Run(folder, workers, pool)))
            yield run
            run.finish()
        except sqlite3.Error as error:
            if (failure := explained(path, error)) is None:
                raise
            raise failure from None
        except KeyboardInterrupt as stop:
            if is_kept:
                stop.add_note(f"the same command goes on from here, with what {path} has kept.")
            raise


def _cluster_pool(address: str) -> Pool:
    try:
        from corefer.runner.cluster import ClusterPool
    except ImportError as error:
        raise UsageError(
            "--cluster",
            f"it needs Dask ({error})",
            'In corefer\'s folder, run `pip install ".[cluster]"`',
        ) from None
    return ClusterPool(address)
