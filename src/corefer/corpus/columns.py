"""The columns of a source file that a document carries, so that they can be written again.

They are strings in its metadata, and never hold chains.
"""

from corefer.corpus.documents import Document

CONLLU_LINES = "conllu_lines"
"""A CoNLL-U document's comments and rows, without coreference and `# meta::` lines."""
CATTAN_ROWS = "cattan_rows"
"""The document's name in one of Cattan's files, then each token's two numbers and its flag."""
CARRIED = (CONLLU_LINES, CATTAN_ROWS)


def conllu_rows(document: Document) -> list[list[str]] | None:
    """The ten columns of each token, if the document carries rows that still have its words."""
    if not isinstance(lines := document.metadata.get(CONLLU_LINES), str) or not document.tokens:
        return None
    every = [line.split("\t") for line in lines.split("\n") if line and line[0] != "#"]
    if any(len(row) != 10 for row in every):
        return None
    rows = [row for row in every if "-" not in row[0]]
    return (
        rows if tuple("" if "." in row[0] else row[1] for row in rows) == document.words else None
    )
