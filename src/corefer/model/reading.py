"""What the network says of each word of a discourse, read one window at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.model.discourse import Discourse, Floats, Ints
from corefer.model.session import Session

Vectors = NDArray[np.float16]
"""A row for each word."""
Reduce = Callable[[Floats, Floats], Vectors]
"""It keeps what a linker needs of the encoder's middle and last layer, and of the cross vectors."""


class Proposals(NamedTuple):
    """For each word: how likely it is to anchor a mention in one scheme, and that mention.

    The mention has so many words `before` and `after` its anchor, and a probability of each label.
    """

    anchors: Floats
    before: Ints
    after: Ints
    labels: Floats


class Reading(NamedTuple):
    """`proposals` are by scheme. `link_vectors` and `vectors` have a row for each word."""

    discourse: Discourse
    proposals: dict[str, Proposals]
    link_vectors: NDArray[np.float16]
    vectors: Vectors | None


def read(session: Session, discourse: Discourse, reduce: Reduce | None = None) -> Reading:
    """The discourse must have a word. The encoder's vectors are kept only with `reduce`."""
    columns: dict[str, NDArray[Any]] = {}
    for start, context, inputs in session.vocabulary.windows_for(discourse, session.settings):
        found = {name: rows[context:] for name, rows in session.words(inputs).items()}
        encoded = found.pop("vectors"), found.pop("cross_vectors")
        found["link_vectors"] = found["link_vectors"].astype(np.float16)
        found |= {"vectors": reduce(*encoded)} if reduce else {}
        for name, rows in found.items():
            if name not in columns:
                columns[name] = np.empty((len(discourse), *rows.shape[1:]), rows.dtype)
            columns[name][start + context :][: len(rows)] = rows
    proposals = {
        scheme: Proposals(*(columns[name][:, number] for name in Proposals._fields))
        for number, scheme in enumerate(session.settings.schemes)
    }
    return Reading(discourse, proposals, columns["link_vectors"], columns.get("vectors"))
