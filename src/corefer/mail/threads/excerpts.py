"""Scraps of messages that say too little to be found in a mailbox, but enough in their thread."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby

from corefer.mail.threads.copies import Copy, with_sections
from corefer.mail.threads.edits import added_lines, has_insertions
from corefer.mail.threads.fingerprints import SHINGLE, exact, shingles, words_of
from corefer.mail.threads.identity import DRIFT, Original, drift_of

_WITHIN = 0.7  # of an excerpt's shingles
_HOLDERS = 8  # messages remembered for a shingle; more share only a signature
_LATEST = 200  # messages of one sender that a scrap is compared with

_Holders = dict[tuple[str, ...], list[Original]]


def settle(messages: list[Original]) -> tuple[dict[Original, Original], dict[Original, Copy]]:
    """Which of a thread's messages repeat another, and the text of the rest."""
    holders = _holders(messages)
    same_as: dict[Original, Original] = {}
    by_header: dict[tuple[str, str], Original] = {}
    by_sender: dict[str, list[Original]] = defaultdict(list)
    for message in sorted(
        messages, key=lambda m: (m.copy.is_quoted, -len(m.copy.fingerprint.words))
    ):
        copy = message.copy
        whole = None
        if copy.is_quoted and not copy.fingerprint.words:
            whole = by_header.setdefault((words_of(copy.header), exact(copy.content)), message)
        if copy.is_quoted and whole in (None, message) and not copy.is_banner:
            whole = _excerpt_of(message, holders) or _scrap_of(copy, by_sender)
        if whole and whole is not message:
            same_as[message] = whole
        elif not copy.is_banner:
            for name in copy.fingerprint.sender:
                by_sender[name].append(message)
    return same_as, {m: _without_quotes(m, holders) for m in messages if m not in same_as}


def _scrap_of(copy: Copy, by_sender: dict[str, list[Original]]) -> Original | None:
    """The message of the same sender and time that has these words, which may be none."""
    words = f" {copy.fingerprint.words} " if copy.fingerprint.words else ""
    candidates = [
        message
        for name in sorted(copy.fingerprint.sender)[:4]
        for message in by_sender[name][-_LATEST:]
        if drift_of(copy, message.copy) <= DRIFT
        and words in f" {message.copy.fingerprint.words} "
        and (words or not (copy.message.subject and message.copy.fingerprint.words))
        and message.copy.email != copy.email
        and not has_insertions(copy, message.copy)
    ]
    return min(candidates, key=lambda message: drift_of(copy, message.copy), default=None)


def _holders(messages: list[Original]) -> _Holders:
    """Who wrote each run of words. Lines that are still quoted aren't the message's own."""
    holders: _Holders = defaultdict(list)
    for message in messages:
        words = message.copy.fingerprint.words
        if "> " in (body := message.copy.body):
            words = words_of("\n".join(line for line in body.split("\n") if line[:2] != "> "))
        for shingle in set(shingles(words)):
            if len(holders[shingle]) < _HOLDERS:
                holders[shingle].append(message)
    return holders


def _sources(words: str, holders: _Holders, but: Original) -> list[Original]:
    """The other messages that have most of these words."""
    distinct = list(dict.fromkeys(shingles(words)))
    votes = Counter(holder for shingle in distinct for holder in holders.get(shingle, ()))
    return [
        m for m, count in votes.most_common() if count >= _WITHIN * len(distinct) and m is not but
    ]


def _excerpt_of(message: Original, holders: _Holders) -> Original | None:
    """The message of which this is only a quoted excerpt, such as one line under `Ann wrote:`."""
    copy = message.copy
    if (
        not copy.is_quoted
        or copy.message.subject
        or copy.fingerprint.words.count(" ") < SHINGLE - 1
    ):
        return None
    stored = {
        shingle
        for shingle in shingles(copy.fingerprint.words)
        if any(not holder.copy.is_quoted for holder in holders.get(shingle, ()))
    }
    for whole in _sources(copy.fingerprint.words, holders, message):
        ours, theirs = copy.fingerprint, whole.copy.fingerprint
        is_fuller = not whole.copy.is_quoted or len(theirs.words) > len(ours.words)
        is_other_sender = ours.sender and theirs.sender and ours.sender.isdisjoint(theirs.sender)
        if is_fuller and not is_other_sender and not has_insertions(copy, whole.copy, stored):
            return whole
    return None


def _without_quotes(message: Original, holders: _Holders) -> Copy:
    """Remove the quoted lines that no header announced, if another message has their words."""
    copy = message.copy
    if "\n> " not in f"\n{copy.body}":
        return copy
    pieces = []
    for is_quoted, lines in groupby(copy.body.split("\n"), lambda line: line.startswith("> ")):
        passage = list(lines)
        if is_quoted and (sources := _sources(words_of("\n".join(passage)), holders, message)):
            passage = added_lines("\n".join(passage), sources[0].copy)
        pieces += passage
    body = "\n".join(pieces).strip("\n")
    text, sections = with_sections(copy.header, body, copy.footer, copy.message)
    return replace(copy, text=text, message=sections)
