"""Multilayer perceptrons, in NumPy."""

from collections.abc import Sequence

import numpy as np

from corefer.model.discourse import Floats

Perceptron = Sequence[Floats]
"""A matrix for each layer, with the bias as its last row. ReLU lies between the layers."""

_AT_ONCE = 4096  # rows that stay in the processor's cache


def logits(perceptron: Perceptron, features: Floats) -> Floats:
    """One for each row of features."""
    result = np.empty(len(features), np.float32)
    for start in range(0, len(features), _AT_ONCE):
        values = features[start : start + _AT_ONCE]
        for depth, layer in enumerate(perceptron):
            values = (np.maximum(values, 0, out=values) if depth else values) @ layer[:-1]
            values += layer[-1]
        result[start : start + _AT_ONCE] = values[:, 0]
    return result


def probabilities(perceptron: Perceptron, features: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits(perceptron, features) / 2), np.float32)
