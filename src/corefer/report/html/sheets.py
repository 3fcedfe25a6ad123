"""The researcher's tabs: tables and figures, which need no script."""

from collections.abc import Sequence
from dataclasses import replace

from corefer.analysis import Profile
from corefer.analysis.agreement import Agreement
from corefer.analysis.errors import ErrorAnalysis
from corefer.corpus import Corpus
from corefer.evaluation import Evaluation, Row
from corefer.report.agreement import coefficients_table, coverage_table
from corefer.report.comparisons import TRAINED, score_table
from corefer.report.evaluations import evaluation_tables
from corefer.report.figures import charts_of, inline_svg
from corefer.report.html.cases import linked_table
from corefer.report.html.rendering import Picture, View
from corefer.report.profiles import profile_tables
from corefer.report.tables import Cell, Figure, Table

_MOST_ROWS = 1_000
_SETTINGS = ("corpus", "resolver", "mentions", "kind", "scope", "level", "singletons", "aggregate")


def scores_view(evaluation: Evaluation) -> View:
    tables = _score_tables(evaluation, summary=False)
    if len(evaluation.profiles) > 1:
        tables.insert(0, _score_tables(evaluation, summary=True)[0])
    lead = (
        "F1 in percent. Choose a score to see its signature. Two scores compare only if their"
        " signatures are equal, and a * in one stands for what varies in its table."
    )
    return View("scores", "Scores", lead=lead, tables=tables, folded=[_signatures(evaluation.rows)])


def _score_tables(evaluation: Evaluation, *, summary: bool) -> list[Table]:
    """What `corefer evaluate` prints between the profiles and the errors."""
    profiles = 1 if summary else len(list(profile_tables(evaluation.profiles)))
    return list(evaluation_tables(evaluation, summary=summary, errors=False))[profiles:]


def _signatures(rows: Sequence[Row]) -> Table:
    lines: list[list[Cell]] = [
        [
            *(getattr(row, setting) for setting in _SETTINGS),
            Figure.percent(row.scores.conll_f1, 2, TRAINED * row.trained_on),
            row.scores.signature,
        ]
        for row in rows
    ]
    headings = [*_SETTINGS, "CoNLL F1", "signature"]
    title = "Every setting, with its signature"
    return shortened(Table(headings, lines, labels=len(headings), title=title))


def responses_view(analysis: ErrorAnalysis) -> View:
    tables = [score_table(r.scores, name=r.name) for r in analysis.responses]
    return View("scores", "Scores", lead="In percent.", tables=tables)


def error_views(analyses: Sequence[ErrorAnalysis], corpora: Sequence[Corpus]) -> list[View]:
    numbers = {corpus.name: number for number, corpus in enumerate(corpora)}
    tables = [linked_table(analysis, numbers[analysis.key.name]) for analysis in analyses]
    lead = (
        "Choose a count to read its cases. A response chain stands for the key chain with which"
        " it shares most mentions."
    )
    return [View("errors", "Errors", lead=lead, tables=tables)] * bool(tables)


def profile_view(profiles: Sequence[Profile]) -> View:
    first, *breakdowns = map(shortened, profile_tables(profiles))
    lead = (
        "Unique lemmas and phrasing diversity (PD) say in how many ways a chain is worded."
        " Lexical ambiguity says how many chains use one lemma."
    )
    return View("profile", "Profile", lead=lead, tables=[first], folded=breakdowns)


def figure_views(profiles: Sequence[Profile], rows: Sequence[Row] = ()) -> list[View]:
    pictures = [Picture(c.title, c.description, inline_svg(c)) for c in charts_of(profiles, rows)]
    return [View("figures", "Figures", pictures=pictures)] * bool(pictures)


def agreement_view(agreement: Agreement) -> View:
    lead = "Read kappa first: most pairs of mentions are unlinked in any annotation."
    tables = [coefficients_table(agreement), coverage_table(agreement)]
    return View("agreement", "Agreement", lead=lead, tables=tables)


def shortened(table: Table, most: int = _MOST_ROWS) -> Table:
    if len(table.rows) <= most:
        return table
    note = f"These are the first {most:,} of {len(table.rows):,} rows."
    return replace(table, rows=table.rows[:most], notes=[*table.notes, note])
