"""The limits and ticks of an axis."""

from collections.abc import Sequence
from math import ceil, floor, log10

from matplotlib.axis import Axis as Ruler
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from corefer.report.figures.charts import Axis


def limits(axis: Axis, values: Sequence[float], margin: float) -> tuple[float, float]:
    """Room for all values, and for a few ticks where they are one or none."""
    if axis.ticks:
        return -0.4, len(axis.ticks) - 0.6
    if not axis.is_log:
        low, high = min(values), max(values)
        room = max(margin * (high - low), (0.3 * high - (high - low)) / 2) or 1
        least, most = axis.bounds
        return max(low - room, least - room / 2), min(high + room, most + room / 2)
    low, high = log10(min(values, default=1)), log10(max(values, default=1))
    room = max(margin * (high - low), (0.7 - (high - low)) / 2)
    return 10 ** (low - room), 10 ** (high + room)


def mark(ruler: Ruler, axis: Axis, low: float, high: float, most: int) -> None:
    """At most `most` ticks, as plain numbers: a power of ten would need mathtext."""
    ruler.set_minor_locator(NullLocator())
    if axis.ticks:
        is_tight = len(axis.ticks) * len(axis.ticks[-1]) > 5 * most
        turned = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_tight else {}
        ruler.set_ticks(range(len(axis.ticks)), axis.ticks, minor=False, **turned)
        return
    ruler.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    if not axis.is_log:
        even = MaxNLocator(most - 1, steps=[1, 2, 5, 10]).tick_values(low, high)
        ruler.set_major_locator(
            FixedLocator([t for t in even if axis.bounds[0] <= t <= axis.bounds[1]])
        )
        return
    decades = range(floor(log10(low)), ceil(log10(high)) + 1)
    for steps in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        ticks = [t for n in decades for step in steps if low <= (t := step * 10.0**n) <= high]
        if len(ticks) <= most:
            break
    ruler.set_major_locator(FixedLocator(ticks))
