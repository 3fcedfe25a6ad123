import io
from dataclasses import replace

import pytest
from correspondence import OWNER, corrections, email, mailbox, without_ids
from rich.console import Console
from support import corpus_of, csv_rows

import corefer
from corefer.directory import directory_of, link_threads
from corefer.report.directory import show_directory, summarise_directory, write_directory

MAIL = mailbox(
    email("{Ann Quill|a} <aq@mill.example>", body="{I|a} left {Mill Corp.|m:ORG}", thread="1"),
    email(OWNER, "{Ann M. Quill|a} <aq@mill.example>, bo@mill.example", "{Annie|a}!", thread="1"),
    email(OWNER, "=Cy <cy@gmail.com>", "Ask {Ann Quill|a} or {Dee|d} about {the Board|b:ORG}"),
)


def test_entries():
    ida, ann, *rest = directory_of(MAIL).to_dict()["entries"]
    assert (ida["name"], ida["sent"], ida["received"], ida["mentions"]) == ("Ida Vane", 2, 1, 0)
    assert ann == {
        "id": "1/a",
        "name": "Ann Quill",
        "type": "PER",
        "organisation": "Mill Corp.",
        "addresses": ["aq@mill.example"],
        "name_forms": ["Ann Quill", "Ann M. Quill", "Annie"],
        "sent": 1,
        "received": 1,
        "mentions": 5,
        "threads": 2,
    }
    assert [(e["name"], e["addresses"], e["sent"], e["received"]) for e in rest] == [
        ("=Cy", ["cy@gmail.com"], 0, 1),
        ("bo@mill.example", ["bo@mill.example"], 0, 1),
        ("Mill Corp.", ["mill.example"], 1, 1),
    ]


def test_a_stored_result_gives_the_same_directory(tmp_path):
    fixes = corrections("merge bo@mill.example; cy@gmail.com")
    result = replace(
        MAIL,
        chains=link_threads(MAIL.documents, MAIL.chains, fixes),
        metadata={"corrections": list(fixes.lines)},
    )
    corefer.write(result, tmp_path / "chains.jsonl")
    stored = directory_of(corefer.read(tmp_path / "chains.jsonl"))
    assert without_ids(stored) == without_ids(directory_of(MAIL, fixes))
    assert len(stored) == len(directory_of(MAIL)) - 1


def test_csv_frame_and_terminal(tmp_path):
    directory = directory_of(MAIL)
    write_directory(directory, tmp_path / "people.csv")
    rows = csv_rows(tmp_path / "people.csv")
    assert list(rows[0]) == list(directory.to_frame().columns)
    assert rows[1]["name_forms"] == "Ann Quill; Ann M. Quill; Annie"
    assert rows[2]["name"] == "'=Cy"
    console = Console(file=(text := io.StringIO()), width=80)
    for part in show_directory(summarise_directory(directory)):
        console.print(part)
    assert "aq@mill.example" in text.getvalue()
    assert text.getvalue().endswith("The directory has 4 people and 1 organisation.\n")


def test_articles_have_no_directory():
    with pytest.raises(corefer.InputError, match="it has no emails"):
        directory_of(corpus_of("[Ann|a] left"))


def test_a_real_list_archive(data):
    directory = directory_of(corefer.threads(data / "mail/list-archive").corpus)
    assert all(entry.addresses for entry in directory)
    names = {entry.name for entry in directory}
    assert len(names) == len(directory) - 1  # one writes from two addresses, to nobody in common
    assert sum(entry.name.startswith("Daniel ") for entry in directory.people) == 4
    assert len(directory.organisations) == 2  # the list's two addresses
