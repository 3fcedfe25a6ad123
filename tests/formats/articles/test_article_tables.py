import csv
import io
import json

import pytest
from articles import read_articles
from hypothesis import given
from hypothesis import strategies as st

from corefer import CoreferError, CoreferWarning
from corefer.text.tables import csv_rows

ROWS = [
    {"id": "h1", "outlet": "Herald", "Text": 'Ann said "no", twice.\nShe left; he stayed.'},
    {"id": "p1", "outlet": "Post", "Text": "The mill closed. 🌊"},
]


def table(rows, separator=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def read(path, **options):
    return [(d.id, d.text, dict(d.metadata)) for d in read_articles(path, **options).documents]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table(ROWS)),
        ("a.csv", "sep=;\n" + table(ROWS, ";") + ";;\n"),
        ("a.csv", "Article\n\n" + table(ROWS)),
        ("a.tsv", table(ROWS, "\t")),
        ("a.txt", table(ROWS, "\t").encode("utf-16")),
        ("a.jsonl", "\n\n".join(map(json.dumps, ROWS))),
        ("a.json", json.dumps(ROWS, indent=2)),
        ("a.json", json.dumps({"status": "ok", "articles": ROWS})),
    ],
)
def test_every_kind_of_table_gives_the_same_documents(save, name, content):
    assert read(save(name, content)) == [
        (row["id"], row["Text"], {"outlet": row["outlet"]}) for row in ROWS
    ]


def test_rows_without_a_usable_id_get_one(save):
    rows = [{"id": id, "body": "A b."} for id in (7, 7, "7-2", None, float("nan"))]
    ids = [id for id, _, _ in read(save("news.json", json.dumps(rows)))]
    assert ids == ["7", "7-3", "7-2", "news-4", "news-5"]


def test_an_unclear_text_column_must_be_named(save):
    path = save("a.csv", "title,text,content\nA b,C d,E f\n")
    with pytest.raises(CoreferError, match=r"text or content.*--text-column: title, text, content"):
        read(path)
    with pytest.raises(CoreferError, match=r"no column 'story'.*title, text, content"):
        read(path, text_column="story")
    assert read(path, text_column="Content") == [("a-1", "E f", {"title": "A b", "text": "C d"})]
    with pytest.raises(CoreferError, match=r"usual name.*--text-column: a, b"):
        read(save("b.csv", "a;b\n1;2\n"))
    assert read(save("c.csv", "article,text\n12,C d\n")) == [("c-1", "C d", {"article": "12"})]


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.csv", 'n,text\n1,One.\n2,a, b\n3,"open\n4,\n5,"Two."\n', (3, 4, 5)),
        ("a.jsonl", '{"text": "One."}\n{"text": \n[1]\n{"text": 5}\n{"text": "Two."}', (2, 3, 4)),
    ],
)
def test_bad_rows_are_listed_and_skipped(save, name, content, lines):
    with pytest.warns(CoreferWarning, match="skipped 3 items") as caught:
        assert [text for _, text, _ in read(save(name, content))] == ["One.", "Two."]
    assert all(f"{name} line {line}" in str(caught[0].message) for line in lines)


def test_odd_cells_survive(save):
    long = "word " * 200_000
    assert read(save("a.csv", f'text\n"{long}"\n'))[0][1] == long
    assert read(save("a.tsv", 'n\ttext\n1\t"No," he said.\n'))[0][1] == '"No," he said.'
    assert read(save("a.jsonl", '{"text": "cut \\ud83c\\r\\n"}'))[0][1] == "cut \ufffd\r\n"
    assert read(save("b.json", '["One.", "Two."]')) == [("b-1", "One.", {}), ("b-2", "Two.", {})]


@pytest.mark.parametrize("separator", "\t,;|")
@pytest.mark.parametrize("columns", [("id", "text"), ("text", "id"), ("outlet", "id", "text")])
def test_stray_quotation_marks_join_no_rows(save, separator, columns):
    texts = ['"We will rebuild.', "Bo sold the forge.", 'Cy bought a pipe of 12"', "Di left."]
    rows = [{"id": f"a{n}", "text": text, "outlet": "Post"} for n, text in enumerate(texts, 8)]
    lines = [columns, *([row[column] for column in columns] for row in rows)]
    path = save("a.csv", "\n".join(map(separator.join, lines)))
    assert [found[:2] for found in read(path)] == [(row["id"], row["text"]) for row in rows]


@pytest.mark.parametrize("separator", "\t,")
def test_paragraphs_in_a_quoted_cell_are_no_rows(save, separator):
    rows = [{"outlet": "Post", "text": "Ann left.\n\tHowever, Bo stayed.\n\tLater, he left."}]
    assert [text for _, text, _ in read(save("a.csv", table(rows, separator)))] == [rows[0]["text"]]


def test_broken_json_names_its_line(save):
    with pytest.raises(CoreferError, match=r"a\.json, line 3: the JSON is broken"):
        read(save("a.json", '[\n{"text": "One."},\n{"text": "Tw'))


@given(st.lists(st.text('a ,;"\n\t', max_size=8), min_size=1), st.sampled_from(",;\t"))
def test_any_written_table_is_read_back(cells, separator):
    cells = [cell.replace("\t", " ") if "\n" in cell else cell for cell in cells]  # else two rows
    rows = [{"n": str(n), "text": f"a{cell}"} for n, cell in enumerate(cells)]
    text = table(rows, separator).replace("\r\n", "\n")
    found = list(csv_rows(text, "a.csv", None))
    assert [row.cells for row in found] == rows
    assert all(text[row.range[0] :].startswith(row.cells["n"]) for row in found)
