"""From the network's proposals to spans that nest, and from spans to mentions."""

from collections.abc import Iterable, Sequence

from corefer.corpus import Document, Mention
from corefer.model.anchors import Span
from corefer.model.discourse import Discourse
from corefer.model.reading import Proposals
from corefer.model.settings import NAMED_TYPES, Label
from corefer.text.capitals import Capitals
from corefer.text.countries import canonical, countries_in, country_named
from corefer.text.lexicon import COORDINATORS, is_common_word
from corefer.text.names import Name, after_titles, name_range, parse_name
from corefer.text.nicknames import is_given_name


def proposed(proposals: Proposals, anchor: int) -> Span:
    return Span(
        anchor, anchor - int(proposals.before[anchor]), anchor + int(proposals.after[anchor])
    )


def nested(spans: Iterable[Span], proposals: Proposals) -> list[Span]:
    """In the order of their anchors, with none crossing another.

    Of two that cross, one gives up words, and keeps its anchor. Of two with the same words, the
    likelier anchor stays.
    """
    edges = sorted(([s.first, s.last, s.anchor] for s in spans), key=lambda e: (e[0], -e[1]))
    outer: list[list[int]] = []
    for span in edges:
        while outer and outer[-1][1] < span[0]:
            outer.pop()
        while outer and outer[-1][1] < span[1]:
            if span[2] <= outer[-1][1]:
                span[1] = outer[-1][1]
            elif outer[-1][2] < span[0]:
                inner = outer.pop()
                inner[1] = span[0] - 1
            else:
                for around in outer:
                    around[1] = max(around[1], span[1])
        outer.append(span)
    edges.sort(key=lambda span: proposals.anchors[span[2]])
    return sorted(
        {(first, last): Span(anchor, first, last) for first, last, anchor in edges}.values()
    )


def head_of(discourse: Discourse, span: Span, type: str | None) -> int:
    """The anchor, or the name that follows it in a phrase such as "the editor Ann Lee"."""
    head, words = span.anchor, discourse.words
    if type == "PER" and words[head].islower() and words[head] not in COORDINATORS:
        while head < span.last and words[head + 1].istitle() and words[head + 1] != "I":
            head += 1
    return head


def name_of(discourse: Discourse, span: Span, type: str | None) -> tuple[str, ...]:
    phrase = discourse.words[span.first : span.last + 1]
    name = name_range(phrase, head_of(discourse, span, type) - span.first, type == "PER")
    return tuple(phrase[name.start : name.stop])


def name_at(discourse: Discourse, span: Span, type: str | None, capitals: Capitals) -> Name | None:
    """The name at a mention's head. All the names of one country give the same.

    A word that the text has in lower case too, or that opens a sentence and names no person,
    organisation or place, only has a capital.
    """
    words = name_of(discourse, span, type)
    if type == "TIME" or not (name := parse_name(words, type == "PER")):
        return None
    if country_named(name):
        return canonical(name)
    if name.is_person:
        is_role = _is_role(name, words, discourse.words[span.first : span.anchor], capitals)
        return None if is_role else name
    is_first = (
        not span.anchor or discourse.sentences[span.anchor - 1] < discourse.sentences[span.anchor]
    )
    is_plain = (is_first and type not in NAMED_TYPES) or words[0].lower() in capitals.lower
    return None if len(words) == 1 and is_plain and not words[0].isupper() else name


def _is_role(name: Name, words: Sequence[str], opening: Sequence[str], capitals: Capitals) -> bool:
    """As "a young German" and "the Clerk" are, or "Mafia Boss" in a headline. Not "the Greens".

    `words` are those of the name, and `opening` those of its mention before the anchor.
    """
    last = name.parts[-1]
    if any(map(is_given_name, name.parts[:-1])) or after_titles(words):
        return False
    if opening and opening[0].lower() in ("a", "an", "the") and not last.endswith("s"):
        is_next = len(opening) <= len(words)
        if countries_in(words) or (is_next and is_common_word(last)):
            return True
    return capitals.is_ordinary(last)


def mention_at(
    discourse: Discourse, documents: Sequence[Document], span: Span, label: Label, confidence: float
) -> Mention:
    """A coordination has no head yet."""
    places = head_of(discourse, span, label[1]), span.first, span.last
    head, first, last = (int(discourse.tokens[place]) for place in places)
    return Mention(
        documents[discourse.documents[span.anchor]].id,
        tuple(range(first, last + 1)),
        head=None if discourse.words[span.anchor] in COORDINATORS else head,
        kind=label[0],
        type=label[1],
        confidence=round(min(confidence, 1.0), 3),
    )
