"""All that linking needs to know of one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention
from corefer.crossdoc.arrays import spread as spread
from corefer.crossdoc.arrays import unit as unit
from corefer.model.discourse import Floats, Ints
from corefer.model.reading import Vectors
from corefer.resolvers.version1.articles import words as w
from corefer.resolvers.version1.articles.names import Names, names_of
from corefer.text.lexicon import PRONOUN_LOOKALIKES

START, STOP, HEAD, OPENING, CLOSING, SENTENCE = range(6)
LEMMA, PRONOUN, KIND, REPEATS, ARTICLE, PLURAL, SORT, TYPE = range(6, 14)
"""The columns of `Described.facts`. OPENING and CLOSING bound the sentence."""

EVENT, ENTITY = 1, -1
LOW_HEAD, TOP_HEAD, LOW_SPAN, TOP_SPAN, NEARBY, IN_SENTENCE = range(6)
"""The views of a mention, from the encoder's middle and last layer."""

_KINDS = {"event": EVENT, "entity": ENTITY, None: 0}
_ARTICLES = {"the": 1, "this": 1, "that": 1, "a": 2, "an": 2, "another": 2}
_COURTESIES = ("mr", "mrs", "ms", "miss", "sir")
_AT_ONCE = 4096  # mentions; in 32 bits, the views of a whole book would fill the memory
_NEAR, _FAR = 5, 40  # words on either side that count as nearby, and as the sentence


@dataclass(frozen=True)
class Projection:
    """Shortens the vectors of each of the two layers. `kind` is above 0 for an event's head."""

    mean: Floats
    axes: Floats
    kind: Floats

    def apply(self, vectors: Vectors) -> Floats:
        """For each word: the axes of both layers, then the guess at its kind."""
        whole = vectors.astype(np.float32)
        layers = (whole - self.mean).reshape(len(whole), 2, -1).transpose(1, 0, 2) @ self.axes
        return np.column_stack((*layers, whole @ self.kind[1:] + self.kind[0]))


@dataclass(frozen=True)
class Described:
    """`terms` and `flags` have an entry for each word, and the other arrays for each mention."""

    mentions: Sequence[Mention]
    terms: NDArray[np.int32]
    flags: NDArray[np.uint8]
    gist: Floats
    facts: NDArray[np.int32]
    names: Names
    spelling: NDArray[np.uint8]
    eventness: Floats
    views: NDArray[np.int8]


class Article(NamedTuple):
    """For each mention, `roots` has the one that it follows into a chain, or else itself.

    `sure` is the confidence in following.
    """

    described: Described
    roots: Ints
    sure: Floats


def describe(document: Document, projected: Floats, mentions: Sequence[Mention]) -> Described:
    """There must be a mention. `projected` is what a `Projection` keeps of each token."""
    words = document.words
    terms, flags = np.array(list(map(w.facts_of, words)), np.int32).T
    common = terms[flags & (w.CONTENT | w.CAPITAL) == w.CONTENT]
    flags[(flags & (w.CAPITAL | w.TITLE) == w.CAPITAL) & ~np.isin(terms, common)] |= w.NAME
    bounds = np.array((*document.require_tokens().sentence_starts, len(words)))
    facts = np.array([_facts(mention, words) for mention in mentions], np.int32)
    sentence = facts[:, SENTENCE] = np.searchsorted(bounds, facts[:, HEAD], "right") - 1
    facts[:, OPENING] = np.maximum(bounds[sentence], facts[:, HEAD] - _FAR)
    facts[:, CLOSING] = np.minimum(bounds[sentence + 1], facts[:, HEAD] + _FAR)
    ordered, own = np.sort(terms), terms[facts[:, HEAD]]
    facts[:, REPEATS] = np.searchsorted(ordered, own, "right") - np.searchsorted(ordered, own)
    starts = np.repeat(bounds[:-1], np.diff(bounds))
    guess = projected[facts[:, HEAD], -1]
    parts = [_views(projected, facts[at : at + _AT_ONCE]) for at in range(0, len(facts), _AT_ONCE)]
    views, in_sentence = map(np.concatenate, zip(*parts, strict=True))
    spelling = b"".join(w.spelling_of(words[head]) for head in facts[:, HEAD].tolist())
    return Described(
        mentions,
        terms.copy(),
        flags.astype(np.uint8),
        unit(in_sentence.mean(0)),
        facts,
        names_of(words, flags.tolist(), starts.tolist(), mentions),
        np.frombuffer(spelling, np.uint8).reshape(len(mentions), -1),
        np.where(facts[:, KIND], facts[:, KIND], (2 * guess).clip(-1, 1)).astype(np.float32),
        views,
    )


def sorts_clash(one: NDArray[np.integer], other: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Such as a man and "she", or a mother and a toddler."""
    first = w.MALE | w.CHILD | w.THING
    return np.asarray(((one & first) << 1 & other) | ((other & first) << 1 & one) > 0)


def _facts(mention: Mention, words: Sequence[str]) -> list[int]:
    start, stop = mention.tokens[0], mention.tokens[-1] + 1
    head = stop - 1 if mention.head is None else mention.head
    word, lemma = words[head].lower(), (mention.lemma or words[head]).lower()
    facts = [0] * (TYPE + 1)
    facts[START], facts[STOP], facts[HEAD] = start, stop, head
    facts[LEMMA], facts[KIND] = w.term_of(lemma), _KINDS[mention.kind]
    facts[TYPE] = w.term_of(mention.type) if mention.type else 0
    title = words[max(start - 1, 0) : min(head, start + 1)] if words[head].istitle() else ()
    titles = (own for own in (own.rstrip(".").lower() for own in title) if own in _COURTESIES)
    is_surname = words[head].istitle() and head > start and words[head - 1].istitle()
    facts[SORT] = w.SORT.get(next(titles, "" if is_surname else word), 0)
    if mention.type == "PER" and not facts[SORT]:
        facts[SORT] = w.HUMAN
    if stop - start == 1 and words[head] not in PRONOUN_LOOKALIKES:
        facts[PRONOUN] = w.PRONOUN_CLASS.get(word, 0)
    articles = (_ARTICLES.get(word.lower(), 0) for word in words[max(start - 1, 0) : start + 1])
    facts[ARTICLE] = max(articles)
    facts[PLURAL] = word.endswith("s") and not word.endswith(("ss", "'s", "us", "is"))
    return facts


def _views(projected: Floats, facts: NDArray[np.int32]) -> tuple[NDArray[np.int8], Floats]:
    """All the views of some mentions, rounded, and the one of their sentences as it is."""
    from scipy.sparse import csr_array

    start, stop, head, opening, closing = facts[:, : CLOSING + 1].T.astype(np.int64)
    nearby = np.maximum(start - _NEAR, opening), np.minimum(stop + _NEAR, closing)
    low, top = np.split(projected[:, :-1], 2, 1)

    def sums(starts: Ints, stops: Ints) -> "csr_array[np.float32, tuple[int, int]]":
        columns, ends = spread(starts, stops)[1], np.cumsum(np.append(0, stops - starts))
        return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(head), len(top)))

    span = sums(start, stop)
    views = low[head], top[head], span @ low, span @ top, sums(*nearby) @ top
    exact = unit(np.stack((*views, sums(opening, closing) @ top), 1))
    scales = 127 / np.abs(exact).max(-1, keepdims=True).clip(1e-6)
    return np.rint(exact * scales).astype(np.int8), exact[:, IN_SENTENCE].copy()
