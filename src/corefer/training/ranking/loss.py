"""The marginal likelihood of the right antecedents, with losses for mentions and their labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from corefer.resolvers.ranking.links import NEVER, Links
from corefer.resolvers.ranking.network import Ranker
from corefer.resolvers.ranking.spans import prune
from corefer.training.ranking.lessons import Gold, Lesson

_LABELS = 0.3  # the weight of the losses for kinds and types
_SCALE = 100  # about the mentions in a thread


def loss_of(ranker: Ranker, lesson: Lesson) -> Tensor:
    """Gold mentions survive pruning, so links are learned from the first step on."""
    passage, gold = lesson
    settings = ranker.settings
    scores = ranker.spans.mention_scores(tokens := ranker.read(passage))
    is_mention = np.zeros(scores.shape, np.float32)
    for first, last in gold:
        is_mention[first, last - first] = 1
    fits = np.arange(settings.max_span) < passage.room[:, None]
    wanted, weights = (torch.as_tensor(own).to(scores) for own in (is_mention, fits))
    loss = binary_cross_entropy_with_logits(scores, wanted, weights, reduction="sum")
    if kept := sorted({*prune(scores, passage.room, settings.span_share), *gold}):
        spans = ranker.describe(passage, tokens, kept, scores)
        truths = [gold.get(span) for span in kept]
        right = right_antecedents(truths).to(ranker.device)
        loss = loss + marginal_loss(ranker.links(spans, right), right)
        for head, names, field in (
            (ranker.kinds, settings.kinds, "kind"),
            (ranker.types, settings.types, "type"),
        ):
            labels = (truth and getattr(truth.mention, field) for truth in truths)
            numbers = [names.index(label) if label in names else -1 for label in labels]
            loss = loss + _LABELS * cross_entropy(
                head(spans.vectors),
                torch.tensor(numbers, device=ranker.device),
                ignore_index=-1,
                reduction="sum",
            )
    return loss / _SCALE


def right_antecedents(truths: Sequence[Gold | None]) -> Tensor:
    """An earlier span is right if the later one is in all of its chains.

    So "we" may follow one of its members, but no member follows "we", which would join them all.
    """
    sets: dict[frozenset[str], int] = {}
    own = np.array([sets.setdefault(t.chains if t else frozenset(), len(sets)) for t in truths])
    follows = np.array([[bool(other) and other <= mine for other in sets] for mine in sets])
    return torch.as_tensor(follows[own[:, None], own]).tril(-1)


def marginal_loss(links: Links, right: Tensor) -> Tensor:
    """With no right candidate, having no antecedent is right."""
    is_right = right.gather(1, links.antecedents)
    is_right = torch.cat((~is_right.any(1, keepdim=True), is_right), 1)
    return (
        links.scores.logsumexp(1) - links.scores.masked_fill(~is_right, NEVER).logsumexp(1)
    ).sum()
