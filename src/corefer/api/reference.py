"""Counting as the CoNLL-2012 reference scorer does, for `corefer-scorer`."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from corefer.api.reading import Input
from corefer.api.scoring import read_named
from corefer.corpus import Corpus, group_key, keep_mentions
from corefer.exceptions import UsageError, listing
from corefer.metrics import Counts, Settings, block_of, compare_corpora, warn_of_zeros

_DECORATION = re.compile(r"(?i:;\s*part\s*0*)(?=\d*\s*$)|[\s();]")


def count_as_reference(
    key: Input, response: Input, *, name: str | None = None, allow_missing: bool = False
) -> tuple[list[str], Counts]:
    """The name and the counts of each `#begin document` block, or of the named one alone."""
    gold, given = read_named(key, "key"), read_named(response, "response")
    if name is not None:
        gold, given = _only(gold, name), _only(given, name)
    comparison = compare_corpora(gold, given, allow_missing=allow_missing)
    names, groups = _blocks(gold)
    comparison = replace(comparison, groups={gold.level: groups})
    settings = Settings(level=gold.level, shared_spans="reference")
    counts = comparison.counts(settings)
    warn_of_zeros(comparison, settings, counts, given.name)
    return names, counts


def _blocks(key: Corpus) -> tuple[list[str], NDArray[np.int64]]:
    """The blocks' names, and each document's block. Without blocks, the key's level decides."""
    if all(document.source and document.source.block for document in key.documents):
        names = list(map(block_of, key.documents))
    else:
        groups = (group_key(document, key.level) for document in key.documents)
        names = ["/".join(filter(None, group)) or key.name for group in groups]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return list(numbers), np.array([numbers[name] for name in names])


def _only(corpus: Corpus, name: str) -> Corpus:
    """`(a); part 001` on the command line is the block that a reader calls `a; part 1`."""

    def bare(text: str) -> list[str]:
        return _DECORATION.sub(" ", text).split()

    documents = tuple(d for d in corpus.documents if bare(block_of(d)) == bare(name))
    if not documents:
        raise UsageError(
            corpus.name,
            f"it has no document named {name!r}",
            f"Use `none`, or one of: {listing(dict.fromkeys(map(block_of, corpus.documents)))}",
        )
    ids = {document.id for document in documents}
    chains = keep_mentions(corpus.chains, lambda mention: mention.document in ids)
    return replace(corpus, documents=documents, chains=chains)
