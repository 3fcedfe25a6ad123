import json

import pytest
from mailboxes import outcomes, zipped

import corefer
from corefer.formats.articles import input_kind

BODY = "The wheel, Zoë,\nis stuck."
ANN, BOB, CY = "ann@x.example", "bob@x.example", "cy@x.example"
CSV = (
    "Sender,Recipients,Date,Subject,Body\n"
    f'"Lee, Ann <{ANN}>",{BOB}; {CY},2015-01-05T11:00:00+01:00,Plan,"{BODY}"\n'
)
RECORD = {"from": f"Ann Lee <{ANN}>", "to": [BOB, CY], "subject": "Plan", "body": BODY}
TABLES = {
    "a.csv": CSV,
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "marked.csv": CSV.encode("utf-8-sig"),
    "serial.csv": CSV.replace("2015-01-05T11:00:00+01:00", "42009.416666667"),
    "a.zip": zipped({"a.csv": CSV}),
    "outlook.txt": (
        "Subject\tBody\tFrom: (Name)\tFrom: (Address)\tTo: (Name)\tTo: (Address)\tSent\n"
        f'Plan\t"{BODY}"\tLee, Ann\t{ANN}\tBob;Cy\t{BOB};{CY}\tJanuary 5, 2015 10:00 AM\n'
    ).encode("utf-16"),
    "frame.csv": (
        ",from_name,from_email,to,date,time,subject,text\n"
        f"0,Ann Lee,{ANN},\"['{BOB}', '{CY}']\",2015-01-05,10:00,Plan,\"{BODY}\"\n"
    ),
    "a.jsonl": json.dumps({**RECORD, "date": 1420452000000, "cc": None}),
    "graph.json": json.dumps(
        {
            "value": [
                {
                    "from": {"emailAddress": {"name": "Ann Lee", "address": ANN}},
                    "toRecipients": [{"emailAddress": {"address": a}} for a in (BOB, CY)],
                    "sentDateTime": "2015-01-05T10:00:00Z",
                    "subject": "Plan",
                    "body": {"content": "<div>The wheel, Zoë,<br>is stuck.</div>"},
                }
            ]
        },
        indent=2,
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_with_an_emails_columns_is_mail(save, name):
    path = save(name, TABLES[name])
    assert input_kind(path) == "mail"
    (document,) = corefer.threads(path, workers=1).corpus.documents
    message = document.message
    assert (message.sender.name, message.subject) == ("Ann Lee", "Plan")
    assert [person.address for person in message.participants] == [ANN, BOB, CY]
    assert document.metadata["date"][:16] in ("2015-01-05T10:00", "2015-01-05T11:00")
    assert document.text[slice(*message.body)] == BODY


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "title,author,subject,date,text\nFlood,Ann,news,2015-01-05,It rose.\n"),
        ("a.json", '{"query": {"from": 1, "to": 2}, "hits": [{"date": 3, "text": "It rose."}]}'),
    ],
)
def test_other_tables_stay_articles(save, name, content):
    assert input_kind(save(name, content)) == "articles"


def test_a_broken_row_is_reported_and_a_cell_adds_no_field(save):
    rows = f'a,b,c,d,e,f\n{ANN},{BOB},,"Plan\n\nContent-Type: image/png",Hello\n'
    assert outcomes(save("a.csv", CSV + rows)) == [
        BODY,
        "!it has 6 cells, not 5 (line 4); correct the row",
        "Hello",
    ]
