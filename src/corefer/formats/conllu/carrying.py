"""Keeping a CoNLL-U document's lines, to write them again with the same chains or new ones."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from corefer.corpus import Chain, Corpus, Level, Mention

_COREFERENCE = re.compile(r"\s*(?:entity|bridge|splitante|split)\s*=", re.IGNORECASE)

_Chains = frozenset[tuple[str, str | None, Mention]]


class AsRead(NamedTuple):
    """How a file wrote a document's `chains`: its `# global.Entity`, and all its other lines."""

    layout: str
    lines: str
    level: Level
    chains: _Chains


def without_coreference(line: str) -> str:
    """A line without the attributes that mark mentions, bridging and split antecedents."""
    columns, _, misc = line.rpartition("\t")
    if not columns or line[0] == "#":
        return line
    kept = (attribute for attribute in misc.split("|") if not _COREFERENCE.match(attribute))
    return f"{columns}\t{'|'.join(kept) or '_'}"


def with_entities(lines: str, entities: Mapping[int, str]) -> Iterator[str]:
    """Give tokens, by position, an `Entity`. MISC stays in alphabetical order if it was."""
    position = -1
    for line in lines.split("\n"):
        columns = line.split("\t")
        is_token = line[:1] not in ("", "#") and "-" not in columns[0]
        position += is_token
        if is_token and position in entities:
            misc = [attribute for attribute in columns[9].split("|") if attribute not in ("", "_")]
            misc.insert(sum(a.lower() < "entity" for a in misc), f"Entity={entities[position]}")
            columns[9] = "|".join(misc)
        yield "\t".join(columns)


def chains_by_document(chains: Iterable[Chain]) -> dict[str, _Chains]:
    found = defaultdict(set)
    for chain in chains:
        for mention in chain.mentions:
            found[mention.document].add((chain.label, chain.name, mention))
    return {id: frozenset(mentions) for id, mentions in found.items()}


def is_as_read(corpus: Corpus) -> bool:
    """Whether the chains are just those that CoNLL-U gave, and one file can keep their ids."""
    notes = [corpus.as_read.get(document.id) for document in corpus.documents]
    read = [note for note in notes if isinstance(note, AsRead) and note.level == corpus.level]
    if len(read) < len(notes) or len({note.layout for note in read}) != 1:
        return False
    chains = chains_by_document(corpus.chains)
    homes: dict[str, object] = {}
    for document, note in zip(corpus.documents, read, strict=True):
        if note.chains != chains.get(document.id, frozenset()):
            return False
        if corpus.level == "document" and "grp" not in note.layout.lower():  # eids span the file
            file = document.source and document.source.file
            ids = (label.removeprefix(f"{document.id}/") for label, *_ in note.chains)
            if any(homes.setdefault(id, file) != file for id in ids):
                return False
    return True
