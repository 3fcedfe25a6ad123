"""uCDCR's Parquet: a table with a row for each token, and one with a row for each mention."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import msgspec

from corefer.corpus import Corpus, Document, Source, Split
from corefer.exceptions import InputError
from corefer.formats.building import Labelled, Place, named_chains, places_of, spaced
from corefer.formats.labels import kind_of_file
from corefer.formats.mention_records import Count, Record
from corefer.text.files import File, local_file
from corefer.text.limits import current_limits, refusing

DOCUMENTS, MENTIONS = "all_documents.parquet", "all_mentions.parquet"
PATH_COLUMN = "topic/subtopic_name/doc"

_LISTS = ("tokens_number", "tokens_text", "tokens_sent_id")
_BLANK = re.compile(r"(?:\s|\\n)+")
_T = TypeVar("_T")


class _Token(msgspec.Struct):
    doc_id: str | int
    sent_id: Count
    token_id: Count
    token: str | None
    whitespace_after: bool = True
    char_id_start: int | None = None
    path: str | None = msgspec.field(default=None, name=PATH_COLUMN)
    topic_id: str | int | None = None
    subtopic_id: str | int | None = None
    split: Split | None = None


def is_parquet(file: File) -> bool:
    return file.opening.startswith("PAR1")


def with_partner(path: Path, files: list[File]) -> list[File]:
    """Naming one of the two tables reads both."""
    other = {DOCUMENTS: MENTIONS, MENTIONS: DOCUMENTS}.get(path.name)
    if other and path.is_file() and path.with_name(other).is_file():
        return [*files, local_file(path.with_name(other), PurePosixPath(other))]
    return files


def read_parquet(files: list[File]) -> Corpus:
    documents: list[Document] = []
    listed = []
    for file in files:
        table = _table(file)
        if "coref_chain" in table.column_names:
            listed.append((file, table))
        else:
            documents += _documents(file, [token for _, token in _rows(file, table, _Token)])
    if not listed or not documents:
        raise InputError(
            files[0].place,
            f"the table of {'tokens' if listed else 'mentions'} is missing or empty",
            f"Put {DOCUMENTS} and {MENTIONS} in one folder, and name that",
        )
    if not any(_has_holes(document) for document in documents):
        documents = [replace(d, tokens=replace(d.require_tokens(), places=None)) for d in documents]
    corpus = Corpus(tuple(documents), name=files[0].place)
    positions = {d.id: {at: n for n, at in enumerate(places_of(d))} for d in documents}
    mentions = (
        _mention(record, corpus, positions, file, place)
        for file, table in listed
        for place, record in _rows(file, table, Record)
    )
    return replace(corpus, chains=named_chains(mentions))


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


def _documents(file: File, tokens: list[_Token]) -> Iterator[Document]:
    by_id = defaultdict(list)
    for token in tokens:
        by_id[str(token.doc_id)].append(token)
    escaped = any(map(_is_escaped, tokens, tokens[1:]))
    for id, own in by_id.items():
        own.sort(key=_place)
        places = tuple(map(_place, own))
        if at := next((a for a, b in pairwise(places) if a == b), None):
            raise InputError(
                file.place,
                f"the document {id} has token {at[1]} of sentence {at[0]} twice",
                "Remove the copy, or give each document its own doc_id",
            )
        text, made = spaced(
            [(_word(token, escaped), " " * token.whitespace_after) for token in sentence]
            for _, sentence in groupby(own, lambda token: token.sent_id)
        )
        topic, subtopic = [*(own[0].path or "").split("/", 2)[:-1], "", ""][:2]
        yield Document(
            id,
            text,
            topic=_stated(own[0].topic_id, topic),
            subtopic=_stated(own[0].subtopic_id, subtopic),
            split=own[0].split,
            tokens=replace(made, places=places),
            source=Source(file=str(file.name)),
        )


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
    record: Record, corpus: Corpus, positions: dict[str, dict[Place, int]], file: File, place: str
) -> Labelled:
    # In the re-annotated ECB+, only the start of mention_id matches the other table's doc_id.
    parts = str(record.mention_id).split("_")
    names = (str(record.doc_id), *("_".join(parts[:n]) for n in range(len(parts) - 1, 0, -1)))
    remedy = "Use two tables that were made together"
    if (id := next((name for name in names if name in positions), None)) is None:
        raise InputError(place, f"the table of tokens has no document {record.doc_id}", remedy)
    for at, word in record.words(place).items():
        found = corpus.document(id).words[positions[id][at]] if at in positions[id] else None
        if found is None or (found != word and found.isalnum() and word.isalnum()):
            raise InputError(
                place,
                f"it has {word!r} as token {at[1]} of sentence {at[0]}, where {id} has"
                f" {'nothing' if found is None else repr(found)}",
                remedy,
            )
    return record.labelled(id, positions[id].__getitem__, kind_of_file(file.name.name))
