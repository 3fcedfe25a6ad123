"""Counting each cluster's messages, mentions and name forms, thread by thread, for its entry."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from corefer.directory.addresses import Address
from corefer.directory.clusters import Cluster, NameRecord, Thread
from corefer.directory.entries import DirectoryEntry
from corefer.directory.headers import Employers
from corefer.directory.mentions import Part
from corefer.directory.wordings import is_generic, person_name, without_affiliation
from corefer.text.names import organisation_words, words_of

_UNDATED = "~"  # after all dates


@dataclass(slots=True)
class _Tally:
    """`forms` are the cluster's names, and `short_forms` other names that its chains have.

    `earliest` is the date and id of the first message in its threads.
    """

    sent: int = 0
    received: int = 0
    mentions: int = 0
    threads: int = 0
    earliest: tuple[str, str] = (_UNDATED * 2, "")
    forms: Counter[str] = field(default_factory=Counter)
    short_forms: Counter[str] = field(default_factory=Counter)


class Tallies:
    """`domains` has each organisation's mail domains, and `counted` each cluster so far.

    `since` has the date on which each address, by its key, first occurs.
    `split_off` has what each line of splits names, in lower case, since that may be a domain.
    """

    def __init__(
        self, employers: Employers, owners: dict[str, Cluster], split_off: dict[object, set[str]]
    ) -> None:
        self._employers, self._owners, self._split_off = employers, owners, split_off
        self.counted: dict[Cluster, _Tally] = defaultdict(_Tally)
        self.since: dict[str, str] = {}
        self.domains: dict[Cluster, list[str]] = {}
        for domain, owner in owners.items():
            self.domains.setdefault(owner, []).append(domain)

    def add(
        self, thread: Thread, clusters: list[Cluster | None], parts: list[Part]
    ) -> list[Cluster]:
        """Count a thread whose records mean `clusters`. The result has all who occur in it."""
        bearers = [
            self._bearers(r, c) for r, c in zip(thread.header_records, clusters, strict=False) if c
        ]
        present = dict.fromkeys(cluster for found in bearers for cluster in found)
        for envelope in thread.summary.envelopes:
            for cluster in bearers[envelope.sender] if envelope.sender is not None else ():
                self.counted[cluster].sent += 1
            for cluster in dict.fromkeys(c for at in envelope.recipients for c in bearers[at]):
                self.counted[cluster].received += 1
            date = envelope.date or _UNDATED
            for at in envelope.participants:
                for address in thread.header_records[at].addresses:
                    self.since[address.key] = min(self.since.get(address.key, date), date)
                if name := thread.header_records[at].name:
                    self.counted[bearers[at][0]].forms[name] += 1
        for bearer, chain in ((part.cluster, part.chain) for part in parts if part.cluster):
            present[bearer], tally = None, self.counted[bearer]
            tally.mentions += len(chain.referents)
            for at in sorted(n for n in {*chain.referents} if n is not None and n >= len(bearers)):
                record, written = thread.records[at], thread.summary.names[at - len(bearers)]
                if record and record.name and clusters[at] is bearer:
                    tally.forms[record.name] += 1
                elif _is_short_form(written, bearer):
                    tally.short_forms[written] += 1
        earliest = min((e.date or _UNDATED, e.document) for e in thread.summary.envelopes)
        for tally in map(self.counted.__getitem__, present):
            tally.threads += 1
            tally.earliest = min(tally.earliest, earliest)
        return list(present)

    def _bearers(self, record: NameRecord, cluster: Cluster) -> list[Cluster]:
        """Whose mail it is: the cluster's, and the organisations' at whose domains it writes."""
        sites = (self._employing(cluster, address) for address in record.addresses)
        owners = (self._owners[site] for site in sites if site in self._owners)
        return list(dict.fromkeys((cluster, *owners)))

    def _employing(self, cluster: Cluster, address: Address) -> str | None:
        """The domain behind an address, unless the user splits the cluster from it or its owner."""
        site = self._employers.at(address)
        if site and cluster.splits:
            is_named = any(site in self._split_off[line] for line in cluster.splits)
            if is_named or (site in self._owners and cluster.is_split_from(self._owners[site])):
                return None
        return site

    def entry(self, cluster: Cluster) -> DirectoryEntry | None:
        """None for a name in bodies without evidence enough, or that holds only in one thread."""
        tally, name = self.counted[cluster], self.name(cluster)
        # A name that is mostly in others' chains is a short form of theirs, as a ticker symbol is.
        is_typed = any(0 < record.typed < 2 * tally.mentions for record in cluster.records)
        is_known = cluster.is_established or cluster in self.domains or is_typed
        if not (name and (tally.sent or tally.received or (is_known and not cluster.context))):
            return None
        forms = (*tally.forms.most_common(), *tally.short_forms.most_common())
        return DirectoryEntry(
            name=name,
            type="PER" if cluster.is_person else "ORG",
            organisation=self._employer(cluster),
            addresses=self.addresses(cluster),
            name_forms=tuple(dict.fromkeys(form for form, _ in forms)),
            sent=tally.sent,
            received=tally.received,
            mentions=tally.mentions,
            threads=tally.threads,
        )

    def name(self, cluster: Cluster) -> str:
        """The commonest full name, else what an address spells, else any name or address."""
        forms, is_person = self.counted[cluster].forms, cluster.is_person

        def rank(form: str) -> tuple[int, bool, int, int]:
            full = person_name(form)
            fullness = bool(full) + bool(full and len(full.given) > 1)
            is_cased = not (form.islower() or form.isupper())
            size = fullness if is_person else len(organisation_words(form))
            return size, is_cased, forms[form], len(form)

        best = max(forms, key=rank, default="")
        if is_person and person_name(best) in cluster.names and " " in best:
            best = without_affiliation(best)
            return best.title() if best.islower() or best.isupper() else best
        spelled = (a.as_words.title() for r in cluster.records for a in r.addresses if a.spelled)
        best = next(spelled, best) if is_person else best
        return best or next(iter(self.addresses(cluster)), "")

    def addresses(self, cluster: Cluster) -> tuple[str, ...]:
        """Domains, then internet addresses, the commonest first. A person has no shared ones."""
        uses: Counter[tuple[bool, str]] = Counter()
        spellings: dict[str, str] = {}
        is_person = cluster.is_person
        for record in sorted(cluster.records, key=lambda record: -record.headers):
            for address, text in (record.addresses | ({} if is_person else record.shared)).items():
                is_internet = address.kind == "internet"
                uses[not is_internet, address.key] += record.headers
                spellings.setdefault(address.key, text.lower() if is_internet else text)
        ranked = sorted(uses, key=lambda key: (key[0], -uses[key], key[1]))
        return (*self.domains.get(cluster, ()), *(spellings[key] for _, key in ranked))

    def _employer(self, cluster: Cluster) -> str | None:
        """The organisation from whose domain a cluster writes most, by name if it has one."""
        uses: Counter[str] = Counter()
        for record in cluster.records:
            for address in record.addresses | ({} if record.type == "PER" else record.shared):
                if site := self._employing(cluster, address):
                    uses[site] += record.headers
        site = min(uses, key=lambda site: (-uses[site], site), default=None)
        owner = self._owners.get(site or "")
        return None if owner is cluster else self.name(owner) if owner else site


def _is_short_form(name: str, cluster: Cluster) -> bool:
    if cluster.is_person:
        return any(full.answers_to(word) for word in words_of(name)[-1:] for full in cluster.names)
    words = organisation_words(name)
    starts = (organisation_words(record.name or "")[: len(words)] for record in cluster.records)
    return words in starts and not is_generic(name)
