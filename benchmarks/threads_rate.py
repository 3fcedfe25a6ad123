"""The rate of `corefer.threads` on real mail, against the standard library only parsing it.

python benchmarks/threads_rate.py data/mail/enron-sample/maildir.zip

The zip has one email in each file. A small mailbox would mostly measure the imports, so each round
is a new process that first threads a few made-up emails, untimed.
"""

import argparse
import email
import email.policy
import gc
import time
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from made_up_mail import write_mailbox

import corefer

ROUNDS = 9


def share_of_rate(archive: Path) -> float:
    gc.set_threshold(200_000)  # as the command has it
    with TemporaryDirectory() as name, ZipFile(archive) as packed:
        folder = Path(name)
        packed.extractall(folder / "mail")
        emails = [path.read_bytes() for path in (folder / "mail").rglob("*") if path.is_file()]
        corefer.threads(write_mailbox(folder / "first.mbox", 20), output=folder / "first.jsonl")
        started = time.process_time()
        corefer.threads(folder / "mail", output=folder / "threads.jsonl", workers=1)
        threaded = time.process_time()
        for data in emails:
            email.message_from_bytes(data, policy=email.policy.default)
        return (time.process_time() - threaded) / (threaded - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        shares = pool.map(share_of_rate, [parser.parse_args().archive] * ROUNDS, chunksize=1)
    print(f"share of its rate: {median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})")


if __name__ == "__main__":
    main()
