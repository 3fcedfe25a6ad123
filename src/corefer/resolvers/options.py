"""The options of a trained model, and what a resolver with one can do besides resolving."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from corefer.corpus import Chain, Document, Mention
from corefer.exceptions import check_choice
from corefer.model.folder import Model
from corefer.resolvers.directory import Corrections
from corefer.resolvers.protocol import Resolver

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


@runtime_checkable
class Trained(Resolver, Protocol):
    """A resolver whose model is a folder that workers can load."""

    def model_for(self, is_mail: bool) -> Model: ...

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        """The chains within one thread. They depend on no other thread."""
        ...
