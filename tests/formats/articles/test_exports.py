import html
from pathlib import Path

import pytest
from articles import read_articles

from corefer.formats.articles import input_kind

NEXIS_FILE = Path(__file__).with_name("nexis.txt")
BODY = "Ann Lee sold the mill.\n\nSOURCE: a friend, she said.\n\nIN SHORT: Bo bought it."

NEXIS = """
          {n} of 2 DOCUMENTS

          The Herald

          March {n}, 2024 Monday 8:15 AM GMT
          Final Edition

Mill sold,
day {n}

BYLINE: Tova
Quill

LENGTH: 40 words

{body}

GRAPHIC: The mill

LOAD-DATE: March 9, 2024

          Copyright 2024 Herald Press
          All Rights Reserved
"""
OLD_NEXIS = """
Document {n} of 2

Copyright 2024 Herald Press

The Herald

March {n}, 2024, Friday

LENGTH: 40 words

HEADLINE: Mill sold, day {n}

BYLINE: Tova Quill

BODY:

{body}
"""
NEXIS_UNI = """
Mill sold, day {n}
The Herald
March {n}, 2024 Monday

Copyright 2024 Herald Press All Rights Reserved
Section:\xa0NEWS; Pg. 4
Length:\xa040 words
Byline:\xa0Tova Quill
Body

{body}

Classification
Language: ENGLISH
Subject: MILLS (90%)
Load-Date: March 9, 2024

End of Document
"""
FACTIVA = """
Mill sold, day {n}

By Tova Quill
40 words
{n} March 2024
08:15
The Herald
HERALD
English
(c) 2024 Herald Press

{body}

Document HERALD0020240311ek3b0000{n}
"""
CODED_FACTIVA = """
HD\tMill sold, day {n}
BY\tTova Quill
WC\t40 words
PD\t{n} March 2024
SN\tThe Herald
CY\t(c) 2024 Herald Press
LP
{body}
NS\tgcat : General News
AN\tDocument HERALD0020240311ek3b0000{n}
"""
PROQUEST = f"""{"_" * 60}

Mill sold, day {{n}}

Author: Tova Quill

Full text: {{body}}

Subject: Mills

Publication title: The Herald

Publication date: Mar {{n}}, 2024

ProQuest document ID: 12{{n}}
"""


def test_a_nexis_export_gives_a_document_for_each_article():
    first, second, third = read_articles(NEXIS_FILE).documents
    assert [first.id, second.id, third.id] == ["nexis-1", "nexis-2", "nexis-3"]
    assert third.text == (
        "School roof mended\n\nRune Aas mended the school roof on Friday. He thanked the parents.\n"
    )
    assert dict(third.metadata) == {
        "outlet": "Dykeham Herald",
        "date": "2024-03-13",
        "title": "School roof mended",
        "byline": "Tova Quill",
        "section": "NEWS; Pg. 4",
        "length": "40 words",
        "load_date": "March 13, 2024",
        "language": "ENGLISH",
    }
    stored = NEXIS_FILE.read_text()[slice(*second.source.range)]
    assert "Ferry strike" in stored
    assert "DOCUMENTS" not in stored


@pytest.mark.parametrize(
    "layout",
    [NEXIS, OLD_NEXIS, NEXIS_UNI, FACTIVA, CODED_FACTIVA, PROQUEST],
    ids=["nexis", "old nexis", "nexis uni", "factiva", "coded factiva", "proquest"],
)
@pytest.mark.parametrize("is_page", [False, True])
def test_fields_become_metadata_and_the_body_stays_whole(save, layout, is_page):
    text = "".join(layout.format(n=n, body=BODY) for n in (1, 2))
    page = f"<html><body><pre>{html.escape(text)}</pre></body></html>"
    path = save("a.html", page) if is_page else save("a.TXT", text.replace("\n", "\r\n"))
    assert input_kind(path) == "articles"
    documents = read_articles(path).documents
    assert [d.text for d in documents] == [f"Mill sold, day {n}\n\n{BODY}\n" for n in (1, 2)]
    for n, document in enumerate(documents, 1):
        fields = document.metadata
        assert (fields["outlet"], fields["date"]) == ("The Herald", f"2024-03-0{n}")
        assert fields["author" if layout is PROQUEST else "byline"] == "Tova Quill"


def test_an_article_that_is_cut_off_is_kept(save):
    path = save("a.txt", NEXIS_UNI.format(n=1, body=BODY) + "Ferry strike ends\nThe Her")
    assert read_articles(path).documents[1].text == "Ferry strike ends\nThe Her\n"


@pytest.mark.parametrize("line", ["1 of 3 documents", "End of Document", "_" * 60])
def test_one_line_makes_no_export_of_an_article(save, line):
    text = f"The court has read\n{line}\nso far.\n"
    assert [document.text for document in read_articles(save("a.txt", text)).documents] == [text]
