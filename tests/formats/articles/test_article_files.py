import gzip
import re
import zipfile

import pytest
from articles import read_articles
from hypothesis import given
from hypothesis import strategies as st

from corefer import CoreferWarning
from corefer.exceptions import InputError
from corefer.formats.articles.markdown import front_matter, prose_ranges
from corefer.formats.articles.pages import read_page

STORY = "Ann Lee’s café flooded.\n\nShe blamed the mill.\n"


def texts(corpus):
    return {document.id: document.text for document in corpus.documents}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_text_is_the_same_however_it_was_saved(save, encoding, newline):
    path = save("flood.txt", STORY.replace("\n", newline).encode(encoding))
    (document,) = read_articles(path).documents
    assert (document.id, document.text, document.tokens) == ("flood", STORY, None)
    assert document.source.file == "flood.txt"


def test_a_folder_and_its_zip_give_the_same_documents(save, tmp_path):
    files = {"10.txt": "🌊 Ten", "2.txt": "", "post/a.md": "A", "post/a.txt": "word " * 200_000}
    with zipfile.ZipFile(tmp_path / "news.zip", "w") as archive:
        for name, text in files.items():
            save(f"news/{name}", text)
            archive.writestr(name, text)
    save("news/.DS_Store", b"\0\0")
    expected = {"2": "", "10": "🌊 Ten", "post/a": "A", "post/a-2": files["post/a.txt"]}
    for name in ("news", "news.zip"):
        assert list(texts(read_articles(tmp_path / name)).items()) == list(expected.items())


def test_several_inputs_keep_their_names_in_the_ids(save):
    paths = [save("left/a.txt", "One").parent, save("right/a.txt.gz", gzip.compress(b"Two")).parent]
    assert texts(read_articles(paths)) == {"left/a": "One", "right/a": "Two"}


def test_what_cannot_be_read_is_listed_once_and_skipped(save, tmp_path, monkeypatch):
    monkeypatch.setenv("COREFER_MAX_DOCUMENT_CHARACTERS", "100")
    save("news/good.txt", STORY)
    save("news/long.txt", "x" * 101)
    save("news/photo.txt", bytes(range(256)))
    save("news/cut.zip", b"PK\x03\x04 and no more")
    save("news/README.md", "About these")
    (tmp_path / "news/gone.txt").symlink_to("nowhere")
    with pytest.warns(CoreferWarning) as caught:
        corpus = read_articles(tmp_path / "news")
    assert texts(corpus) == {"good": STORY}
    (message,) = (str(warning.message) for warning in caught)
    assert "skipped 5 items" in message
    assert "news/long.txt: it has more than 100 characters" in message
    assert all(name in message for name in ("photo.txt", "cut.zip", "README.md", "gone.txt"))


def test_an_input_with_no_article_is_an_error(save, tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        read_articles(tmp_path)
    with pytest.raises(InputError, match=r"a\.pdf: it is a damaged PDF file\. Get a new"):
        read_articles(save("a.pdf", "%PDF-1.7 text"))
    with pytest.raises(InputError, match="more than 5,000,000 characters"):
        read_articles(save("a.txt", "word " * 1_000_001))


MARKDOWN = """\
---
outlet: The Herald
date: 2021-05-03
tags: [flood, mill]
---
# Mill **floods**

> [Ann Lee](https://mill.example/Bob_(x) "Bob") ran `Bob.sh` on _her_ snake_case.[^1]

```python
Bob = 1
```

- ![Bob](bob.png) See <b>the</b> [report][Bob], at https://bob.example/a.

[Bob]: https://bob.example
"""


def test_markdown_is_kept_whole_and_only_its_prose_is_marked(save):
    (document,) = read_articles(save("a.md", MARKDOWN)).documents
    assert document.text == MARKDOWN
    assert dict(document.metadata) == {
        "outlet": "The Herald",
        "date": "2021-05-03",
        "tags": ["flood", "mill"],
    }
    prose = " ".join(MARKDOWN[start:end] for start, end in document.annotated)
    assert prose.split() == (
        "Mill floods Ann Lee ran on her snake_case. See the report , at .".split()  # noqa: SIM905
    )


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ('+++\ntitle = "Flood"\n+++\nText', {"title": "Flood"}),
        ("---\ntitle: Flood: day two\n---\nText", {"title": "Flood: day two"}),
        ("---\nA line between rules\n---\nText", {}),
    ],
)
def test_front_matter(text, fields):
    assert front_matter(text) == (fields, len(text) - 5 if fields else 0)


@given(st.lists(st.sampled_from([*"[]()!*_`<>#|\n -", "a", "```", "---\n", "a: b\n", "\x0c"])))
def test_prose_ranges_rise_and_lie_in_the_text(pieces):
    text = "".join(pieces)
    edges = [edge for span in prose_ranges(text, front_matter(text)[1]) for edge in span]
    assert sorted([0, *edges, len(text)]) == [0, *edges, len(text)]


PAGE = """<!doctype html><html><head><title>Flood | Herald</title>
<meta property="og:site_name" content="The Herald"><script>var bob = "<p>Bob</p>"</script></head>
<body><header><h1><a href="/">The Herald</a></h1><nav>World</nav></header>
<div><a href="/a">Home</a> | <a href="/b">Sport</a></div>
<div class="page has-sidebar"><h1>Mill floods</h1><{0}>
<p>The mill of <a href="/ann">Ann Lee</a> flooded &amp; closed on Monday.</p>
<div class="share-tools">Share this</div><blockquote>We will rebuild it.</blockquote>
<ul><li>Two hurt</li></ul><p hidden>Bob</p></{0}><aside><p>Bob wins</p></aside></div>
<div id="comments"><p>{1}</p></div><footer>Imprint</footer></body></html>"""


@pytest.mark.parametrize("holder", ["article", "main", "div"])
def test_a_page_gives_its_article_and_nothing_of_the_site(save, holder):
    save("news/a_files/frame.html", "<p>An advertisement</p>")
    path = save("news/a.html", PAGE.format(holder, "Bob says so. " * 50))
    (document,) = read_articles(path.parent).documents
    assert [line for line in document.text.split("\n") if line] == [
        "Mill floods",
        "The mill of Ann Lee flooded & closed on Monday.",
        "We will rebuild it.",
        "Two hurt",
    ]
    assert dict(document.metadata) == {"title": "Flood | Herald", "outlet": "The Herald"}


def test_a_page_of_several_posts_or_of_bare_lines_loses_none():
    posts = "".join(f"<article><p>Post {n}.</p></article>" for n in (1, 2, 3))
    assert read_page(posts)[0] == "Post 1.\n\nPost 2.\n\nPost 3.\n"
    lines = '<div class="story comments-open">One line<br>and another</div>'
    assert read_page(lines)[0] == "One line\nand another\n"


def story(name, count):
    sentence = "tells how <a href='/ann'>Ann Lee</a> sold the mill on Monday after long talks."
    return "".join(f"<p>{name}{n} {sentence}</p>" for n in range(count))


@pytest.mark.parametrize(
    "layout",
    [
        "<article>{long}</article><article><h1>More</h1>{short}</article>",
        "<main><article>{short}</article><article class='category-social'>{long}</article></main>",
        "<div itemprop=articleBody>{long}</div><div itemprop=articleBody>{short}</div>",
        "<article>{short}<div itemprop=articleBody>{long}</div></article>",
        "<article>{long}</article><div><h2>More</h2>{short}</div>",
    ],
)
def test_no_part_of_a_page_is_lost_to_a_longer_one(layout):
    site = (
        "<article><h2><a href='/b'>Bob wins</a></h2><p>Bob won.</p></article><p>Bob's site</p>"
        f"<div class='related'>{story('Bob', 1)}</div><div style='display:none'>{story('Bob', 1)}"
    )
    page = layout.format(long=story("Long", 12), short=story("Short", 2))
    text, _ = read_page(page + site)
    marks = r"Long\d+|Short\d|More|Bob"
    assert re.findall(marks, text) == re.findall(marks, page)


def test_a_page_that_only_a_script_would_fill_is_no_empty_article(save):
    with pytest.raises(InputError, match="the page shows no article"):
        read_articles(save("a.html", "<body><div id=app></div><script>load()</script></body>"))


def test_a_page_is_read_in_the_charset_that_it_declares(save):
    page = '<meta charset="iso-8859-2"><p>Śląsk</p>'.encode("iso-8859-2")
    assert texts(read_articles(save("a.html", page))) == {"a": "Śląsk\n"}
