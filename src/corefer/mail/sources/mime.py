"""One stored email to its decoded fields, its text and the names of its attachments."""

import mimetypes
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from corefer.mail.sources.alternatives import fuller, is_stub, lines_lacking, may_say_more
from corefer.mail.sources.fields import decode_value, is_stored
from corefer.mail.sources.invitations import invitation_texts
from corefer.mail.sources.journals import journaled, unnamed_recipients
from corefer.mail.sources.mapi import as_mime, no_email
from corefer.mail.sources.msg import is_msg, read_msg
from corefer.mail.sources.outlook import rtf_body, tnef_body
from corefer.mail.sources.parts import Part, parse
from corefer.mail.sources.smime import EncryptedError, unwrap_smime
from corefer.mail.sources.transfer import unflow
from corefer.text.decoding import decode_text, unify_newlines
from corefer.text.limits import Limits, RefusedError

_FORWARD = "---------- Forwarded message ----------"
_FORWARDED_FIELDS = ("From", "Date", "Subject", "To", "Cc", "Bcc")
_RECIPIENT_FIELDS = ("to", "cc", "bcc")
_MAILBOX_FIELDS = ("x-gmail-labels", "x-gm-thrid", "x-mozilla-status")
_MESSAGES = ("message/rfc822", "message/global", "message/news")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "pgp-encrypted")
_NO_PROSE = ("/rfc822-headers", "vcard", "/directory", "amp-html", "/watch-html", "/css")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,200}?charset=[\"']?([\w-]+)", re.IGNORECASE)
_PAGE_START = re.compile(rb"\s*+<(?:!doctype\s++)?html[\s>]", re.IGNORECASE)
_LINK = re.compile(rb"href=[\"']?([^\s\"'<>]++)", re.IGNORECASE)
_PGP_MESSAGE = re.compile(r"\s*+-----BEGIN PGP MESSAGE-----")
_OPENING = 8192  # bytes by which an attached email is known


@dataclass(slots=True)
class Content:
    """`checksums` stand for what the text doesn't show: attachments and the targets of links.

    `files` are the names and parts of the attachments whose content the email holds.
    """

    headers: tuple[tuple[str, str], ...] = ()
    body: str = ""
    attachments: list[str] = field(default_factory=list)
    checksums: set[int] = field(default_factory=set)
    files: list[tuple[str, Part]] = field(default_factory=list)


def decode_email(data: bytes, limits: Limits, depth: int = 0) -> Content:
    """A journal report gives the email that it reports."""
    root = parse(data, limits, depth)
    if report := journaled(root):
        content = _reported(root, *report)
        if content.headers:
            return content
    content = Content(headers=_headers(root))
    content.body = _Reader(content).body(root)
    return content


def html_text(data: bytes, charset: str, limits: Limits) -> str:
    from corefer.text.html import html_to_text

    return html_to_text(_page(data, charset), limits)


def _page(data: bytes, charset: str) -> str:
    if not charset and (meta := _META_CHARSET.search(data, 0, 4096)):
        charset = meta[1].decode()
    return unify_newlines(decode_text(data, charset))


def _headers(part: Part) -> tuple[tuple[str, str], ...]:
    charset = part.parameter("charset")
    return tuple([(name, decode_value(name, value, charset)) for name, value in part.fields])


def _reported(report: Part, envelope: Part, email: Part) -> Content:
    content = decode_email(email.decoded(), report.limits, email.depth)
    if content.headers:
        named = " ".join(v for name, v in content.headers if name.lower() in _RECIPIENT_FIELDS)
        if blind := unnamed_recipients(_plain(envelope, envelope.decoded()), named):
            content.headers += (("Bcc", ", ".join(blind)),)
        content.headers += tuple(f for f in _headers(report) if f[0].lower() in _MAILBOX_FIELDS)
    return content


@dataclass
class _Reader:
    """It gives the text of parts, and lists what else they hold in `content`.

    Invitations and Outlook's own forms of the body mostly repeat the text, so they are read last.
    """

    content: Content
    has_text: bool = False
    invitations: list[Part] = field(default_factory=list)
    outlook_bodies: list[Part] = field(default_factory=list)

    def body(self, root: Part) -> str:
        text = self._read(root)
        if _PGP_MESSAGE.match(text) and text.rstrip().endswith("-----END PGP MESSAGE-----"):
            raise EncryptedError("PGP")
        for part in self.outlook_bodies:
            if is_stub(text):
                text = fuller(text, _outlook_text(part))
        for part in self.invitations:
            if not (part.is_attachment and text.strip()) or part.parameter("method"):
                subject = next((v for n, v in self.content.headers if n.lower() == "subject"), "")
                written = invitation_texts(_plain(part, part.decoded()))
                known = f"{subject}\n{text}" if text.strip() else ""
                text = _joined(
                    [text, *(w for w in written if not known or lines_lacking(w, known))]
                )
        return text

    def _read(self, part: Part) -> str:
        kind, name = part.get_content_type(), part.file_name
        if kind.startswith("multipart/"):
            return self._multipart(part)
        if email := _attached_msg(part):
            return self._forwarded(part, email)
        if kind in _MESSAGES or _is_attached_email(part):
            return self._forwarded(part, part.decoded())
        if kind.endswith(_SIGNATURES):
            return ""
        if _is_smime(part) and not self.has_text:
            entity = unwrap_smime(part.decoded(), part.parameter("smime-type"), part.limits)
            return self._read(parse(entity, part.limits, part.depth + 1))
        if name.lower().endswith(".rpmsg") or "rpmsg" in kind:
            raise EncryptedError("Microsoft's rights management")
        is_attached = part.is_attachment or bool(name and self.has_text)
        if kind.endswith("/rtf") and (name.lower() == "rtf-body.rtf" or not (name or is_attached)):
            self.outlook_bodies.append(part)
            return ""
        if kind.endswith("ms-tnef") or name.lower() == "winmail.dat":
            self.outlook_bodies.append(part)
        elif kind in ("text/calendar", "application/ics") or name.lower().endswith(".ics"):
            self.invitations.append(part)
            if not (name or is_attached):
                return ""
        elif _is_prose(part) and not is_attached:
            return self._text(part)
        self.content.attachments.append(name or f"unnamed{_extension(kind)}")
        if data := part.encoded().translate(None, b"\r\n"):
            self.content.checksums.add(zlib.crc32(data))
            self.content.files.append((self.content.attachments[-1], part))
        return ""

    def _text(self, part: Part) -> str:
        data, charset = part.decoded(), part.parameter("charset")
        text = None
        if part.get_content_type() == "text/html":
            text = html_text(data, charset, part.limits)
            self.content.checksums.update(map(zlib.crc32, _LINK.findall(data)))
        elif _is_whole_page(data):
            with suppress(RefusedError):  # it is still readable as what it claims to be
                text = html_text(data, charset, part.limits)
        text = _plain(part, data) if text is None else text
        self.has_text |= bool(text.strip())
        return text

    def _forwarded(self, part: Part, email: bytes) -> str:
        try:
            inner = decode_email(email, part.limits, part.depth + 1)
        except EncryptedError:
            if not self.has_text:
                raise
            self.content.attachments.append(part.file_name or "encrypted.eml")
            return ""
        self.content.attachments += inner.attachments
        self.content.checksums |= inner.checksums
        self.content.files += inner.files
        self.has_text = True
        values = {name.lower(): value for name, value in reversed(inner.headers)}
        lines = [f"{n}: {values[n.lower()]}" for n in _FORWARDED_FIELDS if n.lower() in values]
        return "\n".join([_FORWARD, *lines, "", inner.body])

    def _multipart(self, part: Part) -> str:
        kind = part.get_content_type()
        if kind == "multipart/encrypted" and not self.has_text:
            raise EncryptedError("PGP")
        if not part.children:  # the boundary is missing or wrong, as where an archive flattened it
            return self._text(part)
        if kind == "multipart/alternative":
            return self._alternatives(part.children)
        text = _joined([self._read(child) for child in part.children])
        if not self.has_text and not is_stub(preamble := _plain(part, part.text_before_parts)):
            return preamble
        return text

    def _alternatives(self, parts: list[Part]) -> str:
        text, had_text = "", self.has_text
        for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
            self.has_text = had_text
            if not text.strip():
                text = self._read(part)
            elif part.get_content_type() != "text/html":
                text = fuller(text, self._read(part))
            elif may_say_more(_page(part.decoded(), part.parameter("charset")), text):
                with suppress(RefusedError):  # HTML that is too deep leaves the plain form
                    text = fuller(text, self._text(part))
        self.has_text = had_text or bool(text.strip())
        return text


def _joined(texts: list[str]) -> str:
    """With a blank line between each two."""
    texts = [text for text in texts if text.strip()]
    return "\n".join([text.removesuffix("\n") + "\n" for text in texts[:-1]] + texts[-1:])


def _plain(part: Part, data: bytes) -> str:
    text = unify_newlines(decode_text(data, part.parameter("charset"))).replace("\0", "")
    if part.parameter("format").lower() == "flowed":
        return unflow(text, part.parameter("delsp").lower() == "yes")
    return text


def _outlook_text(part: Part) -> str:
    kind, data = part.get_content_type(), part.decoded()
    if not kind.endswith("/rtf"):
        kind, data = tnef_body(data)
    charset = ""
    if kind.endswith("/rtf"):
        (kind, data), charset = rtf_body(data), "utf-8"
    if kind == "text/html":
        return html_text(data, charset, part.limits)
    return unify_newlines(decode_text(data, charset)).replace("\0", "")


def _is_prose(part: Part) -> bool:
    """Text of a kind that no mail client knows is shown as plain text, unless it is a file."""
    kind = part.get_content_type()
    if kind in ("text/plain", "text/html", "text/enriched"):
        return True
    return kind.startswith("text/") and not (part.file_name or kind.endswith(_NO_PROSE))


def _is_smime(part: Part) -> bool:
    """A signed file, such as `invoice.pdf.p7m`, has the same type as a signed email."""
    name = part.file_name.lower()
    is_typed = part.get_content_type().endswith("pkcs7-mime")
    return name in ("smime.p7m", "smime.p7z") or (is_typed and not (name and part.depth))


def _is_attached_email(part: Part) -> bool:
    is_untyped = part.get_content_type() == "application/octet-stream"
    is_named = part.file_name.lower().endswith(".eml")
    if not (is_untyped or is_named):
        return False
    opening = part.decoded(None if is_named else _OPENING)
    return is_stored(opening) and (is_named or b"\nfrom:" in b"\n" + opening.lower())


def _attached_msg(part: Part) -> bytes:
    """The email in an attached .msg file. One that holds none stays an attachment."""
    if part.file_name.lower().endswith(".msg") and is_msg(data := part.decoded(), ".msg"):
        with suppress(RefusedError):
            item = read_msg(data, part.limits)
            return b"" if no_email(item.properties) else as_mime(item, part.limits)
    return b""


def _is_whole_page(data: bytes) -> bool:
    """Archives such as Enron's call every text plain, also that of mail sent as HTML only."""
    return _PAGE_START.match(data) is not None and data.rstrip().endswith(b">")


@lru_cache(maxsize=256)
def _extension(kind: str) -> str:
    """From Python's own table, not the machine's, so that the name is the same everywhere."""
    return mimetypes.MimeTypes().guess_extension(kind) or ""
