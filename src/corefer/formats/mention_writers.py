"""Writing the formats that have a record for each mention: unified JSON and uCDCR's Parquet."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import UsageError
from corefer.formats.building import Place, places_of
from corefer.formats.output import encoded, making_folder, replacing, write_lines
from corefer.formats.parquet import DOCUMENTS, MENTIONS, PATH_COLUMN

_CONTEXT = 100  # tokens on either side, as in the published files
_TOKEN_COLUMNS = {
    PATH_COLUMN: "string",
    "doc_id": "string",
    "sent_id": "int64",
    "token_id": "int64",
    "token": "string",
    "token_id_global": "int64",
    "char_id_start": "int64",
    "whitespace_after": "bool",
    "topic_id": "string",
    "subtopic_id": "string",
    "split": "string",
}


def write_mention_json(corpus: Corpus, path: Path) -> None:
    if not corpus.chains:
        raise UsageError(
            str(path),
            f"mention-json holds nothing but mentions, and {corpus.name} has none",
            "End the name in .jsonl, or choose another format",
        )
    records = ",\n".join(map(json.dumps, _records(corpus, short_ids=True)))
    write_lines(["[", records, "]"], path, private=corpus.has_mail)


def write_parquet(corpus: Corpus, folder: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    rows = [row for document in corpus.documents for row in _token_rows(document)]
    if not rows:
        raise UsageError(str(folder), f"{corpus.name} has no tokens", "End the name in .jsonl")
    tokens = pyarrow.table(list(zip(*rows, strict=True)), pyarrow.schema(_TOKEN_COLUMNS.items()))
    records = list(_records(corpus, short_ids=False))
    names = dict.fromkeys(("coref_chain", *(name for record in records for name in record)))
    mentions = pyarrow.table({name: [_cell(r.get(name)) for r in records] for name in names})
    with (
        making_folder(folder, private=corpus.has_mail),
        replacing(folder / DOCUMENTS, private=corpus.has_mail) as first,
        replacing(folder / MENTIONS, private=corpus.has_mail) as second,
    ):
        pyarrow.parquet.write_table(tokens, first)
        pyarrow.parquet.write_table(mentions, second)


def _cell(value: object) -> object:
    """uCDCR stores a list as the text that Python prints for it."""
    return repr(value) if isinstance(value, list) else value


def _short_id(document: Document) -> str:
    return document.id.removeprefix(f"{document.topic}/{document.subtopic}/")


def _key(document: Document) -> str | None:
    """`topic/subtopic/document`, where the three can be told apart in it."""
    names = (document.topic, document.subtopic, _short_id(document))
    return "/".join(map(str, names)) if all(name and "/" not in name for name in names) else None


def _token_rows(document: Document) -> Iterator[tuple[object, ...]]:
    encoded(document.text, f"document {document.id}")
    tokens, offset = document.require_tokens(), 0
    grouping = document.topic, document.subtopic, document.split
    path = _key(document) or f"//{document.id}"
    for n, (place, word) in enumerate(zip(places_of(document), document.words, strict=True)):
        spaced = n + 1 < len(tokens) and tokens.ends[n] < tokens.starts[n + 1]
        yield path, document.id, *place, word, n, offset, spaced, *grouping
        offset += len(word) + spaced


def _records(corpus: Corpus, *, short_ids: bool) -> Iterator[dict[str, Any]]:
    places = {document.id: places_of(document) for document in corpus.documents}
    found = ((chain, mention) for chain in corpus.chains for mention in chain.mentions)
    for number, (chain, mention) in enumerate(found):
        document = corpus.document(mention.document)
        key = _key(document)
        yield {
            "coref_chain": chain.label,
            "mention_id": str(number),
            "doc_id": _short_id(document) if key and short_ids else document.id,
            "conll_doc_key": key,
            "topic_id": document.topic,
            "topic": document.topic,
            "subtopic_id": document.subtopic,
            "subtopic": document.subtopic,
            **_positions(mention, places[document.id]),
            **_wording(chain, mention, document),
        }


def _positions(mention: Mention, places: tuple[Place, ...]) -> dict[str, Any]:
    sentences, numbers = map(list, zip(*(places[n] for n in mention.tokens), strict=True))
    head = (None, None) if mention.head is None else places[mention.head]
    fields = {"sent_id": sentences[0], "tokens_number": numbers, "mention_head_id": head[1]}
    if sentences[0] != sentences[-1]:
        return fields | {"tokens_sent_id": sentences, "mention_head_sent_id": head[0]}
    return fields


def _wording(chain: Chain, mention: Mention, document: Document) -> dict[str, Any]:
    words, start = document.words, max(mention.tokens[0] - _CONTEXT, 0)
    return {
        "tokens_str": document.text_of(mention),
        "tokens_text": [words[n] for n in mention.tokens],
        "mention_head": None if mention.head is None else words[mention.head],
        "mention_head_lemma": mention.lemma,
        "mention_kind": mention.kind,
        "mention_type": mention.type,
        "mention_full_type": mention.type,
        "description": chain.name,
        "is_continuous": not mention.has_gaps,
        "is_singleton": len(chain) == 1,
        "tokens_number_context": [int(n) - start for n in mention.tokens],
        "mention_context": list(words[start : mention.tokens[-1] + 1 + _CONTEXT]),
    }
