"""One error, with the mentions and chains that it involves."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from corefer.corpus import Document, Mention, Range
from corefer.corpus.displayed import Displayed
from corefer.mail.features import section_at
from corefer.text.lexicon import PRONOUN_LOOKALIKES, PRONOUNS

ErrorClass = Literal[
    "missing_reference", "missing_chain", "incorrectly_chained", "decomposed_chain"
]
CLASSES: tuple[ErrorClass, ...] = get_args(ErrorClass)

_CONTEXT = 8  # tokens on each side


@dataclass(frozen=True, slots=True, repr=False)
class ScoredMention:
    """A mention as the key and the response mark it. One of the two may be None.

    Both count the tokens of `document`, which is the key's wherever that has the words.
    """

    document: Document
    key: Mention | None
    response: Mention | None

    def __repr__(self) -> str:
        return f"<ScoredMention {self.text!r} in {self.document.id}>"

    @property
    def mention(self) -> Mention:
        """The key's, or else the response's."""
        mention = self.key or self.response
        assert mention is not None
        return mention

    @property
    def text(self) -> str:
        return " ".join(self.document.text_of(self.mention).split())

    @property
    def is_pronoun(self) -> bool:
        return (text := self.text).lower() in PRONOUNS and text not in PRONOUN_LOOKALIKES

    @property
    def is_in_header(self) -> bool:
        message, (start, _) = self.document.message, self.document.range_of(self.mention)
        return message is not None and section_at(message, start) == "header"

    def in_context(self, tokens: int = _CONTEXT) -> tuple[str, str, str]:
        """The text before the mention, its own with any gaps, and the text after, on one line.

        In mail, they stay within the mention's line of the header, or its part of the body.
        """
        cuts, text = self.document.require_tokens(), self.document.text
        start, end = self.document.range_of(self.mention)
        if self.document.is_excerpt:  # the neighbouring tokens are those of other mentions
            return "", self.text, ""
        first = max(self.mention.tokens[0] - tokens, 0)
        last = min(self.mention.tokens[-1] + tokens, len(cuts) - 1)
        least, most = self._bounds(start, end)
        before = text[max(cuts.starts[first], least) : start].lstrip()
        after = text[end : min(cuts.ends[last], most)].rstrip()
        return (
            " ".join(f"{before}.".split())[:-1],
            " ".join(text[start:end].split()),
            " ".join(f".{after}".split())[1:],
        )

    def _bounds(self, start: int, end: int) -> Range:
        text, message = self.document.text, self.document.message
        if self.is_in_header:
            return text.rfind("\n", 0, start) + 1, f"{text}\n".index("\n", end)
        parts = message.body_parts if message else ()
        return next(((a, b) for a, b in parts if a <= start and end <= b), (0, len(text)))

    def to_dict(self) -> dict[str, Any]:
        before, text, after = self.in_context()
        place = {"document": self.document.id, "tokens": list(self.mention.tokens)}
        return place | {"before": before, "text": text, "after": after}


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ScoredChain:
    """A chain as it was scored: cut at the level, with shared spans settled, in text order.

    The cases of one response share one object for each chain.
    """

    label: str
    mentions: tuple[ScoredMention, ...]

    def __repr__(self) -> str:
        return f"<ScoredChain {self.label!r}: {len(self.mentions)} mentions>"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class ErrorCase(Displayed):
    """`parts` names the breakdowns that count it, such as `other` and `type:PER`.

    `mentions` are those to show: the one that is missing or incorrectly chained, all of a missing
    chain, or the first of each piece. `key_chain` is their chain in the key, if they have one.
    `response_chains` are the one that holds the most of that chain, the one that has the mention
    wrongly, or the pieces' chains, largest piece first. `stands_for` is set for an incorrectly
    chained mention, unless its response chain has no mention of the key.
    """

    error: ErrorClass
    parts: tuple[str, ...]
    mentions: tuple[ScoredMention, ...]
    key_chain: ScoredChain | None
    response_chains: tuple[ScoredChain, ...] = ()
    stands_for: ScoredChain | None = None

    def __repr__(self) -> str:
        return f"<ErrorCase {self.error}: {self.mentions[0].text!r}>"

    def to_dict(self) -> dict[str, Any]:
        """One of the examples that `corefer errors --json` prints."""
        return {
            "parts": list(self.parts),
            "mentions": [mention.to_dict() for mention in self.mentions],
            "key_chain": self.key_chain and self.key_chain.label,
            "response_chains": [chain.label for chain in self.response_chains],
            "stands_for": self.stands_for and self.stands_for.label,
        }
