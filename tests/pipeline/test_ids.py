"""An analyst's notes on an id survive new input."""

import re

import pytest
from mailboxes import mbox, stored
from support import csv_rows

import corefer
from corefer import Document

pytestmark = pytest.mark.usefixtures("by_surname")

ANN, BO = "Ann Lee <ann@mill.example>", "Bo Diaz <bo@forge.example>"
NEWS = {"2015-01-05": "so Ann Lee saw the fire", "2015-01-06": "ask Lee or Diaz of the fire"}


def ids_of(corpus):
    return {chain.name: chain.label for chain in corpus.chains}


def news(texts):
    dated = enumerate(texts.items())
    return corefer.resolve([Document(str(n), text, metadata={"date": d}) for n, (d, text) in dated])


def test_chains_keep_their_ids_when_articles_come_before_them():
    before = ids_of(news(NEWS))
    assert list(before) == ["Ann Lee", "the fire", "Diaz"]
    assert all(re.fullmatch("c[0-9a-f]{12}", id) for id in before.values())
    added = {"2014-01-01": "met Roth and Diaz", "2015-02-01": "on the fire , said Lee"}
    assert before.items() <= ids_of(news(added | NEWS)).items()


def test_equal_articles_have_chains_with_different_ids():
    result = corefer.resolve(["so Lee saw the fire"] * 3, scope="document")
    assert len({chain.label for chain in result.chains}) == 6


def test_messages_and_people_keep_their_ids_when_a_thread_grows(inbox):
    first = 5, ANN, BO, "ask Carl Tarn about the fire", {"Subject": "mill"}
    answer = {"Subject": "Re: mill", "In_Reply_To": "<5@mill.example>"}
    moved = "Ann Lee <alee@mill.example>"
    later = [(day, moved, BO, f"so Dee Roth and Tarn, {day}", answer) for day in (6, 7)]
    runs = []
    for emails in ([first], [*later, first]):
        result = corefer.resolve(inbox(*emails), directory="people.csv", workers=1)
        people = {row["name"]: row["id"] for row in csv_rows("people.csv")}
        messages = {d.metadata["message_id"]: d.id for d in result.documents}
        assert people["Carl Tarn"] == ids_of(result)["Carl Tarn"]
        assert people == {entry.name: entry.id for entry in corefer.directory(result)}
        runs.append(people | messages | ids_of(result))
    assert (result.count_groups("subtopic"), len(runs[0]), len(runs[1])) == (1, 5, 8)
    assert runs[0].items() <= runs[1].items()


def test_a_message_has_one_id_wherever_it_is_stored_and_its_kept_copies_others(save):
    alone = corefer.threads(save("a.eml", stored())).corpus
    copies = corefer.threads(save("b.mbox", mbox(*[stored()] * 3)), drop_duplicates=False).corpus
    ids = [document.id for document in copies.documents]
    assert (ids[0], len(set(ids))) == (alone.documents[0].id, 3)
