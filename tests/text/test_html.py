import pytest

from corefer.text.html import html_to_text
from corefer.text.limits import RefusedError


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a <b> b</b>\n c<i>d</i> &amp;&nbsp;e", "a b cd & e"),
        ("<div>a</div><div><br></div><div>b<br></div>c<br><br>d", "a\n\nb\nc\n\nd"),
        ("<p>a</p><p>b</p>", "a\n\nb"),
        ("<p class=MsoNormal>a<p class=MsoNormal>&nbsp;<p style='margin: 0'>b", "a\n\nb"),
        ("a<blockquote>b<blockquote>c<br><br>d</blockquote>e</blockquote>f",
         "a\n> b\n> > c\n> >\n> > d\n> e\nf"),
        ("a<hr>b", f"a\n{'_' * 32}\nb"),
        ("<table><tr><th>From:</th><td>Ann</td><tr><td><p>To:</p><td><div>Bo</div></table>",
         "From: Ann\nTo: Bo"),
        ("<table><tr><td><div>a</div></td></tr><tr><td>b<div>c</div>d</td></table>", "a\nb\nc\nd"),
        ("Ann <ann@x.example> wrote <https://x.example/a>", "Ann <ann@x.example> wrote <https://x.example/a>"),
        ("<a href=mailto:ann@x.example>Ann</a>", "Ann"),
        ("<title>t</title><style>p{}</style>a<script>x</script><!-- c -->", "a"),
        ("<div style='display: none'>preview</div>a", "a"),
        ("<pre>a\n  b\n&gt; c</pre>d\ne", "a\n  b\n> c\nd e"),
        ("<div style='white-space: pre-wrap'>a\nb</div>", "a\nb"),
        ("<ol><li>a<ul><li>b</ul><li><p class=Mso>c</ol>", "1. a\n- b\n2. c"),
        ("<font><p><b>a</p></font><p>b</b> c", "a\n\nb c"),
        ("&lrm;26&lrm; June", "26 June"),
        ("<div>" * 200 + "<span>" * 3000 + "a", "a"),
        ("<blockquote>" * 200 + "a", "> " * 200 + "a"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_text(html, text):
    assert html_to_text(html) == text + "\n"


def test_nothing():
    assert html_to_text("") == html_to_text("<frameset></frameset>") == ""


def test_long_is_not_deep():
    assert html_to_text("<div>a<br></div>" * 6000) == "a\n" * 6000
    with pytest.raises(RefusedError):
        html_to_text("<div></span>" * 6000)
