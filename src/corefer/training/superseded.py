"""A thread that a person has corrected takes the place of its model-labelled copy."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from corefer.corpus import Corpus, cut, keep_mentions
from corefer.exceptions import counted, warn
from corefer.formats.conll.marks import MODEL_LABELLED

_ALIKE = 0.8  # of the longer copy's tokens


def is_model_labelled(corpus: Corpus) -> bool:
    return corpus.metadata.get("labels") == MODEL_LABELLED


def without_superseded(corpora: Sequence[Corpus]) -> list[Corpus]:
    """Take from each model-labelled corpus the threads that a better corpus has too.

    Of two that are model-labelled the smaller is better: it is a review, perhaps half done. Where
    every thread was picked for review, the name tells, or else the later one is better.
    """
    result = dict(enumerate(corpora))
    seen: dict[str | None, list[Corpus]] = defaultdict(list)
    for number in sorted(result, key=lambda n: (_rank(corpora[n]), -n)):
        corpus = corpora[number]
        threads = cut(corpus, "subtopic") if corpus.is_mail else []
        weak = threads if is_model_labelled(corpus) else []
        copies = [t for t in weak if any(_is_copy(t, other) for other in seen[_name(t)])]
        for thread in threads:
            seen[_name(thread)].append(thread)
        if copies:
            result[number] = _without(corpus, {d.id for copy in copies for d in copy.documents})
            warn(
                f"{corpus.name}: left out {counted(len(copies), 'model-labelled thread')}, for the"
                " labels that another corpus gives to the same text."
            )
    return [corpus for n, corpus in result.items() if corpus.documents or not corpora[n].documents]


def _rank(corpus: Corpus) -> tuple[bool, int, bool]:
    is_weak = is_model_labelled(corpus)
    return (
        is_weak,
        len({(d.topic, d.subtopic) for d in corpus.documents}),
        ".review" not in corpus.name,
    )


def _name(thread: Corpus) -> str | None:
    return thread.documents[0].subtopic


def _is_copy(one: Corpus, other: Corpus) -> bool:
    """A person may have split a token or removed a row, and a spreadsheet changed some."""
    ours, theirs = (
        Counter(word for d in thread.documents if d.tokens for word in d.words)
        for thread in (one, other)
    )
    return (ours & theirs).total() >= _ALIKE * max(ours.total(), theirs.total())


def _without(corpus: Corpus, ids: set[str]) -> Corpus:
    return replace(
        corpus,
        documents=tuple(document for document in corpus.documents if document.id not in ids),
        chains=keep_mentions(corpus.chains, lambda mention: mention.document not in ids),
    )
