"""Shards on Dask distributed. Dask places them, and runs them again when a worker is lost."""

import warnings
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin

from corefer.exceptions import RunError, UsageError, warn
from corefer.runner.pools import AHEAD, Pool
from corefer.runner.shards import Finished, run_shard
from corefer.runner.sharing import Shared
from corefer.runner.versions import code_digest

_CONNECT, _PATIENCE = 10, 120  # seconds for the scheduler to answer, and for a worker to join
_SAME_COPY = "Install the same copy of corefer on the scheduler and on every worker"


class _Delivery(WorkerPlugin):  # type: ignore[misc]
    """The scheduler hands this to each worker, also to one that joins later."""

    idempotent = True

    def __init__(self, shared: Shared) -> None:
        self.name = f"corefer-{shared.digest}"
        self.shared, self.files = shared, shared.pack()

    def setup(self, worker: Any) -> None:
        with _on_a_worker():
            self.shared.unpack(self.files, Path(worker.local_directory))


@contextmanager
def _on_a_worker() -> Iterator[None]:
    """Back on the client, an `OSError` would look like a lost scheduler."""
    try:
        yield
    except OSError as error:
        raise RunError(
            "--cluster",
            f"a worker failed ({error})",
            "Check that machine's files and free space, and run the command again",
        ) from None


def _run_if_same(code: bytes, function: Callable[[Any], bytes], loads: list[Any]) -> Finished:
    if code != code_digest():
        raise UsageError("--cluster", "a worker has another version of corefer", _SAME_COPY)
    with _on_a_worker():
        return run_shard(function, loads)


class ClusterPool(Pool):
    def __init__(self, address: str) -> None:
        self._place = f"--cluster {address}"
        try:
            self._client = Client(address, timeout=_CONNECT, set_as_default=False)
        except (OSError, ValueError, MemoryError, OverflowError) as error:
            # Dask takes the first bytes of another service's answer for a size.
            cause = error if isinstance(error, OSError | ValueError) else "another service does"
            raise UsageError(
                self._place,
                f"no scheduler answers there ({cause})",
                "Start `dask scheduler`, and give the address that it prints",
            ) from None
        self._executor = self._client.get_executor(pure=False)
        try:
            threads = self._count_workers()
        except BaseException:
            self.close()
            raise
        if max(threads) > 1:
            warn(
                f"{self._place}: a worker process uses one core, whatever its threads. To use all,"
                " start it with `--nthreads 1 --nworkers N`."
            )

    def _count_workers(self) -> list[int]:
        with self._in_touch():
            try:
                self._client.wait_for_workers(1, timeout=_PATIENCE)
            except TimeoutError:
                raise RunError(
                    self._place,
                    f"it has had no worker for {_PATIENCE} seconds",
                    "Start `dask worker`, and run the command again",
                ) from None
            threads = list(self._client.nthreads().values()) or [1]
        self.room = AHEAD * len(threads)
        return threads

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        again = "and run the command again"
        try:
            if self._client.status != "running":
                raise CancelledError
            yield
        except KilledWorker:
            raise RunError(
                self._place,
                "one shard ended several workers, perhaps for lack of memory",
                f"Raise the workers' --memory-limit, {again}",
            ) from None
        except (OSError, CancelledError):
            raise RunError(self._place, "the scheduler was lost", f"Start it, {again}") from None
        except ImportError as error:
            raise UsageError(self._place, f"it lacks a module ({error})", _SAME_COPY) from None
        except RuntimeError as error:
            if "deserialization of the task graph" not in str(error):  # it has no class of its own
                raise
            raise UsageError(self._place, "the scheduler can't read a shard", _SAME_COPY) from None

    def submit(self, function: Callable[[Any], bytes], loads: list[Any]) -> Future[Finished]:
        with self._in_touch(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future: Future[Finished] = self._executor.submit(
                _run_if_same, code_digest(), function, loads
            )
        return future

    def wait(self, futures: Collection[Future[Finished]]) -> None:
        while not wait(futures, timeout=5, return_when=FIRST_COMPLETED).done:
            self._count_workers()

    def result(self, future: Future[Finished], attempt: int) -> Finished | None:
        with self._in_touch():
            return future.result()

    def share(self, shared: Shared) -> None:
        delivery = _Delivery(shared)
        with self._in_touch():
            self._client.register_plugin(delivery)

    def close(self) -> None:
        self._client.close()
