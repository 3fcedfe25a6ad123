"""What a corpus has that a format may be unable to hold, and how to say so."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from corefer.corpus import CARRIED, CATTAN_ROWS, CONLLU_LINES, Chain, Corpus, Document, Mention
from corefer.exceptions import counted
from corefer.formats.conllu.writer import is_comment

_NUMBERED = re.compile(r"(?:.*/)?e?\d+(?:#\d+)*")


def _gaps(document: Document) -> list[str]:
    tokens = document.require_tokens()
    edges = zip((0, *tokens.ends), (*tokens.starts, len(document.text)), strict=True)
    return [document.text[start:end] for start, end in edges]


def _has_joined_tokens(document: Document) -> bool:
    spans = zip(document.require_tokens().starts, document.require_tokens().ends, strict=True)
    return any(a[1] == b[0] for a, b in pairwise(span for span in spans if span[0] < span[1]))


_OF_MENTIONS: dict[str, Callable[[Mention], object]] = {
    "heads": lambda mention: mention.head is not None,
    "lemmas": lambda mention: mention.lemma,
    "kinds": lambda mention: mention.kind,
    "types": lambda mention: mention.type,
    "confidences": lambda mention: mention.confidence is not None,
}
_OF_CHAINS: dict[str, Callable[[Chain], object]] = {
    "chain_labels": lambda chain: not _NUMBERED.fullmatch(chain.label),
    "chain_names": lambda chain: chain.name,
    "chain_addresses": lambda chain: chain.addresses,
}
_OF_DOCUMENTS: dict[str, Callable[[Document], object]] = {
    "topics": lambda document: document.topic,
    "subtopics": lambda document: document.subtopic,
    "splits": lambda document: document.split,
    "annotated_ranges": lambda document: document.annotated is not None,
    "mail_fields": lambda document: document.message,
    "attachment_names": lambda document: document.message and document.message.attachments,
    "text_metadata": lambda document: any(is_comment(*item) for item in document.metadata.items()),
    "other_metadata": lambda d: (
        not all(is_comment(key, value) or key in CARRIED for key, value in d.metadata.items())
    ),
    "conllu_columns": lambda document: CONLLU_LINES in document.metadata,
    "token_numbers": lambda document: CATTAN_ROWS in document.metadata,
    "spacing": _has_joined_tokens,
    "layout": lambda document: not set(_gaps(document)) <= {"", " ", "\n"},
    "blank_tokens": lambda document: not all(word.strip() for word in document.words),
    "spaces_in_tokens": lambda document: any(len(word.split()) > 1 for word in document.words),
    "empty_documents": lambda document: not document.words,
}
_CHANGES = {
    "cut_chains": ("chain", "cut in pieces at the borders of the level"),
    "closed_gaps": ("mention", "widened to include the words in gaps"),
    "crossing_mentions": ("mention", "left out for crossing another of the same chain"),
    "filled_tokens": ("token", "written as `_`, for words that the input doesn't give"),
    "found_heads": ("head", "found by rule, as the format needs one for every mention"),
}


def lost_in(corpus: Corpus, held: Iterable[str]) -> dict[str, int]:
    """How many mentions, chains or documents have each thing that isn't held."""
    counts = {
        name: sum(bool(has(m)) for m in corpus.mentions()) for name, has in _OF_MENTIONS.items()
    }
    counts |= {name: sum(bool(has(c)) for c in corpus.chains) for name, has in _OF_CHAINS.items()}
    counts |= {n: sum(bool(has(d)) for d in corpus.documents) for n, has in _OF_DOCUMENTS.items()}
    mentioned = {(m.document, n) for m in corpus.mentions() for n in m.tokens}
    counts["words_outside_mentions"] = sum(len(d.words) for d in corpus.documents) - len(mentioned)
    counts["level"] = int(corpus.level != "corpus")
    counts["corpus_metadata"] = len(corpus.metadata)
    for name in held:
        del counts[name]
    return {name: count for name, count in counts.items() if count}


def described(lost: Mapping[str, int], changed: Mapping[str, int], format: str) -> Iterator[str]:
    """A sentence for each change, and one for everything that was left out."""
    for name, count in changed.items():
        noun, change = _CHANGES[name]
        yield f"{counted(count, noun)} {'was' if count == 1 else 'were'} {change}."
    if lost:
        names = ", ".join(name.replace("_", " ") for name in lost)
        yield f"the format {format} can't hold: {names}. A .jsonl file holds everything."
