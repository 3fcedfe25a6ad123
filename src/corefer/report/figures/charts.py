"""What a figure shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, inf, log
from typing import Literal, NamedTuple

_FEWEST = 3  # points for a trend


class Point(NamedTuple):
    """`weight` says how many things lie here. A point that is `set_apart` is in no trend."""

    x: float
    y: float
    weight: int = 1
    set_apart: bool = False


class Axis(NamedTuple):
    """With `ticks`, the values are positions among those names. None can lie past `bounds`."""

    label: str
    is_log: bool = False
    ticks: tuple[str, ...] = ()
    bounds: tuple[float, float] = (0, inf)

    def scaled(self, value: float) -> float:
        return log(value) if self.is_log else value


class Trend(NamedTuple):
    """A line that is straight on its axes. On two logarithmic ones, `slope` is an exponent."""

    slope: float
    start: Point
    end: Point


class Series(NamedTuple):
    name: str
    points: tuple[Point, ...]
    trend: Trend | None = None


@dataclass(frozen=True, kw_only=True)
class Chart:
    """`name` is its file's stem, and `description` says in words what it shows.

    A point stands for chains in a `cloud`, for a class in `lines`, and for a corpus in a `map`.
    `labels` are names at points, and the `note` is drawn above it all.
    """

    name: str
    title: str
    description: str
    style: Literal["cloud", "lines", "map"]
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    labels: tuple[tuple[str, Point], ...] = ()
    note: str = ""


def fit_trend(points: Sequence[Point], x: Axis, y: Axis) -> Trend | None:
    """Least squares. None where the points are too few, or all at one x."""
    used = [point for point in points if not point.set_apart]
    total = sum(point.weight for point in used)
    if total < _FEWEST or len({x.scaled(point.x) for point in used}) < 2:
        return None
    scaled = [(x.scaled(point.x), y.scaled(point.y), point.weight) for point in used]
    mean_x = sum(a * weight for a, _, weight in scaled) / total
    mean_y = sum(b * weight for _, b, weight in scaled) / total
    spread = sum((a - mean_x) ** 2 * weight for a, _, weight in scaled)
    slope = sum((a - mean_x) * (b - mean_y) * weight for a, b, weight in scaled) / spread

    def on_line(point: Point) -> Point:
        height = mean_y + slope * (x.scaled(point.x) - mean_x)
        return Point(point.x, exp(height) if y.is_log else height)

    return Trend(slope, on_line(min(used)), on_line(max(used)))
