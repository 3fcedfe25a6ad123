"""The detector's loss, and the order of its batches."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from corefer.resolvers.learned.detection.passages import in_batches, stack
from corefer.training.descent import descend
from corefer.training.detection.examples import NO_TYPE, Example
from corefer.training.detection.network import Network

_BATCH = 640  # words
_LEAST_STEPS = 150
_RATE, _DECAY, _WARM_UP = 6e-3, 0.1, 0.05
_EDGES, _TYPES = 0.5, 0.3  # the weights of these losses
_SHORT, _SAMPLED = 3, 0.25  # longer spans are sampled at this rate, unless an edge is a mention's


def fit(
    own: Sequence[Example],
    related: Sequence[Example],
    *,
    longest: int,
    types: int,
    epochs: int,
    related_epochs: float,
    random: np.random.Generator,
) -> Network:
    plan = _plan(own, related, epochs, related_epochs, random)
    sample = np.concatenate([e.passage.vectors for e in own[:: len(own) // 500 + 1]], dtype="f4")
    outputs = max(example.outputs.stop for example in (*own, *related))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(random.integers(1 << 32)))
        centre, spread = map(torch.from_numpy, (sample.mean(0), sample.std(0) + 0.01))
        network = Network(centre, spread, longest=longest, outputs=outputs, types=types)
        descend(
            torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True),
            lambda step: _loss(network, plan[step]),
            range(len(plan)),
            lambda step: min((done := (step + 0.5) / len(plan)) / _WARM_UP, 1 - done),
            clip=1.0,
        )
    return network.eval()


def _plan(
    own: Sequence[Example],
    related: Sequence[Example],
    epochs: int,
    related_epochs: float,
    random: np.random.Generator,
) -> list[list[Example]]:
    """The batches in order. Those of related corpora thin out, so the last steps are on `own`."""
    batches: list[list[Example]] = []
    passes = 0
    while passes < epochs or len(batches) < _LEAST_STEPS:
        batches += _epoch(own, random)
        passes += 1
    others = [b for _ in range(int(np.ceil(related_epochs))) for b in _epoch(related, random)]
    if others:
        others = others[: round(len(others) * related_epochs / np.ceil(related_epochs))]
    times = np.concatenate(
        (np.linspace(0, 1, len(batches)), np.sort(random.triangular(-0.1, -0.1, 1, len(others))))
    )
    batches += others
    return [batches[at] for at in np.argsort(times, kind="stable")]


def _epoch(examples: Sequence[Example], random: np.random.Generator) -> Iterator[list[Example]]:
    sizes = [len(example.passage.room) for example in examples]
    order = np.argsort(sizes * random.uniform(0.85, 1.15, len(sizes)))
    batches = list(in_batches(sizes, order.tolist(), _BATCH))
    return ([examples[at] for at in batches[n]] for n in random.permutation(len(batches)))


def _loss(network: Network, examples: list[Example]) -> Tensor:
    batch = stack([example.passage for example in examples])
    states = network.read(batch)
    longest, outputs = len(network.lengths), network.kinds.out_features
    is_mention = np.zeros((*batch.room.shape, longest, outputs), np.float32)
    edges = np.zeros((*batch.room.shape, 3, outputs), np.float32)
    is_annotated = np.zeros((len(examples), outputs), np.float32)
    typed = []
    for row, example in enumerate(examples):
        is_annotated[row, example.outputs] = 1
        for first, last, output, type in example.spans.tolist():
            edges[row, first, 0, output] = edges[row, last, 1, output] = 1
            edges[row, first : last + 1, 2, output] = 1
            if last - first < longest:
                is_mention[row, first, last - first, output] = 1
            if type != NO_TYPE:
                typed.append((row, first, last, type))

    rows, firsts, extras = np.nonzero(np.arange(longest) < batch.room[..., None])
    is_edge = edges.max(-1) > 0
    is_sure = (extras < _SHORT) | (is_edge[rows, firsts, 0] & is_edge[rows, firsts + extras, 1])
    drawn = is_sure | (torch.rand(len(rows)).numpy() < _SAMPLED)
    rows, firsts, extras = rows[drawn], firsts[drawn], extras[drawn]
    weights = is_annotated[rows] * np.where(is_sure[drawn], 1, 1 / _SAMPLED)[:, None]
    logits = network.span_logits(states, *map(torch.from_numpy, (rows, firsts, firsts + extras)))
    loss: Tensor = _binary(logits, is_mention[rows, firsts, extras], weights)

    weights = (batch.room > 0)[..., None, None] * is_annotated[:, None, None]
    loss += _EDGES * _binary(network.edges(states).view(edges.shape), edges, weights)
    if typed:
        *spans, wanted = torch.tensor(typed).T
        loss += _TYPES * cross_entropy(network.type_logits(states, *spans), wanted, reduction="sum")
    return loss / _BATCH


def _binary(logits: Tensor, wanted: np.ndarray, weights: np.ndarray) -> Tensor:
    return binary_cross_entropy_with_logits(
        logits, torch.from_numpy(wanted), torch.from_numpy(weights).float(), reduction="sum"
    )
