"""Which messages of a mailbox are also in a test set, whose tokens and headers may differ."""

import sqlite3
from collections.abc import Iterable, Iterator

from corefer.corpus import Corpus, Document
from corefer.mail.splitting import split_thread
from corefer.mail.threads.copies import Copy, copy_of
from corefer.mail.threads.identity import Originals

_TELLING = 30  # words that are overlap whoever sent them, and whenever


class Excluded:
    """The messages of the corpora to keep out."""

    def __init__(self, corpora: Iterable[Corpus], database: sqlite3.Connection) -> None:
        self._messages: list[tuple[Copy, str]] = []
        self._originals = Originals(database, lambda number: self._messages[number][0])
        self._texts: dict[str, str] = {}
        for corpus in corpora:
            for document in corpus.documents:
                name = f"{corpus.name}: {document.id}".encode(errors="replace").decode()
                for copy in _copies(document):
                    self._originals.add(len(self._messages), copy)
                    self._messages.append((copy, name))
                    if letters := _letters(copy):
                        self._texts[letters] = name

    def shared_with(self, messages: Iterable[Copy]) -> str | None:
        """The name of a document that has one of these messages."""
        for copy in messages:
            if matches := self._originals.matches(copy):
                return self._messages[matches[0]][1]
            if name := self._texts.get(_letters(copy)):
                return name
        return None


def _copies(document: Document) -> Iterator[Copy]:
    has_sections = document.message and (document.message.header or document.message.body)
    known = [document.message] if document.message and has_sections else split_thread(document.text)
    return (copy_of(document.text, message) for message in known)


def _letters(copy: Copy) -> str:
    words = copy.fingerprint.words
    return words.replace(" ", "") if words.count(" ") >= _TELLING else ""
