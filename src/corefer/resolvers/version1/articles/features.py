"""What two mentions have in common: their words, their surroundings and their documents."""

import numpy as np

from corefer.crossdoc.arrays import Columns, averager, both_ways, cosines, is_filled, stacked
from corefer.model.discourse import Floats
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles import names as n
from corefer.resolvers.version1.articles import words as w
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.candidates import Pairs
from corefer.resolvers.version1.articles.stories import document_bags

_TRAITS = 8  # the leading axes of a head's vector, which tell of its class rather than its topic


def pair_features(block: Block, pairs: Pairs) -> Floats:
    """A row for each pair. Arguments come from words, so no other mention need be given."""
    parts = _wording, _lemmas, _names, _arguments, _documents, _places, _each
    return stacked(column for part in parts for column in part(block, pairs))


def _wording(block: Block, pairs: Pairs) -> Columns:
    left, right = pairs
    facts, cells = block.facts, left * block.size + right
    for view in (*block.views, block.spelling):
        yield (view @ view.T).take(cells)
    heads, sentences = block.views[[d.TOP_HEAD, d.IN_SENTENCE]]
    bare = d.unit(heads - sentences * (heads * sentences).sum(1, keepdims=True))
    yield (bare @ bare.T).take(cells)
    across = block.views[d.TOP_HEAD] @ block.views[d.IN_SENTENCE].T
    yield from both_ways(across.take(cells), across[right, left])
    terms = block.terms[facts[d.HEAD]]
    yield (facts[d.LEMMA][left] == facts[d.LEMMA][right]) | (terms[left] == terms[right])
    words = block.bag(facts[d.START], facts[d.STOP], w.CONTENT)
    yield cosines(words).take(cells)
    covered = (words.power(2) @ words.sign().T).toarray()
    yield from both_ways(covered.take(cells), covered[right, left])
    for flag in (w.NAME, w.NUMBER | w.DATE):
        own = block.bag(facts[d.START], facts[d.STOP], flag)
        yield cosines(own).take(cells)
        yield from both_ways(is_filled(own)[left], is_filled(own)[right])
    yield from _found_in_document(block, pairs)


def _found_in_document(block: Block, pairs: Pairs) -> Columns:
    """How much of a mention's wording the other's document has anywhere."""
    from scipy.sparse import csr_array

    left, right = pairs
    distinct, terms = np.unique(block.terms, return_inverse=True)
    owner = np.repeat(np.arange(len(block.documents)), np.diff(block.offsets))
    present = csr_array((np.ones(len(terms), np.float32), (terms, owner))).sign()
    rows, at = d.spread(block.facts[d.START], block.facts[d.STOP])
    weights = block.rarity.of(block.terms[at]) * (block.flags[at] & w.CONTENT) + 1e-4
    weights /= np.bincount(rows, weights)[rows]
    words = csr_array((weights, (rows, terms[at])), (block.size, len(distinct)))
    found = (words @ present).toarray()
    yield from both_ways(found[left, block.document[right]], found[right, block.document[left]])


def _lemmas(block: Block, pairs: Pairs) -> Columns:
    """Each mention stands for all with its lemma, in the block and then in its story."""
    left, right = pairs
    lemma, heads = block.facts[d.LEMMA], [d.LOW_HEAD, d.TOP_HEAD]
    in_story = lemma * len(block.documents) + block.story
    for keys, views in ((lemma, heads), (in_story, [*heads, d.NEARBY, d.IN_SENTENCE])):
        _, labels, counts = np.unique(keys, return_inverse=True, return_counts=True)
        means, cells = averager(labels), labels[left] * len(counts) + labels[right]
        for view in views:
            centres = d.unit(means @ block.views[view])
            yield (centres @ centres.T).take(cells)
    documents = np.bincount(block.story[np.unique(block.document, return_index=True)[1]])
    for measure in (
        np.log(counts[labels].clip(1, 40)),
        np.log((counts[labels] / documents[block.story]).clip(0.05, 3)),
    ):
        yield from both_ways(measure[left], measure[right])


def _names(block: Block, pairs: Pairs) -> Columns:
    one, other = block.names[pairs[0]], block.names[pairs[1]]
    for column in (n.LAST, n.FIRST, n.INITIALS, n.WHOLE):
        yield (one[:, column] == other[:, column]) & (one[:, column] > 0)
    yield n.are_namesakes(one, other)
    yield ((one[:, n.FIRST] == other[:, n.LAST]) & (one[:, n.FIRST] > 0)) | (
        (one[:, n.LAST] == other[:, n.FIRST]) & (one[:, n.LAST] > 0)
    )


def _arguments(block: Block, pairs: Pairs) -> Columns:
    left, right = pairs
    start, stop, _, opening, closing = block.facts[: d.CLOSING + 1]
    cells = left * block.size + right
    before, after = np.maximum(start - 6, opening), np.minimum(stop + 6, closing)
    yield cosines(block.bag(before, start, w.CONTENT, 1)).take(cells)
    yield cosines(block.bag(stop, after, w.CONTENT, 1)).take(cells)
    yield cosines(block.bag(opening, closing, w.CONTENT, 3)).take(cells)
    for flag in (w.NAME, w.NUMBER, w.DATE, w.YEAR):
        own = block.bag(opening, closing, flag, 4)
        yield cosines(own).take(cells)
        yield is_filled(own)[left] & is_filled(own)[right]
    for beside in (np.maximum(start - 1, 0), np.minimum(stop, len(block.terms) - 1)):
        terms = block.terms[beside]
        yield terms[left] == terms[right]


def _documents(block: Block, pairs: Pairs) -> Columns:
    one, other = block.document[pairs[0]], block.document[pairs[1]]
    cells = one * len(block.documents) + other
    apart = one != other
    for likeness in (block.likeness, block.kinship, block.gists):
        yield np.sqrt(likeness.clip(0)).take(cells) * apart
    for flag in (w.NAME, w.NUMBER | w.DATE):
        yield (
            np.sqrt(cosines(document_bags(block.documents, block.rarity, flag))).take(cells) * apart
        )
    others = block.likeness * (1 - np.eye(len(block.documents), dtype=np.float32))
    closest = np.sort(others)[:, -3:].mean(1) + 0.02
    yield from both_ways(others.take(cells) / closest[one], others.take(cells) / closest[other])
    circles = d.unit(others**2 + np.diag(closest**2))
    yield (circles @ circles.T).take(cells)
    yield block.story[pairs[0]] == block.story[pairs[1]]
    yield np.full(len(one), np.log(min(len(block.documents), 8)))
    lengths = np.log(np.diff(block.offsets).clip(10, 600))
    yield from both_ways(lengths[one], lengths[other])


def _places(block: Block, pairs: Pairs) -> Columns:
    left, right = pairs
    start, stop, head = block.facts[: d.HEAD + 1]
    together = block.document[left] == block.document[right]
    sentences = block.facts[d.SENTENCE][right] - block.facts[d.SENTENCE][left]
    gap = start[right] - stop[left]
    yield together
    yield together & (sentences == 0)
    yield together / (1 + np.abs(sentences))
    yield together / np.sqrt(1 + gap.clip(0))
    yield together & (gap < 0)
    yield together & (head[left] == head[right])
    yield together & (gap == 1) & (block.terms[start - 1] == w.term_of(","))[right]
    yield together & (block.facts[d.ARTICLE] == 2)[right]
    pronoun = block.facts[d.PRONOUN]
    yield (pronoun[left] == pronoun[right]) & (pronoun[left] > 0)
    yield together & (pronoun[right] > 0)


def _each(block: Block, pairs: Pairs) -> Columns:
    facts = block.facts
    head = block.flags[facts[d.HEAD]]
    gists = np.stack([document.gist for document in block.documents])[block.document]
    for trait in (
        (block.views[d.TOP_HEAD] * gists).sum(1),
        block.rarity.of(block.terms[facts[d.HEAD]]),
        block.eventness,
        facts[d.PRONOUN] > 0,
        facts[d.PLURAL],
        facts[d.ARTICLE] == 1,
        facts[d.ARTICLE] == 2,
        block.names[:, n.LAST] > 0,
        block.names[:, n.FIRST] > 0,
        head & (w.NUMBER | w.DATE) > 0,
        np.log((facts[d.STOP] - facts[d.START]).clip(1, 12)),
        np.log((facts[d.CLOSING] - facts[d.OPENING]).clip(4, 40)),
        np.log(facts[d.REPEATS].clip(1, 12)),
        np.log1p(facts[d.SENTENCE].clip(0, 15)),
        *block.views[d.LOW_HEAD, :, :_TRAITS].T,
    ):
        values = trait.astype(np.float32)
        yield from both_ways(values[pairs[0]], values[pairs[1]])
