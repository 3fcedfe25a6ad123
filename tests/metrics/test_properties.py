"""Against the definitions, written out slowly with sets of pairs and a dense assignment."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import corefer
from corefer.metrics import Settings, compare_plain
from corefer.metrics.assignment import best_matching

pytestmark = pytest.mark.usefixtures("quiet")

partitions = st.dictionaries(st.integers(0, 24), st.integers(0, 7), min_size=1).map(
    lambda labels: [[m for m in labels if labels[m] == chain] for chain in set(labels.values())]
)
with_repeats = st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=5), min_size=1, max_size=6)


def dense_best(table):
    return np.array(table)[linear_sum_assignment(table, maximize=True)].sum()


def links(chains):
    return {frozenset(pair) for chain in chains for pair in combinations(chain, 2)}


def non_links(chains):
    return {frozenset(pair) for a, b in combinations(chains, 2) for pair in product(a, b)}


def recall_by_definition(key, response):
    key, response = [set(c) for c in key], [set(c) for c in response]
    size, found = sum(map(len, key)), set().union(*response)

    def pieces(k):
        return sum(bool(k & r) for r in response) + len(k - found)

    def resolution(k):
        return k in response if len(k) == 1 else len(links([k]) & links(response)) / len(links([k]))

    return {
        "mentions": [len(set().union(*key) & found), size],
        "muc": [sum(len(k) - pieces(k) for k in key), size - len(key)],
        "bcub": [sum(len(k & r) ** 2 / len(k) for k in key for r in response), size],
        "ceafm": [dense_best([[len(k & r) for r in response] for k in key]), size],
        "ceafe": [
            dense_best([[2 * len(k & r) / (len(k) + len(r)) for r in response] for k in key]),
            len(key),
        ],
        "lea": [sum(len(k) * resolution(k) for k in key), size],
        "blanc_coreference": [len(links(key) & links(response)), len(links(key))],
        "blanc_non_coreference": [len(non_links(key) & non_links(response)), len(non_links(key))],
    }


def counts(key, response, **settings):
    key, response = ([[(n,) for n in chain] for chain in side] for side in (key, response))
    found = compare_plain(key, [response])[0].counts(Settings(level="corpus", **settings))
    return {name: values[0].tolist() for name, values in found.items()}


@given(partitions, partitions)
def test_every_metric_follows_its_definition(key, response):
    recall, precision = recall_by_definition(key, response), recall_by_definition(response, key)
    for name, found in counts(key, response).items():
        assert found == pytest.approx(recall[name] + precision[name]), name


@given(with_repeats, with_repeats)
def test_reference_blanc_counts_sets_of_links_where_spans_repeat(key, response):
    in_key, seen, kept = {m for chain in key for m in chain}, set(), []
    for chain in response:
        kept.append([])
        for mention in chain:
            if mention not in seen & in_key:
                kept[-1].append(mention)
            seen.add(mention)
    found = counts(key, response, shared_spans="reference")
    for name, pairs in (("blanc_coreference", links), ("blanc_non_coreference", non_links)):
        common = len(pairs(key) & pairs(kept))
        assert found[name] == [common, len(pairs(key)), common, len(pairs(kept))], name


@given(with_repeats, st.sampled_from(["first", "group"]))
def test_a_key_scores_one_against_itself(key, shared_spans):
    scores = corefer.score(key, key, shared_spans=shared_spans)
    assert (scores.bcub.f1, scores.ceafe.f1, scores.lea.f1) == pytest.approx((1, 1, 1))


@given(partitions, partitions, st.randoms())
def test_order_changes_neither_scores_nor_signature(key, response, random):
    shuffled = [random.sample(chain, len(chain)) for chain in random.sample(key, len(key))]
    first, second = corefer.score(key, response), corefer.score(shuffled, response[::-1])
    assert first.signature == second.signature
    assert first.conll_f1 == pytest.approx(second.conll_f1)


@pytest.mark.parametrize(
    ("rows", "columns", "cells"), [(4, 4, 12), (30, 20, 70), (60, 60, 400), (900, 900, 2700)]
)
@pytest.mark.parametrize("weights", ["tied", "fractions"])
def test_the_sparse_assignment_is_exact(rows, columns, cells, weights):
    random = np.random.default_rng(rows)
    for _ in range(1 + 2000 // cells):
        tables = np.zeros((3, rows, columns))
        for table in tables:
            values = random.integers(1, 3, cells) / (
                1 if weights == "tied" else random.integers(2, 9, cells)
            )
            table[random.integers(rows, size=cells), random.integers(columns, size=cells)] = values
        group, row, column = tables.nonzero()
        found = best_matching(
            group * rows + row, group * columns + column, tables[group, row, column], group, 3
        )
        assert found == pytest.approx(list(map(dense_best, tables)), abs=1e-9)
