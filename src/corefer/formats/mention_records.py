"""A mention as the unified JSON and uCDCR's Parquet record it."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from corefer.corpus import Kind, Mention
from corefer.exceptions import InputError
from corefer.formats.building import Labelled, Place
from corefer.formats.labels import kind_of_type

Count = Annotated[int, msgspec.Meta(ge=0)]


class Record(msgspec.Struct):
    """Our additions are `mention_kind`, and the two `sent_id`s of a mention across sentences."""

    coref_chain: str | int
    doc_id: str | int
    sent_id: Count
    tokens_number: list[Count]
    tokens_text: list[str]
    tokens_sent_id: list[Count] | None = None
    conll_doc_key: str | None = None
    topic_id: str | int | None = None
    subtopic_id: str | int | None = None
    subtopic: str | int | None = None
    split: str | None = None
    description: str | None = None
    mention_id: str | int | None = None
    mention_kind: Kind | None = None
    mention_type: str | None = None
    mention_full_type: str | None = None
    mention_head_id: int | None = None
    mention_head_sent_id: int | None = None
    mention_head_lemma: str | None = None

    def words(self, place: str) -> dict[Place, str]:
        count = len(self.tokens_number)
        sentences = self.tokens_sent_id or [self.sent_id] * count
        for name, values in (("tokens_text", self.tokens_text), ("tokens_sent_id", sentences)):
            if not count or len(values) != count:
                raise InputError(
                    place,
                    f"it has {count} tokens_number and {len(values)} {name}",
                    "Give one or more positions, and a word for each",
                )
        places = zip(sentences, self.tokens_number, strict=True)
        return dict(zip(places, self.tokens_text, strict=True))

    def labelled(self, id: str, position: Callable[[Place], int], kind: Kind | None) -> Labelled:
        """`kind` is what the file's name says."""
        tokens = {at: position(at) for at in self.words(id)}
        sentence = self.sent_id if self.mention_head_sent_id is None else self.mention_head_sent_id
        type = self.mention_full_type or self.mention_type or None
        mention = Mention(
            id,
            tuple(sorted(tokens.values())),
            head=next(
                (n for at, n in tokens.items() if at == (sentence, self.mention_head_id)), None
            ),
            lemma=self.mention_head_lemma or None,
            kind=self.mention_kind or kind or kind_of_type(type),
            type=type,
        )
        return Labelled(str(self.coref_chain), mention, self.description)
