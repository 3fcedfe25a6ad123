"""The page of each command: its tabs, and the data behind them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from corefer.analysis import Profile
from corefer.analysis.agreement import Agreement
from corefer.analysis.errors import ErrorAnalysis
from corefer.corpus import Chain, Corpus, Document
from corefer.directory import DirectoryEntry
from corefer.evaluation import Evaluation
from corefer.exceptions import counted, listing
from corefer.report.html import sheets
from corefer.report.html.cases import Casebook
from corefer.report.html.corpora import Shelf
from corefer.report.html.groups import groups_record
from corefer.report.html.rendering import View, render_page
from corefer.report.html.texts import Record, encode
from corefer.text.lexicon import FIRST_PLURAL, FIRST_SINGULAR, SECOND_PERSON
from corefer.text.naming import NAMELESS

LARGEST_PAGE = 10_000_000
"""In bytes. The notice in a page that leaves something out, and docs/reports.md, state it too."""

_MARGIN = 0.02
_GROUPS_SHARE = 0.25
_YOU = SECOND_PERSON | {"u", "ur"}
_PRONOUNS = {"all": NAMELESS, "I": FIRST_SINGULAR, "we": FIRST_PLURAL, "you": _YOU}

_Made = TypeVar("_Made")


def chains_page(
    name: str,
    documents: Iterable[Document],
    chains: Iterable[Chain],
    directory: Iterable[DirectoryEntry],
    resolver: str | None,
) -> str:
    people = [View("people", "Directory")]
    shelf = Shelf(name, documents, chains, _room(people), directory)
    totals = shelf.totals
    people *= bool(shelf.record["people"])
    texts = counted(totals.documents, "message" if people else "document")
    subtitle = f"{counted(totals.chains, 'chain')} in {texts}"
    subtitle += f" · resolver: {resolver}" * bool(resolver)
    return _page(subtitle, people, [shelf.record | {"resolved": True}])


def profiles_page(profiles: Sequence[Profile], corpora: Sequence[Corpus]) -> str:
    views = [sheets.profile_view(profiles), *sheets.figure_views(profiles)]
    return _page("Size, diversity and ambiguity", views, _records(corpora, (), _room(views)))


def evaluation_page(evaluation: Evaluation, corpora: Sequence[Corpus]) -> str:
    corpora = corpora or [analysis.key for analysis in evaluation.errors]
    views = [
        sheets.scores_view(evaluation),
        *sheets.error_views(evaluation.errors, corpora),
        sheets.profile_view(evaluation.profiles),
        *sheets.figure_views(evaluation.profiles, evaluation.rows),
    ]
    resolvers = listing(dict.fromkeys(row.resolver for row in evaluation.rows))
    records = _records(corpora, evaluation.errors, _room(views))
    return _page(f"Evaluation of {resolvers}", views, records)


def errors_page(analysis: ErrorAnalysis) -> str:
    views = [*sheets.error_views([analysis], [analysis.key]), sheets.responses_view(analysis)]
    responses = listing(response.name for response in analysis.responses)
    records = _records([analysis.key], [analysis], _room(views))
    return _page(f"Errors of {responses}", views, records)


def agreement_page(agreement: Agreement, corpora: Sequence[Corpus]) -> str:
    views = [sheets.agreement_view(agreement), View("groups", "Side by side")]
    room = _room(views)
    group_room = int(_GROUPS_SHARE * room)
    shelves = _shared_out(corpora, room - group_room, _shelf, lambda shelf: shelf.record)
    groups = groups_record(agreement, shelves, group_room)
    records = [shelf.record for shelf in shelves]
    return _page("Agreement between annotations", views, records, groups=groups)


def _room(views: Sequence[View]) -> int:
    """The bytes that are left for documents, chains and cases."""
    return int((1 - _MARGIN) * LARGEST_PAGE) - len(render_page("", "", views, {}).encode())


def _shelf(corpus: Corpus, room: int) -> Shelf:
    return Shelf(corpus.name, corpus.documents, corpus.chains, room)


def _records(corpora: Sequence[Corpus], errors: Sequence[ErrorAnalysis], room: int) -> list[Record]:
    analyses = {analysis.key.name: analysis for analysis in errors}

    def record(corpus: Corpus, share: int) -> Record:
        if corpus.name in analyses:
            return Casebook(analyses[corpus.name], share).record()
        return _shelf(corpus, share).record

    return _shared_out(corpora, room, record, lambda made: made)


def _shared_out(
    corpora: Sequence[Corpus],
    room: int,
    make: Callable[[Corpus, int], _Made],
    record_of: Callable[[_Made], Record],
) -> list[_Made]:
    """Corpora have equal shares of the room, and what the smaller don't use goes to the larger."""
    sizes = [sum(len(document.text) for document in corpus.documents) for corpus in corpora]
    made: dict[int, _Made] = {}
    for number in sorted(range(len(corpora)), key=sizes.__getitem__):
        made[number] = make(corpora[number], room // (len(corpora) - len(made)))
        room -= len(encode(record_of(made[number])))
    return [made[number] for number in range(len(corpora))]


def _page(subtitle: str, views: list[View], corpora: list[Record], **data: Record) -> str:
    kinds = {"mail" in document for corpus in corpora for document in corpus["documents"]}
    texts = "Threads" if kinds == {True} else "Documents"
    views = views + [View("chains", "Chains"), View("documents", texts)] * bool(corpora)
    title = listing((corpus["name"] for corpus in corpora), 3) or "corefer"
    pronouns = {kind: sorted(words) for kind, words in _PRONOUNS.items()}
    return render_page(title, subtitle, views, {"corpora": corpora, "pronouns": pronouns, **data})
