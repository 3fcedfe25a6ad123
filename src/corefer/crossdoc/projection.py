"""Shortening the network's vectors of each word to what a linker keeps."""

from dataclasses import dataclass

import numpy as np

from corefer.model.discourse import Floats
from corefer.model.reading import Vectors


@dataclass(frozen=True)
class Projection:
    """Principal axes of the encoder's two layers, and of the cross-document vectors."""

    mean: Floats  # [2 * encoder width]
    axes: Floats  # [2, encoder width, axes]
    cross_axes: Floats  # [cross width, axes]

    def __call__(self, vectors: Floats, cross_vectors: Floats) -> Vectors:
        """[words, 3, axes]: the cross-document vector, the middle layer and the last."""
        layers = (vectors - self.mean).reshape(len(vectors), 2, -1).transpose(1, 0, 2) @ self.axes
        return np.stack((cross_vectors @ self.cross_axes, *layers), 1).astype(np.float16)
