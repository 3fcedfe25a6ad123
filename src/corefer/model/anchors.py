"""The one word that stands for a mention in the network.

Corpora disagree on a mention's edges but agree on its head, so the network links head words and
widens them to spans (Dobrovolskii 2021). A name is anchored at its last word, whichever the corpus
takes for its head. A coordination is anchored at its conjunction (D'Oosterlinck et al. 2023), so
that "Ida and Rolf" is not taken for "Ida".
"""

from collections.abc import Sequence
from typing import NamedTuple

from corefer.corpus import Document, Mention
from corefer.model.discourse import Discourse
from corefer.text.head_rules import find_head
from corefer.text.lexicon import COORDINATORS, NAME_PARTICLES


class Span(NamedTuple):
    """Places in a discourse. Spans sort in the order in which they are linked."""

    anchor: int
    first: int
    last: int


def spans_of(
    discourse: Discourse, documents: Sequence[Document], mentions: Sequence[Mention]
) -> list[Span]:
    """A span for each mention. Two of them share an anchor only where no conjunction parts them."""
    numbers = {document.id: number for number, document in enumerate(documents)}
    spans = [_span(discourse, numbers[mention.document], mention) for mention in mentions]
    narrowest: dict[int, Span] = {}
    for span in sorted(spans, key=lambda span: span.last - span.first):
        narrowest.setdefault(span.anchor, span)

    def parted(span: Span) -> Span:
        beyond = range(narrowest[span.anchor].last + 1, span.last)
        conjunctions = (at for at in beyond if discourse.words[at] in COORDINATORS)
        return span._replace(anchor=next(conjunctions, span.anchor))

    return list(map(parted, spans))


def _span(discourse: Discourse, document: int, mention: Mention) -> Span:
    first, last = (discourse.place_of(document, mention.tokens[end]) for end in (0, -1))
    words = discourse.words
    anchor = first + find_head(words[first : last + 1], mention.kind)
    if mention.head is not None:
        head = discourse.place_of(document, mention.head)
        if head > anchor or not all(map(_is_of_name, words[head : anchor + 1])):
            anchor = head
    if anchor + 1 < last and words[anchor + 1] in COORDINATORS and mention.kind != "event":
        anchor += 1
    return Span(anchor, first, last)


def _is_of_name(word: str) -> bool:
    return word[:1].isupper() or word in NAME_PARTICLES or word in ("-", ".")
