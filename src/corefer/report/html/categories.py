"""What an analyst calls a chain, and under which heading it is listed."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from corefer.corpus import Chain, Document
from corefer.text.naming import named

Category = Literal["person", "organisation", "place", "event", "other"]

_BY_WORD: dict[str, Category] = {
    **dict.fromkeys(("per", "person", "people", "actor"), "person"),
    **dict.fromkeys(("org", "organization", "organisation", "group", "norp"), "organisation"),
    **dict.fromkeys(("loc", "location", "place", "gpe", "fac", "country"), "place"),
    "event": "event",
}


def category_of(chain: Chain) -> Category:
    """Each corpus has types of its own, such as `HUMAN_PART_PER` or `ACTOR-I`."""
    votes: Counter[Category] = Counter()
    for (kind, type), count in Counter((m.kind, m.type) for m in chain.mentions).items():
        if kind == "event":
            votes["event"] += count
        elif type:
            known = (_BY_WORD[w] for w in re.findall("[a-z]+", type.lower()) if w in _BY_WORD)
            votes[next(known, "other")] += count
    return votes.most_common(1)[0][0] if votes else "other"


def name_of(chain: Chain, documents: Mapping[str, Document]) -> str:
    """The chain's name, or one from its wordings if it has only a code, like `t1b_people`."""
    if chain.name and not re.fullmatch(r"\w*_\w*", chain.name):
        return chain.name
    return named([Chain(chain.label, chain.mentions)], documents)[0].name or chain.label
