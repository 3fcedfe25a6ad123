"""Which addresses are one person's, and whom a name without an address means."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from itertools import combinations, permutations

from corefer.directory.addresses import Address, label_of, logins_of
from corefer.directory.clusters import Cluster, Clusters, NameRecord, Thread, constrain
from corefer.directory.headers import Employers
from corefer.directory.vocabulary import COMMON_SURNAMES
from corefer.directory.wordings import compact
from corefer.text.names import Fit
from corefer.text.nicknames import is_given_name

_MOST_NAMESAKES = 30  # with more, a name is no evidence
_COMMON = 4  # given names with one surname
_BUSIER = 20  # times the threads of a namesake


def nicknames_in(thread: Thread) -> Iterator[Hashable]:
    """Each surname that one chain has with a given name and its nickname, in both orders."""
    for chain in thread.chained():
        pairs = permutations([record.person for record in chain[:20] if record.person], 2)
        yield from ((a.surname, a.given, b.given) for a, b in pairs if a.fit(b) == Fit.VARIANT)


def mark_namesakes(participants: list[NameRecord], employers: Employers) -> None:
    """Keep apart the namesakes of one header: nobody lists a colleague twice, at two addresses."""
    similar: dict[Hashable, set[Cluster]] = defaultdict(set)
    for record in participants:
        for address in record.addresses:
            if record.name and record.person and (site := employers.at(address)):
                similar[record.person.surname, address.kind, site].add(record.cluster)
    for listed in (listed for listed in similar.values() if len(listed) > 1):
        for cluster in listed:
            constrain(cluster.distinctions, frozenset(c.number for c in listed), [cluster.number])


class People:
    """The rules that join people. Making it runs those that hold for the whole mailbox.

    The records that share an address must be joined already. `chained` has the pairs of names,
    such as Bob and Robert Quill, that some chain uses for one person.
    """

    def __init__(self, clusters: Clusters, employers: Employers, chained: set[Hashable]) -> None:
        self._clusters, self._employers, self._chained = clusters, employers, chained
        self._join_logins()
        self._link(self._are_colleagues, self._survey())
        self._link(self._are_nicknames, self._survey())
        self._join_abbreviations(self._survey())
        self._link(self._are_one_elsewhere, self._survey())
        self._survey()
        unaddressed = [c for c in clusters if not c.addresses and c.is_person]
        words = {compact(c.records[0].name or "") for c in unaddressed if not c.names}
        self._by_abbreviation = _abbreviated(self._addressed, words)
        self._nameless = {cluster for cluster in self._addressed if not cluster.names}
        self._by_login: dict[str, set[Cluster]] = defaultdict(set)
        for cluster in self._addressed:
            for login in {login for a in cluster.addresses for login in (a.login, compact(a.stem))}:
                if cluster in self._nameless or login in words:
                    self._by_login[login].add(cluster)
        self._join_unaddressed([cluster for cluster in unaddressed if cluster.names])

    def _survey(self) -> list[Cluster]:
        """Index the people who have an address, as they stand before a rule runs."""
        self._addressed = [c for c in self._clusters if c.addresses and c.is_person]
        self._index = _Index(self._addressed)
        names = {(name.given, name.surname) for c in self._addressed for name in c.names}
        self._bearers = Counter(surname for _, surname in names)
        return self._addressed

    def _join_logins(self) -> None:
        """An employer gives a login to one person, and numbers the logins of namesakes."""
        keyed = []
        for record in self._clusters.records:
            for address in record.addresses:
                if site := self._employers.at(address):
                    distinctions = record.cluster.distinctions
                    constrain(distinctions, (site, address.stem), [address.local])
                    if address.is_account:
                        constrain(distinctions, site, [address.local])
                    if _is_login(record, address):
                        keyed.append(((site, address.local), record))
        self._clusters.join_by_key(keyed, unless=_have_other_given_names)

    def _are_colleagues(self, a: Cluster, b: Cluster) -> bool:
        """One name at one domain. Unless that is surely an employer's, it may be a provider's."""
        if a.fit(b) < Fit.SAME or not (sites := self._sites(a) & self._sites(b)):
            return False
        if sites & self._employers.certain:
            return True
        addresses = [x for x in a.addresses | b.addresses if x.site in sites]
        are_named = all(any(map(x.is_named_after, a.names | b.names)) for x in addresses)
        shared = self._clusters.shared_correspondents(a, b, hubs=are_named or self._is_rare(a))
        return bool(shared or self._clusters.shared_threads(a, b))

    def _are_nicknames(self, a: Cluster, b: Cluster) -> bool:
        """A nickname or an initial at one employer, with a correspondent or a chain in common."""
        if not self._sites(a) & self._sites(b) or _spelled_at(a) & _spelled_at(b):
            return False  # mike.lee@ and michael.lee@ are two
        pairs = ((x.surname, x.given, y.given) for x in a.names for y in b.names)
        if self._is_rare(a) and not self._chained.isdisjoint(pairs):
            return True
        is_likely = a.fit(b) == Fit.VARIANT or self._is_rare(a)
        return is_likely and self._clusters.shared_correspondents(a, b) > 0

    def _join_abbreviations(self, addressed: list[Cluster]) -> None:
        """An address without a full name, whose local part abbreviates one colleague's."""
        nameless = [cluster for cluster in addressed if not cluster.names]
        by_login = _abbreviated(addressed, {a.login for c in nameless for a in c.addresses})
        for cluster in nameless:
            named = {c.current for a in cluster.addresses for c in by_login.get(a.login, ())}
            found = [other for other in named if self._sites(cluster) & self._sites(other)]
            if len(found) == 1 and self._clusters.shared_correspondents(cluster, found[0]):
                self._clusters.join(cluster, found[0])

    def _are_one_elsewhere(self, a: Cluster, b: Cluster) -> bool:
        """One name at a private address, or at another employer."""
        ours, theirs, clusters = self._sites(a), self._sites(b), self._clusters
        if a.fit(b) < Fit.SAME or ours & theirs:
            return False
        if {*map(label_of, ours)} & {*map(label_of, theirs)}:  # mill.com and mill.co.uk
            has_middle = any(name.middle for name in a.names & b.names)
            return has_middle or self._is_rare(a) or clusters.are_near(a, b)
        friends = clusters.shared_correspondents(a, b, hubs=False)
        if ours and theirs:
            return friends > 1 and self._is_rare(a) and not clusters.shared_threads(a, b)
        return friends > 1 or (self._is_rare(a) and clusters.are_near(a, b))

    def _join_unaddressed(self, named: list[Cluster]) -> None:
        """Join the equal names that have no address, for the threads where they fit nobody."""

        def are_strangers(a: Cluster, b: Cluster) -> bool:
            ours, theirs = ({x for record in c.records for x in record.shared} for c in (a, b))
            return bool(ours and theirs) and not (ours & theirs or self._clusters.are_near(a, b))

        def are_one(a: Cluster, b: Cluster) -> bool:
            is_likely = a.fit(b) == Fit.SAME or (a.fit(b) > Fit.INITIAL and self._is_rare(a))
            is_likely = is_likely or self._clusters.shared_threads(a, b) > 0
            return is_likely and not are_strangers(a, b)

        for cluster in (cluster for cluster in named if cluster.is_merged_by_user):
            if bearer := self.bearer_of_name(cluster, ()):
                self._clusters.join(bearer, cluster)
        named = [cluster for cluster in named if not cluster.current.addresses]
        records = [(r.person, r) for cluster in named for r in cluster.records if r.person]
        self._clusters.join_by_key(records, unless=are_strangers)
        self._link(are_one, list(dict.fromkeys(cluster.current for cluster in named)))
        self._survey()

    def bearer_of_name(self, named: Cluster, chained: Iterable[Cluster]) -> Cluster | None:
        """The person with an address whom a full name without one means, if that is clear.

        Args:
            named: The name's records in one thread.
            chained: The people with an address who share a chain with it there.
        """
        vouched = [c for c in chained if _may_be(named, c) and not named.differs_from(c)]
        if len(vouched) == 1:
            return vouched[0]
        candidates = self._index.candidates(named) or {
            other
            for login in (login for name in named.names for login in logins_of(name))
            for other in self._by_login.get(login, set()) & self._nameless
            if (not other.names or named.fit(other))
            and self._clusters.shared_correspondents(named, other)
        }
        found = [c for c in candidates if not named.differs_from(c) and self._may_share(named, c)]
        found = [other for other in found if named.fit(other) == Fit.SAME] or found
        present = [other for other in found if self._clusters.shared_threads(named, other)]
        return self._closest(named, present or [c for c in found if self._is_likely(named, c)])

    def is_ambiguous(self, named: Cluster) -> bool:
        """Whether a name is just one word, or that of several who aren't look-alike colleagues."""
        namesakes = [c for c in self._index.candidates(named) if named.fit(c) == Fit.SAME]
        return not named.names or any(
            a.differs_from(b) or not (self._is_rare(a) and self._sites(a) & self._sites(b))
            for a, b in combinations(namesakes, 2)
        )

    def bearer_of_word(self, named: Cluster, present: Iterable[Cluster]) -> Cluster | None:
        """Whom one word in a header means: somebody `present` in its thread, or a login's owner."""
        word = compact(named.records[0].name or "")
        found = {c for c in present if any(name.answers_to(word) for name in c.names)}
        if not found and not is_given_name(word) and word not in self._bearers:
            owners = self._by_login.get(word) or self._by_abbreviation.get(word, set())
            found = {c for c in owners if not any(word in name.first_names for name in c.names)}
            found = {c for c in found if self._clusters.shared_correspondents(named, c)}
        return found.pop() if len(found) == 1 and not any(map(named.differs_from, found)) else None

    def _may_share(self, named: Cluster, other: Cluster) -> bool:
        """Whether a name at a shared address, such as a robot's, may be another's.

        A desk's staff work for its employer. Otherwise it takes a thread or a correspondent.
        """
        shared = {address for record in named.records for address in record.shared}
        if not shared or self._employers.of(shared) & self._sites(other):
            return True
        is_desk = any(address.is_role and not address.is_relay for address in shared)
        return not is_desk and self._clusters.are_near(named, other)

    def _is_likely(self, named: Cluster, other: Cluster) -> bool:
        """The less a name tells, the more the correspondents must."""
        fit, is_rare = named.fit(other), self._is_rare(named)
        if named.names & other.names or not other.names or (is_rare and fit > Fit.INITIAL):
            return True
        hubs = is_rare or fit == Fit.SAME
        return self._clusters.shared_correspondents(named, other, hubs=hubs) > 0

    def _link(self, are_one: Callable[[Cluster, Cluster], bool], among: list[Cluster]) -> None:
        """Join two clusters if each takes the other for itself.

        Of candidates that disagree, as Ann B. Lee and Ann M. Lee do, a cluster takes the closest.
        """
        index = self._index if among is self._addressed else _Index(among)
        choices: dict[Cluster, list[Cluster]] = {}
        for cluster in among:
            found = [c for c in index.candidates(cluster) if not cluster.differs_from(c)]
            found = [other for other in found if are_one(cluster, other)]
            if any(a.differs_from(b) or not a.fit(b) for a, b in combinations(found, 2)):
                found = list(filter(None, [self._closest(cluster, found)]))
            choices[cluster] = found
        for cluster, found in choices.items():
            for other in (other for other in found if cluster in choices[other]):
                self._clusters.join(cluster, other)

    def _closest(self, cluster: Cluster, candidates: list[Cluster]) -> Cluster | None:
        """The candidate that clearly leads: in common threads, name, correspondents or size."""
        # A candidate's `names` also has those that it was only guessed to bear in earlier threads.
        spelled_out = {name for name in cluster.names if name.middle}
        measures: list[Callable[[Cluster], int]] = [
            lambda other: self._clusters.shared_threads(cluster, other),
            lambda other: any(r.person in spelled_out for r in other.records),
            lambda other: self._clusters.shared_correspondents(cluster, other, hubs=False),
            lambda other: self._clusters.shared_correspondents(cluster, other),
        ]
        for measure in measures:
            if len(candidates) > 1:
                scores = {other: measure(other) for other in candidates}
                candidates = [c for c in candidates if 2 * scores[c] >= max(scores.values())]
        most = max((other.threads for other in candidates), default=0)
        candidates = [other for other in candidates if _BUSIER * other.threads > most]
        return candidates[0] if len(candidates) == 1 else None

    def _sites(self, cluster: Cluster) -> set[str]:
        return self._employers.of(cluster.addresses)

    def _is_rare(self, cluster: Cluster) -> bool:
        surnames = {name.surname for name in cluster.names}
        return not any(s in COMMON_SURNAMES or self._bearers[s] >= _COMMON for s in surnames)


class _Index:
    """Finds the clusters whose names fit one, without looking at any other.

    A name is filed under each first name, and under its initial: with a dot unless that is all.
    """

    def __init__(self, clusters: Iterable[Cluster]) -> None:
        self._filed: dict[tuple[str, str], set[Cluster]] = defaultdict(set)
        for cluster in clusters:
            for name in cluster.names:
                for first in (*name.first_names, name.given[0] + "." * (len(name.given) > 1)):
                    self._filed[name.surname, first].add(cluster)

    def candidates(self, cluster: Cluster) -> list[Cluster]:
        found: set[Cluster] = set()
        for name in cluster.names:
            for first in (*name.first_names, name.given[0], f"{name.given}."):
                if len(filed := self._filed.get((name.surname, first), ())) > _MOST_NAMESAKES:
                    return []
                found.update(filed)
        return sorted((c for c in found if c is not cluster and cluster.fit(c)), key=hash)


def _is_login(record: NameRecord, address: Address) -> bool:
    """Whether an address's local part is its bearer's at all of an employer's hosts."""
    if record.type != "PER" or address.kind == "notes" or address.is_role:
        return False
    if len(address.local) <= 3 or is_given_name(address.local):
        return False
    return address.kind == "exchange" or not record.person or address.abbreviates(record.person)


def _have_other_given_names(a: Cluster, b: Cluster) -> bool:
    """Two hosts of one employer may give `jlee` to Jane Lee and to John Lee."""
    pairs = [(ours.given, theirs.given) for ours in a.names for theirs in b.names]
    differ = all(is_given_name(x) and is_given_name(y) and x[:3] != y[:3] for x, y in pairs)
    return bool(pairs) and differ and not a.fit(b)


def _may_be(named: Cluster, addressed: Cluster) -> bool:
    if addressed.names:
        return named.fit(addressed) > Fit.NONE
    return any(a.abbreviates(name) for a in addressed.addresses for name in named.names)


def _abbreviated(people: Iterable[Cluster], logins: Container[str]) -> dict[str, set[Cluster]]:
    """Whose name each of the logins could be made of."""
    found: dict[str, set[Cluster]] = defaultdict(set)
    for cluster in people:
        for login in (login for name in cluster.names for login in logins_of(name)):
            for cut in (login, login[:7], login[:8]):  # as older systems cut it
                if cut in logins:
                    found[cut].add(cluster)
    return found


def _spelled_at(cluster: Cluster) -> set[str]:
    """The domains at which a cluster has an address with a whole given name."""
    spelled = ((a.site, a.spelled) for a in cluster.addresses if a.kind == "internet")
    return {site for site, name in spelled if name and len(name.given) > 1}
