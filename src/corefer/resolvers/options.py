"""The options of a trained model."""

from dataclasses import dataclass
from typing import Literal

from corefer.directory import Corrections
from corefer.exceptions import check_choice

Scheme = Literal["full", "strict", "loose"]


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """`encoder` names another copy of the encoder that a version-1 model was trained on.

    `threads` is how many cores it may use, by default all.
    """

    scheme: Scheme | None = None
    encoder: str | None = None
    corrections: Corrections | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        check_choice("scheme", self.scheme, Scheme)
