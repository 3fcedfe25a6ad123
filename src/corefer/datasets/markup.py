"""The inline marks of the bundled texts: `{words|label}` is a mention, and mentions nest."""

import re

from corefer.corpus import Range

_MARK = re.compile(r"\{|\|([^{}|]+)\}")


def unmark(marked: str) -> tuple[str, list[tuple[Range, str]]]:
    """The plain text, and each mention's characters in it with its label, in text order."""
    spans, opened, removed = [], [], 0
    for mark in _MARK.finditer(marked):
        if mark[1] is None:
            opened.append(mark.start() - removed)
        else:
            spans.append(((opened.pop(), mark.start() - removed), mark[1]))
        removed += len(mark[0])
    return _MARK.sub("", marked), sorted(spans)
