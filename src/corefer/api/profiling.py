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
    """Measure a corpus's size, lexical diversity and ambiguity.

    Args:
        corpus: A corpus, or the name of a file, folder, zip archive or catalogue entry.
        by: Add a breakdown by `subtopic`, by `chain`, or both.
        phrases: Compare phrases by their `content` words, or `verbatim`.
        heads: How to find the heads that a file lacks: by `rules`, or with `spacy`.
        kind: Use only events, or only entities.
        split: Use only this split.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
        report: An HTML file to write.
        figures: A folder to write the figures to.
        figure_format: One or more of `svg`, `pdf` and `png`.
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
    """A `profile` of each corpus. They share one report, and one set of figures.

    Args:
        corpora: One or more corpora, or their names.
        by: Add a breakdown by `subtopic`, by `chain`, or both.
        phrases: Compare phrases by their `content` words, or `verbatim`.
        heads: How to find the heads that a file lacks: by `rules`, or with `spacy`.
        kind: Use only events, or only entities.
        split: Use only this split.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
        report: An HTML file to write.
        figures: A folder to write the figures to.
        figure_format: One or more of `svg`, `pdf` and `png`.
    """
    sources, outputs = as_list(corpora), Outputs(report, figures, figure_format)
    breakdowns: list[Breakdown] = [by] if isinstance(by, str) else list(by)
    with using_data_dir(data_dir):
        outputs.check(sources)
        parts = [read(source, format=format, split=split, kind=kind) for source in sources]
    parts = [with_heads(part, heads) for part in named_apart(parts, sources)]
    results = [profile_corpus(part, phrases=phrases, by=breakdowns) for part in parts]
    outputs.write(results, parts)
    return results
