"""An error analysis in the page: a table whose counts are links, and the cases behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from corefer.analysis.errors import Diagnosis, ErrorAnalysis, ErrorCase, ScoredChain, ScoredMention
from corefer.corpus import KIND_PLURALS, Chain, Document, Mention
from corefer.report.comparisons import marked
from corefer.report.errors import error_table
from corefer.report.html.corpora import Shelf
from corefer.report.html.rendering import Link
from corefer.report.html.texts import Record, encode, label
from corefer.report.tables import Cell, Section, Table

_SHELF_SHARE = 0.65


def linked_table(analysis: ErrorAnalysis, corpus: int) -> Table:
    """`corpus` is the key's number in the page. A class without cases has no breakdowns."""
    table = error_table(analysis)
    lines = enumerate(analysis.lines)
    found_errors = {case.error for response in analysis.responses for case in response.cases}
    rows: list[Sequence[Cell] | Section] = []
    for row in table.rows:
        if isinstance(row, Section) or (found := next(lines, None)) is None:
            rows.append(row)
            continue
        number, line = found
        if line.depth and line.error not in found_errors:
            continue
        cells = [row[0]]
        for n, response in enumerate(analysis.responses):
            count = response.count(line)
            target = f"#view=cases&corpus={corpus}&response={n}&line={number}"
            cells.append(Link(count, target=target if count else ""))
        rows.append(cells)
    return replace(table, rows=rows)


class Casebook:
    """A key, and as many of its responses' errors as fit in `room` bytes."""

    def __init__(self, analysis: ErrorAnalysis, room: int) -> None:
        self._analysis = analysis
        self._documents = _documents_of(analysis)
        key = analysis.key
        documents = list({d.id: d for d in self._documents.values()}.values())
        self._shelf = Shelf(key.name, documents, key.chains, int(_SHELF_SHARE * room))
        self._room = room - len(encode(self._shelf.record))
        self._chains: list[Record] = []
        self._numbers: dict[object, int] = {}

    def record(self) -> Record:
        """The corpus for the page. Each count has cases before any has all of them."""
        analysis = self._analysis
        kept: dict[ErrorCase, Record | None] = {}
        queues = [r.cases_of(line) for r in analysis.responses for line in analysis.lines]
        for case in (case for turn in zip_longest(*queues) for case in turn):
            if case is not None and case not in kept and self._room > 0:
                kept[case] = self._case(case)
        kind = "" if analysis.kind == "all" else f"{KIND_PLURALS[analysis.kind]}, "
        errors = {
            "lines": [
                {"error": line.error, "title": label(line.title), "depth": line.depth}
                for line in analysis.lines
            ],
            "responses": [self._response(response, kept) for response in analysis.responses],
            "chains": self._chains,
            "setting": f"{kind}{analysis.settings.level} level",
        }
        return self._shelf.record | {"errors": errors}

    def _response(self, response: Diagnosis, kept: dict[ErrorCase, Record | None]) -> Record:
        return {
            "name": label(marked(response.name, response.scores)),
            "counts": list(map(response.count, self._analysis.lines)),
            "totals": [len(response.cases_of(line)) for line in self._analysis.lines],
            "cases": list(filter(None, map(kept.get, response.cases))),
        }

    def _case(self, case: ErrorCase) -> Record | None:
        """None where its text is left out, or there is no room."""
        places = [self._shelf.place(self._moved(m, m.mention)) for m in case.mentions]
        if not any(places):
            return None
        count = len(self._chains)
        record: Record = {
            "lines": [n for n, line in enumerate(self._analysis.lines) if line.holds(case)],
            "mentions": places,
            "key": self._chain(case.key_chain, is_key=True),
            "meant": self._chain(case.stands_for, is_key=True),
            "response": [self._chain(chain, is_key=False) for chain in case.response_chains],
        }
        if case.error == "decomposed_chain" and case.key_chain:
            in_key = set(map(id, case.key_chain.mentions))
            record["pieces"] = [
                sum(id(m) in in_key for m in c.mentions) for c in case.response_chains
            ]
        record = {name: value for name, value in record.items() if value is not None}
        self._room -= len(encode([record, *self._chains[count:]]))
        if self._room < 0:
            del self._chains[count:]
            return None
        return record

    def _chain(self, chain: ScoredChain | None, *, is_key: bool) -> int | None:
        """Its number. The responses have one key, whose chains are written once."""
        if chain is None:
            return None
        if (chain, is_key) not in self._numbers:
            moved = (
                self._moved(m, (m.key if is_key else m.response) or m.mention)
                for m in chain.mentions
            )
            whole = Chain(chain.label, tuple(moved))
            if whole not in self._numbers:
                self._numbers[whole] = len(self._chains)
                self._chains.append(self._shelf.chain_record(whole, len(whole)))
            self._numbers[chain, is_key] = self._numbers[whole]
        return self._numbers[chain, is_key]

    def _moved(self, scored: ScoredMention, mention: Mention) -> Mention:
        return Mention(self._documents[id(scored.document)].id, mention.tokens, kind=mention.kind)


def _documents_of(analysis: ErrorAnalysis) -> dict[int, Document]:
    """By identity. Where a key masks its words, the cases are in the response's documents."""
    by_id = {document.id: document for document in analysis.key.documents}
    found = {id(document): document for document in by_id.values()}
    for response in analysis.responses:
        for document in _shown_in(response):
            if id(document) not in found:
                twin = by_id.get(name := document.id)
                while twin and (twin.text, twin.tokens) != (document.text, document.tokens):
                    twin = by_id.get(name := f"{name} ({response.name})")
                found[id(document)] = by_id.setdefault(name, replace(document, id=name))
    return found


def _shown_in(response: Diagnosis) -> Iterator[Document]:
    chains = dict.fromkeys(
        chain
        for case in response.cases
        for chain in (case.key_chain, case.stands_for, *case.response_chains)
    )
    yield from (mention.document for case in response.cases for mention in case.mentions)
    yield from (mention.document for chain in chains if chain for mention in chain.mentions)
