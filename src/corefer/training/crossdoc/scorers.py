"""Fitting the sieve and the two scorers of pairs, and choosing the levels of clustering."""

from collections.abc import Sequence

import numpy as np

from corefer.crossdoc.candidates import Pairs, candidates, may_link, sieve_features
from corefer.crossdoc.clustering import decide
from corefer.crossdoc.features import pair_features
from corefer.crossdoc.network import Floats, Ints, Network, chances
from corefer.crossdoc.second_pass import second_features
from corefer.crossdoc.weights import Weights
from corefer.metrics import Settings, compare_plain
from corefer.training.crossdoc.episodes import Episode
from corefer.training.crossdoc.fitting import fit_network, joined

USUAL_LEVEL = 0.27

_RECALL = 0.97  # of the sieve, for the pairs that corefer
_LEVELS = np.arange(0.12, 0.55, 0.03)
_STEPS = 200, 2500
_PULL = 0.05  # of F1, for each unit of distance from the usual level
_HIDDEN = 64, 32


def fit_sieve(episodes: Sequence[Episode], seed: int) -> Floats:
    random = np.random.default_rng(seed)
    found = []
    for episode in episodes:
        block, labels = episode.block, episode.labels
        left, right = random.integers(block.size, size=(2, max(block.size**2 // 8, 64)))
        is_drawn = (labels[left] == labels[right]) | (random.random(len(left)) < 0.1)
        kept = may_link(block, left, right) & is_drawn
        pairs = left[kept], right[kept]
        truth = labels[pairs[0]] == labels[pairs[1]]
        found.append((sieve_features(block, pairs), truth, _weights(episode, pairs) ** 2))
    features, truth, weights = map(np.concatenate, zip(*found, strict=True))
    if truth.sum() < 100 or truth.all():
        return np.append(np.zeros(features.shape[1]), 1).astype(np.float32)
    sieve = fit_network(features, truth, weights, hidden=(), steps=300, seed=seed)[0][:, 0]
    scores = features[truth] @ sieve[:-1]
    sieve[-1] = -np.quantile(scores, 1 - _RECALL, weights=weights[truth], method="inverted_cdf")
    return sieve


def fit_scorers(
    episodes: Sequence[Episode], sieve: Floats, breadth: int, seed: int
) -> tuple[Network, Network]:
    """The first scorer, and the second, which is the mean of two networks."""
    pairs = [candidates(episode.block, sieve, breadth) for episode in episodes]
    truths = [
        x.labels[left] == x.labels[right] for x, (left, right) in zip(episodes, pairs, strict=True)
    ]
    weights = list(map(_weights, episodes, pairs))
    features = [pair_features(x.block, own) for x, own in zip(episodes, pairs, strict=True)]
    steps = int(np.clip(sum(map(len, truths)) // 600, *_STEPS))

    def fit(seeds: Sequence[int]) -> Network:
        rows, truth, weight = _rows(features), np.concatenate(truths), np.concatenate(weights)
        return joined(
            [
                fit_network(rows, truth, weight, hidden=_HIDDEN, steps=steps, seed=own)
                for own in seeds
            ]
        )

    first = fit([seed])
    for at, (episode, own) in enumerate(zip(episodes, pairs, strict=True)):
        scores = chances(first, features[at])
        kept, features[at] = second_features(episode.block, own, features[at], scores)
        truths[at], weights[at] = truths[at][kept], weights[at][kept]
    return first, fit([seed + 1, seed + 2])


def _rows(features: Sequence[Floats]) -> Floats:
    """In the order of memory that makes drawing a row cheap."""
    shape = sum(map(len, features)), features[0].shape[1]
    return np.concatenate(features, out=np.empty(shape, np.float32))


def _weights(episode: Episode, pairs: Pairs) -> Floats:
    """A long chain has many pairs, and the metrics don't count each of them."""
    each = np.bincount(episode.labels)[episode.labels].astype(np.float32) ** -0.25
    return np.asarray(each[pairs[0]] * each[pairs[1]] * episode.weight, np.float32)


def best_level(episodes: Sequence[Episode], weights: Weights) -> float:
    """By CoNLL F1, smoothed over the levels on either side. A flat curve gives the usual level."""
    key: list[Ints] = []
    responses, count = [], 0
    for episode in episodes:
        pairs, scores = weights.score(episode.block)
        found = [decide(episode.block, pairs, scores, (level, level)) for level in _LEVELS]
        key.append(episode.labels + (len(key) << 32))
        responses.append(np.array(found) + count)
        count += episode.block.size
    settings = Settings(level="corpus")
    comparisons = compare_plain(np.concatenate(key), np.hstack(responses))
    f1 = [own.scores(settings).conll_f1 for own in comparisons]
    smooth = np.convolve(np.pad(f1, 2, "edge"), np.array([1, 2, 3, 2, 1]) / 9, "valid")
    return round(float(_LEVELS[np.argmax(smooth - _PULL * np.abs(_LEVELS - USUAL_LEVEL))]), 2)
