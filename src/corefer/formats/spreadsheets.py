"""Writing CSV for spreadsheets, and undoing what they do to a file of tab-separated columns."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from corefer.exceptions import counted, spelled_out, warn
from corefer.formats.output import replacing

_MOST_CHARACTERS, _MOST_ROWS = 32_767, 1_048_576  # in a cell and a sheet of Excel's
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # also in their East Asian widths
_QUOTED = re.compile(r'(?<![^\t\n])"((?:[^"\n]|"")*+)"(?![^\t\n])')
_SAVED = re.compile(r'^(?:"#|#.*\t$|\t+$)|"\t"|(?<![^\t\n])""""(?![^\t\n])', re.MULTILINE)


def unquoted(text: str) -> str:
    """Take the quotation marks off cells, where a spreadsheet has put them there.

    It quotes every cell that has a quotation mark, so one that stands free shows that it hasn't.
    """
    if (
        '"' not in text
        or not _SAVED.search(text)
        or '"' in _QUOTED.sub("", text.rpartition("\n")[0])
    ):
        return text
    return _QUOTED.sub(lambda cell: cell[1].replace('""', '"'), text)


def as_text(text: str) -> str:
    """A text on one line that no spreadsheet takes for a formula."""
    if not text.isprintable():
        text = spelled_out(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def write_csv(
    path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]], *, private: bool
) -> None:
    """Stream rows to a file that Excel opens rightly: UTF-8 with a byte order mark, no formulas.

    A warning tells of cells that were cut to Excel's size, and of more rows than it shows.
    """
    cut = count = 0

    def cell(value: object) -> object:
        nonlocal cut
        if type(value) is not str:
            return value
        if len(text := as_text(value)) <= _MOST_CHARACTERS // 2:
            return text
        fitting = text.encode("utf-16-le")[: 2 * _MOST_CHARACTERS].decode("utf-16-le", "ignore")
        cut += fitting != text
        return text if fitting == text else fitting.rpartition("; ")[0] or fitting

    with replacing(path, private=private) as stream:
        writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
        for row in chain([columns], rows):
            writer.writerow(map(cell, row))
            count += 1
    if cut:
        warn(f"{path}: {counted(cut, 'cell')} cut to Excel's {_MOST_CHARACTERS:,} characters.")
    if count > _MOST_ROWS:
        warn(f"{path}: Excel shows only {_MOST_ROWS:,} of its {count:,} rows. Use Power Query.")
