"""The time, memory and disk that `corefer threads` takes for a small and a large mailbox.

python benchmarks/threads_scale.py [--sizes 50000 500000] [--workers N] [--folder DIR]

The peer is the standard library, only parsing the same emails with `email.policy.default`. It is
timed on samples while the command runs, so that both meet the same load on the machine.
"""

import argparse
import email
import email.policy
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from made_up_mail import emails, write_mailbox

INTERVAL = 0.5  # seconds between two looks at the memory
SAMPLE, SAMPLE_EVERY = 20, 4  # emails for the peer, and looks between two samples
MB = 1 << 20


@dataclass
class Usage:
    """`cpu` has each process's seconds. `memory` is the peak of their resident sizes together."""

    cpu: dict[int, float] = field(default_factory=dict)
    memory: int = 0
    disk: int = 0
    peer_seconds: float = 0
    peer_emails: int = 0

    def look_at(self, command: psutil.Process, run_folder: Path) -> None:
        memory = 0
        with suppress(psutil.Error, FileNotFoundError):  # a process or a file has just gone
            for process in (command, *command.children(recursive=True)):
                memory += process.memory_info().rss
                self.cpu[process.pid] = sum(process.cpu_times()[:2])
            self.disk = max(self.disk, size_of(run_folder))
        self.memory = max(self.memory, memory)

    def time_peer(self, sample: Iterator[bytes]) -> None:
        started = time.process_time()
        for data in islice(sample, SAMPLE):
            email.message_from_bytes(data, policy=email.policy.default)
        self.peer_seconds += time.process_time() - started
        self.peer_emails += SAMPLE


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def measure(size: int, folder: Path, flags: list[str]) -> dict[str, float]:
    mailbox, output = write_mailbox(folder / "mail.mbox", size), folder / "threads.jsonl"
    run_folder, usage = folder / "run", Usage()
    sample = cycle(list(islice(emails(), min(size, 10_000))))
    line = [sys.executable, "-m", "corefer", "threads", mailbox, "-o", output, "--json", *flags]
    started = time.perf_counter()
    with psutil.Popen([*line, "--run-dir", run_folder], stdout=subprocess.PIPE) as command:
        for look in count():
            usage.look_at(command, run_folder)
            if command.poll() is not None:
                break
            if look % SAMPLE_EVERY == 0:
                usage.time_peer(sample)
            time.sleep(INTERVAL)
        seconds = time.perf_counter() - started
        facts = json.load(command.stdout)
    assert facts["emails_kept"] + sum(facts["emails_dropped"].values()) == size
    cpu = sum(usage.cpu.values())
    rate, peer_rate = size / cpu, usage.peer_emails / usage.peer_seconds
    return {
        "emails": size,
        "threads": facts["threads_kept"],
        "messages": facts["messages_kept"],
        "wall seconds": seconds,
        "CPU seconds": cpu,
        "CPU seconds in the main process": usage.cpu[command.pid],
        "emails a CPU second": rate,
        "the same for the standard library": peer_rate,
        "share of its rate": rate / peer_rate,
        "peak memory, MB": usage.memory / MB,
        "mailbox, MB": mailbox.stat().st_size / MB,
        "output, MB": output.stat().st_size / MB,
        "run folder at its largest, MB": usage.disk / MB,
        "run folder afterwards, MB": size_of(run_folder) / MB,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[50_000, 500_000])
    parser.add_argument("--workers")
    parser.add_argument("--folder", type=Path, help="for the files, about 20 kB an email")
    options = parser.parse_args()
    flags = ["--workers", options.workers] if options.workers else []
    results = []
    for size in options.sizes:
        with TemporaryDirectory(dir=options.folder) as folder:
            results.append(measure(size, Path(folder), flags))
        lines = [f"{name}: {round(value, 2):,}" for name, value in results[-1].items()]
        print(*lines, "", sep="\n", flush=True)
    for name in ("emails", "wall seconds", "CPU seconds", "peak memory, MB"):
        print(f"{name}: {results[-1][name] / results[0][name]:.1f} times")


if __name__ == "__main__":
    main()
