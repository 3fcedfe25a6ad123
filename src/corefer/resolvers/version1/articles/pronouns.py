"""Finding each pronoun's antecedent in its own document."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.perceptron import Perceptron, logits
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles import words as w
from corefer.resolvers.version1.articles.names import FIRST, LAST

_STEPS = np.array([*range(-36, 0), 1, 2, 3, 4])  # from a pronoun to the mentions it may stand for
_AXES = 24
_AT_ONCE = 512  # pronouns
_CLASSES = np.eye(len(w.PRONOUNS) + 1, dtype=np.float32)
_POSSESSIVE = [w.term_of(word) for word in ("my", "our", "your", "his", "her", "its", "their")]
_SPEECH = [w.term_of(word) for word in ("say", "tell", "add", "write")]


def load_ranker(folder: Path) -> Perceptron:
    """It is stored with the linker, and is empty if the corpus had few pronouns."""
    with np.load(folder / "linker.npz") as file:
        return [file[name].astype(np.float32) for name in sorted(file) if "pronouns" in name]


def pronouns_of(described: d.Described) -> Ints:
    return np.flatnonzero(described.facts[:, d.PRONOUN])


def choices(described: d.Described, pronouns: Ints) -> tuple[Ints, NDArray[np.bool_], Floats]:
    """A row of mentions for each pronoun, which of them are allowed, and their features."""
    facts = described.facts.T
    wanted = pronouns[:, None] + _STEPS
    others = wanted.clip(0, len(described.facts) - 1)
    own, other = facts[:, pronouns, None], facts[:, others]
    allowed = (others == wanted) & (own[d.KIND] * other[d.KIND] >= 0)
    allowed &= (_STEPS < 0) | (other[d.PRONOUN] == 0)
    allowed &= ~d.sorts_clash(own[d.SORT], other[d.SORT])
    traits = _traits(described)
    gap, sentences = own[d.START] - other[d.STOP], own[d.SENTENCE] - other[d.SENTENCE]
    quoted = np.cumsum(described.flags & w.QUOTE > 0)[facts[d.HEAD]]
    views = (d.unit(described.views[:, view].astype(np.float32)) for view in (0, 1))
    columns = np.broadcast_arrays(
        np.log(np.abs(_STEPS)),
        _STEPS > 0,
        np.log1p(np.abs(gap)),
        np.log1p(np.abs(own[d.HEAD] - other[d.HEAD])),
        (gap >= 0) & (gap <= 1),
        (gap < 0) & (_STEPS < 0),
        sentences == 0,
        sentences == 1,
        np.log1p(np.abs(sentences)),
        own[d.PRONOUN] == other[d.PRONOUN],
        quoted[pronouns, None] == quoted[others],
        quoted[pronouns, None] % 2,
        quoted[others] % 2,
        own[d.SORT] & other[d.SORT] & (w.MALE | w.FEMALE) > 0,
        *(np.einsum("pk,pck->pc", view[pronouns], view[others]) for view in views),
    )
    mine = np.broadcast_to(
        traits[pronouns, None, :-_AXES], (*others.shape, traits.shape[1] - _AXES)
    )
    parts = np.stack(columns, -1, dtype=np.float32), mine, traits[others]
    return others, allowed, np.concatenate(parts, -1)


def _traits(described: d.Described) -> Floats:
    facts, terms = described.facts.T, described.terms
    start, stop, head = facts[: d.HEAD + 1]
    _, lemmas, counts = np.unique(facts[d.LEMMA], return_inverse=True, return_counts=True)
    before, after = np.maximum(start - 1, 0), np.minimum(stop, len(terms) - 1)
    columns = (
        described.eventness,
        facts[d.PLURAL],
        facts[d.ARTICLE] == 1,
        facts[d.ARTICLE] == 2,
        described.names[:, LAST] > 0,
        described.names[:, FIRST] > 0,
        np.log(counts[lemmas].clip(1, 20)),
        np.log((stop - start).clip(1, 20)),
        np.log1p(start - facts[d.OPENING].clip(None, start)),
        np.diff(facts[d.SENTENCE], prepend=-1) > 0,
        np.append(0, np.maximum.accumulate(stop)[:-1]) >= stop,
        np.isin(terms[head], _POSSESSIVE),
        np.isin(terms[before], _SPEECH) | np.isin(terms[after], _SPEECH),
        described.flags[before] & w.CONTENT,
        described.flags[after] & w.CONTENT,
    )
    axes = d.unit(described.views[:, d.LOW_HEAD].astype(np.float32))[:, :_AXES]
    return np.hstack((np.stack(columns, -1, dtype=np.float32), _CLASSES[facts[d.PRONOUN]], axes))


def antecedents(described: d.Described, ranker: Perceptron) -> tuple[Ints, Floats]:
    """For each mention, the one that it stands for, which is mostly itself, and how surely.

    Having no antecedent scores 0. Mentions whose roots have one lemma pool their chances.
    """
    roots = np.arange(len(described.facts))
    sure = np.ones(len(roots), np.float32)
    sorts = described.facts[:, d.SORT].copy()  # a root takes on that of its pronouns
    pronouns = pronouns_of(described) if ranker else roots[:0]
    for start in range(0, len(pronouns), _AT_ONCE):
        batch = pronouns[start : start + _AT_ONCE]
        others, allowed, features = choices(described, batch)
        odds = np.zeros(others.shape)
        odds[allowed] = np.exp(logits(ranker, features[allowed]).clip(-30, 30))
        shares = odds / (1 + odds.sum(1, keepdims=True))
        for at in np.flatnonzero(shares.sum(1) > 0.5).tolist():
            found = roots[others[at]]
            lemmas = described.facts[found, d.LEMMA]
            sort = described.facts[batch[at], d.SORT]
            shares[at] *= np.where(d.sorts_clash(sort, sorts[found]), 0.1, 1)
            pooled = (lemmas[:, None] == lemmas) @ shares[at]
            best = (pooled + 0.01 * shares[at]).argmax()
            roots[batch[at]], sure[batch[at]] = found[best], pooled[best]
            sorts[found[best]] |= sort
    return roots, sure
