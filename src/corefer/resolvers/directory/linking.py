"""Linked chains and the directory, for mail that is in memory."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import InputError
from corefer.resolvers.directory.corrections import Corrections, parse_corrections, read_corrections
from corefer.resolvers.directory.entries import Directory
from corefer.resolvers.directory.sketches import Sketch, storable
from corefer.resolvers.directory.sketching import sketch_thread
from corefer.resolvers.directory.store import DirectoryStore


def link_threads(
    documents: Sequence[Document], chains: Sequence[Chain], corrections: Corrections | None = None
) -> list[Chain]:
    """Merge the chains of each person and organisation, and give them names and addresses.

    The chains must lie within threads. One that joins two people whom the headers or the
    corrections tell apart is taken apart. No span is added or lost. They are numbered anew.
    """
    with _filled(documents, chains, corrections) as store:
        store.finish()
        linked = [chain.whole() for chain in store.chains()]
    places = {storable(document.id): (n, document.id) for n, document in enumerate(documents)}

    def restored(mention: Mention) -> Mention:
        id = places[mention.document][1]
        return mention if id == mention.document else replace(mention, document=id)

    return [
        chain.with_mentions(map(restored, sorted(chain.mentions, key=lambda m: places[m.document])))
        for chain in linked
    ]


def directory_of(
    corpus: Corpus, corrections: Corrections | str | os.PathLike[str] | None = None
) -> Directory:
    """Who is who in mail, from its headers and whatever chains it has.

    By default it obeys the corrections with which the corpus was resolved.
    """
    if corpus.documents and not any(document.message for document in corpus.documents):
        raise InputError(corpus.name, "it has no emails", "Give a mailbox, or a result for one")
    if corrections is None:
        stored = corpus.metadata.get("corrections") or ()
        obeyed = parse_corrections(stored, f"the corrections in {corpus.name}")
    elif isinstance(corrections, Corrections):
        obeyed = corrections
    else:
        obeyed = read_corrections(corrections)
    with _filled(corpus.documents, corpus.chains, obeyed) as store:
        store.finish(quiet=corrections is None)
        return Directory(tuple(store.entries()))


@contextmanager
def _filled(
    documents: Sequence[Document], chains: Sequence[Chain], corrections: Corrections | None
) -> Iterator[DirectoryStore]:
    with closing(sqlite3.connect(":memory:")) as database:
        store = DirectoryStore(database, corrections)
        for sketch in sketches_of(documents, chains):
            store.add(sketch)
        yield store


def sketches_of(documents: Sequence[Document], chains: Iterable[Chain]) -> Iterator[Sketch]:
    """One for each thread, with the chains cut at its borders."""
    thread_of = {d.id: (d.topic, d.subtopic or d.id) for d in documents}
    threads: dict[object, tuple[list[Document], list[Chain]]] = defaultdict(lambda: ([], []))
    for document in documents:
        threads[thread_of[document.id]][0].append(document)
    for chain in chains:
        cut = defaultdict(list)
        for mention in chain.mentions:
            cut[thread_of[mention.document]].append(mention)
        for thread, mentions in cut.items():
            threads[thread][1].append(chain.with_mentions(mentions))
    return (sketch_thread(*thread) for thread in threads.values())
