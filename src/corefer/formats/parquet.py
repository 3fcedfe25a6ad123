"""uCDCR's Parquet: a table with a row for each token, and one with a row for each mention."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import msgspec

from corefer.corpus import Corpus, Document, Kind, Source, Split
from corefer.exceptions import InputError
from corefer.formats.building import Labelled, Place, named_chains, places_of, spaced
from corefer.formats.json_records import read_records
from corefer.formats.labels import kind_of_file
from corefer.formats.mention_json import Listed, as_excerpts
from corefer.formats.mention_records import Count, Record
from corefer.formats.predictions import Side, mention_type
from corefer.formats.splits import split_named
from corefer.text.files import File, local_file
from corefer.text.limits import current_limits, refusing

DOCUMENTS, MENTIONS = "all_documents.parquet", "all_mentions.parquet"
PATH_COLUMN = "topic/subtopic_name/doc"

_LISTS = ("tokens_number", "tokens_text", "tokens_sent_id")
_BLANK = re.compile(r"(?:\s|\\n)+")
_T = TypeVar("_T")


class _Token(msgspec.Struct):
    sent_id: Count
    token_id: Count
    token: str | None
    doc_id: str | int | None = None
    whitespace_after: bool | None = True
    char_id_start: int | None = None
    path: str | None = msgspec.field(default=None, name=PATH_COLUMN)
    topic_id: str | int | None = None
    subtopic_id: str | int | None = None
    split: str | None = None


class _Named(msgspec.Struct):
    mention_id: str | int | None = None


def is_parquet(file: File) -> bool:
    return file.opening.startswith("PAR1")


def with_partner(path: Path, files: list[File]) -> list[File]:
    """Naming one of the two tables reads both."""
    other = {DOCUMENTS: MENTIONS, MENTIONS: DOCUMENTS}.get(path.name)
    if other and path.is_file() and path.with_name(other).is_file():
        return [*files, local_file(path.with_name(other), PurePosixPath(other))]
    return files


def read_parquet(files: list[File], lists: Sequence[File], side: Side | None) -> Corpus:
    """`lists` are the JSON files that repeat the mentions, and tell events from entities."""
    tokens: list[tuple[File, list[_Token]]] = []
    listed: list[Listed] = []
    kinds = _kinds(lists)
    has_mentions = False
    for file in files:
        table = _table(file)
        if "coref_chain" not in table.column_names:
            tokens.append((file, [token for _, token in _rows(file, table, _Token)]))
            continue
        has_mentions, kind = True, kind_of_file(file.name.name)
        filled = (name for name in table.column_names if table[name].null_count < len(table))
        rows = _rows(file, table, mention_type(Record, filled, side, file.place))
        listed += (Listed(r, file, place, kinds.get(r.mention_id, kind)) for place, r in rows)
    if not has_mentions or not (listed or tokens):
        raise InputError(
            files[0].place,
            "the table of mentions is missing or empty",
            f"Put {DOCUMENTS} and {MENTIONS} in one folder, and name that",
        )
    return _joined(tokens, listed) if tokens else as_excerpts(listed)


def _kinds(lists: Sequence[File]) -> dict[str | int | None, Kind | None]:
    return {
        record.mention_id: kind_of_file(file.name.name)
        for file in lists
        for _, record in read_records(file, _Named, "mention", "Give a list of mentions")
        if record.mention_id is not None
    }


def _joined(tables: list[tuple[File, list[_Token]]], listed: list[Listed]) -> Corpus:
    splits = {
        name: split_named(record.split)
        for record, *_ in listed
        if (key := record.conll_doc_key)
        for name in (key, _subtopic(key))
    }
    keyed = [found for file, tokens in tables for found in _documents(file, tokens, splits)]
    documents = [document for _, document in keyed]
    if not any(_has_holes(document) for document in documents):
        documents = [replace(d, tokens=replace(d.require_tokens(), places=None)) for d in documents]
    corpus = Corpus(tuple(documents), name=tables[0][0].place)
    positions = {d.id: {at: n for n, at in enumerate(places_of(d))} for d in documents}
    ids = {d.id: d.id for d in documents} | {key: d.id for key, d in keyed if key}
    mentions = (_mention(found, corpus, ids, positions) for found in listed)
    return replace(corpus, chains=named_chains(mentions))


def _subtopic(key: str | None) -> str:
    return f"{(key or '').rpartition('/')[0]}/"


def _table(file: File) -> Any:
    import pyarrow

    try:
        with refusing(file.place):
            return _unpacked(file.content())
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            file.place,
            f"the Parquet is broken ({str(error).partition('.')[0][:100]})",
            "Get a new copy of the file",
        ) from None


def _unpacked(data: bytes) -> Any:
    """Parquet packs in three ways: by compression, by runs of a value, and by a list of strings."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    limits = current_limits()
    stated = ParquetFile(pyarrow.BufferReader(data)).metadata
    groups = map(stated.row_group, range(stated.num_row_groups))
    columns = [group.column(n) for group in groups for n in range(group.num_columns)]
    left = limits.allowance(len(data))
    left -= sum(column.total_uncompressed_size + column.num_values for column in columns)
    if left >= 0:
        paths = [column.path_in_schema for column in columns]
        table = ParquetFile(pyarrow.BufferReader(data), read_dictionary=paths).read()
        if sum(_string_bytes(chunk) for column in table.columns for chunk in column.chunks) <= left:
            return ParquetFile(pyarrow.BufferReader(data)).read()
    raise limits.too_packed()


def _string_bytes(array: Any) -> int:
    """What an array's strings would take if each were written out."""
    import pyarrow
    from pyarrow.compute import call_function

    if isinstance(array, pyarrow.DictionaryArray):
        lengths = call_function("binary_length", [array.dictionary]).take(array.indices)
        return int(lengths.sum().as_py() or 0)
    if isinstance(array, pyarrow.StructArray):
        return sum(map(_string_bytes, array.flatten()))
    return _string_bytes(array.values) if hasattr(array, "values") else 0


def _rows(file: File, table: Any, type: type[_T]) -> Iterator[tuple[str, _T]]:
    names = {field.encode_name for field in msgspec.structs.fields(type)}  # type: ignore[arg-type]
    rows = table.select([name for name in table.column_names if name in names]).to_pylist()
    for number, row in enumerate(rows, 1):
        place = f"{file.place}, row {number}"
        try:
            # uCDCR stores a list as the text that Python prints for it.
            row |= {n: ast.literal_eval(row[n]) for n in _LISTS if isinstance(row.get(n), str)}
            yield place, msgspec.convert(row, type, strict=False)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError) as error:
            raise InputError(
                place,
                f"it doesn't fit uCDCR's tables ({error})",
                "Compare the columns with the format's description in docs/formats.md",
            ) from None


def _place(token: _Token) -> Place:
    return token.sent_id, token.token_id


def _documents(
    file: File, tokens: list[_Token], splits: Mapping[str, Split | None]
) -> Iterator[tuple[str | None, Document]]:
    """Each document, after its `topic/subtopic/document`. That is its id, if doc_id can't be.

    uCDCR repeats the rows of some documents under other splits. `splits` has the right one, which
    is that of the document's mentions, or else of its subtopic's.
    """
    by_name = defaultdict(list)
    for token in tokens:
        by_name[token.path, token.doc_id].append(token)
    if (None, None) in by_name:
        raise InputError(
            file.place, "a token has no document", f"Fill the column {PATH_COLUMN}, or doc_id"
        )
    has_ids = len({id for _, id in by_name} - {None}) == len(by_name)
    escaped = any(map(_is_escaped, tokens, tokens[1:]))
    for (path, name), repeated in by_name.items():
        id = path if path and not has_ids else str(name)
        rows = _without_copies(repeated, id, file)
        text, made = spaced(_sentences(rows, escaped))
        topic, subtopic = [*(path or "").split("/", 2)[:-1], "", ""][:2]
        stated = {split_named(split) for split in {token.split for token in repeated}}
        document = Document(
            id,
            text,
            topic=_stated(rows[0].topic_id, topic),
            subtopic=_stated(rows[0].subtopic_id, subtopic),
            split=splits.get(path or "")
            or (stated.pop() if len(stated) == 1 else splits.get(_subtopic(path))),
            tokens=replace(made, places=tuple(map(_place, rows))),
            source=Source(file=str(file.name)),
        )
        yield path, document


def _without_copies(tokens: list[_Token], id: str, file: File) -> list[_Token]:
    first: dict[Place, _Token] = {}
    for token in tokens:
        if (earlier := first.setdefault(_place(token), token)).token != token.token:
            raise InputError(
                file.place,
                f"the document {id} has both {earlier.token!r} and {token.token!r} as token"
                f" {token.token_id} of sentence {token.sent_id}",
                "Remove one of the rows, or give each document its own name",
            )
    return sorted(first.values(), key=_place)


def _sentences(tokens: list[_Token], escaped: bool) -> Iterator[list[tuple[str, str]]]:
    """Where offsets restart with each sentence, the table has no space between sentences."""
    sentences = [list(group) for _, group in groupby(tokens, lambda token: token.sent_id)]
    restarts = all(sentence[0].char_id_start == 0 for sentence in sentences)
    for sentence in sentences:
        words = [(_word(token, escaped), " " * bool(token.whitespace_after)) for token in sentence]
        yield [*words[:-1], (words[-1][0], "\n")] if restarts else words


def _stated(column: str | int | None, in_path: str) -> str | None:
    return (in_path or None) if column is None else str(column)


def _is_escaped(token: _Token, following: _Token) -> bool:
    """uCDCR writes a line break as `\\n`, and its offsets count that as one character."""
    if token.token != "\\n" or token.char_id_start is None:
        return False
    return following.char_id_start == token.char_id_start + 1


def _word(token: _Token, escaped: bool) -> str:
    word = token.token or ""
    return word.replace("\\n", "\n") if escaped and _BLANK.fullmatch(word) else word


def _has_holes(document: Document) -> bool:
    """Whether the table leaves out sentences or tokens, so that their numbers must be kept."""
    whole = replace(document, tokens=replace(document.require_tokens(), places=None))
    return places_of(document) != places_of(whole)


def _mention(
    listed: Listed, corpus: Corpus, ids: dict[str, str], positions: dict[str, dict[Place, int]]
) -> Labelled:
    """`ids` has the documents' ids by each name that a mention may use."""
    record, _, place, kind = listed
    # In the re-annotated ECB+, only the start of mention_id matches the other table's doc_id.
    parts = str(record.mention_id).split("_")
    starts = ("_".join(parts[:n]) for n in range(len(parts) - 1, 0, -1))
    names = (record.conll_doc_key, str(record.doc_id), *starts)
    remedy = "Use two tables that were made together"
    if (id := next((ids[name] for name in names if name in ids), None)) is None:
        missing = record.conll_doc_key or record.doc_id
        raise InputError(place, f"the table of tokens has no document {missing}", remedy)
    for at, word in record.words(place).items():
        found = corpus.document(id).words[positions[id][at]] if at in positions[id] else None
        if found is None or (found != word and found.isalnum() and word.isalnum()):
            raise InputError(
                place,
                f"it has {word!r} as token {at[1]} of sentence {at[0]}, where {id} has"
                f" {'nothing' if found is None else repr(found)}",
                remedy,
            )
    return record.labelled(id, positions[id].__getitem__, kind)
