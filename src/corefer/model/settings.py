"""What a network is made of. This is stored in the model folder."""

from typing import Literal

import msgspec

from corefer.corpus import Kind

RankerMethod = Literal["c2f", "spanbert"]
Method = Literal["default", RankerMethod]
Label = tuple[Kind | None, str | None]
"""A mention's kind and type."""


class Settings(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """`speaker`, `mi`, `si` and `rev` are CEREC's switches.

    The network finds mentions and links them in each of its `schemes`, and gives each mention one
    of the `labels`. It reads `segment` word pieces at a time, and a mention has at most `max_span`
    tokens. A mention starts a chain if that is `link_bias` times as likely as joining one.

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
    joins_articles: bool = False
    header_rule: float | None = None
