"""Dialects in which a block is one document: CoNLL-2012 and two-column keys."""

from urllib.parse import unquote

from corefer.corpus import Corpus, Document, Mention
from corefer.formats.conll.blocks import Block, Row, sentences
from corefer.formats.conll.building import chains_of, local_label, source_of
from corefer.formats.groups import is_group_name, parted


def read_plain(blocks: list[Block]) -> Corpus:
    documents = tuple(
        Document.from_sentences(block.id, _sentences(block), source=source_of(block))
        for block in blocks
    )
    chains = chains_of(
        (local_label(block, label), Mention(block.id, tuple(rows)))
        for block in blocks
        for label, rows in block.brackets()
    )
    owners = {
        block.id: [unquote(names[0]) for names in sentences(block.rows, lambda r: r.fields[0])]
        for block in blocks
        if is_group_name(block.id)
    }
    return parted(Corpus(documents, chains, level="document"), owners)


def _sentences(block: Block) -> list[list[str]]:
    return sentences(block.rows, lambda row: _word(row, block.width))


def _word(row: Row, width: int) -> str:
    """CoNLL-2012 has the word in its fourth column. Shorter layouts have it before the chains."""
    before_cell = row.fields[:-1]
    if width >= 5:
        return before_cell[3] if len(before_cell) > 3 else ""
    return before_cell[-1] if before_cell else ""
