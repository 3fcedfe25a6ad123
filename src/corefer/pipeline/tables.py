"""A result as three tables that join: chains, documents and mentions. Each is a stream of rows."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from corefer.corpus import CARRIED, Document
from corefer.directory.summaries import StoredMention, storable
from corefer.formats.output import making_folder
from corefer.formats.overwriting import FileKind, csv_kind
from corefer.formats.spreadsheets import write_csv
from corefer.mail.features import section_at
from corefer.mail.threads import place_of
from corefer.pipeline.chain_rows import ChainRow
from corefer.pipeline.result import Result

_METADATA = "metadata."  # what the columns of the documents' metadata begin with
_MOST_KEYS = 200  # of metadata that get a column
_CONTEXT = 400  # characters of a sentence on each side of a mention; a header may be one sentence

_CHAINS = ChainRow._fields
_DOCUMENTS = ("id", "thread", "date", "sender", "recipients", "subject", "topic", "source")
_MENTIONS = (
    *("chain", "document", "text", "start", "end", "sentence", "confidence"),
    *("section", "chain_name", "sender_name", "document_date"),
)

MENTIONS_CSV = csv_kind("table of mentions that corefer wrote", _MENTIONS, "-o")
TABLE_KINDS: dict[str, FileKind] = {
    "chains.csv": csv_kind("table of chains that corefer wrote", _CHAINS, "--tables"),
    "documents.csv": csv_kind(
        "table of documents that corefer wrote", _DOCUMENTS, "--tables", rf"{_METADATA}.*"
    ),
    "mentions.csv": csv_kind(MENTIONS_CSV.noun, _MENTIONS, "--tables"),
}


class Rows(NamedTuple):
    """A table whose `rows` can be read once. An empty cell is None."""

    columns: tuple[str, ...]
    rows: Iterable[Iterable[Any]]


def write_tables(result: Result, folder: Path) -> None:
    with making_folder(folder, private=result.has_mail):
        for name, table in zip(TABLE_KINDS, (chains, documents, mentions), strict=True):
            write_csv(folder / name, *table(result), private=result.has_mail)


def write_mentions(result: Result, path: Path) -> None:
    write_csv(path, *mentions(result), private=result.has_mail)


def chains(result: Result) -> Rows:
    """The largest first. Senders and recipients whom no chain mentions come last."""
    return Rows(_CHAINS, result.chain_rows)


def documents(result: Result) -> Rows:
    """Each key of the metadata has a column. Any beyond the first 200 share one, as JSON."""
    keys: dict[str, None] = {}
    for document in result.given:
        if len(keys) <= _MOST_KEYS:
            keys.update(dict.fromkeys(_metadata(document)))
    listed, has_rest = list(keys)[:_MOST_KEYS], len(keys) > _MOST_KEYS

    def rows() -> Iterator[list[Any]]:
        for position, document in enumerate(result.given):
            sender, recipients = result.correspondents(document)
            message, source, metadata = document.message, document.source, _metadata(document)
            yield [
                storable(document.id),
                document.subtopic,
                result.index.date_at(position) or None,
                sender,
                "; ".join(recipients) or None,
                _cell(message.subject if message else metadata.get("title")),
                document.topic,
                source and source.file and (place_of(source) if message else source.file),
                *[_cell(metadata.pop(key, None)) for key in listed],
                *[_cell(metadata)] * has_rest,
            ]

    return Rows((*_DOCUMENTS, *(_METADATA + key for key in [*listed, *["*"] * has_rest])), rows())


def mentions(result: Result) -> Rows:
    """In the order of the text. A span that is in several chains has a row for each."""

    def rows() -> Iterator[tuple[Any, ...]]:
        for position, document in enumerate(result.documents()):
            date, sender = result.index.date_at(position), result.correspondents(document).sender
            sender_name = sender and result.chain_rows[sender].name
            for mention, label, name in result.mentions_at(position):
                yield (
                    label,
                    mention.document,
                    " ".join(mention.text.split()),
                    *mention.range,
                    _sentence(document, mention),
                    mention.confidence,
                    section_of(document, mention),
                    name,
                    sender_name,
                    date or None,
                )

    return Rows(_MENTIONS, rows())


def section_of(document: Document, mention: StoredMention) -> str:
    """`header`, `body` or `footer`. An article is all body."""
    return section_at(document.message, mention.range[0]) if document.message else "body"


def _sentence(document: Document, mention: StoredMention) -> str:
    tokens, (start, end) = document.require_tokens(), mention.range
    firsts, after = tokens.sentence_starts, tokens.sentence_of(mention.tokens[-1]) + 1
    left = tokens.starts[firsts[tokens.sentence_of(mention.tokens[0])]]
    right = tokens.ends[firsts[after] - 1 if after < len(firsts) else -1]
    shown = max(left, start - _CONTEXT), min(right, end + _CONTEXT)
    text = " ".join(document.text[slice(*shown)].split())
    return "…" * (shown[0] > left) + text + "…" * (shown[1] < right)


def _metadata(document: Document) -> dict[str, Any]:
    return {str(key): value for key, value in document.metadata.items() if key not in CARRIED}


def _cell(value: object) -> object:
    """A list of texts has semicolons between them, and anything nested is JSON."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    if isinstance(value, list | tuple | Mapping):
        plain = dict(value) if isinstance(value, Mapping) else value
        return json.dumps(plain, ensure_ascii=False, default=str, skipkeys=True) if value else None
    if value is None or isinstance(value, int | float):
        return value
    return " ".join(str(value).split()) or None
