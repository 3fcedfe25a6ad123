"""Writing CEREC's seven columns: a block for each thread."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

from corefer.corpus import Corpus, Document, cut
from corefer.exceptions import warn
from corefer.formats.conll.brackets import Bracketed, write_brackets
from corefer.formats.conll.marks import write_mark
from corefer.formats.conll.threads import TYPES
from corefer.formats.fitting import close_gaps, uncross_conll
from corefer.formats.losses import described
from corefer.formats.output import replacing
from corefer.formats.words import as_column
from corefer.mail.features import token_features
from corefer.text.tokens import with_tokens

_SECTIONS = {"header": "1", "body": "2", "footer": "3"}
_LETTERS = {type: letter for letter, type in TYPES.items()}


class ThreadBlock(NamedTuple):
    """A thread as it is written, but for its name: the first of `names` that is still free.

    `changes` counts the mentions that brackets couldn't hold as they were.
    """

    names: list[str]
    mark: str | None
    rows: bytes
    changes: dict[str, int]


def thread_blocks(corpus: Corpus) -> Iterator[ThreadBlock]:
    """Each thread as rows of CEREC's columns. Chains are cut at the threads' borders."""
    threads = cut(corpus, "subtopic")
    uses = Counter(thread.documents[0].subtopic for thread in threads)
    for thread in threads:
        subtopic = thread.documents[0].subtopic
        names = [subtopic, thread.name] if subtopic and uses[subtopic] == 1 else [thread.name]
        changes: Counter[str] = Counter()
        fitted = uncross_conll(close_gaps(thread, changes), changes)
        yield ThreadBlock(
            [" ".join(name.encode(errors="replace").decode().split()) for name in names],
            write_mark(thread.metadata),
            "".join(f"{row}\n" for row in _rows(fitted)).encode(errors="replace"),
            dict(changes),
        )


def write_blocks(blocks: Iterable[ThreadBlock], path: Path) -> None:
    """Write each as it comes, and warn of the changed mentions."""
    changes: Counter[str] = Counter()
    with (
        replacing(path, private=True) as stream,
        closing(sqlite3.connect("")) as taken,
    ):  # it spills to disk
        taken.execute("CREATE TABLE names (name TEXT PRIMARY KEY) WITHOUT ROWID")
        for number, block in enumerate(blocks, 1):
            mark = f"{block.mark}\n" if block.mark else ""
            head = f"{mark}#begin document {_free(block.names, number, taken)}\n"
            stream.writelines((head.encode(errors="replace"), block.rows, b"#end document\n"))
            changes.update(block.changes)
    for sentence in described({}, +changes, "cerec"):
        warn(f"{path}: {sentence}")


def write_cerec(corpus: Corpus, path: Path) -> None:
    write_blocks(thread_blocks(corpus), path)


def _free(names: list[str], number: int, taken: sqlite3.Connection) -> str:
    """Claim the first of `names` that no block has yet, or else a numbered one."""
    numbered = (f"{names[-1]}-{suffix}" for suffix in count(number))
    take = "INSERT OR IGNORE INTO names VALUES (?)"
    return next(n for some in (names, numbered) for n in some if taken.execute(take, (n,)).rowcount)


def _rows(thread: Corpus) -> Iterator[str]:
    documents = list(map(with_tokens, thread.documents))
    starts = [0, *accumulate(len(document.words) for document in documents)]
    sentence_ends = {
        start + sentence.stop - 1
        for document, start in zip(documents, starts, strict=False)
        for sentence in document.require_tokens().sentences
    }
    cells = _cells(thread, documents, starts)
    for row, (token, *marks) in enumerate(zip(token_features(documents), *cells, strict=True)):
        speaker = "_".join((token.speaker or "-").split())
        known = as_column(token.word), str(token.message), _SECTIONS[token.section], speaker
        yield "\t\t".join((*known, *marks))
        if row in sentence_ends:
            yield ""


def _cells(thread: Corpus, documents: list[Document], starts: list[int]) -> list[list[str]]:
    """The columns for entity type, mention and chain."""
    start_of = {document.id: start for document, start in zip(documents, starts, strict=False)}
    chains = []
    types: dict[range, str | None] = {}
    for number, chain in enumerate(thread.chains):
        for mention in chain.mentions:
            start = start_of[mention.document]
            rows = range(start + mention.tokens[0], start + mention.tokens[-1] + 1)
            chains.append(Bracketed(str(number), rows))
            types[rows] = types.get(rows) or _LETTERS.get(mention.type or "")
    ordered = enumerate(sorted(types, key=lambda rows: (rows.start, -rows.stop)))
    typed = [Bracketed(f"{types[rows]}{n}", rows) for n, rows in ordered if types[rows]]
    columns = typed, [Bracketed("0", rows) for rows in types], chains
    return [write_brackets(column, starts[-1]) for column in columns]
