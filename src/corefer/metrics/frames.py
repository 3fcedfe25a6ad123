"""Results as data frames. pandas is optional, and is imported only here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from corefer.exceptions import UsageError


def to_frame(records: Iterable[Mapping[str, Any]]) -> Any:
    """A `pandas.DataFrame` with a row for each record."""
    return _pandas().DataFrame(list(map(dict, records)))


def rows_to_frame(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> Any:
    """A `pandas.DataFrame` that has its `columns` even without `rows`."""
    return _pandas().DataFrame(list(map(tuple, rows)), columns=list(columns))


def _pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise UsageError(
            "to_frame", "pandas is not installed", "Run `pip install pandas`, or use `to_dict`"
        ) from None
    return pandas
