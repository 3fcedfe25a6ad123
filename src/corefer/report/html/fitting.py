"""Choosing the documents and chains that fit in a page, from streams that may be far larger."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from corefer.corpus import Chain, Document, keep_mentions
from corefer.report.html.texts import document_record, encode

_CHAIN_BYTES, _MENTION_BYTES = 90, 16  # about what each takes in the page
_TEXT_SHARE = 0.6
_LEADERS = 2_000
_DOCUMENTS_OF_A_LEADER = 100


@dataclass
class Totals:
    documents: int = 0
    chains: int = 0
    mentions: int = 0


@dataclass(frozen=True)
class Fitted:
    """`chains` has the largest first, each with its whole size and its mentions in `documents`."""

    documents: dict[str, Document]
    chains: list[tuple[int, Chain]]
    totals: Totals
    room_for_chains: int


def fit(documents: Iterable[Document], chains: Iterable[Chain], room: int) -> Fitted:
    """Walk each stream twice, and hold no more of it than about `room` bytes of the page."""
    totals = Totals()
    leaders = _leaders(chains, totals)
    chain_bytes = _CHAIN_BYTES * totals.chains + _MENTION_BYTES * totals.mentions
    text_room = max(room - chain_bytes, int(_TEXT_SHARE * room))
    costs = _costs(documents, {id for _, ids in leaders for id in ids}, text_room, totals)
    chosen = set()
    for id in (*_in_turn(leaders), *costs):
        if id not in chosen and costs.get(id, room + 1) <= text_room:
            chosen.add(id)
            text_room -= costs[id]
    room -= sum(costs[id] for id in chosen)
    return Fitted(
        {document.id: document for document in documents if document.id in chosen},
        _largest(chains, chosen, room),
        totals,
        room,
    )


def _leaders(chains: Iterable[Chain], totals: Totals) -> list[tuple[int, list[str]]]:
    """The sizes of the largest chains, each with the first of its documents."""

    def counted() -> Iterator[tuple[int, list[str]]]:
        for chain in chains:
            totals.chains += 1
            totals.mentions += len(chain)
            ids = dict.fromkeys(mention.document for mention in chain.mentions)
            yield len(chain), list(islice(ids, _DOCUMENTS_OF_A_LEADER))

    return heapq.nlargest(_LEADERS, counted(), key=lambda leader: leader[0])


def _costs(
    documents: Iterable[Document], wanted: set[str], room: int, totals: Totals
) -> dict[str, int]:
    """The bytes of the wanted documents, and of as many others as could fill the room."""
    costs = {}
    for document in documents:
        totals.documents += 1
        if document.id in wanted or room >= 0:
            costs[document.id] = len(encode(document_record(document))) + 1
            room -= costs[document.id] * (document.id not in wanted)
    return costs


def _in_turn(leaders: list[tuple[int, list[str]]]) -> Iterator[str]:
    """The chains take turns to name a document. One that is four times as large has two turns."""
    turns = [(n * n / size, id) for size, ids in leaders for n, id in enumerate(ids, 1)]
    return (id for _, id in sorted(turns, key=lambda turn: turn[0]))


def _largest(chains: Iterable[Chain], documents: set[str], room: int) -> list[tuple[int, Chain]]:
    """The estimates are halved, so that the page's real bytes decide where the list ends."""

    def cost(chain: Chain) -> int:
        return (_CHAIN_BYTES + _MENTION_BYTES * len(chain)) // 2

    heap: list[tuple[int, int, Chain]] = []
    for number, chain in enumerate(chains):
        for part in keep_mentions([chain], lambda mention: mention.document in documents):
            heapq.heappush(heap, (len(chain), -number, part))
            room -= cost(part)
        while room < 0 and len(heap) > 1:
            room += cost(heapq.heappop(heap)[2])
    return [(size, chain) for size, _, chain in sorted(heap, reverse=True)]
