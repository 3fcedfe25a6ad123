"""CEREC's token features, derived from the ranges of a thread's messages."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from corefer.corpus import Document, Message
from corefer.mail.dates import read_date
from corefer.text.tokens import with_tokens

Section = Literal["header", "body", "footer"]

SYSTEM = "SYSTEM"


class TokenFeatures(NamedTuple):
    """`message` is CEREC's MI, counted from 1, and `section` its SI."""

    word: str
    message: int
    section: Section
    speaker: str | None


def token_features(thread: Iterable[Document]) -> Iterator[TokenFeatures]:
    """The message number, section and speaker of each token in a thread.

    The speaker is the author's first name, and `SYSTEM` in a footer.

    Args:
        thread: One thread's messages, in order. They are tokenised if need be.
    """
    for number, document in enumerate(map(with_tokens, thread), 1):
        message = document.message or Message()
        speaker = speaker_of(message)
        for word, start in zip(document.words, document.require_tokens().starts, strict=True):
            section = section_at(message, start)
            yield TokenFeatures(word, number, section, SYSTEM if section == "footer" else speaker)


def in_time_order(thread: Sequence[Document]) -> list[Document]:
    """CEREC's REV. A thread has its newest message first, unless most of its dates rise.

    Sorting would do worse: quoted dates often lack their zone, or are missing.
    """
    if not all(document.message for document in thread):
        return list(thread)
    moments = [at for d in thread if d.message for at in read_date(d.message.date)[:1]]
    rises = sum((first < second) - (first > second) for first, second in pairwise(moments))
    return list(thread if rises > 0 else reversed(thread))


def section_at(message: Message, offset: int) -> Section:
    if message.header and message.header[0] <= offset < message.header[1]:
        return "header"
    return "footer" if message.footer and offset >= message.footer[0] else "body"


def speaker_of(message: Message) -> str | None:
    if message.speaker or message.sender is None:
        return message.speaker
    if names := (message.sender.name or "").split():
        return next((name for name in names if len(name.rstrip(".")) > 1), names[0])
    local = (message.sender.address or "").rpartition("=")[2].partition("@")[0]
    return next(iter(local.replace(".", " ").replace("_", " ").split()), "").capitalize() or None
