from dataclasses import replace

import pytest

from corefer import Chain, CoreferWarning, Corpus, Document, Mention, Message
from corefer.training.superseded import without_superseded


def threads(names, labels, words=("Ann", "left")):
    documents = [Document.from_sentences(n, [words], subtopic=n, message=Message()) for n in names]
    chains = [Chain(name, [Mention(name, (0,))]) for name in names]
    return Corpus(tuple(documents), tuple(chains), name="mail", metadata={"labels": labels})


def names_in(corpora):
    return ["".join(chain.label for chain in c.chains) for c in without_superseded(corpora)]


@pytest.mark.parametrize("labels", ["corrected", "model-labelled"])
def test_a_review_takes_the_place_of_its_copy_in_either_order(labels):
    weak, review = threads("abc", "model-labelled"), threads("b", labels)
    with pytest.warns(CoreferWarning, match="mail: left out 1 model-labelled thread,"):
        assert (names_in([weak, review]), names_in([review, weak])) == (["ac", "b"], ["b", "ac"])


def test_a_corpus_that_is_all_corrected_goes():
    with pytest.warns(CoreferWarning, match="left out 2"):
        assert names_in([threads("ab", "model-labelled"), threads("abc", None)]) == ["abc"]


def test_what_people_labelled_stays_and_so_does_another_thread_of_the_same_name():
    other = threads("a", "model-labelled", ["Bo"])
    assert names_in([threads("a", None), threads("a", "corrected"), other]) == ["a"] * 3


def test_a_review_of_every_thread_wins_in_either_order():
    weak = replace(threads("ab", "model-labelled"), name="labelled.conll")
    review, renamed = replace(weak, name="labelled.review.conll"), replace(weak, name="done.conll")
    with pytest.warns(CoreferWarning, match="labelled.conll: left out 2"):
        kept = list(map(without_superseded, ([weak, review], [review, weak], [weak, renamed])))
    assert [own.name for (own,) in kept] == [review.name, review.name, renamed.name]


def test_a_review_in_which_a_token_was_split_is_still_a_copy():
    words = ["will", "be", "in", "on", "Monday", "."] * 3
    weak = threads("ab", "model-labelled", ["Ann/Bo", *words])
    review = threads("b", "corrected", ["Ann", "/", "Bo", *words])
    with pytest.warns(CoreferWarning, match="left out 1"):
        assert names_in([weak, review]) == ["a", "b"]
