"""Charts as files, and as elements of a page. The same chart always gives the same bytes."""

import io
import os
import warnings
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Literal

from corefer.exceptions import UsageError, check_choice, warn
from corefer.formats.output import making_folder, replacing
from corefer.formats.overwriting import FileKind, refuse_other_kind
from corefer.report.figures.charts import Chart
from corefer.report.figures.inlining import inlined
from corefer.report.figures.looks import printable
from corefer.report.figures.measures import TITLES
from corefer.text.files import File

FigureFormat = Literal["svg", "pdf", "png"]
_Formats = FigureFormat | Iterable[FigureFormat]

_NO_GLYPH = "Glyph .* missing from|Matplotlib currently does not support"


def check_figures(folder: Path, formats: _Formats = "svg", inputs: Iterable[Path] = ()) -> None:
    """Check, before any long work, that the figures can be written."""
    formats = _listed(formats)
    if folder.exists() and not folder.is_dir():
        raise UsageError(str(folder), "it is a file, and a folder is needed", "Choose another name")
    if not folder.parent.is_dir():
        raise UsageError(str(folder), "its folder doesn't exist", "Create the folder first")
    if not os.access(folder if folder.exists() else folder.parent, os.W_OK | os.X_OK):
        raise UsageError(str(folder), "it can't be written", "Check the folder's permissions")
    if any(path.is_dir() and folder.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise UsageError(str(folder), "it is part of the input", "Choose a folder outside it")
    for (name, title), format in product(TITLES.items(), formats):
        kind = FileKind(
            "figure that corefer drew",
            partial(_is_figure, title),
            remedy="Move the file, or give --figures another folder",
        )
        refuse_other_kind(folder / f"{name}.{format}", kind)


def _is_figure(title: str, file: File) -> bool:
    """SVG, PDF and PNG all state their maker and their title in plain text."""
    content = file.content()
    return b"Matplotlib" in content and title.encode() in content


def write_figures(
    charts: Sequence[Chart], folder: Path, formats: _Formats = "svg", *, private: bool = False
) -> list[Path]:
    """Write `NAME.FORMAT` for each chart. The folder is made if need be."""
    formats = _listed(formats)
    if not charts:
        warn(f"{folder}: no figure was written, since no corpus has chains.")
    paths = []
    lacks_glyphs = False
    with making_folder(folder, private=private):
        for chart in charts:
            files, is_lacking = _rendered(chart, formats, for_page=False)
            lacks_glyphs |= is_lacking
            for format, content in zip(formats, files, strict=True):
                paths.append(folder / f"{chart.name}.{format}")
                with replacing(paths[-1], private=private) as stream:
                    stream.write(content)
    if lacks_glyphs and formats != ["svg"]:
        warn(f"{folder}: the font lacks some letters of the names. SVG leaves them to the viewer.")
    return paths


def inline_svg(chart: Chart) -> str:
    """An `<svg>` element with a title and a description, for a light or a dark page."""
    (svg,), _ = _rendered(chart, ["svg"], for_page=True)
    return inlined(svg, chart)


def _listed(formats: _Formats) -> list[FigureFormat]:
    listed = [formats] if isinstance(formats, str) else list(dict.fromkeys(formats))
    for format in listed:
        check_choice("figure format", format, FigureFormat)
    if not listed:
        raise UsageError("figure format", "none is named", "Use one of: svg, pdf, png")
    return listed


def _rendered(
    chart: Chart, formats: list[FigureFormat], *, for_page: bool
) -> tuple[list[bytes], bool]:
    """The files, and whether the font lacked a letter."""
    from corefer.report.figures.drawing import drawn

    description = printable(chart.description)
    metadata: dict[str, dict[str, Any]] = {
        "svg": {"Description": description, "Date": None},
        "pdf": {"Subject": description, "CreationDate": None},
        "png": {"Description": description},
    }
    files = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _NO_GLYPH)
        columns, grain = (2, 50) if for_page else (3, 200)
        with drawn(chart, most_columns=columns, grain=grain) as figure:
            for format in formats:
                stream = io.BytesIO()
                details = {"Title": chart.title, **metadata[format]}
                figure.savefig(stream, format=format, metadata=details, transparent=for_page)
                files.append(stream.getvalue())
    return files, any("Glyph" in str(warning.message) for warning in caught)
