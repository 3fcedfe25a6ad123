"""`corefer.directory`."""

import os

from corefer.api.reading import Input, read
from corefer.directory import Directory, directory_of


def directory(corpus: Input, *, corrections: str | os.PathLike[str] | None = None) -> Directory:
    """List the people and organisations in resolved mail.

    Args:
        corpus: A result of `resolve`, or the file that it wrote.
        corrections: A file of corrections. By default those that `resolve` was given.
    """
    return directory_of(read(corpus), corrections)
