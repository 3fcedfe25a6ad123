"""Articles in a news database's text export: Nexis, Nexis Uni, Factiva or ProQuest."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from corefer.corpus import Range

_Fields = dict[str, str]
_Parsed = tuple[_Fields, list[str]]  # the fields, and the lines of the body


class Article(NamedTuple):
    """`text` is the headline and the body. `range` is where the export has the article."""

    text: str
    metadata: _Fields
    range: Range


_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = re.compile(rf"{_MONTH} \d\d?,? \d{{4}}|\d\d? {_MONTH},? \d{{4}}")
_DATE_LINE = re.compile(rf"\s*(?:\w+,? )?(?:{_DAY.pattern}|(?:\d\d?\. \w+|{_MONTH},?) \d{{4}})")
_COPYRIGHT = re.compile(r"\s*(?:Copyright\b|©|\([cC]\) )")
_NEXIS_LABEL = re.compile(
    r"\s*(headline|byline|section|length|dateline|highlight|series|source|body|load-date|language"
    r"|(?:publication-|document-|pub-)?type|journal-code|graphic|url|notes|correction(?:-date)?"
    r"|subject|organization|person|company|industry|geographic|country|state|city|ticker"
    r"|distribution):(?:\s+|$)(.*)",
    re.IGNORECASE | re.DOTALL,
)
_FACTIVA_CODE = re.compile(
    r"\s*(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)"
    r"(?:\s+|$)(.*)"
)
_FACTIVA_NAMES = {"hd": "title", "by": "byline", "pd": "date", "sn": "outlet", "se": "section"}
_WORD_COUNT = re.compile(r"\s*[\d,.]+ words\s*$")
_PROQUEST_LABEL = re.compile(r"([A-Z][\w /]{1,35}):(?: +|$)(.*)")
_PROQUEST_AFTER_TEXT = re.compile(
    r"(?:Subject|Business indexing term|Location|People|Company ?/ ?organization|Title"
    r"|Publication title|Publication date|ProQuest document ID): "
)
_PROQUEST_NAMES = {"publication_title": "outlet", "publication_date": "date"}


def _filled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def _first(pattern: re.Pattern[str], lines: list[str]) -> int | None:
    return next((number for number, line in enumerate(lines) if pattern.match(line)), None)


def _labelled(lines: list[str], label: re.Pattern[str]) -> _Fields:
    """The value of each label. It runs on to the next label."""
    values: dict[str, list[str]] = {}
    value: list[str] = []
    for line in lines:
        if found := label.match(line):
            value = values.setdefault(re.sub(r"\W+", "_", found[1].lower()), [])
            line = found[2]
        value.append(line)
    return {name: "\n".join(value).strip() for name, value in values.items()}


def _nexis(article: str) -> _Parsed:
    """Paragraphs: outlet, date, headline, labelled fields, body, more fields, copyright."""
    article = re.sub(r"(?m)^(?=(?:BYLINE|SECTION|LENGTH|LOAD-DATE|BODY):)", "\n", article)
    paragraphs = [part for part in re.split(r"\n\s*\n", article) if part.strip()]
    labelled = [n for n, part in enumerate(paragraphs) if _is_nexis_field(part)]
    if not labelled:
        return {}, [article]
    above = [part for part in paragraphs[: labelled[0]] if not _COPYRIGHT.match(part)]
    dated = _first(_DATE_LINE, lines := "\n\n".join(above).split("\n"))
    fields = {"title": "\n".join(lines)}
    if dated is not None:
        _, _, title = "\n".join(lines[dated:]).partition("\n\n")  # the edition follows the date
        fields = {"outlet": " ".join(lines[:dated]), "date": lines[dated], "title": title}
    body = paragraphs[labelled[0] :]
    head = []
    while body and _is_nexis_field(body[0]) and not body[0].lstrip().startswith("BODY:"):
        head.append(body.pop(0))
    loaded = _first(re.compile(r"\s*LOAD-DATE:"), body)
    end = len(body) if loaded is None else loaded
    while end and (_is_nexis_field(body[end - 1]) or _COPYRIGHT.match(body[end - 1])):
        if body[end - 1].lstrip().startswith("BODY:"):
            break
        end -= 1
    tail = [part for part in body[end:] if not _COPYRIGHT.match(part)]
    fields |= _labelled(head + tail, _NEXIS_LABEL)
    fields["title"] = fields.pop("headline", fields["title"])
    return fields, [re.sub(r"\A\s*BODY:", "", "\n\n".join(body[:end]))]


def _is_nexis_field(paragraph: str) -> bool:
    return bool((label := _NEXIS_LABEL.match(paragraph)) and label[1].isupper())


def _nexis_uni(article: str) -> _Parsed:
    """Lines: headline, outlet, date, copyright, labelled fields, "Body", body, more fields."""
    lines = article.split("\n")
    start = _first(re.compile(r"\s*Body\s*$"), lines)
    if start is None:
        return {}, lines
    head, body = _filled(lines[:start]), lines[start + 1 :]
    rights = max((n for n, line in enumerate(head) if _COPYRIGHT.match(line)), default=len(head))
    dated = max((n for n in range(2, rights) if _DATE_LINE.match(head[n])), default=None)
    if dated is None:
        return {}, lines
    end = _first(re.compile(r"\s*(?:(?:Graphic|Classification)\s*$|Load-Date:)"), body)
    tail = [] if end is None else body[end:]
    tail = [re.sub(r"^\s*Graphic\s*$", "Graphic:", line) for line in tail]
    tail = [line for line in tail if line.strip() != "Classification"]
    fields = dict(zip(("title", "outlet", "date"), head[dated - 2 :], strict=False))
    return fields | _labelled(head[dated:] + tail, _NEXIS_LABEL), body[:end]


def _factiva(article: str) -> _Parsed:
    """Lines: headline, byline, word count, date, outlet, language, copyright, body."""
    lines = article.split("\n")
    if _first(re.compile(r"\s*WC\s"), lines) is not None:
        return _coded_factiva(lines)
    count = _first(_WORD_COUNT, lines)
    rights = None if count is None else _first(_COPYRIGHT, lines[count : count + 20])
    if count is None or rights is None:
        return {}, lines
    above, below = _filled(lines[:count]), _filled(lines[count + 1 : count + rights])
    below = [line for line in below if not re.match(r"\d\d?:\d\d", line)]
    fields = dict(zip(("date", "outlet"), below, strict=False))
    if len(above) > 1 and above[-1].lower().startswith("by "):
        fields["byline"] = above.pop()[3:]
    return fields | {"title": "\n".join(above)}, lines[count + rights + 1 :]


def _coded_factiva(lines: list[str]) -> _Parsed:
    """Each field starts with a code. In the body, only a tab or a line's end marks one."""
    start = _first(re.compile(r"\s*(?:LP|TD)(?:\s|$)"), lines) or len(lines)
    closing = re.compile(r"\s*(?:CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\t|\s*$| +\w+ : )|\s*PUB ")
    body = lines[start:]
    body = [re.sub(r"^\s*(?:LP|TD)(?:\s+|$)", "", line) for line in body[: _first(closing, body)]]
    coded = _labelled(lines[:start], _FACTIVA_CODE)
    return {name: coded[code] for code, name in _FACTIVA_NAMES.items() if code in coded}, body


def _proquest(article: str) -> _Parsed:
    """Lines: headline, labelled fields, the body after "Full text:", more fields."""
    lines = [line for line in article.split("\n") if not re.match(r"Document \d+ of \d+", line)]
    if not any(line.startswith("ProQuest document ID:") for line in lines):
        return {}, []  # the cover, or the closing notice
    start = _first(re.compile("Full text:"), lines) or len(lines)
    rest = lines[start:]
    end = _first(_PROQUEST_AFTER_TEXT, rest) or len(rest)
    fields = _labelled(lines[:start] + rest[end:], _PROQUEST_LABEL)
    fields = {_PROQUEST_NAMES.get(name, name): value for name, value in fields.items()}
    body = "\n".join(rest[:end]).removeprefix("Full text:")
    return {"title": _filled(lines)[0]} | fields, [body]


class _Layout(NamedTuple):
    border: str  # the line between two articles
    sign: str  # the start of a line that only such an export has
    parse: Callable[[str], _Parsed]
    has_cover: bool = False  # whether a border precedes the first article


_LAYOUTS = (
    _Layout(
        r"(?:FOCUS - )?(?i:\d+ of \d+ documents?|Do[ck]ument \d+ (?:of|von|de|van) \d+)",
        r"(?:LENGTH|LOAD-DATE):",
        _nexis,
        has_cover=True,
    ),
    _Layout(r"End of Document", r"(?:Length|Load-Date):", _nexis_uni),
    _Layout(r"(?:AN\s+)?Document [A-Za-z0-9]{20,30}", r"(?:WC\s+)?[\d,.]+ words", _factiva),
    _Layout(r"_{40,}", r"ProQuest document ID:", _proquest),
)
_SPACE = r"[^\S\n]*+"


def _layout_of(text: str) -> _Layout | None:
    for layout in _LAYOUTS:
        if _borders(layout).search(text) and re.search(rf"(?m)^{_SPACE}{layout.sign}", text):
            return layout
    return None


def _borders(layout: _Layout) -> re.Pattern[str]:
    return re.compile(rf"^{_SPACE}{layout.border}{_SPACE}$", re.MULTILINE)


def is_export(text: str) -> bool:
    return _layout_of(text) is not None


def exported_articles(text: str) -> Iterator[Article]:
    """Nothing, if the text is no export. An article whose fields can't be told is kept whole."""
    if (layout := _layout_of(text)) is None:
        return
    edges = [0, *(at for border in _borders(layout).finditer(text) for at in border.span())]
    ranges = list(zip(edges[::2], [*edges[1::2], len(text)], strict=True))
    for start, end in ranges[layout.has_cover :]:
        fields, body = layout.parse(text[start:end].replace("\xa0", " "))
        metadata = {name: " ".join(value.split()) for name, value in fields.items()}
        metadata = {name: value for name, value in metadata.items() if value}
        if "date" in metadata:
            metadata["date"] = _iso_date(metadata["date"])
        if parts := _filled([metadata.get("title", ""), "\n".join(body)]):
            yield Article("\n\n".join(parts) + "\n", metadata, (start, end))


def _iso_date(written: str) -> str:
    """A date that names no day in English stays as it was written."""
    from dateutil.parser import parse

    if day := _DAY.search(written):
        with suppress(ValueError):
            return parse(day[0]).date().isoformat()
    return written
