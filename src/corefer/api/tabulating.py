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
from corefer.report.evaluations import evaluation_tables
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
) -> str:
    """The tables that a result's command prints with `--table`. An agreement's has no chains.

    With `summary`, which is the default for a suite, an evaluation's scores are in one table.
    `examples` is how many an error analysis shows of each class.
    """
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
