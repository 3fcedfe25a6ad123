"""From the scores of spans to mentions."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention
from corefer.exceptions import InputError
from corefer.model.reading import Vectors
from corefer.resolvers.mail.headers import ruled_in
from corefer.resolvers.version1.detection.network import Floats, Network, logistic
from corefer.resolvers.version1.detection.passages import Passage, in_batches, passages_of, stack
from corefer.resolvers.version1.detection.settings import SETTINGS, WEIGHTS, KindSettings, Settings

_BATCH = 2048  # words
_UNLIKELY = 0.05


class _Found(NamedTuple):
    """Below its kind's threshold, a span only stands in for words that no surer one has."""

    confidence: float
    start: int
    stop: int
    kind: KindSettings
    type: str | None

    @property
    def is_sure(self) -> bool:
        return self.confidence > self.kind.threshold


class SpanDetector:
    """Mentions may nest, but don't cross each other."""

    def __init__(self, folder: Path) -> None:
        try:
            self._settings = msgspec.json.decode((folder / SETTINGS).read_bytes(), type=Settings)
            self._networks = [
                _load(folder / WEIGHTS.format(number)) for number in range(self._settings.networks)
            ]
        except (OSError, ValueError, EOFError, zipfile.BadZipFile, msgspec.DecodeError) as error:
            raise InputError(
                str(folder),
                f"the mention detector there can't be loaded ({str(error)[:200]})",
                "Copy the model's folder again, or train it again",
            ) from None

    def detect(
        self, documents: Sequence[Document], vectors: Sequence[Vectors]
    ) -> list[list[Mention]]:
        passages = [
            passage
            for number, (document, own) in enumerate(zip(documents, vectors, strict=True))
            for passage in passages_of(number, document, own)
        ]
        sizes = [len(passage.room) for passage in passages]
        found: list[list[_Found]] = [[] for _ in documents]
        for batch in in_batches(sizes, sorted(range(len(sizes)), key=sizes.__getitem__), _BATCH):
            for number, span in self._find([passages[at] for at in batch]):
                found[number].append(span)
        return [
            _mentions(document, self._with_rules(document, own), self._settings.nests)
            for document, own in zip(documents, found, strict=True)
        ]

    def _with_rules(self, document: Document, found: list[_Found]) -> list[_Found]:
        """In mail, the header's participants are found by rule, and no address is cut in two."""
        confidence = self._settings.header_rule
        if confidence is None or document.message is None:
            return found
        kind = next(kind for kind in self._settings.kinds if kind.kind != "event")
        usual = "PER" if "PER" in kind.types else None
        types = {(span.start, span.stop): span.type for span in found}
        ruled = ruled_in(document)
        edges = ((part.start, part.stop) for part in ruled.participants)
        named = [_Found(confidence, *pair, kind, types.get(pair, usual)) for pair in edges]
        return named + [span for span in found if ruled.allows(span.start, span.stop)]

    def _find(self, passages: list[Passage]) -> Iterator[tuple[int, _Found]]:
        batch, kinds = stack(passages), self._settings.kinds
        read = [(network, network.read(batch)) for network in self._networks]
        chances = np.mean([logistic(network.span_logits(states)) for network, states in read], 0)
        chances *= (np.arange(chances.shape[2]) < batch.room[..., None])[..., None]
        rows, firsts, extras, numbers = where = _likely(chances, kinds)
        types: list[str | None] = [None] * len(rows)
        if names := self._settings.types:
            allowed = np.array([[name in kind.types for name in names] for kind in kinds])
            spans = rows, firsts, firsts + extras
            logits = sum(network.type_logits(states, spans) for network, states in read)
            best = np.where(allowed[numbers], logits, -np.inf).argmax(1)
            types = [names[at] for at in best.tolist()]
        columns = (*(column.tolist() for column in where), chances[where].tolist())
        for row, first, extra, number, chance, type in zip(*columns, types, strict=True):
            start, kind = passages[row].start + first, kinds[number]
            span = _Found(chance, start, start + extra + 1, kind, type if kind.types else None)
            yield passages[row].document, span


def _likely(chances: Floats, outputs: Sequence[KindSettings]) -> tuple[NDArray[np.intp], ...]:
    """The spans whose last word is likely to be in some mention, whatever its edges.

    Doubt about a title or an article splits an entity's chance between several spans.
    """
    thresholds = [output.threshold for output in outputs]
    floors = [o.threshold if o.kind == "event" else min(o.threshold, _UNLIKELY) for o in outputs]
    where = np.nonzero(chances > floors)
    rows, firsts, extras, kinds = where
    steps = np.zeros((len(chances), chances.shape[1] + 1, len(thresholds)))
    np.add.at(steps, (rows, firsts, kinds), chances[where])
    np.subtract.at(steps, (rows, firsts + extras + 1, kinds), chances[where])
    is_likely = (steps.cumsum(1) > thresholds)[rows, firsts + extras, kinds]
    return tuple(column[is_likely] for column in where)


def _load(file: Path) -> Network:
    with np.load(file) as weights:
        return Network(weights)


def _mentions(document: Document, found: list[_Found], nests: bool) -> list[Mention]:
    """The surer of two spans stays if they cross, or overlap where mentions don't nest."""
    taken: set[int] = set()
    kept: dict[tuple[int, int], _Found] = {}
    latest_stop: dict[int, int] = {}
    earliest_start: dict[int, int] = {}
    for span in sorted(found, key=lambda s: (not s.is_sure, -s.confidence, s.start, s.stop)):
        start, stop = span.start, span.stop
        if (start, stop) in kept or any(
            latest_stop.get(inner, 0) > stop or earliest_start.get(inner, start) < start
            for inner in range(start + 1, stop)
        ):
            continue
        if not (nests and span.is_sure) and not taken.isdisjoint(range(start, stop)):
            continue
        taken.update(range(start, stop))
        kept[start, stop] = span
        latest_stop[start] = max(stop, latest_stop.get(start, stop))
        earliest_start[stop] = min(start, earliest_start.get(stop, start))
    return [
        Mention(
            document.id,
            tuple(range(*edges)),
            kind=span.kind.kind,
            type=span.type,
            confidence=round(span.confidence, 3),
        )
        for edges, span in sorted(kept.items())
    ]
