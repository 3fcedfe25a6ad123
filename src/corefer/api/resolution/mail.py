"""Resolving mail as a stream: each thread on a worker, then the directory across them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from corefer.api.resolution.portable import SHARD_CHARACTERS, Portable, reason_to_skip
from corefer.api.resolution.sources import ThreadStream
from corefer.api.spooling import Spool
from corefer.api.threaded import documents_in, item_of
from corefer.corpus import Chain, Corpus, Document, KindChoice, keep_mentions
from corefer.formats.jsonl import chain_pieces, document_line, header_line, mentions_from
from corefer.formats.output import replacing
from corefer.resolvers.blinding import blind
from corefer.resolvers.directory import Corrections, DirectoryStore, Sketch, sketch_thread
from corefer.runner import Provisional, Run
from corefer.text.language import NAMED, in_other_languages, warn_of_languages
from corefer.text.tokens import with_tokens

THREADS = "Resolving threads"

_SHARD_BYTES = 2 * SHARD_CHARACTERS  # half of a thread's JSON is text


class _Resolved(msgspec.Struct, array_like=True):
    """`lines` has the documents with their tokens."""

    lines: bytes
    ids: list[str]
    sketch: Sketch
    not_english: list[str]
    failure: str | None


def _resolve_thread(resolver: Portable, kind: KindChoice, lines: bytes) -> bytes:
    trained = resolver.trained()
    documents = list(map(with_tokens, documents_in(lines)))
    shown = blind(Corpus(tuple(documents)))
    failure = None
    try:
        found = trained.resolve_thread(shown.documents, None)
        chains = [chain.with_mentions(map(shown.restore, chain.mentions)) for chain in found]
        wanted = keep_mentions(chains, lambda mention: kind in ("all", mention.kind))
        sketch = sketch_thread(documents, wanted)
    except Exception as error:
        failure = f"{documents[0].subtopic} ({reason_to_skip(error)})"
        sketch = sketch_thread(documents, [])
    ids = [document.id for document in documents]
    lines = b"".join(map(document_line, documents))
    resolved = _Resolved(lines, ids, sketch, in_other_languages(documents), failure)
    return (Provisional if failure else bytes)(msgspec.msgpack.encode(resolved))


class ResolvedMail:
    """Documents and chains in the run's databases. Each method reads them anew, as a stream."""

    def __init__(
        self,
        run: Run,
        resolver: Portable,
        given: ThreadStream,
        outline: Corpus,
        kind: KindChoice,
        corrections: Corrections | None,
    ) -> None:
        self.outline = outline
        self.failed: list[str] = []
        self.store = DirectoryStore(run.scratch("directory"), corrections)
        self._run, self._database = run, run.scratch("documents")
        self._database.execute("CREATE TABLE ids (id TEXT PRIMARY KEY, thread) WITHOUT ROWID")
        self._lines = Spool(run.path)
        self._threads, self._is_cut = given.threads, False
        results = run.map(
            THREADS,
            partial(_resolve_thread, resolver, kind),
            map(item_of, given.lines),
            settings=resolver.settings + kind.encode(),
            unit="threads",
            total=given.threads,
            shard_weight=_SHARD_BYTES,
        )
        first_foreign: list[str] = []
        foreign = 0
        for number, each in enumerate(map(msgspec.msgpack.Decoder(_Resolved).decode, results)):
            self._lines.append(each.lines)
            ids = ((id, number) for id in each.ids)
            self._database.executemany("INSERT INTO ids VALUES (?, ?)", ids)
            self.store.add(each.sketch)
            first_foreign = (first_foreign + each.not_english)[:NAMED]
            foreign += len(each.not_english)
            self.failed += [each.failure] if each.failure else []
        warn_of_languages(first_foreign, foreign)
        self.store.finish(run.progress)

    def documents(self) -> Iterator[Document]:
        return (document for lines in self._lines for document in documents_in(lines))

    def chains(self) -> Iterator[Chain]:
        return (chain.whole() for chain in self.store.chains())

    def corpus(self) -> Corpus:
        return replace(self.outline, documents=tuple(self.documents()), chains=tuple(self.chains()))

    def write_jsonl(self, path: Path) -> None:
        counts = self.store.counts
        chains = self._run.progress(
            "Writing", self.store.chains(), total=counts.chains, unit="chains"
        )
        with replacing(path, private=True) as stream:
            stream.write(header_line(self.outline, counts.documents, counts.chains))
            stream.writelines(self._lines)
            for chain in chains:
                stream.writelines(
                    chain_pieces(chain.label, chain.name, chain.addresses, chain.parts)
                )

    def threads(self) -> Iterator[Corpus]:
        """Each thread, with the chains cut at its borders."""
        if not self._is_cut:
            self._cut()
        query = "SELECT label, mentions FROM parts WHERE thread = ? ORDER BY rowid"
        every = self._run.progress("Writing", self._lines, total=self._threads, unit="threads")
        for number, lines in enumerate(every):
            parts = self._database.execute(query, (number,))
            chains = (Chain(label, mentions_from(part)) for label, part in parts)
            yield replace(self.outline, documents=tuple(documents_in(lines)), chains=tuple(chains))

    def _cut(self) -> None:
        self._database.execute("CREATE TABLE parts (thread INTEGER, label TEXT, mentions BLOB)")
        self._database.executemany(
            "INSERT INTO parts SELECT thread, ?, ? FROM ids WHERE id = ?",
            (
                (chain.label, part, mentions_from(part)[0].document)
                for chain in self.store.chains()
                for part in chain.parts
            ),
        )
        self._database.execute("CREATE INDEX parts_by_thread ON parts (thread)")
        self._is_cut = True
