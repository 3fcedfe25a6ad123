"""What a part of a shipped model is trained on, and how."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from corefer.corpus import Split

Part = tuple[str, Split | None]
"""A corpus of the catalogue, and the split to take of it, or None for all of it."""


class Recipe(NamedTuple):
    """`corpora`, `related` and `options` are the arguments of the function that trains the part.

    With `ignores_splits`, the documents of `corpora` lose their splits first, so all are used.
    """

    corpora: tuple[Part, ...]
    related: tuple[Part, ...]
    options: Mapping[str, Any]
    ignores_splits: bool = False
