"""The little that the linker keeps of the encoder's vectors."""

from dataclasses import dataclass, replace

import numpy as np

from corefer.resolvers.mail.messages import Described, Floats

TYPES = ("PER", "ORG", "LOC", "DIG")
PROBES = (*TYPES, "alone", "participant", "several")
"""What linear probes guess of a mention: its type, and what kind of chain it is in."""
AXES = 48


@dataclass(frozen=True)
class Projection:
    """`axes` are principal components. `probes` read the three vectors of a mention, joined."""

    centre: Floats
    axes: Floats
    probes: Floats
    offsets: Floats

    def __call__(self, described: Described) -> Described:
        """Reduce `vectors` to the probes' guesses and three short unit vectors."""
        vectors = described.vectors.astype(np.float32) - self.centre
        count = len(vectors)
        short = vectors.reshape(-1, len(self.axes)) @ self.axes
        short /= np.linalg.norm(short, axis=-1, keepdims=True) + 1e-6
        guesses = vectors.reshape(count, len(self.probes)) @ self.probes + self.offsets
        reduced = np.hstack((guesses.clip(0, 1), short.reshape(count, 3 * AXES)))
        return replace(described, vectors=reduced.astype(np.float16))
