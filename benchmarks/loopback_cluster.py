"""A Dask scheduler and worker processes on this machine, started as the docs say."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def loopback_cluster(folder: Path, size: int = 2) -> Iterator[Cluster]:
    """The workers have an empty model cache and no hub, so they know only what they are sent."""
    from distributed import Client

    env = os.environ | {
        "HF_HOME": str(folder / "hub"),
        "HF_HUB_CACHE": str(folder / "hub"),
        "HF_HUB_OFFLINE": "1",
        "OMP_NUM_THREADS": "1",
        "PYTHONPATH": os.pathsep.join(str(Path(path).absolute()) for path in sys.path),
    }
    started: list[subprocess.Popen[bytes]] = []

    def dask(*arguments: str) -> subprocess.Popen[bytes]:
        with (folder / "dask.log").open("ab") as log:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            started.append(subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log))
        return started[-1]

    try:
        file = folder / "scheduler.json"
        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", str(file))
        while not (file.exists() and file.read_text().endswith("}")):
            if scheduler.poll() is not None:
                raise RuntimeError((folder / "dask.log").read_text())
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        own = "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)
        workers = [dask("worker", address, *own) for _ in range(size)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(size, timeout=120)
        yield Cluster(address, scheduler, workers)
    finally:
        for process in started:
            process.kill()
            process.wait()
