"""HTML as plain text: as a mail client would have written it, or without any marks."""

# ruff: noqa: SIM905 (lists of words read best as text)

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from corefer.text.limits import Limits, current_limits

_RULE = "_" * 32
_LEEWAY = 25  # sloppy HTML leaves inline elements open, so they may nest this many times as deep
_UNSEEN = frozenset("head title script style template noframes xml svg select iframe".split())
_BLOCKS = frozenset(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header legend li main nav ol p pre section summary "
    "table tr ul".split()
)
_PARAGRAPHS = frozenset("p h1 h2 h3 h4 h5 h6".split())
_NEVER_NESTED = frozenset(
    "area base br col embed hr img input link meta param source track wbr "
    "p li dd dt td th tr option".split()
)
_START = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--|<!doctype\s+html|<(?:html|head|body|meta|title|style|div|p"
    r"|span|table|blockquote|font|br|pre|center|h[1-6]|b|a|ul)(?:\s|/?>))",
    re.IGNORECASE,
)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][^\s<>/]*+)", re.DOTALL)
# The parser copies these into every later paragraph if they aren't closed. Renamed, it doesn't.
_FORMATTING = re.compile(
    r"(</?)(?=(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt)[\s/>])", re.IGNORECASE
)
_BARE_ADDRESS = re.compile(r"<(?=[^\s<>@\"=/!]++@[^\s<>\"]++>|(?:https?://|mailto:)[^\s<>\"]++>)")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\ufeff]")
_NO_MARGIN = re.compile(r"margin(?:-bottom)?:0(?![.\d]*[1-9])")
_KEEPS_SPACES = ("white-space:pre", "white-space:break-spaces")


def looks_like_html(text: str) -> bool:
    return _START.match(text) is not None


def html_to_text(html: str, limits: Limits | None = None) -> str:
    """Blocks and `<br>` end lines, `<blockquote>` becomes `> `, and `<hr>` a line of underscores.

    A table row is one line. An address in angle brackets stays, even where it wasn't escaped.
    """
    limits = limits or current_limits()
    return _written(parse_html(html, limits).body, _Page(limits), lambda _: True)


def unmarked_text(root: LexborNode, is_wanted: Callable[[LexborNode], bool]) -> str:
    """An element's text, with no marks for quotes, lists or rules, and only the parts wanted."""
    return _written(root, _Page(current_limits(), has_marks=False), is_wanted)


def parse_html(html: str, limits: Limits | None = None) -> LexborHTMLParser:
    """Parse HTML within the nesting limit. Inline elements are renamed: `<a>` is `<x-a>`."""
    html = _BARE_ADDRESS.sub("&lt;", html)
    _check_depth(html, limits or current_limits())
    return LexborHTMLParser(_FORMATTING.sub(r"\1x-", html))


def _written(
    node: LexborNode | None, page: "_Page", is_wanted: Callable[[LexborNode], bool]
) -> str:
    above: list[tuple[LexborNode, bool]] = []
    while node is not None or above:
        if node is None:
            node, verbatim = above.pop()
            page.leave(node)
            page.verbatim = verbatim
        elif node.is_text_node:
            page.write(node.text_content or "")
        elif node.is_element_node and is_shown(node) and (not above or is_wanted(node)):
            above.append((node, page.verbatim))
            page.enter(node)
            node = node.first_child
            continue
        node = node.next if above else None
    return page.text()


def _check_depth(html: str, limits: Limits) -> None:
    """Refuse deep nesting before parsing, whose time grows with the square of the depth."""
    deepest = _LEEWAY * limits.nesting
    if html.count("<") <= deepest:
        return
    unclosed: Counter[str] = Counter()
    depth = 0
    for tag in _TAG.finditer(html):
        name = (tag[2] or "").lower()
        if name and name not in _NEVER_NESTED and (not tag[1] or unclosed[name]):
            step = -1 if tag[1] else 1
            unclosed[name] += step
            depth += step
            if depth > deepest:
                raise limits.too_deep("HTML elements")


def _style(node: LexborNode) -> str:
    return "".join((node.attrs.get("style") or "").lower().split())


def is_shown(node: LexborNode) -> bool:
    return node.tag not in _UNSEEN and (node.tag == "body" or "display:none" not in _style(node))


def _is_spaced(node: LexborNode) -> bool:
    """Whether blank lines surround the element. Word and Outlook write every line as a `<p>`."""
    return (
        node.tag in _PARAGRAPHS
        and "mso" not in (node.attrs.get("class") or "").lower()
        and not _NO_MARGIN.search(_style(node))
    )


def _is_cell_content(node: LexborNode) -> bool:
    """Whether a block is the only one in its table cell, and so doesn't break the row."""
    cell = node.parent
    if node.tag not in ("p", "div") or cell is None or cell.tag not in ("td", "th"):
        return False
    around = list(islice(cell.iter(include_text=True), 4))
    return len(around) < 4 and not any(
        child.mem_id != node.mem_id
        and (child.is_element_node or (child.text_content or "").strip())
        for child in around
    )


class _Page:
    """The lines written so far, each with its quote depth."""

    def __init__(self, limits: Limits, *, has_marks: bool = True) -> None:
        self.verbatim = False
        self._has_marks = has_marks
        self._limits = limits
        self._open: Counter[str | None] = Counter()
        self._depth = 0
        self._lines: list[tuple[int, str]] = []
        self._pieces: list[str] = []
        self._marker = ""
        self._gap = False
        self._lists: list[int | None] = []

    def enter(self, node: LexborNode) -> None:
        tag = node.tag
        if tag == "br":
            self._end_line(even_empty=True)
        elif tag == "hr":
            self._end_line()
            self.write(_RULE * self._has_marks)
            self._end_line()
        elif tag in ("td", "th"):
            self._space()
        elif tag in _BLOCKS:
            self._break(node)
            self._open[tag] += 1
            if self._open[tag] > self._limits.nesting:
                raise self._limits.too_deep("quotes" if tag == "blockquote" else "HTML elements")
        if tag == "blockquote":
            self._depth += 1
        elif tag in ("ol", "ul"):
            self._lists.append(0 if tag == "ol" else None)
        elif tag == "li":
            self._marker = "- "
            if self._lists and (number := self._lists[-1]) is not None:
                self._lists[-1] = number + 1
                self._marker = f"{number + 1}. "
        style = _style(node)
        if tag == "pre" or "white-space:" in style:
            self.verbatim = tag == "pre" or any(rule in style for rule in _KEEPS_SPACES)

    def leave(self, node: LexborNode) -> None:
        tag = node.tag
        if tag in _BLOCKS:
            self._break(node)
            self._open[tag] -= 1
        if tag == "blockquote":
            self._depth -= 1
        elif tag in ("ol", "ul"):
            self._lists.pop()
        elif tag == "li":
            self._marker = ""

    def write(self, text: str) -> None:
        if self.verbatim:
            *lines, text = text.split("\n")
            for line in lines:
                self._pieces.append(line)
                self._end_line(even_empty=True)
        else:
            text = _SPACES.sub(" ", text)
            if text.startswith(" "):
                self._space()
                text = text[1:]
        if text:
            self._pieces.append(text)

    def text(self) -> str:
        self._end_line()
        lines = self._lines
        while lines and not lines[-1][1]:
            lines.pop()
        quote = "> " * self._has_marks
        text = "".join((quote * depth + line).rstrip() + "\n" for depth, line in lines)
        return text.lstrip("\n")

    def _space(self) -> None:
        if self._pieces and not self._pieces[-1].endswith(" "):
            self._pieces.append(" ")

    def _break(self, node: LexborNode) -> None:
        if not _is_cell_content(node):
            self._end_line()
            self._gap = self._gap or _is_spaced(node)

    def _end_line(self, even_empty: bool = False) -> None:
        if not self._pieces and not even_empty:
            return
        line = _INVISIBLE.sub("", "".join(self._pieces)).replace("\xa0", " ").rstrip()
        if self._gap and line and self._lines and self._lines[-1][1]:
            self._lines.append((min(self._depth, self._lines[-1][0]), ""))
        if line and self._has_marks:
            line, self._marker = self._marker + line, ""
        self._lines.append((self._depth, line))
        self._pieces.clear()
        self._gap = False
