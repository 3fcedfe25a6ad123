"""Chains within each email thread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corefer.corpus import Chain, Document, Mention
from corefer.model.reading import Vectors
from corefer.resolvers.mail.forms import COMPARISONS
from corefer.resolvers.mail.messages import Described, Sort, describe
from corefer.resolvers.mail.network import load
from corefer.resolvers.mail.placing import Choice, Referents
from corefer.resolvers.mail.threads import Thread, threads_of

_SURE = 0.8


class MailLinker:
    """Rules identify the people in the headers, and a network places every other mention.

    A plural such as "we" may join several chains. No link leaves its thread.
    """

    def __init__(self, folder: Path) -> None:
        self._lens, self._network = load(folder)

    def describe(
        self, document: Document, vectors: Vectors, mentions: Sequence[Mention]
    ) -> Described:
        return self._lens(describe(document, vectors, mentions))

    def link(self, described: Sequence[Described]) -> list[Chain]:
        """A thread's messages may come newest first or oldest first."""
        chains = [chain for thread in threads_of(described) for chain in self._chains(thread)]
        return [Chain(str(number), tuple(chain)) for number, chain in enumerate(chains)]

    def _chains(self, thread: Thread) -> Iterator[list[Mention]]:
        referents, confidences = Referents(thread), {}

        def choose(choice: Choice) -> int | None:
            chances = self._network(choice.own, choice.evidence)
            best = int(chances.argmax())
            if chances[best] < _SURE and _is_leap(thread, choice, best):
                best = len(choice.referents)
            confidences[choice.node] = float(chances[best])
            return int(choice.referents[best]) if best < len(choice.referents) else None

        referents.place_all(choose)
        chains: dict[int, list[Mention]] = defaultdict(list)
        for person, entries in enumerate(thread.entries):
            for mention in entries:
                chains[person].append(_with_confidence(mention, 1.0))
        for number, node in enumerate(thread.nodes):
            if node.mention is not None:
                mention = _with_confidence(node.mention, confidences.get(number, 1.0))
                members = referents.chains[referents.of_node[number]]
                # Someone who is never named would be a chain of nothing but plurals.
                for chain in [c for c in members if c in chains] or members[:1]:
                    chains[chain].append(mention)
        ranks = {
            mention.document: rank
            for rank, message in enumerate(thread.given)
            for mention in (*message.mentions[:1], *(entry[0] for entry in message.entries[:1]))
        }

        def place(mention: Mention) -> tuple[int, tuple[int, ...]]:
            return ranks[mention.document], mention.tokens

        ordered = (sorted(mentions, key=place) for mentions in chains.values())
        yield from sorted(ordered, key=lambda mentions: place(mentions[0]))


def _is_leap(thread: Thread, choice: Choice, best: int) -> bool:
    """Whether a name would go to someone in the header with whose names it has nothing in common.

    Titles and pet names do. A wrong one would spread through the mailbox, so it has to be sure.
    """
    return bool(
        thread.sort[choice.node] <= Sort.NAME
        and best < len(choice.referents)
        and choice.referents[best] < len(thread.people)
        and choice.evidence[best, :COMPARISONS].max() < 1
    )


def _with_confidence(mention: Mention, confidence: float) -> Mention:
    """That the mention is one, and that it belongs in its chain."""
    found = 1.0 if mention.confidence is None else mention.confidence
    return replace(mention, confidence=round(found * confidence, 3))
