"""A document with its mentions in numbered brackets, for HTML that has no script."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from corefer.corpus import Chain, Document, Range
from corefer.report.html.texts import fields_of, printable, title_of

Piece = tuple[Literal["text", "open", "close"], str]
"""Text, or a bracket. A closing one has the numbers of its chains."""

_MOST_NUMBERS = 3


@dataclass(frozen=True)
class Excerpt:
    title: str
    facts: str
    text: list[Piece]
    footer: list[Piece]
    left_out: int


def excerpt_of(document: Document, chains: Sequence[Chain], most: int) -> Excerpt:
    """The first `most` characters. A chain's number is its place in `chains`."""
    spans: dict[Range, list[int]] = defaultdict(list)
    for number, chain in enumerate(chains, 1):
        for mention in chain.mentions:
            if mention.document == document.id:
                spans[document.range_of(mention)].append(number)
    text = printable(document, most)
    footer = document.message and document.message.footer
    start, end = footer or (len(text), len(text))
    facts = [document.id, *(f"{name}: {value}" for name, value in fields_of(document))]
    return Excerpt(
        title=title_of(document),
        facts=" · ".join(facts),
        text=[*_pieces(text, (0, start), spans), *_pieces(text, (end, len(text)), spans)],
        footer=list(_pieces(text, (start, end), spans)),
        left_out=len(document.text) - len(text),
    )


def _pieces(text: str, part: Range, spans: dict[Range, list[int]]) -> Iterator[Piece]:
    done, last = part[0], min(part[1], len(text))
    brackets: list[tuple[int, int, int, Piece]] = []
    for (start, end), numbers in spans.items():
        if done <= start < end <= last:
            brackets.append((start, 1, -end, ("open", "")))
            brackets.append((end, 0, -start, ("close", _listed(numbers))))
    for at, *_, bracket in sorted(brackets):
        yield from (("text", text[done:at]), bracket)
        done = at
    if done < last:
        yield "text", text[done:last]


def _listed(numbers: list[int]) -> str:
    if len(numbers) > _MOST_NUMBERS:
        return f"{numbers[0]} +{len(numbers) - 1} more"
    return "+".join(map(str, numbers))
