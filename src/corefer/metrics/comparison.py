"""A key and a response whose spans have been numbered alike, ready to be scored in any setting."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from corefer.corpus import KindChoice, Level
from corefer.exceptions import UsageError, warn
from corefer.metrics.arrays import Ints, Mask
from corefer.metrics.matching import Matcher
from corefer.metrics.measures import Counts, count
from corefer.metrics.overlap import Overlaps, tabulate
from corefer.metrics.scores import Scores, aggregate
from corefer.metrics.settings import Match, Settings, SharedSpans
from corefer.metrics.side import Side


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The two sides, and for each span where it starts, whether it has several tokens, and its
    document. `groups` gives the group of each document at each level."""

    key: Side
    response: Side
    start: Ints
    is_phrase: Mask
    document: Ints
    groups: Mapping[Level, Ints]
    fingerprint: str
    kind: KindChoice = "all"
    beyond_response: frozenset[Level] = frozenset()
    """The levels whose groups are wider than the response's chains could reach."""
    matcher: Matcher | None = None
    """Plain clusters and labels have no tokens, and so no matcher."""
    trained_on: bool = False
    """Whether the response's system was trained or tuned on texts of the key."""
    conditions: str = ""
    """What the system was given, as further parts of the signature."""

    def scores(self, settings: Settings, counts: Counts | None = None) -> Scores:
        """Score the response. `counts` may come from settings with another aggregate."""
        fingerprint = self.fingerprint
        if self.matcher and settings.match != "exact":
            fingerprint = self.matcher.key.with_heads(fingerprint)
        signature = settings.signature(self.kind, fingerprint) + self.conditions
        counts = counts or self.counts(settings)
        return aggregate(counts, settings.aggregate, signature, self.trained_on)

    def counts(self, settings: Settings) -> Counts:
        """Each measure's counts, for each group of the level."""
        return count(self.overlaps(settings))

    def overlaps(self, settings: Settings) -> Overlaps:
        """The table that is counted. The key's spans keep their numbers in it."""
        key, response, origin = self.sides(settings)
        groups = self.groups[settings.level]
        return tabulate(key, response, groups[self.document[origin]], int(groups.max()) + 1)

    def sides(self, settings: Settings) -> tuple[Side, Side, Ints]:
        """Cut the chains by level, settle shared spans, drop singletons if asked, and match.

        Matching may renumber spans. The array gives the first number for each present one.
        """
        key, response = self.key, self.response
        if (groups := self.groups[settings.level]).any():
            key, response = key.cut(groups[self.document]), response.cut(groups[self.document])
        key, response = self.settle(key, response, settings.shared_spans)
        if settings.singletons == "drop":
            key, response = key.without_singletons(), response.without_singletons()
        origin = np.arange(len(self.start))
        if settings.match == "exact" and not (self.matcher and self.matcher.has_zeros):
            return key, response, origin
        ours, theirs = self._pairs(settings.match, key, response)
        together = groups[self.document[ours]] == groups[self.document[theirs]]
        number = origin + len(origin)
        number[theirs[together]] = ours[together]
        response = _without_repeats_of(key, Side(number[response.span], response.chain))
        return key, response, np.tile(origin, 2)

    def _pairs(self, match: Match, key: Side, response: Side) -> tuple[Ints, Ints]:
        if self.matcher is None:
            raise UsageError(
                f"match={match!r}",
                "plain clusters and labels have no tokens or heads",
                "Leave the option out, or score two corpora",
            )
        return self.matcher.pairs(match, key.span, response.span)

    def settle(self, key: Side, response: Side, policy: SharedSpans) -> tuple[Side, Side]:
        """Apply a policy for the spans that are in several chains."""
        if policy != "reference":
            return self._unshare(key, policy), self._unshare(response, policy)
        # The reference scorer meets a token's one-word mentions before those that open there.
        met = 2 * self.start + self.is_phrase
        key = key.in_order_of(met)
        return key, _without_repeats_of(key, response.in_order_of(met))

    def _unshare(self, side: Side, policy: SharedSpans) -> Side:
        if not side.repeats:
            return side
        if policy == "group":
            return side.with_shared_spans_apart()
        return side.where(side.in_order_of(self.start).in_first_chain())

    def warn_if_empty(self, place: str, match: Match = "exact") -> None:
        """A response that pairs up with the key can still deserve a zero, but not a silent one."""
        if match == "exact":
            is_empty = not np.isin(self.response.span, self.key.span, kind="table").any()
        else:
            is_empty = not self._pairs(match, self.key, self.response)[0].size
        if is_empty:
            cause = "no mention of the key" if self.response.span.size else "no chains"
            warn(f"{place}: every score is zero, because the response has {cause}.")


def _without_repeats_of(key: Side, response: Side) -> Side:
    """The reference scorer removes a response's repeats only where the key has that span."""
    if not response.repeats:
        return response
    return response.where(response.in_first_chain() | ~np.isin(response.span, key.span))
