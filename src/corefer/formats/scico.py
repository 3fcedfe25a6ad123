"""SciCo: a topic on each line, with paragraphs from papers and the concepts that they mention."""

from itertools import pairwise

import msgspec

from corefer.corpus import Corpus, Document, Mention, Source
from corefer.exceptions import InputError, counted
from corefer.formats.building import Labelled, named_chains
from corefer.formats.json_records import has_keys, has_keys_in_long_record, read_records
from corefer.formats.mention_records import Count
from corefer.formats.predictions import Side, names_predictions, only_one, suggests_a_system
from corefer.formats.splits import split_in_name
from corefer.text.files import File
from corefer.text.limits import current_limits, refusing

_REMEDY = "Give each line an id, tokens, and mentions of [paragraph, first, last, cluster]"


class _Topic(msgspec.Struct):
    id: str | int
    tokens: list[list[str]]
    mentions: list[tuple[Count, Count, Count, str | int]]
    sentences: list[list[tuple[int, int]]] | None = None


def is_scico(file: File) -> bool:
    four_values = r'(?="\s*:\s*\[\s*\[(?:[^\[\],]{1,99},){3})'
    has_mentions = has_keys_in_long_record(file, f"(?:flatten_tokens|mentions{four_values})")
    return has_mentions and not has_keys(file, "(?:doc_key|clusters)")


def read_scico(files: list[File], side: Side | None) -> Corpus:
    """A document is a paragraph, named `TOPIC/NUMBER`. Cluster ids hold within a topic."""
    documents: list[Document] = []
    mentions: list[Labelled] = []
    for file in files:
        type = _with_predictions(file) if side == "response" else _Topic
        for place, topic in read_records(file, type, "topic", _REMEDY):
            documents += (_paragraph(topic, number, file) for number in range(len(topic.tokens)))
            mentions += _mentions(topic, place)
    return Corpus(tuple(documents), named_chains(mentions), name=files[0].place, level="topic")


def _with_predictions(file: File) -> type[_Topic]:
    """SciCo's own systems replace `mentions`. Another may write its predictions beside them."""
    records = read_records(file, dict[str, msgspec.Raw], "topic", _REMEDY)
    fields = (
        field
        for _, record in records
        for field in record
        if names_predictions(field) or (suggests_a_system(field) and "mentions" in field)
    )
    if (field := only_one(fields, "predicted_mentions", file.place)) is None:
        return _Topic
    renamed = [("mentions", _Topic.__annotations__["mentions"], msgspec.field(name=field))]
    return msgspec.defstruct("Topic", renamed, bases=(_Topic,))  # type: ignore[return-value]


def _paragraph(topic: _Topic, number: int, file: File) -> Document:
    words = topic.tokens[number]
    bounds = topic.sentences[number] if number < len(topic.sentences or ()) else ()  # type: ignore[index]
    starts = sorted({0, *(start for start, _ in bounds if 0 < start < len(words))})
    return Document.from_sentences(
        f"{topic.id}/{number}",
        (words[start:end] for start, end in pairwise((*starts, len(words)))),
        topic=str(topic.id),
        split=split_in_name(file),
        source=Source(file=str(file.name)),
    )


def _mentions(topic: _Topic, place: str) -> list[Labelled]:
    sizes = list(map(len, topic.tokens))
    width = max(sizes, default=0)
    for paragraph, first, last, cluster in topic.mentions:
        if paragraph >= len(sizes) or not first <= last < sizes[paragraph]:
            raise InputError(
                place,
                f"the mention {[paragraph, first, last, cluster]} isn't within one of its"
                f" {counted(len(sizes), 'paragraph')}",
                "Give the paragraph, and the first and last token there, all counted from 0",
            )
    with refusing(place):
        current_limits().check_spans(
            [(n * width + first, n * width + last) for n, first, last, _ in topic.mentions]
        )
    return [
        Labelled(f"{topic.id}/{cluster}", Mention(f"{topic.id}/{n}", tuple(range(first, last + 1))))
        for n, first, last, cluster in topic.mentions
    ]
