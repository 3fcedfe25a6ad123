"""Where shards run: in this process, or in one process for each core."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any

from corefer.exceptions import RunError, UsageError
from corefer.runner.shards import Finished, run_shard
from corefer.runner.sharing import Shared

_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_ENVIRONMENT = dict.fromkeys(_THREAD_COUNTS, "1") | {
    "TOKENIZERS_PARALLELISM": "false",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e13",  # loading a model is no leak, and needs no new worker
}
_ATTEMPTS = 3

AHEAD = 6
"""Shards under way for each worker, so that one slow shard doesn't leave the others idle."""


def check_workers(workers: int | None, cluster: str | None = None) -> None:
    if workers is not None and workers < 1:
        raise UsageError("--workers", f"{workers} is too few", "Give 1 or more")
    if workers is not None and cluster is not None:
        raise UsageError(
            "--workers", "a cluster has its own workers", "Give either it or --cluster"
        )


def usable_cores() -> int:
    """This heeds affinity and a container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def may_start_workers() -> bool:
    """A worker of the user's own pool can't have children."""
    return not multiprocessing.current_process().daemon


class Pool:
    """Runs each shard at once, in this process. `room` is how many shards may be under way."""

    room = 1

    def submit(self, function: Callable[[Any], bytes], loads: list[Any]) -> Future[Finished]:
        future: Future[Finished] = Future()
        future.set_result(run_shard(function, loads))
        return future

    def wait(self, futures: Collection[Future[Finished]]) -> None:
        wait(futures, return_when=FIRST_COMPLETED)

    def result(self, future: Future[Finished], attempt: int) -> Finished | None:
        """None means that the shard was lost with its worker, and is to be submitted again."""
        return future.result()

    def share(self, shared: Shared) -> None:
        pass

    def close(self) -> None:
        pass


class LocalPool(Pool):
    """loky, unlike the standard pool, doesn't run the user's script again in each worker."""

    def __init__(self, size: int) -> None:
        self._size, self.room = size, AHEAD * size
        self._executor = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        with _starting():
            if os.name == "posix":  # started later, it would undo the deafness of the workers
                resource_tracker.ensure_running()
            return ProcessPoolExecutor(
                self._size, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT
            )

    def submit(self, function: Callable[[Any], bytes], loads: list[Any]) -> Future[Finished]:
        try:
            return self._submit(function, loads)
        except BrokenExecutor:
            self.close()
            self._executor = self._start()
            return self._submit(function, loads)

    def _submit(self, function: Callable[[Any], bytes], loads: list[Any]) -> Future[Finished]:
        with _starting():
            future: Future[Finished] = self._executor.submit(run_shard, function, loads)
        return future

    def result(self, future: Future[Finished], attempt: int) -> Finished | None:
        if not isinstance(future.exception(), BrokenExecutor):
            return future.result()
        if attempt < _ATTEMPTS:
            return None
        raise RunError(
            "workers",
            f"they were ended {attempt} times during one shard, perhaps for lack of memory",
            "Run the command again with fewer --workers",
        )

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


@contextmanager
def _starting() -> Iterator[None]:
    """A process that starts here is deaf to Ctrl-C, also while Python is still loading in it."""
    mask = getattr(signal, "pthread_sigmask", lambda how, signals: ())  # Windows has none
    before = mask(getattr(signal, "SIG_BLOCK", 0), {signal.SIGINT})
    try:
        yield
    except (OSError, NotImplementedError) as error:
        raise RunError(
            "workers", f"they can't be started ({error})", "Run the command again with --workers 1"
        ) from None
    finally:
        mask(getattr(signal, "SIG_SETMASK", 0), before)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and don't outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(200_000)  # as for the command: shards are many small objects with no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
