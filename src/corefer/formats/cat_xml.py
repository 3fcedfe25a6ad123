"""CAT XML, which ECB+ and MEANTIME share: tokens, markables anchored to them, and relations."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from corefer.exceptions import InputError, line_of
from corefer.text.files import File
from corefer.text.limits import current_limits, refusing

_ROOT = re.compile(r"<Document\s(?:[^<>]*?doc_name\s*=\s*[\"']([^\"'<>]*))?")


def stated_name(file: File) -> str | None:
    """The root's `doc_name`, which may be empty. None where the file is no CAT XML."""
    root = _ROOT.search(file.opening) if file.opening.lstrip().startswith("<") else None
    return (root[1] or "") if root else None


def parse(file: File) -> Element:
    text = file.text().lstrip()
    limits = current_limits()
    with refusing(file.place):
        limits.check_entities(text)
        level = [root := _parsed(text, file)]
        for _ in range(limits.nesting):
            if not (level := [child for element in level for child in element]):
                return root
        raise limits.too_deep("XML elements")


def _parsed(text: str, file: File) -> Element:
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(
            line_of(file.place, error.position[0]),
            f"the XML is broken ({str(error).partition(':')[0]})",
            "Correct it, or get a new copy of the file",
        ) from None


@contextmanager
def checking_attributes(file: File) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError) as error:
        raise InputError(
            file.place,
            f"a token or markable has a missing or wrong attribute ({error})",
            "Get a new copy of the file",
        ) from None


def numbered_sentences(root: Element) -> list[tuple[int, list[str]]]:
    groups = groupby(root.iterfind("token"), lambda token: int(token.attrib["sentence"]))
    if found := [(n, [(token.text or "").strip() for token in group]) for n, group in groups]:
        return found
    raise ValueError("there is no token")


def anchored(root: Element) -> Iterator[tuple[Element, tuple[int, ...]]]:
    """The markables with their token positions. One without anchors describes a chain."""
    positions = {token.attrib["t_id"]: n for n, token in enumerate(root.iterfind("token"))}
    for markable in root.iterfind("Markables/*"):
        if anchors := {positions[a.attrib["t_id"]] for a in markable.iterfind("token_anchor")}:
            yield markable, tuple(sorted(anchors))


def markables_of(root: Element) -> dict[str, Element]:
    return {markable.attrib["m_id"]: markable for markable in root.iterfind("Markables/*")}
