"""GAP: on each row a passage, one of its pronouns, and two names that the pronoun may stand for."""

from corefer.corpus import Chain, Corpus, Document, Mention, Source, Split
from corefer.exceptions import InputError, line_of
from corefer.formats.splits import split_in_name
from corefer.formats.spreadsheets import unquoted
from corefer.text.files import File
from corefer.text.tokens import tokenize

TASK = "gap"
"""The `task` in the metadata of a corpus that is scored by GAP's own F1."""

_COLUMNS = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref".split()  # noqa: SIM905
_TRUTHS = {"true": True, "false": False}
_REMEDY = "Give the file as it was published, with tabs between its columns"


def is_gap(file: File) -> bool:
    heading = file.opening.lstrip().partition("\n")[0].lower().replace('"', "")
    return heading.replace(",", " ").replace(";", " ").split()[: len(_COLUMNS)] == _COLUMNS


def read_gap(files: list[File]) -> Corpus:
    """Each passage is a document. A name that its pronoun doesn't stand for is a singleton."""
    documents, chains = [], []
    for file in files:
        lines = enumerate(unquoted(file.text()).split("\n"), 1)
        for number, line in [(number, line) for number, line in lines if line.strip()][1:]:
            place, cells = line_of(file.place, number), line.split("\t")
            if len(cells) < len(_COLUMNS):
                cause = f"it has {len(cells)} of GAP's {len(_COLUMNS)} columns"
                raise InputError(place, cause, _REMEDY)
            document = Document(
                cells[0].strip(),
                cells[1],
                split=_split_of(file),
                tokens=tokenize(cells[1]),
                source=Source(file=str(file.name)),
                metadata={"url": cells[10].strip()} if cells[10:] else {},
            )
            documents.append(document)
            chains += _chains(document, [cell.strip() for cell in cells], place)
    return Corpus(tuple(documents), tuple(chains), level="document", metadata={"task": TASK})


def _split_of(file: File) -> Split | None:
    """Models are trained on what GAP calls its development set, and tuned on its validation set."""
    return "train" if "development" in file.name.name.lower() else split_in_name(file)


def _chains(document: Document, cells: list[str], place: str) -> list[Chain]:
    members = {"pronoun": [_mention(document, *cells[2:4], place=place)]}
    for label, (name, offset, truth) in (("A", cells[4:7]), ("B", cells[7:10])):
        if truth.lower() not in _TRUTHS:
            raise InputError(place, f"{label}-coref is {truth!r}", "Write TRUE or FALSE")
        chain = members.setdefault("pronoun" if _TRUTHS[truth.lower()] else label, [])
        chain.append(_mention(document, name, offset, place=place))
    return [
        Chain(f"{document.id}/{label}", tuple(sorted(mentions, key=lambda m: m.tokens)))
        for label, mentions in members.items()
    ]


def _mention(document: Document, phrase: str, offset: str, *, place: str) -> Mention:
    whole = offset.removesuffix(".0")
    if not (phrase and whole.isdecimal() and document.text.startswith(phrase, int(whole))):
        raise InputError(place, f"the text doesn't have {phrase!r} at offset {offset}", _REMEDY)
    covered = document.require_tokens().overlapping(int(whole), int(whole) + len(phrase))
    return Mention(document.id, tuple(covered), kind="entity", type="PER")
