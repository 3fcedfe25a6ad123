"""Threads that share text, as two editions of a corpus do, must not teach and test each other."""

from collections.abc import Sequence

from corefer.corpus import Corpus

ThreadKey = tuple[int, str | None, str | None]
"""The number of a corpus, a topic and a subtopic."""

_SHORTEST, _COMPARED = 30, 60  # letters at the start of a body


def families_of(corpora: Sequence[Corpus]) -> dict[ThreadKey, int]:
    """A number for each thread, the same for those in which some message begins alike."""
    from scipy.cluster.hierarchy import DisjointSet

    joined: DisjointSet[ThreadKey] = DisjointSet()
    first: dict[str, ThreadKey] = {}
    for number, corpus in enumerate(corpora):
        for document in corpus.documents:
            joined.add(thread := (number, document.topic, document.subtopic))
            body = document.message.body if document.message else (0, len(document.text))
            letters = "".join(filter(str.isalpha, document.text[slice(*body or (0, 0))].lower()))
            if len(letters) >= _SHORTEST:
                joined.merge(thread, first.setdefault(letters[:_COMPARED], thread))
    numbers: dict[ThreadKey, int] = {}
    return {thread: numbers.setdefault(joined[thread], len(numbers)) for thread in joined}
