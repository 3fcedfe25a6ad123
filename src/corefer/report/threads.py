"""What became of a mailbox's emails."""

from collections.abc import Iterable, Iterator
from itertools import islice

from rich.console import RenderableType

from corefer.exceptions import counted
from corefer.formats.overwriting import csv_kind
from corefer.mail.threads import REASONS, DroppedThread, Tally, place_of
from corefer.report.tables import Cell, Figure, Table
from corefer.report.terminal import plain
from corefer.report.writing import show_tables, write_tables

_TITLES = {"not_english": "not English", "overlap": "overlap with an excluded corpus"}
_DROPPED_COLUMNS = ("thread", "reason", "detail", "subject", "email")
_ROWS_AT_ONCE = 1000

DROPPED_CSV = csv_kind("list of dropped emails that corefer wrote", _DROPPED_COLUMNS, "--dropped")


def show_threads(tally: Tally) -> Iterator[RenderableType]:
    """The longest threads, then the counts by reason."""
    counts = [
        (_TITLES.get(r, r.replace("_", " ")), tally.dropped[r], tally.emails_dropped[r])
        for r in REASONS
    ]
    counts.append(("kept", tally.threads_kept, tally.emails_kept))
    counts.append(("all", tally.threads_kept + tally.dropped.total(), tally.messages_read))
    rows = [(title, Figure(threads), Figure(emails)) for title, threads, emails in counts]
    longest = [((t.subject or "(no subject)")[:70], Figure(t.messages)) for t in tally.longest]
    tables = [Table(["longest threads", "messages"], longest)] if longest else []
    yield from show_tables([*tables, Table(["", "threads", "emails"], rows)])
    yield ""
    yield plain(
        f"Kept {counted(tally.threads_kept, 'thread')} with"
        f" {counted(tally.messages_kept, 'message')},"
        f" {tally.messages_quoted:,} of them found only in quotes."
    )
    if tally.passed_over["hidden"] or tally.passed_over["side_file"]:
        yield plain(
            f"Passed over {counted(tally.passed_over['hidden'], 'hidden file')} and"
            f" {counted(tally.passed_over['side_file'], 'side file')} of mail programs."
        )
    yield from show_unread(tally)


def show_unread(tally: Tally) -> Iterator[RenderableType]:
    """Outlook's items that are no emails, and what became of the attachments."""
    if others := tally.other_items():
        yield plain(f"Passed over Outlook items that are no emails: {others}.")
    if not tally.attachments:
        return
    attachments = counted(tally.attachments, "attachment")
    if not tally.reads_attachments:
        yield plain(f"{attachments} not read. --attachments reads those in PDF, DOCX and RTF.")
        return
    rest = tally.attachments - tally.attachments_read - tally.attachments_failed
    yield plain(
        f"Of {attachments}: {tally.attachments_read:,} read, {tally.attachments_failed:,} without"
        f" readable text, and {rest:,} not stored as PDF, DOCX or RTF."
    )


def reuse_notes(tally: Tally) -> Iterator[str]:
    if tally.emails_reused:
        yield (
            f"the run folder already had {tally.emails_reused:,} of the emails,"
            f" and {counted(tally.threads_reused, 'thread')}."
        )


def dropped_csv(dropped: Iterable[DroppedThread]) -> Iterator[bytes]:
    """A row for each stored email. The emails of one thread have the same number."""
    rows = (
        [Figure(number), thread.reason, thread.detail, thread.subject or "", place_of(source)]
        for number, thread in enumerate(dropped, 1)
        for source in thread.emails
    )
    yield (heading := _csv([]))
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield _csv(some).removeprefix(heading)


def _csv(rows: list[list[Cell]]) -> bytes:
    return write_tables([Table(_DROPPED_COLUMNS, rows)], "csv").encode(errors="replace")
