"""Templates, styles and scripts become one file that can ask for no other."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from corefer.report.html.texts import Record, encode, label
from corefer.report.tables import Figure, Section, Signed, Table
from corefer.version import __version__

_STYLES = ("theme", "controls", "frame", "tables", "lists", "chains", "people", "texts", "cases")
_SCRIPTS = (
    "elements",
    "routes",
    "corpora",
    "search",
    "lists",
    "explorer",
    "saving",
    "marks",
    "wordings",
    "chains",
    "timeline",
    "threads",
    "statements",
    "people",
    "hits",
    "messages",
    "documents",
    "cases",
    "groups",
    "sheets",
    "start",
)
_NEEDED_BY_ONE_TAB = {"cases": "errors", "groups": "groups"} | dict.fromkeys(
    ("timeline", "threads", "statements", "people"), "people"
)
_COMMENT_OR_INDENT = re.compile(r"^\s*(?://[^\n]*|/\*.*?\*/)\n|^\s+", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class Link(Figure):
    """A figure that leads to another place in the page, unless its `target` is empty."""

    target: str = ""


@dataclass(frozen=True)
class Picture:
    """`svg` is trusted: its maker has escaped the text in it."""

    title: str
    description: str
    svg: str


@dataclass(frozen=True)
class View:
    """A tab. One without tables or pictures is drawn by the script of its `name`."""

    name: str
    title: str
    _: KW_ONLY
    lead: str = ""
    tables: Sequence[Table] = ()
    pictures: Sequence[Picture] = ()
    folded: Sequence[Table] = ()


def render_page(title: str, subtitle: str, views: Sequence[View], data: Record) -> str:
    tabs = {None, *(view.name for view in views)}
    needed = tuple(name for name in _SCRIPTS if _NEEDED_BY_ONE_TAB.get(name) in tabs)
    script = '"use strict";\n' + _bundle("scripts/{}.js", needed)
    return render(
        "page",
        title=title,
        subtitle=subtitle,
        views=views,
        version=__version__,
        style=Markup(_bundle("styles/{}.css", _STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=Markup(encode(data).decode()),
    )


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def asset(name: str) -> str:
    return files("corefer.report.html").joinpath(name).read_text(encoding="utf-8")


@cache
def _bundle(pattern: str, names: tuple[str, ...]) -> str:
    """The files as one, without indents and lines of comment. No string in them has two lines."""
    return _COMMENT_OR_INDENT.sub("", "".join(asset(pattern.format(name)) for name in names))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("corefer.report.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: value if isinstance(value, Markup) else label(value),
    )
    environment.tests["section"] = lambda row: isinstance(row, Section)
    environment.tests["link"] = lambda cell: isinstance(cell, Link) and cell.target
    environment.tests["signed"] = lambda cell: isinstance(cell, Signed)
    return environment
