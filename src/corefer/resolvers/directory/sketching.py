"""Reading one thread for the directory. Nothing here depends on the rest of the mailbox."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from corefer.corpus import Chain, Document, Mention, Participant
from corefer.mail.participants import read_sender
from corefer.resolvers.directory.addresses import Address, read_address
from corefer.resolvers.directory.names import REMEMBERED, tidy, words_of
from corefer.resolvers.directory.sketches import (
    Envelope,
    Part,
    Placed,
    Sketch,
    Use,
    Wording,
    pack,
    storable,
)
from corefer.resolvers.directory.vocabulary import PLACEHOLDERS
from corefer.resolvers.directory.wordings import as_name, without_apposition
from corefer.resolvers.naming import named

_reread = lru_cache(maxsize=REMEMBERED)(read_sender)


def sketch_thread(documents: Sequence[Document], chains: Iterable[Chain]) -> Sketch:
    """For the messages of one thread, and the chains within it."""
    reader = _Reader(documents)
    parts = tuple(map(reader.part, named(chains, reader.documents)))
    mentioned = dict.fromkeys(id for id, _ in reader.spans)
    return Sketch(
        reader.envelopes,
        tuple(reader.uses),
        tuple(reader.wordings),
        parts,
        len(reader.spans),
        {name: dict(types) for name, types in reader.votes.items()},
        _cases(reader.documents[id] for id in mentioned),
    )


class _Reader:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = {document.id: document for document in documents}
        self.uses: dict[Use, int] = {}
        self.wordings: dict[Wording, int] = {}
        self.votes: dict[str, Counter[str]] = defaultdict(Counter)
        self.spans: dict[tuple[str, tuple[int, ...]], None] = {}
        self._order = {id: number for number, id in enumerate(self.documents)}
        self._seats: dict[str, list[tuple[int, int, Use]]] = defaultdict(list)
        self.envelopes = tuple(map(self._envelope, documents))

    def _envelope(self, document: Document) -> Envelope:
        sender, readers, seats = None, [], self._seats[document.id]
        for person in document.message.participants if document.message else ():
            use = _use(document, person)
            if use.name or use.addresses:
                number = self.uses.setdefault(use, len(self.uses))
                seats += ((*where, use) for where in person.ranges)
                if person.role == "from" and sender is None:
                    sender = number
                else:
                    readers.append(number)
        seats.sort(key=lambda seat: seat[:2])
        return Envelope(storable(document.id), sender, tuple(readers))

    def part(self, chain: Chain) -> Part:
        distinct = {mention.span: mention for mention in reversed(chain.mentions)}
        mentions = sorted(distinct.values(), key=lambda m: (self._order[m.document], m.tokens))
        self.spans.update((mention.span, None) for mention in mentions)
        types = Counter(mention.type for mention in mentions if mention.type)
        type = storable(types.most_common(1)[0][0]) if types else None
        placed = list(map(self._placed, mentions))
        return Part(
            storable(chain.name or ""),
            tuple(map(storable, chain.addresses)),
            mentions[0].kind or "entity",
            (self._order[mentions[0].document], int(mentions[0].tokens[0])),
            pack(placed),
            tuple(self._clue(m.document, p, type) for m, p in zip(mentions, placed, strict=True)),
        )

    def _placed(self, mention: Mention) -> Placed:
        document = self.documents[mention.document]
        return Placed(
            storable(mention.document),
            mention.tokens,
            storable(document.text_of(mention)),
            document.range_of(mention),
            mention.head,
            mention.lemma and storable(mention.lemma),
            mention.kind,
            mention.type and storable(mention.type),
            mention.confidence,
        )

    def _clue(self, id: str, mention: Placed, type: str | None) -> int | None:
        """The header entry on which a mention lies, or else its wording if that is a name's."""
        if (name := as_name(mention.text)) and type == "PER":
            name = without_apposition(name)
        if name and mention.type:
            self.votes[" ".join(words_of(name))][mention.type] += 1
        (start, end), seats = mention.range, self._seats[id]
        first = bisect_right(seats, start, key=lambda seat: seat[1])
        under = [seat for seat in seats[first : first + 2] if seat[0] < end]
        if len(under) > 1:
            return None
        if under:
            left, right, use = under[0]
            entry = self.documents[id].text[left:right]
            if (start <= left and end >= right) or _is_own(mention.text, entry, use):
                return self.uses[use]
            if type == "PER":
                return None
        if not name:
            return None
        return self.wordings.setdefault(Wording(name, type), len(self.uses) + len(self.wordings))


def _use(document: Document, person: Participant) -> Use:
    """A participant's name and addresses. A header that names them twice may give two."""
    spellings = [person]
    if len(person.ranges) > 1:
        spellings += (p for r in person.ranges for p in _reread(document.text[slice(*r)]))
    spellings = [s for s in spellings if not s.address or read_address(s.address)]
    addresses: dict[Address, str] = {}
    for text in (storable(spelling.address) for spelling in spellings if spelling.address):
        if address := read_address(text):
            addresses.setdefault(address, text)
    name = next(filter(None, (_telling(s.name, addresses) for s in spellings)), None)
    return Use(name and storable(name), tuple(addresses.values()))


def _telling(name: str | None, addresses: Iterable[Address]) -> str | None:
    """A name, unless it is a placeholder or only repeats the address."""
    name = tidy(name or "")
    if not words_of(name) or "".join(words_of(name)) in PLACEHOLDERS:
        return None
    echoes = (a.kind == "internet" and name.lower() in (a.local, a.key) for a in addresses)
    return None if any(echoes) and (name.islower() or name.isupper()) else name


def _is_own(text: str, entry: str, use: Use) -> bool:
    """Whether a part of a header's entry is about its bearer, and not their site or employer."""
    own = f"{use.name or ''} {re.split('[@/<(]', entry, maxsplit=1)[0]} " + " ".join(
        address.local for address in filter(None, map(read_address, use.addresses))
    )
    return not set(words_of(own)).isdisjoint(words_of(text))


def _cases(documents: Iterable[Document]) -> dict[str, int]:
    balance: Counter[str] = Counter()
    for word, count in Counter(w for document in documents for w in document.words).items():
        if word.isalnum():
            lower = word.lower()
            balance[lower] += count * ((word == lower) - (word == lower.title()))
    return {word: count for word, count in balance.items() if count}
