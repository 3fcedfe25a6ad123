"""A few sentences from a few documents. Without these, a model misjudges short texts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from corefer.corpus import Document, Level
from corefer.corpus.levels import group_key, is_wider
from corefer.crossdoc import description as d
from corefer.model.reading import Vectors
from corefer.training.crossdoc.episodes import Episode, Labelled, episodes

_WORDS = 20  # that are kept on either side of the mentions of a sentence


def excerpts(
    documents: Sequence[tuple[Document, Labelled]],
    level: Level,
    vectors: Mapping[str, Vectors],
    projection: d.Projection,
    count: int,
    seed: int,
) -> Iterator[Episode]:
    """`count` sets of one to four documents: of one story, or of stories that look alike."""
    random = np.random.default_rng(seed)
    levels: list[Level] = [level if is_wider(own, level) else own for own in ("subtopic", "topic")]
    groups = defaultdict(list)
    for pair in documents:
        for own in set(levels):
            groups[own, group_key(pair[0], own)].append(pair)
    for _ in range(count if documents else 0):
        own = levels[int(random.integers(2))]
        group = groups[own, group_key(documents[int(random.integers(len(documents)))][0], own)]
        drawn = (group[at] for at in random.permutation(len(group))[: random.integers(1, 5)])
        yield from episodes(
            [_cut(x, whole, vectors[x.id], projection, random) for x, whole in drawn]
        )


def _cut(
    document: Document,
    whole: Labelled,
    vectors: Vectors,
    projection: d.Projection,
    random: np.random.Generator,
) -> Labelled:
    """One to three sentences that have mentions, mostly the first."""
    facts, sentences = whole.described.facts, document.require_tokens().sentences
    numbers = np.unique(facts[:, d.SENTENCE])
    first = 0 if random.random() < 0.5 else random.integers(len(numbers))
    chosen = numbers[first : first + random.integers(1, 4)]
    parts = []
    for number in chosen.tolist():
        heads, sentence = facts[facts[:, d.SENTENCE] == number, d.HEAD], sentences[number]
        parts.append(
            range(
                max(sentence.start, heads.min() - _WORDS), min(sentence.stop, heads.max() + _WORDS)
            )
        )
    place = {old: new for new, old in enumerate(at for part in parts for at in part)}
    kept = np.flatnonzero(np.isin(facts[:, d.SENTENCE], chosen))
    mentions = []
    for row in kept.tolist():
        mention = whole.described.mentions[row]
        tokens = tuple(place[at] for at in mention.tokens if at in place)
        mentions.append(replace(mention, tokens=tokens, head=place[facts[row, d.HEAD]]))
    words = ([document.words[at] for at in part] for part in parts)
    excerpt = Document.from_sentences(document.id, words)
    described = d.describe(excerpt, projection.apply(vectors[list(place)]), mentions)
    return Labelled(described, whole.labels[kept], np.flatnonzero(np.isin(kept, whole.rows)))
