"""Putting names beside their points, clear of the marks, the lines and each other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from corefer.report.figures.charts import Point
from corefer.report.figures.looks import INK, short

_GAPS = (6, 15, 26, 38, 52)  # points; beyond the first, a line leads to the name
_SIDES = ((0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, -1), (1, -1), (-1, -1))
_MARK = 8  # points


def place_labels(
    axes: Axes,
    labels: Iterable[tuple[str, Point]],
    marks: Iterable[Point],
    lines: Iterable[Sequence[Point]],
) -> None:
    """The figure's layout must be final."""
    unit = axes.figure.dpi / 72
    centres = (axes.transData.transform(mark[:2]) for mark in marks)
    taken = [Bbox([centre, centre]).padded(_MARK * unit / 2) for centre in centres]
    paths = [Path(axes.transData.transform([at[:2] for at in line])) for line in lines]

    def cost(box: Bbox) -> float:
        outside = box.width * box.height - _shared(box, axes.bbox)
        crossed = sum(path.intersects_bbox(box, filled=False) for path in paths)
        return round(
            3 * outside + crossed * box.height + sum(_shared(box, other) for other in taken), 3
        )

    for name, point in sorted(labels, key=lambda label: -label[1].y):
        text = axes.text(0, 0, short(name), fontsize=8, ha="center", va="center")
        size = text.get_window_extent().padded(unit)
        x, y = axes.transData.transform(point[:2])
        gap, box = min(_places(x, y, size, unit), key=lambda place: cost(place[1]))
        taken.append(box)
        to_data = axes.transData.inverted().transform
        middle = to_data(box.get_points().mean(axis=0))
        text.set_position((middle[0], middle[1]))
        if gap > _GAPS[0]:
            end = to_data((min(max(x, box.x0), box.x1), min(max(y, box.y0), box.y1)))
            axes.plot([point.x, end[0]], [point.y, end[1]], color=INK, linewidth=0.5, zorder=1)


def _places(x: float, y: float, size: Bbox, unit: float) -> Iterator[tuple[int, Bbox]]:
    for gap, (across, up) in product(_GAPS, _SIDES):
        reach = gap * unit * (0.7 if across and up else 0.85)
        left = x + across * reach + (across - 1) * size.width / 2
        bottom = y + up * reach + (up - 1) * size.height / 2
        yield gap, Bbox.from_bounds(left, bottom, size.width, size.height)


def _shared(one: Bbox, other: Bbox) -> float:
    common = Bbox.intersection(one, other)
    return 0.0 if common is None else common.width * common.height
