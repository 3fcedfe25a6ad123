"""CoNLL-U keeps what a shared task needs, and its zeros match by their dependencies."""

from dataclasses import replace

import pytest

import corefer
from corefer import Chain, Mention
from corefer.resolvers.blinding import blind

KEY = """# newdoc id = d1
# global.Entity = eid-etype-head-other
# newpar
# sent_id = ancora-s17
# text = Ana vino.
1 Ana Ana PROPN np Number=Sing 2 nsubj 2:nsubj Entity=(e7-person-1-infstat:new)
2 vino venir VERB _ _ 0 root 0:root SpaceAfter=No
3 . . PUNCT _ _ 2 punct 2:punct _

# sent_id = ancora-s18
# text = Habló del plan.
0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e7-person-1)
1 Habló hablar VERB _ _ 0 root 0:root _
2-3 del _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case 4:case _
3 el el DET _ _ 4 det 4:det Bridge=e7<e9|Entity=(e9-abstract-2
4 plan plan NOUN _ _ 1 obl 1:obl Entity=e9)|SpaceAfter=No
5 . . PUNCT _ _ 1 punct 1:punct _

"""
ZERO = "0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e7-person-1)\n"


def tabbed(text):
    return "".join(s if s[0] == "#" else s.replace(" ", "\t") for s in text.splitlines(True))


def test_unchanged_chains_are_written_as_they_were(save, tmp_path):
    corefer.convert(save("in", tabbed(KEY)), tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_text() == tabbed(KEY)


def test_new_chains_go_into_the_same_rows_with_heads_from_the_tree(save, tmp_path):
    corefer.write(corefer.read(save("in", tabbed(KEY))), tmp_path / "stored.jsonl")
    corpus = corefer.read(tmp_path / "stored.jsonl")
    assert "e7" not in str(corpus.documents[0].metadata)
    assert not blind(corpus).documents[0].metadata
    corefer.write(
        replace(corpus, chains=[Chain("1", [Mention("d1", (5, 6, 7))])]),
        out := tmp_path / "out.conllu",
    )
    expected = (
        KEY.replace("Entity=(e7-person-1-infstat:new)", "_")
        .replace("Entity=(e7-person-1)", "_")
        .replace("4:case _", "4:case Entity=(e1--3")
        .replace("Bridge=e7<e9|Entity=(e9-abstract-2", "_")
        .replace("e9)", "e1)")
    )
    assert out.read_text() == tabbed(expected)


@pytest.mark.usefixtures("quiet")
@pytest.mark.parametrize("level", [None, "corpus"])
def test_the_same_ids_in_two_files_stay_apart(save, tmp_path, level):
    files = [save(id, KEY.replace("d1", id)) for id in ("a", "b")]
    corefer.convert(files, tmp_path / "out.conllu", level=level)
    assert len(corefer.read(tmp_path / "out.conllu").chains) == 4
    assert (tmp_path / "out.conllu").read_text().count("(e1-") == 2


@pytest.mark.parametrize("match", ["exact", "partial", "head"])
@pytest.mark.parametrize(
    ("before", "after", "recall"),
    [
        ("", "1.1 _ _ _ _ _ _ _ 1:nsubj Entity=(e7--1)", 1),
        ("", "1.1 _ _ _ _ _ _ _ 1:obj Entity=(e7--1)", 1),
        ("", "1.1 _ _ _ _ _ _ _ 4:nsubj Entity=(e7--1)", 0),
        ("0.1 _ _ _ _ _ _ _ 4:nmod Entity=(e7--1)\n", "", 1),
        ("0.1 _ _ _ _ _ _ _ 1:obj Entity=(e9--1)\n", "1.1 _ _ _ _ _ _ _ 1:nsubj Entity=(e7--1)", 1),
        ("0.1 _ _ _ _ _ _ _ 1:obj Entity=(e7--1)\n", "1.1 _ _ _ _ _ _ _ 1:nsubj Entity=(e9--1)", 0),
    ],
    ids=["moved", "parent", "neither", "position", "better", "better-but-wrong"],
)
@pytest.mark.filterwarnings("ignore:.*singleton:corefer.CoreferWarning")
def test_zeros_match_by_dependencies_and_then_by_position(save, match, before, after, recall):
    response = KEY.replace(ZERO, before).replace("2-3", f"{after}\n2-3")
    assert corefer.score(save("key", KEY), save("out", response), match=match).muc.recall == recall


def test_an_empty_node_within_a_mention_is_one_of_its_words(save):
    response = save(
        "out",
        KEY.replace("4 plan", "3.1 _ _ _ _ _ _ _ 4:nmod _\n4 plan").replace(
            "abstract-2", "abstract-3"
        ),
    )
    found = [
        corefer.score(save("key", KEY), response, match=m).mentions.recall
        for m in ("exact", "head")
    ]
    assert found == [pytest.approx(2 / 3), 1]
