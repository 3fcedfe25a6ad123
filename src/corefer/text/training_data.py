"""Whether a system was trained or tuned on a corpus, and the record of that in its output."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from corefer.corpus import Corpus, Document, Split, select
from corefer.text.fingerprints import Fingerprints

SEEN, HELD_OUT = "seen", "held_out"
"""In an output's metadata: `yes` or `no`, and with `yes` the unseen splits, joined by `+`."""

_SHARE_OF_TEXTS = 0.02  # the splits of a corpus share a few texts by accident
_SHARE_OF_CHAINS = 0.1
_SAME_TEXTS = ({"ecbplus", "ecbplus-reannotated"}, {"cerec", "email-seed"})


@dataclass(frozen=True)
class TrainingData:
    """What a system was trained or tuned on.

    `names` are corpora known by name alone. `fingerprinted` names those behind `fingerprints`, and
    is asked only where a corpus has too few words to recognise.
    """

    names: tuple[str, ...] = ()
    fingerprints: Fingerprints | None = None
    fingerprinted: tuple[str, ...] = ()

    def __or__(self, other: "TrainingData") -> "TrainingData":
        ours, theirs = self.fingerprints, other.fingerprints
        return TrainingData(
            self.names + other.names,
            ours | theirs if ours and theirs else ours or theirs,
            self.fingerprinted + other.fingerprinted,
        )

    def overlaps(self, corpus: Corpus) -> bool:
        """Whether the system has seen enough of the corpus to flatter its scores."""
        return self._by_split(corpus.name, corpus.documents, lambda: corpus)[None]

    def record(
        self, name: str, documents: Iterable[Document], annotated: Callable[[], Corpus]
    ) -> dict[str, str]:
        """The metadata from which `is_marked` knows later what `overlaps` would say.

        `annotated` gives the whole corpus, and is called only for one that holds just mentions.
        """
        seen = self._by_split(name, documents, annotated)
        if not any(seen.values()):
            return {SEEN: "no"} if self.fingerprints else {}
        unseen = "+".join(sorted(split for split in seen if split and not seen[split]))
        return {SEEN: "yes"} | ({HELD_OUT: unseen} if unseen else {})

    def _by_split(
        self, name: str, documents: Iterable[Document], annotated: Callable[[], Corpus]
    ) -> dict[Split | None, bool]:
        """The answer for each split, and under None for the whole."""
        if (known := self.fingerprints) is None or _is_named(self.names, name):
            return {None: _is_named(self.names, name)}
        texts: dict[Split | None, Counter[bool | None]] = defaultdict(Counter, {None: Counter()})
        has_excerpts = False
        for document in documents:
            has_excerpts |= document.is_excerpt
            is_known = known.recognise(document)
            for split in {None, document.split}:
                texts[split][is_known] += 1
        seen = {}
        for split, found in texts.items():
            chains = Counter(
                known.recognise_chains(select(annotated(), split=split)) if has_excerpts else ()
            )
            if found[True] or found[False] or chains:
                seen[split] = _reaches(found[True], found[False], _SHARE_OF_TEXTS) or _reaches(
                    chains[True], chains[False], _SHARE_OF_CHAINS
                )
            else:
                seen[split] = _is_named(self.fingerprinted, name)
        return seen


def is_marked(response: Mapping[str, Any], corpus: str, split: Split | None) -> bool:
    """Whether a response's metadata says that its system had seen this split of the corpus."""
    if SEEN not in response:
        names = response.get("trained_on") or ()
        return _is_named(map(str, names if isinstance(names, list | tuple) else [names]), corpus)
    return "yes" in str(response[SEEN]) and split not in str(response.get(HELD_OUT)).split("+")


def _reaches(known: int, unknown: int, share: float) -> bool:
    return known > 0 and known >= share * (known + unknown)


def _is_named(declared: Iterable[str], corpus: str) -> bool:
    """Names compare in any letter case, and a corpus's file may have a folder and a suffix."""
    path = PurePath(corpus.casefold())
    names = {corpus.casefold(), path.name, path.stem}
    names = names.union(*(same for same in _SAME_TEXTS if same & names))
    return any(name.casefold() in names for name in declared)
