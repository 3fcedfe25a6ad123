"""Chains within each email thread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from corefer.corpus import Chain, Document, Mention
from corefer.model.reading import Vectors
from corefer.resolvers.mail.forms import COMPARISONS
from corefer.resolvers.mail.messages import Described, Sort, describe
from corefer.resolvers.mail.opinions import Opinions
from corefer.resolvers.mail.placing import Choice, Referents
from corefer.resolvers.mail.scorer import load
from corefer.resolvers.mail.threads import Thread, threads_of

_SURE = 0.8


class MailLinker:
    """Rules identify the people in the headers, and a network places every other mention.

    A plural such as "we" may join several chains. No link leaves its thread.
    """

    def __init__(self, file: Path) -> None:
        self._projection, self._scorer = load(file)

    def describe(
        self, document: Document, vectors: Vectors, mentions: Sequence[Mention]
    ) -> Described:
        return self._projection(describe(document, vectors, mentions))

    def link(self, described: Sequence[Described], opinions: Opinions | None = None) -> list[Chain]:
        """A thread's messages may come newest first or oldest first."""
        threads = threads_of(described)
        chains = [chain for thread in threads for chain in self._chains(thread, opinions)]
        return [Chain(str(number), tuple(chain)) for number, chain in enumerate(chains)]

    def _chains(self, thread: Thread, opinions: Opinions | None) -> Iterator[list[Mention]]:
        referents, confidences = Referents(thread, opinions), {}

        def choose(choice: Choice) -> int | None:
            probabilities = self._scorer(choice.traits, choice.evidence)
            if opinions and (mention := (node := thread.nodes[choice.node]).mention):
                probabilities = opinions.weigh(mention, node.sort, choice.referents, probabilities)
            best = int(probabilities.argmax())
            if probabilities[best] < _SURE and _is_leap(thread, choice, best):
                best = len(choice.referents)
            confidences[choice.node] = float(probabilities[best])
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


load_linker = lru_cache(maxsize=2)(MailLinker)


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
