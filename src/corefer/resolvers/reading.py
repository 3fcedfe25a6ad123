"""An article or a thread, read by the network, in the form that its linker takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention
from corefer.crossdoc import Article, Projection, describe
from corefer.model.chains import LIKELY, Resolved, resolve
from corefer.model.discourse import discourse_of
from corefer.model.folder import Model
from corefer.model.reading import Reading, Vectors, read
from corefer.model.session import Session, open_session
from corefer.model.spans import mention_at, name_of, nested, proposed
from corefer.resolvers.mail.headers import ruled_in, unread_tokens
from corefer.resolvers.naming import is_pronoun
from corefer.resolvers.options import ModelOptions
from corefer.text.heads import with_rule_head
from corefer.text.names import parse_name

_TRIGGERS = "strict"  # the scheme whose events `full` takes over
_TRIGGER = 0.35  # the probability above which a word names an event


def read_article(
    model: Model,
    options: ModelOptions,
    projection: Projection,
    document: Document,
    given: Sequence[Mention] | None,
) -> Article | None:
    """In `full` the network's chains stand. In another scheme only its pronouns' links do."""
    session = open_session(model, options.threads)
    if not (discourse := discourse_of([document], given or ())):
        return None
    reading, scheme = read(session, discourse, projection.apply), session.settings.schemes[0]
    resolved = resolve(session, reading, [document], scheme, given)
    if scheme == "full" and given is None:
        resolved = _with_events(session, reading, document, resolved)
    mentions, roots = {}, {}
    for chain in resolved.chains:
        root = max(chain, key=lambda number: _telling(reading, resolved, number))
        for number in chain:
            mentions[number] = with_rule_head(document, resolved.mentions[number])
            follows = scheme == "full" or is_pronoun(document.text_of(mentions[number]))
            roots[number] = root if follows else number
    if not mentions:
        return None
    order = sorted(mentions, key=lambda number: mentions[number].tokens)
    rows = {number: row for row, number in enumerate(order)}
    followed, is_settled = np.array([rows[roots[number]] for number in order]), scheme == "full"
    described = describe(
        document,
        _by_token(reading, document),
        [mentions[number] for number in order],
        followed if is_settled else None,
    )
    return Article(described, followed, np.ones(len(order), np.float32), np.array(is_settled))


def _telling(reading: Reading, resolved: Resolved, number: int) -> tuple[int, bool]:
    """A chain is known to other documents by its fullest name, or else by its first noun."""
    span, type = resolved.spans[number], resolved.mentions[number].type
    name = parse_name(name_of(reading.discourse, span, type), type == "PER")
    return min(len(name.parts), 2) if name else 0, not is_pronoun(
        reading.discourse.words[span.anchor]
    )


def _with_events(
    session: Session, reading: Reading, document: Document, resolved: Resolved
) -> Resolved:
    """Events are marked by the words that name them, as in ECB+, and verbs name them too."""
    triggers, discourse = reading.proposals[_TRIGGERS], reading.discourse
    event = [label[0] for label in session.settings.labels].index("event")
    kept = {resolved.spans[number].anchor: number for chain in resolved.chains for number in chain}
    likelihoods = triggers.anchors * triggers.labels[:, event]
    added = [at for at in np.flatnonzero(likelihoods > _TRIGGER).tolist() if at not in kept]
    narrowed = [at for at, number in kept.items() if resolved.mentions[number].kind == "event"]
    spans = {anchor: resolved.spans[number] for anchor, number in kept.items()}
    spans |= {anchor: proposed(triggers, anchor) for anchor in (*narrowed, *added)}
    placed = nested(spans.values(), reading.proposals["full"])
    mentions = []
    for span in placed:
        if span.anchor in kept:
            was = resolved.mentions[kept[span.anchor]]
            label, confidence = (was.kind, was.type), was.confidence or 0.0
        else:
            label, confidence = session.settings.labels[event], float(likelihoods[span.anchor])
        mentions.append(mention_at(discourse, [document], span, label, confidence))
    numbers = {span.anchor: number for number, span in enumerate(placed)}
    anchors = [[resolved.spans[number].anchor for number in chain] for chain in resolved.chains]
    chains = ([numbers[a] for a in chain if a in numbers] for chain in (*anchors, *zip(added)))
    return Resolved(placed, mentions, (), list(filter(None, chains)))


def read_thread(
    model: Model,
    options: ModelOptions,
    documents: Sequence[Document],
    given: Sequence[Mention] | None,
) -> Iterator[tuple[Document, Vectors, list[Mention]]]:
    """Each document, read alone, with its vectors and its mentions. A linker makes the chains."""
    session = open_session(model, options.threads)
    for document in documents:
        marked = [mention for mention in given or () if mention.document == document.id]
        reading, vectors = read_alone(session, document, marked)
        found = _detected(session, reading, document) if reading and given is None else marked
        yield document, vectors, [with_rule_head(document, mention) for mention in found]


def read_alone(
    session: Session, document: Document, given: Sequence[Mention]
) -> tuple[Reading | None, Vectors]:
    """The reading, unless there is nothing to read, and the encoder's vector of each token."""
    if discourse := discourse_of([document], given):
        reading = read(session, discourse, lambda vectors: vectors)
        return reading, _by_token(reading, document)
    _, vectors = read_alone(session, Document.from_sentences("", [["."]]), ())
    return None, np.zeros_like(vectors).repeat(len(document.words), 0)


def _detected(session: Session, reading: Reading, document: Document) -> list[Mention]:
    settings = session.settings
    proposals = reading.proposals[settings.schemes[0]]
    anchors = np.flatnonzero(proposals.anchors > LIKELY).tolist()
    found = {}
    for span in nested((proposed(proposals, anchor) for anchor in anchors), proposals):
        label = settings.labels[proposals.labels[span.anchor].argmax()]
        confidence = float(proposals.anchors[span.anchor])
        mention = mention_at(reading.discourse, [document], span, label, confidence)
        found[mention.tokens] = replace(mention, head=None)
    unread = unread_tokens(document)
    mentions = [mention for mention in found.values() if not unread[mention.tokens[0]]]
    if settings.header_rule is not None:
        ruled = ruled_in(document)
        person = next((label for label in settings.labels if label[1] == "PER"), settings.labels[0])
        usual = Mention(document.id, (0,), kind=person[0], type=person[1])
        mentions = [m for m in mentions if ruled.allows(m.tokens[0], m.tokens[-1] + 1)] + [
            replace(found.get(tokens, usual), tokens=tokens, confidence=settings.header_rule)
            for tokens in dict.fromkeys(map(tuple, ruled.participants))
        ]
    return sorted(mentions, key=lambda mention: mention.tokens)


def _by_token(reading: Reading, document: Document) -> NDArray[Any]:
    """A row for each token of the document that was read. Unread ones get zeros."""
    assert reading.vectors is not None
    if len(reading.discourse) == len(document.words):
        return reading.vectors
    vectors = np.zeros((len(document.words), reading.vectors.shape[1]), reading.vectors.dtype)
    vectors[reading.discourse.tokens] = reading.vectors
    return vectors
