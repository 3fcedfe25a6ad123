"""What the commands call for `--report`. Each function does nothing where `report` is None."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from corefer.api.reading import Input, paths_of
from corefer.corpus import Chain, Corpus, Document
from corefer.exceptions import UsageError
from corefer.formats.output import replacing
from corefer.formats.overwriting import FileKind, refuse_overwriting

if TYPE_CHECKING:
    from corefer.analysis import Profile
    from corefer.analysis.agreement import Agreement
    from corefer.analysis.errors import ErrorAnalysis
    from corefer.directory import DirectoryEntry
    from corefer.evaluation import Evaluation

ReportPath = str | os.PathLike[str] | None

_REPORT = FileKind(
    "report that corefer wrote",
    lambda file: '<meta name="generator" content="corefer ' in file.opening,
    suffixes=(".html", ".htm"),
    remedy="Give --report a name of its own, like report.html",
)


def check_report(report: ReportPath, sources: Iterable[Input], *outputs: ReportPath) -> None:
    """Refuse, before any long work, a report that can't be written or that would replace a file.

    `sources` are the command's inputs, and `outputs` the other files that it writes.
    """
    if report is None:
        return
    if not isinstance(report, str | os.PathLike) or report == "":
        raise UsageError("--report", f"{report!r:.60} is no path", "Name a file, like report.html")
    path = Path(report)
    refuse_overwriting(path, paths_of(sources), _REPORT)
    if any(other is not None and Path(other).resolve() == path.resolve() for other in outputs):
        raise UsageError(str(path), "it is named for two outputs", "Give them two names")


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
        page = pages.evaluation_page(result, corpora)
        corpora = [*corpora, *(analysis.key for analysis in result.errors)]
    elif isinstance(result, ErrorAnalysis):
        page, corpora = pages.errors_page(result), [result.key]
    elif isinstance(result, Agreement):
        page = pages.agreement_page(result, corpora)
    else:
        page = pages.profiles_page(result, corpora)
    _write(report, page, private=any(corpus.has_mail for corpus in corpora))


def write_chains_report(
    report: ReportPath,
    *,
    name: str,
    documents: Iterable[Document],
    chains: Iterable[Chain],
    directory: "Iterable[DirectoryEntry] | None" = None,
    resolver: str | None = None,
) -> None:
    """`documents` and `chains` are each walked again, and only what fits the page is held."""
    if report is None:
        return
    from corefer.report.html.pages import chains_page

    if iter(documents) is documents or iter(chains) is chains:
        raise TypeError("the documents and chains of a report are walked twice")
    page = chains_page(name, documents, chains, directory or (), resolver)
    _write(report, page, private=any(document.message for document in documents))


def _write(report: str | os.PathLike[str], page: str, *, private: bool) -> None:
    with replacing(Path(report), private=private) as stream:
        stream.write(page.encode(errors="replace"))
