"""Writing CorefUD CoNLL-U, with the columns that a document carries, or else without syntax."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from corefer.corpus import (
    CARRIED,
    CONLLU_LINES,
    Chain,
    Corpus,
    Document,
    Level,
    Mention,
    conllu_rows,
)
from corefer.formats.conllu.carrying import is_as_read, with_entities
from corefer.formats.conllu.reader import LEVEL_KEY, kind_of
from corefer.formats.conllu.rows import DEFAULT_LAYOUT
from corefer.formats.output import write_lines
from corefer.formats.words import escaped, on_one_line

_RESERVED = "-|=(),:[]"
_DOCUMENT_KEYS = ("topic", "subtopic", "split", LEVEL_KEY)
_NAMES_CHAINS = "salientEntities"  # GUM's, by ids that new chains don't have


class _Part(NamedTuple):
    rows: range
    id: str
    attributes: str


def write_conllu(corpus: Corpus, path: Path) -> None:
    """Every mention must have its head, unless the chains are those that were read."""
    write_lines(_lines(corpus), path, private=corpus.has_mail)


def _lines(corpus: Corpus) -> Iterator[str]:
    parts: dict[str, list[_Part]] = defaultdict(list)
    lemmas: dict[str, dict[int | None, str]] = defaultdict(dict)
    for number, chain in enumerate(corpus.chains, 1):
        for mention in chain.mentions:
            parts[mention.document] += _parts(f"e{number}", chain, mention)
            if mention.lemma:
                lemmas[mention.document].setdefault(mention.head, mention.lemma)
    carrying = {d.id for d in corpus.documents if conllu_rows(d) is not None}
    is_unchanged = len(carrying) == len(corpus.documents) and is_as_read(corpus)
    for document in corpus.documents:
        meta = _meta(document, corpus.level)
        if not is_unchanged:
            meta.pop(_NAMES_CHAINS, None)
        note = corpus.as_read[document.id] if is_unchanged else None
        yield f"# newdoc id = {on_one_line(document.id)}"
        yield f"# global.Entity = {note.layout if note else DEFAULT_LAYOUT}"
        yield from (f"# meta::{key} = {value}" for key, value in meta.items())
        if note:
            yield note.lines
        elif document.id in carrying:
            yield from with_entities(document.metadata[CONLLU_LINES], _entities(parts[document.id]))
        else:
            yield from _sentences(document, _entities(parts[document.id]), lemmas[document.id])


def runs_of(mention: Mention) -> list[range]:
    """The unbroken stretches of a mention."""
    groups = groupby(enumerate(mention.tokens), lambda pair: pair[1] - pair[0])
    runs = ([position for _, position in group] for _, group in groups)
    return [range(run[0], run[-1] + 1) for run in runs]


def is_comment(key: str, value: object) -> bool:
    """Whether a `# meta::` line gives this item of a document's metadata back."""
    is_plain = isinstance(value, str) and on_one_line(value) == value
    return is_plain and escaped(key, "=") == key and key not in (*_DOCUMENT_KEYS, *CARRIED)


def _parts(label: str, chain: Chain, mention: Mention) -> Iterator[_Part]:
    others = {
        "kind": None if mention.kind == kind_of(mention.type) else mention.kind,
        "identity": chain.name,
    }
    other = ",".join(f"{key}:{escaped(value, _RESERVED)}" for key, value in others.items() if value)
    head = 1 if mention.head is None else mention.tokens.index(mention.head) + 1
    attributes = f"-{escaped(mention.type or '', _RESERVED)}-{head}{other and '-'}{other}"
    runs = runs_of(mention)
    for number, rows in enumerate(runs, 1):
        yield _Part(rows, f"{label}[{number}/{len(runs)}]" if runs[1:] else label, attributes)


def _entities(parts: list[_Part]) -> dict[int, str]:
    """The `Entity=` value of each word on which a mention starts or ends.

    On one word, mentions close before others open, unless all that open also end there.
    """
    opening: dict[int, str] = defaultdict(str)
    closing: dict[int, str] = defaultdict(str)
    for rows, id, attributes in sorted(parts, key=lambda part: (part.rows[0], -part.rows[-1])):
        opening[rows[0]] += f"({id}{attributes}{')' * (len(rows) == 1)}"
        if len(rows) > 1:
            closing[rows[-1]] = f"{id}){closing[rows[-1]]}"
    longer = {part.rows[0] for part in parts if len(part.rows) > 1}
    return {
        n: closing[n] + opening[n] if n in longer else opening[n] + closing[n]
        for n in {*opening, *closing}
    }


def _meta(document: Document, level: Level) -> dict[str, str]:
    values = document.topic, document.subtopic, document.split, level != "document" and level
    meta = {
        key: on_one_line(value) for key, value in zip(_DOCUMENT_KEYS, values, strict=True) if value
    }
    return meta | {key: value for key, value in document.metadata.items() if is_comment(key, value)}


def _sentences(
    document: Document, entities: dict[int, str], lemmas: dict[int | None, str]
) -> Iterator[str]:
    """The lines of a document that has no syntax. Every word hangs from the root."""
    for number, sentence in enumerate(document.require_tokens().sentences, 1):
        yield f"# sent_id = {escaped(document.id, '/')}-{number}"
        yield from _sentence(document, sentence, entities, lemmas)
        yield ""


def _sentence(
    document: Document, sentence: range, entities: dict[int, str], lemmas: dict[int | None, str]
) -> Iterator[str]:
    """The lines of one sentence. A token without visible characters is an empty node."""
    tokens = document.require_tokens()
    forms = {n: " ".join(document.words[n].split()) for n in sentence}
    visible = [n for n in sentence if forms[n]]
    joined = {a for a, b in pairwise(visible) if tokens.ends[a] == tokens.starts[b]}
    yield "# text = " + "".join(forms[n] + " " * (n not in joined) for n in visible).rstrip()
    word = empty = 0
    for n in sentence:
        word, empty = (word + 1, 0) if forms[n] else (word, empty + 1)
        misc = [f"Entity={entities[n]}"] if n in entities else []
        misc += ["SpaceAfter=No"] * (n in joined)
        id, parent, edges = (f"{word}.{empty}", "_", "0:root") if empty else (str(word), "0", "_")
        lemma = " ".join(lemmas.get(n, "").split())
        columns = (id, forms[n], lemma, "", "", "", parent, "", edges, "|".join(misc))
        yield "\t".join(column or "_" for column in columns)
