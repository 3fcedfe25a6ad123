"""Aligning two tokenisations of one text by their characters. The texts may differ a little."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise

_ESCAPES = {
    **dict(zip(("-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"), "()[]{}", strict=True)),
    "&amp;": "&",
    "&lt;": "<",
    "&gt;": ">",
    "&quot;": '"',
    "\\/": "/",
    "\\*": "*",
    **dict.fromkeys(("``", "''", "“", "”", "„"), '"'),
    **dict.fromkeys("`‘’", "'"),
    **dict.fromkeys(("--", "\u2010", "–", "—"), "-"),
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_INVISIBLE = re.compile("[\\s\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]+")
_WRITTEN_BREAKS = re.compile(r"(?:\\[nrt]|\s)+")
_PIECE = re.compile(r"[^\W_]+|.")
_SMALL = 40_000  # cells of a table that difflib fills quickly
_ANCHOR_SIZES = (4, 1)
_ALIKE = 0.6
_MOST_REPLACED = 3

_Run = tuple[int, int, int]
"""A start in the source, a start in the target, and a length."""


@dataclass(frozen=True, slots=True)
class Alignment:
    """Which tokens of a source and of a target have characters in common."""

    links: Sequence[Sequence[int]]
    """For each source token, the target tokens."""
    back: Sequence[Sequence[int]]
    """For each target token, the source tokens."""
    sizes: tuple[Sequence[int], Sequence[int]]
    """The number of characters that count in each source token and each target token."""
    common: int
    """The number of characters that were found in both."""

    @property
    def shares(self) -> tuple[float, float]:
        """How much of the source's text is in the target, and of the target's in the source."""
        source, target = map(sum, self.sizes)
        return self.common / source if source else 1.0, self.common / target if target else 1.0

    def reversed(self) -> "Alignment":
        """The same alignment, from the target to the source."""
        return Alignment(self.back, self.links, self.sizes[::-1], self.common)

    def touched(self, tokens: Sequence[int]) -> tuple[int, ...]:
        """The target tokens that hold any part of these source tokens."""
        return tuple(sorted({other for token in tokens for other in self.links[token]}))

    def project(self, tokens: Sequence[int]) -> tuple[int, ...] | None:
        """The target tokens that stand for these source tokens, which may have gaps.

        None where an edge falls inside a target token, or in text that the target lacks.
        """
        visible = [token for token in tokens if self.sizes[0][token] or self.links[token]]
        if not (visible and self.links[visible[0]] and self.links[visible[-1]]):
            return None
        source, found = set(tokens), set(self.touched(tokens))
        if not all(source.issuperset(self.back[other]) for other in found):
            return None
        for before, after in pairwise(token for token in visible if self.links[token]):
            if source.issuperset(range(before, after)):  # what the target adds inside belongs too
                found.update(range(self.links[before][-1], self.links[after][0]))
        return tuple(sorted(found))

    def nearest(self, token: int) -> int:
        """The target token at or next to the place of a source token."""
        for neighbours in (range(token, -1, -1), range(token, len(self.links))):
            for neighbour in neighbours:
                if self.links[neighbour]:
                    return self.links[neighbour][0]
        return 0


@lru_cache(maxsize=1 << 16)
def characters(word: str) -> str:
    """A token without what tokenisers and formats change: space, case, accents and escapes."""
    if _WRITTEN_BREAKS.fullmatch(word):
        return ""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKD", word).casefold())
    return _ESCAPE.sub(lambda found: _ESCAPES[found[0]], plain)


def has_same_text(source: Sequence[str], target: Sequence[str]) -> bool:
    """Whether two lists of tokens have the same characters, however they are cut."""
    ours, theirs = _comparable(source, target)
    return "".join(ours) == "".join(theirs)


def _comparable(source: Sequence[str], target: Sequence[str]) -> tuple[list[str], list[str]]:
    """The characters of each token on both sides, normalised unless the texts are equal.

    Equal texts are taken as they are, since one side may cut through an escape.
    """
    ours, theirs = (["".join(word.split()) for word in words] for words in (source, target))
    if "".join(ours) == "".join(theirs):
        return ours, theirs
    return list(map(characters, source)), list(map(characters, target))


def align(source: Sequence[str], target: Sequence[str]) -> Alignment:
    """Align two lists of tokens. Check `shares` to learn whether they hold the same text."""
    ours, theirs = _comparable(source, target)
    owners = [[n for n, word in enumerate(words) for _ in word] for words in (ours, theirs)]
    pairs: set[tuple[int, int]] = set()
    common = 0
    for (start, other, length), is_equal in _character_runs(ours, theirs):
        pairs.update(
            zip(owners[0][start : start + length], owners[1][other : other + length], strict=True)
        )
        common += length * is_equal
    links: list[list[int]] = [[] for _ in source]
    back: list[list[int]] = [[] for _ in target]
    for token, other in sorted(pairs.union(_blanks(ours, theirs, pairs))):
        links[token].append(other)
        back[other].append(token)
    return Alignment(links, back, (list(map(len, ours)), list(map(len, theirs))), common)


def _blanks(
    ours: list[str], theirs: list[str], pairs: set[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """Tokens without characters, such as empty nodes, pair by position after a shared token."""
    for token, other in ((-1, -1), *pairs):
        while (token := token + 1) < len(ours) and (other := other + 1) < len(theirs):
            if ours[token] or theirs[other]:
                break
            yield token, other


def _character_runs(ours: list[str], theirs: list[str]) -> Iterator[tuple[_Run, bool]]:
    """Stretches of characters that correspond, and whether they are equal.

    Whole words and marks are matched first, so that "the" is never found inside "then".
    """
    if (text := "".join(ours)) == "".join(theirs):
        yield (0, 0, len(text)), True
        return
    a, b = ([piece for word in words for piece in _PIECE.findall(word)] for words in (ours, theirs))
    at_a, at_b = ([0, *accumulate(map(len, pieces))] for pieces in (a, b))
    end_a = end_b = 0
    for i, j, length in (*sorted(_equal_runs(a, b)), (len(a), len(b), 0)):
        for (start, other, size), is_equal in _between(a[end_a:i], b[end_b:j]):
            yield (at_a[end_a] + start, at_b[end_b] + other, size), is_equal
        end_a, end_b = i + length, j + length
        yield (at_a[i], at_b[j], at_a[end_a] - at_a[i]), True


def _between(a: list[str], b: list[str]) -> Iterator[tuple[_Run, bool]]:
    """Match what is left between equal words: other cuts, other spellings, or replacements."""
    ours, theirs = "".join(a), "".join(b)
    if not (ours and theirs):
        return
    if ours == theirs:
        yield (0, 0, len(ours)), True
    elif len(ours) * len(theirs) <= _SMALL:
        matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
        if matcher.ratio() >= _ALIKE:
            yield from ((run, True) for run in matcher.get_matching_blocks())
        elif len(a) == len(b) <= _MOST_REPLACED:
            starts = (accumulate(map(len, pieces[:-1]), initial=0) for pieces in (a, b))
            yield from (((i, j, 1), False) for i, j in zip(*starts, strict=True))


def _equal_runs(a: list[str], b: list[str]) -> Iterator[_Run]:
    """A patience diff: phrases that occur once on each side split the work for difflib."""
    waiting = [(0, len(a), 0, len(b))]
    while waiting:
        i, end_i, j, end_j = waiting.pop()
        ours, theirs = a[i:end_i], b[j:end_j]
        if not (ours and theirs):
            continue
        if ours == theirs:
            yield i, j, len(ours)
        elif len(ours) * len(theirs) > _SMALL and (anchors := _anchors(ours, theirs)):
            yield from ((i + x, j + y, 1) for x, y in anchors)
            bounds = pairwise(((-1, -1), *anchors, (len(ours), len(theirs))))
            waiting += [(i + x + 1, i + u, j + y + 1, j + v) for (x, y), (u, v) in bounds]
        else:
            runs = SequenceMatcher(None, ours, theirs).get_matching_blocks()
            yield from ((i + x, j + y, length) for x, y, length in runs if length)


def _anchors(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    for size in _ANCHOR_SIZES:
        ours, theirs = _unique(a, size), _unique(b, size)
        if pairs := [(i, theirs[phrase]) for phrase, i in ours.items() if phrase in theirs]:
            return _longest_rising(pairs)
    return []


def _unique(pieces: list[str], size: int) -> dict[tuple[str, ...], int]:
    phrases = list(zip(*(pieces[skip:] for skip in range(size)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second numbers rise, as their first ones do."""
    tails: list[int] = []
    lengths = []
    for _, value in pairs:
        lengths.append(length := bisect_left(tails, value))
        tails[length : length + 1] = [value]
    kept: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(kept):
            kept.append(pair)
    return kept[::-1]
