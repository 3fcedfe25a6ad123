"""Keys that hold a placeholder or a mention's id in place of each word."""

import re
from itertools import islice

from corefer.corpus import Corpus, Document, Mention
from corefer.exceptions import UsageError

_SAMPLE = 1000  # mentions
_PLACEHOLDER = re.compile(r"[\W_]*|\S*_\d\S*|\[\w+\]|<\w+>")
_LONGEST_REPEAT = 4  # times that real text has one word in a row


def has_masked_words(corpus: Corpus) -> bool:
    """Whether most mentions lack real words. A lemma that the file gives is a real word."""
    mentions = list(islice(corpus.mentions(), _SAMPLE))
    return 2 * sum(_is_masked(corpus.document(m.document), m) for m in mentions) > len(mentions)


def require_words(corpus: Corpus) -> None:
    """A resolver would link the placeholders, and its score would look like any other."""
    if has_masked_words(corpus):
        raise UsageError(
            corpus.name,
            "the corpus masks its words, so there is nothing to resolve",
            "Use an edition with the text, or score predictions against this one",
        )


def _is_masked(document: Document, mention: Mention) -> bool:
    head = mention.tokens[-1] if mention.head is None else mention.head
    word = document.words[head]
    if _PLACEHOLDER.fullmatch(mention.lemma or word):
        return True
    around = document.words[max(0, head - _LONGEST_REPEAT) : head + _LONGEST_REPEAT + 1]
    is_repeated = len(around) > _LONGEST_REPEAT and len(set(around)) == 1
    return (
        is_repeated and not document.is_excerpt and (mention.lemma or word).lower() == word.lower()
    )
