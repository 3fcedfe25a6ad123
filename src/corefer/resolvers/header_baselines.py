"""CEREC's two header baselines, `hb1` and `hb2`."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from corefer.corpus import Chain, Document, Mention, Message, Participant
from corefer.exceptions import UsageError
from corefer.resolvers.protocol import chains_by_key, require_mentions
from corefer.text.lexicon import FIRST_PLURAL, FIRST_SINGULAR, SECOND_PERSON, STOP_WORDS, word_set
from corefer.text.names import GENERATIONS, HONORIFICS, LEGAL_FORMS

_PRONOUNS = FIRST_SINGULAR | FIRST_PLURAL | SECOND_PERSON
_UNTELLING = word_set(
    "com group net org team www http https mailto doc docx pdf ppt txt xls xlsx"
).union(STOP_WORDS, HONORIFICS, GENERATIONS, LEGAL_FORMS)
_WORD = re.compile(r"[^\W_]{2,}")


@dataclass(frozen=True)
class HeaderBaseline:
    """Pronouns join the people in their message's header. Other mentions join by their words.

    With `plurals_apart`, a thread's first-person plurals form a chain of their own. Without it,
    each joins the chains of the sender and of all recipients. No link leaves its thread.
    """

    name: str
    plurals_apart: bool
    trained_on: ClassVar[tuple[str, ...]] = ("cerec",)  # its word lists were chosen there
    tuned_on: ClassVar[str] = "cerec.npz"

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        by_document = defaultdict(list)
        for mention in require_mentions(self.name, mentions):
            by_document[mention.document].append(mention)
        threads: dict[str | None, list[_Message]] = defaultdict(list)
        for document in documents:
            if document.message is None:
                raise UsageError(
                    f"resolver {self.name}",
                    "it reads email headers, and these documents aren't mail",
                    "Use lemma or lemma-clustered",
                )
            in_order = sorted(by_document[document.id], key=lambda mention: mention.tokens)
            threads[document.subtopic].append(_Message(document, document.message, in_order))
        return chains_by_key(
            ((thread, key), mention)
            for thread, messages in threads.items()
            for key, mention in self._link(messages)
        )

    def _link(self, messages: list["_Message"]) -> Iterator[tuple[Hashable, Mention]]:
        from scipy.cluster.hierarchy import DisjointSet

        joined: DisjointSet[Hashable] = DisjointSet()

        def join(*keys: Hashable) -> None:
            for key in keys:
                joined.add(key)
                joined.merge(keys[0], key)

        for message in messages:
            for mention in message.mentions:
                if not message.pronoun(mention):
                    join(mention, *_telling_words(message.document.text_of(mention)))
            for person in message.header.participants:
                join(*message.names_of(person))

        def chains(message: _Message, people: Sequence[Participant]) -> list[Hashable]:
            return [joined[name] for person in people for name in message.names_of(person)]

        for number, message in enumerate(messages):
            header = message.header
            sender = chains(message, [header.sender] if header.sender else []) or [("I", number)]
            readers = chains(message, header.recipients) or [("you", number)]
            for mention in message.mentions:
                pronoun = message.pronoun(mention)
                if not pronoun:
                    keys = [joined[mention]]
                elif pronoun in FIRST_PLURAL:
                    keys = [("we",)] if self.plurals_apart else sender + readers
                else:
                    keys = sender if pronoun in FIRST_SINGULAR else readers
                yield from ((key, mention) for key in dict.fromkeys(keys))


@dataclass(frozen=True)
class _Message:
    document: Document
    header: Message
    mentions: list[Mention]
    """In text order."""

    def pronoun(self, mention: Mention) -> str | None:
        text = self.document.text_of(mention)
        return text.lower() if text.lower() in _PRONOUNS and text != "US" else None

    def names_of(self, person: Participant) -> Iterator[Mention]:
        """The first mention in each of the header's entries for a person."""
        for start, end in person.ranges:
            first = bisect_left(self.mentions, start, key=lambda m: self.document.range_of(m)[0])
            for mention in self.mentions[first : first + 1]:
                if self.document.range_of(mention)[0] < end and not self.pronoun(mention):
                    yield mention


def _telling_words(text: str) -> list[str]:
    """The text itself, and its words but for those that would join everybody.

    What follows the `@` of an address or the `/` of a Notes name is the company's, not the
    person's.
    """
    text = text.lower()
    local_part = re.split("[@/]", text, maxsplit=1)[0]
    words = [word for word in _WORD.findall(local_part) if word not in _UNTELLING]
    return ["".join(text.split()), *words]
