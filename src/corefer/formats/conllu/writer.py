"""Writing CorefUD CoNLL-U. There is no syntax to write, so every word hangs from the root."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from corefer.corpus import Chain, Corpus, Document, Level, Mention
from corefer.formats.conllu.reader import LEVEL_KEY, kind_of
from corefer.formats.conllu.rows import DEFAULT_LAYOUT
from corefer.formats.output import write_lines
from corefer.formats.words import escaped, on_one_line

_RESERVED = "-|=(),:[]"
_OWN_KEYS = ("topic", "subtopic", "split", LEVEL_KEY)


class _Part(NamedTuple):
    rows: range
    id: str
    attributes: str


def write_conllu(corpus: Corpus, path: Path) -> None:
    """Every mention must have its head."""
    parts: dict[str, list[_Part]] = defaultdict(list)
    lemmas: dict[str, dict[int | None, str]] = defaultdict(dict)
    for number, chain in enumerate(corpus.chains, 1):
        for mention in chain.mentions:
            parts[mention.document] += _parts(f"e{number}", chain, mention)
            if mention.lemma:
                lemmas[mention.document].setdefault(mention.head, mention.lemma)
    lines = (
        line
        for document in corpus.documents
        for line in _document(document, corpus.level, parts[document.id], lemmas[document.id])
    )
    write_lines(lines, path, private=corpus.has_mail)


def runs_of(mention: Mention) -> list[range]:
    """The unbroken stretches of a mention."""
    groups = groupby(enumerate(mention.tokens), lambda pair: pair[1] - pair[0])
    runs = ([position for _, position in group] for _, group in groups)
    return [range(run[0], run[-1] + 1) for run in runs]


def is_comment(key: str, value: object) -> bool:
    """Whether a `# meta::` line gives this item of a document's metadata back."""
    is_plain = isinstance(value, str) and on_one_line(value) == value
    return is_plain and escaped(key, "=") == key and key not in _OWN_KEYS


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
    """On one word, mentions close before others open, unless all that open also end there."""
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


def _document(
    document: Document, level: Level, parts: list[_Part], lemmas: dict[int | None, str]
) -> Iterator[str]:
    own = (
        document.topic,
        document.subtopic,
        document.split,
        None if level == "document" else level,
    )
    yield f"# newdoc id = {on_one_line(document.id)}"
    yield f"# global.Entity = {DEFAULT_LAYOUT}"
    for key, value in zip(_OWN_KEYS, own, strict=True):
        if value:
            yield f"# meta::{key} = {on_one_line(value)}"
    yield from (f"# meta::{k} = {v}" for k, v in document.metadata.items() if is_comment(k, v))
    entities = _entities(parts)
    for number, sentence in enumerate(document.require_tokens().sentences, 1):
        yield f"# sent_id = {escaped(document.id, '/')}-{number}"
        yield from _sentence(document, sentence, entities, lemmas)
        yield ""


def _sentence(
    document: Document, sentence: range, entities: dict[int, str], lemmas: dict[int | None, str]
) -> Iterator[str]:
    """A token without visible characters is an empty node."""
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
