"""Templates, styles and scripts become one file that can ask for no other."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from corefer.report.html.texts import Record, encode, label
from corefer.report.tables import Figure, Section, Table
from corefer.version import __version__

_STYLES = ("theme", "controls", "frame", "tables", "lists", "chains", "texts", "cases")
_SCRIPTS = (
    "elements",
    "routes",
    "corpora",
    "lists",
    "marks",
    "wordings",
    "chains",
    "people",
    "documents",
    "cases",
    "groups",
    "start",
)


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
    script = '"use strict";\n' + "\n".join(asset(f"scripts/{name}.js") for name in _SCRIPTS)
    return render(
        "page",
        title=title,
        subtitle=subtitle,
        views=views,
        version=__version__,
        style=Markup("\n".join(asset(f"styles/{name}.css") for name in _STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=Markup(encode(data).decode()),
    )


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def asset(name: str) -> str:
    return files("corefer.report.html").joinpath(name).read_text(encoding="utf-8")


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
    return environment
