"""`corefer.tables`."""

from typing import Any, NamedTuple

from corefer.api.reading import Input, read
from corefer.metrics.frames import rows_to_frame
from corefer.pipeline import tables as rows
from corefer.pipeline.result import result_of


class Tables(NamedTuple):
    """Three `pandas.DataFrame`s, with the columns of the files that `--tables` writes."""

    chains: Any
    documents: Any
    mentions: Any


def tables(corpus: Input) -> Tables:
    """The chains, documents and mentions of a corpus, as data frames that join by their ids.

    Args:
        corpus: A result of `resolve`, the file that it wrote, or any other corpus.
    """
    with result_of(read(corpus)) as result:
        found = rows.chains(result), rows.documents(result), rows.mentions(result)
        return Tables(*(rows_to_frame(*table) for table in found))
