"""The page of each command: its tabs, and the data behind them."""

from collections.abc import Iterable, Sequence

from corefer.analysis import Profile
from corefer.analysis.agreement import Agreement
from corefer.corpus import Chain, Corpus, Document
from corefer.evaluation import Evaluation
from corefer.exceptions import counted, listing
from corefer.report.agreement import coefficients_table, coverage_table
from corefer.report.evaluations import evaluation_tables
from corefer.report.html.corpora import Shelf
from corefer.report.html.rendering import View, render_page
from corefer.report.profiles import profile_tables
from corefer.resolvers.directory import Directory

ROOM = 9_000_000
"""The bytes that a page has for documents, chains and cases. The rest is far less than 1 MB."""


def chains_page(
    name: str,
    documents: Iterable[Document],
    chains: Iterable[Chain],
    directory: Directory | None,
    resolver: str | None,
) -> str:
    shelf = Shelf(name, documents, chains, ROOM, directory)
    totals = shelf.totals
    subtitle = f"{counted(totals.chains, 'chain')} in {counted(totals.documents, 'document')}"
    people = [View("people", "Directory")] * bool(shelf.record["people"])
    return _page(name, subtitle + f", found by {resolver}" * bool(resolver), people, [shelf])


def profiles_page(profiles: Sequence[Profile], corpora: Sequence[Corpus]) -> str:
    views = [View("profile", "Profile", tables=list(profile_tables(profiles)))]
    return _page(_names(corpora), "Size, diversity and ambiguity", views, _shelves(corpora))


def evaluation_page(evaluation: Evaluation, corpora: Sequence[Corpus]) -> str:
    views = [View("scores", "Scores", tables=list(evaluation_tables(evaluation)))]
    return _page(_names(corpora), "Evaluation", views, _shelves(corpora))


def agreement_page(agreement: Agreement, corpora: Sequence[Corpus]) -> str:
    views = [
        View(
            "agreement",
            "Agreement",
            tables=[coefficients_table(agreement), coverage_table(agreement)],
        )
    ]
    return _page(_names(corpora), "Agreement", views, _shelves(corpora))


def _names(corpora: Sequence[Corpus]) -> str:
    return listing((corpus.name for corpus in corpora), 3)


def _shelves(corpora: Sequence[Corpus]) -> list[Shelf]:
    return [Shelf(c.name, c.documents, c.chains, ROOM // len(corpora)) for c in corpora]


def _page(title: str, subtitle: str, views: list[View], shelves: list[Shelf]) -> str:
    records = [shelf.record for shelf in shelves]
    kinds = {"mail" in document for record in records for document in record["documents"]}
    texts = "Threads" if kinds == {True} else "Documents"
    views = [*views, View("chains", "Chains"), View("documents", texts)]
    return render_page(title, subtitle, views, {"corpora": records})
