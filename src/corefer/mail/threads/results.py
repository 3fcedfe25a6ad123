"""What `corefer.threads` returns: the corpus, and an account of every email."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args

from corefer.corpus import Corpus, Source
from corefer.corpus.displayed import Displayed
from corefer.exceptions import counted
from corefer.mail.threads.filters import Reason

REASONS: tuple[Reason, ...] = get_args(Reason)

_LONGEST_KEPT, _UNREADABLE_KEPT, _FAILURES_KEPT = 5, 3, 10
_NO_EMAILS = {"contact": "contact", "appointment": "appointment", "other_item": "other item"}
_PASSED_OVER = ("hidden", "side_file")


@dataclass(frozen=True, slots=True, kw_only=True)
class DroppedThread:
    """A thread that was left out, why, and the stored emails that it had.

    An email that is unreadable, encrypted, expunged, in a skipped folder or a duplicate counts as a
    thread of its own.
    """

    reason: Reason
    detail: str
    subject: str | None
    emails: tuple[Source, ...]


def place_of(source: Source) -> str:
    """Name a stored email: its file, and in an mbox the byte at which it starts."""
    return f"{source.file}@{source.range[0]}" if source.range else str(source.file)


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptThread:
    """A thread's shortest subject and its sizes. `quoted` messages are no stored email's own.

    `attachment_failures` has the place and the reason for each that was opened and gave no text.
    """

    subject: str | None
    emails: int
    messages: int
    quoted: int
    characters: int
    attachments: int = 0
    attachments_read: int = 0
    attachment_failures: tuple[str, ...] = ()


@dataclass
class Tally:
    """What became of the emails. It keeps the few longest threads, and the first unreadable.

    `passed_over` counts the files and Outlook items that are no emails, and so are not among
    `messages_read`. `attachments` are those of the kept emails. Of the `attachments_failed`, which
    were opened and gave no text, the first are described in `attachment_failures`.
    """

    threads_kept: int = 0
    emails_kept: int = 0
    messages_kept: int = 0
    messages_quoted: int = 0
    characters: int = 0
    dropped: Counter[Reason] = field(default_factory=Counter)
    emails_dropped: Counter[Reason] = field(default_factory=Counter)
    passed_over: Counter[str] = field(default_factory=Counter)
    longest: list[KeptThread] = field(default_factory=list)
    unreadable: list[DroppedThread] = field(default_factory=list)
    messages_read: int = 0
    reads_attachments: bool = False
    attachments: int = 0
    attachments_read: int = 0
    attachments_failed: int = 0
    attachment_failures: list[str] = field(default_factory=list)
    emails_reused: int = field(default=0, compare=False)
    threads_reused: int = field(default=0, compare=False)

    def keep(self, thread: KeptThread) -> None:
        self.threads_kept += 1
        self.emails_kept += thread.emails
        self.messages_kept += thread.messages
        self.messages_quoted += thread.quoted
        self.characters += thread.characters
        self.attachments += thread.attachments
        self.attachments_read += thread.attachments_read
        self.attachments_failed += len(thread.attachment_failures)
        self.attachment_failures += thread.attachment_failures
        del self.attachment_failures[_FAILURES_KEPT:]
        self.longest = sorted([*self.longest, thread], key=lambda t: -t.messages)[:_LONGEST_KEPT]

    def drop(self, thread: DroppedThread) -> None:
        self.dropped[thread.reason] += 1
        self.emails_dropped[thread.reason] += len(thread.emails)
        if thread.reason == "unreadable" and len(self.unreadable) < _UNREADABLE_KEPT:
            self.unreadable.append(thread)

    def other_items(self) -> str:
        """The Outlook items that are no emails, as in "2 contacts, 1 appointment"."""
        counts = ((self.passed_over[kind], noun) for kind, noun in _NO_EMAILS.items())
        return ", ".join(counted(count, noun) for count, noun in counts if count)

    def unread_counts(self) -> dict[str, Any]:
        """What the JSON of both `threads` and `resolve` says of attachments and Outlook items."""
        return {
            "attachments_read": self.attachments_read,
            "attachments_not_read": self.attachments - self.attachments_read,
            "items_passed_over": {kind: self.passed_over[kind] for kind in _NO_EMAILS},
        }

    def unreadable_notes(self) -> Iterator[str]:
        for thread in self.unreadable:
            yield f"{place_of(thread.emails[0])}: {thread.detail.rstrip('.')}."
        if (rest := self.dropped["unreadable"] - len(self.unreadable)) > 0:
            yield f"{rest:,} more can't be read."
        if encrypted := self.dropped["encrypted"]:
            yield (
                f"{counted(encrypted, 'encrypted email')} can't be read."
                " Save decrypted copies from a mail client."
            )
        yield from (f"{failure}." for failure in self.attachment_failures)
        if rest := self.attachments_failed - len(self.attachment_failures):
            yield (
                f"{counted(rest, 'more attachment')} gave no text. See `attachments_not_read` in"
                " the messages' metadata."
            )


@dataclass(frozen=True, repr=False, eq=False)
class Threads(Displayed):
    """In `corpus`, a topic is a mailbox, a subtopic a thread, and a document a message.

    `messages_read` counts stored emails. Each is one of `emails_kept`, or is in `dropped`.
    `corpus` and `dropped` wait in a temporary file until they are first used.
    """

    _tally: Tally
    _load_corpus: Callable[[], Corpus]
    _load_dropped: Callable[[], Iterable[DroppedThread]]

    def __repr__(self) -> str:
        return f"<Threads: {self.threads_kept} kept, {self._tally.dropped.total()} dropped>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Threads) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.messages_read, self.emails_kept))

    def __getstate__(self) -> dict[str, Any]:
        return {"_tally": self._tally, "corpus": self.corpus, "dropped": self.dropped}

    @cached_property
    def corpus(self) -> Corpus:
        return self._load_corpus()

    @cached_property
    def dropped(self) -> tuple[DroppedThread, ...]:
        return tuple(self._load_dropped())

    @property
    def messages_read(self) -> int:
        return self._tally.messages_read

    @property
    def emails_kept(self) -> int:
        return self._tally.emails_kept

    @property
    def threads_kept(self) -> int:
        return self._tally.threads_kept

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer threads --json` prints."""
        tally = self._tally
        return {
            "messages_read": tally.messages_read,
            "threads_kept": tally.threads_kept,
            "dropped": {reason: tally.dropped[reason] for reason in REASONS},
            "messages_kept": tally.messages_kept,
            "emails_kept": tally.emails_kept,
            "emails_dropped": {reason: tally.emails_dropped[reason] for reason in REASONS},
            "files_passed_over": {kind: tally.passed_over[kind] for kind in _PASSED_OVER},
            **tally.unread_counts(),
        }


def tally_of(result: Threads) -> Tally:
    """For reports, which show more of it than is public."""
    return result._tally
