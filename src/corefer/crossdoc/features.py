"""What two chains have in common: their words and names, their arguments and their articles."""

import numpy as np

from corefer.crossdoc import terms as t
from corefer.crossdoc.arrays import (
    Columns,
    Pairs,
    averager,
    both_ways,
    cosines,
    is_filled,
    products,
    sparse,
    stacked,
    unit,
)
from corefer.crossdoc.block import Block
from corefer.crossdoc.blocking import article_bags
from corefer.crossdoc.summary import TYPES, Bag, View
from corefer.model.discourse import Floats

_CLASS_AXES = 8  # the leading axes of a head's vector, which tell of its class and not its topic


def pair_features(block: Block, pairs: Pairs) -> Floats:
    """[pairs, features]. No feature depends on the order of the articles."""
    parts = _vectors, _bags, _lemmas, _names, _articles, _within_article, _traits
    return stacked(column for part in parts for column in part(block, pairs))


def _vectors(block: Block, pairs: Pairs) -> Columns:
    heads, sentences = block.views[[View.TOP_HEAD, View.SENTENCE]]
    bare_heads = unit(heads - sentences * (heads * sentences).sum(1, keepdims=True))
    for view in (*block.views, block.spellings, bare_heads):
        yield products(view, pairs)
    left, right = block.views[[View.LEFT_ARGUMENT, View.RIGHT_ARGUMENT]]
    for one, other in ((heads, sentences), (left, right)):  # the second for the passive
        yield from both_ways(products(one, pairs, other), products(other, pairs, one))


def _bags(block: Block, pairs: Pairs) -> Columns:
    left, right = pairs
    yield block.shared_heads[pairs]
    for name in list(Bag)[1:]:
        bag = block.bag(name)
        yield products(bag, pairs)
        if name == Bag.WORDS:
            shares, present = bag.power(2), bag.sign()
            yield from both_ways(products(shares, pairs, present), products(present, pairs, shares))
        elif name in (Bag.NAMES, Bag.NUMBERS):
            yield from both_ways(is_filled(bag)[left], is_filled(bag)[right])
        elif name > Bag.SENTENCE:
            yield is_filled(bag)[left] & is_filled(bag)[right]
    found = _found_in_articles(block)
    yield from both_ways(found[left, block.article[right]], found[right, block.article[left]])


def _found_in_articles(block: Block) -> Floats:
    """[chains, articles]: how much of a chain's wording each article has anywhere."""
    words = block.entries[block.entries["bag"] == Bag.WORDS]
    present = np.concatenate([article["term"] for article in block.terms])
    distinct, columns = np.unique(np.append(words["term"], present), return_inverse=True)
    weights = block.idf(words["term"]) * words["weight"] + 1e-4
    weights /= np.bincount(words["chain"], weights)[words["chain"]]
    wordings = sparse(words["chain"], columns[: len(words)], weights, (block.size, len(distinct)))
    owners = np.repeat(np.arange(len(block.terms)), list(map(len, block.terms)))
    articles = sparse(columns[len(words) :], owners, 1, (len(distinct), len(block.terms)))
    return np.asarray((wordings @ articles).toarray())


def _lemmas(block: Block, pairs: Pairs) -> Columns:
    """Each chain stands for all with its head word, in the block and then in its story."""
    left, right = pairs
    lemma, heads = (
        block.chains["lemma"].astype(np.int64),
        [View.CROSS, View.LOW_HEAD, View.TOP_HEAD],
    )
    yield lemma[left] == lemma[right]
    in_story = lemma * len(block.terms) + block.story
    for keys, views in ((lemma, heads), (in_story, [*heads, View.NEARBY, View.SENTENCE])):
        _, labels, counts = np.unique(keys, return_inverse=True, return_counts=True)
        means = averager(labels)
        for view in views:
            yield products(unit(means @ block.views[view]), (labels[left], labels[right]))
    articles = np.bincount(block.story[np.unique(block.article, return_index=True)[1]])
    for measure in (
        np.log(counts[labels].clip(1, 40)),
        np.log((counts[labels] / articles[block.story]).clip(0.05, 3)),
    ):
        yield from both_ways(measure[left], measure[right])


def _names(block: Block, pairs: Pairs) -> Columns:
    for matches in block.name_matches:
        yield matches[pairs]
    one, other = block.chains[pairs[0]], block.chains[pairs[1]]
    for field, unknown in (("country", 0), ("sex", 0), ("type", -1)):
        are_known = (one[field] != unknown) & (other[field] != unknown)
        yield are_known & (one[field] == other[field])
        yield are_known & (one[field] != other[field])


def _articles(block: Block, pairs: Pairs) -> Columns:
    one, other = block.article[pairs[0]], block.article[pairs[1]]
    count, apart = len(block.terms), one != other
    cells = one * count + other
    flagged = (
        cosines(article_bags(block.terms, block.idf, f)) for f in (t.NAME, t.NUMBER | t.DATE)
    )
    for similarity in (block.similarity, block.cophenetic, block.gists @ block.gists.T, *flagged):
        yield np.sqrt(similarity.clip(0)).take(cells) * apart
    others = block.similarity * (1 - np.eye(count, dtype=np.float32))
    closest = np.sort(others)[:, -3:].mean(1) + 0.02
    yield from both_ways(others.take(cells) / closest[one], others.take(cells) / closest[other])
    circles = unit(others**2 + np.diag(closest**2))
    yield (circles @ circles.T).take(cells)
    yield block.story[pairs[0]] == block.story[pairs[1]]
    lengths = np.log(np.clip(list(map(len, block.terms)), 5, 200))
    yield from both_ways(lengths[one], lengths[other])
    for value in (
        np.log(min(count, 8)),
        block.scheme == "full",
        block.chains["is_found"][0],
        block.was_seen,
    ):
        yield np.full(len(one), value)


def _within_article(block: Block, pairs: Pairs) -> Columns:
    one, other = block.chains[pairs[0]], block.chains[pairs[1]]
    together = block.article[pairs[0]] == block.article[pairs[1]]
    sentences, gap = (np.abs(one[field] - other[field]) for field in ("sentence", "place"))
    yield together
    yield together & (sentences == 0)
    yield together / (1 + sentences)
    yield together / np.sqrt(1 + gap)
    yield (other["antecedent"] == pairs[0]) * other["antecedent_probability"]


def _traits(block: Block, pairs: Pairs) -> Columns:
    chains = block.chains
    for trait in (
        *block.traits.T,
        *(chains["type"] == number for number in range(len(TYPES))),
        chains["is_event"],
        chains["nouns"] == 0,
        chains["country"] > 0,
        np.log(chains["size"].clip(1, 8)),
        np.log(chains["sentence"].clip(1, 12)),
        block.idf(chains["lemma"]),
        (block.views[View.TOP_HEAD] * block.gists[block.article]).sum(1),
        *block.views[View.LOW_HEAD, :, :_CLASS_AXES].T,
    ):
        values = trait.astype(np.float32)
        yield from both_ways(values[pairs[0]], values[pairs[1]])
