"""Fitting the projection: principal components, and ridge regressions as probes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from corefer.resolvers.mail.messages import Floats
from corefer.resolvers.mail.projection import AXES, PROBES, TYPES, Projection
from corefer.training.mail.examples import GoldThread

_RIDGE = 2.0  # times the mean squared length of a vector
_FOLDS = 5
_MOST = 6000  # mentions; the cost is cubic in their number


def fit_projections(
    threads: Sequence[GoldThread], seed: int
) -> tuple[Projection, list[Projection]]:
    """The projection to keep, and for each thread one whose probes never saw it.

    The network then learns to trust the probes as far as they deserve on new mail.
    """
    vectors = np.concatenate([m.vectors for thread in threads for m in thread.messages])
    targets = [_targets(thread) for thread in threads]
    folds = np.repeat([thread.family % _FOLDS for thread in threads], list(map(len, targets)))
    chosen = np.random.default_rng(seed).permutation(len(vectors))[:_MOST]
    wanted, folds = np.concatenate(targets)[chosen], folds[chosen]
    centre = vectors[chosen].astype(np.float32).sum(0) / max(len(chosen), 1)
    centred = vectors[chosen].astype(np.float32) - centre
    axes = _axes(centred.reshape(-1, vectors.shape[-1]))
    joined = centred.reshape(len(chosen), centre.size)
    kernel = joined @ joined.T

    def projection(rows: np.ndarray) -> Projection:
        probes = np.zeros((centre.size, len(PROBES)), np.float32)
        offsets = np.zeros(len(PROBES), np.float32)
        for columns in (slice(len(TYPES)), slice(len(TYPES), None)):
            known = np.flatnonzero(rows & ~np.isnan(wanted[:, columns]).any(1))
            if len(known):
                offsets[columns] = mean = wanted[known, columns].mean(0)
                gram = kernel[np.ix_(known, known)]
                gram[np.diag_indices(len(known))] += _RIDGE * gram.diagonal().mean() + 1e-6
                probes[:, columns] = joined[known].T @ _solve(gram, wanted[known, columns] - mean)
        return Projection(centre, axes, probes, offsets)

    unseen = [projection(folds != fold) for fold in range(_FOLDS)]
    return projection(folds >= 0), [unseen[thread.family % _FOLDS] for thread in threads]


def _solve(matrix: Floats, values: Floats) -> Floats:
    from scipy.linalg import cho_factor, cho_solve

    return np.asarray(cho_solve(cho_factor(matrix), values), np.float32)


def _axes(vectors: Floats) -> Floats:
    """Partly whitened, so that the few largest components don't decide every cosine."""
    variances, directions = np.linalg.eigh(vectors.T @ vectors / max(len(vectors), 1))
    scaled = (directions / (variances.clip(0) + 1e-3) ** 0.25)[:, ::-1][:, :AXES]
    return np.pad(scaled, ((0, 0), (0, AXES - scaled.shape[1]))).astype(np.float32)


def _targets(thread: GoldThread) -> Floats:
    """A row for each mention, with NaN for a type that isn't known."""
    linked = [mention for message in thread.messages for mention in message.mentions]
    entries = [entry[0] for message in thread.messages for entry in message.entries]
    sizes = Counter(label for m in linked + entries for label in thread.labels[m.span])
    people = {label for mention in entries for label in thread.labels[mention.span]}
    rows = []
    for mention in linked:
        labels, type = thread.labels[mention.span], thread.types.get(mention.span)
        types = [type == probed if type in TYPES else np.nan for probed in TYPES]
        is_alone = all(sizes[label] == 1 for label in labels)
        rows.append([*types, is_alone, not people.isdisjoint(labels), len(labels) > 1])
    return np.array(rows, np.float32).reshape(-1, len(PROBES))
