"""Fitting the networks, all members of the ensemble at once."""

from collections.abc import Sequence

import numpy as np
import torch

from corefer.resolvers.mail.scorer import Scorer
from corefer.training.loop import optimise, triangle
from corefer.training.mail.examples import Example

_HIDDEN = 32
_BATCH = 64
_FEWEST_STEPS = 300
_RATE, _DECAY, _DROPOUT = 0.01, 0.1, 0.1


def fit_scorer(examples: Sequence[Example], *, seed: int, members: int, epochs: int) -> Scorer:
    """Maximise the summed probability of the right answers."""
    random = torch.Generator().manual_seed(seed)
    batches = _batches(examples)
    trait_width, pair_width = len(examples[0].traits), examples[0].evidence.shape[1]
    units = members * _HIDDEN
    weights = {
        name: (scale * torch.randn(shape, generator=random)).requires_grad_()
        for name, shape, scale in (
            ("traits", (trait_width, units), 0.1),
            ("pair", (pair_width, units), 0.1),
            ("bias", (units,), 0.0),
            ("out", (members, _HIDDEN), 0.1),
            ("direct", (pair_width, members), 0.0),
            ("new", (members, _HIDDEN), 0.1),
        )
    }
    steps = max(epochs * len(batches), _FEWEST_STEPS)
    optimiser = torch.optim.AdamW(weights.values(), _RATE, weight_decay=_DECAY)
    order = np.random.default_rng(seed)
    plan = [
        at for _ in range(0, steps, len(batches)) for at in order.permutation(len(batches))[::-1]
    ]
    optimise(
        optimiser,
        lambda step: _loss(weights, batches[plan[step]], random),
        range(steps),
        triangle(steps),
    )
    fitted = {name: weight.detach().numpy() for name, weight in weights.items()}
    fitted["direct"] = fitted["direct"].mean(1)
    return Scorer(**fitted | {name: fitted[name].ravel() / members for name in ("out", "new")})


def _loss(
    weights: dict[str, torch.Tensor], batch: tuple[torch.Tensor, ...], random: torch.Generator
) -> torch.Tensor:
    traits, evidence, is_open, right = batch

    def thinned(values: torch.Tensor, shape: Sequence[int]) -> torch.Tensor:
        return values * (torch.rand(tuple(shape), generator=random) > _DROPOUT) / (1 - _DROPOUT)

    traits, evidence = (
        thinned(traits, traits.shape),
        thinned(evidence, (len(traits), 1, evidence.shape[2])),
    )
    base = traits @ weights["traits"] + weights["bias"]
    hidden = torch.relu(evidence @ weights["pair"] + base[:, None])
    apart = torch.eye(len(weights["out"]))[:, None]  # each member reads its own units
    out, new = ((weights[name][..., None] * apart).flatten(0, 1) for name in ("out", "new"))
    old = hidden @ out + evidence @ weights["direct"]
    scores = torch.cat((old, (torch.relu(base) @ new)[:, None]), 1)
    wanted = scores.masked_fill(~right[..., None], -1e4).logsumexp(1)
    return (scores.masked_fill(~is_open[..., None], -1e4).logsumexp(1) - wanted).sum() / _BATCH


def _batches(examples: Sequence[Example]) -> list[tuple[torch.Tensor, ...]]:
    """Examples with about as many referents go together, to save padding."""
    jitter = np.random.default_rng(0).random(len(examples)) * 6
    order = np.argsort([len(example.evidence) for example in examples] + jitter)
    batches = []
    for start in range(0, len(examples), _BATCH):
        batch = [examples[number] for number in order[start : start + _BATCH]]
        most = max(len(example.evidence) for example in batch)
        evidence = np.zeros((len(batch), most, batch[0].evidence.shape[1]), np.float32)
        is_open, right = np.zeros((2, len(batch), most + 1), np.bool_)
        for row, example in enumerate(batch):
            count = len(example.evidence)
            evidence[row, :count] = example.evidence
            is_open[row, :count] = is_open[row, -1] = True
            right[row, :count], right[row, -1] = example.right[:-1], example.right[-1]
        traits = np.stack([example.traits for example in batch])
        batches.append(tuple(map(torch.from_numpy, (traits, evidence, is_open, right))))
    return batches
