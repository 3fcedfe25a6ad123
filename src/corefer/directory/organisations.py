"""Which names are one organisation's, and which mail domains are its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from corefer.directory.addresses import label_of
from corefer.directory.clusters import Cluster, Clusters, NameRecord, Thread
from corefer.directory.usage import Usage
from corefer.directory.wordings import (
    compact,
    is_generic,
    is_place,
)
from corefer.text.lexicon import is_common_word, is_in_dictionary
from corefer.text.names import organisation_words, words_of

_SIGNS = re.compile(r"\b\w\w? ?& ?\w\b|\w ?\+ ?\+")
_SHORTEST_ACRONYM = 3  # letters, unless a chain has it with the long name


class Organisations:
    """Equal names join at once. `note` each thread, `link` the short forms, then ask for `domains`.

    A name that only begins another is no evidence: Mill Energy may be a subsidiary of Mill, or a
    stranger.
    """

    def __init__(self, clusters: Clusters, usage: Usage) -> None:
        self._clusters, self._usage = clusters, usage
        self._named = [r for r in clusters.records if r.type == "ORG" and r.name]
        clusters.join_by_key((key, record) for record in self._named for key in _keys(record))
        self._long_forms: dict[Cluster, Counter[Cluster]] = defaultdict(Counter)
        self._chained: Counter[tuple[Cluster, Cluster]] = Counter()
        self._near_their_domain: set[str] = set()

    def note(self, thread: Thread) -> None:
        """Count the short forms that a thread uses beside long ones."""
        names = {r: r.name for r in thread.records if r and r.type == "ORG" and r.name}
        labels = {
            label_of(a.site) for r in thread.header_records for a in (*r.addresses, *r.shared)
        }
        self._near_their_domain |= labels.intersection(map(compact, names.values()))
        acronyms = {compact(name): r for r, name in names.items() if name.split()[-1].isupper()}
        pairs = {
            (acronyms[letters].cluster, record.cluster)
            for record, name in names.items()
            for letters in _acronyms(name) & acronyms.keys()
            if len(letters) >= _SHORTEST_ACRONYM
        }
        starts = set()
        for chain in ([r for r in chain if r in names][:20] for chain in thread.chained()):
            for short, long in ((a, b) for a in chain for b in chain if a.cluster is not b.cluster):
                if compact(names[short]) in _acronyms(names[long]):
                    pairs.add((short.cluster, long.cluster))
                elif _begins(names[short], names[long]):
                    starts.add((short.cluster, long.cluster))
        for acronym, spelled in pairs:
            self._long_forms[acronym][spelled] += 1
        self._chained.update(starts)

    def link(self) -> None:
        """Join each short form to its long one, if the threads leave no doubt which that is."""
        for (short, long), threads in self._chained.items():
            if 2 * threads > short.threads:
                self._long_forms[short][long] += threads
        for short, found in sorted(self._long_forms.items(), key=lambda pair: pair[0].number):
            ((long, threads),) = found.most_common(1)
            if 2 * threads > found.total() and self._clusters.join(long, short):
                spelled = long.records[0]
                if (short, long) not in self._chained and _is_worth_an_acronym(spelled.name or ""):
                    spelled.is_established = True

    def domains(self) -> dict[str, Cluster]:
        """The organisation of each mail domain for which there is evidence.

        The domain spells its whole name, or a part that is no word of the language, if the name
        also stands in the signatures of mail from there. Free-mail domains are nobody's.
        """
        records = self._clusters.records
        used = (a for r in records for a in (*r.addresses, *r.shared) if a.kind == "internet")
        sites = Counter(
            address.site for address in used if not address.is_free and address.site[-2] != "."
        )
        labels = set(map(label_of, sites))
        whole: dict[str, set[Cluster]] = defaultdict(set)
        signed: dict[str, set[Cluster]] = defaultdict(set)
        for record in (record for record in self._named if not is_generic(record.name or "")):
            name = record.name or ""
            if (label := compact(name)) in labels:
                is_telling = len(words_of(name)) > 1 or (
                    len(label) > 3 and not is_in_dictionary(label)
                )
                if is_telling or label in self._near_their_domain:
                    whole[label].add(record.cluster)
            starts = labels & {organisation_words(name)[0], *_acronyms(name)}
            for cue in self._usage.cues(name) if starts and record.is_established else ():
                site = cue.removeprefix("signature ")
                is_telling = site.endswith(".edu") or not is_in_dictionary(label_of(site))
                if site in sites and label_of(site) in starts and is_telling:
                    signed[site].add(record.cluster)
        owners = {}
        for site, _ in sites.most_common():
            if named := whole.get(label_of(site)):
                owners[site] = max(named, key=lambda cluster: (cluster.threads, -cluster.number))
            elif len(signed[site]) == 1:
                owners[site] = signed[site].pop()
        return owners


def _keys(record: NameRecord) -> Iterator[Hashable]:
    """What equal names share. A name that any company has holds only at one site."""
    name = record.name or ""
    if is_generic(name):
        sites = {address.site for address in (*record.addresses, *record.shared)}
        yield from ((compact(name), site) for site in sorted(sites))
    else:
        yield compact(name), bool(_SIGNS.search(name))  # `MG&E` is not `MGE`


def _acronyms(name: str) -> set[str]:
    """A name's initials, with and without its small words, its legal form and a leading "U.S."."""
    name = name.removeprefix("The ")
    spellings = (
        words_of(name),
        organisation_words(name),
        organisation_words(name.removeprefix("U.S. ")),
    )
    return {"".join(word[0] for word in words) for words in spellings if len(words) > 1}


def _is_worth_an_acronym(name: str) -> bool:
    """Whether an acronym shows a name to be an organisation's, and not a term of the trade."""
    words = organisation_words(name)
    is_proper = not all(map(is_common_word, words))
    return len(words) >= _SHORTEST_ACRONYM and is_proper and not is_place(name)


def _begins(short: str, long: str) -> bool:
    """Whether a name is the start of another, and more than a word of the language."""
    start = compact(short)
    return len(start) > 3 and compact(long).startswith(start) and not is_in_dictionary(start)
