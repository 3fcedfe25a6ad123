"""An evaluation as tables: one for all corpora, or every metric for each, and the slices."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from corefer.analysis.errors import ErrorAnalysis
from corefer.corpus import KIND_PLURALS
from corefer.evaluation import Evaluation, Row, evaluation_records
from corefer.metrics.settings import shared_signature
from corefer.report.comparisons import METRIC_TITLES, TRAINED, TRAINED_NOTE, marked, signed_f1
from corefer.report.errors import GAIN_NOTE, summary_rows
from corefer.report.paper import paper_table
from corefer.report.profiles import one_a_line, profile_tables
from corefer.report.tables import Cell, Figure, Section, Table, TableStyle

_METRICS = ("muc", "bcub", "ceafe", "lea", "blanc")
_KINDS = KIND_PLURALS | {"all": "all mentions"}
_SINGLETONS = {"keep": "kept", "drop": "dropped"}
_SLICINGS = {"size": "chain size", "diversity": "phrasing diversity", "type": "mention type"}
_ERRORS = ("missing refs", "missing chains", "incorrect", "decomposed")

_Key = TypeVar("_Key", bound=Hashable)
_Lines = list[Sequence[Cell] | Section]


def evaluation_tables(
    evaluation: Evaluation,
    style: TableStyle = "text",
    *,
    summary: bool | None = None,
    errors: bool = True,
) -> Iterator[Table]:
    """A suite is by default shown as a summary. CSV has a line for each row, or each slice."""
    if style == "csv":
        slices = any(row.slices for row in evaluation.rows)
        yield Table.from_records(evaluation_records(evaluation, slices=slices))
        return
    corpora = _grouped(evaluation.rows, lambda row: row.corpus)
    left_out = [f"Left out {skip}." for skip in evaluation.skipped]
    if evaluation.suite is not None if summary is None else summary:
        named = [
            replace(p, name=_place(corpora[p.name][0])) if p.name in corpora else p
            for p in evaluation.profiles
        ]
        yield one_a_line(named, "corpus", "Profiles, with singletons; F1 is the lemma baseline's")
        yield _summary(evaluation.rows, left_out)
    else:
        yield from profile_tables(evaluation.profiles)
        *others, last = (table for rows in corpora.values() for table in _details(rows))
        yield from others
        yield replace(last, notes=[*last.notes, *_legend(evaluation.rows), *left_out])
    for rows in corpora.values():
        yield from _gap(rows)
        yield from _slices(rows)
    if errors and evaluation.errors:
        yield _errors(evaluation.errors, corpora)


def _grouped(rows: Iterable[Row], key: Callable[[Row], _Key]) -> dict[_Key, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)


def _place(row: Row) -> str:
    return f"{row.corpus}, {row.split or 'whole'}"


def _title(row: Row) -> str:
    split = f"{row.split} split" if row.split else "whole"
    return f"{row.corpus}, {split}, {_KINDS[row.kind]}"


def _label(rows: Sequence[Row]) -> str:
    """A system's name, with whatever it was given that isn't the default.

    It is in the cells and not only in the notes, which LaTeX has as comments.
    """
    scopes = dict.fromkeys(row.scope for row in rows if row.scope != row.level)
    given = ["predicted mentions"] * any(row.mentions == "predicted" for row in rows)
    given += [f"{' or '.join(scopes)} scope"] * bool(scopes)
    return rows[0].resolver + f" ({', '.join(given)})" * bool(given)


def _by_system(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The rows of one corpus, under each system's label and mark."""
    systems = _grouped(rows, lambda row: row.resolver).values()
    return {marked(_label(same), same[0].scores): same for same in systems}


def _f1(row: Row, metric: str = "conll", mark: str = "") -> Figure:
    return signed_f1(row.scores, metric, f"{row.resolver} on {_title(row)}", mark=mark)


def _main_setting(analysis: ErrorAnalysis, rows: Iterable[Row]) -> tuple[str, dict[str, str]]:
    """The title of the setting that a corpus's errors are in, and each system's label there."""
    level = analysis.settings.level
    same = [
        r for r in rows if (r.corpus, r.kind, r.level) == (analysis.key.name, analysis.kind, level)
    ]
    return f"{_title(same[0])}, {level} level", {row.resolver: _label([row]) for row in same}


def evaluation_paper_table(evaluation: Evaluation) -> Table:
    """A section for each corpus, in the setting of its errors."""
    sections = {}
    for analysis, tested in zip(evaluation.errors, evaluation.significance, strict=True):
        title, labels = _main_setting(analysis, evaluation.rows)
        title += ", singletons dropped" * (analysis.settings.singletons == "drop")
        title += ", macro-averaged" * (analysis.settings.aggregate == "macro")
        responses = tuple(replace(r, name=labels[r.name]) for r in tested.responses)
        sections[title] = replace(tested, responses=responses)
    return paper_table(sections)


def _summary(every: Sequence[Row], left_out: list[str]) -> Table:
    """Resolvers against corpora and levels."""
    aggregate = every[0].aggregate
    rows = [row for row in every if row.aggregate == aggregate]
    columns = list(_grouped(rows, lambda row: (row.resolver, row.singletons)))
    lines: _Lines = []
    for title, section in _grouped(rows, _title).items():
        lines.append(Section(title))
        for level, same in _grouped(section, lambda row: row.level).items():
            found = {
                (row.resolver, row.singletons): _f1(row, mark=TRAINED * row.trained_on)
                for row in same
            }
            lines.append([level, *(found.get(column, Figure(None)) for column in columns)])
    settings = " and ".join(dict.fromkeys(_SINGLETONS[row.singletons] for row in rows))
    signatures = _grouped(rows, lambda row: row.corpus).items()
    labels = {name: _label(same) for name, same in _grouped(rows, lambda r: r.resolver).items()}
    return Table(
        ["level", *(_SINGLETONS[singletons] for _, singletons in columns)],
        lines,
        groups=["", *(labels[resolver] for resolver, _ in columns)],
        title=f"CoNLL F1 in percent, {aggregate}-averaged, with singletons {settings}",
        notes=[
            *_conditions(rows),
            *left_out,
            *(f"{corpus}: {_shared_signature(corpus_rows)}" for corpus, corpus_rows in signatures),
        ],
    )


def _details(rows: list[Row]) -> Iterator[Table]:
    *others, last = map(_metrics, _grouped(rows, lambda row: row.kind).values())
    yield from others
    yield replace(last, notes=[_shared_signature(rows)])


def _metrics(rows: list[Row]) -> Table:
    """A line for each resolver and level, with the singleton settings side by side."""
    settings = list(_grouped(rows, lambda row: row.singletons))
    metrics = _METRICS[: None if len(settings) == 1 else 3]
    has_macro = len({row.aggregate for row in rows}) > 1
    headings = [*(METRIC_TITLES[name] for name in metrics), "CoNLL", *["macro"] * has_macro]

    def block(same: list[Row]) -> list[Cell]:
        figures = [*(_f1(same[0], metric) for metric in metrics), *map(_f1, same)]
        return [*figures, *[""] * (len(headings) - len(figures))]

    lines: _Lines = []
    for resolver, system_rows in _by_system(rows).items():
        lines.append(Section(resolver))
        for level, same in _grouped(system_rows, lambda row: row.level).items():
            blocks = map(block, _grouped(same, lambda row: row.singletons).values())
            lines.append([level, *(cell for cells in blocks for cell in cells)])
    return Table(
        ["", *headings * len(settings)],
        lines,
        groups=["", *(f"singletons {_SINGLETONS[s]}" for s in settings for _ in headings)],
        title=_title(rows[0]),
    )


def _gap(rows: list[Row]) -> Iterator[Table]:
    lines: _Lines = []
    for resolver, (row, *_) in _by_system(rows).items():
        if gap := row.gap:
            overall = gap.overall.recall, gap.overall.precision, gap.overall.f1
            figures = map(Figure.percent, (*overall, gap.masculine.f1, gap.feminine.f1, gap.bias))
            lines.append([resolver, *figures])
    if lines:
        yield Table(
            ["", "R", "P", "F1", "masculine F1", "feminine F1", "feminine / masculine"],
            lines,
            title=f"GAP's F1 in percent: {_place(rows[0])}",
            notes=[
                "GAP marks three phrases in a passage, so this is the measure to compare with"
                " others. Theirs is mostly from raw text, as with --mentions predicted."
            ],
        )


def _slices(every: list[Row]) -> Iterator[Table]:
    """Of one corpus, in one setting: the widest level, and the first kind that all systems have."""
    sliced = [row for row in every if row.slices and row.level == every[-1].level]
    settings = _grouped(sliced, lambda row: (row.kind, row.singletons))
    rows = max(settings.values(), key=len, default=[])
    for by in dict.fromkeys(part.by for row in rows for part in row.slices):
        found = [{part.value: part for part in row.slices if part.by == by} for row in rows]
        lines: _Lines = []
        for value, first in {v: part for parts in found for v, part in parts.items()}.items():
            line: list[Cell] = [value, Figure(first.key_mentions)]
            for part in (parts.get(value) for parts in found):
                score = part.bcub if part and part.key_mentions else None
                figures = (score.recall, score.precision, score.f1) if score else (None,) * 3
                line += map(Figure.percent, figures)
            if first.key_mentions:
                lines.append(line)
        unmatched = [
            f"{row.resolver} also has {part.response_mentions:,} that the scored key lacks."
            for row, parts in zip(rows, found, strict=True)
            for part in parts.values()
            if not part.key_mentions
        ]
        yield Table(
            [_SLICINGS[by], "mentions", *["R", "P", "F1"] * len(rows)],
            lines,
            groups=["", "", *(name for name in _by_system(rows) for _ in range(3))],
            title=f"B³ by {_SLICINGS[by]}: {_title(rows[0])}, {rows[0].level} level,"
            f" singletons {_SINGLETONS[rows[0].singletons]}",
            notes=unmatched,
        )


def _errors(analyses: Sequence[ErrorAnalysis], corpora: dict[str, list[Row]]) -> Table:
    lines: _Lines = []
    for analysis in analyses:
        title, labels = _main_setting(analysis, corpora[analysis.key.name])
        lines += (Section(title), *summary_rows(analysis, labels))
    settings = analyses[0].settings
    return Table(
        ["", *["count", "gain"] * len(_ERRORS)],
        lines,
        groups=["", *(title for title in _ERRORS for _ in range(2))],
        title=f"Errors, {settings.aggregate}-averaged,"
        f" with singletons {_SINGLETONS[settings.singletons]}",
        notes=[GAIN_NOTE, "--json has the breakdowns, and --report every case."],
    )


def _shared_signature(rows: list[Row]) -> str:
    return shared_signature(row.scores.signature for row in rows)


def _legend(rows: Sequence[Row]) -> list[str]:
    macro = "; macro is CoNLL F1, macro-averaged" * (len({row.aggregate for row in rows}) > 1)
    return [
        f"F1 in percent, {rows[0].aggregate}-averaged{macro}.",
        *_conditions(rows),
        "--json has recall, precision and every metric.",
    ]


def _conditions(rows: Sequence[Row]) -> Iterator[str]:
    """What a reader must know before comparing two figures."""

    def names(some: list[Row]) -> str:
        return ", ".join(dict.fromkeys(row.resolver for row in some))

    sources = _grouped(rows, lambda row: row.mentions)
    for source, same in sources.items():
        yield f"On {source} mentions{f': {names(same)}' * (len(sources) > 1)}."
    apart = (row for row in rows if row.scope != row.level)
    for (scope, who), same in _grouped(apart, lambda row: (row.scope, row.resolver)).items():
        corpora = ", ".join(dict.fromkeys(row.corpus for row in same))
        yield f"On {corpora}, {who} saw one {scope} at a time, whatever the level."
    if any(row.trained_on for row in rows):
        yield TRAINED_NOTE
