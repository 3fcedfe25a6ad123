"""From CoNLL-U's nodes and brackets to a corpus."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from corefer.corpus import (
    CONLLU_LINES,
    LEVELS,
    Corpus,
    Document,
    Kind,
    Level,
    Mention,
    Source,
    Split,
    conllu_rows,
)
from corefer.exceptions import InputError, counted, line_of
from corefer.formats.building import Labelled, named_chains, spaced
from corefer.formats.conllu.carrying import AsRead, chains_by_document, without_coreference
from corefer.formats.conllu.entities import Marked, read_entities
from corefer.formats.conllu.rows import Node, Part, nodes_of, read_parts
from corefer.formats.splits import split_in_name
from corefer.text.files import File

LEVEL_KEY = "coreference_level"
_DEEPEST_TREE = 200  # words further from the root rank alike, which keeps the time linear
_LEVELS: dict[str, Level] = {level: level for level in LEVELS}


def read_conllu(files: list[File]) -> Corpus:
    """Entity ids hold within a document, unless the file declares a wider level."""
    documents: list[Document] = []
    homes: dict[str, str] = {}
    mentions = []
    written: dict[str, tuple[str, str, Level]] = {}
    widest: Level = "document"
    for file in files:
        parts = list(read_parts(file))
        for number, part in enumerate(parts, 1):
            stem = file.name.name.partition(".")[0]
            id = part.name or (stem if len(parts) == 1 else f"{stem}-{number}")
            place = line_of(file.place, part.line)
            if (home := homes.setdefault(id, place)) is not place:
                raise InputError(
                    place,
                    f"the document {id} already began in {home}",
                    "Give each `# newdoc` its own id, or name one file",
                )
            documents.append(_document(id, part, file))
            level = _LEVELS.get(part.meta.get(LEVEL_KEY, ""), "document")
            written[id] = part.layout, "\n".join(part.lines), level
            widest = max(widest, level, key=LEVELS.index)
            nodes = [node for sentence in part.sentences for node in sentence]
            parents = parents_of(part.sentences)
            for marked in read_entities(nodes, part.layout, file.place):
                label = f"{id}/{marked.label}" if level == "document" else marked.label
                mention = _mention(id, marked, nodes, parents, file)
                mentions.append(Labelled(label, mention, marked.attributes.get("identity")))
    if not documents:
        raise InputError(files[0].place, "it has no words", "Check the step that wrote it")
    chains = named_chains(mentions)
    by_document = chains_by_document(chains)
    as_read = {id: AsRead(*how, by_document.get(id, frozenset())) for id, how in written.items()}
    return Corpus(tuple(documents), chains, level=widest, as_read=as_read)


def _document(id: str, part: Part, file: File) -> Document:
    text, tokens = spaced(map(_spaced_words, part.sentences))
    meta: dict[str, Any] = {key: value for key, value in part.meta.items() if key != LEVEL_KEY}
    if part.lines:
        meta[CONLLU_LINES] = "\n".join(map(without_coreference, part.lines))
    return Document(
        id,
        text,
        topic=meta.pop("topic", None),
        subtopic=meta.pop("subtopic", None),
        split=meta.pop("split") if meta.get("split") in get_args(Split) else split_in_name(file),
        tokens=tokens,
        source=Source(file=str(file.name)),
        metadata=meta,
    )


def _spaced_words(sentence: list[Node]) -> Iterator[tuple[str, str]]:
    """An empty node is a token without characters, so the text is the one that was written."""
    last = max((n for n, node in enumerate(sentence) if node.number is not None), default=-1)
    for n, node in enumerate(sentence):
        gap = " " if n < last and node.number is not None and node.space_after else ""
        yield "" if node.number is None else node.form, "\n" if node is sentence[-1] else gap


def parents_of(sentences: list[list[Node]]) -> list[int | None]:
    """The position of each node's parent in the document. A root has none."""
    parents: list[int | None] = []
    for sentence in sentences:
        where = {node.number: n for n, node in enumerate(sentence, len(parents)) if node.number}
        parents += [where.get(node.parent or 0) for node in sentence]
    return parents


def _mention(
    id: str, marked: Marked, nodes: Sequence[Node], parents: Sequence[int | None], file: File
) -> Mention:
    tokens, given = tuple(sorted(marked.positions)), marked.attributes.get("head")
    if given is None:
        head = _syntactic_head(marked.positions, nodes, parents)
    elif given.isdecimal() and len(given) < 10 and 1 <= int(given) <= len(tokens):
        head = tokens[int(given) - 1]
    else:
        raise InputError(
            line_of(file.place, marked.line),
            f"a mention of {marked.label} has {counted(len(tokens), 'word')} and the head"
            f" `{given[:60]}`",
            "Count the head within the mention, from 1, and check the line `# global.Entity`",
        )
    return Mention(
        id,
        tokens,
        head=head,
        lemma=None if head is None else nodes[head].lemma,
        kind=kind_of(marked.attributes.get("kind") or marked.attributes.get("etype")),
        type=marked.attributes.get("etype"),
    )


def kind_of(type: str | None) -> Kind | None:
    return None if not type else "event" if type.lower() == "event" else "entity"


def head_finder(document: Document) -> Callable[[Mention], int | None]:
    """Find a mention's head in the trees that a document carries. Without them it has none."""
    sentences = nodes_of(conllu_rows(document) or ())
    nodes, parents = [node for sentence in sentences for node in sentence], parents_of(sentences)
    return lambda mention: _syntactic_head(set(mention.tokens), nodes, parents) if nodes else None


def _syntactic_head(
    positions: set[int], nodes: Sequence[Node], parents: Sequence[int | None]
) -> int | None:
    """The word nearest to the root. None where the file has no trees."""

    def rank(position: int) -> tuple[bool, int, int]:
        above: set[int] = set()
        parent = parents[position]
        while parent is not None and parent not in above and len(above) < _DEEPEST_TREE:
            above.add(parent)
            parent = parents[parent]
        return nodes[position].relation == "punct", len(above), position

    parsed = (n for n in positions if nodes[n].relation and nodes[n].parent is not None)
    return min((n for n in parsed if parents[n] not in positions), key=rank, default=None)
