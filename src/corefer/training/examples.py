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

    With `crosses_articles`, the chains hold across the articles of a topic, which teaches the
    cross-document vectors. With `heads_only`, nothing but the scheme's mention heads learns.
    """

    scheme: str
    mentions: Literal["all", "some", "none"] = "all"
    unmarked_joins: Literal["nothing", "unmarked", "anything"] = "nothing"
    link_scheme: str | None = None
    weight: float = 1.0
    passage: int = 2048
    crosses_articles: bool = False
    heads_only: bool = False


class Gold(NamedTuple):
    span: Span
    label: Label
    chains: frozenset[str]


class Example(NamedTuple):
    """A passage. `gold` has at most one mention for each anchor, in their order.

    `story` is its topic and subtopic.
    """

    discourse: Discourse
    gold: Sequence[Gold]
    annotation: Annotation
    story: tuple[str | None, str | None] = (None, None)


def examples_of(text: Corpus, annotation: Annotation, settings: Settings) -> list[Example]:
    """The passages of documents that are read as one."""
    documents = in_time_order(text.documents) if settings.rev else text.documents
    labels = defaultdict(set)
    for chain in text.chains:
        for mention in chain.mentions:
            labels[mention.span].add(chain.label)
    discourse = discourse_of(documents, text.mentions(), abridged=settings.reads_apart)
    read = mentions_read(text, settings)
    chains = (frozenset(labels[mention.span]) for mention in read)
    gold = _by_anchor(zip(spans_of(discourse, documents, read), read, chains, strict=True))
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
            (documents[0].topic, documents[0].subtopic),
        )
        for start, stop in pairwise(edges)
    ]


def mentions_read(text: Corpus, settings: Settings) -> list[Mention]:
    """One for each span. Of an abridged email, most participants aren't read."""
    mentions = list({mention.span: mention for mention in text.mentions()}.values())
    if not (settings.reads_apart and text.is_mail):
        return mentions
    discourse = discourse_of(text.documents, mentions, abridged=True)
    numbers = {document.id: number for number, document in enumerate(text.documents)}
    return [m for m in mentions if discourse.holds(numbers[m.document], m)]


def _by_anchor(marked: Iterable[tuple[Span, Mention, frozenset[str]]]) -> list[Gold]:
    """Of two mentions with one anchor, the narrower is learned."""
    gold: dict[int, Gold] = {}
    for span, mention, chains in sorted(
        marked, key=lambda m: (m[0].anchor, m[0].last - m[0].first)
    ):
        gold.setdefault(span.anchor, Gold(span, (mention.kind, mention.type), chains))
    return list(gold.values())
