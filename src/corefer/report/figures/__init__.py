"""The figures of the 2022 paper, for any corpora. Matplotlib is loaded only to draw one."""

from corefer.report.figures.charts import Chart
from corefer.report.figures.measures import charts_of
from corefer.report.figures.saving import FigureFormat, check_figures, inline_svg, write_figures

__all__ = ["Chart", "FigureFormat", "charts_of", "check_figures", "inline_svg", "write_figures"]
