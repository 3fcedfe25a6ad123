"""The shipped model across articles. The texts are fiction, and it was trained on none."""

import corefer
from corefer.crossdoc import blocking

MERGER = [
    "Tarnwell Ltd agreed on Monday to buy Ospray Mills for $40 million. The deal needs the approval"
    " of regulators in Britain, said Nora Pell, who runs Tarnwell.",
    "Ospray Mills is to be sold to Tarnwell for $40 million. Ms. Pell said the agreement would save"
    " 200 jobs in the U.K. Her brother, Hugh Pell, opposed it.",
    "Regulators will review the $40 million takeover of Ospray Mills by Tarnwell Ltd. Hugh Pell"
    " called the deal a mistake, and he resigned.",
]
FLOOD = "The river flooded Eastmere on Friday. Nora Pell gave the town $5,000, the mayor said."


def chains_of(*texts):
    corpus = corefer.resolve(list(texts), workers=1)
    order = {document.id: number for number, document in enumerate(corpus.documents)}
    return [
        (chain.name, {(order[m.document], corpus.text_of(m)) for m in chain.mentions})
        for chain in corpus.chains
    ]


def chain_with(chains, article, words):
    (found,) = (chain for chain in chains if (article, words) in chain[1])
    return found


def test_people_firms_and_countries_link_across_articles():
    chains = chains_of(*MERGER, FLOOD)
    name, nora = chain_with(chains, 1, "Ms. Pell")
    assert (name, {article for article, _ in nora}) == ("Nora Pell", {0, 1, 3})
    name, hugh = chain_with(chains, 2, "he")
    assert (name, {article for article, _ in hugh}) == ("Hugh Pell", {1, 2})
    assert (1, "the U.K.") in chain_with(chains, 0, "Britain")[1]
    assert (1, "Tarnwell") in chain_with(chains, 0, "Tarnwell Ltd")[1]
    assert not any("Ospray" in words[:7] for _, words in chain_with(chains, 1, "Tarnwell")[1])


def test_a_chain_has_one_kind_and_the_order_of_articles_changes_nothing():
    corpus = corefer.resolve(MERGER, workers=1)
    assert all(len({m.kind for m in chain.mentions}) == 1 for chain in corpus.chains)
    forwards, backwards = chains_of(*MERGER), chains_of(*MERGER[::-1])
    assert {frozenset(chain) for _, chain in forwards} == {
        frozenset((2 - article, words) for article, words in chain) for _, chain in backwards
    }


def test_names_are_joined_across_blocks(monkeypatch):
    monkeypatch.setattr(blocking, "_SINGLE_BLOCK", 15)
    monkeypatch.setattr(blocking, "_BLOCK", 15)
    chains = chains_of(*MERGER)
    assert {article for article, _ in chain_with(chains, 1, "Ms. Pell")[1]} == {0, 1}
    assert {article for article, _ in chain_with(chains, 1, "Tarnwell")[1]} == {0, 1, 2}


def test_among_a_few_words_only_synonyms_are_one_and_two_days_are_two():
    def linked(*texts):
        return [sorted(w for _, w in chain) for _, chain in chains_of(*texts) if len(chain) > 1]

    assert ["blaze", "fire"] in linked("A fire gutted the inn.", "The blaze at the inn is out.")
    assert linked("Tom Reed joined Tarnwell in 2001.", "Tom Reed left Tarnwell in 2009.") == [
        ["Tom Reed", "Tom Reed"],
        ["Tarnwell", "Tarnwell"],
    ]
