"""The two passes over a mailbox's thread summaries that find out who is who."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Protocol, TypeVar

import msgspec

from corefer.directory.applying import Matches, apply_corrections, effective_lines, matches_of
from corefer.directory.clusters import Cluster, Clusters, NameRecord, Thread, ThreadContext
from corefer.directory.corrections import Corrections
from corefer.directory.headers import Employers, header_records
from corefer.directory.organisations import Organisations
from corefer.directory.people import People, mark_namesakes, nicknames_in
from corefer.directory.summaries import HeaderEntry, ThreadSummary
from corefer.directory.tables import Table
from corefer.directory.usage import BodyNames, Usage
from corefer.directory.wordings import is_generic
from corefer.text.names import words_of

_T = TypeVar("_T")
_decode = msgspec.msgpack.Decoder(ThreadSummary).decode


class Progress(Protocol):
    def __call__(self, label: str, items: Iterable[_T], *, total: int, unit: str) -> Iterable[_T]:
        """Pass the items on, and show how far they are."""


class Linker:
    """`add` each thread, `link`, and then go through the `resolved` threads once.

    `link` sets `employers`, `domains`, which has the organisation of each mail domain, and
    for the corrections `matches`, the records that they name, and `sites`, all employers' domains.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._usage = database, Usage(database)
        self._summaries = Table(database, "summaries", "id INTEGER PRIMARY KEY, summary", batch=1)
        self._thread_count = 0
        self._entries: Counter[HeaderEntry] = Counter()

    def add(self, summary: ThreadSummary) -> None:
        for envelope in summary.envelopes:
            self._entries.update(summary.entries[at] for at in envelope.participants)
        self._usage.add(summary)
        stored = msgspec.structs.replace(summary, cues={}, cases={})
        self._summaries.add(self._thread_count, msgspec.msgpack.encode(stored))
        self._thread_count += 1

    def rehearse(self, corrections: Corrections, progress: Progress | None) -> set[int]:
        """Link without the merges and splits. The result has the lines that change something."""
        self.link(corrections, progress, is_rehearsal=True)
        threads = self.resolved(progress, is_rehearsal=True)
        lines = effective_lines(corrections, self.matches, threads, self.employers, self.domains)
        return set(lines)

    def link(
        self, corrections: Corrections | None, progress: Progress | None, is_rehearsal: bool = False
    ) -> None:
        """The first pass."""
        self._local_numbers = count(-2, -1)  # Python hashes -1 as -2
        records = self._read_records(corrections)
        clusters, self.employers = Clusters(self._database, records), Employers(records)
        self.sites = {self.employers.at(a) for r in records for a in r.addresses if corrections}
        self.matches: Matches = matches_of(corrections, records) if corrections else {}
        if corrections and not is_rehearsal:
            apply_corrections(corrections, self.matches, clusters)
        # Mail to a desk's bare address isn't to the one person who is known to answer from it.
        by_address = (((a.key, a.is_role and r.type), r) for r in records for a in r.addresses)
        clusters.join_by_key(by_address, certain=True)
        organisations, nicknames = Organisations(clusters, self._usage), set[Hashable]()
        for thread in self._threads("Finding people", progress):
            clusters.note(thread)
            organisations.note(thread)
            nicknames.update(nicknames_in(thread))
            for envelope in thread.summary.envelopes:
                participants = [thread.header_records[at] for at in envelope.participants]
                mark_namesakes(participants, self.employers)
        organisations.link()
        self._people = People(clusters, self.employers, nicknames)
        self.domains = organisations.domains()

    def resolved(
        self, progress: Progress | None, is_rehearsal: bool = False
    ) -> Iterator[tuple[Thread, list[Cluster | None]]]:
        """The second pass: each thread, with the cluster that each of its records means there."""
        for thread in self._threads("Linking threads", progress):
            meant = self._resolve(thread)
            yield thread, [meant.get(r.cluster, r.cluster) if r else None for r in thread.records]
            if not is_rehearsal:
                self._summaries.run("DELETE FROM @ WHERE id = ?", thread.number)

    def _read_records(self, corrections: Corrections | None) -> list[NameRecord]:
        """A record for each header entry, and for each name in bodies that may leave its thread."""
        accented = sorted(e.name for e in self._entries if e.name and not e.name.isascii())
        # Archives that keep only ASCII write `Zo? Lee`.
        spellings = {name.encode("ascii", "replace").decode(): name for name in accented}
        self._of_entry = header_records(self._entries, spellings, self._usage.is_firm)
        records = list(dict.fromkeys(self._of_entry.values()))
        judge, corrected = BodyNames(self._usage, records), corrections.names if corrections else ()
        self._of_name: dict[str, NameRecord] = {}
        for written in self._usage:
            name, cues = spellings.get(written, written), self._usage.cues(written)
            if not (type := judge.type_of(name)):
                if words_of(name) not in corrected:
                    continue
                type = "ORG" if cues["ORG"] > cues["PER"] else "PER"
            record = judge.record(name, type)
            if type == "ORG" and cues["possessive"] == cues["mention"] > 2 and not cues["legal"]:
                record.name = f"{name}'s"  # as with Moody's
            self._of_name[written] = record
        return [*records, *self._of_name.values()]

    def _threads(self, label: str, progress: Progress | None) -> Iterator[Thread]:
        numbers: Iterable[int] = range(self._thread_count)
        if progress:
            numbers = progress(label, numbers, total=self._thread_count, unit="threads")
        for number in numbers:
            ((stored,),) = self._summaries.run("SELECT summary FROM @ WHERE id = ?", number)
            summary = _decode(stored)
            headers = [self._of_entry[entry] for entry in summary.entries]
            records = [*headers, *map(self._of_name.get, summary.names)]
            yield Thread(number, summary, records, headers)

    def _resolve(self, thread: Thread) -> dict[Cluster, Cluster]:
        """Whom the names without an address mean in one thread, where not their own clusters.

        That is a person with an address, or for a name that many bear, a cluster of this thread.
        A chain never joins two addresses: one wrong link would merge two people in all threads.
        """
        unsettled: dict[Cluster, list[NameRecord]] = defaultdict(list)
        for record in filter(None, dict.fromkeys(thread.records)):
            is_settled = record.cluster.addresses or record.cluster.is_merged_by_user
            is_vague = record.type == "PER" or (not record.shared and is_generic(record.name or ""))
            if is_vague and not is_settled:
                unsettled[record.cluster].append(record)
        correspondents: dict[Cluster, set[int]] = defaultdict(set)
        chained: dict[Cluster, set[Cluster]] = defaultdict(set)
        for a, b in thread.correspondences() if unsettled else ():
            correspondents[a.cluster].add(b.cluster.number)
        for chain in thread.chained() if unsettled else ():
            addressed = {r.cluster for r in chain if r.cluster.addresses and r.type == "PER"}
            for cluster in unsettled.keys() & {record.cluster for record in chain}:
                chained[cluster] |= addressed
        present = {record.cluster.number for record in thread.header_records}
        meant: dict[Cluster, Cluster] = {}
        for cluster, records in sorted(unsettled.items(), key=lambda pair: not pair[0].names):
            local, bearer = Cluster.of(next(self._local_numbers), records), None
            local.splits = dict(cluster.splits)
            local.context = ThreadContext(present, correspondents[cluster])
            if local.names:
                bearer = self._people.bearer_of_name(local, chained[cluster])
            elif local.is_person and records[0].headers:
                near = (meant.get(r.cluster, r.cluster) for r in thread.header_records if r.person)
                bearer = self._people.bearer_of_word(local, near)
            if bearer:
                bearer.learn_from(local)
                bearer.threads += bearer.number not in present
            meant[cluster] = bearer or (local if self._people.is_ambiguous(local) else cluster)
        return meant
