"""What one file is, from its first bytes and, where those leave it open, its suffix."""

import re
from io import BytesIO
from typing import Literal

from corefer.formats.articles.walking import Found
from corefer.formats.detection import family_of
from corefer.formats.ecbplus_sentences import is_sentence_list
from corefer.formats.json_records import has_keys
from corefer.mail.sources import kinds, mbox, msg, pst
from corefer.mail.sources.raw import starts_with_header
from corefer.mail.sources.side_files import is_note
from corefer.text.files import File
from corefer.text.html import looks_like_html
from corefer.text.office import office_format
from corefer.text.tables import has_text_column

ArticleForm = Literal["text", "markdown", "html", "json", "csv", "office"]
Form = Literal[ArticleForm, "corpus", "mail", "note", "binary", "other"]

_SUFFIXES: dict[Form, str] = {
    "text": ".txt .text .story",
    "markdown": ".md .markdown .mdx",
    "html": ".html .htm .xhtml .shtml",
    "json": ".json .jsonl .ndjson",
    "csv": ".csv .tsv .tab",
    "mail": ".eml .emlx .mbox .mbx .msg .pst .ost",
}
_BY_SUFFIX = {suffix: form for form, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_CORPUS_ENDINGS = ("conll", ".conllu", ".jsonlines", ".parquet", ".xml", ".key", ".response")
_A_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_CONLL_ROW = re.compile(r"[ \t](?:[-_]|[(|]*+\d++\)[()|\d]*+|\(\d[()|\d]*+)[ \t]*+$")
_COREFER_RECORD = re.compile(r'\s*+\{"type": ?"(?:document", ?"id|chain", ?"label)"')
_GLANCE = 1 << 13  # bytes


def form_of(found: Found, text_column: str | None = None) -> Form:
    named = _BY_SUFFIX.get(found.suffix)
    if (is_note(found.name.name) or found.name.stem.lower() == "splits") and not found.is_sole:
        return "note"
    if named == "mail" or pst.is_store(found.opening) or msg.is_msg(found.opening, ""):
        return "mail"
    if office_format(found.opening, found.name.name):
        return "office"
    if found.name.name.lower().endswith(_CORPUS_ENDINGS) or found.opening.startswith(b"PAR1"):
        return "corpus"
    file = File(str(found.name), found.name, lambda: BytesIO(found.opening))
    opening = file.opening.encode()
    if named != "markdown" and _is_stored_mail(opening, found.name.name):
        return "mail"
    if kinds.foreign_kind(found.opening) or _is_binary(found.opening, opening):
        return "binary"
    if named in ("markdown", "html"):
        return named
    is_json = named == "json" or bool(_JSON.match(file.opening))
    if not is_json and has_text_column(file.opening, text_column, anywhere=named == "csv"):
        return "csv"
    if _is_corpus(file, is_json):
        return "corpus"
    if is_json:
        return "json"
    if not named and _A_SUFFIX.fullmatch(found.suffix) and not found.is_sole:
        return "other"
    return "html" if not named and looks_like_html(file.opening) else named or "text"


def _is_stored_mail(opening: bytes, name: str) -> bool:
    return (
        mbox.is_mbox(opening) or starts_with_header(opening) or mbox.is_headless_mbox(opening, name)
    )


def _is_binary(raw: bytes, decoded: bytes) -> bool:
    """Whether a file isn't text. UTF-16 is full of zero bytes, so it is judged once decoded."""
    return kinds.is_binary(decoded[:_GLANCE]) or raw.startswith((b"\xff\xd8\xff", b"\x89PNG"))


def _is_corpus(file: File, is_json: bool) -> bool:
    """Whether a file is an annotated corpus, even a damaged one that its reader will refuse."""
    if is_json:
        if family_of(file) == "jsonlines":  # a table of articles may count their `sentences`
            return has_keys(file, "(?:doc_key|clusters)") or not has_keys(file, "text")
        return bool(family_of(file)) or bool(_COREFER_RECORD.match(file.opening))
    if family_of(file) or is_sentence_list(file) or "code_mention" in file.opening[:500]:
        return True
    rows = [line for line in file.opening[:_GLANCE].split("\n") if line.strip()]
    return 4 * sum(bool(_CONLL_ROW.search(row[-60:])) for row in rows) > 3 * len(rows) > 3
