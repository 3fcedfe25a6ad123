"""Which emails form a thread: by reply headers, by quoted messages, and by subject."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter

from corefer.corpus import Message, Participant
from corefer.mail.splitting.vocabulary import is_reply
from corefer.mail.threads.edits import has_insertions
from corefer.mail.threads.fingerprints import key_of
from corefer.mail.threads.groups import Groups
from corefer.mail.threads.identity import Originals
from corefer.mail.threads.store import Linked, Store

_DAY = 86_400  # seconds
_REPLY_WITHIN = 21 * _DAY
_UNMARKED_WITHIN = 3 * _DAY  # for an email with no `Re:` and no quote
_CANDIDATES = 24


def link_by_messages(store: Store, threads: Groups) -> Iterator[None]:
    """Find each copy's message. Stored ones go first, then the fullest, as they are what is kept.

    A copy that was written into stays a message, and links its email to the original's.
    This is the long part of linking, so it yields after each copy.
    """
    originals = Originals(store.database, store.copy)
    for number, is_stored in store.by_precedence():
        copy = store.copy(number)
        matches = [] if is_stored else originals.matches(copy)
        matches = [match for match in matches if not store.holds(copy.email, match)]
        whole = next((m for m in matches if not has_insertions(copy, store.copy(m))), None)
        nearest = store.copy(matches[0] if whole is None else whole) if matches else None
        if nearest and threads.merge(copy.email, nearest.email) and whole is not None:
            store.identify(number, whole)
        else:
            originals.add(number, copy)
        yield


def link_by_headers(store: Store, threads: Groups) -> Iterator[None]:
    """This needs the messages identified. It yields after each email that it has looked at."""
    for a, b in chain(_by_reply_headers(store.database), _by_subject(store), _undated(store)):
        threads.merge(a, b)
        yield


def _by_reply_headers(database: sqlite3.Connection) -> Iterator[tuple[int, int]]:
    """Two replies to a message that isn't here are linked too.

    Some programs give all their mail one id. That links nothing, and the subject then tells which
    email a reply means.
    """
    database.executescript("""
        CREATE INDEX by_id ON links (id);
        CREATE INDEX by_id_and_subject ON links (id, subject);
        CREATE INDEX by_answered ON replies (id, email);
    """)
    yield from database.execute("""
        SELECT reply.email, coalesce(
            (SELECT min(email) FROM links WHERE id = reply.id AND subject IS own.subject),
            (SELECT min(email) FROM links WHERE id = reply.id),
            (SELECT min(email) FROM replies WHERE id = reply.id)
        ) FROM replies AS reply JOIN links AS own USING (email) ORDER BY reply.rowid
    """)


def _by_subject(store: Store) -> Iterator[tuple[int, int]]:
    """Link an email to a recent one of its subject, if no header or quote shows its parent."""
    dated = store.database.execute("""
        SELECT subject, email, moment, has_references FROM links
        WHERE subject NOT NULL AND moment NOT NULL ORDER BY subject, moment, email
    """)
    for _, same in groupby(dated, itemgetter(0)):
        earlier: deque[tuple[int, float]] = deque(maxlen=_CANDIDATES)
        for _, number, moment, has_references in same:
            recent = [other for other, then in earlier if moment - then <= _REPLY_WITHIN]
            if recent and not (has_references or _shows_its_parent(email := store.linked(number))):
                answered = (
                    n for n in reversed(recent) if _may_answer(email, store.without_quoted(n))
                )
                yield number, next(answered, number)
            earlier.append((number, moment))


def _undated(store: Store) -> Iterator[tuple[int, int]]:
    """A reply with no date joins the likely email of its subject that is stored nearest to it."""
    execute = store.database.execute
    execute("CREATE INDEX by_subject ON links (subject)")
    before = "SELECT email FROM links WHERE subject = ? AND email < ? ORDER BY email DESC LIMIT ?"
    after = "SELECT email FROM links WHERE subject = ? AND email > ? ORDER BY email LIMIT ?"
    for number, subject in execute("""
        SELECT email, subject FROM links
        WHERE subject NOT NULL AND moment IS NULL AND NOT has_references ORDER BY email
    """):
        email = store.linked(number)
        if _looks_like_reply(email) and not _shows_its_parent(email):
            others = execute(before, (subject, number, _CANDIDATES)).fetchall()
            others += execute(after, (subject, number, _CANDIDATES - 1))
            ours = email.top.message
            answered = (
                n for (n,) in others if _are_in_touch(ours, store.without_quoted(n).top.message)
            )
            yield number, next(answered, number)


def _shows_its_parent(email: Linked) -> bool:
    """Whether an email quotes a stored one, or all the way back to its thread's first message."""
    if any(not message.copy.is_quoted for message in email.messages[1:]):
        return True
    oldest = email.messages[-1].copy
    return (
        oldest.is_quoted and bool(oldest.message.subject) and not is_reply(oldest.message.subject)
    )


def _looks_like_reply(email: Linked) -> bool:
    top = email.top
    return is_reply(top.message.subject) or len(email.messages) > 1 or "\n> " in f"\n{top.body}"


def _may_answer(email: Linked, earlier: Linked) -> bool:
    ours, theirs = email.top.message, earlier.top.message
    gap = (email.top.moments[0] - earlier.top.moments[0]).total_seconds()
    if _looks_like_reply(email):
        is_one_list = email.envelope.list_id == earlier.envelope.list_id != ""
        return gap <= _REPLY_WITHIN and (is_one_list or _are_in_touch(ours, theirs))
    if gap > _UNMARKED_WITHIN:
        return False
    # Pipermail removes `Re:`. A report that one sender posts each day is no thread.
    is_answer = not _keys([ours.sender]) & _keys([theirs.sender])
    if email.envelope.is_posted and earlier.envelope.is_posted:
        return is_answer or gap <= _DAY / 2
    return is_answer and _writes_back(ours, theirs)


def _are_in_touch(ours: Message, theirs: Message) -> bool:
    """Whether two messages share enough participants for the first to answer the second.

    A list's archive names no recipients. Its mail names the list, not the one who answers.
    """
    if not (ours.recipients or theirs.recipients) or not (ours.sender and theirs.sender):
        return True
    if not (ours.recipients and theirs.recipients):
        return bool(_keys(ours.participants) & _keys(theirs.participants))
    readers = _keys(ours.recipients)
    if _keys([ours.sender]) & _keys(theirs.participants):
        is_forward = (ours.subject or "").lower().startswith("fw")
        return is_forward or bool(readers & _keys(theirs.participants))
    return bool(readers & _keys([theirs.sender])) and bool(readers & _keys(theirs.recipients))


def _writes_back(ours: Message, theirs: Message) -> bool:
    is_addressed = _keys([ours.sender]) & _keys(theirs.recipients)
    return bool(is_addressed and _keys(ours.recipients) & _keys([theirs.sender]))


def _keys(people: Iterable[Participant | None]) -> set[str]:
    return {key for person in people if person for key in key_of(person)}
