"""A thread summary: all that the directory needs of one thread, as data that a worker can send."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import msgspec

from corefer.corpus import Chain, Document, Kind, Mention, Participant
from corefer.directory.addresses import Address, read_address
from corefer.directory.vocabulary import PLACEHOLDERS
from corefer.directory.wordings import CACHED, compact, cues_at, firms_in, name_at, tidy
from corefer.formats.jsonl import plain_number
from corefer.mail.dates import date_of
from corefer.mail.participants import read_sender
from corefer.text.lexicon import FEMININE, MASCULINE
from corefer.text.names import words_of
from corefer.text.naming import named

_SURE = 0.5  # a mention's confidence
_OF_A_FIRM = re.compile(r"the (?:company|firm|bank|agency)(?: ?['’]s)?", re.IGNORECASE)
_reread = lru_cache(maxsize=CACHED)(read_sender)


class _Row(msgspec.Struct, array_like=True, frozen=True, gc=False):
    pass


class HeaderEntry(_Row, frozen=True):
    """A sender or recipient: a name, and the spellings of the addresses that stand with it."""

    name: str | None
    addresses: tuple[str, ...]


class Envelope(_Row, frozen=True):
    """A message's id and date, and its participants as positions in `ThreadSummary.entries`."""

    document: str
    date: str
    sender: int | None
    recipients: tuple[int, ...]

    @property
    def participants(self) -> tuple[int, ...]:
        return self.recipients if self.sender is None else (self.sender, *self.recipients)


class ThreadChain(_Row, frozen=True):
    """A chain within one thread. `mentions` is a JSON array of `StoredMention`, in text order.

    `referents` says whom each mention names, as a position in the summary's `entries` followed by
    its `names`. `start` is the position of the first mention's document, and its first token.
    """

    name: str
    addresses: tuple[str, ...]
    kind: Kind
    start: tuple[int, int]
    mentions: bytes
    referents: tuple[int | None, ...]


class ThreadSummary(_Row, frozen=True):
    """A thread's messages, distinct header entries, distinct names in running text, and chains.

    `spans` counts the distinct mentions. `cues` counts, for each compact name, the evidence of what
    it names. `cases` has how much more often a word is in lower case than it is capitalised.
    """

    envelopes: tuple[Envelope, ...]
    entries: tuple[HeaderEntry, ...]
    names: tuple[str, ...]
    chains: tuple[ThreadChain, ...]
    spans: int
    cues: dict[str, dict[str, int]]
    cases: dict[str, int]


class StoredMention(msgspec.Struct, omit_defaults=True, gc=False):
    """A mention with its wording and characters, as corefer's JSON Lines format writes it."""

    document: str
    tokens: tuple[int, ...]
    text: str
    range: tuple[int, int]
    head: int | None = None
    lemma: str | None = None
    kind: Kind | None = None
    type: str | None = None
    confidence: float | None = None

    @classmethod
    def of(cls, document: Document, mention: Mention) -> "StoredMention":
        return cls(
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

    def to_mention(self) -> Mention:
        fields = msgspec.structs.asdict(self)
        del fields["text"], fields["range"]
        return Mention(**fields)


encode_mentions = msgspec.json.Encoder(enc_hook=plain_number).encode
decode_mentions = msgspec.json.Decoder(list[StoredMention]).decode


def storable(text: str) -> str:
    """A text with its lone surrogates escaped, which neither JSON nor SQLite takes."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def summarise_thread(documents: Sequence[Document], chains: Iterable[Chain]) -> ThreadSummary:
    """Read one thread for the directory. Nothing here depends on the rest of the mailbox.

    Args:
        documents: The thread's messages, with their tokens.
        chains: The chains within the thread.
    """
    reader = _Reader(documents)
    found = tuple(map(reader.chain, named(chains, reader.documents)))
    cases: Counter[str] = Counter()
    mentioned = [reader.documents[id] for id in dict.fromkeys(id for id, _ in reader.spans)]
    for name in (name for document in mentioned for name in firms_in(document.text)):
        reader.cues[compact(storable(name))]["firm"] += 1
    for word, count in Counter(word for document in mentioned for word in document.words).items():
        if word.isalnum() and (word.islower() or word.istitle()):
            cases[word.lower()] += count if word.islower() else -count
    return ThreadSummary(
        reader.envelopes,
        tuple(reader.entries),
        tuple(reader.names),
        found,
        len(reader.spans),
        {name: dict(cues) for name, cues in reader.cues.items()},
        dict(cases),
    )


class _Reader:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = {document.id: document for document in documents}
        self.entries: dict[HeaderEntry, int] = {}
        self.names: dict[str, int] = {}
        self.cues: dict[str, Counter[str]] = defaultdict(Counter)
        self.spans: dict[tuple[str, tuple[int, ...]], None] = {}
        self._order = {id: number for number, id in enumerate(self.documents)}
        self._ranges: dict[str, list[tuple[int, int, HeaderEntry]]] = defaultdict(list)
        self.envelopes = tuple(map(self._envelope, documents))

    def _envelope(self, document: Document) -> Envelope:
        sender, recipients, ranges = None, [], self._ranges[document.id]
        for person in document.message.participants if document.message else ():
            entry = _header_entry(document, person)
            if entry.name or entry.addresses:
                position = self.entries.setdefault(entry, len(self.entries))
                ranges += ((*where, entry) for where in person.ranges)
                if person.role == "from" and sender is None:
                    sender = position
                else:
                    recipients.append(position)
        ranges.sort(key=lambda where: where[:2])
        return Envelope(storable(document.id), date_of(document), sender, tuple(recipients))

    def chain(self, chain: Chain) -> ThreadChain:
        distinct = {mention.span: mention for mention in reversed(chain.mentions)}
        mentions = sorted(distinct.values(), key=lambda m: (self._order[m.document], m.tokens))
        self.spans.update((mention.span, None) for mention in mentions)
        types = Counter(mention.type for mention in mentions if mention.type)
        type = max(types, key=types.__getitem__, default=None)
        stored = [StoredMention.of(self.documents[m.document], m) for m in mentions]
        cues = _chain_cues(stored)
        referents = tuple(
            self._referent(self.documents[mention.document], placed, type, cues)
            for mention, placed in zip(mentions, stored, strict=True)
        )
        return ThreadChain(
            storable(chain.name or ""),
            tuple(map(storable, chain.addresses)),
            mentions[0].kind or "entity",
            (self._order[mentions[0].document], int(mentions[0].tokens[0])),
            encode_mentions(stored),
            referents,
        )

    def _referent(
        self, document: Document, mention: StoredMention, type: str | None, chain_cues: list[str]
    ) -> int | None:
        """The header entry on which a mention lies, or else its name. `type` is its chain's."""
        (start, end), ranges = mention.range, self._ranges[document.id]
        first = bisect_right(ranges, start, key=lambda where: where[1])
        if under := [where for where in ranges[first : first + 2] if where[0] < end]:
            left, right, entry = under[0]
            is_whole = start <= left and end >= right
            if len(under) == 1 and (is_whole or _names(mention, document.text[left:right], entry)):
                return self.entries[entry]
            if len(under) > 1 or type == "PER":
                return None
        if not (name := name_at(document.text, start, end, is_person=type == "PER")):
            return None
        cues = self.cues[compact(name := storable(name))]
        cues.update([*_cues(document, mention), *chain_cues])
        if type not in ("PER", "ORG", None):
            return None
        return self.names.setdefault(name, len(self.entries) + len(self.names))


def _chain_cues(mentions: list[StoredMention]) -> list[str]:
    """What a chain's "she", "the firm" or "its" says of the names in it."""
    wordings = {mention.text.lower() for mention in mentions}
    is_person = not (wordings.isdisjoint(MASCULINE) and wordings.isdisjoint(FEMININE))
    is_firm = any(map(_OF_A_FIRM.fullmatch, wordings))
    return ["person"] * is_person + ["firm"] * is_firm + ["neuter"] * ("its" in wordings)


def _cues(document: Document, mention: StoredMention) -> Iterator[str]:
    (start, end), text = mention.range, document.text
    yield from ("mention", *cues_at(text, start, end))
    yield from filter(None, [mention.type])
    if mention.confidence is None or mention.confidence >= _SURE:
        yield "sure"
    sender = document.message and document.message.sender
    before, after = (
        text[max(start - 20, 0) : start].rstrip(" \t>"),
        text[end : end + 20].lstrip(" ."),
    )
    is_line = before.endswith("\n") and after[:1] in "\r\n"
    if is_line and sender and (address := read_address(storable(sender.address or "."))):
        yield f"signature {address.site}"


def _header_entry(document: Document, person: Participant) -> HeaderEntry:
    """A participant's name and addresses. A header that names them twice may give two."""
    spellings = [person]
    if len(person.ranges) > 1:
        spellings += (p for where in person.ranges for p in _reread(document.text[slice(*where)]))
    spellings = [s for s in spellings if not s.address or read_address(s.address)]
    addresses: dict[Address, str] = {}
    for text in (storable(spelling.address) for spelling in spellings if spelling.address):
        if address := read_address(text):
            addresses.setdefault(address, text)
    name = next(filter(None, (_telling(s.name, addresses) for s in spellings)), None)
    return HeaderEntry(name and storable(name), tuple(addresses.values()))


def _telling(name: str | None, addresses: Iterable[Address]) -> str | None:
    """A header's name, unless it is a placeholder or only repeats the address."""
    name = tidy(name or "")
    if not words_of(name) or "".join(words_of(name)) in PLACEHOLDERS:
        return None
    echoes = (a.kind == "internet" and name.lower() in (a.local, a.key) for a in addresses)
    return None if any(echoes) and (name.islower() or name.isupper()) else name


def _names(mention: StoredMention, written: str, entry: HeaderEntry) -> bool:
    """Whether a part of a header entry names its bearer, and not their site or employer."""
    local_parts = (address.local for address in map(read_address, entry.addresses) if address)
    bearer = " ".join((entry.name or "", re.split("[@/<(]", written, maxsplit=1)[0], *local_parts))
    return not set(words_of(bearer)).isdisjoint(words_of(mention.text))
