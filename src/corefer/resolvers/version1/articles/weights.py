"""The linker's folder: its arrays and its settings."""

import json
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.perceptron import Perceptron, probabilities
from corefer.exceptions import InputError
from corefer.model.discourse import Floats
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.candidates import Pairs, candidates
from corefer.resolvers.version1.articles.description import Projection
from corefer.resolvers.version1.articles.features import pair_features
from corefer.resolvers.version1.articles.names import WHOLE
from corefer.resolvers.version1.articles.second_pass import second_features

_FILE, _SETTINGS = "linker.npz", "settings.json"
_SECOND = 0.7  # the second scorer's share of a score
_NETWORKS = "first", "second"


@dataclass(frozen=True)
class Weights:
    """`levels` are those at which events and entities are clustered.

    `knows_stories` is false if the scorers never met two stories at once. They are then not asked
    about unrelated documents, except for mentions of one name.
    """

    projection: Projection
    sieve: Floats
    breadth: int
    first: Perceptron
    second: Perceptron
    levels: tuple[float, float]
    knows_stories: bool

    def score(self, block: Block) -> tuple[Pairs, Floats]:
        """The candidate pairs, and the chance that each corefers."""
        pairs = candidates(block, self.sieve, self.breadth)
        features = pair_features(block, pairs)
        scores = probabilities(self.first, features)
        kept, features = second_features(block, pairs, features, scores)
        scores[kept] += _SECOND * (probabilities(self.second, features) - scores[kept])
        return pairs, scores if self.knows_stories else scores * _are_related(block, pairs)


def _are_related(block: Block, pairs: Pairs) -> NDArray[np.bool_]:
    left, right = pairs
    name = block.names[:, WHOLE]
    is_kin = block.story[left] == block.story[right]
    return np.asarray(is_kin | ((name[left] == name[right]) & (name[left] > 0)))


def load_weights(folder: Path) -> Weights:
    try:
        with (folder / _FILE).open("rb") as stream, np.load(stream) as file:
            arrays = {name: file[name].astype(np.float32) for name in sorted(file)}
        first, second = (
            [layer for key, layer in arrays.items() if key.startswith(name)] for name in _NETWORKS
        )
        projection = Projection(arrays["mean"], arrays["axes"], arrays["kind"])
        knows_stories = bool(json.loads((folder / _SETTINGS).read_bytes())["knows_stories"])
        events, entities = arrays["levels"].tolist()
        return Weights(
            projection,
            arrays["sieve"],
            int(arrays["breadth"]),
            first,
            second,
            (events, entities),
            knows_stories,
        )
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise InputError(
            str(folder),
            f"it can't be read as a linker for articles ({error})",
            "Copy the model again, or make it anew with `corefer train`",
        ) from None
