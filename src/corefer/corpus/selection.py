"""Taking parts of a corpus: the groups of a level, a split, a kind of mention."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from corefer.corpus.chains import Chain, Mention
from corefer.corpus.collection import Corpus
from corefer.corpus.documents import Document, Split
from corefer.corpus.levels import Level, group_key
from corefer.exceptions import InputError, UsageError, check_choice

KindChoice = Literal["all", "event", "entity"]
KIND_PLURALS: dict[KindChoice, str] = {"all": "mentions", "event": "events", "entity": "entities"}


def cut(corpus: Corpus, level: Level) -> list[Corpus]:
    """One corpus for each group of a level, with chains cut at the group's borders."""
    group_of = {document.id: group_key(document, level) for document in corpus.documents}
    documents: dict[tuple[str | None, ...], list[Document]] = defaultdict(list)
    for document in corpus.documents:
        documents[group_of[document.id]].append(document)
    chains: dict[tuple[str | None, ...], list[Chain]] = defaultdict(list)
    for chain in corpus.chains:
        pieces = defaultdict(list)
        for mention in chain.mentions:
            pieces[group_of[mention.document]].append(mention)
        for group, mentions in pieces.items():
            chains[group].append(chain.with_mentions(mentions))
    return [
        replace(
            corpus,
            documents=tuple(members),
            chains=tuple(chains[group]),
            name="/".join(filter(None, group)) or corpus.name,
        )
        for group, members in documents.items()
    ]


def keep_mentions(chains: Iterable[Chain], wanted: Callable[[Mention], bool]) -> tuple[Chain, ...]:
    """The chains with their wanted mentions alone. A chain that has none goes."""
    pieces = ((chain, tuple(filter(wanted, chain.mentions))) for chain in chains)
    return tuple(chain.with_mentions(mentions) for chain, mentions in pieces if mentions)


def select(corpus: Corpus, *, split: Split | None = None, kind: KindChoice = "all") -> Corpus:
    """The documents of one split, with the mentions of one kind. Never silently empty."""
    check_choice("split", split, Split)
    check_choice("kind", kind, KindChoice)
    if split is not None:
        documents = tuple(document for document in corpus.documents if document.split == split)
        if not documents:
            present = sorted({document.split for document in corpus.documents if document.split})
            raise UsageError(
                corpus.name,
                f"it has no {split} split",
                f"Use --split {' or '.join(present)}" if present else "Leave out --split",
            )
        ids = {document.id for document in documents}
        chains = keep_mentions(corpus.chains, lambda mention: mention.document in ids)
        corpus = replace(corpus, documents=documents, chains=chains)
    if kind != "all":
        chains = keep_mentions(corpus.chains, lambda mention: mention.kind == kind)
        if not chains:
            raise UsageError(corpus.name, f"no mention is marked as an {kind}", "Leave out --kind")
        corpus = replace(corpus, chains=chains)
    return corpus


def require_chains(corpus: Corpus) -> None:
    if not corpus.chains:
        raise InputError(corpus.name, "it has no mentions", "Name a corpus that is annotated")
