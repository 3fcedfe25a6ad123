"""Threads as a stream: from a mailbox, from a file that `corefer threads` wrote, or from memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from corefer.api.spooling import Spool
from corefer.corpus import Corpus, Document
from corefer.exceptions import InputError
from corefer.formats.jsonl import document_line, stream_documents
from corefer.runner import Run


@dataclass(frozen=True)
class ThreadStream:
    """`outline` is an empty corpus. `lines` has each thread's lines of JSON, joined."""

    outline: Corpus
    lines: Iterator[bytes]
    threads: int


def threads_of_file(run: Run, path: Path) -> ThreadStream | None:
    """None unless it is our own format, and has whole threads and no chains.

    Anything else, and anything broken, is left to the reader that holds a corpus in memory.
    """
    try:
        if (opened := stream_documents(path)) is None:
            return None
        outline, documents = opened
        return _checked(run, outline, documents)
    except (InputError, OSError):
        return None


def threads_of_corpus(run: Run, corpus: Corpus) -> ThreadStream | None:
    try:
        return _checked(run, replace(corpus, documents=(), chains=()), corpus.documents)
    except InputError:  # metadata that is no JSON
        return None


def _checked(run: Run, outline: Corpus, documents: Iterable[Document]) -> ThreadStream | None:
    database = run.scratch("input")
    database.execute("CREATE TABLE names (name TEXT PRIMARY KEY) WITHOUT ROWID")
    spool, count = Spool(run.path), 0
    read = run.progress("Reading threads", documents, unit="messages")
    for thread, group in groupby(read, lambda each: (each.topic, each.subtopic)):
        messages = list(group)
        names = [(ascii(name),) for name in (thread, *(each.id for each in messages))]
        new = database.executemany("INSERT OR IGNORE INTO names VALUES (?)", names).rowcount
        if new < len(names) or not all(each.message for each in messages):
            return None
        spool.append(b"".join(map(document_line, messages)))
        count += 1
    return ThreadStream(outline, iter(spool), count) if count else None
