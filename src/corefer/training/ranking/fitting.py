"""Epochs, early stopping and checkpoints."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from corefer.corpus import Corpus
from corefer.exceptions import UsageError
from corefer.metrics import Settings as Scoring
from corefer.metrics import compare_plain
from corefer.resolvers.ranking.decoding import chains_in
from corefer.resolvers.ranking.network import Ranker, Source
from corefer.resolvers.ranking.readers import Transformer
from corefer.resolvers.ranking.settings import Settings
from corefer.training.descent import descend, triangle
from corefer.training.ranking.checkpoints import Standing, State
from corefer.training.ranking.lessons import Lesson
from corefer.training.ranking.loss import loss_of
from corefer.training.ranking.plans import Plan, Progress

_DECAY = 0.01
_TELL, _SAVE = 60, 600  # seconds between reports, and between checkpoints, within an epoch


@dataclass(frozen=True)
class Fitting:
    """One run. It goes on from `checkpoint`, if that file exists."""

    settings: Settings
    plan: Plan
    lessons: Sequence[Lesson]
    dev: Sequence[Corpus]
    checkpoint: Path
    progress: Progress

    @property
    def epochs(self) -> int:
        return self.plan.epochs_for(len(self.lessons))

    def fit(self, source: Source, device: torch.device) -> tuple[Ranker, Standing]:
        """The ranker as it was after its best epoch on dev, or without dev after its last."""
        with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
            torch.manual_seed(self.plan.seed)
            ranker = Ranker(self.settings, source)
            ranker.move_to(device)
            state = self._start(ranker)
            while not self._is_over(state.standing):
                self._epoch(ranker, state)
        state.adopt(state.best)
        self._set_mode(ranker, is_training=False)
        return ranker, state.standing

    def _start(self, ranker: Ranker) -> State:
        weights = dict(ranker.named_parameters())
        groups = [{"params": list(weights.values()), "lr": self.plan.learning_rate}]
        if isinstance(ranker.source, Transformer) and not self.plan.freeze_encoder:
            encoder = ranker.source.model.requires_grad_(True)
            weights |= dict(encoder.named_parameters("encoder"))
            groups.append({"params": list(encoder.parameters()), "lr": self.plan.encoder_rate})
        state = State(weights, torch.optim.AdamW(groups, weight_decay=_DECAY, fused=True))
        if self.checkpoint.exists():
            state.load(self.checkpoint)
            self.progress(f"resuming after step {state.standing.step:,}, from {self.checkpoint}")
        return state

    def _is_over(self, standing: Standing) -> bool:
        if standing.step >= self.epochs * len(self.lessons):
            return True
        scores = standing.scores
        return bool(scores) and len(scores) - standing.best_epoch >= self.plan.patience

    def _epoch(self, ranker: Ranker, state: State) -> None:
        standing, size = state.standing, len(self.lessons)
        epoch = standing.step // size
        title = f"epoch {epoch + 1} of {self.epochs}"
        order = np.random.default_rng([self.plan.seed, epoch]).permutation(size)
        is_time_to_tell, is_time_to_save = _every(_TELL), _every(_SAVE)

        def loss(step: int) -> torch.Tensor:
            if is_time_to_save():
                state.save(self.checkpoint)
            if is_time_to_tell():
                self.progress(f"{title}: {step % size:,} of {size:,} steps")
            torch.manual_seed(int(np.random.default_rng([self.plan.seed, 0, step]).integers(2**32)))
            value = loss_of(ranker, self.lessons[order[step % size]])
            if not value.isfinite():
                raise UsageError("train", "the loss is no longer a number", "Lower --learning-rate")
            standing.step, standing.losses = step + 1, standing.losses + value.item()
            return value

        self._set_mode(ranker, is_training=True)
        steps = range(standing.step, (epoch + 1) * size)
        descend(state.optimiser, loss, steps, triangle(self.epochs * size), clip=1.0)
        line, standing.losses = f"{title}: loss {standing.losses / size:.3f}", 0.0
        if self.dev:
            self._set_mode(ranker, is_training=False)
            standing.scores.append(conll_f1(ranker, self.dev))
            line += f", dev CoNLL F1 {100 * standing.scores[-1]:.1f}"
            if standing.best_epoch == epoch + 1:
                state.keep_as_best()
        state.save(self.checkpoint)
        self.progress(line)

    def _set_mode(self, ranker: Ranker, *, is_training: bool) -> None:
        ranker.train(is_training)
        if isinstance(ranker.source, Transformer):
            ranker.source.model.train(is_training and not self.plan.freeze_encoder)


def conll_f1(ranker: Ranker, texts: Sequence[Corpus]) -> float:
    """On predicted mentions, with each text's chains apart from the others'."""
    key, response = (
        [[(n, m.span) for m in chain.mentions] for n, own in enumerate(chains) for chain in own]
        for chains in ([t.chains for t in texts], [chains_in(ranker, t.documents) for t in texts])
    )
    if not set().union(*key).intersection(set().union(*response)):
        return 0.0  # as is usual after a first epoch, and which the scorer would take for a slip
    scoring = Scoring(level="corpus", singletons=ranker.settings.singletons)
    return compare_plain(key, [response])[0].scores(scoring).conll_f1


def _every(seconds: float) -> Callable[[], bool]:
    last = time.monotonic()

    def is_time() -> bool:
        nonlocal last
        if is_due := time.monotonic() - last >= seconds:
            last = time.monotonic()
        return is_due

    return is_time
