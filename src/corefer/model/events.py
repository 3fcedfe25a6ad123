"""The events of the scheme `full`, which takes them over from the heads of `strict`."""

import numpy as np

from corefer.corpus import Document
from corefer.model.chains import Resolved
from corefer.model.reading import Reading
from corefer.model.session import Session
from corefer.model.spans import mention_at, nested, proposed

TRIGGERS = "strict"

_TRIGGER = 0.35  # the probability above which a word names an event


def with_events(
    session: Session, reading: Reading, document: Document, resolved: Resolved
) -> Resolved:
    """Events are marked by the words that name them, as in ECB+, and verbs name them too."""
    triggers, discourse = reading.proposals[TRIGGERS], reading.discourse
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
