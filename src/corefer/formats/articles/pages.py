"""The article in a web page, without the site around it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from corefer.text.html import is_shown, parse_html, unmarked_text
from corefer.text.lexicon import word_set

_SITE_TAGS = word_set("nav aside footer menu dialog button label textarea noscript video audio")
_NO_PROSE = _SITE_TAGS | word_set("x-a script style template svg select")
_SITE_ROLES = word_set("navigation banner contentinfo complementary search dialog alertdialog menu")
_SITE_WORDS = word_set(
    """
    ad ads advert advertisement breadcrumb breadcrumbs comment comments consent cookie cookies
    footer masthead menu modal nav navbar navigation newsletter pagination popup promo recommended
    related share sharing sidebar social sponsored subscribe trending
    """
)
_HEADINGS = ("h1", "h2", "h3", "h4")
_HOLDERS = ("[itemprop=articleBody]", "article", "main, [role=main]")
_FIELDS = {
    "title": ("og:title",),
    "outlet": ("og:site_name",),
    "date": ("article:published_time", "date"),
    "author": ("author",),
    "url": ("og:url",),
}
_WORD = re.compile(r"[A-Z]?[a-z]+")
_TOPIC_CLASS = re.compile(r"\b(?:category|tag)-\S+")  # `category-social` is the story's topic
_META_CHARSET = re.compile(rb"<meta\s[^<>]*?charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?…\u3002][\"'”’»)\s]*$")
_MOSTLY_LINKS = 0.8
_SHORTEST_PARAGRAPH = 40  # characters; outside the article, a shorter one is the site's
_LONGEST_TEASER = 300  # characters


def declared_charset(opening: bytes) -> str:
    found = _META_CHARSET.search(opening)
    return found[1].decode() if found else ""


def read_page(html: str) -> tuple[str, dict[str, str]]:
    """The headline and text, and the page's own title, outlet, date, author and address."""
    page = parse_html(html)
    if page.body is None:
        return "", _metadata(page)
    prose = _prose_sizes(page.body)
    root = _holder(page.body, prose)
    is_whole_page = root.mem_id == page.body.mem_id

    def is_wanted(node: LexborNode) -> bool:
        if 2 * prose[node.mem_id] > prose[root.mem_id]:  # `has-sidebar` may wrap the article
            return True
        return not (_is_site(node) or _is_links(node) or (is_whole_page and node.tag == "header"))

    parts = (unmarked_text(part, is_wanted) for part in _parts(page.body, root, prose, is_wanted))
    text = "\n".join(filter(None, parts))
    headline = " ".join(h1.text().split()) if (h1 := _headline(page.body, root)) else ""
    if headline and headline not in " ".join(text.split()):
        text = f"{headline}\n\n{text}"
    return text, _metadata(page)


def _prose_sizes(body: LexborNode) -> Counter[int]:
    """For each element, the characters of its text, without links and the site's own parts."""
    nodes = list(body.traverse(include_text=True))
    sizes: Counter[int] = Counter()
    for node in reversed(nodes):
        if node.is_text_node:
            sizes[node.mem_id] = len((node.text_content or "").strip())
        elif node.tag in _NO_PROSE or _names(node) in (["comments"], ["comment"]):
            sizes[node.mem_id] = 0
        if node.parent is not None:
            sizes[node.parent.mem_id] += sizes[node.mem_id]
    return sizes


def _holder(body: LexborNode, prose: Counter[int]) -> LexborNode:
    """The element that the page marks as its article. A teaser or one post of many isn't it."""
    for selector in _HOLDERS:
        marked = body.css(selector)
        best = max(marked, key=lambda node: prose[node.mem_id], default=None)
        if best is not None and 2 * prose[best.mem_id] > prose[body.mem_id]:
            return best
    return body


def _parts(
    body: LexborNode, root: LexborNode, prose: Counter[int], is_wanted: Callable[[LexborNode], bool]
) -> Iterator[LexborNode]:
    """The main article and, in the page's order, the other articles and paragraphs around it."""
    above = set()
    node: LexborNode | None = root
    while node is not None and (node := node.parent) is not None:
        above.add(node.mem_id)
    waiting = [body]
    while waiting:
        node = waiting.pop()
        if node.mem_id == root.mem_id:
            yield node
        elif node.mem_id in above:
            waiting += reversed(list(node.iter()))
        elif not (prose[node.mem_id] and is_shown(node) and is_wanted(node)):
            continue
        elif node.tag == "article" or node.attrs.get("itemprop") == "articleBody":
            if not _is_teaser(node, prose):
                yield node
        elif _is_paragraph(node, prose) or (node.tag in _HEADINGS and _heads_prose(node, prose)):
            yield node
        else:
            waiting += reversed(list(node.iter()))


def _is_teaser(article: LexborNode, prose: Counter[int]) -> bool:
    """Whether a headline links to another page, and little more is said here."""
    links = ", ".join(f"{tag} x-a[href], x-a[href] {tag}" for tag in _HEADINGS)
    return prose[article.mem_id] < _LONGEST_TEASER and article.css_first(links) is not None


def _is_paragraph(node: LexborNode, prose: Counter[int]) -> bool:
    is_long = node.tag == "p" and prose[node.mem_id] >= _SHORTEST_PARAGRAPH
    return is_long and _SENTENCE_END.search(node.text().rstrip()[-20:]) is not None


def _heads_prose(heading: LexborNode, prose: Counter[int]) -> bool:
    below = heading.next
    while below is not None and not below.is_element_node:
        below = below.next
    return below is not None and _is_paragraph(below, prose)


def _headline(body: LexborNode, root: LexborNode) -> LexborNode | None:
    """A site's name may be an `h1` too, but it is a link."""
    headings = root.css("h1") or body.css("h1")
    return next((h1 for h1 in headings if h1.css_first("x-a") is None), None)


def _names(node: LexborNode) -> list[str]:
    if not node.is_element_node:
        return []
    names = f"{node.attrs.get('class') or ''} {node.attrs.get('id') or ''}"
    return list(dict.fromkeys(word.lower() for word in _WORD.findall(_TOPIC_CLASS.sub("", names))))


def _is_site(node: LexborNode) -> bool:
    if node.tag in _SITE_TAGS or node.attrs.get("role") in _SITE_ROLES or "hidden" in node.attrs:
        return True
    is_inline = (node.tag or "").startswith("x-") or node.tag == "span"
    return not is_inline and not _SITE_WORDS.isdisjoint(_names(node))


def _is_links(node: LexborNode) -> bool:
    """Whether a list or a line is little but links, as a menu is."""
    if node.tag not in ("ul", "ol", "p", "div", "td") or node.css_first("x-a[href]") is None:
        return False
    if any(child.tag in ("p", "div", "table", "h1") for child in node.iter()):
        return False
    linked = sum(sum(map(str.isalnum, link.text())) for link in node.css("x-a[href]"))
    return linked > _MOSTLY_LINKS * sum(map(str.isalnum, node.text()))


def _metadata(page: LexborHTMLParser) -> dict[str, str]:
    stated = {
        (meta.attrs.get("property") or meta.attrs.get("name") or "").lower(): content
        for meta in page.css("meta")
        if (content := " ".join((meta.attrs.get("content") or "").split()))
    }
    if (title := page.css_first("head > title")) is not None and title.text().strip():
        stated.setdefault("og:title", " ".join(title.text().split()))
    return {
        field: stated[name]
        for field, names in _FIELDS.items()
        for name in reversed(names)
        if name in stated
    }
