"""What a resolver is shown of a corpus. Nothing in it depends on the gold chains or topics."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from corefer.corpus import CARRIED, Corpus, Document, Mention

# Metadata is free and passes, but for these. GUM lists its most salient gold chains there,
# and a file's carried columns have gold trees and names that tell the topic.
_GOLD = {"topic", "subtopic", "split", "saliententities", *CARRIED}


@dataclass(frozen=True)
class Blinded:
    documents: tuple[Document, ...]
    mentions: tuple[Mention, ...]
    real_id: dict[str, str]

    def restore(self, m: Mention) -> Mention:
        """A resolver's mention, in the document's real name."""
        return Mention(
            self.real_id[m.document],
            m.tokens,
            head=m.head,
            lemma=m.lemma,
            kind=m.kind,
            type=m.type,
            confidence=m.confidence,
        )


def blind(corpus: Corpus) -> Blinded:
    """Rebuild documents and mentions from the fields that are allowed, so no new one can leak.

    A file's order gives its topics away, so documents are ordered by a hash of their text. Mail
    keeps its threads, which are no annotation, and the order of the messages in each.
    """
    units: dict[object, list[Document]] = defaultdict(list)
    for document in corpus.documents:
        thread = (document.topic, document.subtopic)
        units[thread if document.message else document.id].append(document)
    shown: dict[str, Document] = {}
    for number, unit in enumerate(sorted(units.values(), key=digest_of)):
        for document in unit:
            shown[document.id] = Document(
                f"d{len(shown)}",
                document.text,
                subtopic=f"thread{number}" if document.message else None,
                tokens=document.tokens,
                annotated=document.annotated,
                message=document.message,
                metadata={k: v for k, v in document.metadata.items() if k.lower() not in _GOLD},
            )
    rank = {id: number for number, id in enumerate(shown)}
    mentions: dict[object, Mention] = {}
    for m in sorted(corpus.mentions(), key=lambda m: (rank[m.document], m.tokens, m.kind or "")):
        if m.span not in mentions:
            id = shown[m.document].id
            mentions[m.span] = Mention(id, m.tokens, head=m.head, lemma=m.lemma, kind=m.kind)
    return Blinded(
        tuple(shown.values()),
        tuple(mentions.values()),
        {document.id: id for id, document in shown.items()},
    )


def digest_of(documents: Iterable[Document]) -> bytes:
    """What articles and threads are ordered by."""
    text = "\0".join(document.text for document in documents)
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
