"""Which cluster each mention of a thread goes to. A chain of two entities is taken apart."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from corefer.corpus import Kind
from corefer.directory.clusters import Cluster
from corefer.directory.summaries import (
    StoredMention,
    ThreadChain,
    ThreadSummary,
    decode_mentions,
    encode_mentions,
)
from corefer.text.lexicon import FIRST_SINGULAR, SECOND_PERSON
from corefer.text.names import FullName, organisation_words, words_of

_SIMILAR = 0.8  # the share of letters that a misspelled surname keeps


class Part(NamedTuple):
    """A cluster's mentions in one thread, or a chain that names nobody, whose cluster is None."""

    cluster: Cluster | None
    chain: ThreadChain


def parts_of(
    summary: ThreadSummary, clusters: list[Cluster | None], domain_owners: Container[Cluster]
) -> list[Part]:
    """A thread's mentions by cluster, in the order of their first mentions.

    Args:
        summary: The thread.
        clusters: Whom each of its header entries, and then each of its names, means.
        domain_owners: The organisations that have a mail domain.
    """
    cutter = _Cutter(summary, clusters, domain_owners)
    groups: dict[Cluster | int, list[tuple[ThreadChain, Sequence[int]]]] = defaultdict(list)
    for number, chain in enumerate(summary.chains):
        for cluster, positions in cutter.cut(chain):
            groups[cluster or number].append((chain, positions))
    order = {envelope.document: n for n, envelope in enumerate(summary.envelopes)}
    parts = (
        Part(key if isinstance(key, Cluster) else None, _merged(shares, order))
        for key, shares in groups.items()
    )
    return sorted(parts, key=lambda part: part.chain.start)


def _merged(shares: list[tuple[ThreadChain, Sequence[int]]], order: dict[str, int]) -> ThreadChain:
    """One chain of some mentions of several, given by their positions. Each span comes once."""
    first, positions = shares[0]
    if len(shares) == 1 and len(positions) == len(first.referents):
        return first
    found: dict[tuple[int, tuple[int, ...]], tuple[StoredMention, int | None]] = {}
    for chain, positions in shares:
        decoded = decode_mentions(chain.mentions)
        for mention, referent in ((decoded[at], chain.referents[at]) for at in positions):
            found.setdefault((order[mention.document], mention.tokens), (mention, referent))
    spans = sorted(found)
    mentions, referents = zip(*map(found.__getitem__, spans), strict=True)
    kind: Kind = mentions[0].kind or "entity"
    start = spans[0][0], spans[0][1][0]
    return ThreadChain(
        first.name, first.addresses, kind, start, encode_mentions(mentions), referents
    )


class _Cutter:
    def __init__(
        self, summary: ThreadSummary, clusters: list[Cluster | None], owners: Container[Cluster]
    ) -> None:
        self._clusters: dict[int | None, Cluster] = {n: c for n, c in enumerate(clusters) if c}
        self._header_count, self._owners = len(summary.entries), owners
        self._envelopes = {envelope.document: envelope for envelope in summary.envelopes}

    def cut(self, chain: ThreadChain) -> Iterator[tuple[Cluster | None, Sequence[int]]]:
        """Each cluster that gets mentions of a chain, with their positions.

        A mention that names nobody goes with the last one that did.
        """
        homes = self._homes(chain)
        kept = list(dict.fromkeys(homes.values()))
        if len(kept) < 2:
            yield kept[0] if kept else None, range(len(chain.referents))
            return
        shares: dict[Cluster, list[int]] = {cluster: [] for cluster in kept}
        last = kept[0]
        for position, mention in enumerate(decode_mentions(chain.mentions)):
            named = self._clusters.get(chain.referents[position])
            last = homes[named] if named else self._meant(mention, homes) or last
            shares[last].append(position)
        yield from shares.items()

    def _homes(self, chain: ThreadChain) -> dict[Cluster, Cluster]:
        """Each cluster that a chain names, the main one first, and which of them it counts as."""
        counts: dict[Cluster, tuple[bool, int]] = {}
        for referent in chain.referents:
            if referent is not None and (cluster := self._clusters.get(referent)):
                in_header, count = counts.get(cluster, (False, 0))
                counts[cluster] = in_header or referent < self._header_count, count + 1
        if len(counts) < 2:
            return {cluster: cluster for cluster in counts}

        def weight(cluster: Cluster) -> tuple[bool, bool, bool, int, int]:
            words = 0 if cluster.is_person else max(map(len, _spellings(cluster)), default=0)
            in_header, count = counts[cluster]
            return in_header, bool(cluster.addresses), self._is_listed(cluster), words, count

        homes: dict[Cluster, Cluster] = {}
        kept: list[Cluster] = []
        for cluster in sorted(counts, key=weight, reverse=True):
            homes[cluster] = next((c for c in kept if not self._are_two(c, cluster)), cluster)
            kept += [cluster] * (homes[cluster] is cluster)
        return homes

    def _are_two(self, main: Cluster, other: Cluster) -> bool:
        """Whether a chain that has both is surely wrong."""
        if main.is_split_from(other) or other in self._owners:
            return True
        if main.names and other.names:
            if main.addresses and other.addresses:
                return main.differs_from(other) or not main.fit(other)
            return not any(_are_similar(a, b) for a in main.names for b in other.names)
        if main.is_person and other.is_person:
            return False
        is_short_form = not main.addresses and all(
            any(a <= b for b in _spellings(main)) for a in _spellings(other)
        )
        are_named = all(c.names if c.is_person else _spellings(c) for c in (main, other))
        return are_named and self._is_listed(other) and not is_short_form

    def _is_listed(self, cluster: Cluster) -> bool:
        return cluster.is_established or cluster in self._owners

    def _meant(self, mention: StoredMention, homes: dict[Cluster, Cluster]) -> Cluster | None:
        """Of the people in a chain that is taken apart, the one whom a word singles out."""
        word, envelope = "".join(words_of(mention.text)), self._envelopes[mention.document]
        if word in FIRST_SINGULAR or word in SECOND_PERSON:
            positions = (envelope.sender,) if word in FIRST_SINGULAR else envelope.recipients
            fitting = {self._clusters[at] for at in positions if at is not None}
        else:
            last = words_of(mention.text)[-1:]
            fitting = {c for c in homes for w in last if any(n.answers_to(w) for n in c.names)}
        found = {homes[cluster] for cluster in fitting if cluster in homes}
        return found.pop() if len(found) == 1 else None


def _spellings(cluster: Cluster) -> list[set[str]]:
    return [set(organisation_words(record.name)) for record in cluster.records if record.name]


def _are_similar(a: FullName, b: FullName) -> bool:
    """Whether two names fit, or one may be a slip for the other or have a word too many."""
    ours, theirs = ({name.given, *name.middle, name.surname} for name in (a, b))
    if a.fit(b) or ours <= theirs or theirs <= ours:
        return True
    start_alike = a.given[:2] == b.given[:2] or bool(a.first_names & b.first_names)
    is_slip = start_alike and SequenceMatcher(None, a.surname, b.surname).ratio() >= _SIMILAR
    return is_slip and not a.contradicts(b)
