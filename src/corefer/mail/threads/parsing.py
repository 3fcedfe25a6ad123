"""All that can be made of one email by itself. This is a worker's part of threading."""

import re

import msgspec

from corefer.corpus import Source
from corefer.mail.sources import Raw, decode
from corefer.mail.splitting.vocabulary import TAG
from corefer.mail.stored import Attachment, Email, Unreadable
from corefer.mail.threads.buckets import digest
from corefer.mail.threads.copies import Copy, copies_in, pack
from corefer.mail.threads.filters import Reason, skipped_folder
from corefer.mail.threads.fingerprints import exact
from corefer.text.limits import current_limits

_NO_IDS = frozenset(("", "<>", "0", "null", "(null)", "nil", "none", "undefined", "unknown"))
_ID = re.compile(r"<([^<>]++)>")
_SPELLED_AT = re.compile(r"[^\s@]++ at [^\s@]+\.")
_DELIVERY_FIELDS = ("to", "received", "delivered-to", "x-from")
GMAIL_THREAD = "gmail"


class Envelope(msgspec.Struct, array_like=True):
    """What threading needs of an email beside its messages.

    `references` are what it answers, and `conversations` the threads in which Gmail and Outlook
    have it. `is_posted`: it is from a list's archive, which names no recipients. `files` are the
    attachments that were opened.
    """

    mailbox: str
    folders: tuple[str, ...]
    id: str | None
    references: list[str]
    conversations: list[str]
    list_id: str
    is_posted: bool
    checksums: list[int]
    files: tuple[Attachment, ...] = ()


class Ranked(msgspec.Struct, array_like=True):
    """A packed copy. Of those of one message, the lowest `tier` and then the fullest is kept."""

    tier: int
    fullness: int
    packed: msgspec.Raw


STORED, PASTED, QUOTED = range(3)
"""The tiers. Pasted text has no stored header, and may repeat a message of the mailbox."""


class Parsed(msgspec.Struct, array_like=True, tag=True):
    """`keys` are those under which to look for an earlier copy of it, the most telling first."""

    envelope: Envelope
    copies: list[Ranked]
    keys: list[int]
    subject: str
    moment: float | None


class LeftOut(msgspec.Struct, array_like=True, tag=True):
    reason: Reason
    detail: str
    subject: str | None = None


_DECODER: "msgspec.json.Decoder[Parsed | LeftOut]" = msgspec.json.Decoder(Parsed | LeftOut)
unpack_email = _DECODER.decode


def parse_email(skip_folders: tuple[str, ...], raw: Raw, *, attachments: bool = False) -> bytes:
    """Decode an email and split it into messages, or say why not, as bytes for `unpack_email`."""
    email = decode(raw, Source(), current_limits(), attachments=attachments)
    if isinstance(email, Unreadable):
        reason: Reason = "encrypted" if email.is_encrypted else "unreadable"
        return msgspec.json.encode(LeftOut(reason, email.reason))
    if email.is_expunged:
        detail = "Thunderbird has deleted it, or moved it to another folder"
        return msgspec.json.encode(LeftOut("expunged", detail, email.header("subject")))
    if folder := skipped_folder(email, skip_folders):
        return msgspec.json.encode(LeftOut("skipped_folder", folder, email.header("subject")))
    return msgspec.json.encode(_parsed(email))


def _parsed(email: Email) -> Parsed:
    copies = copies_in(email)
    top = copies[0]
    moment, envelope = moment_of(top), _envelope(email, top)
    readers = sorted(p.address or p.name or "" for p in top.message.recipients if p.role != "bcc")
    about = str(moment), top.fingerprint.subject
    keys = [digest("id", envelope.id, *about)] if envelope.id else []
    keys.append(digest(*about, *readers, *(exact(copy.content) for copy in copies)))
    tiers = [STORED if email.headers else PASTED, *[QUOTED] * (len(copies) - 1)]
    return Parsed(
        envelope=envelope,
        copies=[
            Ranked(tier, _fullness(copy), msgspec.Raw(pack(copy)))
            for tier, copy in zip(tiers, copies, strict=True)
        ],
        keys=keys,
        subject=top.fingerprint.subject,
        moment=moment,
    )


def moment_of(copy: Copy) -> float | None:
    return copy.moments[0].timestamp() if copy.moments else None


def _fullness(copy: Copy) -> int:
    return len(copy.fingerprint.words) + 40 * bool(copy.message.subject)


def _envelope(email: Email, top: Copy) -> Envelope:
    """The ids, folders and attachments by which an email is threaded and filtered.

    Older programs write an address beside the Message-IDs that an email answers.
    """
    ids = [id for name in ("references", "in-reply-to") for id in _ids_in(email.header(name))]
    addresses = {(person.address or "").lower() for person in top.message.participants}
    return Envelope(
        mailbox=email.mailbox,
        folders=email.folders,
        id=next(iter(_ids_in(email.header("message-id"))), None),
        references=[id for id in ids if id.lower() not in addresses and id.lower() not in _NO_IDS],
        conversations=_conversations(email),
        list_id=email.header("list-id"),
        is_posted=_is_posted(email, top),
        checksums=sorted(email.checksums),
        files=email.files,
    )


def _conversations(email: Email) -> list[str]:
    """The ids that Gmail and Outlook give to an email's conversation.

    A Thread-Index is Base64, in which the first 22 bytes stand for the conversation.
    """
    gmail, outlook = email.header("x-gm-thrid"), email.header("thread-index")
    known = [f"{GMAIL_THREAD} {gmail}"] if gmail.strip("0") else []
    return known + [f"outlook {outlook[:29]}"] * (len(outlook) >= 30)


def _is_posted(email: Email, top: Copy) -> bool:
    """Whether an email comes from a mailing list's archive, which names no recipients.

    A circular has no recipients either, but no list's id or tag, and no `name at host`.
    """
    if top.message.recipients or any(map(email.header, _DELIVERY_FIELDS)):
        return False
    sender, subject = email.header("from"), email.header("subject")
    return bool(email.header("list-id") or TAG.search(subject) or _SPELLED_AT.match(sender))


def _ids_in(field: str) -> list[str]:
    found = _ID.findall(field) or (field.split() if len(field.split()) == 1 else [])
    return ["".join(id.split()) for id in found]
