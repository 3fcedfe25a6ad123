"""Fingerprints that recognise a document whatever its id, file format or tokenisation.

A text is reduced to its letters and digits, and each run of 32 of them is hashed. Its fingerprint
is the six lowest hashes (a MinHash sketch), cut to 32 bits, so no text can be read back from it.
A document that contains four of the six is taken for that text. A shared quotation or legal notice
is too little for that, and another edition of the text is enough.

The file is part of a model folder. Any change to the hashing changes that stored format.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Corpus, Document

_Hashes = NDArray[np.uint32]

_RUN = 32  # letters; a power of two
_KEPT, _NEEDED = 6, 4
_SHORTEST_CHAIN = 40  # letters
_NO_LETTERS = re.compile(r"-[lr][rsc]b-|&(?:amp|quot|apos|lt|gt);|\\n|[\W_]")
_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """`texts` has a row of hashes for each text.

    `chains` has a hash of each long chain's wordings, for files that hold only the mentions.
    """

    texts: _Hashes
    chains: _Hashes

    def __or__(self, other: "Fingerprints") -> "Fingerprints":
        texts = np.unique(np.concatenate((self.texts, other.texts)), axis=0)
        return Fingerprints(texts, np.union1d(self.chains, other.chains))

    @cached_property
    def _index(self) -> tuple[_Hashes, NDArray[np.intp]]:
        """All hashes in rising order, and the row of each."""
        order = np.argsort(self.texts, axis=None)
        return self.texts.ravel()[order], order // _KEPT

    def recognise(self, document: Document) -> bool | None:
        """Whether the document holds one of the texts. None if it has too few words to tell."""
        runs = [_hashes(text) for text in dict.fromkeys((*_passages(document), document.text))]
        if len(runs[0]) < _KEPT:
            return None
        found = np.unique(np.concatenate(runs).astype(np.uint32))
        hashes, rows = self._index
        starts, ends = np.searchsorted(hashes, found), np.searchsorted(hashes, found, "right")
        hits = [rows[a:b] for a, b in zip(starts[starts < ends], ends[starts < ends], strict=True)]
        return bool(hits) and bool(np.bincount(np.concatenate(hits)).max() >= _NEEDED)

    def recognise_chains(self, corpus: Corpus) -> list[bool]:
        """For each chain that is long enough to tell: whether it is among the chains."""
        return list(np.isin(list(_chain_hashes(corpus)), self.chains).tolist())


def fingerprints_of(corpora: Iterable[Corpus]) -> Fingerprints:
    """The fingerprints of all documents and chains: 24 or 48 bytes for a document."""
    texts: list[NDArray[np.uint64]] = []
    chains: set[int] = set()
    for corpus in corpora:
        lowest = (_hashes(text)[:_KEPT] for d in corpus.documents for text in _passages(d))
        texts += (hashes for hashes in lowest if len(hashes) == _KEPT)
        chains.update(_chain_hashes(corpus))
    rows = np.array(texts, np.uint64).astype(np.uint32).reshape(-1, _KEPT)
    return Fingerprints(np.unique(rows, axis=0), np.array(sorted(chains), np.uint32))


def write_fingerprints(fingerprints: Fingerprints, path: Path) -> None:
    """Write an `.npz` file, and make its folder if need be."""
    path.parent.mkdir(exist_ok=True)
    np.savez(path, texts=fingerprints.texts, chains=fingerprints.chains)


def read_fingerprints(path: Path) -> Fingerprints:
    """Read what `write_fingerprints` wrote."""
    with np.load(path) as stored:
        return Fingerprints(stored["texts"], stored["chains"])


def _passages(document: Document) -> Iterator[str]:
    """The text, and its annotated part, which some files hold alone.

    Of an email only the body counts, since editions differ in their headers and footers.
    """
    whole = document.message.body_parts if document.message else ((0, len(document.text)),)
    for ranges in dict.fromkeys((whole, document.annotated or whole)):
        yield " ".join(document.text[start:end] for start, end in ranges)


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKD", text).casefold())


def _hashes(text: str) -> NDArray[np.uint64]:
    """The distinct hashes of the text's runs of letters, in rising order."""
    hashes = np.frombuffer(_letters(text).encode("utf-32-le"), "<u4").astype(np.uint64)
    for width in (1 << power for power in range(_RUN.bit_length() - 1)):
        left = hashes[:-width] * _FACTOR
        hashes = ((left ^ (left >> np.uint64(29))) + hashes[width:]) * _FACTOR
    return np.unique(hashes ^ (hashes >> np.uint64(32)))


def _chain_hashes(corpus: Corpus) -> Iterator[int]:
    for chain in corpus.chains:
        wordings = sorted(_letters(corpus.text_of(mention)) for mention in chain.mentions)
        if len(set(wordings)) > 1 and sum(map(len, wordings)) >= _SHORTEST_CHAIN:
            yield zlib.crc32(" ".join(wordings).encode())
