"""A resolved corpus on disk, which is read as streams while its run lasts."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec

from corefer.corpus import Chain, Corpus, Document, Kind, KindChoice, Mention, Tokens
from corefer.directory import Correspondents, DirectoryEntry, DirectoryStore
from corefer.directory.linking import CorpusDirectory, corpus_directory
from corefer.directory.summaries import StoredMention, decode_mentions, encode_mentions, storable
from corefer.mail.threads import Tally
from corefer.pipeline.chain_ids import anchor_of, id_by_anchor, id_by_name
from corefer.pipeline.chain_rows import ChainRow, ChainRows
from corefer.pipeline.spooling import Mapped
from corefer.pipeline.units import Index
from corefer.pipeline.within import encode
from corefer.resolvers import MentionSource
from corefer.text.ids import IdRegister
from corefer.text.naming import named

_decode_tokens = msgspec.msgpack.Decoder(Tokens).decode
_decode_addresses = msgspec.msgpack.Decoder(tuple[str, ...]).decode


@dataclass
class Account:
    """How the run went. `unit` names what was `resolved` now, or `reused` from the run folder.

    `failed` lists the units that got no chains, and `skipped` the input that was not read.
    `source` tells whether the mentions were given.
    """

    unit: str
    source: MentionSource
    tally: Tally | None
    skipped: list[str]
    failed: list[str] = field(default_factory=list)
    resolved: int = 0
    reused: int = 0


class StoredChain(NamedTuple):
    """`parts` has the mentions in each of its documents, as an array of our JSON Lines format."""

    label: str
    name: str | None
    addresses: tuple[str, ...]
    parts: Iterator[bytes]


class Draft(NamedTuple):
    """A chain that is being corrected. One without a `label` is new."""

    label: str | None
    name: str | None
    addresses: tuple[str, ...]
    is_mail: bool
    mentions: list[StoredMention]


class Result:
    """Add tokens and chains, `give_ids`, correct the chains, `finish`, and then read it at will.

    `outline` is the corpus without its documents and chains, and `given` are the documents as they
    were read. `directory_store` is set where all threads were linked at once.
    """

    def __init__(
        self,
        database: sqlite3.Connection,
        outline: Corpus,
        documents: Sequence[Document],
        index: Index,
        kind: KindChoice,
        account: Account,
    ) -> None:
        self.outline, self.index, self.account = outline, index, account
        self.directory_store: DirectoryStore | None = None
        self.chain_count = self.mention_count = 0
        self.given, self._kind, self._execute = documents, kind, database.execute
        self._database, self._register, self._added = database, IdRegister(database), 0
        self._unstorable_ids: dict[str, str] = {}
        database.executescript("""
            CREATE TABLE tokens (position INTEGER PRIMARY KEY, tokens);
            CREATE TABLE added (
                chain INTEGER PRIMARY KEY, position, token, kind, type, size, documents,
                first_date, last_date, is_mail, name, addresses, label, by_name, by_anchor
            );
            CREATE TABLE parts (chain, position, mentions);
        """)

    def stored_id(self, id: str) -> str:
        """The id that the mentions of a document must have when they are added."""
        if (stored := storable(id)) != id:
            self._unstorable_ids[stored] = id
        return stored

    def add_tokens(self, id: str, tokens: Tokens | None) -> None:
        row = self.index.place_of(id).position, encode(tokens)
        self._execute("INSERT INTO tokens VALUES (?, ?)", row)

    def add_chain(
        self,
        name: str | None,
        addresses: tuple[str, ...],
        parts: Iterable[list[StoredMention]],
        label: str | None = None,
    ) -> None:
        """Keep its mentions of the wanted kind. No two parts may share a document.

        Without a `label`, which must be unique, it gets its id from `give_ids`.
        """
        first, anchor, documents, is_mail = None, None, 0, False
        types, dates = Counter[str | None](), list[str]()
        for part in parts:
            by_document = defaultdict(list)
            for mention in sorted(part, key=lambda mention: mention.tokens):
                if self._kind in ("all", mention.kind):
                    by_document[mention.document].append(mention)
            for id, mentions in by_document.items():
                place = self.index.place_of(id)
                row = self._added, place.position, encode_mentions(mentions)
                self._execute("INSERT INTO parts VALUES (?, ?, ?)", row)
                start = place.position, mentions[0].tokens[0], mentions[0].kind or "entity"
                found = anchor_of(place, mentions[0])
                first, anchor = min(first or start, start), min(anchor or found, found)
                documents, is_mail = documents + 1, is_mail or place.is_mail
                types.update([mention.type for mention in mentions])
                if place.date:
                    dates = [min([place.date, *dates]), max([place.date, *dates])]
        if first and anchor:
            type = min(filter(None, types), key=lambda type: (-types[type], type), default=None)
            # In a thread, or in a group of a narrower scope, a name may be anybody's.
            is_unique = self.outline.level == "corpus" and not is_mail
            values = (
                *(self._added, *first, type, types.total(), documents, *(dates or (None, None))),
                *(is_mail, name, encode(addresses), label),
                id_by_name(name, first[2], type) if is_unique else None,
                id_by_anchor(anchor),
            )
            self._execute(f"INSERT INTO added VALUES (?{', ?' * (len(values) - 1)})", values)
            self._added += 1

    def give_ids(self) -> None:
        """Of chains with one name and type, the one in the most documents goes by that name."""
        self._execute(
            "CREATE TABLE claims AS SELECT chain, label, by_name, by_anchor FROM added"
            " ORDER BY label IS NULL, documents DESC, size DESC, by_anchor, name, chain"
        )
        for chain, label, *ids in self._execute("SELECT * FROM claims ORDER BY rowid"):
            id = self._register.claim(label) if label else self._register.claim(*ids)
            self._execute("UPDATE added SET label = ? WHERE chain = ?", (id, chain))
        self._execute("CREATE INDEX added_by_label ON added (label)")
        self._execute("CREATE INDEX parts_by_chain ON parts (chain, position)")

    def drafts(self, *, with_mail: bool) -> Iterator[Draft]:
        """The chains of articles, and those of mail too if they are wanted."""
        return self._drafts("WHERE is_mail <= ? ORDER BY chain", with_mail)

    def draft(self, label: str) -> Draft | None:
        return next(iter(list(self._drafts("WHERE label = ?", label))), None)

    def put_chain(self, draft: Draft) -> str:
        """Add a chain, or replace the one with its label. The result is its label."""
        self.remove_chain(draft.label or "")
        self.add_chain(draft.name, draft.addresses, [draft.mentions], draft.label)
        query, chain = "SELECT by_name, by_anchor FROM added WHERE chain = ?", self._added - 1
        label = draft.label or self._register.claim(*self._execute(query, (chain,)).fetchone())
        self._execute("UPDATE added SET label = ? WHERE chain = ?", (label, chain))
        return label

    def remove_chain(self, label: str) -> None:
        chain = "(SELECT chain FROM added WHERE label = ?)"
        for table in ("parts", "added"):
            self._execute(f"DELETE FROM {table} WHERE chain = {chain}", (label,))

    def finish(self) -> None:
        """Put the chains in the order of their first mentions."""
        self._execute(
            "CREATE TABLE chains AS SELECT label, chain, kind, size, name, addresses FROM added"
            " ORDER BY position, token, chain"
        )
        self._execute("CREATE INDEX chains_by_number ON chains (chain)")
        self._execute("CREATE INDEX parts_by_position ON parts (position)")
        query = "SELECT count(*), coalesce(sum(size), 0) FROM chains"
        self.chain_count, self.mention_count = self._execute(query).fetchone()

    def documents(self) -> Sequence[Document]:
        """With their tokens, in the order of the input."""
        return Mapped(self._document, range(len(self.given)))

    def chains(self) -> Sequence[Chain]:
        return Mapped(self._chain, range(self.chain_count))

    def stored_chains(self) -> Iterator[StoredChain]:
        """The same chains, of which none is ever whole in memory."""
        return self._stored("ORDER BY rowid")

    def largest(self, kind: Kind, count: int) -> Iterator[StoredChain]:
        """The chains of a kind with the most mentions, and of two equals the earlier first."""
        return self._stored("WHERE kind = ? ORDER BY size DESC, rowid LIMIT ?", kind, count)

    def count_spans(self) -> int:
        """A span that is in several chains counts once."""
        rows = self._execute("SELECT position, mentions FROM parts ORDER BY position")
        return sum(
            len({mention.tokens for _, part in parts for mention in decode_mentions(part)})
            for _, parts in groupby(rows, itemgetter(0))
        )

    def corpus(self) -> Corpus:
        return self._corpus

    def threads(self) -> Iterator[Corpus]:
        """Each thread, with the chains cut at its borders."""
        for positions in self.index.threads():
            mentions: dict[tuple[int, str], list[Mention]] = defaultdict(list)
            for position in positions:
                for number, label, _, part in self._parts_at(position):
                    mentions[number, label] += self._mentions(part)
            chains = (Chain(key[1], tuple(mentions[key])) for key in sorted(mentions))
            documents = tuple(map(self._document, positions))
            yield replace(self.outline, documents=documents, chains=tuple(chains))

    def mentions_at(self, position: int) -> list[tuple[StoredMention, str, str | None]]:
        """A document's mentions in text order, each with its chain's label and name."""
        found = [
            (mention, label, name)
            for _, label, name, part in self._parts_at(position)
            for mention in decode_mentions(part)
        ]
        return sorted(found, key=lambda row: (row[0].range, row[1]))

    @property
    def is_mail(self) -> bool:
        return self.index.are_mail == {True}

    @property
    def has_mail(self) -> bool:
        return True in self.index.are_mail

    def directory(self) -> Iterable[DirectoryEntry]:
        """Who is who. Unless the threads were linked at once, this loads the corpus."""
        if self.directory_store:
            return self.directory_store.entries()
        return self._directory.directory

    def correspondents(self, document: Document) -> Correspondents:
        """Each is among the `chain_rows`. An article has none."""
        if not document.message:
            return Correspondents()
        if self.directory_store:
            return self.directory_store.correspondents(storable(document.id))
        return self._directory.correspondents[storable(document.id)]

    def entry_of(self, label: str) -> str | None:
        """The id of the directory's entry that a chain of mail is about."""
        if self.directory_store:
            return None if self.chain_rows[label].sent is None else label
        return self._directory.entry_of.get(label)

    @cached_property
    def chain_rows(self) -> ChainRows:
        found = self._execute(
            "SELECT label, name, type, kind, size, documents, first_date, last_date, addresses"
            " FROM added ORDER BY position, token, chain"
        )
        rows = (
            ChainRow(*row[:-1])._replace(addresses="; ".join(_decode_addresses(row[-1])) or None)
            for row in found
        )
        return ChainRows(self._database, rows, self.directory() if self.has_mail else ())

    def _parts_at(self, position: int) -> Iterable[tuple[int, str, str | None, bytes]]:
        return self._execute(
            "SELECT chains.rowid, label, name, mentions FROM parts JOIN chains USING (chain)"
            " WHERE position = ?",
            (position,),
        )

    def _drafts(self, clauses: str, value: object) -> Iterator[Draft]:
        query = f"SELECT label, chain, name, addresses, is_mail FROM added {clauses}"
        for label, chain, name, addresses, is_mail in self._execute(query, (value,)):
            mentions = [m for part in self._parts_of(chain) for m in decode_mentions(part)]
            yield Draft(label, name, _decode_addresses(addresses), is_mail, mentions)

    def _parts_of(self, chain: int) -> Iterator[bytes]:
        query = "SELECT mentions FROM parts WHERE chain = ? ORDER BY position"
        return map(itemgetter(0), self._execute(query, (chain,)))

    @cached_property
    def _directory(self) -> CorpusDirectory:
        return corpus_directory(self._corpus)

    @cached_property
    def _corpus(self) -> Corpus:
        return replace(self.outline, documents=tuple(self.documents()), chains=tuple(self.chains()))

    def _document(self, position: int) -> Document:
        document = self.given[position]
        row = self._execute("SELECT tokens FROM tokens WHERE position = ?", (position,)).fetchone()
        return replace(document, tokens=_decode_tokens(row[0])) if row else document

    def _chain(self, number: int) -> Chain:
        (chain,) = self._stored("WHERE rowid = ?", number + 1)
        mentions = tuple(mention for part in chain.parts for mention in self._mentions(part))
        return Chain(chain.label, mentions, name=chain.name, addresses=chain.addresses)

    def _stored(self, clauses: str, *values: Any) -> Iterator[StoredChain]:
        query = f"SELECT label, chain, name, addresses FROM chains {clauses}"
        for label, chain, name, addresses in self._execute(query, values):
            yield StoredChain(label, name, _decode_addresses(addresses), self._parts_of(chain))

    def _mentions(self, part: bytes) -> Iterator[Mention]:
        for mention in decode_mentions(part):
            mention.document = self._unstorable_ids.get(mention.document, mention.document)
            yield mention.to_mention()


@contextmanager
def result_of(corpus: Corpus) -> Iterator[Result]:
    """A corpus that is in memory, with its own labels, to be read as a result is."""
    with closing(sqlite3.connect(":memory:")) as database:
        index = Index(database, corpus.name, corpus.documents, corpus.level, None)
        outline, account = replace(corpus, documents=(), chains=()), Account("", "gold", None, [])
        result = Result(database, outline, corpus.documents, index, "all", account)
        documents = {document.id: document for document in corpus.documents}
        for id in documents:
            result.stored_id(id)
        for chain in named(corpus.chains, documents):
            mentions = [StoredMention.of(documents[m.document], m) for m in chain.mentions]
            name, addresses = storable(chain.name or ""), tuple(map(storable, chain.addresses))
            result.add_chain(name, addresses, [mentions], storable(chain.label))
        result.give_ids()
        result.finish()
        yield result
