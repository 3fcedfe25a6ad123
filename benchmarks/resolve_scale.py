"""`corefer resolve` on a made-up mailbox: at two sizes, and with the work divided in several ways.

python benchmarks/resolve_scale.py sizes [--sizes 2000 20000]
python benchmarks/resolve_scale.py workers [--emails 2000]

`workers` needs a quiet machine. It fails unless every way writes the same bytes.
"""

import argparse
import hashlib
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from loopback_cluster import loopback_cluster
from made_up_mail import write_mailbox
from threads_scale import INTERVAL, MB, Usage, size_of


def start(mailbox: Path, folder: Path, *flags: str) -> psutil.Popen:
    folder.mkdir(exist_ok=True)
    outputs = "-o", folder / "chains.jsonl", "--directory", folder / "people.csv"
    line = [sys.executable, "-m", "corefer", "resolve", mailbox, *outputs, *flags]
    return psutil.Popen(line, stdout=subprocess.DEVNULL)


def measure(mailbox: Path, folder: Path, *flags: str) -> dict[str, float]:
    usage, own, run_folder = Usage(), 0, folder / "chains.jsonl.run"
    started = time.perf_counter()
    command = start(mailbox, folder, *flags)
    while True:
        usage.look_at(command, run_folder)
        own = max(own, command.memory_info().rss)
        try:
            status = command.wait(INTERVAL)
            break
        except psutil.TimeoutExpired:
            pass
    assert status == 0
    return {
        "wall seconds": time.perf_counter() - started,
        "CPU seconds": sum(usage.cpu.values()),
        "CPU seconds in the main process": usage.cpu[command.pid],
        "peak memory, MB": usage.memory / MB,
        "peak memory of the main process, MB": own / MB,
        "output, MB": (folder / "chains.jsonl").stat().st_size / MB,
        "run folder at its largest, MB": usage.disk / MB,
        "run folder afterwards, MB": size_of(run_folder) / MB,
    }


def by_size(folder: Path, sizes: list[int]) -> None:
    results = []
    for size in sizes:
        results.append(measure(write_mailbox(folder / "mail.mbox", size), folder / str(size)))
        lines = [f"{name}: {value:,.1f}" for name, value in results[-1].items()]
        print(f"{size:,} emails", *lines, "", sep="\n", flush=True)
    for name in ("wall seconds", "CPU seconds", "peak memory, MB"):
        print(f"{name}: {results[-1][name] / results[0][name]:.2f} times")


def by_workers(folder: Path, size: int) -> None:
    mailbox = write_mailbox(folder / "mail.mbox", size)
    digests = set()

    def timed(title: str, name: str, *flags: str) -> float:
        seconds = measure(mailbox, folder / name, *flags)["wall seconds"]
        files = (folder / name / file for file in ("chains.jsonl", "people.csv"))
        digests.add(digest := hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest())
        print(f"{title}: {seconds:.1f} s, {digest[:12]}", flush=True)
        return seconds

    one = timed("one worker", "one", "--workers", "1")
    two = timed("two workers", "two", "--workers", "2")
    print(f"two are {one / two:.2f} times as fast as one", flush=True)
    with loopback_cluster(folder) as cluster:
        timed("a cluster of two", "cluster", "--cluster", cluster.address)
    command = start(mailbox, folder / "killed")
    time.sleep(moment := random.uniform(0.05, 0.9) * two)
    command.kill()
    assert command.wait() != 0
    timed(f"killed after {moment:.1f} s, and resumed", "killed")
    assert len(digests) == 1, "the outputs differ"
    write_mailbox(mailbox, size + size // 100)
    timed("with 1% more mail", "two")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["sizes", "workers"])
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000])
    parser.add_argument("--emails", type=int, default=2_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        if options.part == "sizes":
            by_size(Path(folder), options.sizes)
        else:
            by_workers(Path(folder), options.emails)


if __name__ == "__main__":
    main()
