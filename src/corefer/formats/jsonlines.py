"""The `jsonlines` of e2e-coref and its successors: a document on each line, with its clusters."""

import re
from itertools import chain, groupby

import msgspec

from corefer.corpus import Chain, Corpus, Document, Mention, Source
from corefer.exceptions import InputError, counted, warn
from corefer.formats.groups import is_group_name, parted
from corefer.formats.json_records import has_keys, read_records
from corefer.formats.mention_records import Count
from corefer.formats.splits import split_in_name
from corefer.text.files import File
from corefer.text.limits import current_limits, refusing

_Clusters = list[list[tuple[Count, Count]]]
_PART = re.compile(r"(.+)_(\d{1,3})")
_REMEDY = "Give each line a doc_key, sentences as lists of words, and clusters of [first, last]"


class _Record(msgspec.Struct):
    sentences: list[list[str]]
    doc_key: str | int | None = None
    clusters: _Clusters | None = None
    predicted_clusters: _Clusters | None = None
    subtoken_map: list[Count] | None = None
    sentence_map: list[Count] | None = None
    tokens: list[str] | None = None
    sentence_documents: list[str] = []


def is_jsonlines(file: File) -> bool:
    return has_keys(file, "(?:sentences|doc_key|clusters)") and not has_keys(file, "coref_chain")


def read_jsonlines(files: list[File], predicted: bool | None = None) -> Corpus:
    """`predicted` chooses between the two lists of a system's output. By default it is its own."""
    documents = []
    chains = []
    homes: dict[str, str] = {}
    owners = {}
    for file in files:
        records = list(read_records(file, _Record, "document", _REMEDY))
        use_predicted = _has_predictions(file, records) if predicted is None else predicted
        for number, (place, record) in enumerate(records, 1):
            stem = file.name.name.partition(".")[0]
            id = f"{stem}-{number}" if record.doc_key is None else str(record.doc_key)
            if (home := homes.setdefault(id, place)) is not place:
                raise InputError(
                    place, f"the doc_key {id} is also in {home}", "Give each document its own"
                )
            owners[id] = record.sentence_documents
            sentences, word_of = _words(record, place)
            documents.append(
                Document.from_sentences(
                    id, sentences, split=split_in_name(file), source=_source(id, file)
                )
            )
            clusters = record.predicted_clusters if use_predicted else record.clusters
            if clusters is None:
                name = "predicted_clusters" if use_predicted else "clusters"
                raise InputError(place, f"it has no `{name}`", "Add them, as `[]` for none")
            with refusing(place):
                current_limits().check_spans([span for cluster in clusters for span in cluster])
            chains += [
                Chain(f"{id}/{n}", tuple(_mention(id, span, word_of, place) for span in cluster))
                for n, cluster in enumerate(filter(None, clusters))
            ]
    return parted(Corpus(tuple(documents), tuple(chains), level="document"), owners)


def _has_predictions(file: File, records: list[tuple[str, _Record]]) -> bool:
    predicted = any(record.predicted_clusters is not None for _, record in records)
    if predicted and any(record.clusters for _, record in records):
        warn(
            f"{file.place}: read its predicted_clusters. For its clusters, use the format"
            " jsonlines."
        )
    return predicted


def _source(id: str, file: File) -> Source:
    """A doc_key is the name of a CoNLL-2012 block and its part, and so pairs with that block."""
    key = None if is_group_name(id) else _PART.fullmatch(id)
    block = key and (f"{key[1]}; part {int(key[2])}" if int(key[2]) else key[1])
    return Source(file=str(file.name), block=block)


def _words(record: _Record, place: str) -> tuple[list[list[str]], list[int]]:
    """The sentences, and for each position that the clusters count, the word there."""
    pieces = list(chain.from_iterable(record.sentences))
    if record.subtoken_map is None:
        return record.sentences, list(range(len(pieces)))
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


def _mention(id: str, span: tuple[int, int], word_of: list[int], place: str) -> Mention:
    first, last = span
    if not first <= last < len(word_of) or word_of[first] > word_of[last]:
        raise InputError(
            place,
            f"the mention {list(span)} isn't within its {counted(len(word_of), 'token')}",
            "Give the first and the last token, counted from 0 over the whole document",
        )
    return Mention(id, tuple(range(word_of[first], word_of[last] + 1)))
