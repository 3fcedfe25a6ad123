"""Annotated threads, and the choices that the linker should have made in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Mention, Span
from corefer.resolvers.mail.messages import Described, Floats, describe
from corefer.resolvers.mail.placing import Choice, Referents
from corefer.resolvers.mail.projection import Projection
from corefer.resolvers.mail.threads import Thread
from corefer.training.editions import families_of
from corefer.training.mail.encoded import Encoded

Labels = frozenset[int]


@dataclass(frozen=True)
class GoldThread:
    """The messages still have their whole vectors."""

    family: int
    messages: list[Described]
    labels: Mapping[Span, Labels]
    types: Mapping[Span, str]


class Example(NamedTuple):
    """`right` marks the referents that would be right, and last whether a new one would."""

    traits: Floats
    evidence: Floats
    right: NDArray[np.bool_]


def gold_threads(corpora: Sequence[Encoded]) -> list[GoldThread]:
    families = families_of([encoded.corpus for encoded in corpora])
    threads = []
    for number, encoded in enumerate(corpora):
        labels: dict[Span, Labels] = defaultdict(frozenset)
        mentions: dict[str, dict[Span, Mention]] = defaultdict(dict)
        for label, chain in enumerate(encoded.corpus.chains):
            for mention in chain.mentions:
                labels[mention.span] |= {label}
                mentions[mention.document].setdefault(mention.span, mention)
        types = {m.span: m.type for m in encoded.corpus.mentions() if m.type}
        messages = defaultdict(list)
        for document in encoded.corpus.documents:
            if document.split != "test":
                marked = sorted(mentions[document.id].values(), key=lambda mention: mention.tokens)
                described = describe(document, encoded.vectors[document.id], marked)
                messages[described.thread].append(described)
        threads += [
            GoldThread(families[number, *key], thread, labels, types)
            for key, thread in messages.items()
        ]
    return threads


def examples_of(gold: GoldThread, projection: Projection) -> Iterator[Example]:
    """Each choice is met with all earlier ones made rightly."""
    thread = Thread([projection(message) for message in gold.messages])
    referents = Referents(thread)
    meant: dict[int, Labels] = {}
    for person, entries in enumerate(thread.entries):
        votes = Counter(gold.labels[mention.span] for mention in entries)
        meant[person] = votes.most_common(1)[0][0] if votes else frozenset()

    def labels_of_node(node: int) -> Labels:
        mention = thread.nodes[node].mention
        return gold.labels[mention.span] if mention else frozenset()

    def labels_of(referent: int) -> Labels:
        if referent not in meant:
            chains = referents.chains[referent]
            if len(chains) > 1:
                meant[referent] = frozenset().union(*map(labels_of, chains))
            else:
                meant[referent] = labels_of_node(int(np.argmax(referents.of_node == referent)))
        return meant[referent]

    examples = []

    def choose(choice: Choice) -> int | None:
        wanted = labels_of_node(choice.node)
        offered = [labels_of(referent) for referent in choice.referents.tolist()]
        fits = np.array([len(wanted & labels) / len(wanted | labels) for labels in offered])
        if len(wanted) == 1:
            fits[fits < 1] = 0
        right = (fits == fits.max()) & (fits > 0)
        examples.append(Example(choice.traits, choice.evidence, np.append(right, not right.any())))
        return int(choice.referents[right.argmax()]) if right.any() else None

    referents.place_all(choose)
    yield from examples
