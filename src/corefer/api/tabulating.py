"""`corefer.tabulate`."""

from collections.abc import Iterable

from corefer.analysis import Profile
from corefer.analysis.agreement import Agreement
from corefer.analysis.errors import EXAMPLES, ErrorAnalysis
from corefer.evaluation import Evaluation
from corefer.exceptions import UsageError
from corefer.metrics import Scores, Significance
from corefer.report.ablations import ablation_tables
from corefer.report.agreement import agreement_tables
from corefer.report.comparisons import score_table, significance_tables
from corefer.report.errors import error_tables
from corefer.report.evaluations import evaluation_paper_table, evaluation_tables
from corefer.report.paper import paper_table
from corefer.report.profiles import profile_tables
from corefer.report.tables import TableStyle
from corefer.report.writing import write_tables
from corefer.training.ablations import Ablation

Tabular = (
    Scores
    | Significance
    | Evaluation
    | ErrorAnalysis
    | Agreement
    | Ablation
    | Profile
    | Iterable[Profile]
)


def tabulate(
    result: Tabular,
    table: TableStyle = "text",
    *,
    summary: bool | None = None,
    examples: int = EXAMPLES,
    paper: bool = False,
) -> str:
    """The tables that a result's command prints with `--table`. An agreement's has no chains.

    Args:
        result: What `score`, `compare`, `evaluate`, `errors`, `profile`, `agree` or `ablate` gave.
        table: The style: `text`, `markdown`, `latex` or `csv`.
        summary: Put an evaluation's scores in one table, as is the default for a suite.
        examples: How many examples an error analysis shows of each class.
        paper: Give one table with a row for each system, for `score`, `compare` or `evaluate`.
    """
    if paper:
        if isinstance(result, Evaluation):
            return write_tables([evaluation_paper_table(result)], table)
        if isinstance(result, Scores | Significance):
            return write_tables([paper_table({"": result})], table)
        raise UsageError(
            "paper", "this has no scores", "Give what score, compare or evaluate returns"
        )
    if isinstance(result, Scores):
        return write_tables([score_table(result, table)], table)
    if isinstance(result, Significance):
        return write_tables(significance_tables(result, table), table)
    if isinstance(result, Agreement):
        return write_tables(agreement_tables(result, table), table)
    if isinstance(result, Ablation):
        return write_tables(ablation_tables(result, table), table)
    if isinstance(result, ErrorAnalysis):
        return write_tables(error_tables(result, table, examples=examples), table)
    if isinstance(result, Evaluation):
        return write_tables(evaluation_tables(result, table, summary=summary), table)
    profiles = list(result) if isinstance(result, Iterable) else [result]
    if not profiles or not all(isinstance(profile, Profile) for profile in profiles):
        raise UsageError(
            "tabulate",
            f"{result!r:.60} has no tables",
            "Give what score, compare, evaluate, errors, profile, agree or ablate returns",
        )
    return write_tables(profile_tables(profiles, table), table)
