import re
from importlib.resources import files

import pytest

import corefer


@pytest.mark.parametrize(
    ("name", "groups"), [("example-news", [12, 4, 2]), ("example-mail", [12, 3, 1])]
)
def test_the_example_is_marked_and_its_mentions_fall_on_tokens(name, groups):
    corpus = corefer.read(name)
    assert corpus.metadata == {"fiction": True, "labels": "model-labelled"}
    assert [corpus.count_groups(level) for level in ("document", "subtopic", "topic")] == groups
    source = (files("corefer.datasets") / "example" / f"{name}.txt").read_text(encoding="utf-8")
    written = re.findall(r"\{(.+?)\|", source)
    assert sorted(written) == sorted(
        {m.span: corpus.text_of(m) for m in corpus.mentions()}.values()
    )


def test_the_news_has_people_organisations_and_places():
    chains = corefer.read("example-news").chains
    types = {chain.label: {mention.type for mention in chain.mentions} for chain in chains}
    assert [types[label] for label in ("okoro", "quillon", "marle", "buoy")] == [
        {"PER"},
        {"ORG"},
        {"LOC"},
        {None},
    ]


def test_each_chain_of_the_mail_has_one_of_cerecs_four_types():
    chains = corefer.read("example-mail").chains
    types = {chain.label: {mention.type for mention in chain.mentions} for chain in chains}
    assert set(map(tuple, types.values())) == {("PER",), ("ORG",), ("LOC",), ("DIG",)}
    assert (types["lease/odile"], types["audit/workbook"]) == ({"PER"}, {"DIG"})
