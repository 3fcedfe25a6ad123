import gc
import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from correspondence import OWNER, corrections, email, mailbox, people, without_ids

import corefer
from corefer import Chain, Corpus
from corefer.directory import (
    DirectoryStore,
    Outcomes,
    ThreadSummary,
    directory_of,
    link_threads,
    summarise_threads,
    tables,
)
from corefer.directory.clusters import Cluster, NameRecord

ANN = "{Ann Quill|a} <aq@mill.example>"
EMAILS = [
    email(ANN, body="{I|a} sent {the plan|p:DIG} to {Mill Corp.|m:ORG}", thread="1"),
    email(OWNER, ANN, "{Annie|a}, {we|a+i} like {it|p:DIG}. So do {I|i}", thread="1"),
    email("Quill, Ann", "Bo", "Ask {Cy Tarn|c}, {Dee|d} or {Legal|l:ORG} at {MILL|m:ORG}"),
    email(OWNER, body="{Cy Tarn|c} met {Ann Quill|a}, and {she|a} left"),
]
MAIL = mailbox(*EMAILS)


@pytest.fixture
def filled(tmp_path):
    with closing(sqlite3.connect(tmp_path / "directory.sqlite")) as database:

        def fill(summaries, fixes=None, progress=None):
            store = DirectoryStore(database, fixes and Outcomes(fixes))
            for summary in summaries:
                store.add(
                    msgspec.msgpack.decode(msgspec.msgpack.encode(summary), type=ThreadSummary)
                )
            store.finish(progress)
            return store

        yield fill


@pytest.fixture
def store(filled):
    return filled(summarise_threads(MAIL.documents, MAIL.chains))


def test_chains_are_named_and_numbered_by_their_first_mentions(store):
    chains = [chain.whole() for chain in store.chains()]
    assert [(c.label, c.name, list(map(MAIL.text_of, c.mentions))) for c in chains] == [
        ("0", "Ann Quill", ["Ann Quill", "I", "Ann Quill", "Annie", "we", "Ann Quill", "she"]),
        ("1", "the plan", ["the plan", "it"]),
        ("2", "Mill Corp.", ["Mill Corp.", "MILL"]),
        ("3", "we", ["we", "I"]),
        ("4", "Cy Tarn", ["Cy Tarn", "Cy Tarn"]),
        ("5", "Dee", ["Dee"]),
        ("6", "Legal", ["Legal"]),
    ]
    counts = store.counts
    assert (counts.documents, counts.mentions, counts.spans, counts.chains) == (4, 17, 16, 7)
    assert [chain.name for chain in store.chains()] == [chain.name for chain in chains]


def test_parts_are_the_mentions_of_the_stored_format(store, tmp_path):
    whole = replace(MAIL, chains=[chain.whole() for chain in store.chains()])
    corefer.write(whole, tmp_path / "chains.jsonl")
    lines = (tmp_path / "chains.jsonl").read_bytes().splitlines()[-len(whole.chains) :]
    for line, chain in zip(lines, store.chains(), strict=True):
        assert line.endswith(b'"mentions":[%b]}' % b",".join(part[1:-1] for part in chain.parts))


def test_a_store_and_a_corpus_give_the_same_entries(store):
    whole = Corpus(MAIL.documents, link_threads(MAIL.documents, MAIL.chains))
    assert without_ids(store.entries()) == without_ids(directory_of(whole))
    assert [entry.name for entry in store.entries("ORG")] == ["Mill Corp."]


@pytest.mark.parametrize(
    "lines", [(), ("merge Cy Tarn; Dee", "split Ann Quill; Quill, Ann <x@y.example>")]
)
def test_memory_has_no_record_of_a_thread(filled, quiet, lines):
    held = []

    def progress(label, items, *, total, unit):
        for number, item in enumerate(items):
            if label == "Linking threads" and number in (6, total - 3):
                gc.collect()
                held.append(sum(type(thing) in (NameRecord, Cluster) for thing in gc.get_objects()))
            yield item

    summaries = list(summarise_threads(MAIL.documents, MAIL.chains))
    store = filled(summaries * 100, corrections(*lines), progress)
    assert held[-2] == held[-1] < 60
    ann = next(entry for entry in store.entries() if entry.addresses == ("aq@mill.example",))
    assert (ann.sent, ann.received, ann.mentions, ann.threads) == (200, 100, 700, 300)


def test_a_name_in_many_threads_outweighs_a_rarer_form():
    bodies = ["{Cyrus Tarn|c} came", *["{Cy Tarn|c} came"] * 2]
    assert people(mailbox(*(email(OWNER, body=body) for body in bodies))) == [("Cy Tarn",)]


def test_threads_whose_messages_are_not_next_to_each_other():
    mail = mailbox(email(ANN, thread="1"), email(ANN, thread="2"), email(ANN, thread="1"))
    (chain,) = link_threads(mail.documents, mail.chains)
    assert [mention.document for mention in chain.mentions] == ["d0", "d1", "d2"]


def test_lone_surrogates_and_numpy_numbers():
    (document,) = mailbox(email("Ann Quill <aq@mill.example>", body="x")).documents
    sender = replace(document.message.sender, name="Ann Qu\udce9ll")
    document = replace(
        document,
        id="caf\udce9",
        text=document.text.replace("Quill", "Qu\udce9ll"),
        message=replace(document.message, sender=sender),
    )
    mention = corefer.Mention(document.id, np.arange(2, 4), confidence=np.float32(0.5))
    (chain,) = link_threads([document], [Chain("a", [mention])])
    assert (chain.mentions, chain.addresses) == ((mention,), ("aq@mill.example",))


def test_counts_and_sets_add_up_across_batches(monkeypatch):
    monkeypatch.setattr(tables, "_BATCH", 1)
    with closing(sqlite3.connect(":memory:")) as database:
        counts, sets = tables.Counts(database, "counts"), tables.Sets(database, "sets")
        for more in ({"a": 1, "b": 2}, {"a": -3, "c": 1}, {"b": 1}):
            counts.update(more)
        assert counts.between("a", "b") == {"a": -2, "b": 3}
        sets.extend([(1, 7), (1, 8), (2, 8), (2, 9), (1, 7)])
        assert list(sets.common(1, 2)) == [8]
        sets.move(2, 1)
        assert (sets.common(1, 1), sets.has(2, 9)) == ([7, 8, 9], False)
