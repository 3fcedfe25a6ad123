"""The network's own chains, within documents that it reads as one text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefer.corpus import Chain, Document, Kind, Mention
from corefer.mail.features import in_time_order
from corefer.model.anchors import Span, spans_of
from corefer.model.constraints import Constraints
from corefer.model.decoding import Link, link
from corefer.model.discourse import Discourse, Floats, discourse_of
from corefer.model.reading import Reading, read
from corefer.model.session import Session
from corefer.model.settings import Label, coarse_type
from corefer.model.spans import mention_at, name_of, nested, proposed
from corefer.text.naming import is_pronoun

_LIKELY = 0.5
_CANDIDATE = 0.3  # the probability of an anchor that is a mention if it is linked
_PRONOUN = 0.05  # its weight in the type of a chain; a firm or a country may say "we"


class Resolved(NamedTuple):
    """Mentions in the order of their anchors. `chains` lists the numbers of those that stay."""

    spans: Sequence[Span]
    mentions: Sequence[Mention]
    links: Sequence[Link]
    chains: Sequence[Sequence[int]]
    were_given: bool = False

    def as_chains(self) -> list[Chain]:
        return [
            Chain(str(label), tuple(self.mentions[number] for number in numbers))
            for label, numbers in enumerate(self.chains)
        ]


def chains_in(
    session: Session, documents: Sequence[Document], given: Sequence[Mention] | None = None
) -> list[Chain]:
    """In the network's first scheme. Each given mention ends up in one chain."""
    documents = in_time_order(documents) if session.settings.rev else documents
    is_abridged = session.settings.reads_apart and given is None
    if not (discourse := discourse_of(documents, given or (), abridged=is_abridged)):
        return []
    scheme = session.settings.schemes[0]
    return resolve(session, read(session, discourse), documents, scheme, given).as_chains()


def resolve(
    session: Session,
    reading: Reading,
    documents: Sequence[Document],
    scheme: str,
    given: Sequence[Mention] | None = None,
    threshold: float = 0.0,
) -> Resolved:
    """A mention's confidence is its probability as a mention times that of its link.

    The mentions of a chain have one label, the likeliest for them all. Nouns link only above
    `threshold`, if there is one. Within a text, `loose` links by identity.
    """
    discourse, proposals, labels = (
        reading.discourse,
        reading.proposals[scheme],
        session.settings.labels,
    )
    if given is None:
        least = _LIKELY if scheme == "strict" else _CANDIDATE  # it leaves many nouns unmarked
        anchors = np.flatnonzero(proposals.anchors > least).tolist()
        spans = nested((proposed(proposals, anchor) for anchor in anchors), proposals)
    else:
        once = list({mention.span: mention for mention in given}.values())
        pairs = sorted(
            zip(spans_of(discourse, documents, once), once, strict=True), key=lambda p: p[0]
        )
        spans, given = [span for span, _ in pairs], [mention for _, mention in pairs]
    anchors = [span.anchor for span in spans]
    kinds = [mention.kind for mention in given] if given else [None] * len(spans)
    shares, sure = proposals.labels[anchors], proposals.anchors[anchors].tolist()
    types = _types(discourse, spans, shares, labels)
    constraints = Constraints(discourse, spans, kinds, types)
    linked_as = session.settings.schemes[0] if scheme == "loose" else scheme
    links = link(session, reading, spans, linked_as, constraints, threshold)
    members = defaultdict(list)
    for number, found in enumerate(links):
        members[found.chain].append(number)
    summed = np.zeros_like(shares)
    votes = np.array([_PRONOUN if is_pronoun(discourse.words[at]) else 1 for at in anchors])
    np.add.at(summed, [found.chain for found in links], shares * votes[:, None])
    mentions = []
    for number, (span, found) in enumerate(zip(spans, links, strict=True)):
        label = _label(summed[found.chain], labels, kinds[number])
        if given:
            kind, type = given[number].kind or label[0], given[number].type or label[1]
            confidence = round(min(found.confidence, 1.0), 3)
            mentions.append(replace(given[number], kind=kind, type=type, confidence=confidence))
        else:
            confidence = sure[number] * found.confidence
            mentions.append(mention_at(discourse, documents, span, label, confidence))
    keeps = session.settings.singletons == "keep"
    chains = [
        numbers
        for first, numbers in members.items()
        if given or len(numbers) > 1 or (keeps and sure[first] > _LIKELY)
    ]
    return Resolved(spans, mentions, links, chains, given is not None)


def _types(
    discourse: Discourse, spans: Sequence[Span], shares: Floats, labels: Sequence[Label]
) -> list[tuple[str | None, float]]:
    """Each mention's type, and its probability. Those with one name have one type in a text."""
    keys = [name_of(discourse, span, None) or number for number, span in enumerate(spans)]
    rows = defaultdict(list)
    for key, row in zip(keys, shares, strict=True):
        rows[key].append(row)
    means = {key: np.mean(alike, 0) if len(alike) > 1 else alike[0] for key, alike in rows.items()}
    return [(coarse_type(labels[means[key].argmax()][1]), float(means[key].max())) for key in keys]


def _label(shares: Floats, labels: Sequence[Label], kind: Kind | None) -> Label:
    if kind is None:
        return labels[int(shares.argmax())]
    fitting = (
        labels[number] for number in np.argsort(-shares) if labels[number][0] in (kind, None)
    )
    return next(fitting, (kind, None))
