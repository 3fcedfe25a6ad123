"""What a network is made of. This is stored in the model folder."""

from typing import Literal

import msgspec

from corefer.corpus import Kind
from corefer.text.lexicon import word_set

RankerMethod = Literal["c2f", "spanbert"]
Method = Literal["default", RankerMethod]
Label = tuple[Kind | None, str | None]
"""A mention's kind and type."""

ENTITY_TYPES = {
    "PER": word_set("PER person HUMAN_PART_PER HUMAN_PART_GENERIC"),
    "ORG": word_set("ORG organization HUMAN_PART_ORG HUMAN_PART_MET"),
    "LOC": word_set("LOC place LOC_GEO LOC_FAC LOC_OTHER HUMAN_PART_GPE"),
    "TIME": word_set("TIME time TIME_DATE TIME_OF_THE_DAY TIME_DURATION TIME_REPETITION"),
    "DIG": word_set("DIG"),
    "OTHER": word_set(
        """
        OTHER abstract object substance animal plant NON_HUMAN_PART NON_HUMAN_PART_GENERIC
        HUMAN_PART_VEH PRO FIN
        """
    ),
}
"""The shipped network's types, each with its names in the public corpora."""

NAMED_TYPES = "PER", "ORG", "LOC"

_COARSE = {name: type for type, names in ENTITY_TYPES.items() for name in names}


def coarse_type(type: str | None) -> str | None:
    """One of `ENTITY_TYPES`, or None for an event's type and an unknown one."""
    return _COARSE.get(type or "")


class Settings(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """`speaker`, `mi`, `si` and `rev` are CEREC's switches.

    The network finds mentions and links them in each of its `schemes`, and gives each mention one
    of the `labels`. It reads `segment` word pieces at a time, and a mention has at most `max_span`
    tokens. A mention starts a chain if that is `link_bias` times as likely as joining one. A noun
    needs `rewording_cost` times as much to join where no antecedent has its head word.

    `joins_articles` is for a network that was trained to read the articles on one story as one
    text. With `header_rule`, the participants in a mail header are marked by rule, which was right
    so often on the training data.
    """

    method: Method = "default"
    schemes: tuple[str, ...] = ("full",)
    labels: tuple[Label, ...] = ((None, None),)
    speaker: bool = True
    mi: bool = False
    si: bool = True
    rev: bool = False
    singletons: Literal["keep", "drop"] = "keep"
    hidden: int = 128
    max_span: int = 20
    segment: int = 256
    link_bias: float = 1.0
    rewording_cost: float = 1.0
    joins_articles: bool = False
    header_rule: float | None = None

    @property
    def cross_width(self) -> int:
        """The dimensions of a cross-document vector."""
        return 2 * self.hidden // 3

    @property
    def reads_apart(self) -> bool:
        """Whether the encoder reads each document alone, and an email abridged.

        CEREC's methods read a whole thread as one text.
        """
        return self.method == "default"
