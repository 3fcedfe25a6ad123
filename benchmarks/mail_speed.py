"""The CPU time of `corefer resolve` on a mailbox, beside that of another release.

python benchmarks/mail_speed.py MAILBOX CHECKOUT

CHECKOUT is a clone of that release. Both run at once with one worker, and so meet the same load.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def start(mailbox: Path, output: Path, release: Path | None) -> subprocess.Popen:
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    env |= {"PYTHONPATH": str(release / "src")} if release else {}
    command = [sys.executable, "-m", "corefer", "resolve", mailbox, "-o", output, "--workers", "1"]
    return subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def cpu_seconds(process: subprocess.Popen) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mailbox", type=Path)
    parser.add_argument("release", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        started = [
            start(arguments.mailbox, Path(folder, f"{number}.jsonl"), release)
            for number, release in enumerate((None, arguments.release))
        ]
        ours, theirs = map(cpu_seconds, started)
    print(f"{ours:.0f} s, against the release's {theirs:.0f} s: {theirs / ours:.2f} of its rate")


if __name__ == "__main__":
    main()
