"""`corefer resolve` at two sizes, and with the work divided in several ways.

python benchmarks/resolve_scale.py sizes [--size 2000] [--articles DATA]
python benchmarks/resolve_scale.py workers [--size 2000] [--articles DATA]

The input is a made-up mailbox, or with `--articles` a folder of the texts in DATA/ecbplus, which
repeat with other names in them. `sizes` runs on that many and on ten times as many. `workers` needs
a quiet machine, and fails unless every way writes the same bytes.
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
from resolver_speed import articles
from threads_scale import INTERVAL, MB, Usage, size_of


def write_input(folder: Path, size: int, data: Path | None) -> Path:
    if data is None:
        return write_mailbox(folder / "mail.mbox", size)
    (folder / "articles").mkdir(exist_ok=True)
    for number, text in enumerate(articles(data, size)):
        # Equal texts would be resolved only once.
        (folder / "articles" / f"{number:06}.txt").write_text(f"{text}\n\n({number})", "utf-8")
    return folder / "articles"


def start(source: Path, folder: Path, *flags: str) -> psutil.Popen:
    folder.mkdir(exist_ok=True)
    outputs = ["-o", folder / "chains.jsonl"]
    outputs += ["--directory", folder / "people.csv"] if source.is_file() else []
    line = [sys.executable, "-m", "corefer", "resolve", source, *outputs, *flags]
    return psutil.Popen(line, stdout=subprocess.DEVNULL)


def measure(source: Path, folder: Path, *flags: str) -> dict[str, float]:
    usage, main_memory, run_folder = Usage(), 0, folder / "chains.jsonl.run"
    started = time.perf_counter()
    command = start(source, folder, *flags)
    while True:
        usage.look_at(command, run_folder)
        main_memory = max(main_memory, command.memory_info().rss)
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
        "peak memory of the main process, MB": main_memory / MB,
        "output, MB": (folder / "chains.jsonl").stat().st_size / MB,
        "run folder at its largest, MB": usage.disk / MB,
        "run folder afterwards, MB": size_of(run_folder) / MB,
    }


def by_size(folder: Path, least: int, data: Path | None) -> None:
    results = []
    for size in (least, 10 * least):
        results.append(measure(write_input(folder, size, data), folder / str(size)))
        lines = [f"{name}: {value:,.1f}" for name, value in results[-1].items()]
        print(f"{size:,} {'articles' if data else 'emails'}", *lines, "", sep="\n", flush=True)
    for name in ("wall seconds", "CPU seconds", "peak memory, MB"):
        print(f"{name}: {results[-1][name] / results[0][name]:.2f} times")


def by_workers(folder: Path, size: int, data: Path | None) -> None:
    source = write_input(folder, size, data)
    digests = set()

    def timed(title: str, name: str, *flags: str) -> float:
        seconds = measure(source, folder / name, *flags)["wall seconds"]
        files = [*(folder / name).glob("*.jsonl"), *(folder / name).glob("*.csv")]
        digests.add(digest := hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest())
        print(f"{title}: {seconds:.1f} s, {digest[:12]}", flush=True)
        return seconds

    one = timed("one worker", "one", "--workers", "1")
    two = timed("two workers", "two", "--workers", "2")
    print(f"two are {one / two:.2f} times as fast as one", flush=True)
    with loopback_cluster(folder) as cluster:
        timed("a cluster of two", "cluster", "--cluster", cluster.address)
    command = start(source, folder / "killed")
    time.sleep(moment := random.uniform(0.05, 0.9) * two)
    command.kill()
    assert command.wait() != 0
    timed(f"killed after {moment:.1f} s, and resumed", "killed")
    assert len(digests) == 1, "the outputs differ"
    write_input(folder, size + size // 100, data)
    timed("with 1% more", "two")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["sizes", "workers"])
    parser.add_argument("--size", type=int, default=2_000, help="emails or articles")
    parser.add_argument("--articles", type=Path, metavar="DATA")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        part = by_size if options.part == "sizes" else by_workers
        part(Path(folder), options.size, options.articles)


if __name__ == "__main__":
    main()
