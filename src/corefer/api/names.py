"""Names by which the corpora of one result can be told apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from corefer.api.reading import Input
from corefer.corpus import Corpus


def named_apart(corpora: Sequence[Corpus], sources: Sequence[Input]) -> list[Corpus]:
    """Many files are called `dataset.conll`. Namesakes get their paths, or else a number."""
    uses = Counter(corpus.name for corpus in corpora)
    names = [
        corpus.name if uses[corpus.name] == 1 or isinstance(source, Corpus) else str(source)
        for corpus, source in zip(corpora, sources, strict=True)
    ]
    uses = Counter(names)
    return [
        replace(corpus, name=name if uses[name] == 1 else f"{name} ({number})")
        for number, (corpus, name) in enumerate(zip(corpora, names, strict=True), 1)
    ]
