"""Fitting the ranker of a pronoun's antecedents."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from corefer.resolvers.learned.news.network import Network
from corefer.resolvers.learned.news.pronouns import choices, pronouns_of
from corefer.training.news.episodes import Labelled
from corefer.training.news.fitting import exported, fit_layers, forward, new_layers, standardising

_FEWEST = 200  # pronouns; with fewer they are linked as other mentions are
_BATCH = 64
_STEPS = 900


def fit_ranker(documents: Sequence[Labelled], seed: int) -> Network:
    """The loss is the negative log of the summed chances of all right antecedents, or of none."""
    import torch

    found = []
    for document in documents:
        if len(pronouns := pronouns_of(document.described)):
            others, allowed, features = choices(document.described, pronouns)
            is_right = allowed & (document.labels[others] == document.labels[pronouns, None])
            found.append((features.astype(np.float16), allowed, is_right))
    if sum(len(own) for own, _, _ in found) < _FEWEST:
        return []
    features, allowed, is_right = map(np.concatenate, zip(*found, strict=True))
    is_right = np.column_stack((is_right, ~is_right.any(1)))
    mean, scale = standardising(features[allowed].astype(np.float32))
    layers = new_layers((features.shape[-1], 64, 32, 1), seed)
    drawn = np.random.default_rng(seed).integers(len(features), size=(_STEPS, _BATCH))

    def loss(step: int) -> Any:
        rows = drawn[step]
        own = allowed[rows]
        scores = torch.full((_BATCH, own.shape[1] + 1), -1e4)
        scores[:, -1] = 0
        inputs = torch.from_numpy((features[rows][own] - mean) / scale)
        scores[:, :-1][torch.from_numpy(own)] = forward(layers, inputs)
        right = scores.masked_fill(torch.from_numpy(~is_right[rows]), -1e4)
        return (scores.logsumexp(1) - right.logsumexp(1)).mean()

    fit_layers(layers, loss, _STEPS, 0.01, 0.5)
    return exported(layers, mean, scale)
