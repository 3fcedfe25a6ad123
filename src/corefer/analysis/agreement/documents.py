"""Finding the documents, and the tokens in them, that two annotations have in common."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefer.corpus import Corpus, Document
from corefer.exceptions import listing, warn
from corefer.text.alignment import align, characters

_ALIKE = 0.5  # Dice's coefficient of two documents' phrases
_PHRASE = 3  # words
_COMMONPLACE = 50  # a phrase in more documents than this suggests no partner
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class SharedText:
    """A document in two annotations. `units` numbers the tokens that are compared, for each.

    A unit is a token of both or, where they cut the text differently, the least run that is whole
    tokens in both.
    """

    documents: tuple[Document, Document]
    units: tuple[dict[int, int], dict[int, int]]
    size: int


def shared_texts(a: Corpus, b: Corpus) -> list[SharedText]:
    return [_share(first, second) for first, second in _pair(a, b)]


def _pair(a: Corpus, b: Corpus) -> list[tuple[Document, Document]]:
    """Pair documents one to one, the most alike first. Ids and file order only break ties."""
    ranked = sorted(
        (-likeness, _stem(a.documents[i]) != _stem(b.documents[j]), i, j)
        for likeness, i, j in _candidates(a.documents, b.documents)
    )
    ties = Counter((side, row[:2], row[side]) for row in ranked for side in (2, 3))
    partners: dict[int, int] = {}
    taken = set()
    guessed = []
    for row in ranked:
        if (i := row[2]) not in partners and (j := row[3]) not in taken:
            partners[i] = j
            taken.add(j)
            if any(ties[side, row[:2], row[side]] > 1 for side in (2, 3)):
                guessed.append(f"{a.documents[i].id} with {b.documents[j].id}")
    if guessed:
        warn(
            f"{a.name} and {b.name}: several documents have the same text, and were paired in"
            f" their order: {listing(guessed)}. Equal ids would settle it."
        )
    return [(a.documents[i], b.documents[j]) for i, j in sorted(partners.items())]


def _stem(document: Document) -> str:
    return document.id.rpartition("/")[2]


def _candidates(a: Sequence[Document], b: Sequence[Document]) -> Iterator[tuple[float, int, int]]:
    """Possible pairs as (likeness, index in a, index in b): equal texts, then similar ones."""
    by_letters = defaultdict(list)
    for j, document in enumerate(b):
        by_letters[_letters(document)].append(j)
    equal = [(i, j) for i, document in enumerate(a) for j in by_letters[_letters(document)]]
    yield from ((2.0, i, j) for i, j in equal)
    settled = [(i, j) for i, j in equal if _stem(a[i]) == _stem(b[j])]
    ours, theirs = (
        {n: _phrases(side[n]) for n in set(range(len(side))) - {pair[s] for pair in settled}}
        for s, side in enumerate((a, b))
    )
    holders = defaultdict(list)
    for j, phrases in theirs.items():
        for phrase in phrases:
            holders[phrase].append(j)
    by_id = {b[j].id: j for j in theirs}
    for i, phrases in ours.items():
        found = (holders.get(phrase, ()) for phrase in phrases)
        near = {j for holding in found if len(holding) <= _COMMONPLACE for j in holding}
        if (namesake := by_id.get(a[i].id)) is not None:
            near.add(namesake)
        for j in near:
            likeness = 2 * len(phrases & theirs[j]) / (len(phrases) + len(theirs[j]) or 1)
            if likeness >= _ALIKE or (j == namesake and _is_masked_copy(a[i], b[j])):
                yield likeness, i, j


def _letters(document: Document) -> str:
    return "".join(map(characters, document.words))


def _phrases(document: Document) -> set[tuple[str, ...]]:
    words = _WORD.findall(" ".join(map(characters, document.words)))
    return set(zip(*(words[skip:] for skip in range(_PHRASE)), strict=False))


def _is_masked_copy(a: Document, b: Document) -> bool:
    """Whether one document could be the other with a placeholder for every word, as keys are."""
    return len(a.words) == len(b.words) and any(len(set(d.words)) == 1 for d in (a, b))


def _share(a: Document, b: Document) -> SharedText:
    links: Sequence[Sequence[int]] = [(n,) for n in range(len(a.words))]
    if a.words != b.words and not _is_masked_copy(a, b):
        links = align(a.words, b.words).links
    runs: list[tuple[set[int], set[int]]] = []
    for token, others in enumerate(links):
        if others:
            if not runs or runs[-1][1].isdisjoint(others):
                runs.append((set(), set()))
            runs[-1][0].add(token)
            runs[-1][1].update(others)
    in_a, in_b = _annotated(a), _annotated(b)
    kept = [(ours, theirs) for ours, theirs in runs if ours <= in_a and theirs <= in_b]
    first, second = ({n: unit for unit, run in enumerate(kept) for n in run[s]} for s in (0, 1))
    return SharedText((a, b), (first, second), len(kept))


def _annotated(document: Document) -> set[int]:
    tokens = document.require_tokens()
    if document.annotated is None:
        return set(range(len(tokens)))
    return {
        position
        for start, end in document.annotated
        for position in range(bisect_left(tokens.starts, start), bisect_right(tokens.ends, end))
    }
