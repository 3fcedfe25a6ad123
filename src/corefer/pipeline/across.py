"""The second step: linking the units of each group of the scope. It runs in the main process."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from itertools import groupby
from operator import itemgetter

import msgspec
import numpy as np

from corefer.directory import DirectoryStore, Outcomes, ThreadSummary
from corefer.directory.summaries import decode_mentions
from corefer.pipeline.result import Result
from corefer.pipeline.spooling import Mapped, Spool
from corefer.pipeline.units import Unit
from corefer.pipeline.within import Found, LocalChain, encode
from corefer.resolvers import Resolver
from corefer.resolvers.neural import NeuralResolver, linked_confidence, usual_label
from corefer.runner import Run
from corefer.text.naming import name_of_chain

_decode_chain = msgspec.msgpack.Decoder(LocalChain).decode
_decode_thread = msgspec.msgpack.Decoder(ThreadSummary).decode


class Linking:
    """Takes what was found in each unit, keeps it on disk, and then links it into the result."""

    def __init__(self, run: Run, resolver: Resolver, result: Result) -> None:
        self._run, self._resolver, self._result = run, resolver, result
        self._summaries, self._chains = Spool(run.path), Spool(run.path)
        self._database = run.scratch("units")
        self._database.execute(
            "CREATE TABLE units (scope_group, kind, digest, summary, start, stop)"
        )

    def add(self, unit: Unit, digest: bytes, found: Found) -> None:
        """The chains must have their real ids. A whole group has nothing to be linked with."""
        if unit.kind == "group":
            for chain in found.chains:
                self._result.add_chain(chain.name, chain.addresses, [chain.mentions])
        elif unit.kind == "thread" or not found.failure:
            start, stop = len(self._chains), len(self._chains) + len(found.chains)
            row = unit.group, unit.kind, digest, len(self._summaries), start, stop
            self._database.execute("INSERT INTO units VALUES (?, ?, ?, ?, ?, ?)", row)
            self._summaries.append(found.summary)
            for chain in found.chains:
                self._chains.append(encode(chain))

    def link(self, outcomes: Outcomes | None) -> None:
        """Units come in the order of their texts' digests, which tells nothing of the input's."""
        rows = self._database.execute(
            "SELECT scope_group, kind, summary, start, stop FROM units"
            " ORDER BY scope_group, kind, digest, rowid"
        )
        for (_, kind), units in groupby(rows, itemgetter(0, 1)):
            if kind == "article":
                self._link_articles([unit[2:] for unit in units])
                continue
            summaries = (self._summaries[unit[2]] for unit in units)
            if self._result.outline.level == "corpus":
                store = DirectoryStore(self._run.scratch("directory"), outcomes)
                self._link_threads(store, summaries, is_whole=True)
                self._result.directory_store = store
            else:
                with closing(sqlite3.connect(":memory:")) as database:
                    self._link_threads(DirectoryStore(database, outcomes), summaries)

    def _link_articles(self, units: list[tuple[int, int, int]]) -> None:
        """`units` has each article's summary and range of chains, as numbers in the spools."""
        assert isinstance(self._resolver, NeuralResolver)
        summaries = Mapped(self._summaries.__getitem__, [unit[0] for unit in units])
        with self._run.waiting("Linking articles"):
            labels, confidences = self._resolver.link(summaries)
        records = np.concatenate([np.arange(start, stop) for _, start, stop in units])
        assert len(labels) == len(confidences) == len(records)
        _, firsts, clusters = np.unique(labels, return_index=True, return_inverse=True)
        for _, rows in groupby(np.argsort(firsts[clusters], kind="stable"), clusters.__getitem__):
            mentions, wordings = [], Counter[str]()
            for row in rows:
                chain = _decode_chain(self._chains[records[row]])
                for mention in chain.mentions:
                    mention.confidence = linked_confidence(mention.confidence, confidences[row])
                mentions += chain.mentions
                wordings.update(chain.wordings)
            if label := usual_label([(mention.kind, mention.type) for mention in mentions]):
                for mention in mentions:
                    mention.kind, mention.type = label
            self._result.add_chain(name_of_chain(wordings, mentions), (), [mentions])

    def _link_threads(
        self, store: DirectoryStore, summaries: Iterable[bytes], is_whole: bool = False
    ) -> None:
        """The store's ids are unique only if it has all the mail."""
        for summary in summaries:
            store.add(_decode_thread(summary))
        store.finish(self._run.progress if is_whole else None)
        for chain in store.chains():
            parts, label = map(decode_mentions, chain.parts), chain.id if is_whole else None
            self._result.add_chain(chain.name, chain.addresses, parts, label)
