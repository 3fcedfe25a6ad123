"""The marginal likelihood of the right antecedents, with losses for mentions and their labels."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy, cross_entropy, pad
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss

from corefer.model.anchors import Span
from corefer.model.features import mention_features
from corefer.model.settings import Label
from corefer.model.windows import Vocabulary, Window
from corefer.training.antecedent_scorer import Links
from corefer.training.cross_document_loss import cross_document_loss
from corefer.training.examples import Annotation, Example, Gold
from corefer.training.mention_scorer import NEVER, MentionScores, best_edges, rows
from corefer.training.network import Network, Words

_ANCHORS, _EDGES, _LABELS, _PAIRS = 0.7, 0.3, 0.3, 0.04  # weights, where a link's is 1
_SCALE = 100  # about the mentions in a step
_CANDIDATE = -1.2  # the logit above which a word is linked as an anchor, marked or not


def loss_of(network: Network, vocabulary: Vocabulary, batch: Sequence[Example]) -> Tensor:
    """The examples are of one corpus."""
    annotation = batch[0].annotation
    if not annotation.heads_only:
        return _batch_loss(network, vocabulary, batch)
    heads = (
        layers[annotation.scheme] for layers in (network.mentions.spans, network.mentions.labels)
    )
    taught = {weight for head in heads for weight in head.parameters()}
    frozen = nn.ParameterList(
        w for w in network.parameters() if w.requires_grad and w not in taught
    )
    frozen.requires_grad_(False)
    try:
        return _batch_loss(network, vocabulary, batch)
    finally:
        frozen.requires_grad_(True)


def _batch_loss(network: Network, vocabulary: Vocabulary, batch: Sequence[Example]) -> Tensor:
    device = network.for_links.weight.device
    windows = [list(vocabulary.windows_for(e.discourse, network.settings)) for e in batch]
    inputs = [
        {name: torch.as_tensor(array, device=device) for name, array in window.inputs.items()}
        for passage in windows
        for window in passage
    ]
    read = iter(network(inputs))
    words = [_joined(passage, [next(read) for _ in passage]) for passage in windows]
    losses = [_example_loss(network, *pair) for pair in zip(batch, words, strict=True)]
    if batch[0].annotation.crosses_articles:
        losses.append(cross_document_loss(batch, [part.cross_vectors for part in words]))
    return torch.stack(losses).sum() / _SCALE


def _joined(windows: Sequence[Window], read: Sequence[Words]) -> Words:
    parts = ([part[w.context :] for part in words] for w, words in zip(windows, read, strict=True))
    return Words(*map(torch.cat, zip(*parts, strict=True)))


def _example_loss(network: Network, example: Example, words: Words) -> Tensor:
    """Links are learned between the marked mentions and the found ones, all with found edges."""
    discourse, gold, annotation, _ = example
    device = words.link_vectors.device
    sentences = torch.as_tensor(discourse.sentences, device=device)
    edges = network.mentions.edges(words.mention_states, sentences)
    scores = network.mentions(words.mention_states, edges, annotation.scheme)
    loss = _mention_loss(scores, example, network.settings.labels)
    if not gold or annotation.heads_only or not annotation.weight:
        return loss
    marked = {mention.span.anchor: mention for mention in gold}
    anchors = sorted({*marked, *(scores.anchors > _CANDIDATE).nonzero()[:, 0].tolist()})
    before, after = (counts.tolist() for counts in best_edges(scores))
    features = mention_features(discourse, [Span(a, a - before[a], a + after[a]) for a in anchors])
    mentions = {name: torch.as_tensor(array, device=device) for name, array in features.items()}
    mentions["vectors"] = rows(words.link_vectors, mentions["places"][:, 0])
    truths = [marked.get(anchor) for anchor in anchors]
    right, known = (pairs.to(device) for pairs in known_pairs(truths, annotation))
    links = network.antecedents(
        mentions,
        torch.arange(len(anchors), device=device),
        network.antecedents.schemes[annotation.link_scheme or annotation.scheme],
        known if annotation.unmarked_joins == "anything" else _nearest(right),
    )
    is_marked = torch.tensor([truth is not None for truth in truths], device=device)
    return loss + annotation.weight * link_loss(links, right, known, is_marked, annotation)


def _mention_loss(scores: MentionScores, example: Example, labels: tuple[Label, ...]) -> Tensor:
    marks, device = example.annotation.mentions, scores.anchors.device
    spans = torch.tensor([gold.span for gold in example.gold], device=device).long().view(-1, 3)
    anchors, firsts, lasts = spans.T
    is_anchor = torch.zeros_like(scores.anchors).index_fill(0, anchors, 1)
    is_known = (is_anchor + (marks == "all")).clamp(max=1) * (marks != "none")
    loss = _ANCHORS * logistic_loss(scores.anchors, is_anchor, is_known, reduction="sum")
    if marks == "none" or not len(spans):
        return loss
    for logits, distances in ((scores.starts, anchors - firsts), (scores.ends, lasts - anchors)):
        logits, reached = rows(logits, anchors), distances.clamp(max=logits.shape[1] - 1)
        fits = (reached == distances) & (logits.gather(1, reached[:, None])[:, 0] > NEVER / 2)
        loss = loss + _EDGES * cross_entropy(logits, reached.where(fits, -100), reduction="sum")
    fitting = torch.tensor([_fitting(gold.label, labels) for gold in example.gold], device=device)
    return loss + _LABELS * _marginal_loss(rows(scores.labels, anchors), fitting).sum()


@cache
def _fitting(label: Label, labels: tuple[Label, ...]) -> list[bool]:
    """A mention with no type has any type of its kind."""
    return [
        all(given in (None, part) for given, part in zip(label, other, strict=True))
        for other in labels
    ]


def known_pairs(truths: Sequence[Gold | None], annotation: Annotation) -> tuple[Tensor, Tensor]:
    """For each mention, the earlier ones that are right antecedents, and those that are judged.

    An earlier mention is right if the later one is in all of its chains. So "we" may follow one of
    its members, but no member follows "we", which would join them all.
    """
    sets: dict[frozenset[str], int] = {}
    numbers = [sets.setdefault(t.chains if t else frozenset(), len(sets)) for t in truths]
    follows = np.array([[bool(other) and other <= mine for other in sets] for mine in sets])
    marked = np.array([truth is not None for truth in truths], np.int64)
    needed = ("nothing", "unmarked", "anything").index(annotation.unmarked_joins)
    right, known = follows[np.ix_(numbers, numbers)], marked[:, None] + marked >= needed
    return torch.as_tensor(right).tril(-1), torch.as_tensor(known).tril(-1)


def _nearest(right: Tensor) -> Tensor:
    """Each mention's three last right antecedents, which survive pruning."""
    return right & (right.flip(1).cumsum(1).flip(1) <= 3)


def link_loss(
    links: Links, right: Tensor, known: Tensor, is_marked: Tensor, annotation: Annotation
) -> Tensor:
    """Candidates that aren't judged are left out of the ranking."""
    is_real = links.scores[:, 1:] > NEVER / 2
    is_right, is_known = (pairs.gather(1, links.candidates) & is_real for pairs in (right, known))
    has_antecedent = is_right.any(1)
    ranking = _marginal_loss(
        links.scores.masked_fill(~pad(is_known, (1, 0), value=True), NEVER),
        torch.cat((~has_antecedent[:, None], is_right), 1),
    )
    pairs = logistic_loss(links.pairs, is_right.float(), is_known.float(), reduction="sum")
    if annotation.unmarked_joins != "anything":
        is_judged = is_marked | (annotation.unmarked_joins == "nothing")
        return ranking[is_judged].sum() + _PAIRS * pairs
    together = same_chain(links)[known].clamp(0, 1) * 0.998 + 0.001
    chains = binary_cross_entropy(together, right[known].float(), reduction="sum")
    return (ranking[has_antecedent].sum() + chains + pairs / 2) / 2


def same_chain(links: Links) -> Tensor:
    """The probability of each two mentions ending in one chain, if each draws its antecedent.

    It lets a judged pair teach the unmarked mentions that lie between them.
    """
    shares = links.scores.softmax(1)[:, 1:]
    drawn = shares.new_zeros(len(shares), len(shares)).scatter_add(1, links.candidates, shares)
    together = shares.new_ones(1, 1)
    for count, probabilities in enumerate(drawn.unbind()[1:], 1):
        row = probabilities[None, :count] @ together
        together = torch.cat((torch.cat((together, row.T), 1), pad(row, (0, 1), value=1)))
    return together


def _marginal_loss(scores: Tensor, is_right: Tensor) -> Tensor:
    return scores.logsumexp(1) - scores.masked_fill(~is_right, 2 * NEVER).logsumexp(1)
