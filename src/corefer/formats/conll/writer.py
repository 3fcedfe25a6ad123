"""Writing CoNLL-2012: a block for each group of the corpus's level, in twelve columns."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from corefer.corpus import Corpus, Document
from corefer.formats.conll.brackets import write_brackets
from corefer.formats.conll.marks import mark_if_seen
from corefer.formats.groups import Group, groups_of
from corefer.formats.output import write_lines
from corefer.formats.words import as_column, escaped, on_one_line
from corefer.mail.features import speaker_of

_UNPARSED = ("-", "*", "-", "-", "-")  # tag, parse, lemma, frame and sense
_PART = re.compile(r"(.+); part ([1-9]\d{0,8})")


def write_conll(corpus: Corpus, path: Path) -> None:
    lines = (line for group in groups_of(corpus) for line in _block(group))
    write_lines(
        chain(mark_if_seen(corpus.metadata), lines),
        path,
        private=corpus.has_mail,
    )


def _block(group: Group) -> Iterator[str]:
    numbered = _PART.fullmatch(group.name)
    name, part = (numbered[1], int(numbered[2])) if numbered else (group.name, 0)
    size = sum(len(document.words) for document in group.documents)
    cells = iter(write_brackets(group.bracketed(), size))
    yield f"#begin document ({on_one_line(name)}); part {part:03}"
    for document in group.documents:
        owner = name if group.is_block or numbered else document.id
        first, speaker = escaped(owner, "#|") or "-", as_column(speaker_in(document))
        for sentence in document.require_tokens().sentences:
            for number, position in enumerate(sentence):
                word = as_column(document.words[position])
                row = (first, part, number, word, *_UNPARSED, speaker, "*", next(cells))
                yield "\t".join(map(str, row))
            yield ""
    yield "#end document"


def speaker_in(document: Document) -> str:
    return (document.message and speaker_of(document.message)) or "-"
