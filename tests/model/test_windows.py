import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from corefer import Document, Mention
from corefer.mail.splitting import read_message
from corefer.model.discourse import discourse_of
from corefer.model.folder import SHIPPED, Model
from corefer.model.session import TOKENIZER, unpacked
from corefer.model.windows import Vocabulary
from corefer.text.tokens import with_tokens

WORDS = st.sampled_from(["the", "mill", "Quillfeather", ".", "🙂", "", "\ud800", "x7" * 300])


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(Tokenizer.from_buffer(unpacked(Model(SHIPPED), TOKENIZER)))


def ids_of(vocabulary, document):
    (window,) = vocabulary.windows(discourse_of([document]), 512)
    return window.inputs["ids"].tolist()


@given(st.lists(st.lists(WORDS, min_size=1, max_size=40), max_size=12), st.integers(8, 128))
def test_each_word_belongs_to_one_window_that_fits(vocabulary, sentences, segment):
    discourse = discourse_of([Document.from_sentences("d", sentences)])
    places = []
    for start, context, inputs in vocabulary.windows(discourse, segment):
        assert len(inputs["ids"]) <= segment
        assert np.all(inputs["first_pieces"] <= inputs["last_pieces"])
        assert inputs["last_pieces"][-1] < len(inputs["ids"]) - 1
        places += range(start + context, start + len(inputs["first_pieces"]))
    assert places == list(range(sum(map(len, sentences))))


def test_windows_are_even_and_open_with_the_sentences_before(vocabulary):
    sentences = [["The", "mill", "is", "old", "."]] * 110
    first, second = vocabulary.windows(discourse_of([Document.from_sentences("d", sentences)]), 512)
    assert (first.start, first.context, len(first.inputs["shapes"])) == (0, 0, 275)
    assert (second.start, second.context) == (215, 60)


def test_a_corpus_with_spaces_between_its_tokens_reads_as_print_does(vocabulary):
    printed = "Ann's mill (in Leeds) isn't old, is it?"
    tokenised = "Ann ’s mill -LRB- in Leeds ) is n't old , is it ?"
    spaced = Document.from_sentences("d", [tokenised.split()])
    assert ids_of(vocabulary, spaced) == ids_of(vocabulary, with_tokens(Document("d", printed)))
    assert vocabulary.tokenizer.decode(ids_of(vocabulary, spaced)).strip() == printed


def test_a_special_token_in_the_text_is_text(vocabulary):
    ids = ids_of(vocabulary, Document.from_sentences("d", [["</s>", "<pad>", "<mask>"]]))
    assert vocabulary.tokenizer.decode(ids).split() == ["</s>", "<pad>", "<mask>"]


def test_only_annotated_sentences_and_those_with_a_given_mention_are_read():
    document = Document.from_sentences("d", [["a"], ["b", "c"], ["d"], ["e"]], annotated=[(2, 5)])
    assert discourse_of([document], [Mention("d", (4,))]).words == ["b", "c", "e"]


def test_a_url_is_read_as_far_as_its_site(vocabulary):
    document = Document.from_sentences("d", [["http://www.example.com/mills/tarnwell?id=7"]])
    assert vocabulary.tokenizer.decode(ids_of(vocabulary, document)) == " http://www.example"


def test_an_abridged_email_has_only_the_start_of_a_rule():
    text = f"From: Ann Lee\nTo: Bo Diaz\nSubject: Mill\n\nPrices\n{'=' * 40}\nFlour == 2 * 3\n"
    email = with_tokens(Document("d", text, message=read_message(text)))
    read = "".join(discourse_of([email], abridged=True).words)
    assert read.endswith("Prices===Flour==2*3")
