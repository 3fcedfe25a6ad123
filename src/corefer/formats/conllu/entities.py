"""The `Entity` attribute: `(e1-person-2-` opens a mention, `e1)` closes it, `e1[1/2]` is a part."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from corefer.exceptions import InputError, line_of
from corefer.formats.conllu.rows import Node
from corefer.text.limits import current_limits

_BRACKET = re.compile(r"\(([^()]++)(\))?|([^()]++)\)")
_VALUE = re.compile(r"(?:\([^()]++\)?|[^()]++\))++")
_PART = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")
_ALIASES = {"grp": "eid", "entity": "etype"}


@dataclass
class Marked:
    """A mention as the file gives it. Of its parts, `begun` have been opened so far."""

    line: int
    label: str
    parts: int
    begun: int = 0
    positions: set[int] = field(default_factory=set)
    attributes: dict[str, str] = field(default_factory=dict)


def read_entities(nodes: Sequence[Node], layout: str, file: str) -> list[Marked]:
    """A document's mentions, in the order in which they open."""
    names = [_ALIASES.get(name, name) for name in map(str.strip, layout.lower().split("-"))]
    found: list[Marked] = []
    awaiting: dict[str, list[Marked]] = defaultdict(list)
    open_: dict[str, list[tuple[Marked, int]]] = defaultdict(list)
    limits, depth = current_limits(), 0
    for position, node in enumerate(nodes):
        for opens, text, closes in _brackets(node, file):
            place = line_of(file, node.line)
            values = text.split("-", len(names) - 1)
            attributes = dict(zip(names, values, strict=False))
            # Early GUM repeats every attribute in the closing bracket.
            id = text if not opens and len(values) == 1 else attributes.get("eid")
            if not id:
                raise InputError(
                    place,
                    f"`{text[:60]}` has no entity id under the layout {layout}",
                    "Correct it, or the line `# global.Entity`, which needs eid or GRP",
                )
            if opens:
                mention = _continued(id, awaiting, node.line, place)
                if mention.begun == 1:
                    found.append(mention)
                mention.attributes |= _decoded(attributes)
                open_[id].append((mention, position))
                depth += not closes
                if max(depth, len(awaiting[mention.label])) > limits.nesting:
                    raise limits.too_deep("mentions").at(place)
            if closes:
                if not open_[id]:
                    raise InputError(
                        place,
                        f"`{id})` closes a mention that was never opened",
                        f"Add `({id}` on the mention's first word, or remove this bracket",
                    )
                mention, start = open_[id].pop()
                depth -= not opens
                mention.positions.update(range(start, position + 1))
    if unclosed := [(start, id) for id, held in open_.items() for _, start in held]:
        start, id = min(unclosed)
        raise InputError(
            line_of(file, nodes[start].line),
            f"the bracket `({id}` is never closed",
            f"Add `{id})` on the mention's last word, after checking that the file is whole",
        )
    for mention in found:
        if mention.begun < mention.parts:
            raise InputError(
                line_of(file, mention.line),
                f"a mention of {mention.label} has {mention.begun} of its {mention.parts} parts",
                f"Add the part `{mention.label}[{mention.begun + 1}/{mention.parts}]`",
            )
    return found


def _brackets(node: Node, file: str) -> Iterator[tuple[bool, str, bool]]:
    if (value := node.misc.get("entity")) is None:
        return
    if not _VALUE.fullmatch(value):
        raise InputError(
            line_of(file, node.line),
            f"`Entity={value[:60]}` is not a row of brackets",
            "Write brackets such as `(e7-person-1)`, `(e7-person-2` and `e7)`",
        )
    for opening, closed, closing in _BRACKET.findall(value):
        yield bool(opening), opening or closing, bool(closed or closing)


def _continued(id: str, awaiting: dict[str, list[Marked]], line: int, place: str) -> Marked:
    """The mention that a bracket begins, or the latest one that waits for this part."""
    part = _PART.fullmatch(id)
    label, number, parts = (part[1], int(part[2]), int(part[3])) if part else (id, 1, 1)
    if number == 1:
        awaiting[label].append(Marked(line, label, parts))
    waiting = awaiting[label]
    for n in reversed(range(len(waiting))):
        if (waiting[n].begun + 1, waiting[n].parts) == (number, parts):
            waiting[n].begun += 1
            return waiting.pop(n) if number == parts else waiting[n]
    raise InputError(
        place,
        f"`({id}` continues a mention whose earlier part is missing",
        f"Number the parts in text order, from `{label}[1/{parts}]`",
    )


def _decoded(attributes: dict[str, str]) -> dict[str, str]:
    """`other` holds further attributes, as in `infstat:new,identity:Leeds`."""
    others = (pair.partition(":") for pair in attributes.get("other", "").split(","))
    every = {name: value for name, _, value in others} | attributes
    return {name: unquote(value) for name, value in every.items() if value not in ("", "_")}
