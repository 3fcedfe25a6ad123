"""Giving the people of an example other names, so that the network can't learn a text by heart."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from corefer.text.lexicon import FEMININE, MASCULINE, word_set
from corefer.text.names import HONORIFICS
from corefer.training.examples import Example, Gold

_TITLES = HONORIFICS | word_set("miss mme mlle monsieur signor signora herr")


class NameSwapper:
    """It takes its names from the examples: those of two words in a chain with "he" or "she"."""

    def __init__(self, examples: Iterable[Example]) -> None:
        sexes: dict[str, Counter[bool]] = defaultdict(Counter)
        surnames: Counter[str] = Counter()
        lowered = set(_TITLES)
        for example in examples:
            lowered.update(word for word in example.discourse.words if word.islower())
            for names, pronouns in _people(example):
                if bool(pronouns & FEMININE) != bool(pronouns & MASCULINE):
                    for first, last in (name for name in names if len(name) == 2):
                        sexes[first][bool(pronouns & FEMININE)] += 1
                        surnames[last] += 1
        self._is_female = {
            name: counts[True] > 0
            for name, counts in sorted(sexes.items())
            if len(counts) == 1 and len(name) > 2 and name.lower() not in lowered
        }
        self._first_names = {
            sex: [name for name, is_female in self._is_female.items() if is_female == sex]
            for sex in (False, True)
        }
        self._surnames = sorted(n for n in surnames if n not in sexes and n.lower() not in lowered)
        self._is_surname = set(self._surnames).__contains__

    def __call__(self, example: Example, random: np.random.Generator) -> Example:
        """Half of the examples stay as they are. So does a first name beside its nickname."""
        if random.random() < 0.5:
            return example
        swapped: dict[str, str] = {}
        for names, _ in _people(example):
            parts = sorted({part for name in names for part in name})
            swapped |= {n: random.choice(self._surnames) for n in parts if self._is_surname(n)}
            first_names = {name[0] for name in names if not self._is_surname(name[0])}
            if len(first_names) == 1 and (first := first_names.pop()) in self._is_female:
                swapped[first] = random.choice(self._first_names[self._is_female[first]])
        renamed = [str(swapped.get(word, word)) for word in example.discourse.words]
        return example._replace(discourse=replace(example.discourse, words=renamed))


def _people(example: Example) -> Iterable[tuple[set[tuple[str, ...]], set[str]]]:
    """For each chain of a person, its names and its single words in lower case."""
    chains: dict[frozenset[str], list[Gold]] = defaultdict(list)
    for gold in example.gold:
        if gold.label[1] == "PER":
            chains[gold.chains].append(gold)
    for members in chains.values():
        phrases = [example.discourse.words[g.span.first : g.span.anchor + 1] for g in members]
        single = {phrase[0].lower() for phrase in phrases if len(phrase) == 1}
        names = {tuple(p) for p in phrases if all(w.istitle() and w.isalpha() for w in p)}
        yield {name for name in names if name[0].lower() not in FEMININE | MASCULINE}, single
