"""Fitting the projection and the perceptrons."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.perceptron import Perceptron
from corefer.crossdoc.projection import Projection
from corefer.model.discourse import Floats
from corefer.training.loop import optimise, triangle

_AXES = 96
_BATCH = 512


def fit_projection(vectors: Floats, cross_vectors: Floats) -> Projection:
    """The principal axes of some mentions' vectors. The encoder's are partly whitened."""

    def principal(rows: Floats, whitening: float) -> Floats:
        variances, directions = np.linalg.eigh((rows.T @ rows).astype(np.float64) / len(rows))
        variances = variances.clip(0) + variances.mean() + 1e-9
        axes = (directions / variances**whitening)[:, ::-1][:, :_AXES]
        return np.pad(axes, ((0, 0), (0, _AXES - axes.shape[1]))).astype(np.float32)

    mean = vectors.mean(0)
    layers = [principal(layer, 0.25) for layer in np.split(vectors - mean, 2, 1)]
    return Projection(mean, np.array(layers), principal(cross_vectors, 0))


def fit_perceptron(
    features: Floats,
    truth: NDArray[np.bool_],
    weights: Floats,
    *,
    hidden: Sequence[int],
    steps: int,
    seed: int,
    decay: float = 0.7,
) -> Perceptron:
    """Logistic loss. Rows are drawn in proportion to their weights."""
    import torch

    mean, scale = _standardising(features)
    random = np.random.default_rng(seed)
    shares = weights.astype(np.float64)
    drawn = random.choice(len(truth), (steps, _BATCH), p=shares / shares.sum())
    layers = _new_layers((features.shape[1], *hidden, 1), seed)
    # Starting from the base rate keeps the last layer's units from all turning against links.
    prior = np.average(truth, weights=shares).clip(0.01, 0.99)
    layers[-1].data[-1] = float(np.log(prior / (1 - prior)))
    targets = torch.from_numpy(truth.astype(np.float32))

    def loss(step: int) -> Any:
        rows = drawn[step]
        scores = _forward(layers, torch.from_numpy((features[rows] - mean) / scale))
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, targets[rows])

    _fit_layers(layers, loss, steps, 0.01 if hidden else 0.05, decay * bool(hidden))
    return _exported(layers, mean, scale)


def _standardising(features: Floats) -> tuple[Floats, Floats]:
    sample = features[:: 1 + len(features) // 50_000]
    return sample.mean(0), sample.std(0) + 0.05


def _new_layers(sizes: Sequence[int], seed: int) -> list[Any]:
    import torch

    random = np.random.default_rng(seed)
    shapes = ((inputs + 1, outputs) for inputs, outputs in pairwise(sizes))
    drawn = (random.normal(0, 0.7 / np.sqrt(shape[0]), shape) for shape in shapes)
    return [torch.tensor(layer, dtype=torch.float32, requires_grad=True) for layer in drawn]


def _forward(layers: Sequence[Any], values: Any) -> Any:
    for depth, layer in enumerate(layers):
        values = layer[-1].addmm(values.relu() if depth else values, layer[:-1])
    return values[:, 0]


def _fit_layers(layers: Sequence[Any], loss: Any, steps: int, rate: float, decay: float) -> None:
    import torch

    optimiser = torch.optim.AdamW(layers, rate, weight_decay=decay, fused=True)
    optimise(optimiser, loss, range(steps), triangle(steps))


def _exported(layers: Sequence[Any], mean: Floats, scale: Floats) -> Perceptron:
    """The network for features as they are, not standardised."""
    first, *rest = (layer.detach().numpy().copy() for layer in layers)
    first[:-1] /= scale[:, None]
    first[-1] -= mean @ first[:-1]
    return [first, *rest]


def joined(networks: Sequence[Perceptron]) -> Perceptron:
    """One network whose output is the mean of theirs."""
    from scipy.linalg import block_diag

    first, *inner, last = zip(*networks, strict=True)
    layers = [np.hstack(first)]
    for depth in inner:
        bias = np.hstack([layer[-1] for layer in depth])
        layers.append(np.vstack((block_diag(*(layer[:-1] for layer in depth)), bias)))
    bias = np.sum([layer[-1] for layer in last], 0)
    return [*layers, np.vstack((*(layer[:-1] for layer in last), bias)) / len(networks)]
