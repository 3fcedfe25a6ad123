"""The step for a thread: the network reads each message, and the linker places the mentions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefer.corpus import Chain, Document, Mention
from corefer.mail.features import in_time_order
from corefer.model.anchors import spans_of
from corefer.model.decoding import ranked_antecedents
from corefer.model.discourse import Discourse, discourse_of
from corefer.model.folder import Model
from corefer.model.reading import Reading, Vectors, read
from corefer.model.session import Session, open_session
from corefer.model.spans import mention_at, nested, proposed
from corefer.resolvers.mail.headers import ruled_in
from corefer.resolvers.mail.linker import load_linker
from corefer.resolvers.mail.opinions import Opinions
from corefer.resolvers.options import ModelOptions
from corefer.text.heads import with_rule_head

SCHEME = "mail"

_LIKELY = 0.7  # of a mention; chosen on CEREC's validation threads, where the network is too sure


class ReadMessage(NamedTuple):
    """`vectors` has the encoder's for each token, and zeros for those that it didn't read."""

    vectors: Vectors
    mentions: list[Mention]
    link_vectors: Vectors
    """For each word that was read."""


def resolve_thread(
    model: Model,
    options: ModelOptions,
    documents: Sequence[Document],
    given: Sequence[Mention] | None,
) -> list[Chain]:
    """The chains within one thread. Only one message's vectors are held at a time."""
    session, linker = open_session(model, options.threads), load_linker(model.linker(SCHEME))
    described, mentions, link_vectors = [], {}, {}
    for document in documents:
        marked = None if given is None else [m for m in given if m.document == document.id]
        vectors, found, link_vectors[document.id] = read_message(session, document, marked)
        described.append(linker.describe(document, vectors, found))
        mentions[document.id] = found
    newest_first = in_time_order(documents)[::-1]
    return linker.link(described, opinions_on(session, newest_first, given, mentions, link_vectors))


def read_message(
    session: Session, document: Document, given: Sequence[Mention] | None
) -> ReadMessage:
    """With the given mentions, which get a type, or else with those that are found."""
    discourse = discourse_of([document], given or (), abridged=True)
    blank = discourse or discourse_of([Document.from_sentences("", [["."]])])
    reading = read(session, blank, lambda vectors, _: vectors.astype(np.float16))
    assert reading.vectors is not None
    vectors = np.zeros((len(document.words), reading.vectors.shape[1]), np.float16)
    vectors[discourse.tokens] = reading.vectors[: len(discourse)]
    if given is None:
        mentions = _with_participants(
            session, document, _detected(session, reading, document) if discourse else []
        )
    else:
        mentions = _typed(session, reading, discourse, document, given)
    with_heads = [with_rule_head(document, mention) for mention in mentions]
    return ReadMessage(vectors, with_heads, reading.link_vectors[: len(discourse)])


def _detected(session: Session, reading: Reading, document: Document) -> list[Mention]:
    proposals, found = reading.proposals[SCHEME], []
    anchors = np.flatnonzero(proposals.anchors > _LIKELY).tolist()
    for span in nested((proposed(proposals, anchor) for anchor in anchors), proposals):
        label = session.settings.labels[proposals.labels[span.anchor].argmax()]
        confidence = float(proposals.anchors[span.anchor])
        mention = mention_at(reading.discourse, [document], span, label, confidence)
        if len(mention.tokens) == span.last + 1 - span.first:  # or it reaches over unread text
            found.append(replace(mention, head=None))
    return found


def _with_participants(session: Session, document: Document, found: list[Mention]) -> list[Mention]:
    """The names and addresses in the header are marked by rule, where the training data did so."""
    settings = session.settings
    if settings.header_rule is not None:
        ruled = ruled_in(document)
        kind, type = next(
            (label for label in settings.labels if label[1] == "PER"), settings.labels[0]
        )
        found = [m for m in found if ruled.allows(m.tokens[0], m.tokens[-1] + 1)] + [
            Mention(document.id, tokens, kind=kind, type=type, confidence=settings.header_rule)
            for tokens in dict.fromkeys(map(tuple, ruled.participants))
        ]
    return sorted(found, key=lambda mention: mention.tokens)


def _typed(
    session: Session,
    reading: Reading,
    discourse: Discourse,
    document: Document,
    given: Sequence[Mention],
) -> list[Mention]:
    were_read = [mention for mention in given if discourse.holds(0, mention)]
    anchors = [span.anchor for span in spans_of(discourse, [document], were_read)]
    labels = reading.proposals[SCHEME].labels[anchors].argmax(1).tolist()
    types = {m: session.settings.labels[n][1] for m, n in zip(were_read, labels, strict=True)}
    return [replace(mention, type=mention.type or types.get(mention, "PER")) for mention in given]


def opinions_on(
    session: Session,
    documents: Sequence[Document],
    given: Sequence[Mention] | None,
    mentions: dict[str, list[Mention]],
    link_vectors: dict[str, Vectors],
) -> Opinions:
    """The network's antecedents through a thread. `mentions` and `link_vectors` are by message."""
    discourse = discourse_of(documents, given or (), abridged=True)
    were_read = [
        mention
        for number, document in enumerate(documents)
        for mention in mentions[document.id]
        if discourse.holds(number, mention)
    ]
    spans = spans_of(discourse, documents, were_read)
    order = sorted(range(len(spans)), key=spans.__getitem__)
    joined = np.concatenate([link_vectors[document.id] for document in documents])
    ranked = ranked_antecedents(
        session, Reading(discourse, {}, joined, None), sorted(spans), SCHEME
    )
    return Opinions([were_read[number] for number in order], (found for _, found in ranked))
