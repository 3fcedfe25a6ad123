"""From a ranker's scores to chains."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from corefer.corpus import Chain, Document, Mention
from corefer.resolvers.version1.ranking.links import Spans
from corefer.resolvers.version1.ranking.network import Ranker
from corefer.resolvers.version1.ranking.passages import Discourse, Ints
from corefer.resolvers.version1.ranking.spans import prune

_LIKELY = 0.5


@torch.no_grad()
def chains_in(
    ranker: Ranker, documents: Sequence[Document], given: Sequence[Mention] | None = None
) -> list[Chain]:
    """Read the documents as one text. Each given mention ends up in one chain.

    A mention's confidence is its probability as a mention, times that of its antecedent being in
    its chain or, for a chain's first, of having none.
    """
    discourse = Discourse(documents, ranker.settings)
    if given is not None:
        given = sorted({m.span: m for m in given}.values(), key=discourse.span_of)
    if (spans := _spans(ranker, discourse, given)) is None:
        return []
    mentions = _labelled(ranker, spans, _found(discourse, spans) if given is None else given)
    links = ranker.links(spans)
    antecedents, shares = links.antecedents.numpy(), links.scores.softmax(1).numpy()
    sure = spans.doubts.exp().numpy()
    kinds = np.array([{None: 0, "event": 1, "entity": -1}[m.kind] for m in mentions])
    is_open = kinds[:, None] * kinds[antecedents] >= 0
    roots = _roots(antecedents, shares, is_open)
    inside = (shares[:, 1:] * (roots[antecedents] == roots[:, None])).sum(1)
    confidences = sure * np.where(roots == np.arange(len(roots)), shares[:, 0], inside)
    members = defaultdict(list)
    for root, mention, confidence in zip(roots.tolist(), mentions, confidences, strict=True):
        members[root].append(replace(mention, confidence=round(min(float(confidence), 1.0), 4)))
    keeps = ranker.settings.singletons == "keep"
    kept = (
        own
        for root, own in members.items()
        if len(own) > 1 or given is not None or (keeps and sure[root] > _LIKELY)
    )
    return [Chain(str(number), tuple(own)) for number, own in enumerate(kept)]


def _roots(antecedents: Ints, shares: NDArray[np.float32], is_open: NDArray[np.bool_]) -> Ints:
    """For each span, the first of its chain. Each follows its best antecedent, if it has one."""
    roots = np.arange(len(antecedents))
    best = np.column_stack((shares[:, 0], shares[:, 1:] * is_open)).argmax(1)
    for span in np.flatnonzero(best):
        roots[span] = roots[antecedents[span, best[span] - 1]]
    return roots


def _spans(ranker: Ranker, discourse: Discourse, given: Sequence[Mention] | None) -> Spans | None:
    places = np.array(list(map(discourse.span_of, given or ())), np.int64).reshape(-1, 2)
    parts = []
    for passage in discourse.passages():
        own = places[
            slice(*places[:, 0].searchsorted((passage.start, passage.start + len(passage))))
        ]
        if given is None and passage.room.any():
            scores = ranker.spans.mention_scores(tokens := ranker.read(passage))
            if kept := sorted(prune(scores, passage.room, ranker.settings.span_share)):
                parts.append(ranker.describe(passage, tokens, kept, scores))
        elif len(own):
            kept = (own - passage.start).clip(max=len(passage) - 1).tolist()
            parts.append(ranker.describe(passage, ranker.read(passage), kept, None))
    return Spans(*map(torch.cat, zip(*parts, strict=True))) if parts else None


def _found(discourse: Discourse, spans: Spans) -> list[Mention]:
    places = map(discourse.tokens_at, spans.firsts.tolist(), spans.lasts.tolist())
    return [Mention(document.id, tokens) for document, tokens in places]


def _labelled(ranker: Ranker, spans: Spans, mentions: Sequence[Mention]) -> list[Mention]:
    kinds, types = ranker.settings.kinds or (None,), ranker.settings.types or (None,)
    best_kinds = ranker.kinds(spans.vectors).argmax(1).tolist()
    orders = ranker.types(spans.vectors).argsort(dim=1, descending=True, stable=True).tolist()
    unseen, labelled = set(ranker.settings.unseen), []
    for mention, best, order in zip(mentions, best_kinds, orders, strict=True):
        kind = mention.kind or kinds[best]
        type = next((types[n] for n in order if (kind, types[n]) not in unseen), None)
        labelled.append(replace(mention, kind=kind, type=mention.type or type))
    return labelled
