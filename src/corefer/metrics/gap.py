"""GAP's own measure (Webster et al. 2018): whether each of two names is chosen for a pronoun."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from corefer.corpus import Chain, Corpus, Range
from corefer.text.heads import with_rule_head
from corefer.text.lexicon import FEMININE, MASCULINE


@dataclass(frozen=True, slots=True)
class Choices:
    """Of the names: those rightly chosen, all that were chosen, and all that should have been."""

    right: int
    chosen: int
    true: int

    @property
    def recall(self) -> float:
        return self.right / (self.true or 1)

    @property
    def precision(self) -> float:
        return self.right / (self.chosen or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.chosen + self.true or 1)


@dataclass(frozen=True, slots=True)
class GapScores:
    overall: Choices
    masculine: Choices
    feminine: Choices

    @property
    def bias(self) -> float | None:
        """The feminine F1 over the masculine."""
        return self.feminine.f1 / self.masculine.f1 if self.masculine.f1 else None

    def to_dict(self) -> dict[str, Any]:
        parts = {"overall": self.overall, "masculine": self.masculine, "feminine": self.feminine}
        return {
            name: {"recall": part.recall, "precision": part.precision, "f1": part.f1}
            for name, part in parts.items()
        } | {"bias": self.bias}


def gap_scores(key: Corpus, response: Corpus) -> GapScores:
    """A name is chosen if a mention in the pronoun's chain has its head within the name.

    Documents pair by id and mentions by their characters, so the response may have other tokens.
    """
    marked, found = _by_document(key), _by_document(response)
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for document in key.documents:
        pairs = [(chain, mention) for chain in marked[document.id] for mention in chain.mentions]
        pronouns = (
            pair for pair in pairs if document.text_of(pair[1]).lower() in MASCULINE | FEMININE
        )
        for true_chain, pronoun in pronouns:
            gender = "masculine" if document.text_of(pronoun).lower() in MASCULINE else "feminine"
            chains = (_heads(response, document.id, chain) for chain in found[document.id])
            where = document.range_of(pronoun)
            heads = [head for chain in chains if _has(chain, where) for head in chain]
            for chain, name in pairs:
                if name is not pronoun:
                    counts[gender, _has(heads, document.range_of(name)), chain is true_chain] += 1

    def choices(*genders: str) -> Choices:
        right, wrong, missed = (
            sum(counts[gender, *outcome] for gender in genders)
            for outcome in ((True, True), (True, False), (False, True))
        )
        return Choices(right, right + wrong, right + missed)

    return GapScores(choices("masculine", "feminine"), choices("masculine"), choices("feminine"))


def _by_document(corpus: Corpus) -> dict[str, list[Chain]]:
    chains = defaultdict(list)
    for chain in corpus.chains:
        for document in {mention.document for mention in chain.mentions}:
            chains[document].append(chain)
    return chains


def _heads(corpus: Corpus, id: str, chain: Chain) -> list[int]:
    """The first character of each mention's head, in one document."""
    document = corpus.document(id)
    heads = (with_rule_head(document, m).head for m in chain.mentions if m.document == id)
    return [document.require_tokens().starts[head] for head in heads if head is not None]


def _has(characters: list[int], within: Range) -> bool:
    return any(within[0] <= at < within[1] for at in characters)
