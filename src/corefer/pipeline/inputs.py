"""What `corefer.resolve` takes besides corpora: texts, files of articles, and mailboxes."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from corefer.corpus import Corpus, Document
from corefer.datasets import EXAMPLES, is_dataset
from corefer.datasets.sources import Input
from corefer.exceptions import UsageError, check_choice, listing, warn
from corefer.formats import Format
from corefer.formats.articles import input_kind
from corefer.formats.articles.reading import without_long

Resolvable = Input | Document
"""A corpus, a document, a text, or the name of a corpus, a mailbox or articles."""

InputFormat = Literal[Format, "articles", "mail"]

_SUFFIX = r"\.(?i:txt|md|html?|csv|jsonl?|mbox|zip|[po]st|msg|eml|pdf|docx|rtf)"
_PATH = re.compile(rf"\S*[/\\]\S*|\S+\.[A-Za-z]\w{{0,7}}|.{{1,250}}{_SUFFIX}")
_FILE = re.compile(rf"[^\s:]+{_SUFFIX}")


def sort_inputs(inputs: Resolvable | Iterable[Resolvable], skipped: list[str]) -> list[Input]:
    """Gather the texts and documents into a corpus. What is left are corpora and names."""
    if isinstance(inputs, str | os.PathLike | Corpus | Document) or not isinstance(
        inputs, Iterable
    ):
        listed = [inputs]
        are_texts = isinstance(inputs, str) and " " in inputs and not _is_name(inputs)
    else:
        listed = list(inputs)
        are_texts = any(isinstance(item, str) and not _is_name(item) for item in listed)
    if not listed:
        raise UsageError("input", "the list is empty", "Give at least one text, path or corpus")
    documents = []
    rest: list[Input] = []
    for number, item in enumerate(listed):
        if isinstance(item, Document):
            documents.append(item)
        elif are_texts and isinstance(item, str) and not (_PATH.fullmatch(item) and _exists(item)):
            documents.append(Document(str(number), item))
        else:
            rest.append(item)
    if paths := [item.text for item in documents if _FILE.fullmatch(item.text[:999])]:
        warn(f"taken as text, since there is no such file: {listing(paths)}.")
    if not documents:
        return rest
    return [Corpus(tuple(without_long(documents, skipped)), name="texts"), *rest]


def as_name(name: str) -> str | Path:
    """A name in a form that is never taken for a text."""
    if not name:
        raise UsageError("input", "'' is no path or corpus", "Name a file or folder")
    return name if name in EXAMPLES or is_dataset(name) else Path(name)


def _is_name(text: str) -> bool:
    """A path that is mistyped must not be resolved as a text."""
    return (
        text in EXAMPLES or is_dataset(text) or _exists(text) or bool(_PATH.fullmatch(text[:999]))
    )


def _exists(text: str) -> bool:
    return "\0" not in text and os.path.lexists(text)


class Kinds(NamedTuple):
    corpora: list[Input]
    articles: list[Path]
    mail: list[Path]


def by_kind(sources: list[Input], format: InputFormat | None, text_column: str | None) -> Kinds:
    check_choice("format", format, InputFormat)
    kinds = Kinds([], [], [])
    for source in sources:
        if isinstance(source, Corpus) or not _exists(str(source)):
            kind = "corpus"
        elif format:
            kind = format if format in ("articles", "mail") else "corpus"
        else:
            kind = "articles" if text_column else input_kind(Path(source))
        if kind == "corpus":
            kinds.corpora.append(source)
        else:
            (kinds.mail if kind == "mail" else kinds.articles).append(Path(str(source)))
    return kinds
