"""The CoNLL of Cattan et al. (2021) and CD2CR, in which a block holds many documents.

The columns are topic, subtopic, document, sentence number, token number, word, whether the
sentence was validated, and chains. Chain labels hold within a block.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby
from operator import lt
from pathlib import Path

from corefer.corpus import CATTAN_ROWS, LEVELS, Corpus, Document, Level, Mention, group_key
from corefer.formats.building import Place
from corefer.formats.conll.blocks import Block, Row, sentences
from corefer.formats.conll.brackets import write_brackets
from corefer.formats.conll.building import chains_of, local_label, source_of
from corefer.formats.conll.marks import mark_if_seen
from corefer.formats.ecbplus import ecb_name
from corefer.formats.groups import groups_of
from corefer.formats.labels import kind_of_file
from corefer.formats.output import write_lines
from corefer.formats.splits import split_in_name
from corefer.formats.words import as_column

_Name = tuple[str, ...]
"""A document's block, topic, subtopic and name."""


def is_cattan(blocks: list[Block]) -> bool:
    filled = [block for block in blocks if block.rows]
    return bool(filled) and all(
        block.width == 8 and all(map(_is_row, block.rows)) for block in filled
    )


def _is_row(row: Row) -> bool:
    return len(row.fields) >= 7 and row.fields[-2].lower() in ("true", "false")


def read_cattan(blocks: list[Block]) -> Corpus:
    """The level is that of the blocks, so the default score is the reference scorer's."""
    members: dict[_Name, list[int]] = defaultdict(list)
    for block in blocks:
        start = 0
        for columns, run in groupby(row.fields[:3] for row in block.rows):
            members[block.id, *columns] += range(start, start := start + len(list(run)))
    ids, by_id = _ids(list(members)), {block.id: block for block in blocks}
    documents = [_document(ids[name], by_id[name[0]], rows) for name, rows in members.items()]
    if not any(map(_is_partial, documents)):
        documents = [replace(d, tokens=replace(d.require_tokens(), places=None)) for d in documents]
    mentions = []
    for block in blocks:
        kind = kind_of_file(block.name) or kind_of_file(block.file.name.name)
        for label, rows in block.brackets():
            name = (block.id, *block.rows[rows[0]].fields[:3])
            first = bisect_left(members[name], rows[0])
            if members[name][first : first + len(rows)] != list(rows):
                raise block.error(
                    block.rows[rows[0]],
                    f"the mention `({label}` runs on beyond the document {ids[name]}",
                    f"Add `{label})` on its last token in that document",
                )
            tokens = tuple(range(first, first + len(rows)))
            mentions.append((local_label(block, label), Mention(ids[name], tokens, kind=kind)))
    return Corpus(tuple(documents), chains_of(mentions), level=_level(documents))


def _ids(names: list[_Name]) -> dict[_Name, str]:
    """A document has the name that ECB+ gives it, after as many groups as tell it apart."""
    ids: dict[_Name, str] = {}
    for start in (3, 1, 0):
        ids = {name: "/".join(name[start:]).removesuffix(".xml") for name in names}
        if len(set(ids.values())) == len(names):
            break
    return ids


def _document(id: str, block: Block, numbers: list[int]) -> Document:
    rows = [block.rows[number] for number in numbers]
    topic, subtopic, name = rows[0].fields[:3]
    carried = (f"{row.fields[3]}\t{row.fields[4]}\t{row.fields[-2].title()}" for row in rows)
    document = Document.from_sentences(
        id,
        sentences(rows, lambda row: " ".join(row.fields[5:-2]), lambda row: row.fields[3]),
        topic=topic,
        subtopic=subtopic,
        split=ecb.split if (ecb := ecb_name(name)) else split_in_name(block.file),
        source=source_of(block, numbers[0]),
        metadata={CATTAN_ROWS: "\n".join((name, *carried))},
    )
    return replace(document, tokens=replace(document.require_tokens(), places=_places(rows)))


def _places(rows: list[Row]) -> tuple[Place, ...] | None:
    """Token numbers run through the document, and sentences are whole. None unless they rise."""
    places: list[Place] = []
    for sentence, group in groupby(rows, lambda row: row.fields[3]):
        try:
            number, numbers = int(sentence), [int(row.fields[4]) for row in group]
        except ValueError:
            return None
        places += [(number, token - numbers[0]) for token in numbers]
    return tuple(places) if places[0][0] >= 0 and all(map(lt, places, places[1:])) else None


def _is_partial(document: Document) -> bool:
    """Whether sentences were left out, as are those of ECB+ that weren't validated."""
    if not (places := document.require_tokens().places):
        return False
    numbers = {sentence for sentence, _ in places}
    return max(numbers) > len(numbers) or ecb_name(document.id) is not None


def _level(documents: list[Document]) -> Level:
    """The widest level whose groups are the blocks, or else the corpus."""
    blocks = [document.source and document.source.block for document in documents]
    for level in reversed(LEVELS):
        groups = [group_key(document, level) for document in documents]
        if len(set(groups)) == len(set(blocks)) == len(set(zip(groups, blocks, strict=True))):
            return level
    return "corpus"


def has_cattan_columns(corpus: Corpus) -> bool:
    """Whether every document came from such a file, and still has its tokens."""
    return all(
        isinstance(carried := document.metadata.get(CATTAN_ROWS), str)
        and 2 * len(document.words) == 2 * carried.count("\n") == carried.count("\t")
        for document in corpus.documents
    )


def write_cattan(corpus: Corpus, path: Path) -> None:
    """Blocks keep their names where they are still the groups of the corpus's level."""
    write_lines(chain(mark_if_seen(corpus.metadata), _lines(corpus)), path, private=corpus.has_mail)


def _lines(corpus: Corpus) -> Iterator[str]:
    groups = groups_of(corpus)
    blocks = [{d.source and d.source.block for d in group.documents} for group in groups]
    names = [block.pop() if len(block) == 1 else None for block in blocks]
    keeps_names = None not in names and len(set(names)) == len(names)
    for group, name in zip(groups, names, strict=True):
        cells = iter(write_brackets(group.bracketed(), sum(len(d.words) for d in group.documents)))
        yield f"#begin document {name if keeps_names else group.name}"
        for document in group.documents:
            title, *carried = document.metadata[CATTAN_ROWS].split("\n")
            first = [as_column(name or "") for name in (document.topic, document.subtopic, title)]
            for word, row in zip(document.words, carried, strict=True):
                numbers, _, flag = row.rpartition("\t")
                yield "\t".join((*first, numbers, as_column(word), flag, next(cells)))
        yield "#end document"
