"""The comment that says who labelled a block: `# labels=model-labelled resolver=default`.

It stands before `#begin document`, where the reference scorer reads nothing. Within a block, that
scorer would count it as a token.
"""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from corefer.formats.words import escaped
from corefer.text.training_data import HELD_OUT, SEEN

MARKED = ("labels", "resolver", "model", SEEN, HELD_OUT)
MODEL_LABELLED = "model-labelled"

_MARK = re.compile(r"\s*#\s*(?:labels|seen)\s*=", re.IGNORECASE)
_PAIR = re.compile(r"(\w+)\s*=\s*(\S+)")


def write_mark(metadata: Mapping[str, Any]) -> str | None:
    """A spreadsheet keeps it in one cell, since it has no tab, comma, semicolon or quote."""
    if not metadata.get("labels"):
        return None
    keys = [key for key in MARKED if metadata.get(key) and (key, metadata[key]) != (SEEN, "no")]
    values = {key: escaped(str(metadata[key]), ',;"#') for key in keys}
    return " ".join(("#", *(f"{key}={value}" for key, value in values.items())))


def mark_if_seen(metadata: Mapping[str, Any]) -> list[str]:
    """Plain CoNLL has only `# seen=yes`, and only if the resolver was trained on these texts."""
    pairs = (f"{key}={metadata[key]}" for key in (SEEN, HELD_OUT) if key in metadata)
    return [" ".join(["#", *" ".join(pairs).split()])] if metadata.get(SEEN) == "yes" else []


def read_mark(comment: str) -> dict[str, str]:
    """Empty for any other comment."""
    pairs = _PAIR.findall(comment) if _MARK.match(comment) else []
    return {key.lower(): unquote(value) for key, value in pairs if key.lower() in MARKED}


def joined_marks(marks: list[dict[str, str]]) -> dict[str, str]:
    """A corpus's metadata. It is model-labelled as long as one of its blocks is."""
    marks = [mark for mark in marks if mark.get("labels") == MODEL_LABELLED] or marks
    values = {key: dict.fromkeys(mark[key] for mark in marks if key in mark) for key in MARKED}
    return {key: ", ".join(found) for key, found in values.items() if found}
