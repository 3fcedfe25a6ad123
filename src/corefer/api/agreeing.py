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

    Documents are paired by their text. Links are judged within the groups of `level`, by default
    the widest at which every annotation has them. `report` names an HTML file to write.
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
