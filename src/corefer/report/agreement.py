"""Agreement as tables: the coefficients, what was compared, and chains side by side."""

from collections.abc import Iterator

import rich.table
from rich.console import RenderableType
from rich.constrain import Constrain

from corefer.analysis.agreement import Agreement, ChainGroup
from corefer.analysis.agreement.coefficients import MEASURES, Coefficients
from corefer.exceptions import counted
from corefer.report.tables import Cell, Figure, Section, Table, TableStyle
from corefer.report.writing import show_tables

_WIDTH = 120  # columns; the phrases wrap in a file too


def show_agreement(
    agreement: Agreement, chains: int, style: TableStyle
) -> Iterator[RenderableType]:
    """`chains` is the most groups of differing chains to show."""
    yield from show_tables(agreement_tables(agreement, style), style)
    if chains and style != "csv":
        yield ""
        for part in show_tables([_side_by_side(agreement, chains)], style):
            yield Constrain(part, _WIDTH) if isinstance(part, rich.table.Table) else part


def agreement_tables(agreement: Agreement, style: TableStyle) -> list[Table]:
    if style == "csv":
        return [Table.from_records(agreement.records())]
    return [coefficients_table(agreement), coverage_table(agreement)]


def _figures(coefficients: Coefficients) -> list[Cell]:
    return [Figure(getattr(coefficients, name), 3) for name in MEASURES]


def coefficients_table(agreement: Agreement) -> Table:
    pairs = agreement.pairs
    rows: list[list[Cell] | Section] = []
    for pair in pairs:
        rows += (
            Section(f"{pair.a} / {pair.b}"),
            ["mentions", Figure(pair.mentions.items), *_figures(pair.mentions)],
            ["links", Figure(pair.links.items), *_figures(pair.links)],
        )
    kind = "" if agreement.kind == "all" else f"{agreement.kind} "
    same = "head" if agreement.match == "head" else "span"
    notes = [
        f"mentions: for each token, whether it is in any {kind}mention.",
        f"links: for each two mentions that both marked (same {same}), whether they share a chain,"
        f" at {agreement.level} level.",
    ]
    if len(pairs) > 1:
        rows += (
            Section("mean"),
            ["mentions", "", *_figures(agreement.mentions)],
            ["links", "", *_figures(agreement.links)],
        )
        notes.append("The mean of observed agreement is known as AOA.")
    if any(not pair.links.items for pair in pairs):
        remedy = "" if agreement.match == "head" else " Try --match head."
        notes.append(f"–: there are no two such mentions.{remedy}")
    if any(c.items and c.kappa is None for pair in pairs for c in (pair.mentions, pair.links)):
        notes.append("–: kappa is undefined where both always give one and the same answer.")
    headings = ["", "items", "observed", "kappa", "PABAK"]
    return Table(headings, rows, title="Agreement", notes=notes)


def coverage_table(agreement: Agreement) -> Table:
    rows: list[list[Cell] | Section] = []
    for pair in agreement.pairs:
        if len(agreement.pairs) > 1:
            rows.append(Section(f"{pair.a} / {pair.b}"))
        for name, coverage in ((pair.a, pair.coverage_a), (pair.b, pair.coverage_b)):
            documents = len(pair.documents), len(coverage.unpaired_documents)
            mentions = coverage.mentions_compared, pair.shared_mentions, coverage.mentions_left_out
            rows.append([name, *map(Figure, documents + mentions)])
    any_left = any(
        c.mentions_left_out for p in agreement.pairs for c in (p.coverage_a, p.coverage_b)
    )
    note = "Left out: in a paired document, but in text that the other lacks or didn't annotate."
    return Table(
        ["", "paired", "unpaired", "compared", "in both", "left out"],
        rows,
        groups=["", *["documents"] * 2, *["mentions"] * 3],
        title="What was compared",
        notes=[note] * any_left,
    )


def _side_by_side(agreement: Agreement, most: int) -> Table:
    differing = [group for group in agreement.groups if not group.identical]
    rows: list[list[Cell]] = []
    for number, group in enumerate(differing[:most], 1):
        rows += _group_rows(number, group, agreement.annotations)
    return Table(
        ["", "annotation", "chain (mentions)", "phrases"],
        rows,
        labels=4,
        title="Chains that differ, largest first",
        notes=[
            f"Of {counted(len(agreement.groups), 'group')} of corresponding chains,"
            f" {len(differing):,} differ and {min(most, len(differing)):,} are shown."
            + " --chains N shows more."
            * (len(differing) > most)
        ],
    )


def _group_rows(number: int, group: ChainGroup, annotations: tuple[str, ...]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for annotation in annotations:
        cells = [
            [f"{chain.name or chain.label} ({chain.mentions:,})", "; ".join(chain.phrases)]
            for chain in group.chains
            if chain.annotation == annotation
        ]
        for n, chain_cells in enumerate(cells or [["–", ""]]):
            rows.append(["" if rows else str(number), "" if n else annotation, *chain_cells])
    return rows
