"""What `corefer score` costs beyond scoring: starting a process, and resampling.

python benchmarks/scorer_overhead.py [data folder]
"""

import os
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scorer_speed import damaged

import corefer


def in_turns(*jobs: Callable[[], object], runs: int) -> list[float]:
    """The best time of each job. They take turns, so that a busy spell hits all alike."""
    times = np.zeros((runs, len(jobs)))
    for run, number in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[number]()
        times[run, number] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def python(*arguments: object, cache: str) -> Callable[[], object]:
    """An installed package has bytecode, so every module gets that, in a folder of its own."""
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return partial(subprocess.run, command, check=True, capture_output=True, env=env)


def start_up(key: Path, response: Path) -> None:
    with TemporaryDirectory() as cache:
        imports, whole = in_turns(
            python("-c", "import numpy, scipy.sparse.csgraph", cache=cache),
            python("-m", "corefer", "score", key, response, cache=cache),
            runs=15,
        )
    print("Whole processes")
    print(f"  importing NumPy and scipy.sparse.csgraph  {imports:.3f} s")
    print(f"  corefer score on {key.stem:24} {whole:.3f} s  {whole / imports:.2f} times as long")


def resampling(title: str, key: object, response: object, **settings: str) -> None:
    """The second figure includes the one scoring that the resamples start from."""
    once, resampled = in_turns(
        lambda: corefer.score(key, response, **settings),
        lambda: corefer.compare(key, [response], resamples=1000, **settings),
        runs=5,
    )
    print(f"  {title:28} {once:.4f} s  {resampled:.4f} s  {resampled / once:4.1f} scorings")


if __name__ == "__main__":
    data = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data")
    cattan = [
        data / "scorer-cases/published" / f"ecbp-cattan.{side}" for side in ("key", "response")
    ]
    start_up(*cattan)
    warnings.simplefilter("ignore", corefer.CoreferWarning)
    print("One scoring, and one with intervals, of data in memory")
    resampling("ecbp-cattan, one group", *map(corefer.read, cattan))
    ecbplus = corefer.read(data / "ecbplus")
    by_lemma = corefer.resolve(ecbplus, resolver="lemma")
    for level in ("document", "topic"):
        resampling(f"ECB+ by {level}", ecbplus, by_lemma, level=level)
    labels = np.repeat(np.arange(20_000), 5)
    unit = labels // 5 * 5  # errors stay among five chains, as they do within a document
    resampling("100,000 labels, one group", labels, unit + damaged(labels - unit))
