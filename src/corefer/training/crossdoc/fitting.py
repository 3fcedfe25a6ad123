"""Fitting the projection and the small networks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.description import Projection
from corefer.crossdoc.network import Floats, Network
from corefer.training.encoded import Encoded
from corefer.training.loop import optimise, triangle

_AXES = 128
_BATCH = 512


def fit_projection(corpora: Sequence[Encoded], axes: int = _AXES) -> Projection:
    """The principal axes of the heads' vectors, and a ridge regression for their kind."""
    mentions = [(e, m) for e in corpora for m in e.corpus.mentions() if m.head is not None]
    heads = np.array([e.vectors[m.document][m.head] for e, m in mentions], np.float32)
    mean = heads.mean(0)
    found = []
    for layer in np.split(heads - mean, 2, 1):
        variances, directions = np.linalg.eigh((layer.T @ layer).astype(np.float64) / len(layer))
        variances = variances.clip(0) + variances.mean() + 1e-9
        found.append((directions / variances**0.25)[:, ::-1][:, :axes])
    kinds = np.array([{"event": 1, "entity": -1, None: 0}[m.kind] for _, m in mentions])
    known = np.insert(heads[kinds != 0], 0, 1, 1)
    kind = np.linalg.solve(
        known.T @ known + 100 * np.eye(known.shape[1]), known.T @ kinds[kinds != 0]
    )
    return Projection(mean, np.array(found, np.float32), kind.astype(np.float32))


def fit_network(
    features: Floats,
    truth: NDArray[np.bool_],
    weights: Floats,
    *,
    hidden: Sequence[int],
    steps: int,
    seed: int,
    decay: float = 0.7,
) -> Network:
    """Logistic loss. Rows are drawn in proportion to their weights."""
    import torch

    mean, scale = standardising(features)
    random = np.random.default_rng(seed)
    shares = weights.astype(np.float64)
    drawn = random.choice(len(truth), (steps, _BATCH), p=shares / shares.sum())
    layers = new_layers((features.shape[1], *hidden, 1), seed)
    # Starting from the base rate keeps the last layer's units from all turning against links.
    prior = np.average(truth, weights=shares).clip(0.01, 0.99)
    layers[-1].data[-1] = float(np.log(prior / (1 - prior)))
    targets = torch.from_numpy(truth.astype(np.float32))

    def loss(step: int) -> Any:
        rows = drawn[step]
        scores = forward(layers, torch.from_numpy((features[rows] - mean) / scale))
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, targets[rows])

    fit_layers(layers, loss, steps, 0.01 if hidden else 0.05, decay * bool(hidden))
    return exported(layers, mean, scale)


def standardising(features: Floats) -> tuple[Floats, Floats]:
    sample = features[:: 1 + len(features) // 50_000]
    return sample.mean(0), sample.std(0) + 0.05


def new_layers(sizes: Sequence[int], seed: int) -> list[Any]:
    import torch

    random = np.random.default_rng(seed)
    shapes = ((inputs + 1, outputs) for inputs, outputs in pairwise(sizes))
    drawn = (random.normal(0, 0.7 / np.sqrt(shape[0]), shape) for shape in shapes)
    return [torch.tensor(layer, dtype=torch.float32, requires_grad=True) for layer in drawn]


def forward(layers: Sequence[Any], values: Any) -> Any:
    for depth, layer in enumerate(layers):
        values = layer[-1].addmm(values.relu() if depth else values, layer[:-1])
    return values[:, 0]


def fit_layers(layers: Sequence[Any], loss: Any, steps: int, rate: float, decay: float) -> None:
    import torch

    optimiser = torch.optim.AdamW(layers, rate, weight_decay=decay, fused=True)
    optimise(optimiser, loss, range(steps), triangle(steps))


def exported(layers: Sequence[Any], mean: Floats, scale: Floats) -> Network:
    """The network for features as they are, not standardised."""
    first, *rest = (layer.detach().numpy().copy() for layer in layers)
    first[:-1] /= scale[:, None]
    first[-1] -= mean @ first[:-1]
    return [first, *rest]


def joined(networks: Sequence[Network]) -> Network:
    """One network whose output is the mean of theirs."""
    from scipy.linalg import block_diag

    first, *inner, last = zip(*networks, strict=True)
    layers = [np.hstack(first)]
    for own in inner:
        bias = np.hstack([layer[-1] for layer in own])
        layers.append(np.vstack((block_diag(*(layer[:-1] for layer in own)), bias)))
    bias = np.sum([layer[-1] for layer in last], 0)
    return [*layers, np.vstack((*(layer[:-1] for layer in last), bias)) / len(networks)]
