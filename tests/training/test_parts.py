import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch

import corefer
from corefer.corpus import cut
from corefer.datasets.fiction import load_fiction
from corefer.mail.features import in_time_order
from corefer.model.anchors import Span
from corefer.model.decoding import ranked_antecedents
from corefer.model.discourse import discourse_of
from corefer.model.reading import read
from corefer.model.settings import Settings
from corefer.model.windows import Vocabulary
from corefer.training.antecedent_scorer import Links
from corefer.training.batches import Source, batches_of
from corefer.training.encoders import Transformer
from corefer.training.examples import Annotation, Gold, examples_of
from corefer.training.graphs import session_of
from corefer.training.int8 import _Product
from corefer.training.loss import known_pairs, link_loss, same_chain
from corefer.training.mention_scorer import NEVER
from corefer.training.name_swapping import NameSwapper
from corefer.training.network import Network
from corefer.training.pretrained import load_transformer
from corefer.training.texts import set_aside, texts_of

ODDS = [[1, 0, 0, 0], [3, 1, 0, 0], [1, 2, 2, 0], [1, 5, 1, 3]]
"""Of four mentions: of having no antecedent, and of each of the first three."""


def links_of(odds):
    scores = torch.tensor(odds).log().clamp(min=NEVER)
    return Links(torch.tensor([[0, 1, 2]] * 4), scores, torch.zeros(4, 3))


def loss_for(chains, unmarked_joins):
    """Less that of the pairs, whose logits are 0."""
    truths = [labels and Gold(None, None, frozenset(labels)) for labels in chains]
    annotation = Annotation(scheme="full", unmarked_joins=unmarked_joins)
    right, known = known_pairs(truths, annotation)
    is_marked = torch.tensor([truth is not None for truth in truths])
    loss = link_loss(links_of(ODDS), right, known, is_marked, annotation).item()
    return loss - 0.04 * math.log(2) * known.sum().item()


def test_the_marginal_likelihood_by_hand():
    """Ann, Bob, we, Ann. "We" may follow either, and the second Ann only the first."""
    wanted = -math.log(1 * 3 / 4 * 4 / 5 * 5 / 10)
    assert loss_for(["a", "b", "ab", "a"], "nothing") == pytest.approx(wanted)


def test_what_a_corpus_leaves_unmarked_is_judged_only_where_it_marks_every_chain():
    chains = ["a", None, None, "a"]
    assert loss_for(chains, "nothing") == pytest.approx(-math.log(3 / 4 * 1 / 5 * 5 / 10))
    assert loss_for(chains, "unmarked") == pytest.approx(-math.log(5 / 10))


def test_the_probability_of_one_chain_is_the_sum_over_all_choices_of_antecedents():
    wanted = np.zeros((4, 4))
    for choices in product(range(4), repeat=4):
        probability = math.prod(row[n] / sum(row) for row, n in zip(ODDS, choices, strict=True))
        roots = list(range(4))
        for mention, choice in enumerate(choices):
            roots[mention] = roots[choice - 1] if choice else mention
        wanted += probability * np.equal.outer(roots, roots)
    assert same_chain(links_of(ODDS)).numpy() == pytest.approx(wanted, abs=1e-6)


def test_int8_products_are_close_to_exact_ones_both_ways():
    random = torch.Generator().manual_seed(0)
    given = [torch.randn(s, generator=random, requires_grad=True) for s in ((40, 64), (48, 64), 48)]
    gradient = torch.randn(40, 48, generator=random)
    results = []
    for product_of in (_Product.apply, torch.nn.functional.linear):
        outputs = product_of(*given)
        results.append((outputs, *torch.autograd.grad(outputs, given, gradient)))
    assert all((a - b).norm() < 0.02 * b.norm() for a, b in zip(*results, strict=True))


def fiction_examples(count):
    texts = cut(load_fiction("fiction"), "document")
    short = [text for text in texts if text.documents[0].id.startswith("short/")][:count]
    return [e for text in short for e in examples_of(text, Annotation(scheme="full"), Settings())]


def test_half_a_pass_an_epoch_reaches_each_example_once_in_two_epochs():
    examples = fiction_examples(40)
    epochs = [batches_of([Source(examples, 0.5)], 150, 0, epoch) for epoch in (0, 1)]
    drawn = [example for batches in epochs for batch in batches for example in batch]
    assert sorted(map(id, drawn)) == sorted(map(id, examples))
    assert 2 < len(epochs[0]) < 10


def test_a_swapped_name_changes_everywhere_and_nothing_else_does():
    examples = fiction_examples(300)
    swap, random, changed = NameSwapper(examples), np.random.default_rng(0), 0
    for example in examples:
        pairs = set(
            zip(example.discourse.words, swap(example, random).discourse.words, strict=True)
        )
        assert len(pairs) == len(set(example.discourse.words))
        assert all(old == new or (old.istitle() and new.istitle()) for old, new in pairs)
        changed += any(old != new for old, new in pairs)
    assert 20 < changed < 150


def test_rev_puts_a_thread_in_time_order_whichever_way_it_comes():
    thread = cut(corefer.read("example-mail"), "subtopic")[0].documents
    for given in (thread, thread[::-1]):
        assert [d.message.date[5:7] for d in in_time_order(given)] == ["11", "12", "12", "13"]


@pytest.mark.parametrize("switch", ["speaker", "mi", "si"])
def test_a_feature_matters_only_when_it_is_on(mail, tiny, switch):
    tokenizer, model = load_transformer(str(tiny))
    discourse = discourse_of(cut(mail, "subtopic")[0].documents)
    field = {"speaker": "speakers", "mi": "documents", "si": "sections"}[switch]
    nothing = [""] * len(discourse) if switch == "speaker" else 0 * discourse.sections
    spans = [Span(at, at, at) for at in range(0, len(discourse), 9)]
    for is_on in (False, True):
        settings = Settings(method="spanbert", hidden=8, segment=128, **{switch: is_on})
        session = session_of(Network(settings, Transformer(model)).eval(), Vocabulary(tokenizer))
        one, other = (
            list(ranked_antecedents(session, read(session, text), spans, "full"))
            for text in (discourse, replace(discourse, **{field: nothing}))
        )
        assert (one == other) != is_on


def test_a_cased_vocabulary_keeps_its_capitals(tiny):
    assert load_transformer(str(tiny)).tokenizer.encode("Priya").tokens[1] == "Priya"


def test_both_editions_of_a_thread_fall_on_one_side(real):
    editions = [real("cerec/seed.43.unified.conll"), real("email-seed")]
    taught, held = set_aside(texts_of(editions))

    def dates(texts):
        return {"".join(text.documents[0].message.date.split()) for text in texts}

    assert 5 <= len(held) <= 20
    assert len(dates(held)) < len(held)
    assert not dates(held) & dates(taught)
    weak = replace(real("cerec/dev.20.conll"), metadata={"labels": "model-labelled"})
    _, held = set_aside(texts_of([weak, editions[0]]))
    assert held
    assert not any(text.metadata.get("labels") for text in held)


def test_a_test_split_is_left_out():
    news = corefer.read("example-news")
    first, *rest = news.documents
    texts = texts_of([replace(news, documents=(replace(first, split="test"), *rest))])
    assert {d.id for text in texts for d in text.documents} == {d.id for d in rest}
