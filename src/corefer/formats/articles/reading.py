"""Files of articles to documents. What can't be read is skipped, and listed in one warning."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefer.corpus import Corpus, Document, Source
from corefer.exceptions import InputError, counted, listing, warn
from corefer.formats.articles import markdown, tables
from corefer.formats.articles.exports import exported_articles
from corefer.formats.articles.forms import Form, form_of
from corefer.formats.articles.pages import declared_charset, read_page
from corefer.formats.articles.walking import Found, walk
from corefer.mail.sources import streams
from corefer.text.decoding import decode
from corefer.text.limits import Limits, RefusedError, current_limits

_BYTES_A_CHARACTER = 8  # at most, with a page's markup
_LISTED = 10  # places for each reason
_SETTING = re.compile(r"COREFER_MAX_\w+")
_CHOICES = "Save it as .txt, .md, .html, .csv, .tsv, .json or .jsonl"
_NO_ARTICLES: dict[Form, tuple[str, str]] = {
    "binary": ("it is no text file", _CHOICES),
    "other": ("its suffix is no article's", _CHOICES),
    "note": ("it describes the folder", "Name the file itself to read it"),
    "mail": ("it is mail", "Resolve it apart from the articles"),
    "corpus": ("it looks like an annotated corpus", "Resolve it apart from the articles"),
}
_Items = Iterator[Document | InputError]


def read_articles(
    path: Path | Sequence[Path], *, text_column: str | None = None, skipped: list[str] | None = None
) -> Corpus:
    """Read the articles in one or more files, folders or archives, as untokenised documents.

    A file's id is its path within the input, without the suffix. A row's is in its id column, or
    else it is the file's with the row's number. What is left out is added to `skipped`.
    """
    paths = [path] if isinstance(path, Path) else list(path)
    reader = _Reader(text_column, current_limits(), has_many_inputs=len(paths) > 1)
    items = [item for each in paths for found in walk(each) for item in reader.read(found)]
    documents = _kept(items, listing(map(str, paths)), skipped)
    name = listing((Path(os.path.abspath(each)).name for each in paths), 3)  # noqa: PTH100
    return Corpus(tuple(_with_distinct_ids(documents)), name=name)


def without_long(documents: Iterable[Document], skipped: list[str] | None = None) -> list[Document]:
    """Treat texts that come from no file as those that do: one over the limit is skipped."""
    limits = current_limits()
    return _kept([_unless_long(d, f"document {d.id}", limits) for d in documents], "input", skipped)


def _unless_long(document: Document, place: str, limits: Limits) -> Document | InputError:
    is_long = len(document.text) > limits.document_characters
    return limits.too_long().at(place) if is_long else document


def _kept(
    items: list[Document | InputError], place: str, account: list[str] | None
) -> list[Document]:
    documents = [item for item in items if isinstance(item, Document)]
    skipped = [item for item in items if isinstance(item, InputError)]
    if not documents:
        raise _nothing_read(place, skipped)
    if skipped:
        warn(f"skipped {counted(len(skipped), 'item')}. {_by_reason(skipped)}.")
    if account is not None:
        account += (f"{error.place} ({error.cause})" for error in skipped)
    return documents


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
        text = self._text(found, form)
        parts = found.name.with_name(_stem(found)).parts
        id = "/".join(parts if found.is_sole or self.has_many_inputs else parts[1:])
        source = Source(file=file)
        if not text.strip():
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
        is_table = form in ("csv", "json")
        data = bytearray()
        most = _BYTES_A_CHARACTER * max(
            self.limits.document_characters, Limits().document_characters
        )
        try:
            for chunk in found.chunks:
                data += chunk
                if not is_table and len(data) > most:
                    break
            else:
                charset = declared_charset(found.opening) if form == "html" else ""
                return decode(bytes(data), charset)
        except streams.DAMAGE as error:
            raise RefusedError(streams.reason_for(error)) from None
        raise self.limits.too_long()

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
    return ". ".join(f"{listing(own, _LISTED)}: {cause}" for cause, own in places.items())


def _with_distinct_ids(documents: Sequence[Document]) -> Iterable[Document]:
    """A repeated id gets `-2`, `-3` and so on, and never one that another document has."""
    taken = {document.id for document in documents}
    repeats: dict[str, int] = {}
    for document in documents:
        id = document.id
        if id in repeats:
            while id in taken:
                repeats[document.id] += 1
                id = f"{document.id}-{repeats[document.id]}"
            taken.add(id)
            yield replace(document, id=id)
        else:
            repeats[id] = 1
            yield document
