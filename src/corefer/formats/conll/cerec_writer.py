"""Writing CEREC's seven columns: a block for each thread."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, count
from pathlib import Path
from typing import IO

from corefer.corpus import Corpus, Document, cut
from corefer.formats.conll.brackets import Bracketed, write_brackets
from corefer.formats.conll.marks import write_mark
from corefer.formats.conll.threads import TYPES
from corefer.formats.fitting import close_gaps, uncross_conll
from corefer.formats.output import replacing
from corefer.formats.words import as_column
from corefer.mail.features import token_features
from corefer.text.tokens import with_tokens

_SECTIONS = {"header": "1", "body": "2", "footer": "3"}
_LETTERS = {type: letter for letter, type in TYPES.items()}


class CerecWriter:
    """Writes threads one after another, and keeps nothing of them but their names.

    `changes` counts the mentions that brackets couldn't hold as they were.
    """

    def __init__(self, stream: IO[bytes]) -> None:
        self.threads = 0
        self.changes: Counter[str] = Counter()
        self._stream = stream
        self._names: set[str] = set()

    def write(self, corpus: Corpus) -> None:
        """Add one whole thread, or several. Chains are cut at their borders."""
        threads = cut(corpus, "subtopic")
        uses = Counter(thread.documents[0].subtopic for thread in threads)
        for thread in threads:
            own = thread.documents[0].subtopic
            name = self._free([own, thread.name] if own and uses[own] == 1 else [thread.name])
            fitted = uncross_conll(close_gaps(thread, self.changes), self.changes)
            mark = write_mark(thread.metadata)
            lines = [f"#begin document {name}", *_rows(fitted), "#end document"]
            lines = [mark, *lines] if mark else lines
            self._stream.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
            self.threads += 1

    def _free(self, names: list[str]) -> str:
        """A reader refuses two blocks of one name."""
        names = [" ".join(name.encode(errors="replace").decode().split()) for name in names]
        numbered = (f"{names[-1]}-{number}" for number in count(self.threads + 1))
        name = next(n for some in (names, numbered) for n in some if n not in self._names)
        self._names.add(name)
        return name


def stream_cerec(threads: Iterable[Corpus], stream: IO[bytes]) -> Counter[str]:
    """Write each corpus of whole threads as it comes. The result counts the changed mentions."""
    writer = CerecWriter(stream)
    for thread in threads:
        writer.write(thread)
    return +writer.changes


def write_cerec(corpus: Corpus, path: Path) -> None:
    with replacing(path) as stream:
        stream_cerec([corpus], stream)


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
