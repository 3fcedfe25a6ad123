"""Which party each mention of a thread goes to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefer.corpus import Kind
from corefer.resolvers.directory.cards import Card
from corefer.resolvers.directory.hands import Hand
from corefer.resolvers.directory.names import words_of
from corefer.resolvers.directory.parties import Parties, Party
from corefer.resolvers.directory.sketches import Part, Placed, pack, unpack
from corefer.text.lexicon import FIRST_SINGULAR, SECOND_PERSON

_Share = tuple[Part, Sequence[int]]
"""A chain, and the positions of some of its mentions."""


@dataclass(frozen=True, slots=True)
class Piece:
    """All mentions of a party in one thread, or one chain that is no party's.

    `mentions` and `start` are as in a `Part`, and `part` is the first that gave mentions.
    """

    party: Party | None
    part: Part
    start: tuple[int, int]
    kind: Kind
    size: int
    mentions: bytes
    clues: Sequence[int | None]


def pieces_of(hand: Hand, parties: Parties) -> list[Piece]:
    """In the order of their first mentions."""
    cutter = _Cutter(hand, parties)
    groups: dict[Party | int, list[_Share]] = defaultdict(list)
    for number, part in enumerate(hand.sketch.parts):
        for party, positions in cutter.cut(part):
            groups[party or number].append((part, positions))
    order = {envelope.document: n for n, envelope in enumerate(hand.sketch.envelopes)}
    pieces = (
        _piece(key if isinstance(key, Party) else None, shares, order)
        for key, shares in groups.items()
    )
    return sorted(pieces, key=lambda piece: piece.start)


def _piece(party: Party | None, shares: list[_Share], order: dict[str, int]) -> Piece:
    part, positions = shares[0]
    if len(shares) == 1 and len(positions) == len(part.clues):
        return Piece(party, part, part.start, part.kind, len(positions), part.mentions, part.clues)
    found: dict[tuple[int, tuple[int, ...]], Placed] = {}
    for other, positions in shares:
        for mention in map(unpack(other.mentions).__getitem__, positions):
            found.setdefault((order[mention.document], mention.tokens), mention)
    spans = sorted(found)
    start, kind = (spans[0][0], spans[0][1][0]), found[spans[0]].kind or "entity"
    clues = [other.clues[position] for other, positions in shares for position in positions]
    return Piece(party, part, start, kind, len(spans), pack(map(found.__getitem__, spans)), clues)


class _Cutter:
    def __init__(self, hand: Hand, parties: Parties) -> None:
        self._hand, self._parties = hand, parties
        self._somebodies: dict[int | None, Party] = {
            clue: parties[card]
            for clue, card in enumerate(hand.clued)
            if card and _is_somebody(card, parties)
        }
        self._envelopes = {envelope.document: envelope for envelope in hand.sketch.envelopes}

    def cut(self, part: Part) -> Iterator[tuple[Party | None, Sequence[int]]]:
        """A chain goes to its main party, but for the mentions of somebody clearly different."""
        home = {} if self._somebodies.keys().isdisjoint(part.clues) else self._homes(part)
        kept = list(dict.fromkeys(home.values()))
        if len(kept) < 2:
            yield kept[0] if kept else None, range(len(part.clues))
            return
        shares: dict[Party, list[int]] = {party: [] for party in kept}
        last = kept[0]
        for position, mention in enumerate(unpack(part.mentions)):
            named = self._somebodies.get(part.clues[position])
            last = home[named] if named else self._meant(mention, home) or last
            shares[last].append(position)
        yield from shares.items()

    def _homes(self, part: Part) -> dict[Party, Party]:
        """Each party that a chain names, the main one first, and which of them it counts as."""
        weights: dict[Party, tuple[bool, bool, int]] = {}
        for clue in part.clues:
            if clue is not None and (party := self._somebodies.get(clue)):
                seated, _, count = weights.get(party, (False, False, 0))
                seated = seated or clue < len(self._hand.seats)
                weights[party] = seated, bool(party.addresses), count + 1
        if len(weights) == 1:
            return {party: party for party in weights}
        home: dict[Party, Party] = {}
        kept: list[Party] = []
        for party in sorted(weights, key=weights.__getitem__, reverse=True):
            home[party] = next((p for p in kept if not _are_two(p, party)), party)
            if home[party] is party:
                kept.append(party)
        return home

    def _meant(self, mention: Placed, home: dict[Party, Party]) -> Party | None:
        """Of the people in a chain that is taken apart, the one whom a word singles out."""
        word, envelope = "".join(words_of(mention.text)), self._envelopes[mention.document]
        if word in FIRST_SINGULAR or word in SECOND_PERSON:
            seats = (envelope.sender,) if word in FIRST_SINGULAR else envelope.readers
            fitting = {self._parties[self._hand.seats[n]] for n in seats if n is not None}
        else:
            fitting = {party for party in home if any(n.answers_to(word) for n in party.names)}
        found = {home[party] for party in fitting if party in home}
        return found.pop() if len(found) == 1 else None


def _is_somebody(card: Card, parties: Parties) -> bool:
    """A bare first name in a body is nobody in particular, unless the user says who."""
    return card.type == "ORG" or bool(card.headers or card.person) or parties.is_kept(card)


def _are_two(a: Party, b: Party) -> bool:
    """Whether a chain that has both is surely wrong."""
    if a.is_split_from(b):
        return True
    are_known = bool(a.addresses and b.addresses and a.names and b.names)
    return are_known and (a.differs_from(b) or not a.fit(b))
