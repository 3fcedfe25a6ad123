"""Small fictional mailboxes in `cases/`, each with its model-labelled result in `cases.jsonl`."""

import json
from pathlib import Path

import pytest

import corefer

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_mailbox_with_default_settings(case):
    result = corefer.threads(HERE / "cases" / case["id"], workers=1)
    documents = result.corpus.documents
    people = [person for document in documents for person in document.message.participants]
    counts = {
        "emails": result.emails_kept,
        "threads": result.threads_kept,
        "messages": len(documents),
        "participants": len(people),
    }
    assert counts == counts | {key: case[key] for key in counts.keys() & case.keys()}
    assert len(documents) <= case.get("messages_at_most", len(documents))
    text = "\0".join(document.text for document in documents)
    assert [words for words in case.get("has", []) if words not in text] == []
    assert [words for words in case.get("lacks", []) if words in text] == []
    assert set(case.get("addresses", [])) <= {person.address for person in people}
    assert set(case.get("names", [])) <= {person.name for person in people}
    assert set(case.get("dates", [])) <= {d.metadata.get("date", "")[:16] for d in documents}
    for name, words in case.get("says", []):
        (author,) = (
            document.message.sender
            for document in documents
            if any(words in document.text[a:b] for a, b in document.message.body_parts)
        )
        assert name in (None, author.name)
