"""Applying merges and splits to a mailbox's name records, before any rule runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations

from corefer.directory.clusters import Cluster, Clusters, NameRecord, Thread
from corefer.directory.corrections import Correction, Corrections, Side
from corefer.directory.headers import Employers
from corefer.directory.identities import ids_of_record
from corefer.directory.mentions import parts_of
from corefer.directory.wordings import person_name
from corefer.exceptions import InputError, line_of
from corefer.text.names import words_of

Matches = dict[Side, list[NameRecord]]


def matches_of(corrections: Corrections, records: list[NameRecord]) -> Matches:
    """Each side's records. A name that nobody writes just so finds those with a middle name too."""
    sides = [side for entry in corrections.entries for side in entry.sides]
    has_ids = any(side.id for side in sides)
    index: dict[object, list[NameRecord]] = defaultdict(list)
    for record in records if sides else ():
        spelled = (a.as_words for a in record.addresses if a.spelled and record.type == "PER")
        index["name", words_of(record.name or next(spelled, ""))].append(record)
        index["surname", record.person and record.person.surname].append(record)
        for address in (*record.addresses, *record.shared):
            index["owner" if address in record.addresses else "user", address.key].append(record)
        for id in ids_of_record(record) if has_ids else ():
            index[id].append(record)
    matches = {}
    for side in sides:
        named = index[side.id or ("name", side.name)] if side.name else []
        if not named and (full := person_name(" ".join(side.name))):
            people = ((r, r.person) for r in index["surname", full.surname] if r.person)
            named = [r for r, person in people if person.given == full.given and person.fit(full)]
        owners, users = index["owner", side.address], index["user", side.address]
        both = [record for record in owners + users if record in named]
        matches[side] = named if not side.address else both if side.name else owners or users
    return matches


def apply_corrections(corrections: Corrections, matches: Matches, clusters: Clusters) -> None:
    """Mark the splits and make the merges. The user's word on a type is evidence enough."""
    for side in (side for entry in corrections.listing for side in entry.sides):
        for record in matches[side]:
            record.is_established = True
    for entry in corrections.of("split"):
        for side in _most_exact_first(entry):
            _split(entry.line, side, matches[side])
    for entry in corrections.of("merge"):
        found = [matches[side] for side in _most_exact_first(entry) if matches[side]]
        _merge(found, clusters, line_of(corrections.place, entry.line))


def _most_exact_first(entry: Correction) -> list[Side]:
    return sorted(entry.sides, key=lambda side: (not (side.address or side.id), not side.name))


def _split(line: int, side: Side, records: list[NameRecord]) -> None:
    """Put records on one side of a split, unless a more exact side has taken them already."""
    for record in records:
        if side not in record.cluster.splits.setdefault(line, frozenset({side})) and not side.name:
            for address in [a for a in record.addresses if a.key == side.address]:
                del record.addresses[address]  # a header paired it with the other side's
                record.cluster.addresses.discard(address)


def _merge(sides: list[list[NameRecord]], clusters: Clusters, place: str) -> None:
    """Join the records of a merge, but for those bearers of a name that a split has taken away."""
    for records in sides:
        first = sides[0][0]
        first.cluster.is_merged_by_user = True
        joined = [clusters.join(first.cluster, record.cluster, certain=True) for record in records]
        if not any(joined):
            line = min(map(str, first.cluster.splits.keys() & records[0].cluster.splits), key=int)
            raise InputError(
                place,
                f"in this mail, it merges people whom line {line} splits",
                "Remove the split or the merge, or name each person by address",
            )


def effective_lines(
    corrections: Corrections,
    matches: Matches,
    threads: Iterable[tuple[Thread, list[Cluster | None]]],
    employers: Employers,
    domains: dict[str, Cluster],
) -> Iterator[int]:
    """The lines whose merge or split changes mail that was linked without any.

    Args:
        corrections: The user's corrections.
        matches: The records of their sides.
        threads: Each thread, with the cluster that each of its records means there.
        employers: The domain behind each address.
        domains: The organisation of each domain.
    """
    meant: dict[NameRecord, set[Cluster]] = {r: set() for found in matches.values() for r in found}
    watched, owners = {record.cluster for record in meant}, set(domains.values())
    chained: set[frozenset[Cluster]] = set()
    for thread, clusters in threads:
        if not any(record and record.cluster in watched for record in thread.records):
            continue
        # A cluster of one thread is forgotten after it, so its name's stands for it.
        lasting = [
            record.cluster if record and cluster and cluster.context else cluster
            for record, cluster in zip(thread.records, clusters, strict=True)
        ]
        for record, cluster in zip(thread.records, lasting, strict=True):
            if record and cluster and record in meant:
                meant[record].add(cluster)
        for part in parts_of(thread.summary, clusters, owners):
            named = (lasting[at] for at in part.chain.referents if at is not None)
            if len(together := frozenset(filter(None, named))) > 1:
                chained.add(together)
    merged: list[set[Cluster]] = []
    for entry in corrections.of("merge"):
        found = [side for side in entry.sides if matches[side]]
        merged.append({c for side in found for record in matches[side] for c in meant[record]})
        if len(merged[-1]) > 1:
            yield entry.line
    for entry in corrections.of("split"):
        sides = [{c for r in found for c in meant[r]} for found in _shared_out(entry, matches)]
        linked = [*chained, *merged]
        sites = [{site for c in side for site in employers.of(c.addresses)} for side in sides]
        employing = [{domains[site] for site in found if site in domains} for found in sites]
        if any(side.text.lower() in found for side in entry.sides for found in sites) or any(
            (sides[a] | employing[a]) & sides[b]
            or any(sides[a] & group and sides[b] & group for group in linked)
            for a, b in permutations(range(len(sides)), 2)
        ):
            yield entry.line


def _shared_out(entry: Correction, matches: Matches) -> Iterator[set[NameRecord]]:
    """The records of each side of a split. A name stands for those that no address has taken."""
    taken: set[NameRecord] = set()
    for side in _most_exact_first(entry):
        yield set(matches[side]) - (taken if side.name else set())
        taken.update(matches[side])
