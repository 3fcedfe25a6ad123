"""What the commands call for `--report`. Each function does nothing where `report` is None."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from corefer.api.reading import Input, paths_of
from corefer.corpus import Chain, Corpus, Document
from corefer.exceptions import UsageError
from corefer.formats.output import refuse_overwriting, replacing

if TYPE_CHECKING:
    from corefer.analysis import Profile
    from corefer.analysis.agreement import Agreement
    from corefer.analysis.errors import ErrorAnalysis
    from corefer.evaluation import Evaluation
    from corefer.resolvers.directory import DirectoryEntry

ReportPath = str | os.PathLike[str] | None


def check_report(report: ReportPath, sources: Iterable[Input], *outputs: ReportPath) -> None:
    """Refuse, before any long work, a report that can't be written or that would replace a file.

    `sources` are the command's inputs, and `outputs` the other files that it writes.
    """
    if report is None:
        return
    if not isinstance(report, str | os.PathLike) or report == "":
        raise UsageError("--report", f"{report!r:.60} is no path", "Name a file, like report.html")
    path = Path(report)
    refuse_overwriting(path, paths_of(sources), "corefer")
    if any(other is not None and Path(other).resolve() == path.resolve() for other in outputs):
        raise UsageError(str(path), "it is named for two outputs", "Give them two names")
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            str(path),
            "the report would overwrite it, and it is no HTML file",
            "Give --report a name of its own, like report.html",
        )


def write_report(
    report: ReportPath,
    result: "Evaluation | ErrorAnalysis | Sequence[Profile] | Agreement",
    corpora: Sequence[Corpus] = (),
) -> None:
    """`corpora` are those that the result is about, with the names that it gives them.

    An error analysis has its own, and so has an evaluation of each corpus that has rows.
    """
    if report is None:
        return
    from corefer.analysis.agreement import Agreement
    from corefer.analysis.errors import ErrorAnalysis
    from corefer.evaluation import Evaluation
    from corefer.report.html import pages

    if isinstance(result, Evaluation):
        _write(report, pages.evaluation_page(result, corpora))
    elif isinstance(result, ErrorAnalysis):
        _write(report, pages.errors_page(result))
    elif isinstance(result, Agreement):
        _write(report, pages.agreement_page(result, corpora))
    else:
        _write(report, pages.profiles_page(result, corpora))


def write_chains_report(
    report: ReportPath,
    *,
    name: str,
    documents: Iterable[Document],
    chains: Iterable[Chain],
    directory: "Iterable[DirectoryEntry] | None" = None,
    resolver: str | None = None,
) -> None:
    """`documents` and `chains` are each walked twice, and only what fits the page is held."""
    if report is None:
        return
    from corefer.report.html.pages import chains_page

    if iter(documents) is documents or iter(chains) is chains:
        raise TypeError("the documents and chains of a report are walked twice")
    _write(report, chains_page(name, documents, chains, directory or (), resolver))


def _write(report: str | os.PathLike[str], page: str) -> None:
    with replacing(Path(report)) as stream:
        stream.write(page.encode(errors="replace"))
