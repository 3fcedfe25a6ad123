"""Matching mentions that aren't the same tokens: `partial` and `head`, as in CorefUD."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corefer.corpus import Chain, Corpus, Mention, Span
from corefer.metrics.arrays import Floats, Ints, components, renumber
from corefer.metrics.fingerprint import checksums, fingerprint
from corefer.metrics.layout import Placing, Positions
from corefer.metrics.settings import Match
from corefer.metrics.zeros import Zero, find_zeros, has_empty_nodes, zero_candidates

_Candidate = tuple[int, int, float]
"""The numbers of a span of the key and of the response, and the weight of matching them."""


class Entry(NamedTuple):
    """A mention in the layout. One that couldn't be aligned has the closest positions."""

    positions: Positions
    is_aligned: bool
    chain: int
    mention: Mention


@dataclass(frozen=True)
class Spans:
    """One side's mentions, each with the number of its span."""

    corpus: Corpus
    placings: Mapping[str, Placing]
    entries: Sequence[Entry]
    numbers: Ints

    @cached_property
    def by_number(self) -> dict[int, Entry]:
        """A span's first mention stands for it. Spans come in the order of start, then end."""
        first = dict(zip(self.numbers.tolist()[::-1], self.entries[::-1], strict=True))
        return dict(sorted(first.items(), key=lambda item: _order(item[1].positions)))

    @cached_property
    def headless(self) -> tuple[Mention, ...]:
        return tuple(e.mention for e in self.by_number.values() if e.mention.head is None)

    @cached_property
    def head_tokens(self) -> dict[Span, int]:
        """Each span's head in its own document. Rules find those that the corpus lacks."""
        mentions = [entry.mention for entry in self.by_number.values()]
        if self.headless:
            from corefer.text.heads import with_heads

            mentions += with_heads(
                Corpus(self.corpus.documents, (Chain("", self.headless),))
            ).mentions()
        return {mention.span: mention.head for mention in mentions if mention.head is not None}

    @cached_property
    def heads(self) -> dict[int, Positions]:
        """Where each span's head falls: on one position, unless the tokens differ."""
        return {
            number: self.placings[mention.document].touched([self.head_tokens[mention.span]])
            for number, (*_, mention) in self.by_number.items()
        }

    @cached_property
    def zeros(self) -> dict[int, Zero]:
        mentions = {number: entry.mention for number, entry in self.by_number.items()}
        return find_zeros(self.corpus, self.placings, mentions)

    def with_heads(self, digest: str) -> str:
        """Extend a fingerprint of these mentions by their heads, which then affect the score."""
        names = checksums((digest, *map(str, self.head_tokens.items())))
        return fingerprint(names, np.zeros_like(names))


def _order(positions: Positions) -> tuple[int, int, int]:
    return positions[0], positions[-1], len(positions)


@dataclass(frozen=True)
class Matcher:
    key: Spans
    response: Spans

    @cached_property
    def has_zeros(self) -> bool:
        """Whether both sides have zero mentions, which need matching under `exact` too."""
        sides = (self.key, self.response)
        return all(has_empty_nodes(side.corpus) for side in sides) and all(s.zeros for s in sides)

    def pairs(self, match: Match, key: Ints, response: Ints) -> tuple[Ints, Ints]:
        """Match the given spans one to one. Zeros go first, then equal spans. The others are
        matched to cover the most of the key's mentions, and ties go to the earlier span."""
        keys, responses = set(key.tolist()), set(response.tolist())
        zeros = self._chosen(*_columns(self._zero_candidates(keys, responses)))
        keys, responses = keys - set(zeros[0].tolist()), responses - set(zeros[1].tolist())
        ours, theirs, share = _columns(self._candidates(match, keys, responses))
        equal = ours[ours == theirs]
        free = ~(np.isin(ours, equal) | np.isin(theirs, equal))
        rest = self._chosen(ours[free], theirs[free], share[free])
        ours, theirs = (np.concatenate((zeros[side], equal, rest[side])) for side in (0, 1))
        return ours, theirs

    def _chosen(self, ours: Ints, theirs: Ints, weight: Floats) -> tuple[Ints, Ints]:
        if not len(ours):
            return ours, theirs
        cells = _assign(_ranks(self.key, ours), _ranks(self.response, theirs), weight)
        return ours[cells], theirs[cells]

    def _zero_candidates(self, key: set[int], response: set[int]) -> Iterable[_Candidate]:
        if not self.has_zeros:
            return ()
        return zero_candidates(
            {number: zero for number, zero in self.key.zeros.items() if number in key},
            {number: zero for number, zero in self.response.zeros.items() if number in response},
        )

    def _candidates(self, match: Match, key: set[int], response: set[int]) -> Iterator[_Candidate]:
        if match == "exact":
            yield from ((number, number, 1.0) for number in key & response)
            return
        headed: dict[int, list[int]] = defaultdict(list)
        for number in key:
            headed[self.key.heads[number][0]].append(number)
        for number in response:
            entry = self.response.by_number[number]
            if number in key and (match == "partial" or self._lacks_a_head(number)):
                yield number, number, 1.0
                continue
            positions = set(entry.positions)
            for head in self.response.heads[number] if match == "head" else positions:
                for other in headed.get(head, ()):
                    whole = self.key.by_number[other].positions
                    if match == "head" or (entry.is_aligned and positions.issubset(whole)):
                        yield other, number, len(positions.intersection(whole)) / len(whole)

    def _lacks_a_head(self, number: int) -> bool:
        """Whether either side gives no head for a span. Equal spans then always match."""
        sides = (self.key, self.response)
        return any(side.by_number[number].mention.head is None for side in sides)


def _columns(candidates: Iterable[_Candidate]) -> tuple[Ints, Ints, Floats]:
    rows = np.array(list(candidates)).reshape(-1, 3)
    return rows[:, 0].astype(np.int64), rows[:, 1].astype(np.int64), rows[:, 2]


def _ranks(spans: Spans, numbers: Ints) -> Ints:
    rank = {number: place for place, number in enumerate(spans.by_number)}
    return renumber(np.fromiter(map(rank.__getitem__, numbers.tolist()), np.int64))[0]


def _assign(row: Ints, column: Ints, share: Floats) -> Ints:
    """The cells of the heaviest matching, found for each set of competing spans alone."""
    from scipy.optimize import linear_sum_assignment

    component = components(row, column)
    is_alone = np.bincount(component)[component] == 1
    chosen = [np.flatnonzero(is_alone)]
    rest = np.flatnonzero(~is_alone)
    rest = rest[np.argsort(component[rest], kind="stable")]
    for cells in np.split(rest, np.flatnonzero(np.diff(component[rest])) + 1):
        (rows, height), (columns, width) = renumber(row[cells]), renumber(column[cells])
        table = np.zeros((height, width))
        table[rows, columns] = share[cells]
        taken = np.zeros(table.shape, dtype=np.bool_)
        taken[linear_sum_assignment(-table)] = True
        chosen.append(cells[taken[rows, columns]])
    return np.concatenate(chosen)
