"""The files that `evaluate` and `profile` may write beside their result: a report, and figures."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from corefer.analysis import Profile
from corefer.api.reading import Input, is_input, paths_of
from corefer.api.reporting import ReportPath, check_report, write_report
from corefer.corpus import Corpus
from corefer.datasets import Folder
from corefer.evaluation import Evaluation
from corefer.exceptions import UsageError
from corefer.report.figures import FigureFormat, charts_of, check_figures, write_figures

FigureFormats = FigureFormat | Iterable[FigureFormat]


class Outputs:
    def __init__(self, report: ReportPath, figures: Folder | None, formats: FigureFormats) -> None:
        if figures is not None and (not isinstance(figures, str | os.PathLike) or figures == ""):
            raise UsageError("--figures", f"{figures!r:.60} is no path", "Name a folder")
        self.report = report
        self.figures = None if figures is None else Path(figures)
        self.formats = [formats] if isinstance(formats, str) else list(formats)

    def check(self, sources: Iterable[Input]) -> None:
        """Refuse, before any long work, what can't be written."""
        inputs = list(filter(is_input, sources))
        check_report(self.report, inputs, self.figures)
        if self.figures:
            check_figures(self.figures, self.formats, paths_of(inputs))

    def write(self, result: Evaluation | Sequence[Profile], corpora: Sequence[Corpus]) -> None:
        write_report(self.report, result, corpora)
        if self.figures:
            if isinstance(result, Evaluation):
                charts = charts_of(result.profiles, result.rows)
            else:
                charts = charts_of(result)
            private = any(corpus.has_mail for corpus in corpora)
            write_figures(charts, self.figures, self.formats, private=private)
