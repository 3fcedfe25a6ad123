"""One table for a paper: a row for each system, with the field's usual columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from corefer.metrics import Difference, Scores, Significance
from corefer.report.comparisons import METRIC_TITLES, marked, paired_test, trained_note
from corefer.report.tables import Cell, Figure, Section, Table

_METRICS = ("muc", "bcub", "ceafe", "lea")
_RATES = {"recall": "R", "precision": "P", "f1": "F1"}
_COLUMNS = (*((metric, rate) for metric in _METRICS for rate in _RATES), ("conll", "f1"))
_SIGNIFICANT = 0.05

_System = tuple[str, Scores, Mapping[str, Difference]]


def paper_table(sections: Mapping[str, Significance | Scores]) -> Table:
    """Each section has systems on one key. It gets a heading unless its title is empty."""
    rows: list[Sequence[Cell] | Section] = []
    every: list[Scores] = []
    for title, result in sections.items():
        systems: list[_System] = (
            [("response", result, {})]
            if isinstance(result, Scores)
            else [(r.name, r.scores, r.differences) for r in result.responses]
        )
        rows += [Section(title)] * bool(title)
        rows += _rows(systems)
        every += (scores for _, scores, _ in systems)
    tested = [r for r in sections.values() if isinstance(r, Significance) and r.responses[1:]]
    first = "the first row" + " of its section" * (len(sections) > 1)
    notes = [
        f"The best is in bold. * differs from {first} with p < {_SIGNIFICANT}"
        f" in {paired_test(result)}."
        for result in tested[:1]
    ]
    for title, result in sections.items():
        place = f"{title}: " * (len(sections) > 1)
        if isinstance(result, Significance) and result.caveat and result in tested:
            notes.append(f"{place or 'The key: '}{result.caveat}.")
        notes.append(place + result.signature)
    return Table(
        ["", *(_RATES[rate] for _, rate in _COLUMNS)],
        rows,
        groups=["", *(METRIC_TITLES[metric] for metric, _ in _COLUMNS)],
        notes=[*trained_note(every), *notes],
    )


def _rows(systems: list[_System]) -> Iterator[list[Cell]]:
    """Figures that are printed alike are equally the best."""
    table = [list(_figures(scores, differences)) for _, scores, differences in systems]
    shown = [[round(figure.value or 0, figure.digits) for figure in row] for row in table]
    best = list(map(max, zip(*shown, strict=True)))
    for (name, scores, _), figures, values in zip(systems, table, shown, strict=True):
        bold = (len(systems) > 1 and value == top for value, top in zip(values, best, strict=True))
        cells = (replace(f, is_bold=is_bold) for f, is_bold in zip(figures, bold, strict=True))
        yield [marked(name, scores), *cells]


def _figures(scores: Scores, differences: Mapping[str, Difference]) -> Iterator[Figure]:
    metrics = scores.to_dict()["metrics"]
    for metric, rate in _COLUMNS:
        difference = differences.get(metric) if rate == "f1" else None
        is_significant = difference is not None and difference.p_value < _SIGNIFICANT
        yield Figure.percent(metrics[metric][rate], mark="*" * is_significant)
