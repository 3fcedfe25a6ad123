"""A Markdown file's front matter, and the ranges of it that are prose."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import msgspec

from corefer.corpus import Range
from corefer.text.limits import current_limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*+\n(?=[\w\"'#])(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*+$",
    re.DOTALL | re.MULTILINE,
)
_FIELD = re.compile(r"^([\w-]++) ?[:=] *+(.*)$", re.MULTILINE)
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*+\)){0,2000}+\)|\[[^\[\]\n]{0,200}+\])"
_MARKUP = re.compile(
    "|".join(
        (
            r"(?<!`)(`{1,3}+)(?:(?!\n\n).){1,1000}?(?<!`)\1(?!`)",  # code
            r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\2>|\Z)|</?[a-zA-Z][^<>]{0,2000}+>",
            rf"!\[[^\[\]]{{0,1000}}+\]{_TARGET}|\[\^[^\[\]\s]{{1,40}}+\]:?",  # picture, footnote
            rf"\[(?=(?:[^\[\]]|\[[^\[\]]*+\]){{0,1000}}+\]{_TARGET})|\]{_TARGET}",  # link
            r"https?://[^\s<>]*[^\s<>.,;:!?)]",
            r"^[ \t]*+(?:(?:>|(?:#{1,6}|[-+*]|\d{1,3}[.)])(?=[ \t]))[ \t]*+)++",
            r"^[-=|: \t]{3,}+$|\||~~|\\(?=[^\w\s])|(?<=[ \t])#++[ \t]*+$",
            r"(?<![\s*])\*++|(?<!\*)\*++(?=\S)|(?<!\w)_++(?=\S)|(?<=[^\s_])_++(?!\w)",  # emphasis
        )
    ),
    re.DOTALL | re.MULTILINE,
)


def front_matter(text: str) -> tuple[dict[str, Any], int]:
    """The plain values and lists in YAML or TOML front matter, and the offset at which it ends."""
    if not (found := _FRONT_MATTER.match(text)) or not _FIELD.search(found[2]):
        return {}, 0
    try:
        fields = (msgspec.yaml if found[1] == "---" else msgspec.toml).decode(found[2])
    except (ValueError, RecursionError):  # an unquoted colon in a title is enough
        fields = None
    if not isinstance(fields, dict):
        fields = {name: value.strip(" \"'") for name, value in _FIELD.findall(found[2])}
    flat = {str(name): value for name, value in fields.items() if _is_flat(value)}
    return msgspec.to_builtins(flat), found.end()


def _is_flat(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(item is None or isinstance(item, list | dict | set | tuple) for item in items)


def prose_ranges(text: str, start: int) -> tuple[Range, ...]:
    """All from `start` on that a reader sees as words: no code, link target or other markup."""
    current_limits().check_quotes(text)
    ranges = []
    for begin, end in _blocks(text, start):
        for markup in _MARKUP.finditer(text, begin, end):
            ranges.append((begin, markup.start()))
            begin = markup.end()
        ranges.append((begin, end))
    return tuple((begin, end) for begin, end in ranges if text[begin:end].strip())


def _blocks(text: str, start: int) -> Iterator[Range]:
    """Each run of lines that is neither code nor a link's definition."""
    offsets = list(accumulate((len(line) + 1 for line in text[start:].split("\n")), initial=start))
    for token in _parser().parse(text[start:]):
        if token.map and token.type in ("inline", "html_block"):
            yield offsets[token.map[0]], min(offsets[token.map[1]], len(text))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")
