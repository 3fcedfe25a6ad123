"""Drawing a chart with Matplotlib's objects, so that pyplot and the caller's settings stay out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil, log

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

from corefer.report.figures.charts import Chart, Point, Series
from corefer.report.figures.labels import place_labels
from corefer.report.figures.looks import INK, SETTINGS, Look, look_of, short
from corefer.report.figures.scales import limits, mark

_MOST_TOGETHER = 3  # corpora in one panel
_WIDTH, _HEIGHT = 4.6, 3.3  # inches
_PANEL_WIDTH, _PANEL_HEIGHT = 2.2, 1.55
_NOTE_SIZE = 7.5
_LEGEND_LINE = 0.19
_LEGEND_LETTERS = 68  # in a line, with 7 for each handle
_SPARSE = 100  # marks, which needn't be faint to let a trend show
_CROWDS: Mapping[int, float] = {100: 7.8, 10: 5.5, 1: 3.3}
"""The size of a mark that stands for at least so many chains."""


@contextmanager
def drawn(chart: Chart, *, most_columns: int, grain: int) -> Iterator[Figure]:
    """Save the figure within this context. Chains closer than 1/`grain` of an axis share a mark."""
    with style.context(["default", SETTINGS]):
        layout = ConstrainedLayoutEngine()
        figure = Figure(layout=layout)
        FigureCanvasAgg(figure)
        if chart.style != "map" and len(chart.series) > _MOST_TOGETHER:
            _panels(figure, chart, min(most_columns, 2 if len(chart.series) == 4 else 3), grain)
        else:
            _together(figure, chart, grain)
        layout.execute(figure)
        figure.set_layout_engine("none")  # or each format that is saved would shift the next
        if chart.labels:
            _label(figure.axes[0], chart)
        yield figure


def _together(figure: Figure, chart: Chart, grain: int) -> None:
    axes = figure.subplots()
    _frame(axes, chart, most_ticks=10)
    axes.set(xlabel=chart.x.label, ylabel=chart.y.label)
    axes.set_title(chart.note, fontsize=_NOTE_SIZE)
    for number, series in enumerate(chart.series):
        _plot(axes, chart, series, look_of(number), grain)
    lines = _legend(figure, chart) if any(series.name for series in chart.series) else 0
    figure.set_size_inches(_WIDTH, _HEIGHT + _LEGEND_LINE * (lines + chart.note.count("\n")))


def _label(axes: Axes, chart: Chart) -> None:
    """Write each corpus's name on a chart, with a stem that joins its marks to the name."""
    marks = [point for series in chart.series for point in series.points]
    lines = [line for series in chart.series if (line := _line(chart, series))]
    for _, top in chart.labels if len(chart.series) > 1 else ():
        lines.append((min(point for point in marks if point.x == top.x), top))
        axes.plot(*_columns(lines[-1]), color=INK, alpha=0.35, linewidth=0.6, zorder=1)
    place_labels(axes, chart.labels, marks, lines)


def _panels(figure: Figure, chart: Chart, columns: int, grain: int) -> None:
    """A panel for each corpus, on the same axes, with the other corpora's lines behind it."""
    count = len(chart.series)
    rows = ceil(count / columns)
    figure.set_size_inches(_PANEL_WIDTH * columns + 0.2, _PANEL_HEIGHT * rows + 0.8)
    lines = [_line(chart, series) for series in chart.series]
    for number, series in enumerate(chart.series):
        axes = figure.add_subplot(rows, columns, number + 1)
        _frame(axes, chart, most_ticks=6)
        axes.tick_params(labelleft=number % columns == 0, labelbottom=number + columns >= count)
        axes.set_title(short(series.name))
        for line in filter(None, lines):
            axes.plot(*_columns(line), color=INK, alpha=0.22, linewidth=0.6, zorder=1)
        _plot(axes, chart, series, look_of(0), grain, line_colour=INK)
    figure.supxlabel(chart.x.label)
    note = f"{chart.note}\nfaint lines: the other corpora".strip()
    figure.suptitle(note, fontsize=_NOTE_SIZE, x=0.02, ha="left")
    figure.supylabel(chart.y.label)


def _frame(axes: Axes, chart: Chart, most_ticks: int) -> None:
    points = [p for series in chart.series for p in (*series.points, *_line(chart, series))]
    margin = 0.25 if chart.style == "map" else 0.05  # room for names
    across, up = _columns(points)
    up += [0] if chart.style == "lines" else []
    axes.set_xscale("log" if chart.x.is_log else "linear")
    axes.set_yscale("log" if chart.y.is_log else "linear")
    mark(axes.xaxis, chart.x, *axes.set_xlim(limits(chart.x, across, margin)), most_ticks)
    mark(axes.yaxis, chart.y, *axes.set_ylim(limits(chart.y, up, margin)), most_ticks)


def _line(chart: Chart, series: Series) -> Sequence[Point]:
    if chart.style == "lines":
        return series.points
    return (series.trend.start, series.trend.end) if series.trend else ()


def _columns(points: Sequence[Point]) -> tuple[list[float], list[float]]:
    return [point.x for point in points], [point.y for point in points]


def _plot(
    axes: Axes, chart: Chart, series: Series, look: Look, grain: int, line_colour: str | None = None
) -> None:
    def marks(points: Sequence[Point], size: float, *, hollow: bool, alpha: float = 1) -> None:
        if points:
            (line,) = axes.plot(*_columns(points), ls="", marker=look.marker, color=look.colour)
            line.set(markersize=size, markeredgewidth=size / 10 + 0.25, alpha=alpha, clip_on=False)
            line.set(markerfacecolor="none" if hollow else look.colour, in_layout=False)

    if chart.style == "cloud":
        crowds = _merged(axes, series.points, grain)
        for size in _CROWDS.values():
            of_size = [point for point in crowds if _size(point) == size]
            marks(of_size, size, hollow=True, alpha=0.75 if len(crowds) > _SPARSE else 1)
    else:
        size = 5.5 if chart.style == "map" else 4
        marks([point for point in series.points if not point.set_apart], size, hollow=False)
        marks([point for point in series.points if point.set_apart], size, hollow=True)
    if line := _line(chart, series):
        width = 1.8 if chart.style == "cloud" and not line_colour else 1.1
        colour = line_colour if line_colour and chart.style == "cloud" else look.colour
        axes.plot(*_columns(line), color=colour, dashes=look.dashes, linewidth=width, zorder=3)


def _size(point: Point) -> float:
    return next(size for least, size in _CROWDS.items() if point.weight >= least)


def _merged(axes: Axes, points: Sequence[Point], grain: int) -> list[Point]:
    """One mark for each cell of a grid, so that a file's size doesn't grow with the corpus."""
    width, height = (log(high / low) / grain for low, high in (axes.get_xlim(), axes.get_ylim()))
    first: dict[tuple[int, int], Point] = {}
    weights: Counter[tuple[int, int]] = Counter()
    for point in sorted(points, key=lambda point: -point.weight):
        cell = round(log(point.x) / width), round(log(point.y) / height)
        first.setdefault(cell, point)
        weights[cell] += point.weight
    return [point._replace(weight=weights[cell]) for cell, point in first.items()]


def _legend(figure: Figure, chart: Chart) -> int:
    """Add the legend below the axes, and say how many lines it has."""
    handles = []
    for number, series in enumerate(chart.series):
        look = look_of(number)
        handle = Line2D([], [], color=look.colour, marker=look.marker, markersize=5, linewidth=1.2)
        handle.set_linestyle((0, look.dashes) if _line(chart, series) else "none")
        handle.set_markerfacecolor("none" if chart.style == "cloud" else look.colour)
        handles.append(handle)
    names = [short(series.name) for series in chart.series]
    columns = min(len(names), max(1, _LEGEND_LETTERS // (max(map(len, names)) + 7)))
    legend = figure.legend(handles, ["-"] * len(names), loc="outside lower center", ncols=columns)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)  # given as a label, a name that starts with `_` would be dropped
    return ceil(len(names) / columns)
