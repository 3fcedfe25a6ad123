"""The stages of threading, joined to the runner."""

import hashlib
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

import msgspec

from corefer.corpus import Corpus, Document, Source
from corefer.exceptions import InputError
from corefer.formats.jsonl import document_line, from_line
from corefer.mail.sources import Raw, find_emails
from corefer.mail.sources.entries import printable
from corefer.mail.threads import PRESETS, DroppedThread, Filters, Tally, place_of
from corefer.mail.threads.building import Threader
from corefer.mail.threads.bundles import Named
from corefer.mail.threads.copies import Copy
from corefer.mail.threads.filters import Reason
from corefer.mail.threads.overlap import Excluded
from corefer.mail.threads.parsing import parse_email
from corefer.mail.threads.results import KeptThread
from corefer.pipeline.spooling import Mapped, Spool
from corefer.runner import Item, Run
from corefer.text.ids import IdRegister
from corefer.text.limits import current_limits

_READING, _ASSEMBLING = "Reading mail", "Assembling threads"


class Threaded:
    """A mailbox's threads. They can be gone through any number of times, also after the run.

    `outline` is their corpus without its `documents`.
    """

    def __init__(self, outline: Corpus, folder: Path) -> None:
        self.outline, self.tally = outline, Tally()
        self._lines, self._dropped = Spool(folder), Spool(folder)
        self._sizes = array("i")
        self.documents = Mapped[Document](from_line, self._lines)

    def lines(self) -> Iterator[bytes]:
        """Each thread's documents, as JSON Lines."""
        lines = iter(self._lines)
        return (b"".join(islice(lines, size)) for size in self._sizes)

    def corpus(self) -> Corpus:
        return replace(self.outline, documents=tuple(self.documents))

    def dropped(self) -> Iterator[DroppedThread]:
        return map(msgspec.json.Decoder(DroppedThread).decode, self._dropped)

    def keep(self, thread: KeptThread, lines: bytes) -> None:
        self.tally.keep(thread)
        self._sizes.append(lines.count(b"\n"))
        for line in lines.splitlines(keepends=True):
            self._lines.append(line)

    def drop(self, thread: DroppedThread) -> None:
        self.tally.drop(thread)
        self._dropped.append(msgspec.json.encode(thread))


def thread_mail(
    run: Run,
    paths: Sequence[Path],
    filters: Filters = PRESETS[None],
    *,
    exclude: Sequence[Corpus] = (),
    chronological: bool = False,
    attachments: bool = False,
) -> Threaded:
    name = " + ".join(printable(path.absolute().name) for path in paths)
    order = {"order": "chronological" if chronological else "newest first"}
    outline = Corpus((), name=name, level="subtopic", metadata=order)
    found = Threaded(outline, run.path)
    found.tally.reads_attachments = attachments
    threader = Threader(run.scratch("threads"), drop_duplicates=filters.drop_duplicates)
    for source, parsed in _parsed(run, paths, filters.skip_folders, found.tally):
        found.tally.messages_read += 1
        if dropped := threader.add(source, parsed):
            found.drop(dropped)
    _require_mail(run, found.tally, paths)
    matching = threader.identify()
    deque(run.progress("Matching quotes", matching, total=threader.copies, unit="messages"), 0)
    deque(run.progress("Linking replies", threader.link(), unit="links"), 0)
    excluded = Excluded(exclude, run.scratch("excluded")) if exclude else None
    register = IdRegister(run.scratch("messages"))
    assemble = partial(_assemble, filters, chronological, bool(exclude))
    for result in run.map(
        _ASSEMBLING,
        assemble,
        map(item_of, threader.bundles()),
        settings=ascii(assemble.args).encode(),
        unit="threads",
        total=threader.count_threads(),
    ):
        _settle(result, excluded, register, found)
    found.tally.emails_reused = run.counts[_READING].reused
    found.tally.threads_reused = run.counts[_ASSEMBLING].reused
    return found


def item_of(load: bytes) -> Item[bytes]:
    return Item(hashlib.sha256(load).digest(), load, len(load))


def _parsed(
    run: Run, paths: Sequence[Path], skip_folders: tuple[str, ...], tally: Tally
) -> Iterator[tuple[Source, bytes]]:
    limits = current_limits()
    sources: deque[Source] = deque()  # of the emails that are under way

    def emails(only_count: bool = False) -> Iterator[tuple[Source, Raw]]:
        return chain.from_iterable(
            [find_emails(path, limits, only_count=only_count) for path in paths]
        )

    def items() -> Iterable[Item[Raw]]:
        for source, raw in emails():
            if raw.form == "passed_over":
                tally.passed_over[raw.data.decode()] += 1
            else:
                sources.append(source)
                yield Item(raw.key, raw, len(raw.data))

    total = None
    if run.is_watched and all(path.is_file() or path.is_dir() for path in paths):  # no pipe
        counting = run.progress("Counting mail", emails(only_count=True), unit="emails")
        total = sum(raw.form != "passed_over" for _, raw in counting)
    parse = partial(parse_email, skip_folders, attachments=tally.reads_attachments)
    settings = ascii((skip_folders, tally.reads_attachments)).encode()
    for parsed in run.map(_READING, parse, items(), settings=settings, unit="emails", total=total):
        yield sources.popleft(), parsed


class _Assembled(msgspec.Struct, array_like=True):
    """Workers don't get the excluded corpora. They send what is needed to look a thread up."""

    verdict: tuple[Reason, str] | None
    sizes: KeptThread
    subject: str | None
    emails: tuple[Source, ...]
    messages: list[Copy]
    ids: list[str]


_ASSEMBLED = msgspec.json.Decoder(_Assembled)


def _assemble(filters: Filters, chronological: bool, has_excluded: bool, bundle: bytes) -> bytes:
    """A line for the `_Assembled`, and then the documents' unless the thread is dropped."""
    named = Named.of(bundle)
    messages, subjects = named.thread.messages, named.subjects
    files = [(email.source, file) for email in named.emails for file in email.envelope.files]
    sizes = KeptThread(
        subject=min(subjects, key=len, default=None),
        emails=len(named.emails),
        messages=len(messages),
        quoted=sum(copy.is_quoted for copy in messages),
        characters=sum(len(copy.text) for copy in messages),
        attachments=sum(
            max(len(email.top.message.attachments), len(email.envelope.files))
            for email in named.emails
        ),
        attachments_read=sum(bool(file.text) for _, file in files),
        attachment_failures=tuple(
            f"{place_of(source)}, attachment {file.name}: {file.problem}"
            for source, file in files
            if file.problem
        ),
    )
    verdict = filters.reason_to_drop(messages)
    subject = next(iter(subjects), None)
    copies = messages if has_excluded else []
    head = _Assembled(verdict, sizes, subject, named.sources, copies, named.ids)
    documents = () if verdict else named.documents(chronological=chronological)
    return b"".join([msgspec.json.encode(head), b"\n", *map(document_line, documents)])


def _settle(
    result: bytes, excluded: Excluded | None, register: IdRegister, found: Threaded
) -> None:
    line, _, lines = result.partition(b"\n")
    head = _ASSEMBLED.decode(line)
    if excluded and (shared := excluded.shared_with(head.messages)):
        head.verdict = "overlap", shared
    if head.verdict is None:
        found.keep(head.sizes, _with_ids(lines, {id: register.claim(id) for id in head.ids}))
    else:
        reason, detail = head.verdict
        found.drop(
            DroppedThread(reason=reason, detail=detail, subject=head.subject, emails=head.emails)
        )


def _with_ids(lines: bytes, ids: dict[str, str]) -> bytes:
    """A message whose id an earlier thread has taken gets another, and so do its attachments."""
    if all(wanted == given for wanted, given in ids.items()):
        return lines

    def moved(document: Document) -> Document:
        message, slash, attachment = document.id.partition("/")
        metadata = {**document.metadata, **({"attached_to": ids[message]} if slash else {})}
        return replace(document, id=ids[message] + slash + attachment, metadata=metadata)

    return b"".join(document_line(moved(from_line(line))) for line in lines.splitlines())


def _require_mail(run: Run, tally: Tally, paths: Sequence[Path]) -> None:
    if tally.dropped["unreadable"] < tally.messages_read:
        return
    run.abandon()
    cause = "it holds no email"
    for first in tally.unreadable[:1]:
        cause += f" that can be read ({place_of(first.emails[0])}: {first.detail})"
    if others := tally.other_items():
        cause += f", only {others}"
    raise InputError(
        ", ".join(map(str, paths)),
        cause,
        "Name an mbox, a Maildir, a .pst, .eml, .msg or text files, or a folder or zip of these",
    )
