"""The shipped model in the schemes strict and loose. The texts are fiction."""

import pytest

import corefer
from corefer.corpus import select
from corefer.text.countries import countries_in


def chains_of(*texts):
    corpus = corefer.resolve(list(texts), scheme="strict")
    return [[corpus.text_of(mention) for mention in chain.mentions] for chain in corpus.chains]


def chain_with(chains, words):
    (found,) = (chain for chain in chains if words in chain)
    return found


def test_namesakes_stay_apart_and_one_person_links_across_stories():
    chains = chains_of(
        "Tobin Quillfeather won the marathon in Eastmere. Quillfeather thanked the crowd.",
        "Marisol Quillfeather won the marathon in Eastmere. Quillfeather praised the course.",
        "A bank in Northwick has hired Tobin Quillfeather to advise on mortgages.",
    )
    assert sorted(chain_with(chains, "Tobin Quillfeather")) == [
        "Quillfeather",
        *["Tobin Quillfeather"] * 2,
    ]
    assert chain_with(chains, "Marisol Quillfeather") == ["Marisol Quillfeather", "Quillfeather"]


def test_pronouns_join_their_antecedents():
    chains = chains_of(
        "A woman called the police after her father fell. She said that he was badly hurt."
    )
    assert {"She"} <= set(chain_with(chains, "woman")) <= {"woman", "her", "She"}
    assert chain_with(chains, "father") == ["father", "he"]


def test_the_events_of_a_short_text_stay_apart():
    chains = chains_of("Odile Farrant wrote a novel in Eastmere. Later Farrant burned it.")
    assert chain_with(chains, "wrote") == ["wrote"]
    assert chain_with(chains, "Odile Farrant") == ["Odile Farrant", "Farrant"]


@pytest.mark.parametrize("scheme", ["strict", "loose"])
def test_each_mention_is_in_one_chain_with_a_confidence(scheme):
    text = "President Odile Farrant met the miners on Monday. Farrant promised them higher pay."
    mentions = list(corefer.resolve([text, text, "Yes.", "🙂"], scheme=scheme).mentions())
    assert len({mention.span for mention in mentions}) == len(mentions) > 1
    assert all(0 <= mention.confidence <= 1 for mention in mentions)


def test_it_beats_the_lemma_baseline_on_the_dev_events_of_ecbplus(real, quiet):
    gold = select(real("ecbplus"), split="dev", kind="event")
    response = corefer.resolve(gold, mentions="gold", scope="corpus")
    assert corefer.score(gold, response).conll_f1 > 0.8  # lemma-clustered has 0.747


def test_loose_concepts_do_not_reach_into_unrelated_stories():
    texts = [
        "The company recalled thousands of toasters in Eastmere, because their wiring melts.",
        "Pilots at Northwick Air voted to strike. The company offered them better pensions.",
    ]
    corpus = corefer.resolve(texts, scheme="loose")
    assert corpus.chains
    assert all(len({m.document for m in chain.mentions}) == 1 for chain in corpus.chains)


def test_strict_finds_minimal_spans_and_loose_whole_phrases():
    text = "The striking workers accused Ann Lee of fraud, and she resigned on Monday."
    strict, loose = (
        {corpus.text_of(mention): mention.type for mention in corpus.mentions()}
        for corpus in (corefer.resolve([text], scheme=name) for name in ("strict", "loose"))
    )
    wanted = {"workers": "PER", "accused": "EVENT", "Ann Lee": "PER", "she": "PER"}
    assert strict.items() >= {**wanted, "resigned": "EVENT", "on Monday": "TIME"}.items()
    assert loose.items() >= {"The striking workers": "PER", "Ann Lee": "PER"}.items()


def test_loose_keeps_opposed_countries_apart():
    texts = [
        "The United States accused Russia of hacking. Washington also warned China.",
        "American officials said that Moscow had hacked them. Russia and China denied it.",
        "Beijing backed the Kremlin on Monday, after the U.S. blamed Russian spies.",
    ]
    corpus = corefer.resolve(texts, scheme="loose")
    countries = [
        {country for m in chain.mentions for country in countries_in(corpus.text_of(m).split())}
        for chain in corpus.chains
    ]
    assert len(set().union(*countries)) == 3
    assert max(map(len, countries)) == 1
