"""WEC-Eng: a list of event mentions, each with its paragraph from a Wikipedia article."""

import hashlib

import msgspec

from corefer.corpus import Corpus, Document, Mention, Source
from corefer.exceptions import InputError, counted
from corefer.formats.building import Labelled, named_chains
from corefer.formats.json_records import has_keys, read_mentions
from corefer.formats.mention_records import Count
from corefer.formats.predictions import Side
from corefer.formats.splits import split_in_name
from corefer.text.files import File


class _Record(msgspec.Struct):
    coref_chain: str | int
    doc_id: str | int
    mention_context: list[str]
    tokens_number: list[Count]
    coref_link: str | None = None
    mention_head: str | None = None
    mention_head_lemma: str | None = None
    mention_type: str | int | None = None


def is_wec(file: File) -> bool:
    is_list = has_keys(file, "coref_chain", "mention_context")
    return is_list and '"tokens_text"' not in file.opening


def read_wec(files: list[File], side: Side | None) -> Corpus:
    """A document is a paragraph. Its id comes from its words, so the list's order is no matter."""
    documents: dict[str, Document] = {}
    mentions = []
    for file in files:
        remedy, split = "Give a list of mentions in the format of WEC-Eng", split_in_name(file)
        for place, record in read_mentions(file, _Record, side, remedy):
            digest = hashlib.sha256(
                " ".join(record.mention_context).encode(errors="replace")
            ).hexdigest()
            id = f"{record.doc_id}#{digest[:8]}"
            if id in documents and documents[id].split != split:
                id = f"{id}-{split}"
            if id not in documents:
                documents[id] = Document.from_sentences(
                    id,
                    [record.mention_context],
                    split=split,
                    source=Source(file=str(file.name)),
                    metadata={"title": str(record.doc_id)},
                )
            mention = _mention(id, record, place)
            mentions.append(Labelled(str(record.coref_chain), mention, record.coref_link))
    return Corpus(
        tuple(document for _, document in sorted(documents.items())), named_chains(mentions)
    )


def _mention(id: str, record: _Record, place: str) -> Mention:
    tokens, words = tuple(sorted(set(record.tokens_number))), record.mention_context
    if not tokens or tokens[-1] >= len(words):
        raise InputError(
            place,
            f"its tokens_number {list(tokens)} aren't within the {counted(len(words), 'word')} of"
            " its mention_context",
            "Count the positions in mention_context, from 0",
        )
    head = next((n for n in tokens if words[n] == record.mention_head), None)
    return Mention(
        id,
        tokens,
        head=head,
        lemma=None if head is None else record.mention_head_lemma,
        kind="event",
        type=None if record.mention_type is None else str(record.mention_type),
    )
