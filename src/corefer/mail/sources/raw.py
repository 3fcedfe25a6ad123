"""One email's bytes as they were found, and decoding them, which needs no file."""

import hashlib
import re
from typing import Literal, NamedTuple

import msgspec

from corefer.corpus import Source
from corefer.mail.sources import mbox, streams
from corefer.mail.sources.attachments import read_attachment
from corefer.mail.sources.fields import decode_words, is_stored
from corefer.mail.sources.mapi import Item, as_mime
from corefer.mail.sources.mime import Content, decode_email, html_text
from corefer.mail.sources.places import Folder, Place, labels_of, locate
from corefer.mail.sources.smime import EncryptedError
from corefer.mail.stored import Email, Unreadable
from corefer.text.decoding import decode_text, unify_newlines
from corefer.text.limits import Limits, RefusedError

_APPLE_LENGTH = re.compile(rb"([0-9]{1,10}) *\n(?=[A-Za-z][\w-]*+:)")
_SURE_START = re.compile(rb"(?:Message-ID|Return-Path): <", re.IGNORECASE)

Form = Literal["stored", "mbox", "outlook", "pasted", "refused", "passed_over"]


class Raw(NamedTuple):
    """It is in the file `name`, in `folders` of the input, which lies below `above`.

    The `data` of what was refused or passed over is the reason, and that of an Outlook item is
    its `Item` in MessagePack. `place` is given where the file itself says where the email is.
    """

    form: Form
    data: bytes
    above: tuple[Folder, ...] = ()
    folders: tuple[Folder, ...] = ()
    name: str = ""
    place: Place | None = None

    @classmethod
    def refused(cls, reason: str) -> "Raw":
        return cls("refused", reason.encode(errors="replace"))

    @property
    def key(self) -> bytes:
        """It stands for all of it. An entry's offset is no part of it: other mail may move that."""
        place = ascii((self.form, self.above, self.folders, self.name, self.place))
        return hashlib.sha256(self.data).digest() + place.encode()


def starts_with_header(opening: bytes) -> bool:
    data = _bare(opening)
    return bool(_SURE_START.match(data)) or is_stored(data)


def decode(
    raw: Raw, source: Source, limits: Limits, *, attachments: bool = False
) -> Email | Unreadable:
    """With `attachments`, those in PDF, DOCX or RTF are read too."""
    try:
        content = _content(raw, limits)
        limits.check_message(content.body)
    except RecursionError:  # the limit on nesting was raised past Python's own
        return Unreadable(source=source, reason="its parts are nested too deep to be read")
    except EncryptedError as error:
        return Unreadable(source=source, reason=str(error), is_encrypted=True)
    except streams.DAMAGE as error:
        return Unreadable(source=source, reason=streams.reason_for(error))
    values = {name.lower(): value for name, value in content.headers}
    files = (read_attachment(*file) for file in content.files) if attachments else ()
    place = raw.place or locate(
        raw.above, raw.folders, raw.name, values.get("x-origin", ""), raw.form == "mbox"
    )
    labels = values.get("x-gmail-labels")
    return Email(
        source=source,
        mailbox=place.mailbox,
        folders=labels_of(labels) if labels else place.folders,
        headers=content.headers,
        body=content.body,
        attachments=tuple(content.attachments),
        checksums=frozenset(content.checksums),
        files=tuple(filter(None, files)),
    )


def _content(raw: Raw, limits: Limits) -> Content:
    if raw.form == "refused":
        raise RefusedError(raw.data.decode())
    if raw.form == "outlook":
        return decode_email(as_mime(msgspec.msgpack.decode(raw.data, type=Item), limits), limits)
    if raw.form == "stored":
        return decode_email(_bare(raw.data), limits)
    return (_mbox_content if raw.form == "mbox" else _pasted)(raw.data, limits)


def _bare(data: bytes) -> bytes:
    """The email itself. Apple Mail's .emlx has its length before it and a property list after."""
    data = data.lstrip()
    apple = _APPLE_LENGTH.match(data)
    return data[apple.end() :][: int(apple[1])] if apple else data


def _mbox_content(data: bytes, limits: Limits) -> Content:
    email = mbox.unwrap(data)
    if not data.startswith(b"From ") and not is_stored(data):
        raise RefusedError("this text precedes the first message, whose start may be cut off")
    is_ended = any(blank in data for blank in (b"\n\n", b"\n\r\n", b"\n\r\r\n"))
    if not is_ended or not (content := decode_email(email, limits)).headers:
        raise RefusedError("the message is cut off in its header; get a new copy")
    content.body, names = mbox.without_scrub_notes(content.body)
    content.attachments += map(decode_words, names)
    return content


def _pasted(data: bytes, limits: Limits) -> Content:
    from corefer.text.html import looks_like_html

    if looks_like_html(data[: streams.CHUNK].decode("latin-1")):
        text = html_text(data, "", limits)
    else:
        text = unify_newlines(decode_text(data)).replace("\0", "")
    if not text.strip():
        raise RefusedError("the file holds no text")
    return Content(body=text)
