"""All that can be made of one email by itself. This is a worker's part of threading."""

import re

import msgspec

from corefer.corpus import Source
from corefer.mail.sources import Raw, decode
from corefer.mail.stored import Email, Unreadable
from corefer.mail.threads.buckets import digest
from corefer.mail.threads.copies import Copy, copies_in, pack
from corefer.mail.threads.filters import Reason, skipped_folder
from corefer.mail.threads.fingerprints import names_of
from corefer.text.limits import current_limits

_NO_IDS = frozenset(("", "<>", "0", "null", "(null)", "nil", "none", "undefined", "unknown"))
_ID = re.compile(r"<([^<>]++)>")
_DELIVERY_FIELDS = ("to", "received", "delivered-to", "x-from")


class Envelope(msgspec.Struct, array_like=True):
    """What threading needs of an email beside its messages. `references` are what it answers."""

    mailbox: str
    folders: tuple[str, ...]
    id: str | None
    references: list[str]
    list_id: str
    is_delivered: bool

    @property
    def place(self) -> tuple[str, tuple[str, ...]]:
        return self.mailbox, self.folders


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
    id_key: int | None
    subject: str
    moment: float | None


class LeftOut(msgspec.Struct, array_like=True, tag=True):
    reason: Reason
    detail: str
    subject: str | None = None


_DECODER: "msgspec.json.Decoder[Parsed | LeftOut]" = msgspec.json.Decoder(Parsed | LeftOut)
unpack_email = _DECODER.decode


def parse_email(skip_folders: tuple[str, ...], raw: Raw) -> bytes:
    """What `unpack_email` reads."""
    email = decode(raw, Source(), current_limits())
    if isinstance(email, Unreadable):
        return msgspec.json.encode(LeftOut("unreadable", email.reason))
    if folder := skipped_folder(email, skip_folders):
        return msgspec.json.encode(LeftOut("skipped_folder", folder, email.header("subject")))
    return msgspec.json.encode(_parsed(email))


def _parsed(email: Email) -> Parsed:
    copies = copies_in(email)
    own = copies[0]
    content = str(digest(own.fingerprint.subject, *(c.fingerprint.words or c.body for c in copies)))
    readers = sorted(names_of(own.message.recipients[:1]))
    moment = moment_of(own)
    keys = [digest(content, str(moment), "to", *readers), digest(content, str(moment))]
    id = email.header("message-id").strip()
    id_key = digest("id", id) if id else None
    tiers = [STORED if email.headers else PASTED, *[QUOTED] * (len(copies) - 1)]
    return Parsed(
        envelope=_envelope(email, own),
        copies=[
            Ranked(tier, _fullness(copy), msgspec.Raw(pack(copy)))
            for tier, copy in zip(tiers, copies, strict=True)
        ],
        keys=[*([] if id_key is None else [id_key]), *keys, int(content)],
        id_key=id_key,
        subject=own.fingerprint.subject,
        moment=moment,
    )


def moment_of(copy: Copy) -> float | None:
    return copy.moments[0].timestamp() if copy.moments else None


def _fullness(copy: Copy) -> int:
    return len(copy.fingerprint.words) + 40 * bool(copy.message.subject)


def _envelope(email: Email, own: Copy) -> Envelope:
    """Older programs write an address beside the Message-IDs that an email answers."""
    ids = [id for name in ("references", "in-reply-to") for id in _ids_in(email.header(name))]
    addresses = {(person.address or "").lower() for person in own.message.participants}
    return Envelope(
        mailbox=email.mailbox,
        folders=email.folders,
        id=next(iter(_ids_in(email.header("message-id"))), None),
        references=[id for id in ids if id.lower() not in addresses and id.lower() not in _NO_IDS],
        list_id=email.header("list-id"),
        is_delivered=any(map(email.header, _DELIVERY_FIELDS)),
    )


def _ids_in(field: str) -> list[str]:
    found = _ID.findall(field) or (field.split() if len(field.split()) == 1 else [])
    return ["".join(id.split()) for id in found]
