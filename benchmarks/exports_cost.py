"""What `--tables` and `--graph` add to a first run of `resolve` with one worker.

python benchmarks/exports_cost.py INPUT
"""

import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import psutil

import corefer
from corefer.pipeline.exports import Exports


def measure(source):
    write, process, costs = Exports.write, psutil.Process(), []

    def timed(*arguments):
        before = time.process_time(), process.memory_info().rss
        write(*arguments)
        costs.extend((time.process_time() - before[0], process.memory_info().rss - before[1]))

    with tempfile.TemporaryDirectory() as folder, patch.object(Exports, "write", timed):
        start = time.process_time()
        corefer.resolve_to_disk(source, tables=folder, graph=Path(folder, "g.graphml"), workers=1)
        (seconds, size), rest = costs, time.process_time() - start - costs[0]
    print(
        f"{seconds:.1f} s of CPU time on {rest:.1f} s ({seconds / rest:.1%}), {size / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
