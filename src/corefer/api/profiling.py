"""`corefer.profile` and `corefer.profiles`."""

from collections.abc import Iterable

from corefer.analysis import Breakdown, Phrases, Profile, profile_corpus
from corefer.api.names import named_apart
from corefer.api.outputs import FigureFormats, Outputs
from corefer.api.reading import Input, Inputs, as_list, read
from corefer.api.reporting import ReportPath
from corefer.corpus import KindChoice, Split
from corefer.datasets import Folder, using_data_dir
from corefer.formats import Format
from corefer.text.heads import HeadFinder, with_heads


def profile(
    corpus: Input,
    *,
    by: Breakdown | Iterable[Breakdown] = (),
    phrases: Phrases = "content",
    heads: HeadFinder = "rules",
    kind: KindChoice = "all",
    split: Split | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
    report: ReportPath = None,
    figures: Folder | None = None,
    figure_format: FigureFormats = "svg",
) -> Profile:
    """Measure a corpus's size, lexical diversity and ambiguity, also `by` subtopic or chain.

    `report` names an HTML file to write, and `figures` a folder for the figures.
    """
    return profiles(
        [corpus],
        by=by,
        phrases=phrases,
        heads=heads,
        kind=kind,
        split=split,
        format=format,
        data_dir=data_dir,
        report=report,
        figures=figures,
        figure_format=figure_format,
    )[0]


def profiles(
    corpora: Inputs,
    *,
    by: Breakdown | Iterable[Breakdown] = (),
    phrases: Phrases = "content",
    heads: HeadFinder = "rules",
    kind: KindChoice = "all",
    split: Split | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
    report: ReportPath = None,
    figures: Folder | None = None,
    figure_format: FigureFormats = "svg",
) -> list[Profile]:
    """A `profile` of each corpus. They share one report, and one set of figures."""
    sources, outputs = as_list(corpora), Outputs(report, figures, figure_format)
    breakdowns: list[Breakdown] = [by] if isinstance(by, str) else list(by)
    with using_data_dir(data_dir):
        outputs.check(sources)
        parts = [read(source, format=format, split=split, kind=kind) for source in sources]
    parts = [with_heads(part, heads) for part in named_apart(parts, sources)]
    results = [profile_corpus(part, phrases=phrases, by=breakdowns) for part in parts]
    outputs.write(results, parts)
    return results
