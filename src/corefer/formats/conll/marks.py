"""The comment that says who labelled a block: `# labels=model-labelled resolver=default`.

It stands before `#begin document`, where the reference scorer reads nothing. Within a block, that
scorer would count it as a token.
"""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from corefer.formats.words import escaped

MARKED = ("labels", "resolver", "model")
MODEL_LABELLED = "model-labelled"

_MARK = re.compile(r"\s*#\s*labels\s*=", re.IGNORECASE)
_PAIR = re.compile(r"(\w+)\s*=\s*(\S+)")


def write_mark(metadata: Mapping[str, Any]) -> str | None:
    """A spreadsheet keeps it in one cell, since it has no tab, comma, semicolon or quote."""
    if not metadata.get("labels"):
        return None
    values = {key: escaped(str(metadata[key]), ',;"#') for key in MARKED if metadata.get(key)}
    return " ".join(("#", *(f"{key}={value}" for key, value in values.items())))


def read_mark(comment: str) -> dict[str, str]:
    """Empty for any other comment."""
    pairs = _PAIR.findall(comment) if _MARK.match(comment) else []
    return {key.lower(): unquote(value) for key, value in pairs if key.lower() in MARKED}


def joined_marks(marks: list[dict[str, str]]) -> dict[str, str]:
    """A corpus's metadata. It is model-labelled as long as one of its blocks is."""
    marks = [mark for mark in marks if mark.get("labels") == MODEL_LABELLED] or marks
    values = {key: dict.fromkeys(mark[key] for mark in marks if key in mark) for key in MARKED}
    return {key: ", ".join(found) for key, found in values.items() if found}
