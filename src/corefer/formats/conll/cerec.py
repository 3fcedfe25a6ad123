"""CEREC: a block for each thread, in seven columns.

They are token, message index (MI), section (SI), speaker, entity type, mention and chains.
"""

from dataclasses import replace

from corefer.corpus import Corpus, Document, Message, Range
from corefer.formats.conll import cerec_rows
from corefer.formats.conll.blocks import Block, Row
from corefer.formats.conll.cerec_rows import BLANK, FOOTER, HEADER, MENTION, SECTION, SPEAKER
from corefer.formats.conll.threads import corpus_of_threads, read_thread, speaker_in
from corefer.mail import splitting


def is_cerec(blocks: list[Block]) -> bool:
    """Only this dialect has `labels`, so that mark tells it even where the rows are damaged."""
    rows = [cerec_rows.columns_of(row) for block in blocks[:20] for row in block.rows]
    fitting = sum(cerec_rows.fits(row) and cerec_rows.is_mention_cell(row[MENTION]) for row in rows)
    return 10 * fitting > 9 * len(rows) or any(
        "labels" in block.mark and block.width > 5 for block in blocks
    )


def read_cerec(blocks: list[Block]) -> Corpus:
    cerec_rows.tidy(blocks)
    threads = []
    unchained: list[str] = []
    for block in blocks:
        types = cerec_rows.types_in(block)
        threads.append(read_thread(block, types, _message, cerec_rows.message_starts(block)))
        unchained += cerec_rows.unchained(block, types)
    cerec_rows.warn_of_unchained(unchained)
    return corpus_of_threads(threads)


def _message(document: Document, rows: list[Row]) -> Message:
    sections = [row.fields[SECTION] for row in rows]
    is_blank = all(section in BLANK for section in sections)
    message = splitting.read_message(document.text) if is_blank else _sections(document, sections)
    return replace(message, speaker=speaker_in(rows, SPEAKER))


def _sections(document: Document, sections: list[str]) -> Message:
    tokens, size = document.require_tokens(), len(sections)
    body_start = next((n for n in range(size) if sections[n] != HEADER), size)
    body_end = next((n for n in range(size, 0, -1) if sections[n - 1] != FOOTER), 0)

    def between(first: int, after: int) -> Range | None:
        return (tokens.starts[first], tokens.ends[after - 1]) if first < after else None

    header = between(0, body_start)
    return replace(
        splitting.read_fields(document.text[: header[1]]) if header else Message(),
        header=header,
        body=between(body_start, body_end),
        footer=between(body_end, size),
    )
