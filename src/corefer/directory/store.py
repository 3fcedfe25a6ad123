"""The directory of a mailbox of any size: summaries go in, linked chains and entries come out."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import msgspec

from corefer.corpus import Chain
from corefer.directory.clusters import Cluster, EntryType, Thread
from corefer.directory.edits import Edits, edited
from corefer.directory.entries import DirectoryEntry
from corefer.directory.identities import id_of_cluster
from corefer.directory.mentions import Part, parts_of
from corefer.directory.outcomes import Outcomes
from corefer.directory.passes import Linker, Progress
from corefer.directory.summaries import ThreadSummary, decode_mentions, encode_mentions
from corefer.directory.tables import Table
from corefer.directory.tallies import Tallies
from corefer.text.ids import IdRegister, chain_id

_THREADS_LISTED = 1_000  # of one entry
_WITH_ID = "WHERE cluster = (SELECT cluster FROM ids WHERE id = ?)"

_encode = msgspec.msgpack.encode
_decode_title = msgspec.msgpack.Decoder(tuple[str, tuple[str, ...]]).decode
_decode_entry = msgspec.msgpack.Decoder(DirectoryEntry).decode


class Correspondents(NamedTuple):
    """The ids of the entries of a message's sender and its distinct recipients."""

    sender: str | None = None
    recipients: tuple[str, ...] = ()


@dataclass(slots=True)
class Counts:
    """A span in several chains counts once in `spans`, and in `mentions` once for each."""

    documents: int = 0
    mentions: int = 0
    spans: int = 0
    chains: int = 0


@dataclass(frozen=True, slots=True)
class LinkedChain:
    """A chain across threads. `parts` has a JSON array of `StoredMention` for each thread.

    It has an `id` if it has an entry, or a name that holds in all threads.
    """

    label: str
    id: str | None
    name: str
    addresses: tuple[str, ...]
    parts: Iterator[bytes]

    def whole(self) -> Chain:
        mentions = tuple(
            placed.to_mention() for part in self.parts for placed in decode_mentions(part)
        )
        return Chain(self.label, mentions, name=self.name, addresses=self.addresses)


class DirectoryStore:
    """`add` each thread, `finish`, and then read the chains and entries.

    Memory holds a record for each distinct name and address, and none for a thread or a mention.

    Args:
        database: An empty database, for all that grows with the mail.
        outcomes: The user's corrections, and where to note what they did.
    """

    def __init__(self, database: sqlite3.Connection, outcomes: Outcomes | None = None) -> None:
        self.counts = Counts()
        self._database, self._outcomes, self._linker = database, outcomes, Linker(database)
        self._chains = Table(database, "chains", "number INTEGER PRIMARY KEY, cluster, title")
        self._parts = Table(database, "parts", "chain INTEGER, mentions", batch=1_000)
        columns = "type, threads, sent, mentions, name, cluster, entry"
        self._entries = Table(database, "entries", columns, batch=1_000)
        self._starts = Table(database, "starts", "cluster, thread, document", key="cluster, thread")
        self._claims = Table(database, "claims", "cluster, threads, wanted, fallback", batch=1_000)
        self._ids = Table(database, "ids", "cluster, id", key="cluster", batch=1_000)
        self._roles = Table(database, "roles", "document, is_sender, cluster", batch=1_000)
        self._open: dict[Cluster, tuple[int, str]] = {}  # chains that may still grow
        self._edits: Edits = {}

    def add(self, summary: ThreadSummary) -> None:
        """Take in the `summary` of the next thread."""
        self.counts.documents += len(summary.envelopes)
        self.counts.spans += summary.spans
        self._linker.add(summary)

    def finish(self, progress: Progress | None = None) -> None:
        """Link the threads. `progress` shows how far each pass over them is."""
        linker, outcomes = self._linker, self._outcomes
        corrections = outcomes.corrections if outcomes else None
        if outcomes and not outcomes.is_quiet and outcomes.corrections.of("merge", "split"):
            outcomes.changed |= linker.rehearse(outcomes.corrections, progress)
        linker.link(corrections, progress)
        splits = corrections.of("split") if corrections else []
        tallies = Tallies(
            linker.employers,
            linker.domains,
            {entry.line: {side.text.lower() for side in entry.sides} for entry in splits},
        )
        for thread, clusters in linker.resolved(progress):
            parts = parts_of(thread.summary, clusters, tallies.domains)
            for part in parts:
                self._add_part(part)
            self._add_roles(thread, clusters)
            for cluster in tallies.add(thread, clusters, parts):
                self._starts.add(
                    cluster.number, thread.number, thread.summary.envelopes[0].document
                )
                if cluster.context:
                    self._close(cluster, tallies)
                    del tallies.counted[cluster]
        for cluster in list(tallies.counted):
            self._close(cluster, tallies)
        self._give_ids()
        self._entries.run("CREATE INDEX entries_by_cluster ON @ (cluster)")
        if outcomes:
            self._correct(outcomes)
        del self._linker
        self._roles.run("CREATE INDEX roles_by_document ON @ (document)")
        self._parts.run("CREATE INDEX parts_by_chain ON @ (chain)")
        self._database.commit()

    def _add_roles(self, thread: Thread, clusters: list[Cluster | None]) -> None:
        for envelope in thread.summary.envelopes:
            for n, at in enumerate(envelope.participants):
                if cluster := clusters[at]:
                    is_sender = n == 0 and envelope.sender is not None
                    self._roles.add(envelope.document, is_sender, cluster.number)

    def _give_ids(self) -> None:
        """Of namesakes, the one in the most threads goes by the name alone."""
        register = IdRegister(self._database)
        query = "SELECT cluster, wanted, fallback FROM @ ORDER BY threads DESC, fallback, rowid"
        for cluster, wanted, fallback in self._claims.run(query):
            self._ids.add(cluster, register.claim(wanted, fallback))
        self._ids.run("CREATE INDEX clusters_by_id ON @ (id)")

    def _correct(self, outcomes: Outcomes) -> None:
        """Note what the merges and splits matched, and then rename, retype and drop entries."""
        query = "SELECT id FROM @ WHERE cluster = ?"
        ids = {
            side: [id for r in records for (id,) in self._ids.run(query, r.cluster.number)]
            for side, records in self._linker.matches.items()
        }
        for entry in outcomes.corrections.of("merge", "split"):
            for side in entry.sides:
                is_domain = entry.action == "split" and side.text.lower() in self._linker.sites
                if self._linker.matches[side] or is_domain:
                    outcomes.match(entry, side, in_directory=True)
                if ids[side] and entry.action == "merge":
                    outcomes.merged_into.setdefault(entry.line, ids[side][0])
        if not outcomes.corrections.of("rename", "type", "drop"):
            return
        self._edits = edited(self.entries, ids, outcomes)
        for id, edit in self._edits.items():
            if edit.entry is None:
                self._entries.run(f"DELETE FROM @ {_WITH_ID}", id)
            else:
                self._update(edit.entry)

    def _update(self, entry: DirectoryEntry) -> None:
        values = entry.type, entry.name, entry.mentions, _encode(entry), entry.id
        change = "UPDATE @ SET type = ?, name = ?, mentions = ?, entry = ?"
        self._entries.run(f"{change} {_WITH_ID}", *values)

    def _add_part(self, part: Part) -> None:
        """Chains are numbered as they start."""
        (cluster, chain), number = part, self.counts.chains
        if cluster:
            number = self._open.setdefault(cluster, (number, chain.name))[0]
        else:
            title = _encode((chain.name, chain.addresses))
            self._chains.add(number, None, title)
        self._parts.add(number, chain.mentions)
        self.counts.chains += number == self.counts.chains
        self.counts.mentions += len(chain.referents)

    def _close(self, cluster: Cluster, tallies: Tallies) -> None:
        """Name the chain of a cluster that no later thread adds to, and write its entry."""
        if cluster in self._open:
            number, name = self._open.pop(cluster)
            title = _encode((tallies.name(cluster) or name, tallies.addresses(cluster)))
            self._chains.add(number, cluster.number, title)
        if entry := tallies.entry(cluster):
            rank = entry.type, entry.threads, entry.sent, entry.mentions, entry.name
            self._entries.add(*rank, cluster.number, _encode(entry))
        if entry or not cluster.context:
            tally = tallies.counted[cluster]
            id = id_of_cluster(cluster, tallies.name(cluster), tally.forms, tallies.since)
            fallback = chain_id(id, tally.earliest[1])
            wanted = None if cluster.context else id
            self._claims.add(cluster.number, tally.threads, wanted, fallback)

    def chains(self) -> Iterator[LinkedChain]:
        """All chains, numbered from 0 by their first mentions. Read each before the next."""
        titles = self._chains.run(
            "SELECT id, title FROM @ LEFT JOIN ids USING (cluster) ORDER BY number"
        )
        rows = self._parts.run("SELECT chain, mentions FROM @ ORDER BY chain, rowid")
        for (id, title), (number, group) in zip(titles, groupby(rows, itemgetter(0)), strict=True):
            (name, addresses), parts = _decode_title(title), map(itemgetter(1), group)
            if not (edit := self._edits.get(id)):
                yield LinkedChain(str(number), id, name, addresses, parts)
            elif edit.name:
                yield LinkedChain(str(number), id, edit.name, addresses, _typed(parts, edit.type))

    def correspondents(self, document: str) -> Correspondents:
        """Those of the message whose id is `document`, without any that the user dropped."""
        query = "SELECT is_sender, id FROM @ JOIN ids USING (cluster) WHERE document = ?"
        rows = [
            row
            for row in self._roles.run(f"{query} ORDER BY @.rowid", document)
            if row[1] not in self._edits or self._edits[row[1]].entry
        ]
        sender = rows.pop(0)[1] if rows and rows[0][0] else None
        return Correspondents(sender, tuple(dict.fromkeys(id for _, id in rows)))

    def entry(self, id: str) -> DirectoryEntry | None:
        """The entry with an `id`, without its `thread_starts`."""
        rows = self._entries.run(f"SELECT entry FROM @ {_WITH_ID}", id).fetchall()
        return replace(_decode_entry(rows[0][0]), id=id) if rows else None

    def recount(self, id: str, mentions: int) -> None:
        """Note how many `mentions` the chain with an `id` has since a correction changed it."""
        if entry := self.entry(id):
            self._update(replace(entry, mentions=mentions))

    def entries(self, type: EntryType | None = None) -> Iterator[DirectoryEntry]:
        """People, then organisations, or one `type`. Those with the most threads come first."""
        query = "SELECT document FROM @ WHERE cluster = ? ORDER BY thread LIMIT ?"
        for cluster, id, entry in self._entries.run(
            "SELECT cluster, id, entry FROM @ JOIN ids USING (cluster)"
            " WHERE type = coalesce(?, type)"
            " ORDER BY type DESC, threads DESC, sent DESC, mentions DESC, name, @.rowid",
            type,
        ):
            starts = tuple(row[0] for row in self._starts.run(query, cluster, _THREADS_LISTED))
            yield replace(_decode_entry(entry), id=id, thread_starts=starts)


def _typed(parts: Iterable[bytes], type: str | None) -> Iterator[bytes]:
    for mentions in map(decode_mentions, parts):
        for mention in mentions:
            mention.type = type or mention.type
        yield encode_mentions(mentions)
