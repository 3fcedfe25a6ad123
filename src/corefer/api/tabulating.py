"""`corefer.tabulate`."""

from collections.abc import Iterable

from corefer.analysis import Profile
from corefer.analysis.errors import EXAMPLES, ErrorAnalysis
from corefer.evaluation import Evaluation
from corefer.exceptions import UsageError
from corefer.report.errors import error_tables
from corefer.report.evaluations import evaluation_tables
from corefer.report.profiles import profile_tables
from corefer.report.tables import TableStyle
from corefer.report.writing import write_tables


def tabulate(
    result: Evaluation | ErrorAnalysis | Profile | Iterable[Profile],
    table: TableStyle = "text",
    *,
    summary: bool | None = None,
    examples: int = EXAMPLES,
) -> str:
    """The tables that `corefer evaluate`, `errors` or `profile` prints with `--table`.

    With `summary`, which is the default for a suite, an evaluation's scores are in one table.
    `examples` is how many an error analysis shows of each class.
    """
    if isinstance(result, ErrorAnalysis):
        return write_tables(error_tables(result, table, examples=examples), table)
    if isinstance(result, Evaluation):
        return write_tables(evaluation_tables(result, table, summary=summary), table)
    profiles = list(result) if isinstance(result, Iterable) else [result]
    if not profiles or not all(isinstance(profile, Profile) for profile in profiles):
        raise UsageError(
            "tabulate",
            f"{result!r:.60} has no tables",
            "Give what evaluate(), errors() or profile() returns",
        )
    return write_tables(profile_tables(profiles, table), table)
