"""The loss that draws the vectors of one thing's mentions in different articles together."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from corefer.text.lexicon import PRONOUNS
from corefer.training.examples import Example
from corefer.training.mention_scorer import NEVER, rows

_WEIGHT = 0.3  # of a mention, where a link within a text has 1
_MARGIN, _SCALE = 0.5, 10.0  # the cosine that parts coreferent pairs from others, and its logits


def cross_document_loss(batch: Sequence[Example], cross_vectors: Sequence[Tensor]) -> Tensor:
    """Each mention should be above the margin with its like in other articles, and with no other.

    This is the log-sum-exp pairwise loss of Su et al. (2022). `cross_vectors` has a unit vector for
    each word of each example. Pronouns are left out, and an event isn't compared with an entity.
    """
    marked = [
        [gold for gold in e.gold if e.discourse.words[gold.span.anchor].lower() not in PRONOUNS]
        for e in batch
    ]
    device = cross_vectors[0].device
    anchors = (
        torch.tensor([g.span.anchor for g in golds], device=device).long() for golds in marked
    )
    vectors = torch.cat(list(map(rows, cross_vectors, anchors)))  # [mentions, width]
    article = np.repeat(range(len(batch)), list(map(len, marked)))
    kind = np.array([str(gold.label[0]) for golds in marked for gold in golds])
    chain = np.array([min(gold.chains) for golds in marked for gold in golds])
    is_compared = (article[:, None] != article) & (kind[:, None] == kind)
    corefers = chain[:, None] == chain
    logits = _SCALE * (vectors @ vectors.T - _MARGIN)  # [mentions, mentions]

    def soft_maximum(errors: Tensor, pairs: np.ndarray) -> Tensor:
        errors = errors.masked_fill(~torch.as_tensor(pairs & is_compared, device=device), NEVER)
        return pad(errors, (1, 0)).logsumexp(1).sum()

    return _WEIGHT * (soft_maximum(-logits, corefers) + soft_maximum(logits, ~corefers))
