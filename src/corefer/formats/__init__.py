"""Reading and writing corpus files: one module for each format, and detection by content."""

from corefer.formats.detection import Format
from corefer.formats.output import OutputFormat
from corefer.formats.overwriting import corpus_kind, refuse_overwriting
from corefer.formats.predictions import Side
from corefer.formats.reading import read_path
from corefer.formats.writing import Conversion, write_path

__all__ = [
    "Conversion",
    "Format",
    "OutputFormat",
    "Side",
    "corpus_kind",
    "read_path",
    "refuse_overwriting",
    "write_path",
]
