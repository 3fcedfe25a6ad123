"""What a chain's stable id is made from: its name and type, or else its earliest mention."""

import re

from corefer.directory.summaries import StoredMention
from corefer.pipeline.units import Place
from corefer.text.ids import chain_id
from corefer.text.lexicon import DETERMINERS
from corefer.text.names import words_of
from corefer.text.naming import is_pronoun

_TIME = re.compile("TIM|DAT")  # how corpora's types for times begin

Anchor = tuple[str, str, tuple[int, int], str]
"""A mention's date, the digest of its document's text, its characters and its kind."""


def anchor_of(place: Place, mention: StoredMention) -> Anchor:
    """The least of a chain's anchors stays the least when later documents are added."""
    return place.date or "~", place.digest, mention.range, mention.kind or "entity"


def id_by_anchor(anchor: Anchor) -> str:
    return chain_id("mention", *anchor[1:])


def id_by_name(name: str | None, kind: str, type: str | None) -> str | None:
    """None unless it is a proper name: unrelated articles have another "Monday" or "the fire"."""
    if not name or not is_proper_name(name, kind, type):
        return None
    return chain_id("name", type, *without_article(words_of(name)))


def is_proper_name(name: str, kind: str, type: str | None) -> bool:
    """Whether a chain's name is that of one person, organisation, place or thing."""
    words = [word for word in name.split() if word.lower() not in DETERMINERS]
    if not words or kind == "event" or _TIME.match(type or "") or is_pronoun(name):
        return False
    return not words[0].islower() and not words[-1].islower() and any(map(str.isupper, name))


def without_article(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[1:] if words[1:] and words[0] == "the" else words
