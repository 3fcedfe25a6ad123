"""Fitting the coarse scorer and the two perceptrons, and choosing the thresholds of clustering."""

from collections.abc import Sequence

import numpy as np

from corefer.crossdoc.arrays import Pairs, stacked
from corefer.crossdoc.features import pair_features
from corefer.crossdoc.linker import cluster
from corefer.crossdoc.pair_scorer import PairScorer, candidates, coarse_features
from corefer.crossdoc.perceptron import Perceptron, probabilities
from corefer.crossdoc.rescoring import rescoring_features
from corefer.metrics import Settings, compare_plain
from corefer.model.discourse import Floats
from corefer.training.crossdoc.examples import LabelledBlock
from corefer.training.crossdoc.fitting import fit_perceptron, joined

USUAL_THRESHOLD = 0.25

_RECALL = 0.97  # of the coarse scorer, for the pairs that corefer
_MARGIN = 60  # logits over the root of their number; few pairs tell that quantile poorly
_THRESHOLDS = np.arange(0.09, 0.58, 0.03)
_STEPS = 200, 2500
_PULL = 0.05  # of F1, for each unit of distance from the usual threshold
_HIDDEN = 64, 32


def fit_coarse(examples: Sequence[LabelledBlock], seed: int) -> Floats:
    """Logistic regression, with the bias that lets nearly all coreferent pairs through."""
    random = np.random.default_rng(seed)
    found = []
    for example in examples:
        block, labels, _ = example
        is_drawn = (labels[:, None] == labels) | (
            random.random((block.size,) * 2, np.float32) < 0.02
        )
        left, right = np.nonzero(np.triu(is_drawn, 1) & ~block.cannot_link)
        features = stacked(feature[left, right] for feature in coarse_features(block))
        found.append(
            (features, labels[left] == labels[right], _weights(example, (left, right)) ** 2)
        )
    features, truth, weights = map(np.concatenate, zip(*found, strict=True))
    if truth.sum() < 100 or truth.all():
        return np.append(np.zeros(features.shape[1]), 1).astype(np.float32)
    coarse = fit_perceptron(features, truth, weights, hidden=(), steps=300, seed=seed)[0][:, 0]
    scores = features[truth] @ coarse[:-1]
    coarse[-1] = -np.quantile(scores, 1 - _RECALL, weights=weights[truth], method="inverted_cdf")
    coarse[-1] += _MARGIN / np.sqrt(truth.sum())
    return coarse


def fit_perceptrons(
    examples: Sequence[LabelledBlock], coarse: Floats, breadth: int, seed: int
) -> tuple[Perceptron, Perceptron]:
    """The first, and the second, which is the mean of two."""
    paired = [(example, candidates(example.block, coarse, breadth)) for example in examples]
    truths = [example.labels[left] == example.labels[right] for example, (left, right) in paired]
    weights = [_weights(example, pairs) for example, pairs in paired]
    features = [pair_features(example.block, pairs) for example, pairs in paired]
    steps = int(np.clip(sum(map(len, truths)) // 400, *_STEPS))

    def fit(*seeds: int) -> Perceptron:
        shape = sum(map(len, features)), features[0].shape[1]
        rows = np.concatenate(features, out=np.empty(shape, np.float32))  # cheap to draw rows from
        data = rows, np.concatenate(truths), np.concatenate(weights)
        return joined([fit_perceptron(*data, hidden=_HIDDEN, steps=steps, seed=n) for n in seeds])

    first = fit(seed)
    for at, (example, pairs) in enumerate(paired):
        scores = probabilities(first, features[at])
        kept, features[at] = rescoring_features(example.block, pairs, features[at], scores)
        truths[at], weights[at] = truths[at][kept], weights[at][kept]
    return first, fit(seed + 1, seed + 2)


def _weights(example: LabelledBlock, pairs: Pairs) -> Floats:
    """A large cluster has many pairs, and the metrics don't count each. Long chains count more."""
    _, labels, sizes = np.unique(example.labels, return_inverse=True, return_counts=True)
    shares = (example.block.chains["size"].clip(max=16) / sizes[labels]) ** 0.25
    return np.asarray(shares[pairs[0]] * shares[pairs[1]] * example.weight, np.float32)


def best_thresholds(examples: Sequence[LabelledBlock], scorer: PairScorer) -> Floats:
    """By CoNLL F1, smoothed. A flat curve gives the usual one, and no data that of the rest."""
    rows, count = [], 0
    for number, (block, labels, _) in enumerate(examples):
        pairs, scores = scorer(block)
        tried = (np.full((2, 2), least, np.float32) for least in _THRESHOLDS)
        found = [cluster(block, pairs, scores, thresholds) + count for thresholds in tried]
        columns = (
            block.chains["is_found"],
            block.chains["is_event"],
            labels + (number << 32),
            *found,
        )
        rows.append(np.repeat(columns, block.chains["size"], 1))
        count += block.size
    if not rows:
        return np.full((2, 2), USUAL_THRESHOLD, np.float32)
    is_found, is_event, key, *responses = np.hstack(rows)

    def best(*choices: np.ndarray) -> float:
        kept = next((rows for rows in choices if rows.any()), np.ones(len(key), bool))
        comparisons = compare_plain(key[kept], [response[kept] for response in responses])
        f1 = [comparison.scores(Settings(level="corpus")).conll_f1 for comparison in comparisons]
        smooth = np.convolve(np.pad(f1, 2, "edge"), np.array([1, 2, 3, 2, 1]) / 9, "valid")
        return float(_THRESHOLDS[np.argmax(smooth - _PULL * np.abs(_THRESHOLDS - USUAL_THRESHOLD))])

    cells = ((is_found == found, is_event == event) for found in (0, 1) for event in (0, 1))
    return np.array([best(source & kind, kind) for source, kind in cells], np.float32).reshape(2, 2)
