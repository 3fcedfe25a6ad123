"""One thread's messages, each once, in order."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from corefer.mail.threads.copies import Copy
from corefer.mail.threads.edits import has_insertions
from corefer.mail.threads.excerpts import settle
from corefer.mail.threads.identity import Original
from corefer.mail.threads.store import Linked


@dataclass(frozen=True)
class Thread:
    """`messages` run from the newest to the oldest, as an email quotes them."""

    messages: list[Copy]
    moments: list[datetime | None]


def assemble(linked: Sequence[Linked]) -> Thread:
    messages = list(dict.fromkeys(message for email in linked for message in email.messages))
    same_as, copies = settle(messages) if len(linked) > 1 else ({}, {m: m.copy for m in messages})
    for pasted, quoted in _pasted_again(linked):
        if pasted in copies and quoted in copies:
            same_as[pasted] = quoted
            del copies[pasted]

    def kept(message: Original) -> Original:
        while message in same_as:
            message = same_as[message]
        return message

    histories = [list(map(kept, email.messages)) for email in linked]
    by_id = {email.envelope.id: kept(email.messages[0]) for email in linked if email.envelope.id}
    answers = [pair for history in histories for pair in pairwise(history)]
    answers += [
        (kept(email.messages[0]), by_id[id])
        for email in linked
        for id in email.envelope.references
        if id in by_id
    ]
    moments = _moments(histories)
    order = _newest_first(list(copies), answers, histories, moments)
    return Thread([copies[m] for m in order], [moments.get(m) for m in order])


def _pasted_again(linked: Sequence[Linked]) -> Iterator[tuple[Original, Original]]:
    """Pair a message pasted with no header with the quoted one of the same words and parent."""
    answers = {
        (answer.copy.fingerprint.words, parent): answer
        for email in linked
        for answer, parent in pairwise(email.messages)
        if answer.copy.message.header
    }
    for email in linked:
        for top, parent in pairwise(email.messages[:2]):
            quoted = answers.get((top.copy.fingerprint.words, parent))
            is_pasted = not top.copy.message.header and top.copy.fingerprint.words
            if quoted and is_pasted and not has_insertions(top.copy, quoted.copy):
                yield top, quoted


def _moments(histories: list[list[Original]]) -> dict[Original, datetime]:
    """Of two readings of a date, take the last that isn't after the message that quotes it."""
    moments: dict[Original, datetime] = {}
    for history in histories:
        later = None
        for message in history:
            if readings := message.copy.moments:
                past = [r for r in readings if later and r <= later + timedelta(days=1)]
                later = moments.setdefault(message, max(past, default=readings[0]))
    return moments


def _newest_first(
    messages: list[Original],
    answers: list[tuple[Original, Original]],
    histories: list[list[Original]],
    moments: dict[Original, datetime],
) -> list[Original]:
    """An answer precedes what it answers, whatever the dates say. A loop is cut at its newest."""
    seconds: dict[Original, float] = {}
    for history in histories:
        known = next((moments[m].timestamp() for m in history if m in moments), 0.0)
        for message in history:
            known = moments[message].timestamp() if message in moments else known
            seconds.setdefault(message, known)
    ranked = sorted(messages, key=lambda message: -seconds[message])
    rank = {message: number for number, message in enumerate(ranked)}
    answered = defaultdict(list)
    waiting = [0] * len(ranked)
    for later, earlier in dict.fromkeys(answers):
        if later is not earlier:
            answered[rank[later]].append(rank[earlier])
            waiting[rank[earlier]] += 1
    ready = [number for number, count in enumerate(waiting) if not count]
    order: dict[int, Original] = {}
    fallback = iter(range(len(ranked)))
    while len(order) < len(ranked):
        number = heapq.heappop(ready) if ready else next(fallback)
        if number not in order:
            order[number] = ranked[number]
            for other in answered[number]:
                waiting[other] -= 1
                if not waiting[other]:
                    heapq.heappush(ready, other)
    return list(order.values())
