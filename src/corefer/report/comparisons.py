"""The tables of `corefer score`: one response, or several with their significance."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from corefer.metrics import Contender, Difference, Estimate, Scores, Significance
from corefer.report.tables import Cell, Figure, Section, Signed, Table, TableStyle

METRIC_TITLES = {
    "mentions": "mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
}
TRAINED = "†"
TRAINED_NOTE = f"{TRAINED} Trained or tuned on texts of this corpus."
_RATES = {"recall": "recall", "precision": "precision", "f1": "F1"}
_UNITS = {"linked-documents": "sets of documents that no chain of the key leaves"}


def score_table(scores: Scores, style: TableStyle = "text", name: str = "") -> Table:
    """`name` says whose scores they are, and is the title."""
    if style == "csv":
        return _flat(scores.records(), scores.signature)
    rows = [_rates(scores, record, name) for record in scores.records()]
    return Table(
        ["", *_RATES.values()], rows, title=name, notes=[*trained_note([scores]), scores.signature]
    )


def marked(name: str, scores: Scores) -> str:
    """A system's name, with a dagger if it has seen the texts that it is scored on."""
    return name + TRAINED * scores.trained_on


def signed_f1(
    scores: Scores, metric: str, about: str, *, digits: int = 1, mark: str = ""
) -> Signed:
    """One metric's F1 as a cell. `about` says whose score it is."""
    rates = scores.to_dict()["metrics"][metric]
    figures = ", ".join(f"{_RATES[rate]} {100 * rates[rate]:.2f}" for rate in reversed(rates))
    return Signed(
        100 * rates["f1"],
        digits,
        mark,
        about=" · ".join(filter(None, (about, *trained_note([scores])))),
        figures=f"{METRIC_TITLES[metric]} {figures}",
        signature=scores.signature,
    )


def trained_note(scores: Iterable[Scores]) -> list[str]:
    return [TRAINED_NOTE] * any(one.trained_on for one in scores)


def significance_tables(result: Significance, style: TableStyle = "text") -> list[Table]:
    """A terminal gets a table for each response, since a path would widen the first column."""
    if style == "csv":
        return [_flat(result.records(), result.signature)]
    interval = f"{result.confidence:.0%} interval"
    headings = ["", *_RATES.values(), interval]
    if len(result.responses) > 1:
        headings += ["difference", interval, "p"]
    digits = math.ceil(math.log10(result.resamples))
    parts = {marked(r.name, r.scores): _rows(r, digits) for r in result.responses}
    if style == "text":
        tables = [Table(headings[: len(rows[0])], rows, title=name) for name, rows in parts.items()]
    else:
        body: list[list[Cell] | Section] = []
        for name, rows in parts.items():
            body += [Section(name), *([*row, *[""] * (len(headings) - len(row))] for row in rows)]
        tables = [Table(headings, body)]
    return [*tables[:-1], replace(tables[-1], notes=list(_notes(result)))]


def resampled_units(result: Significance) -> str:
    units = f"{result.units:,} {_UNITS.get(result.unit, result.unit + 's' * (result.units != 1))}"
    return units + f", in {result.batches} batches" * (result.batches < result.units)


def paired_test(result: Significance) -> str:
    return (
        f"a paired, two-sided randomisation test ({result.resamples:,} draws, seed {result.seed})"
    )


def _notes(result: Significance) -> Iterator[str]:
    yield f"Jackknife intervals over {resampled_units(result)}."
    if len(result.responses) > 1:
        yield (
            f"Differences in F1 are from {result.responses[0].name};"
            f" p is from {paired_test(result)}."
        )
    yield from trained_note(response.scores for response in result.responses)
    yield result.signature


def _rows(response: Contender, digits: int) -> list[list[Cell]]:
    records = response.scores.records()
    return [
        [*_rates(response.scores, r, response.name), *_uncertainty(response, r["metric"], digits)]
        for r in records
    ]


def _flat(records: Iterable[Mapping[str, object]], signature: str) -> Table:
    return Table.from_records({**record, "signature": signature} for record in records)


def _rates(scores: Scores, record: Mapping[str, Any], name: str) -> list[Cell]:
    metric = record["metric"]
    rates = (record[rate] for rate in ("recall", "precision"))
    figures: list[Cell] = ["" if rate is None else Figure.percent(rate, 2) for rate in rates]
    mark = TRAINED * (scores.trained_on and metric == "conll")
    return [METRIC_TITLES[metric], *figures, signed_f1(scores, metric, name, digits=2, mark=mark)]


def _uncertainty(response: Contender, metric: str, digits: int) -> list[Cell]:
    cells: list[Cell] = [_interval(response.estimates[metric])]
    if difference := response.differences.get(metric):
        gain = Figure.percent(difference.f1, 2, "+" * (difference.f1 > 0))
        cells += [gain, _interval(difference), Figure(difference.p_value, digits)]
    return cells


def _interval(of: Estimate | Difference) -> str:
    return f"{100 * of.low:z.1f} to {100 * of.high:z.1f}"
