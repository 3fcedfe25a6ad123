"""What a ranker is made of. This is stored in the model folder."""

from typing import Literal

import msgspec

from corefer.corpus import Kind
from corefer.metrics import Singletons

RankerMethod = Literal["c2f", "spanbert"]

FEATURE_WIDTH = 20  # dimensions of MI, SI and the other embedded features


class Settings(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """`speaker`, `mi`, `si` and `rev` are CEREC's switches.

    At most `span_share` spans for each token are kept as mentions, and each keeps `antecedents`
    candidates, which are scored `depth` times. `joins_articles` is for a model that was trained
    on chains across articles. `kinds` and `types` are those that it can give to a mention.
    `unseen` are the pairs of them that it never gives, since no training mention had both.
    """

    method: RankerMethod
    speaker: bool = True
    mi: bool = False
    si: bool = True
    rev: bool = False
    singletons: Singletons = "keep"
    hidden: int = 128
    max_span: int = 20
    segment: int = 256
    span_share: float = 0.4
    antecedents: int = 20
    depth: int = 2
    joins_articles: bool = False
    kinds: tuple[Kind, ...] = ()
    types: tuple[str, ...] = ()
    unseen: tuple[tuple[Kind, str], ...] = ()
