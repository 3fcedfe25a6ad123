"""From antecedent scores to chains, in time and memory that grow linearly with the text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corefer.model.anchors import Span
from corefer.model.constraints import Antecedents, Constraints
from corefer.model.discourse import Floats, Ints
from corefer.model.features import HEAD, mention_features
from corefer.model.reading import Reading
from corefer.model.session import Session
from corefer.text.naming import is_pronoun

_BLOCK = 256  # anaphors that are ranked at once
_REACH = 512  # mentions before a block that are candidates, whatever their words
_NEGLIGIBLE = 0.002  # the probability of an antecedent that isn't looked at
_ROUNDS = 0.98, 0.9, 0.7, 0.0  # the probability that a link must exceed in each
_REFUSED = 1 / 3  # of a refused link's probability counts against a noun's next best


class Link(NamedTuple):
    """A mention's place in its chain, which is known by its first mention.

    `confidence` is the probability of its antecedent being in that chain or, for the first, of
    having none. `antecedents` has the candidates in the chain, each with its probability.
    `declined` is the likeliest chain that a first mention didn't join, or -1, and its probability.
    """

    chain: int
    confidence: float
    antecedents: Antecedents
    declined: tuple[int, float] = (-1, 0.0)


def link(
    session: Session,
    reading: Reading,
    spans: Sequence[Span],
    scheme: str,
    constraints: Constraints,
    threshold: float = 0.0,
) -> list[Link]:
    """Each mention joins the chain that holds most of its antecedents' probability.

    Sure links are made first, so that the constraints refuse the weakest link between two phrases
    that can't be one. A link below `threshold` is left to a linker that sees other articles too,
    unless it is a pronoun's.
    """
    ranked = list(ranked_antecedents(session, reading, spans, scheme))
    heads = [reading.discourse.words[span.anchor] for span in spans]
    links = [Link(number, 0.0, ()) for number in range(len(spans))]
    chains = list(range(len(spans)))

    def decide(number: int, floor: float) -> Link:
        none, candidates = ranked[number]
        best, refused = _best_link(number, candidates, chains, constraints)
        least, is_noun = none / session.settings.link_bias, not is_pronoun(heads[number])
        if is_noun:
            is_repeated = heads[number].lower() in (heads[n].lower() for n, _ in best.antecedents)
            least += _REFUSED * refused
            least = threshold or least * (1 if is_repeated else session.settings.rewording_cost)
        if best.confidence > max(least, floor):
            constraints.join(number, best.chain, best.antecedents)
            return best
        declined = (best.chain if best.antecedents else -1), best.confidence
        return Link(number, 1.0 if threshold and is_noun else none, (), declined)

    for floor in _ROUNDS:
        for number, (none, _) in enumerate(ranked):
            if not links[number].antecedents and (not floor or none < 1 - floor):
                links[number] = decide(number, floor)
            joined = links[number].chain
            chains[number] = number if joined == number else chains[joined]
    for number, (_, candidates) in enumerate(ranked):
        if links[number].antecedents:
            inside = [pair for pair in candidates if chains[pair[0]] == chains[number]]
            links[number] = Link(chains[number], sum(share for _, share in inside), inside)
    return links


def _best_link(
    mention: int, candidates: Antecedents, chains: Sequence[int], constraints: Constraints
) -> tuple[Link, float]:
    """The likeliest link that is allowed, and the probability of the likeliest that is refused."""
    by_chain = defaultdict(list)
    for antecedent, share in candidates:
        by_chain[chains[antecedent]].append((antecedent, share))
    links = (Link(chain, sum(s for _, s in inside), inside) for chain, inside in by_chain.items())
    refused = 0.0
    for found in sorted(links, key=lambda found: -found.confidence):
        if constraints.allow(mention, found.chain, found.antecedents):
            return found, refused
        refused = max(refused, found.confidence)
    return Link(mention, 0.0, ()), refused


def ranked_antecedents(
    session: Session, reading: Reading, spans: Sequence[Span], scheme: str
) -> Iterator[tuple[float, list[tuple[int, float]]]]:
    """For each mention, the probability of having no antecedent, and its likely antecedents.

    Beyond the reach, the last mention with the same anchor word is a candidate too. So a name
    finds its chain however long it was out of the text.
    """
    if not spans:
        return
    features = mention_features(reading.discourse, spans)
    anchors, heads = features["places"][:, 0], features["keys"][:, HEAD].tolist()
    is_closed = (features["closed_words"][:, 1] > 0).tolist()
    last_with: dict[int, int] = {}
    for start in range(0, len(spans), _BLOCK):
        stop, near = min(start + _BLOCK, len(spans)), max(start - _REACH, 0)
        last_with |= {heads[n]: n for n in range(max(near - _BLOCK, 0), near) if not is_closed[n]}
        far = {last_with[head] for head in heads[start:stop] if head in last_with}
        rows = np.array([*sorted(far), *range(near, stop)])
        inputs = {name: column[rows] for name, column in features.items()} | {
            "vectors": reading.link_vectors[anchors[rows]].astype(np.float32),
            "anaphors": np.arange(len(rows) - (stop - start), len(rows)),
            "scheme": np.array([session.settings.schemes.index(scheme)]),
        }
        found = session.links(inputs)
        yield from _likely(rows[found["candidates"]], found["shares"])


def _likely(candidates: Ints, shares: Floats) -> Iterator[tuple[float, list[tuple[int, float]]]]:
    likely: list[list[tuple[int, float]]] = [[] for _ in candidates]
    where = np.nonzero(shares[:, 1:] > _NEGLIGIBLE)
    columns = (column[where].tolist() for column in (candidates, shares[:, 1:]))
    for row, candidate, share in zip(where[0].tolist(), *columns, strict=True):
        likely[row].append((candidate, share))
    return zip(shares[:, 0].tolist(), likely, strict=True)
