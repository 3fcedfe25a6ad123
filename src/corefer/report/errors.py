"""An error analysis as tables, with the responses side by side, and its examples in context."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from corefer.analysis.errors import (
    EXAMPLES,
    Diagnosis,
    ErrorAnalysis,
    ErrorCase,
    Line,
    ScoredChain,
    ScoredMention,
)
from corefer.corpus import KIND_PLURALS
from corefer.exceptions import counted
from corefer.report.comparisons import marked, signed_f1, trained_note
from corefer.report.tables import Cell, Figure, Section, Table, TableStyle
from corefer.report.terminal import plain
from corefer.report.writing import show_tables
from corefer.text.naming import name_from

GAIN_NOTE = "A gain is the CoNLL F1 that fixing one class alone would add. Gains don't add up."

_MOST_MENTIONS = 3  # of one example
_LONGEST_WORDING = 40  # characters


def error_tables(
    analysis: ErrorAnalysis, style: TableStyle = "text", *, examples: int = EXAMPLES
) -> Iterator[Table]:
    """The counts, then each response's examples. CSV has a line for each response and count."""
    if style == "csv":
        yield Table.from_records(analysis.records())
        return
    yield error_table(analysis, style)
    for response in analysis.responses:
        rows: list[Sequence[Cell] | Section] = []
        for line, cases in _examples(analysis, response, examples):
            rows.append(Section(line.title))
            for case in cases:
                for number, (mention, remark) in enumerate(_shown(case)):
                    before, text, after = mention.in_context()
                    quoted = f"{before}[{text}]{after}{remark}"
                    rows.append(["" if number else explain(case), mention.document.id, quoted])
        if rows:
            headings = ["error", "document", "mention"]
            yield Table(headings, rows, labels=3, title=f"Examples: {response.name}")


def show_errors(
    analysis: ErrorAnalysis, style: TableStyle = "text", *, examples: int = EXAMPLES
) -> Iterator[RenderableType]:
    """What `corefer errors` prints. On a terminal, examples read better as lines than as cells."""
    tables = error_tables(analysis, style, examples=0 if style == "text" else examples)
    yield from show_tables(tables, style)
    for response in analysis.responses if style == "text" else ():
        for line, cases in _examples(analysis, response, examples):
            count = f"{len(cases):,} of {response.count(line):,}"
            yield from ("", plain(f"{line.title} in {response.name}: {count}", "bold"))
            for case in cases:
                yield plain(f"  {explain(case)}")
                yield from (_in_context(*shown) for shown in _shown(case))


def error_table(analysis: ErrorAnalysis, style: TableStyle = "text") -> Table:
    """A row for each of the analysis's lines, then the scores and the gains."""
    responses = analysis.responses
    rows: list[Sequence[Cell] | Section] = []
    for line in analysis.lines:
        counts = [Figure(response.count(line)) for response in responses]
        if line.depth:
            indent = ("  " if style == "text" else "– ") * (line.depth - 1)
            rows.append([indent + line.title, *counts])
        else:
            rows += [Section(line.title), ["all", *counts]]
    rows.append(Section("CoNLL F1"))
    rows.append(["as scored", *(signed_f1(r.scores, "conll", r.name, digits=2) for r in responses)])
    for line in _classes(analysis):
        gains = (_gain(response, line, 2) for response in responses)
        rows.append([f"gain: {line.title.lower()}", *gains])
    rows.append(["with all fixed", *(Figure.percent(r.all_fixed_f1, 2) for r in responses)])
    kind = "" if analysis.kind == "all" else f"{KIND_PLURALS[analysis.kind]}, "
    return Table(
        ["", *(marked(response.name, response.scores) for response in responses)],
        rows,
        title=f"Errors against {analysis.key.name}: {kind}{analysis.settings.level} level",
        notes=[*trained_note(r.scores for r in responses), GAIN_NOTE, analysis.signature],
    )


def summary_rows(analysis: ErrorAnalysis, labels: Mapping[str, str]) -> Iterator[list[Cell]]:
    """For each response, under the label for its name: the count and the gain of each class."""
    for response in analysis.responses:
        pairs = ((Figure(response.count(c)), _gain(response, c, 1)) for c in _classes(analysis))
        yield [
            marked(labels[response.name], response.scores),
            *(cell for pair in pairs for cell in pair),
        ]


def explain(case: ErrorCase) -> str:
    """What went wrong, in a sentence."""
    key = _described(case.key_chain) if case.key_chain else ""
    match case.error:
        case "missing_reference":
            return f"Not found, of {key}."
        case "missing_chain":
            return f"Nothing was found of {key}."
        case "decomposed_chain":
            return f"{key} is in {len(case.response_chains):,} pieces."
    if case.stands_for is None:
        return f"Not in the key, like all of the response's {_described(case.response_chains[0])}."
    meant = _described(case.stands_for)
    return f"Chained to {meant}, but {f'belongs to {key}' if key else 'not in the key'}."


def _classes(analysis: ErrorAnalysis) -> list[Line]:
    return [line for line in analysis.lines if line.depth == 0]


def _gain(response: Diagnosis, line: Line, digits: int) -> Figure:
    gain = round(100 * response.gains[line.error], digits)
    return Figure(gain or 0.0, digits, "+" * (gain > 0))


def _examples(
    analysis: ErrorAnalysis, response: Diagnosis, count: int
) -> Iterator[tuple[Line, list[ErrorCase]]]:
    for line in _classes(analysis):
        if cases := response.examples(line.error, count):
            yield line, cases


def _shown(case: ErrorCase) -> Iterator[tuple[ScoredMention, str]]:
    """The first few mentions. That of a piece comes with the piece's size."""
    for number, mention in enumerate(case.mentions[:_MOST_MENTIONS]):
        remark = ""
        if case.error == "decomposed_chain" and case.key_chain:
            piece = {*map(id, case.key_chain.mentions)} & {
                *map(id, case.response_chains[number].mentions)
            }
            remark = f" (piece with {counted(len(piece), 'mention')})"
        yield mention, remark


def _in_context(mention: ScoredMention, remark: str) -> Text:
    before, text, after = mention.in_context()
    place = plain(f"{remark} {mention.document.id}", "dim")
    return Text.assemble(
        "    ", plain(before), plain(f"[{text}]", "bold"), plain(after), " ", place
    )


def _described(chain: ScoredChain) -> str:
    """Labels are often bare numbers, so a chain goes by the name that the report gives it."""
    wordings = Counter(mention.text for mention in chain.mentions)
    wording = name_from(wordings, chain.mentions[0].mention.kind == "event")
    if len(wording) > _LONGEST_WORDING:
        wording = f"{wording[:_LONGEST_WORDING]}..."
    return f'"{wording}" (chain {chain.label}, {counted(len(chain.mentions), "mention")})'
