"""Reading an input with the reader of its format."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from corefer.corpus import Corpus, merge
from corefer.exceptions import InputError, check_choice
from corefer.formats.barhom import read_barhom
from corefer.formats.conll.blocks import Block, read_blocks
from corefer.formats.conll.cattan import is_cattan, read_cattan
from corefer.formats.conll.cerec import is_cerec, read_cerec
from corefer.formats.conll.marks import joined_marks
from corefer.formats.conll.plain import read_plain
from corefer.formats.conll.seed import is_seed, read_seed
from corefer.formats.conll.unified import is_unified, read_unified
from corefer.formats.conllu.reader import read_conllu
from corefer.formats.detection import Format, mixed_formats, sort_by_family, unknown_format
from corefer.formats.ecbplus import read_ecbplus
from corefer.formats.ecbplus_sentences import find_validated
from corefer.formats.gap import read_gap
from corefer.formats.jsonl import read_jsonl
from corefer.formats.jsonlines import read_jsonlines
from corefer.formats.meantime import read_meantime
from corefer.formats.mention_json import add_details, read_mention_json
from corefer.formats.parquet import read_parquet, with_partner
from corefer.formats.predictions import Side
from corefer.formats.scico import read_scico
from corefer.formats.splits import with_splits
from corefer.formats.wec import read_wec
from corefer.text.files import File, open_files
from corefer.text.limits import current_limits

_DIALECTS: dict[Format, tuple[Callable[[list[Block]], bool], Callable[[list[Block]], Corpus]]] = {
    "unified": (is_unified, read_unified),
    "cerec": (is_cerec, read_cerec),
    "email-seed": (is_seed, read_seed),
    "conll": (lambda _: True, read_plain),
}
_DECIMAL = re.compile(r"\d+(?:[.,]\d+|[.,\d]*E[-+]\d+)")
_READERS: dict[Format, Callable[[list[File]], Corpus]] = {
    "conllu": read_conllu,
    "meantime": read_meantime,
    "gap": read_gap,
}
_READERS_BY_SIDE: dict[Format, Callable[[list[File], Side | None], Corpus]] = {
    "mention-json": read_mention_json,
    "barhom": read_barhom,
    "wec": read_wec,
    "scico": read_scico,
}


def read_path(path: Path, format: Format | None = None, side: Side | None = None) -> Corpus:
    """Read a file, or all the corpus files in a folder or zip archive as one corpus.

    Of a file with both gold and predicted chains, a key has the first and a response the second.
    """
    check_choice("format", format, Format)
    with open_files(path) as files:
        found = sort_by_family(path, files, format)
        name = path.absolute().name
        if "corefer" in found:
            parts = list(map(read_jsonl, found["corefer"]))
            corpus = merge(parts, parts[0].name if len(parts) == 1 else name)
        else:
            corpus = replace(with_splits(_read(path, files, found, format, side), files), name=name)
    limits = current_limits()
    for document in corpus.documents:  # skipping one would change every score
        if len(document.text) > limits.document_characters:
            raise limits.too_long().at(f"{path}, document {document.id}")
    return corpus


def _read(
    path: Path,
    files: list[File],
    found: dict[Format, list[File]],
    format: Format | None,
    side: Side | None,
) -> Corpus:
    listed = found.get("mention-json", [])
    if "conll" in found:
        corpus = _read_conll(path, found["conll"], format)
        if not listed:
            return corpus
        return add_details(corpus, read_mention_json(listed, "key"), str(path))
    if "parquet" in found:
        return read_parquet(with_partner(path, found["parquet"]), listed, side)
    ((family, members),) = found.items()
    if family == "ecbplus":
        return read_ecbplus(members, find_validated(path, files))
    if family == "jsonlines":
        asked: Side | None = "key" if format == "jsonlines" else None
        return read_jsonlines(members, side or asked, predicted=format == "jsonlines-predicted")
    if family in _READERS_BY_SIDE:
        return _READERS_BY_SIDE[family](members, side)
    return _READERS[family](members)


def _read_conll(path: Path, files: list[File], format: Format | None) -> Corpus:
    blocks = []
    dialects: dict[Format, File] = {}
    for file in files:
        if not (file_blocks := list(read_blocks(file))):
            raise unknown_format(Path(file.place), [file], format)
        dialect = format or next(name for name, (fits, _) in _DIALECTS.items() if fits(file_blocks))
        if format is None and dialect == "conll":
            dialect = _damaged_dialect(file_blocks) or dialect
        dialects.setdefault(dialect, file)
        blocks += file_blocks
    if len(dialects) > 1:
        raise mixed_formats(path, dialects)
    homes: dict[str, File] = {}
    for block in blocks:
        if (home := homes.setdefault(block.id, block.file)) is not block.file:
            raise InputError(
                block.file.place,
                f"the document {block.id} is also in {home.place}",
                "Name one of the two files, not their folder",
            )
    is_parted = "conll" in dialects and is_cattan(blocks)
    corpus = read_cattan(blocks) if is_parted else _DIALECTS[next(iter(dialects))][1](blocks)
    marks = joined_marks([block.mark for block in blocks])
    return replace(corpus, metadata={**corpus.metadata, **marks}) if marks else corpus


def _damaged_dialect(blocks: list[Block]) -> Format | None:
    """Where a spreadsheet wrote 1 as 1.0, the dialect's own reader should name the row.

    As plain CoNLL the file would be read without complaint, but at another level.
    """
    for block in blocks[:1]:
        if block.rows and any(map(_DECIMAL.fullmatch, block.rows[0].fields[1:3])):
            if block.width == 5 and block.name.count("/") == 2:
                return "unified"
            if block.width == 7:
                return "cerec"
    return None
