"""A corpus as the page's scripts read it: documents, chains, and a mailbox's people."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from heapq import nlargest

from corefer.corpus import Chain, Document, Mention, keep_mentions
from corefer.directory import DirectoryEntry
from corefer.exceptions import counted
from corefer.report.html.categories import category_of, name_of
from corefer.report.html.fitting import fit
from corefer.report.html.participants import identify_participants
from corefer.report.html.people import entry_record, place, tie
from corefer.report.html.texts import (
    Offsets,
    Record,
    document_record,
    encode,
    label,
    without_blanks,
)

_PEOPLE_SHARE = 0.15
_MOST_NAMES = 20_000  # more than that share can hold
_LONGEST_NAME = 200


class Shelf:
    """What fits of one corpus in `room` bytes. `record` goes into the page."""

    def __init__(
        self,
        name: str,
        documents: Iterable[Document],
        chains: Iterable[Chain],
        room: int,
        directory: Iterable[DirectoryEntry] = (),
    ) -> None:
        names: Counter[str] = Counter()
        entries = nlargest(_MOST_NAMES, _tallied(directory, names), key=lambda e: e.threads)
        people = list(within(map(entry_record, entries), int(_PEOPLE_SHARE * room)))
        fitted = fit(documents, chains, room - len(encode(people)))
        self.totals = fitted.totals
        self._documents = fitted.documents
        self._places = {d.id: (n, Offsets(d)) for n, d in enumerate(self._documents.values())}
        records = (self.chain_record(chain, size) for size, chain in fitted.chains)
        shown = list(within(records, fitted.room_for_chains))
        self.chain_numbers = {c.label: n for n, (_, c) in enumerate(fitted.chains[: len(shown)])}
        tie(people, shown)
        place(people, entries, {id: number for id, (number, _) in self._places.items()})
        texts = list(map(document_record, self._documents.values()))
        identify_participants(texts, people, shown)
        self.record: Record = {
            "name": label(name),
            "documents": texts,
            "chains": shown,
            "people": people,
            "totals": asdict(self.totals) | {"people": names["PER"], "organisations": names["ORG"]},
            "notice": self._notice(shown, len(people), names.total()),
        }

    def place(self, mention: Mention) -> list[int] | None:
        """The number of a mention's document, then its starts and ends. None if it is left out."""
        if mention.document not in self._places:
            return None
        number, offsets = self._places[mention.document]
        return [number, *offsets.of_tokens(mention.tokens)]

    def chain_record(self, chain: Chain, size: int) -> Record:
        """With those of its mentions that are in the page. `size` counts the others too."""
        shown = keep_mentions([chain], lambda mention: mention.document in self._documents)
        name = name_of(shown[0], self._documents) if shown else chain.label
        return {
            "label": label(chain.label),
            "name": label(name[:_LONGEST_NAME]),
            "category": category_of(chain),
            "size": size,
            "mentions": sorted(filter(None, map(self.place, chain.mentions))),
            **without_blanks({"addresses": list(map(label, chain.addresses))}),
        }

    def _notice(self, chains: list[Record], people: int, entries: int) -> str:
        counts = {
            "chain": (len(chains), self.totals.chains),
            "mention": (sum(len(chain["mentions"]) for chain in chains), self.totals.mentions),
            "document": (len(self._documents), self.totals.documents),
            "directory name": (people, entries),
        }
        parts = [
            f"{n - shown:,} of {counted(n, noun)}"
            for noun, (shown, n) in counts.items()
            if shown < n
        ]
        if not parts:
            return ""
        return (
            "To stay under 10 MB, this page has the largest chains and some of their documents."
            f" Left out: {'; '.join(parts)}."
        )


def within(records: Iterable[Record], room: int) -> Iterator[Record]:
    """The first records, as many as fit."""
    for record in records:
        if (room := room - len(encode(record)) - 1) < 0:
            return
        yield record


def _tallied(entries: Iterable[DirectoryEntry], types: Counter[str]) -> Iterator[DirectoryEntry]:
    for entry in entries:
        types[entry.type] += 1
        yield entry
