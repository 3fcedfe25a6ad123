import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import torch

import corefer
from corefer.corpus import cut
from corefer.mail.features import in_time_order
from corefer.resolvers.ranking.links import NEVER, Links
from corefer.resolvers.ranking.network import Ranker
from corefer.resolvers.ranking.passages import Discourse
from corefer.resolvers.ranking.pretrained import load_transformer
from corefer.resolvers.ranking.settings import Settings
from corefer.resolvers.ranking.spans import prune
from corefer.training.ranking.lessons import Gold, set_aside, texts_of
from corefer.training.ranking.loss import marginal_loss, right_antecedents


def test_the_marginal_likelihood_by_hand():
    """Ann, Bob, we, Ann. "We" may follow either, and the second Ann only the first."""
    truths = [Gold(None, frozenset(chains)) for chains in ("a", "b", "ab", "a")]
    odds = [[1, 0, 0, 0], [3, 1, 0, 0], [1, 2, 2, 0], [1, 5, 1, 3]]
    scores = torch.tensor(odds).log().clamp(min=NEVER)
    loss = marginal_loss(Links(torch.tensor([[0, 1, 2]] * 4), scores), right_antecedents(truths))
    assert loss.item() == pytest.approx(-math.log(1 * 3 / 4 * 4 / 5 * 5 / 10))


def test_pruning_keeps_the_best_spans_that_do_not_cross():
    scores = torch.randn(40, 6, generator=torch.Generator().manual_seed(0))
    kept = prune(scores, np.arange(40, 0, -1), 0.4)
    assert len(kept) == 16
    assert scores[kept[0][0], kept[0][1] - kept[0][0]] == scores[:35].max()
    assert not any(a < c <= b < d for (a, b), (c, d) in combinations(sorted(kept), 2))
    assert any(a <= c and d <= b for (a, b), (c, d) in combinations(sorted(kept), 2))


def test_rev_puts_a_thread_in_time_order_whichever_way_it_comes():
    thread = cut(corefer.read("example-mail"), "subtopic")[0].documents
    for given in (thread, thread[::-1]):
        assert [d.message.date[5:7] for d in in_time_order(given)] == ["11", "12", "12", "13"]


@pytest.mark.parametrize("switch", ["speaker", "mi", "si"])
def test_a_feature_matters_only_when_it_is_on(mail, tiny, switch):
    source = load_transformer(str(tiny))
    field = {"speaker": "speakers", "mi": "messages", "si": "sections"}[switch]
    for is_on in (False, True):
        ranker = Ranker(Settings(method="spanbert", hidden=8, **{switch: is_on}), source).eval()
        (passage,) = Discourse(cut(mail, "subtopic")[0].documents, ranker.settings).passages()
        blank = replace(passage, **{field: np.full_like(getattr(passage, field), 0)})
        spans = [(at, at) for at in range(0, len(passage), 9)]
        one, other = (
            ranker.links(ranker.describe(own, ranker.read(own), spans, None)).scores
            for own in (passage, blank)
        )
        assert torch.equal(one, other) != is_on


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
