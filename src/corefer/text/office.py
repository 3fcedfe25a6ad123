"""The text of PDF, DOCX and RTF files, within the limits on size and expansion."""

import logging
import re
import unicodedata
import zipfile
from dataclasses import fields
from io import BytesIO
from typing import Literal, NamedTuple

from corefer.text.decoding import unify_newlines
from corefer.text.limits import Limits, RefusedError

OfficeFormat = Literal["PDF", "DOCX", "RTF"]

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
"""The start of an Outlook .msg, an old Office file, and a DOCX that has a password."""

_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?[\s\0]*+%PDF-")
_RTF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\{\\rtf")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_NOTE_MARK = re.compile(r'<a href="#(?:foot|end)note-[^<>]*+>[^<>]*+</a>')
_LOCKED = "it is encrypted; save a copy without its password"


class Extracted(NamedTuple):
    """`textless_pages` are the numbers of a PDF's pages that are blank or only pictures."""

    text: str
    textless_pages: tuple[int, ...] = ()

    @property
    def metadata(self) -> dict[str, list[int]]:
        return {"pages_without_text": list(self.textless_pages)} if self.textless_pages else {}


def office_format(opening: bytes, name: str) -> OfficeFormat | None:
    """By a file's first bytes. Other zips and compound files start like a DOCX, so there the
    name decides."""
    name = name.lower()
    if _PDF_START.match(opening) or (name.endswith(".pdf") and b"%PDF-" in opening[:1024]):
        return "PDF"
    if _RTF_START.match(opening):
        return "RTF"
    is_word = name.endswith((".docx", ".docm")) and opening.startswith((b"PK", COMPOUND_FILE))
    return "DOCX" if is_word else None


def extract(data: bytes, format: OfficeFormat, limits: Limits) -> Extracted:
    """A file's text. One that has none, is damaged or is over a limit raises `RefusedError`."""
    try:
        if format == "PDF":
            text, textless = _pdf(data, limits)
        else:
            text, textless = _docx_text(data, limits) if format == "DOCX" else rtf_text(data), ()
    except RefusedError:
        raise
    except RecursionError:
        raise limits.too_deep("elements") from None
    except Exception:  # on a damaged file, the libraries raise errors of every type
        raise RefusedError(f"it is a damaged {format} file; get a new copy") from None
    text = unify_newlines(_without_surrogates(text)).replace("\0", "").strip()
    if not text:
        raise RefusedError("it has no text, and may be a scan; run OCR on it first")
    limits.check_length(len(text))
    return Extracted(f"{text}\n", textless)


def rtf_text(data: bytes) -> str:
    """The text that an RTF document shows, without the targets of its links."""
    from striprtf.striprtf import rtf_to_text

    # The library would add each target, with all that stands before the line's last quotation mark.
    source = data.decode("cp1252", "replace").replace("\\fldinst{", "\\fldinst {")
    try:
        return _without_surrogates(rtf_to_text(source[source.find("{") :], errors="replace"))
    except (ValueError, LookupError, TypeError, OverflowError):
        raise RefusedError("its RTF text is damaged; get a new copy") from None


def _without_surrogates(text: str) -> str:
    """RTF and PDF write an emoji as two UTF-16 surrogates."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _pdf(data: bytes, limits: Limits) -> Extracted:
    import pypdf

    if not (logger := logging.getLogger("pypdf")).handlers:  # it reports each flaw that it mends
        logger.addHandler(logging.NullHandler())
    allowance, usual = limits.allowance(len(data)), pypdf.get_configuration()
    caps = {
        field.name: min(allowance, getattr(usual, field.name))
        for field in fields(usual)
        if field.name.endswith("maximum_output_length")
    }
    pages: list[str] = []
    characters = 0
    try:
        with pypdf.apply_configuration(usual.with_overwrites(**caps)):
            for page in pypdf.PdfReader(BytesIO(data)).pages:
                contents = page.get_contents()
                allowance -= 0 if contents is None else len(contents.get_data())
                if allowance < 0:
                    raise limits.too_packed()
                pages.append(page.extract_text().strip())
                limits.check_length(characters := characters + len(pages[-1]))
    except pypdf.errors.FileNotDecryptedError:
        raise RefusedError(_LOCKED) from None
    except pypdf.errors.LimitReachedError:
        raise limits.too_packed() from None
    text = "\n\n".join(filter(None, pages))
    return Extracted(
        _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text),
        tuple(number for number, page in enumerate(pages, 1) if not page),
    )


def _docx_text(data: bytes, limits: Limits) -> str:
    """Paragraphs, tables, text boxes and notes, as they read with all tracked changes accepted."""
    import mammoth

    from corefer.text.html import parse_html, unmarked_text

    if data.startswith(COMPOUND_FILE):
        raise RefusedError("it is encrypted, or in Word's old format; save it as an open .docx")
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.allowance(len(data)):
            raise limits.too_packed()
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # Word writes no other, and those unpack without bound
            if member.file_size > limits.message_bytes:
                raise limits.too_large("file")
            with archive.open(member) as part:
                xml = part.read(member.file_size).replace(b"\0", b"")  # it may be in UTF-16
            if xml.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<") and not (
                member.filename.lower().endswith(".svg")
            ):
                limits.check_entities(xml.decode("latin-1"))
    page = mammoth.convert_to_html(
        BytesIO(data), include_embedded_style_map=False, convert_image=lambda _: []
    ).value
    body = parse_html(_NOTE_MARK.sub("", page), limits).body
    return "" if body is None else unmarked_text(body, lambda _: True)
