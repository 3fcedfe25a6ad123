"""A result as a network, in GraphML: who writes to, speaks of, or is mentioned with whom."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

from corefer.corpus import Document
from corefer.exceptions import spelled_out
from corefer.formats.output import replacing
from corefer.formats.overwriting import FileKind
from corefer.formats.spreadsheets import as_text
from corefer.pipeline.chain_ids import is_proper_name
from corefer.pipeline.chain_rows import ChainRow
from corefer.pipeline.result import Result
from corefer.pipeline.tables import section_of
from corefer.text.lexicon import FIRST_PLURAL, FIRST_SINGULAR, SECOND_PERSON
from corefer.text.naming import is_pronoun

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_MARK = "Written by corefer"
_MOST_PAIRED = 50  # chains of one article; pairs grow with the square
_ACTOR = re.compile("PER|ORG|HUM|ACTOR|GROUP|COUNTRY")  # how corpora's types for them begin
_SPEAKERS = FIRST_SINGULAR | FIRST_PLURAL | SECOND_PERSON
_NODE_KEYS = {
    **dict.fromkeys(("label", "type", "organisation", "addresses"), "string"),
    **dict.fromkeys(("mentions", "documents", "sent", "received"), "int"),
}
_EDGE_KEYS = {"relation": "string", "weight": "double", "first": "string", "last": "string"}

GRAPH = FileKind(
    "graph that corefer wrote",
    lambda file: f"<!--{_MARK}-->" in file.opening,
    suffixes=(".graphml",),
    remedy="Move the file, or give --graph another name",
)

_Edge = tuple[str, str, str]


def write_graph(result: Result, path: Path, database: sqlite3.Connection) -> None:
    """An edge's `weight` counts documents. The edges are summed in `database`, which is empty."""
    from lxml import etree

    database.execute(
        "CREATE TABLE edges (source, target, relation, weight, first, last,"
        " PRIMARY KEY (source, target, relation)) WITHOUT ROWID"
    )
    for position, document in enumerate(result.documents()):
        date = result.index.date_at(position) or None
        find = _of_message if document.message else _of_article
        database.executemany(
            "INSERT INTO edges VALUES (?1, ?2, ?3, 1, ?4, ?4)"
            " ON CONFLICT (source, target, relation) DO UPDATE SET"
            " weight = weight + 1, first = coalesce(min(first, ?4), first, ?4),"
            " last = coalesce(max(last, ?4), last, ?4)",
            [(*edge, date) for edge in sorted(set(find(result, position, document)))],
        )

    def element(tag: str, keys: dict[str, str], values: Any, **attributes: str) -> Any:
        made = etree.Element(tag, {name: _xml(value) for name, value in attributes.items()})
        for key, value in zip(keys, values, strict=True):
            if value is not None:
                etree.SubElement(made, "data", key=key).text = _xml(as_text(str(value)))
        made.tail = "\n"
        return made

    direction = "directed" if result.has_mail else "undirected"
    with (
        replacing(path, private=result.has_mail) as stream,
        etree.xmlfile(stream, encoding="utf-8") as xml,
    ):
        xml.write_declaration()
        xml.write(etree.Comment(_MARK))
        with xml.element("graphml", xmlns=_NAMESPACE):
            for owner, keys in (("node", _NODE_KEYS), ("edge", _EDGE_KEYS)):
                for key, type in keys.items():
                    declared = {"id": key, "for": owner, "attr.name": key, "attr.type": type}
                    xml.write(element("key", {}, (), **declared))
            with xml.element("graph", edgedefault=direction):
                query = "SELECT source FROM edges UNION SELECT target FROM edges ORDER BY 1"
                for row in (result.chain_rows[id] for (id,) in database.execute(query)):
                    values = row.name, *(getattr(row, key) for key in list(_NODE_KEYS)[1:])
                    xml.write(element("node", _NODE_KEYS, values, id=row.id))
                edges = database.execute("SELECT * FROM edges ORDER BY source, target, relation")
                for number, (source, target, *values) in enumerate(edges):
                    ends = {"id": f"e{number}", "source": source, "target": target}
                    xml.write(element("edge", _EDGE_KEYS, values, **ends))


def _of_message(result: Result, position: int, document: Document) -> Iterator[_Edge]:
    """To speak of somebody is to mention them in the body, other than as "I", "we" or "you"."""
    sender, recipients = result.correspondents(document)
    if sender is None:
        return
    yield from ((sender, recipient, "writes_to") for recipient in recipients)
    labels = {
        label
        for mention, label, _ in result.mentions_at(position)
        if section_of(document, mention) == "body"
        and not (mention.text.lower() in _SPEAKERS and is_pronoun(mention.text))
    }
    for entry in filter(None, map(result.entry_of, labels)):
        if entry != sender:
            yield sender, entry, "speaks_of"


def _of_article(result: Result, position: int, document: Document) -> Iterator[_Edge]:
    """All pairs of an article's 50 most mentioned actors, and those within each sentence."""
    found = [(mention, label) for mention, label, _ in result.mentions_at(position)]
    counts = Counter(label for mention, label in found if mention.kind != "event")
    actors = {label: None for label, _ in counts.most_common() if _acts(result.chain_rows[label])}
    sentences: dict[int, dict[str, None]] = defaultdict(dict)
    for mention, label in found if len(actors) > _MOST_PAIRED else ():
        if label in actors:
            sentences[document.require_tokens().sentence_of(mention.tokens[0])][label] = None
    for group in (actors, *sentences.values()):
        for a, b in combinations(sorted(list(group)[:_MOST_PAIRED]), 2):
            yield a, b, "mentioned_with"


def _acts(chain: ChainRow) -> bool:
    """Whether it has a proper name, or is a person or organisation that is mentioned again."""
    is_actor = chain.mentions > 1 and bool(_ACTOR.match(chain.type or ""))
    name = chain.name or ""
    return is_proper_name(name, chain.kind, chain.type) or (is_actor and not is_pronoun(name))


def _xml(text: str) -> str:
    """Without the characters that XML forbids."""
    return text if text.isprintable() else re.sub("[\ufffe\uffff]", "\ufffd", spelled_out(text))
