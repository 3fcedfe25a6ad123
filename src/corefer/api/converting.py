"""`corefer.convert`."""

import sqlite3
from contextlib import closing

from corefer.api.reading import Inputs, as_list, paths_of, read
from corefer.corpus import Corpus, KindChoice, Level, Split, merge, select
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError, check_choice, warn
from corefer.formats import Conversion, Format, OutputFormat, write_path
from corefer.formats.conllu.carrying import is_as_read
from corefer.formats.fitting import Changes, at_level
from corefer.formats.unread import unread_in
from corefer.pipeline.exports import AnyPath, Exports
from corefer.pipeline.result import result_of
from corefer.pipeline.runs import refuse_clashes


def convert(
    inputs: Inputs,
    output: AnyPath | None = None,
    *,
    format_out: OutputFormat | None = None,
    tables: AnyPath | None = None,
    graph: AnyPath | None = None,
    level: Level | None = None,
    kind: KindChoice = "all",
    split: Split | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
) -> Conversion:
    """Write one or more corpora as one: in another format, as tables, or as a graph.

    What a format can't hold is reported in warnings, and counted in the result.

    Args:
        inputs: Corpora, or their files or names.
        output: A file for the documents and chains, or if it ends in `.csv` for the mentions.
        format_out: The format of `output`. By default its suffix decides.
        tables: A folder for three CSV files that join: chains, documents and mentions.
        graph: A GraphML file for who writes to, speaks of, or is mentioned with whom.
        level: Where chains are cut. By default at the corpus's own level.
        kind: Keep only events, or only entities.
        split: Keep only this split.
        format: The format of the inputs, where detection fails.
        data_dir: Where the catalogue's corpora are looked for.
    """
    sources, exports = as_list(inputs), Exports.of(output, format_out, tables, graph)
    if not exports.paths:
        raise UsageError("convert", "no output is named", "Add -o FILE, --tables or --graph")
    check_choice("level", level, Level)
    refuse_clashes(exports.paths)
    with using_data_dir(data_dir):
        exports.check(paths := paths_of(sources))
        parts = [read(source, format=format, split=split) for source in sources]
    corpus = select(merge(parts, " + ".join(part.name for part in parts)), kind=kind)
    if not exports.corpus:
        return _export(corpus, level, exports)
    done = write_path(corpus, exports.corpus, format_out, level)
    unread = dict.fromkeys(name for path in paths for name in unread_in(path))
    if unread and not (done.format == "conllu" and is_as_read(corpus)):
        warn(f"{output}: corefer doesn't read these, so they were left out: {', '.join(unread)}.")
    if exports.paths[1:]:
        _export(corpus, level, exports)
    return done


def _export(corpus: Corpus, level: Level | None, exports: Exports) -> Conversion:
    changes = Changes()
    corpus = at_level(corpus, level, changes) if level else corpus
    with result_of(corpus) as result, closing(sqlite3.connect(":memory:")) as database:
        exports.write(result, lambda _: database)
    return Conversion(
        output=str(exports.mentions or exports.tables or exports.graph),
        format="csv" if exports.mentions or exports.tables else "graphml",
        level=corpus.level,
        documents=len(corpus.documents),
        mentions=result.mention_count,
        chains=result.chain_count,
        changed=dict(+changes),
        lost={},
    )
