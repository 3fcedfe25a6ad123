"""Telling the format of each file from its content."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Literal, get_args

from corefer.exceptions import InputError, listing, warn
from corefer.formats.barhom import is_barhom
from corefer.formats.conll.blocks import has_blocks
from corefer.formats.conllu.rows import is_conllu
from corefer.formats.ecbplus import is_ecbplus
from corefer.formats.ecbplus_sentences import is_sentence_list
from corefer.formats.gap import is_gap
from corefer.formats.jsonl import is_jsonl
from corefer.formats.jsonlines import is_jsonlines
from corefer.formats.meantime import is_meantime
from corefer.formats.mention_json import is_mention_json
from corefer.formats.parquet import is_parquet
from corefer.formats.scico import is_scico
from corefer.formats.wec import is_wec
from corefer.text.files import File

Format = Literal[
    "corefer",
    "conll",
    "conllu",
    "unified",
    "cerec",
    "email-seed",
    "jsonlines",
    "jsonlines-predicted",
    "mention-json",
    "parquet",
    "ecbplus",
    "barhom",
    "wec",
    "meantime",
    "gap",
    "scico",
]

_FAMILIES: dict[Format, Callable[[File], bool]] = {
    "parquet": is_parquet,
    "corefer": is_jsonl,
    "scico": is_scico,
    "jsonlines": is_jsonlines,
    "wec": is_wec,
    "barhom": is_barhom,
    "mention-json": is_mention_json,
    "ecbplus": is_ecbplus,
    "meantime": is_meantime,
    "gap": is_gap,
    "conll": lambda file: has_blocks(file.opening),
    "conllu": is_conllu,
}
_FAMILY_OF: dict[Format, Format] = {
    "unified": "conll",
    "cerec": "conll",
    "email-seed": "conll",
    "jsonlines-predicted": "jsonlines",
}
_CORPUS_SUFFIXES = (
    "conll",
    ".conllu",
    ".json",
    ".jsonl",
    ".jsonlines",
    ".parquet",
    ".xml",
    ".key",
    ".response",
    "corpus.txt",
)


def family_of(file: File) -> Format | None:
    return next((name for name, fits in _FAMILIES.items() if fits(file)), None)


def sort_by_family(
    path: Path, files: list[File], format: Format | None
) -> dict[Format, list[File]]:
    wanted = format and _FAMILY_OF.get(format, format)
    found = defaultdict(list)
    passed_over = []
    for file in files:
        family = family_of(file)
        if wanted and len(files) == 1 and file.opening.strip():
            family = wanted
        if family is None and len(files) > 1 and file.opening.strip() == "[]":
            continue  # uCDCR's list of events, in a corpus of entities
        if family is None and file.name.name.lower().endswith(_CORPUS_SUFFIXES):
            passed_over.append(file)
        elif family and wanted in (None, family):
            found[family].append(file)
    if not found:
        raise unknown_format(path, files, format)
    if len(found) > 1 and found.keys() - {"mention-json"} not in ({"conll"}, {"parquet"}):
        raise mixed_formats(path, {family: members[0] for family, members in found.items()})
    if passed_over:
        names = listing(str(file.name) for file in passed_over)
        warn(f"{path}: left out what is empty or in no known format: {names}.")
    return dict(found)


def mixed_formats(path: Path, examples: dict[Format, File]) -> InputError:
    found = ", ".join(f"{file.name.name} is {format}" for format, file in examples.items())
    return InputError(
        str(path),
        f"it holds several formats ({found})",
        "Name one file of them, or choose with --format",
    )


def unknown_format(path: Path, files: list[File], format: Format | None) -> InputError:
    place = str(path)
    if not any(file.opening.strip() for file in files):
        return InputError(place, "it is empty", "Check the step that should have written it")
    if any(map(is_sentence_list, files)):
        return InputError(
            place,
            "this is the sentence list of ECB+, without the documents",
            "Put ECB+.zip next to it, and name their folder",
        )
    if any("code_mention" in file.opening[:500] for file in files):
        return InputError(
            place,
            "this table of NewsWCL50 annotations doesn't hold the articles' text",
            "Use NewsWCL50.conll, from github.com/anastasia-zhukova/Diverse_CDCR_datasets",
        )
    return InputError(
        place,
        f"it has nothing in the format {format}" if format else "its format is unknown",
        f"Use one of: {', '.join(get_args(Format))}."
        " A CoNLL file needs `#begin document NAME` before its tokens",
    )
