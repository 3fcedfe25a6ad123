"""How a ranker is trained. None of this needs PyTorch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corefer.resolvers.ranking.settings import Settings

Progress = Callable[[str], None]
"""It is given a line of text now and then."""

SPANBERT = "SpanBERT/spanbert-base-cased"
_EPOCHS, _FEWEST_STEPS = 20, 400


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Training stops when `patience` epochs in a row did no better on dev."""

    seed: int = 0
    epochs: int | None = None
    patience: int = 5
    learning_rate: float = 3e-3
    encoder_rate: float = 2e-5
    freeze_encoder: bool = False

    def epochs_for(self, lessons: int) -> int:
        return self.epochs or max(_EPOCHS, -(-_FEWEST_STEPS // lessons))


@dataclass(frozen=True, kw_only=True)
class Start:
    """What is pretrained: an encoder, or for `c2f` its input embeddings or a GloVe file."""

    encoder: str = SPANBERT
    word_vectors: Path | None = None

    @property
    def name(self) -> str:
        """For the manifest, which others may see: no more of a path than its last part."""
        path = self.word_vectors or Path(self.encoder)
        return path.absolute().name if path.exists() else self.encoder


@dataclass(frozen=True, kw_only=True)
class Job:
    """`folder` is the run folder. With `keeps_folder`, what other runs may need stays there."""

    settings: Settings
    plan: Plan
    start: Start
    device: str | None
    folder: Path
    keeps_folder: bool
    progress: Progress
