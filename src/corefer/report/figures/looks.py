"""Sizes, colours and shapes. No two series differ by colour alone."""

import re
from typing import Any, NamedTuple

from corefer.report.terminal import plain

INK = "#1a1a1b"
"""Of all text and rules. A page swaps it for its own text colour."""

SETTINGS: dict[str, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.titlepad": 4,
    "figure.labelsize": 9,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "legend.fontsize": 8.5,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "legend.columnspacing": 1.4,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.13,
    "grid.linewidth": 0.6,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "corefer",
    "pdf.fonttype": 42,  # many publishers refuse Type 3
    "savefig.dpi": 300,
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "grid.color"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), INK),
}

# Okabe and Ito's hues, with a lighter blue. All stand out from white and from near black.
COLOURS = ("#1f8fd6", "#d55e00", "#009e73", "#cc79a7", "#808080")
_MARKERS = "o^sDvPX*<>ph"
_DASHES = ((), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (2, 2), (8, 2), (4, 1, 1, 1, 1, 1))
_LONGEST_NAME = 30
_NOT_XML = re.compile("[\ufffe\uffff]")


class Look(NamedTuple):
    colour: str
    marker: str
    dashes: tuple[float, ...]


def look_of(number: int) -> Look:
    """The lists' lengths share no factor, so a look comes round again only after hundreds."""
    return Look(
        COLOURS[number % len(COLOURS)],
        _MARKERS[number % len(_MARKERS)],
        _DASHES[number % len(_DASHES)],
    )


def printable(text: str) -> str:
    return _NOT_XML.sub("\ufffd", plain(text).plain)


def short(name: str) -> str:
    """A long name loses its middle, since paths and file names differ at either end."""
    name = printable(name)
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
