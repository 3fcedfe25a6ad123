"""A thread that a person has corrected takes the place of its model-labelled copy."""

from collections.abc import Sequence
from dataclasses import replace

from corefer.corpus import Corpus, cut, keep_mentions
from corefer.exceptions import counted, warn
from corefer.formats.conll.marks import MODEL_LABELLED


def without_superseded(corpora: Sequence[Corpus]) -> list[Corpus]:
    """Take from each model-labelled corpus the threads that a better corpus has too.

    Of two that are model-labelled the smaller is better: it is a review, perhaps half done. Threads
    are the same by name and length, since a spreadsheet may have changed a token.
    """
    result = dict(enumerate(corpora))
    seen: set[tuple[str | None, int]] = set()
    for number, corpus in sorted(result.items(), key=lambda item: _rank(item[1])):
        threads = cut(corpus, "subtopic") if corpus.is_mail else []
        copies = [t for t in threads if _identity(t) in seen] if _rank(corpus)[0] else []
        seen.update(map(_identity, threads))
        if copies:
            result[number] = _without(corpus, {d.id for copy in copies for d in copy.documents})
            warn(
                f"{corpus.name}: left out {counted(len(copies), 'model-labelled thread')}, for the"
                " labels that another corpus gives to the same text."
            )
    return [corpus for n, corpus in result.items() if corpus.documents or not corpora[n].documents]


def _rank(corpus: Corpus) -> tuple[bool, int]:
    return corpus.metadata.get("labels") == MODEL_LABELLED, len(corpus.documents)


def _identity(thread: Corpus) -> tuple[str | None, int]:
    return thread.documents[0].subtopic, sum(len(d.tokens or ()) for d in thread.documents)


def _without(corpus: Corpus, ids: set[str]) -> Corpus:
    return replace(
        corpus,
        documents=tuple(document for document in corpus.documents if document.id not in ids),
        chains=keep_mentions(corpus.chains, lambda mention: mention.document not in ids),
    )
