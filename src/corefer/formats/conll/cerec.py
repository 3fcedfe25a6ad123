"""CEREC: a block for each thread, in seven columns.

They are token, message index (MI), section (SI), speaker, entity type, mention and chains.
"""

from dataclasses import replace
from itertools import pairwise

from corefer.corpus import Corpus, Document, Message, Range
from corefer.formats.conll.blocks import Block, Row
from corefer.formats.conll.brackets import is_cell
from corefer.formats.conll.marks import joined_marks
from corefer.formats.conll.threads import corpus_of_threads, entity_types, read_thread, speaker_in
from corefer.mail import splitting

_HEADER, _FOOTER = "1", "3"
_BLANK = ("-", "_")


def is_cerec(blocks: list[Block]) -> bool:
    rows = [_columns(row) for block in blocks[:20] for row in block.rows]
    return 10 * sum(_fits(columns) and is_cell(columns[5]) for columns in rows) > 9 * len(rows)


def _columns(row: Row) -> list[str]:
    """Two tabs part the columns, and show where one is blank."""
    if len(row.fields) != 7 and len(cells := row.raw.split("\t\t")[:7]) == 7:
        return [cells[0].strip(" \t"), *(cell.strip() or "-" for cell in cells[1:])]
    return row.fields


def _fits(columns: list[str]) -> bool:
    return (
        len(columns) == 7
        and (columns[1].isdecimal() or columns[1] in _BLANK)
        and columns[2] in (_HEADER, "2", _FOOTER, *_BLANK)
    )


def read_cerec(blocks: list[Block]) -> Corpus:
    threads = []
    for block in blocks:
        block.rows = [row._replace(fields=_columns(row)) for row in block.rows]
        for row in block.rows:
            if not _fits(row.fields):
                raise block.error(
                    row,
                    "this row doesn't fit CEREC's seven columns",
                    "Write token, message number, section (1 to 3), speaker, type, mention, chains",
                )
        types = entity_types(block, 4) if all(is_cell(r.fields[4]) for r in block.rows) else {}
        numbers = [row.fields[1] for row in block.rows]
        starts = [n for n, (a, b) in enumerate(pairwise(numbers), 1) if a != b]
        is_numbered = any(number not in _BLANK for number in numbers)
        threads.append(read_thread(block, types, _message, starts if is_numbered else None))
    return replace(corpus_of_threads(threads), metadata=joined_marks([b.mark for b in blocks]))


def _message(document: Document, rows: list[Row]) -> Message:
    sections = [row.fields[2] for row in rows]
    is_blank = all(section in _BLANK for section in sections)
    message = splitting.read_message(document.text) if is_blank else _sections(document, sections)
    return replace(message, speaker=speaker_in(rows, 3))


def _sections(document: Document, sections: list[str]) -> Message:
    tokens, size = document.require_tokens(), len(sections)
    body_start = next((n for n in range(size) if sections[n] != _HEADER), size)
    body_end = next((n for n in range(size, 0, -1) if sections[n - 1] != _FOOTER), 0)

    def between(first: int, after: int) -> Range | None:
        return (tokens.starts[first], tokens.ends[after - 1]) if first < after else None

    header = between(0, body_start)
    return replace(
        splitting.read_fields(document.text[: header[1]]) if header else Message(),
        header=header,
        body=between(body_start, body_end),
        footer=between(body_end, size),
    )
