"""`corefer.agree`."""

from corefer.analysis.agreement import Agreement, AgreementMatch, compare_annotations
from corefer.api.names import named_apart
from corefer.api.reading import Inputs, as_list, read
from corefer.api.reporting import ReportPath, check_report, write_report
from corefer.corpus import KindChoice, Level, Split
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError
from corefer.formats import Format
from corefer.text.heads import HeadFinder


def agree(
    *annotations: Inputs,
    level: Level | None = None,
    match: AgreementMatch = "exact",
    kind: KindChoice = "all",
    split: Split | None = None,
    heads: HeadFinder = "rules",
    format: Format | None = None,
    report: ReportPath = None,
    data_dir: Folder | None = None,
) -> Agreement:
    """Measure how far two or more annotations agree on mentions and links.

    Args:
        *annotations: Corpora or their names. Documents are paired by their text.
        level: Where links are judged. By default the widest at which every annotation has them.
        match: For judging links, whether mentions match by `exact` tokens or by `head`.
        kind: Use only events, or only entities.
        split: Use only this split.
        heads: How to find the heads that a file lacks: by `rules`, or with `spacy`.
        format: The format of the input, where detection fails.
        report: An HTML file to write.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
    """
    sources = [source for given in annotations for source in as_list(given)]
    if len(sources) < 2:
        raise UsageError("agree", "it compares annotations", "Name two or more")
    with using_data_dir(data_dir):
        check_report(report, sources)
        corpora = [read(source, format=format, split=split, kind=kind) for source in sources]
    named = named_apart(corpora, sources)
    agreement = compare_annotations(named, level=level, match=match, kind=kind, heads=heads)
    write_report(report, agreement, named)
    return agreement
