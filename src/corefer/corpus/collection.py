"""A corpus: documents, and the chains over them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

from corefer.corpus.chains import Chain, Mention
from corefer.corpus.displayed import Displayed
from corefer.corpus.documents import Document
from corefer.corpus.frozen import freeze
from corefer.corpus.levels import LEVELS, Level, group_key, is_wider
from corefer.exceptions import InputError, check_choice, listing


@dataclass(frozen=True, repr=False)
class Corpus(Displayed):
    """Documents and chains, gold or predicted.

    `level` is the widest unit within which mentions were linked, and so the level at which the
    corpus is scored by default. Chains keep the order in which their file first wrote them.
    `as_read` is a reader's note, by document, of how the file wrote the chains. It lets unchanged
    chains be written as they were, and is never stored or shown to a resolver.
    """

    documents: tuple[Document, ...]
    chains: tuple[Chain, ...] = ()
    _: KW_ONLY
    name: str = "corpus"
    level: Level = "corpus"
    metadata: Mapping[str, Any] = field(default_factory=dict)
    as_read: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        freeze(self, "documents", "chains", "metadata", "as_read")
        check_choice("level", self.level, Level)
        self._refuse_repeats("document id", (document.id for document in self.documents))
        self._refuse_repeats("chain label", (chain.label for chain in self.chains))
        sizes = {document.id: len(document.tokens or ()) for document in self.documents}
        for chain in self.chains:
            for mention in chain.mentions:
                size = sizes.get(mention.document)
                if size is None or mention.tokens[-1] >= size:
                    raise InputError(
                        f"{self.name}, chain {chain.label}",
                        f"a mention ends at token {mention.tokens[-1]} of {mention.document}, which"
                        + (" isn't in the corpus" if size is None else f" has {size} tokens"),
                        "Correct the mention's document or its positions, which count from 0",
                    )

    def _refuse_repeats(self, what: str, names: Iterable[str]) -> None:
        if repeats := [name for name, count in Counter(names).items() if count > 1]:
            raise InputError(
                self.name,
                f"a {what} occurs more than once: {listing(repeats)}",
                "Remove the copy, or rename one of the two",
            )

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.documents)} documents, {len(self.chains)} chains>"

    @cached_property
    def _by_id(self) -> dict[str, Document]:
        return {document.id: document for document in self.documents}

    def document(self, id: str) -> Document:
        """The document with this id."""
        return self._by_id[id]

    def mentions(self) -> Iterator[Mention]:
        """Every mention, chain by chain. A span in several chains comes once for each."""
        return (mention for chain in self.chains for mention in chain.mentions)

    def text_of(self, mention: Mention) -> str:
        """A mention as its document writes it."""
        return self.document(mention.document).text_of(mention)

    @property
    def is_mail(self) -> bool:
        return bool(self.documents) and all(document.message for document in self.documents)

    @property
    def has_mail(self) -> bool:
        return any(document.message for document in self.documents)

    def count_groups(self, level: Level) -> int:
        """How many groups the documents form at a level."""
        return len({group_key(document, level) for document in self.documents})

    def is_linked_across(self, level: Level) -> bool:
        """Whether chains could reach all over a group of this level."""
        return not is_wider(level, self.level) or (
            self.count_groups(level) == self.count_groups(self.level)
        )


def merge(parts: Sequence[Corpus], name: str) -> Corpus:
    """Join corpora that have different documents. A chain whose label is taken gets a suffix."""
    if len(parts) == 1:
        return replace(parts[0], name=name)
    chains: dict[str, Chain] = {}
    for number, part in enumerate(parts, 1):
        for chain in part.chains:
            if chain.label not in chains:
                chains[chain.label] = chain
            else:
                label = f"{chain.label}#{number}"
                chains[label] = replace(chain, label=label)
    return Corpus(
        tuple(document for part in parts for document in part.documents),
        tuple(chains.values()),
        name=name,
        level=max((part.level for part in parts), key=LEVELS.index),
        metadata={key: value for part in parts for key, value in part.metadata.items()},
        as_read={id: note for part in parts for id, note in part.as_read.items()},
    )
