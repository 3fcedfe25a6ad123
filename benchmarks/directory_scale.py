"""What linking threads costs in time and memory as a mailbox grows.

python benchmarks/directory_scale.py [--emails 2000 20000] [--folder DIR] [--resolved FILE]

The mail is made up, and rules stand in for the model that finds the chains within a thread. Each
size is linked in a process of its own, from summaries in a file, as `corefer resolve` does it.
`--resolved` takes a result of `corefer resolve` instead, for real mail with its many names.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import msgspec
from made_up_mail import FIRMS, write_mailbox

import corefer
from corefer import Chain, Document, Mention, Tokens
from corefer.directory import DirectoryStore, ThreadSummary, summarise_thread, summarise_threads
from corefer.report.directory import summarise_directory, write_directory

TOKEN = re.compile(r"\w+|\S")
MENTION = re.compile(
    r"\b(?:[Tt]he [a-z]+ [a-z]+|[Ww]e|I|you|s?he|it|[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b"
)


def tokenised(document: Document) -> Document:
    starts, ends = zip(*(token.span() for token in TOKEN.finditer(document.text)), strict=True)
    return replace(document, tokens=Tokens(starts, ends, (0,)))


def chains_within(thread: list[Document]) -> list[Chain]:
    """Participants, names and noun phrases, joined by their first words. `I` is the sender."""
    chains = defaultdict(list)
    for document in thread:
        message, starts = document.message, document.tokens.starts
        people = [(p.name or p.address, p.ranges[0]) for p in message.participants if p.ranges]
        found = [(name.split()[0], "PER", where) for name, where in people]
        for mention in MENTION.finditer(document.text, *(message.body or (0, 0))):
            words = mention[0].split()
            if people and mention[0] in ("I", "you"):
                words = people[0 if mention[0] == "I" else -1][0].split()
            type = "ORG" if words[0] in FIRMS else "PER" if words[-1].istitle() else "DIG"
            found.append((words[-1 if type == "DIG" else 0], type, mention.span()))
        for key, type, (start, end) in found:
            if tokens := range(bisect_left(starts, start), bisect_left(starts, end)):
                fields = {"head": tokens[-1], "kind": "entity", "type": type, "confidence": 0.9}
                chains[key].append(Mention(document.id, tokens, lemma=key.lower(), **fields))
    return [Chain(*chain) for chain in chains.items()]


def made_up(emails: int, path: Path) -> Iterator[ThreadSummary]:
    mail = corefer.threads(write_mailbox(path, emails)).corpus
    for _, documents in groupby(mail.documents, lambda d: (d.topic, d.subtopic)):
        thread = list(map(tokenised, documents))
        yield summarise_thread(thread, chains_within(thread))


def write_summaries(summaries: Iterator[ThreadSummary], path: Path) -> None:
    with path.open("wb") as stream:
        for stored in map(msgspec.msgpack.encode, summaries):
            stream.write(len(stored).to_bytes(4) + stored)


def read_summaries(path: Path) -> Iterator[ThreadSummary]:
    with path.open("rb") as stream:
        while size := int.from_bytes(stream.read(4)):
            yield msgspec.msgpack.decode(stream.read(size), type=ThreadSummary)


def peak_megabytes() -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def link(path: Path) -> dict[str, float]:
    warm = DirectoryStore(sqlite3.connect(":memory:"))  # loads the word lists
    warm.add(next(read_summaries(path)))
    warm.finish()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        base, start = peak_megabytes(), time.process_time()
        database = sqlite3.connect(file := Path(folder, "directory.sqlite"))
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        store = DirectoryStore(database)
        for summary in read_summaries(path):
            store.add(summary)
        store.finish()
        written = sum(len(part) for chain in store.chains() for part in chain.parts)
        write_directory(store.entries(), Path(folder, "people.csv"))
        directory = summarise_directory(store.entries())
        return {
            "messages": store.counts.documents,
            "mentions": store.counts.mentions,
            "entries": directory.people + directory.organisations,
            "CPU s": time.process_time() - start,
            "added MB": peak_megabytes() - base,
            "database MB": file.stat().st_size / 2**20,
            "chains MB": written / 2**20,
        }


def report(label: str, path: Path) -> None:
    figures = json.loads(subprocess.check_output([sys.executable, __file__, "--link", path]))
    print(f"{label}:", ", ".join(f"{round(n, 1):,} {what}" for what, n in figures.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--emails", type=int, nargs="+", default=[2_000, 20_000])
    parser.add_argument("--folder", type=Path, help="keep the summaries here, and use them again")
    parser.add_argument("--resolved", type=Path)
    parser.add_argument("--link", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.link:
        print(json.dumps(link(options.link)))
        return
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        if options.resolved:
            mail, path = corefer.read(options.resolved), folder / "resolved.summaries"
            write_summaries(summarise_threads(mail.documents, mail.chains), path)
            report(mail.name, path)
            return
        for emails in options.emails:
            if not (path := folder / f"{emails}.summaries").exists():
                write_summaries(made_up(emails, path.with_suffix(".mbox")), path)
            report(f"{emails:,} emails", path)


if __name__ == "__main__":
    main()
