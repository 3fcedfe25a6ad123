"""HTML for a notebook's cell. It has no script, so it also shows where scripts are stripped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from heapq import nlargest
from typing import Any

from markupsafe import Markup

from corefer.analysis import Profile
from corefer.analysis.agreement import Agreement
from corefer.analysis.errors import Diagnosis, ErrorAnalysis, ErrorCase
from corefer.corpus import Chain, Corpus, Document
from corefer.directory import Directory
from corefer.evaluation import Evaluation, Row
from corefer.exceptions import counted
from corefer.mail.threads import Threads
from corefer.metrics import Scores, Significance
from corefer.report.ablations import ablation_tables
from corefer.report.agreement import coefficients_table, coverage_table
from corefer.report.comparisons import score_table, significance_tables
from corefer.report.directory import directory_table
from corefer.report.errors import error_table, explain
from corefer.report.evaluations import evaluation_tables
from corefer.report.html.brackets import Excerpt, excerpt_of
from corefer.report.html.categories import name_of
from corefer.report.html.rendering import asset, render
from corefer.report.html.sheets import shortened
from corefer.report.profiles import profile_tables
from corefer.report.resolutions import Resolution
from corefer.report.tables import Cell, Figure, Section, Table
from corefer.text.naming import wordings_of
from corefer.training.ablations import Ablation

_ROWS, _NAMES, _CHAINS, _WORDINGS, _DOCUMENTS = 100, 20, 10, 5, 5
_CHARACTERS, _CHARACTERS_ALONE = 3_000, 20_000
_CHAIN_HEADINGS = ("largest chains", "wordings", "mentions", "documents")


def html_of(result: object) -> str:
    excerpts: list[Excerpt] = []
    if isinstance(result, Corpus):
        tables, excerpts = _corpus(result)
    elif isinstance(result, Document):
        tables, excerpts = [], [excerpt_of(result, (), _CHARACTERS_ALONE)]
    else:
        tables = [shortened(table, _ROWS) for table in _tables(result)]
    style = Markup(asset("styles/notebook.css"))
    return render("notebook", tables=tables, excerpts=excerpts, style=style)


def _tables(result: object) -> list[Table]:
    match result:
        case Scores():
            return [score_table(result)]
        case Significance():
            return significance_tables(result, "markdown")
        case Evaluation():
            return list(evaluation_tables(result))
        case Row():
            title = f"{result.resolver} on {result.corpus}, with {result.mentions} mentions"
            return [score_table(result.scores, name=title)]
        case Profile():
            return list(profile_tables([result]))
        case Agreement():
            return [coefficients_table(result), coverage_table(result)]
        case ErrorAnalysis():
            return [error_table(result)]
        case Diagnosis():
            errors = result.to_dict(examples=0)["errors"]
            for facts in errors.values():
                del facts["examples"]
            return [_facts(result.name, errors)]
        case ErrorCase():
            rows = [[m.document.id, "{}[{}]{}".format(*m.in_context())] for m in result.mentions]
            return [Table(["document", "mention"], rows, labels=2, title=explain(result))]
        case Ablation():
            return ablation_tables(result, "text")
        case Threads():
            return [_facts("Threads", result.to_dict())]
        case Resolution():
            return _resolution(result)
        case Directory():
            parts = {"People": result.people, "Organisations": result.organisations}
            return [
                shortened(replace(directory_table(entries), title=title), _NAMES)
                for title, entries in parts.items()
            ]
    assert is_dataclass(result)
    return [
        _facts(
            type(result).__name__,
            {f.name: getattr(result, f.name) for f in fields(result) if f.repr},
        )
    ]


def _facts(title: str, facts: Mapping[str, Any]) -> Table:
    """A row for each value. Those in a mapping get a section, below the others."""

    def rows(given: Mapping[str, Any], within: str) -> Iterator[list[Cell] | Section]:
        for name, value in sorted(given.items(), key=lambda fact: isinstance(fact[1], Mapping)):
            words = name.replace("_", " ") if name.isidentifier() else name
            if isinstance(value, Mapping):
                yield from [Section(within + words)] * bool(value)
                yield from rows(value, f"{within}{words}: ")
            elif isinstance(value, tuple | list):
                yield [words, ", ".join(map(str, value)) or "–"]
            else:
                yield [words, _cell(value)]

    return Table(["", ""], list(rows(facts, "")), labels=2, title=title)


def _cell(value: object) -> Cell:
    if value is None or type(value) is int:
        return Figure(value)
    return Figure(value, 4) if isinstance(value, float) else str(value)


def _resolution(result: Resolution) -> list[Table]:
    facts: dict[str, Any] = result.to_dict() | {
        "resolved": result.resolved,
        "reused": result.reused,
    }
    rows: list[list[Cell]] = [
        [
            chain["name"],
            _wordings(
                [(w["text"], w["count"]) for w in chain["wordings"]], chain["distinct_wordings"]
            ),
            Figure(chain["mentions"]),
            Figure(chain["documents"]),
        ]
        for chain in facts.pop("main_chains")
    ]
    return [_facts("Resolution", facts), *[Table(_CHAIN_HEADINGS, rows, labels=2)] * bool(rows)]


def _corpus(corpus: Corpus) -> tuple[list[Table], list[Excerpt]]:
    """The largest chains, and the first documents with their mentions."""
    documents = {document.id: document for document in corpus.documents}
    largest = nlargest(_CHAINS, corpus.chains, key=len)
    rows: list[list[Cell]] = [
        [
            name_of(chain, documents),
            _wordings(wordings_of(chain, documents).most_common()),
            Figure(len(chain)),
            Figure(len({mention.document for mention in chain.mentions})),
        ]
        for chain in largest
    ]
    first = corpus.documents[:_DOCUMENTS]
    sizes = {"document": len(documents), "mention": sum(map(len, corpus.chains))}
    counts = (counted(n, noun) for noun, n in (sizes | {"chain": len(corpus.chains)}).items())
    table = Table(
        _CHAIN_HEADINGS * bool(rows),
        rows,
        labels=2,
        title=f"{corpus.name}: {', '.join(counts)}",
        notes=[f"The first {len(first)} documents:"] * (len(first) < len(documents)),
    )
    numbered = _numbered(corpus.chains, {document.id for document in first})
    return [table], [excerpt_of(document, numbered, _CHARACTERS) for document in first]


def _numbered(chains: tuple[Chain, ...], documents: set[str]) -> list[Chain]:
    shown = (chain for chain in chains if any(m.document in documents for m in chain.mentions))
    return sorted(shown, key=len, reverse=True)


def _wordings(wordings: Sequence[tuple[str, int]], distinct: int = 0) -> str:
    """`distinct` says how many there are, where not all are given."""
    listed = [f"{wording[:60]} ({count:,})" for wording, count in wordings[:_WORDINGS]]
    rest = (distinct or len(wordings)) - len(listed)
    return ", ".join(listed) + f", +{rest:,}" * bool(rest)
