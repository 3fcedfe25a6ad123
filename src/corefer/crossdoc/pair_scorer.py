"""Scoring the pairs of chains in a block, coarse to fine, and the file that holds the weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from corefer.crossdoc.arrays import Pairs
from corefer.crossdoc.block import Block
from corefer.crossdoc.features import pair_features
from corefer.crossdoc.perceptron import Perceptron, probabilities
from corefer.crossdoc.projection import Projection
from corefer.crossdoc.rescoring import rescoring_features
from corefer.crossdoc.summary import View
from corefer.exceptions import InputError
from corefer.model.discourse import Floats
from corefer.model.folder import REMEDY

_RESCORED = 0.7  # the second perceptron's share of a score
_SMALL = 600  # chains; a smaller block may have as many candidates as one of this size
_PERCEPTRONS = "first", "second"


@dataclass(frozen=True)
class PairScorer:
    """`coarse` has a weight for each of `coarse_features`, then a bias.

    `breadth` is the number of candidates for each chain. `thresholds` are those of clustering, by
    whether the mentions were found and whether they are events. A scorer without `knows_stories`
    never met two stories at once, so it is asked about unrelated articles only for equal names.
    """

    projection: Projection
    coarse: Floats
    breadth: int
    first: Perceptron
    second: Perceptron
    thresholds: Floats
    knows_stories: bool

    def __call__(self, block: Block) -> tuple[Pairs, Floats]:
        """The candidate pairs, and the probability that each corefers."""
        pairs = candidates(block, self.coarse, self.breadth)
        if not len(pairs[0]):  # as in most short texts
            return pairs, np.zeros(0, np.float32)
        features = pair_features(block, pairs)  # [pairs, features]
        scores = probabilities(self.first, features)  # [pairs]
        kept, features = rescoring_features(block, pairs, features, scores)
        scores[kept] += _RESCORED * (probabilities(self.second, features) - scores[kept])
        if not self.knows_stories:
            is_one_story = block.story[pairs[0]] == block.story[pairs[1]]
            scores *= is_one_story | block.name_matches.same_main[pairs]
        if block.scheme == "full":  # or "the centre" of one story joins that of another
            scores *= ~block.are_unrelated(pairs) | block.share_a_name(pairs)
        return pairs, scores

    def save(self, file: Path) -> None:
        arrays: dict[str, Any] = {n: a.astype(np.float16) for n, a in vars(self.projection).items()}
        for name in ("coarse", "breadth", "thresholds", "knows_stories"):
            arrays[name] = getattr(self, name)
        for name in _PERCEPTRONS:
            arrays |= {f"{name}{depth}": layer for depth, layer in enumerate(getattr(self, name))}
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(file, **arrays)


def load_scorer(file: Path) -> PairScorer:
    try:
        with file.open("rb") as stream, np.load(stream) as stored:
            arrays = {name: stored[name].astype(np.float32) for name in sorted(stored)}
        first, second = ([a for n, a in arrays.items() if n.startswith(p)] for p in _PERCEPTRONS)
        return PairScorer(
            Projection(arrays["mean"], arrays["axes"], arrays["cross_axes"]),
            arrays["coarse"],
            int(arrays["breadth"]),
            first,
            second,
            arrays["thresholds"].reshape(2, 2),
            bool(arrays["knows_stories"]),
        )
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        cause = f"it can't be read as a linker for articles ({error})"
        raise InputError(str(file), cause, REMEDY) from None


def coarse_features(block: Block) -> Iterator[Floats]:
    """Each is [chains, chains], and cheap."""
    for view in block.views[[View.CROSS, View.LOW_HEAD, View.TOP_SPAN]]:
        yield view @ view.T
    yield block.shared_heads
    yield block.name_matches.compatible.astype(np.float32)
    of_words = np.sqrt(np.stack((block.similarity, block.cophenetic)).clip(0, 0.5))
    for articles in (*of_words, np.eye(len(block.terms), dtype=np.float32)):
        yield articles[block.article][:, block.article]


def candidates(block: Block, coarse: Floats, breadth: int) -> Pairs:
    """The best pairs with a coarse score above 0: at most `breadth` for each chain, on average.

    In `full`, most chains are in one article alone, and a third as many will do.
    """
    scores = np.full((block.size, block.size), coarse[-1], np.float32)
    for weight, feature in zip(coarse[:-1], coarse_features(block), strict=True):
        scores += weight * feature
    left, right = np.nonzero(np.triu(scores > 0, 1) & ~block.cannot_link)
    if len(left) > (
        most := breadth * max(block.size, _SMALL) // (3 if block.scheme == "full" else 1)
    ):
        best = np.sort(np.argpartition(scores[left, right], -most)[-most:])
        return left[best], right[best]
    return left, right
