"""Zero mentions, such as dropped subjects. As in CorefUD, they match by their dependencies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from corefer.corpus import CONLLU_LINES, Corpus, Mention, conllu_rows
from corefer.metrics.layout import Placing, Positions

_RELATION_WEIGHT = 10  # against 1 for the parents alone


class Zero(NamedTuple):
    """Where a zero's sentence starts in the layout, and the (parent, relation) of its DEPS."""

    sentence: Positions
    dependencies: frozenset[tuple[str, str]]


def has_empty_nodes(corpus: Corpus) -> bool:
    return any(CONLLU_LINES in d.metadata and d.tokens and "" in d.words for d in corpus.documents)


def find_zeros(
    corpus: Corpus, placings: Mapping[str, Placing], mentions: Mapping[int, Mention]
) -> dict[int, Zero]:
    """The mentions whose head is an empty node, under the numbers that they are given with."""
    rows = {document.id: conllu_rows(document) for document in corpus.documents}
    zeros = {}
    for number, mention in mentions.items():
        head = mention.tokens[0] if mention.head is None else mention.head
        if (columns := rows[mention.document]) and "." in columns[head][0]:
            document = corpus.document(mention.document)
            tokens = document.require_tokens()
            start = tokens.sentence_starts[tokens.sentence_of(head)]
            word = next((n for n in range(start, len(tokens)) if document.words[n]), start)
            edges = (edge.partition(":") for edge in columns[head][8].split("|") if ":" in edge)
            zeros[number] = Zero(
                placings[document.id].touched([word])[:1],
                frozenset((parent, relation) for parent, _, relation in edges),
            )
    return zeros


def zero_candidates(
    key: Mapping[int, Zero], response: Mapping[int, Zero]
) -> Iterator[tuple[int, int, float]]:
    """The pairs of zeros in one sentence that share a parent, with how alike they are."""
    by_sentence = defaultdict(list)
    for number, zero in key.items():
        by_sentence[zero.sentence].append(number)
    for number, (sentence, theirs) in response.items():
        for other in by_sentence.get(sentence, ()):
            ours = key[other].dependencies
            if parents := _f1({parent for parent, _ in ours}, {parent for parent, _ in theirs}):
                yield other, number, _RELATION_WEIGHT * _f1(ours, theirs) + parents


def _f1(first: Set[object], second: Set[object]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)
