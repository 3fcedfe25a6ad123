"""Epochs, early stopping and checkpoints."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from corefer.exceptions import UsageError
from corefer.model.windows import Vocabulary
from corefer.training.batches import Source, batches_of
from corefer.training.checkpoints import Standing, State
from corefer.training.encoders import Transformer
from corefer.training.examples import Example
from corefer.training.int8 import use_int8_products
from corefer.training.loop import optimise, triangle
from corefer.training.loss import loss_of
from corefer.training.name_swapping import NameSwapper
from corefer.training.network import Network
from corefer.training.plans import Plan, Progress

_DECAY = 0.01
_WARM_UP = 0.03  # of the steps
_TELL, _SAVE = 60, 600  # seconds between reports, and between checkpoints, within an epoch


@dataclass(frozen=True)
class Trainer:
    """One run. It goes on from `checkpoint`, if that file exists.

    `dev_score` gives a network's CoNLL F1 on texts that it isn't trained on.
    """

    plan: Plan
    sources: Sequence[Source]
    vocabulary: Vocabulary
    dev_score: Callable[[Network], float] | None
    checkpoint: Path
    progress: Progress

    @cached_property
    def epochs(self) -> list[list[list[Example]]]:
        """The batches of each."""

        def batches(epoch: int) -> list[list[Example]]:
            return batches_of(self.sources, self.plan.batch, self.plan.seed, epoch)

        return list(map(batches, range(self.plan.epochs_for(len(batches(0))))))

    def fit(self, network: Network) -> Standing:
        """Leave the network as it was after its best epoch on dev, or without dev its last."""
        device = network.for_links.weight.device
        with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
            state = self._start(network)
            stop = 0
            for number, batches in enumerate(self.epochs, 1):
                start, stop = stop, stop + len(batches)
                if state.standing.step < stop and not self._has_lost_patience(state.standing):
                    self._epoch(network, state, number, range(start, stop))
        state.adopt(state.best)
        network.eval()
        return state.standing

    def _start(self, network: Network) -> State:
        pretrained = set()
        if isinstance(network.encoder, Transformer):
            model = network.encoder.model.requires_grad_(not self.plan.freeze_encoder)
            model.get_input_embeddings().requires_grad_(False)  # most words occur in no example
            pretrained = set(model.parameters())
            if model.device.type == "cpu":
                use_int8_products(model)
        weights = {name: w for name, w in network.named_parameters() if w.requires_grad}
        groups = [
            {"params": [w for w in weights.values() if (w in pretrained) == is_encoder], "lr": rate}
            for is_encoder, rate in (
                (False, self.plan.learning_rate),
                (True, self.plan.encoder_rate),
            )
        ]
        state = State(weights, torch.optim.AdamW(groups, weight_decay=_DECAY, fused=True))
        if self.checkpoint.exists():
            state.load(self.checkpoint)
            self.progress(f"resuming after step {state.standing.step:,}, from {self.checkpoint}")
        return state

    def _has_lost_patience(self, standing: Standing) -> bool:
        scores = standing.scores
        return bool(scores) and len(scores) - standing.best_epoch >= self.plan.patience

    def _epoch(self, network: Network, state: State, number: int, steps: range) -> None:
        standing, title = state.standing, f"epoch {number} of {len(self.epochs)}"
        is_time_to_tell, is_time_to_save = _every(_TELL), _every(_SAVE)

        def loss(step: int) -> torch.Tensor:
            if is_time_to_save():
                state.save(self.checkpoint)
            if is_time_to_tell():
                self.progress(f"{title}: {step - steps.start:,} of {len(steps):,} steps")
            random = np.random.default_rng([self.plan.seed, 0, step])
            torch.manual_seed(int(random.integers(2**32)))
            batch = self.epochs[number - 1][step - steps.start]
            if self.plan.swaps_names and not batch[0].annotation.crosses_articles:
                batch = [self._swap_names(example, random) for example in batch]
            value = loss_of(network, self.vocabulary, batch)
            if not value.isfinite():
                raise UsageError("train", "the loss is no longer a number", "Lower --learning-rate")
            standing.step, standing.losses = step + 1, standing.losses + value.item()
            return value

        network.train()
        if isinstance(network.encoder, Transformer) and self.plan.freeze_encoder:
            network.encoder.eval()
        optimise(state.optimiser, loss, range(standing.step, steps.stop), self._rate, clip=1.0)
        line, standing.losses = f"{title}: loss {standing.losses / len(steps):.3f}", 0.0
        if self.dev_score:
            standing.scores.append(self.dev_score(network.eval()))
            line += f", dev CoNLL F1 {100 * standing.scores[-1]:.1f}"
            if standing.best_epoch == number:
                state.keep_as_best()
        state.save(self.checkpoint)
        self.progress(line)

    def _rate(self, step: int) -> float:
        """The share of the full learning rate at a step."""
        first = sum(map(len, self.epochs[: self.plan.restart]))
        if step < first:
            return triangle(first, max(int(_WARM_UP * first), 20))(step)
        second = sum(map(len, self.epochs)) - first
        return triangle(second, max(int(_WARM_UP * second), 20))(step - first) / 2

    @cached_property
    def _swap_names(self) -> NameSwapper:
        return NameSwapper(example for source in self.sources for example in source.examples)


def _every(seconds: float) -> Callable[[], bool]:
    last = time.monotonic()

    def is_time() -> bool:
        nonlocal last
        if is_due := time.monotonic() - last >= seconds:
            last = time.monotonic()
        return is_due

    return is_time
