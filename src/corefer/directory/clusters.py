"""Name records, the entity clusters into which they are joined, and what keeps two apart."""

import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from corefer.directory.addresses import Address
from corefer.directory.summaries import ThreadSummary
from corefer.directory.tables import Sets
from corefer.text.names import Fit, FullName

EntryType = Literal["PER", "ORG"]
CannotLink = dict[Hashable, frozenset[Hashable]]
"""A cluster's values under some keys. It cannot link to one with other values under such a key."""

_HUB = 0.1  # of all threads; the mailbox's owner knows everybody, which says little
_FEW_THREADS = 3


@dataclass(eq=False, slots=True)
class NameRecord:
    """One way in which headers or bodies name somebody: a name, some addresses, or both.

    `addresses` maps those that identify its bearer to their spellings, and `shared` has those that
    others use too. `person` is the full name, as written or as an address spells it. `headers`
    counts its uses there. It `is_established` if there is evidence enough to list it. `typed`
    counts the mentions of a name that a resolver always types ORG: too little to cut a chain on.
    """

    type: EntryType
    name: str | None
    person: FullName | None
    addresses: dict[Address, str] = field(default_factory=dict)
    shared: dict[Address, str] = field(default_factory=dict)
    headers: int = 0
    is_established: bool = True
    typed: int = 0
    cluster: "Cluster" = field(init=False)


class ThreadContext(NamedTuple):
    """The numbers of the clusters in one thread's headers, and of a name's correspondents there."""

    present: set[int]
    correspondents: set[int]


@dataclass(eq=False, slots=True)
class Cluster:
    """The name records of one person or organisation.

    `splits` are the user's cannot-link constraints, and `distinctions` those that the mail shows.
    One with a `context` stands for a name in a single thread, and is forgotten after that thread.
    """

    number: int
    records: list[NameRecord]
    names: set[FullName]
    addresses: set[Address]
    splits: CannotLink = field(default_factory=dict)
    distinctions: CannotLink = field(default_factory=dict)
    threads: int = 0
    is_merged_by_user: bool = False
    context: ThreadContext | None = None

    def __hash__(self) -> int:
        return self.number  # so that sets of clusters have one order in every run

    @classmethod
    def of(cls, number: int, records: list[NameRecord]) -> "Cluster":
        names = {record.person for record in records if record.person}
        return cls(number, records, names, {a for record in records for a in record.addresses})

    @property
    def current(self) -> "Cluster":
        """The cluster that this one has been joined into, or itself."""
        return self.records[0].cluster

    @property
    def is_person(self) -> bool:
        """A bare address says little of that, so it has a vote only if there is no name."""
        voters = [record for record in self.records if record.name] or self.records
        return sum((r.headers + 1) * (1 if r.type == "PER" else -1) for r in voters) >= 0

    @property
    def is_established(self) -> bool:
        return self.is_merged_by_user or any(record.is_established for record in self.records)

    def fit(self, other: "Cluster") -> Fit:
        return max((a.fit(b) for a in self.names for b in other.names), default=Fit.NONE)

    def is_split_from(self, other: "Cluster") -> bool:
        return _cannot_link(self.splits, other.splits)

    def differs_from(self, other: "Cluster") -> bool:
        return self is not other and (
            self.is_split_from(other)
            or _cannot_link(self.distinctions, other.distinctions)
            or any(a.contradicts(b) for a in self.names for b in other.names)
        )

    def learn_from(self, other: "Cluster") -> None:
        """Take on the names and constraints of a cluster that is the same entity."""
        self.names |= other.names
        for ours, theirs in ((self.splits, other.splits), (self.distinctions, other.distinctions)):
            for key, values in theirs.items():
                constrain(ours, key, values)


def constrain(constraints: CannotLink, key: Hashable, values: Iterable[Hashable]) -> None:
    constraints[key] = constraints.get(key, frozenset()).union(values)


def _cannot_link(a: CannotLink, b: CannotLink) -> bool:
    return bool(a and b) and any(a[key].isdisjoint(b[key]) for key in a.keys() & b.keys())


class Thread(NamedTuple):
    """A summary with a record for each of its header entries, and then for each name, or None."""

    number: int
    summary: ThreadSummary
    records: list[NameRecord | None]
    header_records: list[NameRecord]

    def correspondences(self) -> Iterator[tuple[NameRecord, NameRecord]]:
        """Each sender with each recipient of a message, in both orders."""
        for envelope in self.summary.envelopes:
            for recipient in envelope.recipients if envelope.sender is not None else ():
                pair = self.header_records[envelope.sender or 0], self.header_records[recipient]
                yield from (pair, pair[::-1])

    def chained(self) -> Iterator[list[NameRecord]]:
        """The distinct records of each chain that has several."""
        for chain in self.summary.chains:
            found = (self.records[at] for at in chain.referents if at is not None)
            if len(records := list(dict.fromkeys(filter(None, found)))) > 1:
                yield records


class Clusters:
    """All clusters, starting with one for each record. Their threads and ties are in SQLite."""

    def __init__(self, database: sqlite3.Connection, records: list[NameRecord]) -> None:
        self.records, self._thread_count = records, 0
        self._threads, self._ties = Sets(database, "presence"), Sets(database, "ties")
        for number, record in enumerate(records):
            record.cluster = Cluster.of(number, [record])

    def __iter__(self) -> Iterator[Cluster]:
        return iter(dict.fromkeys(record.cluster for record in self.records))

    def note(self, thread: Thread) -> None:
        """Store who occurs in a thread, and who writes with whom."""
        self._thread_count += 1
        for cluster in {record.cluster for record in thread.records if record}:
            cluster.threads += 1
            self._threads.add(cluster.number, thread.number)
        self._ties.extend(
            {(a.cluster.number, b.cluster.number) for a, b in thread.correspondences()}
        )

    def join(self, a: Cluster, b: Cluster, *, certain: bool = False) -> bool:
        """Make two clusters one, unless they differ. A `certain` link yields only to the user."""
        a, b = a.current, b.current
        if a is b or (a.is_split_from(b) if certain else a.differs_from(b)):
            return a is b
        if (b.threads, len(b.records)) > (a.threads, len(a.records)):
            a, b = b, a
        a.learn_from(b)
        a.records += b.records
        a.addresses |= b.addresses
        a.is_merged_by_user |= b.is_merged_by_user
        for record in b.records:
            record.cluster = a
        if b.threads:
            a.threads += b.threads - self.shared_threads(b, a)
            self._threads.move(b.number, a.number)
            self._ties.run(
                "UPDATE OR REPLACE @ SET member = ?1"
                " WHERE member = ?2 AND owner IN (SELECT member FROM @ WHERE owner = ?2)",
                a.number,
                b.number,
            )
            self._ties.move(b.number, a.number)
        return True

    def join_by_key(
        self,
        keyed: Iterable[tuple[Hashable, NameRecord]],
        *,
        certain: bool = False,
        unless: Callable[[Cluster, Cluster], bool] = lambda a, b: False,
    ) -> None:
        """Join the records that have one key, as far as they don't differ, `unless` a test says."""
        firsts: dict[Hashable, tuple[NameRecord, ...]] = {}
        for key, record in keyed:
            fitting = (r for r in firsts.get(key, ()) if not unless(r.cluster, record.cluster))
            if not any(self.join(r.cluster, record.cluster, certain=certain) for r in fitting):
                firsts[key] = (*firsts.get(key, ()), record)

    def shared_threads(self, a: Cluster, b: Cluster) -> int:
        """In how many threads both occur. Only `a` may have a context."""
        if a.context:
            return int(b.number in a.context.present)
        return len(self._threads.common(*_smaller_first(a, b)))

    def shared_correspondents(self, a: Cluster, b: Cluster, *, hubs: bool = True) -> int:
        """How many write with both, with or without the `hubs`. Only `a` may have a context."""
        if a.context:
            both = [n for n in a.context.correspondents if self._ties.has(b.number, n)]
        else:
            both = self._ties.common(*_smaller_first(a, b))
        most = max(_FEW_THREADS, _HUB * self._thread_count)
        return sum(hubs or self.records[number].cluster.threads <= most for number in both)

    def are_near(self, a: Cluster, b: Cluster) -> bool:
        """Whether two have a thread or a correspondent in common."""
        return bool(self.shared_threads(a, b) or self.shared_correspondents(a, b))


def _smaller_first(a: Cluster, b: Cluster) -> tuple[int, int]:
    return (a.number, b.number) if a.threads <= b.threads else (b.number, a.number)
