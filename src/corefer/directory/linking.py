"""Linked chains and the directory, for mail that is in memory."""

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.directory.corrections import Corrections, parse_corrections, read_corrections
from corefer.directory.entries import Directory
from corefer.directory.outcomes import Outcomes
from corefer.directory.store import Correspondents, DirectoryStore
from corefer.directory.summaries import ThreadSummary, storable, summarise_thread
from corefer.exceptions import InputError


def link_threads(
    documents: Sequence[Document], chains: Sequence[Chain], corrections: Corrections | None = None
) -> list[Chain]:
    """Merge the chains of each person and organisation, and give them names and addresses.

    A chain that names two people or organisations is taken apart. No span is added or lost, and
    the chains are numbered anew.

    Args:
        documents: The messages of any number of threads.
        chains: The chains within those threads.
        corrections: The user's corrections.
    """
    with _linked(documents, chains, Outcomes(corrections) if corrections else None) as store:
        linked = [chain.whole() for chain in store.chains()]
    places = {storable(document.id): (n, document.id) for n, document in enumerate(documents)}

    def restored(mention: Mention) -> Mention:
        id = places[mention.document][1]
        return mention if id == mention.document else replace(mention, document=id)

    return [
        chain.with_mentions(map(restored, sorted(chain.mentions, key=lambda m: places[m.document])))
        for chain in linked
    ]


@dataclass(frozen=True)
class CorpusDirectory:
    """A corpus's directory, in which each entry has the label of its main chain as its id.

    `correspondents` has those of each message, and `entry_of` the id of the entry that a chain is
    about: where threads weren't linked, a person has several chains. Both are by storable keys.
    """

    directory: Directory
    correspondents: dict[str, Correspondents]
    entry_of: dict[str, str]


def directory_of(
    corpus: Corpus, corrections: Corrections | str | os.PathLike[str] | None = None
) -> Directory:
    """Who is who in mail, from its headers and whatever chains it has.

    Args:
        corpus: Mail, resolved or not.
        corrections: Corrections, or their file. By default, those with which the corpus was
            resolved.
    """
    return corpus_directory(corpus, corrections).directory


def corpus_directory(
    corpus: Corpus, corrections: Corrections | str | os.PathLike[str] | None = None
) -> CorpusDirectory:
    """As `directory_of`, with the same `corpus` and `corrections`, but joined to the corpus."""
    if corpus.documents and not any(document.message for document in corpus.documents):
        raise InputError(corpus.name, "it has no emails", "Give a mailbox, or a result for one")
    if corrections is None:
        stored = corpus.metadata.get("corrections") or ()
        chosen = parse_corrections(stored, f"the corrections in {corpus.name}")
    elif isinstance(corrections, Corrections):
        chosen = corrections
    else:
        chosen = read_corrections(corrections)
    outcomes = Outcomes(chosen, is_quiet=corrections is None)
    with _linked(corpus.documents, corpus.chains, outcomes) as store:
        entries = list(store.entries())
        entry_of, ids = _labels(corpus, store, {entry.id for entry in entries})
        found = {id: store.correspondents(id) for id in (storable(d.id) for d in corpus.documents)}
    return CorpusDirectory(
        Directory(tuple(replace(entry, id=ids[entry.id]) for entry in entries)),
        {
            document: Correspondents(sender and ids[sender], tuple(ids[id] for id in recipients))
            for document, (sender, recipients) in found.items()
        },
        {label: ids[id] for label, id in entry_of.items()},
    )


def _labels(
    corpus: Corpus, store: DirectoryStore, listed: set[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The `listed` id that has most of each chain of the corpus, and each id's main chain."""
    labels = defaultdict(list)
    for chain in corpus.chains:
        for mention in chain.mentions:
            labels[storable(mention.document), mention.tokens].append(storable(chain.label))
    shared = Counter(
        (label, linked.id or "")
        for linked in store.chains()
        for mention in linked.whole().mentions
        for label in labels[mention.span]
    )
    ids = {label: label for chain in corpus.chains if (label := chain.label) in listed}
    most = dict(ids)
    for (label, id), _ in shared.most_common():
        if most.setdefault(label, id) == id and id in listed:
            ids.setdefault(id, label)
    entry_of = {label: id for label, id in most.items() if id in listed}
    return entry_of, {id: ids.get(id, id) for id in listed}


@contextmanager
def _linked(
    documents: Sequence[Document], chains: Sequence[Chain], outcomes: Outcomes | None
) -> Iterator[DirectoryStore]:
    with closing(sqlite3.connect(":memory:")) as database:
        store = DirectoryStore(database, outcomes)
        for summary in summarise_threads(documents, chains):
            store.add(summary)
        store.finish()
        if outcomes:
            outcomes.warn()
        yield store


def summarise_threads(
    documents: Sequence[Document], chains: Iterable[Chain]
) -> Iterator[ThreadSummary]:
    """A summary of each thread of the `documents`, with the `chains` cut at its borders."""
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
    return (summarise_thread(*thread) for thread in threads.values())
