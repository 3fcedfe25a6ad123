"""Training the linker for articles, from corpora to a scorer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from corefer.corpus import Level
from corefer.corpus.levels import group_key, is_wider
from corefer.crossdoc.pair_scorer import PairScorer
from corefer.crossdoc.projection import Projection
from corefer.exceptions import InputError
from corefer.model.session import Session
from corefer.training.crossdoc import examples as e
from corefer.training.crossdoc.fitting import fit_projection
from corefer.training.crossdoc.scorers import best_thresholds, fit_coarse, fit_perceptrons

_BREADTH, _LOOSE_BREADTH = 50, 200  # pairs that are scored for each chain
_FOLDS = 4
_ALONE = 0.15  # the weight of a story that is resolved without the others
_FEW = 2.0  # the weight of a few articles, which have few pairs
_SENTENCES = 12.0  # the weight of a few single sentences, which have fewer still
_SEEN = 0.5  # the weight of a text that the network was trained on
_HEADS = 20_000  # mentions whose vectors give the principal axes

Material = list[tuple[e.LinkedCorpus, list[e.Article]]]


def train_article_linker(
    session: Session, sources: Sequence[e.LinkedCorpus], *, seed: int = 0
) -> PairScorer:
    """The scorer for the first source's scheme. No source may have a test split."""
    chains = (linked for source in sources for linked in source.corpus.chains)
    if all(len({mention.span for mention in linked.mentions}) == 1 for linked in chains):
        raise InputError(
            "train", "no two mentions are linked", "Name a train or dev part with longer chains"
        )
    read = [list(e.read_articles(session, source)) for source in sources]
    projection = projection_for(session, list(chain.from_iterable(read)))
    material = [
        (source, [e.summarised(session, article, projection) for article in articles])
        for source, articles in zip(sources, read, strict=True)
    ]
    return fit_scorer(material, projection, seed)


def projection_for(session: Session, articles: Sequence[e.ReadArticle]) -> Projection:
    heads = np.concatenate(
        [
            article.reading.vectors[[span.anchor for span in article.linked.spans]]
            for article in articles
            if article.reading.vectors is not None
        ]
    )
    return fit_projection(
        *e.split_vectors(heads[:: 1 + len(heads) // _HEADS].astype(np.float32), session)
    )


def fit_scorer(material: Material, projection: Projection, seed: int) -> PairScorer:
    """Thresholds are tuned on held-out articles of the scheme, which then join the training."""
    scheme = material[0][0].scheme
    breadth = _LOOSE_BREADTH if scheme == "loose" else _BREADTH
    knows_stories = any(is_wider(source.level, "subtopic") for source, _ in material)

    def fit(taught: Material) -> PairScorer:
        examples = [example for part in taught for example in _examples(*part, seed)]
        coarse = fit_coarse(examples, seed)
        first, second = fit_perceptrons(examples, coarse, breadth, seed)
        return PairScorer(
            projection, coarse, breadth, first, second, np.zeros((2, 2), np.float32), knows_stories
        )

    held = [(s, _held_out(s, articles)) for s, articles in material if s.scheme == scheme]
    texts = {article.document.text for _, articles in held for article in articles}
    if all(article.document.text in texts for article in material[0][1]):  # they are all copies
        held, texts = [], set()
    scorer = fit([(s, [a for a in every if a.document.text not in texts]) for s, every in material])
    blocks = [block for s, articles in held for block in _blocks(s, articles, s.level)]
    return replace(fit(material) if texts else scorer, thresholds=best_thresholds(blocks, scorer))


def _held_out(source: e.LinkedCorpus, articles: Sequence[e.Article]) -> list[e.Article]:
    """The dev split, or else some stories that the network didn't see. Few stories spare none."""
    if {"train", "dev"} <= {article.document.split for article in articles}:
        return [article for article in articles if article.document.split == "dev"]
    unseen = [article for article in articles if article.document.id not in source.seen]
    stories = _groups(unseen or articles, "subtopic")
    every = 2 if 0 < len(unseen) < len(articles) else _FOLDS
    return list(chain.from_iterable(stories[every - 1 :: every]))


def _groups(articles: Sequence[e.Article], level: Level) -> list[list[e.Article]]:
    groups = defaultdict(list)
    for article in articles:
        groups[group_key(article.document, level)].append(article)
    return list(groups.values())


def _blocks(
    source: e.LinkedCorpus, articles: Sequence[e.Article], level: Level
) -> Iterator[e.LabelledBlock]:
    return (
        block for group in _groups(articles, level) for block in e.labelled_blocks(group, source)
    )


def _examples(
    source: e.LinkedCorpus, articles: Sequence[e.Article], seed: int
) -> Iterator[e.LabelledBlock]:
    """Users give many stories at once, a single one, or a few short texts.

    A small corpus counts for more than its size, and so do events, which are the harder kind.
    """
    size = sum(len(article.labels) for article in articles)
    for was_seen in (False, True):
        if not (part := [a for a in articles if (a.document.id in source.seen) == was_seen]):
            continue
        has_stories = len(_groups(part, "subtopic")) > len(_groups(part, source.level))
        for blocks, share in (
            (_blocks(source, part, source.level), 1),
            (_blocks(source, part if has_stories else [], "subtopic"), _ALONE),
            (_few_at_a_time(source, part, seed), _FEW),
            (_single_sentences(source, part, seed), _SENTENCES),
        ):
            for example in blocks:
                events = 1 + example.block.chains["is_event"].all()
                weight = (size + 1) ** -0.3 * share * events * (_SEEN if was_seen else 1)
                weight *= source.weight
                yield example._replace(weight=weight)


def _few_at_a_time(
    source: e.LinkedCorpus, articles: Sequence[e.Article], seed: int
) -> Iterator[e.LabelledBlock]:
    """Sets of one to four excerpts: of one story, of stories that look alike, or of any."""
    random = np.random.default_rng(seed)
    levels: list[Level] = ["subtopic", "subtopic", "topic", "corpus"]
    groups = [
        _groups(articles, source.level if is_wider(at, source.level) else at) for at in levels
    ]
    for _ in range(min(len(articles) // 3, sum(len(a.labels) for a in articles) // 30)):
        choices = groups[random.integers(len(groups))]
        group = choices[random.integers(len(choices))]
        drawn = (group[at] for at in random.permutation(len(group))[: random.integers(1, 5)])
        yield from e.labelled_blocks([a._replace(summary=a.excerpt) for a in drawn], source)


def _single_sentences(
    source: e.LinkedCorpus, articles: Sequence[e.Article], seed: int
) -> Iterator[e.LabelledBlock]:
    """Two or three, of different articles. Among so few words, a likeness alone proves little."""
    random = np.random.default_rng(seed)
    having = [article for article in articles if article.sentences]
    levels: list[Level] = ["subtopic", "topic", "topic", "corpus"]
    groups = [_groups(having, level) for level in levels]
    for _ in range(5 * len(having)):
        choices = groups[random.integers(len(groups))]
        group = choices[random.integers(len(choices))]
        drawn = (
            group[at].sentences for at in random.permutation(len(group))[: random.integers(2, 4)]
        )
        chosen = (sentences[int(len(sentences) * random.random() ** 2)] for sentences in drawn)
        yield from e.labelled_blocks([s._replace(summary=s.excerpt) for s in chosen], source)
