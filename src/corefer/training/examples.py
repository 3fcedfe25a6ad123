"""Annotated texts as training examples, with what each corpus's annotation says and leaves open."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from corefer.corpus import Corpus, Mention
from corefer.mail.features import in_time_order
from corefer.model.anchors import Span, spans_of
from corefer.model.discourse import Discourse, discourse_of
from corefer.model.settings import Label, Settings
from corefer.model.windows import cuts


@dataclass(frozen=True, kw_only=True)
class Annotation:
    """How to learn from a corpus. What it doesn't mark is unknown, unless this says otherwise.

    `mentions` tells whether it marks `all` the mentions of `scheme`, or `some` of them, or has
    edges of its own that teach `none`. An unmarked phrase may be in a chain with `nothing`, with
    other `unmarked` phrases, or with `anything`. The links teach `link_scheme`, if that is another.
    `weight` is that of a link, and `passage` the most words in an example.
    """

    scheme: str
    mentions: Literal["all", "some", "none"] = "all"
    unmarked_joins: Literal["nothing", "unmarked", "anything"] = "nothing"
    link_scheme: str | None = None
    weight: float = 1.0
    passage: int = 2048


class Gold(NamedTuple):
    span: Span
    label: Label
    chains: frozenset[str]


class Example(NamedTuple):
    """A passage. `gold` has at most one mention for each anchor, in their order."""

    discourse: Discourse
    gold: Sequence[Gold]
    annotation: Annotation


def examples_of(text: Corpus, annotation: Annotation, settings: Settings) -> list[Example]:
    """The passages of documents that are read as one."""
    documents = in_time_order(text.documents) if settings.rev else text.documents
    labels, mentions = defaultdict(set), {}
    for chain in text.chains:
        for mention in chain.mentions:
            labels[mention.span].add(chain.label)
            mentions[mention.span] = mention
    discourse = discourse_of(documents, mentions.values())
    spans = spans_of(discourse, documents, list(mentions.values()))
    gold = _by_anchor(zip(spans, mentions.values(), map(frozenset, labels.values()), strict=True))
    sentence_starts = np.flatnonzero(np.diff(discourse.sentences, prepend=-1))
    edges = cuts(np.arange(len(discourse) + 1), sentence_starts, annotation.passage)
    return [
        Example(
            discourse[start:stop],
            [
                marked._replace(
                    span=Span(*(min(max(at, start), stop - 1) - start for at in marked.span))
                )
                for marked in gold
                if start <= marked.span.anchor < stop
            ],
            annotation,
        )
        for start, stop in pairwise(edges)
    ]


def _by_anchor(marked: Iterable[tuple[Span, Mention, frozenset[str]]]) -> list[Gold]:
    """Of two mentions with one anchor, the narrower is learned."""
    gold: dict[int, Gold] = {}
    for span, mention, chains in sorted(
        marked, key=lambda m: (m[0].anchor, m[0].last - m[0].first)
    ):
        gold.setdefault(span.anchor, Gold(span, (mention.kind, mention.type), chains))
    return list(gold.values())
