"""CEREC's reasons to drop a thread. Each check returns what it found, or None."""

import re
from dataclasses import dataclass
from typing import Literal

from corefer.exceptions import UsageError, counted
from corefer.mail.stored import Email
from corefer.mail.threads.copies import Copy
from corefer.text.language import other_language

Reason = Literal[
    "unreadable",
    "encrypted",
    "expunged",
    "skipped_folder",
    "too_short",
    "duplicate",
    "no_content",
    "invalid_attachment",
    "not_english",
    "overlap",
]
Preset = Literal["cerec"]


@dataclass(frozen=True, kw_only=True)
class Filters:
    skip_folders: tuple[str, ...] = ()
    min_messages: int = 1
    drop_duplicates: bool = True
    drop_no_content: bool = False
    drop_invalid_attachments: bool = False
    drop_non_english: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.min_messages, int) or self.min_messages < 1:
            raise UsageError(
                "min_messages", f"{self.min_messages!r} is no count of messages", "Give 1 or more"
            )

    def reason_to_drop(self, messages: list[Copy]) -> tuple[Reason, str] | None:
        if len(messages) < self.min_messages:
            return "too_short", counted(len(messages), "message")
        if self.drop_no_content and (found := _no_content(messages)):
            return "no_content", found
        if self.drop_invalid_attachments and (found := _blob(messages)):
            return "invalid_attachment", found
        if self.drop_non_english and (found := _other_language(messages)):
            return "not_english", found
        return None


_CEREC_FOLDERS = (
    "all_documents discussion_threads drafts deleted_items sent_items sent _sent_mail _sent"
)
PRESETS: dict[Preset | None, Filters] = {
    None: Filters(),
    "cerec": Filters(
        skip_folders=tuple(_CEREC_FOLDERS.split()),
        min_messages=4,
        drop_no_content=True,
        drop_invalid_attachments=True,
        drop_non_english=True,
    ),
}


def skipped_folder(email: Email, skip_folders: tuple[str, ...]) -> str | None:
    skipped = {name.lower() for name in skip_folders}
    return next((folder for folder in email.folders if folder.lower() in skipped), None)


def _no_content(messages: list[Copy]) -> str | None:
    """A banner never has a body, so it counts for neither side."""
    messages = [copy for copy in messages if not copy.is_banner]
    empty = sum(not any(map(str.isalnum, copy.body)) for copy in messages)
    return f"{empty} of {len(messages)} have no body" if 2 * empty > len(messages) else None


_SMALLEST_BLOB = 400  # characters
_BLOB_LINE = re.compile(r"[A-Za-z0-9+/=]{40,}+|M[ -`]{60}|(?:[0-9A-Fa-f]{2,8}+ ?){12,}+")
_SIGNED = re.compile(r"-+BEGIN PGP (?:SIGNATURE|PUBLIC)")


def _blob(messages: list[Copy]) -> str | None:
    """Hexadecimal, Base64 or uuencoded data in the text. A PGP signature is no attachment."""
    for copy in messages:
        size, is_signed = 0, False
        for line in copy.text.split("\n"):
            words = line.strip("> \t")
            if _SIGNED.match(words) or words.startswith("-----END"):
                is_signed = "BEGIN" in words
            longest = max(words.split(), key=len) if len(words) > _SMALLEST_BLOB else ""
            if not is_signed and (_is_data(words) or _is_data(words := longest)):
                size += len(words)
                if size >= _SMALLEST_BLOB:
                    return f"encoded data: {words[:24]}..."
            elif line.strip():
                size = 0
    return None


def _is_data(words: str) -> bool:
    is_table = " " in words and words.replace(" ", "").isdecimal()
    return bool(_BLOB_LINE.fullmatch(words)) and bool(words.strip("=")) and not is_table


def _other_language(messages: list[Copy]) -> str | None:
    for copy in messages:
        if found := other_language(copy.body):
            return f"{found.code}: {found.sample}..."
    return None
