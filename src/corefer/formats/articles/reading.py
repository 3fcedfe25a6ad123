"""Files of articles to documents. What can't be read is skipped, and listed in one warning."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from corefer.corpus import Document, Source
from corefer.exceptions import InputError, counted, listing, warn
from corefer.formats.articles import markdown
from corefer.formats.articles.exports import exported_articles
from corefer.formats.articles.forms import Form, form_of
from corefer.formats.articles.pages import declared_charset, read_page
from corefer.formats.articles.walking import Found, walk
from corefer.mail.sources import streams
from corefer.text import tables
from corefer.text.decoding import decode
from corefer.text.limits import Limits, RefusedError, current_limits
from corefer.text.office import extract, office_format

_BYTES_A_CHARACTER = 8  # at most, with a page's markup
_LISTED = 10  # places for each reason
_SETTING = re.compile(r"COREFER_MAX_\w+")
_CHOICES = "Save it as .txt, .md, .html, .pdf, .docx, .rtf, .csv, .tsv, .json or .jsonl"
_NO_ARTICLES: dict[Form, tuple[str, str]] = {
    "binary": ("it is no text file", _CHOICES),
    "other": ("its suffix is no article's", _CHOICES),
    "note": ("it describes the folder", "Name the file itself to read it"),
    "mail": ("it is mail", "Resolve it apart from the articles"),
    "corpus": ("it looks like an annotated corpus", "Resolve it apart from the articles"),
}
_Items = Iterator[Document | InputError]


def stream_articles(
    paths: Sequence[Path], text_column: str | None, skipped: list[str] | None
) -> Iterator[Document]:
    """The articles in files, folders or archives, one at a time, as untokenised documents.

    A file's id is its path within the input, without the suffix. A row's is in its id column, or
    else it is the file's with the row's number. Ids may repeat. What is left out is added to
    `skipped`.
    """
    reader = _Reader(text_column, current_limits(), has_many_inputs=len(paths) > 1)
    items = (item for path in paths for found in walk(path) for item in reader.read(found))
    return _kept(items, listing(map(str, paths)), skipped)


def name_of_articles(paths: Sequence[Path]) -> str:
    return listing((Path(os.path.abspath(path)).name for path in paths), 3)  # noqa: PTH100


def without_long(documents: Iterable[Document], skipped: list[str] | None = None) -> list[Document]:
    """Treat texts that come from no file as those that do: one over the limit is skipped."""
    limits = current_limits()
    items = (_unless_long(document, f"document {document.id}", limits) for document in documents)
    return list(_kept(items, "input", skipped))


def _unless_long(document: Document, place: str, limits: Limits) -> Document | InputError:
    is_long = len(document.text) > limits.document_characters
    return limits.too_long().at(place) if is_long else document


def _kept(
    items: Iterable[Document | InputError], place: str, account: list[str] | None
) -> Iterator[Document]:
    skipped, is_empty = [], True
    for item in items:
        if isinstance(item, InputError):
            skipped.append(item)
        else:
            is_empty = False
            yield item
    if is_empty:
        raise _nothing_read(place, skipped)
    if skipped:
        warn(f"skipped {counted(len(skipped), 'item')}. {_by_reason(skipped)}.")
    if account is not None:
        account += (f"{error.place} ({error.cause})" for error in skipped)


@dataclass(frozen=True)
class _Reader:
    text_column: str | None
    limits: Limits
    has_many_inputs: bool

    def read(self, found: Found) -> _Items:
        file = str(found.name)
        try:
            for item in self._items(found, file):
                yield _unless_long(item, file, self.limits) if isinstance(item, Document) else item
        except InputError as error:
            yield error
        except RefusedError as error:
            yield error.at(file)

    def _items(self, found: Found, file: str) -> _Items:
        if found.problem:
            raise RefusedError(found.problem)
        form = form_of(found, self.text_column)
        if form in ("mail", "corpus") and found.is_sole and not self.has_many_inputs:
            form = "json" if found.opening.lstrip().startswith((b"{", b"[")) else "text"
        if form in _NO_ARTICLES:
            raise InputError(file, *_NO_ARTICLES[form])
        parts = found.name.with_name(_stem(found)).parts
        id = "/".join(parts if found.is_sole or self.has_many_inputs else parts[1:])
        source = Source(file=file)
        if format := office_format(found.opening, found.name.name):
            data = _whole(found, self.limits.message_bytes, self.limits.too_large("file"))
            read = extract(data, format, self.limits)
            whole = Document(id, read.text, source=source, metadata=read.metadata)
            yield from _exported(read.text, file, id, has_offsets=False) or [whole]
        elif not (text := self._text(found, form)).strip():
            yield Document(id, text, source=source)
        elif form == "text":
            yield from _exported(text, file, id) or [Document(id, text, source=source)]
        elif form == "markdown":
            self.limits.check_length(len(text))
            metadata, start = markdown.front_matter(text)
            prose = markdown.prose_ranges(text, start)
            yield Document(id, text, annotated=prose, source=source, metadata=metadata)
        elif form == "html":
            text, stated = read_page(text)
            if not text.strip():
                raise InputError(file, "the page shows no article", "Save it as text in a browser")
            whole = Document(id, text, source=source, metadata=stated)
            yield from _exported(text, file, id, has_offsets=False) or [whole]
        else:
            rows = tables.csv_rows if form == "csv" else tables.json_rows
            yield from self._table(list(rows(text, file, self.text_column)), file, id)

    def _text(self, found: Found, form: Form) -> str:
        most = _BYTES_A_CHARACTER * max(
            self.limits.document_characters, Limits().document_characters
        )
        data = _whole(found, None if form in ("csv", "json") else most, self.limits.too_long())
        return decode(data, declared_charset(found.opening) if form == "html" else "")

    def _table(self, rows: list[tables.Row], file: str, stem: str) -> _Items:
        if not rows:
            raise InputError(file, "it has no rows", "Write a header, then a row for each article")
        whole = [row.cells for row in rows if isinstance(row.cells, dict)]
        column = tables.text_column_of(whole, file, self.text_column) if whole else ""
        id_column = tables.id_column_of(whole, column)
        for number, (place, where, cells) in enumerate(rows, 1):
            if isinstance(cells, RefusedError):
                yield cells.at(place)
            elif isinstance(cells, str):
                yield InputError(place, cells, "Correct the row")
            elif not isinstance(text := cells.get(column), str) or not text.strip():
                yield InputError(place, f"it has no text in {column!r}", "Correct the row")
            elif len(text) > self.limits.document_characters:
                yield self.limits.too_long().at(place)
            else:
                rest = {k: v for k, v in cells.items() if k != column and v not in (None, "")}
                id = " ".join(str(rest.pop(id_column, "")).split()) if id_column else ""
                source = Source(file=file, range=where)
                yield Document(id or f"{stem}-{number}", text, source=source, metadata=rest)


def _whole(found: Found, most: int | None, refusal: RefusedError) -> bytes:
    """A file's bytes. If it has more than `most`, the `refusal` is raised."""
    data = bytearray()
    try:
        for chunk in found.chunks:
            data += chunk
            if most and len(data) > most:
                raise refusal
    except streams.DAMAGE as error:
        raise RefusedError(streams.reason_for(error)) from None
    return bytes(data)


def _exported(text: str, file: str, stem: str, *, has_offsets: bool = True) -> list[Document]:
    """The articles of a news database's export. `has_offsets` is whether `text` is the file's."""
    return [
        Document(
            f"{stem}-{number}",
            article.text,
            source=Source(file=file, range=article.range if has_offsets else None),
            metadata=article.metadata,
        )
        for number, article in enumerate(exported_articles(text), 1)
    ]


def _stem(found: Found) -> str:
    """The name without its suffix. In `report.001` the number is what tells files apart."""
    return found.name.stem if found.suffix[1:].isalpha() else found.name.name


def _nothing_read(place: str, skipped: list[InputError]) -> InputError:
    if len(skipped) == 1:
        return skipped[0]
    if not skipped:
        return InputError(place, "it holds no files", "Check the path")
    cause = f"it holds no article that can be read. {_by_reason(skipped)}"
    return InputError(place, cause, skipped[0].remedy)


def _by_reason(skipped: list[InputError]) -> str:
    places = defaultdict(list)
    for error in skipped:
        setting = _SETTING.search(error.remedy)
        places[f"{error.cause} ({setting[0]})" if setting else error.cause].append(
            error.place.replace(", ", " ")
        )
    return ". ".join(f"{listing(names, _LISTED)}: {cause}" for cause, names in places.items())


def distinct_ids(ids: Sequence[str]) -> list[str]:
    """A repeated id gets `-2`, `-3` and so on, and never one that another document has."""
    taken, distinct = set(ids), []
    repeats: dict[str, int] = {}
    for given in ids:
        id = given
        while given in repeats and id in taken:
            repeats[given] += 1
            id = f"{given}-{repeats[given]}"
        repeats.setdefault(given, 1)
        taken.add(id)
        distinct.append(id)
    return distinct
