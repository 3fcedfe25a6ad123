"""How a network is trained. None of this needs PyTorch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corefer.model.settings import Settings

Progress = Callable[[str], None]
"""It is given a line of text now and then."""

SPANBERT = "SpanBERT/spanbert-base-cased"


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Training stops when `patience` epochs in a row did no better on dev.

    Without `epochs` there are `usual_epochs`, or as many as make `fewest_steps`. A step has one
    example, or short ones with about `batch` words. After `restart` epochs, the learning rate
    rises once more, to half of its first peak.
    """

    seed: int = 0
    epochs: int | None = None
    usual_epochs: int = 20
    fewest_steps: int = 400
    patience: int = 5
    learning_rate: float = 2e-3
    encoder_rate: float = 2e-5
    freeze_encoder: bool = False
    batch: int = 0
    swaps_names: bool = False
    restart: int | None = None

    def epochs_for(self, steps: int) -> int:
        return self.epochs or max(self.usual_epochs, -(-self.fewest_steps // steps))


@dataclass(frozen=True, kw_only=True)
class Start:
    """What is pretrained: a model folder's network, a Hugging Face encoder, or a GloVe file."""

    encoder: str = SPANBERT
    revision: str | None = None
    word_vectors: Path | None = None
    model: Path | None = None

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
