from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corefer.crossdoc.blocking import blocks_of
from corefer.crossdoc.clustering import average_linkage
from corefer.crossdoc.name_matching import match_names
from corefer.text.names import parse_name


@given(st.integers(2, 12), st.integers(0, 999))
def test_no_scores_join_what_cannot_link(size, seed):
    random = np.random.default_rng(seed)
    pairs = np.triu_indices(size, 1)
    apart = np.triu(random.random((size, size)) < 0.2, 1)
    scores = random.uniform(0.5, 1, len(pairs[0])).astype(np.float32)
    (labels,) = average_linkage(size, pairs, scores, [0.05], apart | apart.T)
    assert not (apart & (labels[:, None] == labels)).any()
    for one, other in combinations(set(labels), 2):  # and all else is joined
        assert (apart | apart.T)[np.ix_(labels == one, labels == other)].any()


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=12))
def test_each_chain_is_in_one_block_of_bounded_size(sizes):
    rows = [np.arange(size) for size in sizes]
    neighbours = [(one, other, 0.5) for one, other in combinations(range(len(sizes)), 2)]
    blocks = list(blocks_of(rows, neighbours))
    placed = sorted((article, row) for block in blocks for article, part in block for row in part)
    assert len(placed) == len(set(placed)) == sum(sizes)
    assert all(0 < sum(len(part) for _, part in block) <= 2200 for block in blocks)


def test_names_are_forms_of_one_or_namesakes():
    written = ["Ann Lee", "Lee", "Bo Lee", "Robert Roy", "Bob Roy", ""]
    names = [[(parse_name(tuple(name.split()), True), 1)] if name else [] for name in written]
    matches = match_names(names)
    assert np.argwhere(np.triu(matches.compatible, 1)).tolist() == [[0, 1], [1, 2], [3, 4]]
    assert np.argwhere(np.triu(matches.namesakes)).tolist() == [[0, 2]]
    assert not matches.both_named[5].any()
