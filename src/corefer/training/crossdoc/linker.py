"""Training the linker for articles, from corpora to a folder."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from corefer.corpus import Document, Level
from corefer.corpus.levels import group_key, is_wider
from corefer.crossdoc.description import ENTITY, EVENT, KIND, PRONOUN, Projection
from corefer.crossdoc.weights import Weights
from corefer.exceptions import InputError
from corefer.model.reading import Vectors
from corefer.training.crossdoc.episodes import Episode, Labelled, episodes, labelled
from corefer.training.crossdoc.excerpts import excerpts
from corefer.training.crossdoc.fitting import fit_projection
from corefer.training.crossdoc.scorers import USUAL_LEVEL, best_level, fit_scorers, fit_sieve
from corefer.training.encoded import Encoded
from corefer.training.texts import without_test

_FOLDS = 5
_ALONE = 0.15  # the weight of a story that is resolved without the others
_EXCERPT = 2.0  # the weight of a few sentences, which have few pairs
_WITHIN = 0.5  # the weight of a corpus that links only within documents


@dataclass(frozen=True)
class _Part:
    """The documents of a corpus. They were linked within groups of `level`."""

    documents: list[tuple[Document, Labelled]]
    level: Level
    vectors: Mapping[str, Vectors]

    def where(self, wanted: Callable[[Document], bool]) -> "_Part":
        return replace(self, documents=[own for own in self.documents if wanted(own[0])])

    def groups(self, level: Level) -> list[list[Labelled]]:
        groups = defaultdict(list)
        for document, own in self.documents:
            groups[group_key(document, level)].append(own)
        return list(groups.values())


def train_news_linker(
    corpora: Sequence[Encoded],
    folder: Path,
    *,
    seed: int = 0,
    scope: Level = "corpus",
    breadth: int = 50,
) -> None:
    """Write what `NewsLinker` loads.

    `scope` is the widest unit within which the corpora's mentions were linked, and `breadth` the
    number of pairs that are scored for each mention. Levels are tuned on the dev splits, or else
    on every fifth story, which then joins the training.
    """
    corpora = [replace(encoded, corpus=without_test(encoded.corpus)) for encoded in corpora]
    chains = (own for encoded in corpora for own in encoded.corpus.chains)
    if all(len({mention.span for mention in own.mentions}) == 1 for own in chains):
        raise InputError(
            "train", "no two mentions are linked", "Name a train or dev part with longer chains"
        )
    projection = fit_projection(corpora)
    parts = [_part(encoded, projection, scope) for encoded in corpora]
    widest = [part for part in parts if part.level != "document"] or parts
    with_dev = [part for part in widest if {"train", "dev"} <= {x.split for x, _ in part.documents}]
    held = {id(x) for part in with_dev for x, _ in part.documents if x.split == "dev"}
    held = held or {id(document) for part in widest for document in _every_fifth(part)}
    parts = [_without_pronouns(part) for part in parts]
    knows_stories = any(is_wider(part.level, "subtopic") for part in parts)

    def fit(parts: list[_Part]) -> Weights:
        lessons = [episode for part in parts for episode in _lessons(part, projection, seed)]
        sieve = fit_sieve(lessons, seed)
        first, second = fit_scorers(lessons, sieve, breadth, seed)
        return Weights(projection, sieve, breadth, first, second, (USUAL_LEVEL,) * 2, knows_stories)

    weights = fit([part.where(lambda document: id(document) not in held) for part in parts])
    dev = [part.where(lambda document: id(document) in held) for part in parts]
    levels = _levels(
        [x for part in dev for own in part.groups(part.level) for x in episodes(own)], weights
    )
    replace(fit(parts) if held and not with_dev else weights, levels=levels).save(folder)


def _part(encoded: Encoded, projection: Projection, scope: Level) -> _Part:
    found, corpus = labelled(encoded, projection), encoded.corpus
    documents = [(x, found[x.id]) for x in corpus.documents if x.id in found]
    return _Part(
        documents, scope if is_wider(corpus.level, scope) else corpus.level, encoded.vectors
    )


def _every_fifth(part: _Part) -> list[Document]:
    """Nothing, if there are too few stories to spare one."""
    stories = [group_key(document, "subtopic") for document, _ in part.documents]
    chosen = set(list(dict.fromkeys(stories))[_FOLDS - 1 :: _FOLDS])
    return [own[0] for own, story in zip(part.documents, stories, strict=True) if story in chosen]


def _without_pronouns(part: _Part) -> _Part:
    """The network links those that have an antecedent, so the linker never meets them."""

    def rest(own: Labelled) -> Labelled:
        is_noun = own.described.facts[:, PRONOUN] == 0
        return replace(
            own, rows=np.flatnonzero(is_noun | ~np.isin(own.labels, own.labels[is_noun]))
        )

    return replace(part, documents=[(document, rest(own)) for document, own in part.documents])


def _lessons(part: _Part, projection: Projection, seed: int) -> Iterator[Episode]:
    """Users give many stories at once, a single one, or a few sentences.

    A small corpus counts for more than its size, and so do events, which are the harder kind.
    """
    size = sum(len(own.labels) for _, own in part.documents)
    weight = (size + 1) ** -0.3 * (_WITHIN if part.level == "document" else 1)
    groups, stories = part.groups(part.level), part.groups("subtopic")
    for lessons, share in (
        (chain.from_iterable(map(episodes, groups)), 1),
        (chain.from_iterable(map(episodes, stories if len(stories) > len(groups) else [])), _ALONE),
        (
            excerpts(part.documents, part.level, part.vectors, projection, size // 70, seed),
            _EXCERPT,
        ),
    ):
        for episode in lessons:
            is_events = (episode.block.facts[KIND] == EVENT).all()
            yield replace(episode, weight=weight * share * (2 if is_events else 1))


def _levels(dev: list[Episode], weights: Weights) -> tuple[float, float]:
    """Without kinds, or with only one, both levels are tuned on everything."""

    def tuned(kind: int) -> float:
        own = [episode for episode in dev if (episode.block.facts[KIND] == kind).all()] or dev
        return best_level(own, weights) if own else USUAL_LEVEL

    return tuned(EVENT), tuned(ENTITY)
