"""What `corefer resolve` says when it is done."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from corefer.corpus.displayed import Displayed
from corefer.exceptions import counted
from corefer.mail.threads import Tally
from corefer.report.chains import ChainSummary, show_chains, summarise
from corefer.report.directory import DirectorySummary, show_directory, summarise_directory
from corefer.report.terminal import plain
from corefer.report.threads import show_unread

if TYPE_CHECKING:
    from corefer.pipeline.result import Result


@dataclass(frozen=True, repr=False)
class Resolution(Displayed):
    """An account of a run, without its documents and chains.

    `resolved` threads, articles or groups were done in this run, and `reused` ones were in the run
    folder. `failed` names those that got no chains, and `skipped` the files, rows or texts that
    were not read, each with the reason.
    """

    _chains: ChainSummary
    _people: DirectorySummary | None
    _tally: Tally | None
    _unit: str
    resolved: int
    reused: int
    failed: tuple[str, ...]
    skipped: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Resolution: {self._chains.documents} documents, {self._chains.chains} chains>"

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer resolve --json` prints. A resumed run gives the same one."""
        mail = self._tally and _emails(self._tally)
        lost = {"failed": list(self.failed), "skipped": list(self.skipped)}
        return self._chains.to_dict() | lost | {"mail": mail}


def resolution_of(result: "Result") -> Resolution:
    account, is_mailbox = result.account, result.is_mail and result.outline.level == "corpus"
    return Resolution(
        summarise(result),
        summarise_directory(result.directory()) if is_mailbox else None,
        account.tally,
        account.unit,
        account.resolved,
        account.reused,
        tuple(account.failed),
        tuple(account.skipped),
    )


def _emails(tally: Tally) -> dict[str, Any]:
    return {
        "messages_read": tally.messages_read,
        "emails_kept": tally.emails_kept,
        "threads_kept": tally.threads_kept,
        "duplicates": tally.emails_dropped["duplicate"],
        "unreadable": tally.emails_dropped["unreadable"],
        "encrypted": tally.emails_dropped["encrypted"],
        "expunged": tally.emails_dropped["expunged"],
        **tally.unread_counts(),
    }


def show_resolution(result: Resolution) -> Iterator[RenderableType]:
    yield from show_chains(result._chains)
    if result._people:
        yield from ("", *show_directory(result._people))
    if tally := result._tally:
        duplicates = counted(tally.emails_dropped["duplicate"], "duplicate")
        rare = "".join(
            f", {count:,} {reason}"
            for reason in ("encrypted", "expunged")
            if (count := tally.emails_dropped[reason])
        )
        yield plain(
            f"Of {counted(tally.messages_read, 'email')}: {tally.emails_kept:,} in"
            f" {counted(tally.threads_kept, 'thread')}, {duplicates}{rare}"
            f" and {tally.emails_dropped['unreadable']:,} unreadable."
        )
        yield from show_unread(tally)
    if result.skipped:
        yield plain(f"Skipped {counted(len(result.skipped), 'item')} of the input.")
    if result.failed:
        yield plain(f"The resolver failed on {counted(len(result.failed), result._unit)}.")


def reuse_note(result: Resolution) -> str | None:
    if not result.reused:
        return None
    whole = counted(result.resolved + result.reused, result._unit)
    return f"the run folder already had {result.reused:,} of {whole}."
