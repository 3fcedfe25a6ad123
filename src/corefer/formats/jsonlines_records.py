"""One line of `jsonlines`: its words, and the tools' ways of counting a mention's span."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby, pairwise
from typing import Annotated, Any

import msgspec

from corefer.corpus import Document, Mention, Tokens
from corefer.exceptions import InputError, counted
from corefer.formats.mention_records import Count
from corefer.text.limits import current_limits, refusing
from corefer.text.tokens import tokenize

_Span = Annotated[list[Count], msgspec.Meta(min_length=2, max_length=3)]
Clusters = list[list[_Span | None]]
"""fastcoref writes null for a mention that it can't place."""

_Locate = Callable[[list[int]], range]
"""From a span as the file counts it to the positions of its tokens in the document."""

_PARAGRAPH_BREAK = [" "]  # a sentence of PreCo's


class Record(msgspec.Struct):
    doc_key: str | int | None = None
    id: Any = None
    sentences: list[list[str]] | None = None
    tokens: list[str] | None = None
    text: str | list[str] | None = None
    subtoken_map: list[Count] | None = None
    sentence_map: list[Count] | None = None
    sentence_documents: list[str] = []
    clusters_strings: list[list[str | list[str]]] | None = None
    mention_clusters: Any = None


def read_record(
    id: str, record: Record, clusters: Clusters, place: str, **fields: Any
) -> tuple[Document, list[tuple[Mention, ...]]]:
    """The document, which gets the `fields`, and the mentions of each cluster that has any."""
    spans = [found for cluster in clusters if (found := list(filter(None, cluster)))]
    if record.text is None:
        sentences, locate = _by_word(record, place)
        document = Document.from_sentences(id, sentences, **fields)
    elif isinstance(record.text, list):
        document = Document.from_sentences(id, _sentences_of(record.text), **fields)
        locate = _without_end(len(record.text), place)
    else:
        is_certain = record.clusters_strings is not None
        tokens, locate = _by_character(record.text, list(chain(*spans)), is_certain, place)
        document = Document(id, record.text, tokens=tokens, **fields)
    found_ranges = [list(map(locate, cluster)) for cluster in spans]
    with refusing(place):
        current_limits().check_spans([(rows[0], rows[-1]) for rows in chain(*found_ranges)])
    mentions = [tuple(Mention(id, tuple(rows)) for rows in cluster) for cluster in found_ranges]
    if record.clusters_strings is not None:
        _check_wordings(document, list(chain(*mentions)), record.clusters_strings, place)
    return document, mentions


def _outside(span: list[int], size: int, noun: str, remedy: str, place: str) -> InputError:
    return InputError(place, f"the mention {span} isn't within its {counted(size, noun)}", remedy)


def _sentences_of(words: list[str]) -> list[list[str]]:
    """A list of words is cut after each full stop, question mark and exclamation mark."""
    ends = (n for n, word in enumerate(words, 1) if word in (".", "?", "!"))
    return [words[start:end] for start, end in pairwise((0, *ends, len(words)))]


def _by_word(record: Record, place: str) -> tuple[list[list[str]], _Locate]:
    """`[first, last]` counts over the document. PreCo's `[sentence, first, end]` has no last."""
    if record.sentences is None and record.tokens is None:
        raise InputError(place, "it has no words", "Add `sentences`, `tokens` or `text`")
    given = record.sentences or _sentences_of(record.tokens or [])
    sentences, word_of = _words(given, record, place)
    starts = list(accumulate(map(len, given), initial=0))

    def locate(span: list[int]) -> range:
        if len(span) == 2:
            first, last = span
        elif span[0] < len(given) and span[1] < span[2] <= len(given[span[0]]):
            first, last = starts[span[0]] + span[1], starts[span[0]] + span[2] - 1
        else:
            remedy = "Give the sentence, the first token there and the one after the last, from 0"
            raise _outside(span, len(given), "sentence", remedy, place)
        if not first <= last < len(word_of) or not 0 <= word_of[first] <= word_of[last]:
            remedy = "Give the first and the last token, counted from 0 over the whole document"
            raise _outside(span, len(word_of), "token", remedy, place)
        return range(word_of[first], word_of[last] + 1)

    return sentences, locate


def _words(given: list[list[str]], record: Record, place: str) -> tuple[list[list[str]], list[int]]:
    """The sentences, and for each position that the clusters count, the word there."""
    pieces = list(chain.from_iterable(given))
    if record.subtoken_map is None:
        kept = [record.mention_clusters is None or words != _PARAGRAPH_BREAK for words in given]
        counts = accumulate(keep for keep, words in zip(kept, given, strict=True) for _ in words)
        return [s for keep, s in zip(kept, given, strict=True) if keep], [n - 1 for n in counts]
    word_of, sentence_of = record.subtoken_map, record.sentence_map or [0] * len(pieces)
    count = max(word_of, default=-1) + 1
    if not len(word_of) == len(sentence_of) == len(pieces) or count > 2 * len(pieces):
        raise InputError(
            place,
            f"subtoken_map and sentence_map don't fit its {counted(len(pieces), 'word piece')}",
            "Give both an entry for each piece in `sentences`",
        )
    words, sentences = [""] * count, [0] * count
    for piece, word, sentence in zip(pieces, word_of, sentence_of, strict=True):
        if piece not in ("[CLS]", "[SEP]", "<s>", "</s>"):
            words[word] += piece.removeprefix("##").lstrip("Ġ▁")
            sentences[word] = sentence
    if record.tokens is not None and len(record.tokens) == count:
        words = record.tokens
    groups = groupby(zip(sentences, words, strict=True), lambda pair: pair[0])
    return [[word for _, word in group] for _, group in groups], word_of


def _without_end(size: int, place: str) -> _Locate:
    """For a `text` that is a list of words, fastcoref gives `[first, one after the last]`."""

    def locate(span: list[int]) -> range:
        if len(span) != 2 or not span[0] < span[1] <= size:
            remedy = "Give the first token and the one after the last, as fastcoref does"
            raise _outside(span, size, "token", remedy, place)
        return range(*span)

    return locate


def _by_character(
    text: str, spans: Sequence[list[int]], is_certain: bool, place: str
) -> tuple[Tokens, _Locate]:
    """fastcoref's `[start, end]` in a plain `text`. Tokens are cut wherever a mention needs it."""
    remedy = "Give character offsets without the end, or add the `tokens` that the spans count"
    if len(text) > current_limits().document_characters:
        raise current_limits().too_long().at(place)
    for span in spans:
        if len(span) != 2 or span[1] > len(text) or not text[slice(*span)].strip():
            raise _outside(span, len(text), "character", remedy, place)
    whole, edges = tokenize(text), set(chain(*spans))
    cuts = {edge for edge in edges if whole.overlapping(edge, edge)}
    if not is_certain and 4 * sum(text[cut - 1 : cut + 1].isalnum() for cut in cuts) > len(edges):
        raise InputError(place, "its mentions start and end inside the words of its text", remedy)
    starts, ends = sorted({*whole.starts, *cuts}), sorted({*whole.ends, *cuts})
    tokens = replace(whole, starts=tuple(starts), ends=tuple(ends))
    firsts = (tokens.overlapping(whole.starts[n], whole.ends[n])[0] for n in whole.sentence_starts)
    tokens = replace(tokens, sentence_starts=tuple(firsts))
    return tokens, lambda span: tokens.overlapping(*span)


def _check_wordings(
    document: Document, mentions: list[Mention], strings: list[list[str | list[str]]], place: str
) -> None:
    """fastcoref gives each mention's words too, which shows whether spans were read right."""
    for mention, wording in zip(mentions, chain(*strings), strict=False):
        found, stated = document.text_of(mention), "".join(wording)
        if "".join(found.split()) != "".join(stated.split()):
            raise InputError(
                place,
                f"a span of `clusters` covers {found!r:.60} where `clusters_strings` has"
                f" {wording!r:.60}",
                "Keep the `text` that fastcoref was given, unchanged",
            )
