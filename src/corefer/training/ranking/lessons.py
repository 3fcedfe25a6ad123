"""Annotated corpora as the ranker's lessons, and the part on which training is stopped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefer.corpus import Corpus, Document, Mention, cut, keep_mentions
from corefer.exceptions import InputError, counted, listing, warn
from corefer.resolvers.ranking.passages import PASSAGE, Discourse, Passage
from corefer.resolvers.ranking.settings import Settings
from corefer.text.tokens import with_tokens
from corefer.training.mail.editions import families_of
from corefer.training.superseded import is_model_labelled

_ASIDE = 0.15  # of the mentions
_ENOUGH = 100  # mentions; a score on fewer says nothing


class Gold(NamedTuple):
    mention: Mention
    chains: frozenset[str]


class Lesson(NamedTuple):
    """`gold` is by first and last token, counted from the passage's start."""

    passage: Passage
    gold: dict[tuple[int, int], Gold]


def texts_of(corpora: Iterable[Corpus], *, with_test: bool = False) -> list[Corpus]:
    """What is read as one: a thread, the articles of a subtopic, or an article."""
    texts = []
    for corpus in corpora:
        documents = [with_tokens(d) for d in corpus.documents if with_test or d.split != "test"]
        is_joined = corpus.is_mail or corpus.level != "document"
        texts += cut(_only(corpus, documents), "subtopic" if is_joined else "document")
    return texts


def _only(corpus: Corpus, documents: list[Document]) -> Corpus:
    ids = {document.id for document in documents}
    chains = keep_mentions(corpus.chains, lambda mention: mention.document in ids)
    return replace(corpus, documents=tuple(documents), chains=chains)


def set_aside(texts: Sequence[Corpus]) -> tuple[list[Corpus], list[Corpus]]:
    """Texts to train on, and dev texts: the dev split, or else a part, whatever the seed.

    Copies stay on one side. Model-labelled texts are set aside only if all are such.
    """
    is_aside = np.array([all(d.split == "dev" for d in text.documents) for text in texts])
    sizes = np.array([sum(map(len, text.chains)) for text in texts])
    if not 0 < sizes[is_aside].sum() < sizes.sum():
        is_aside[:] = False
        is_weak = np.array(list(map(is_model_labelled, texts)))
        sizes *= ~is_weak | is_weak.all()
        families = np.array(family_of_each(texts))
        for family in np.random.default_rng(0).permutation(np.unique(families[sizes > 0])):
            if sizes[more := is_aside | (families == family)].sum() <= _ASIDE * sizes.sum():
                is_aside = more
        is_aside &= sizes[is_aside].sum() >= _ENOUGH
    pairs = list(zip(texts, is_aside, strict=True))
    return [text for text, aside in pairs if not aside], [text for text, aside in pairs if aside]


def family_of_each(texts: Sequence[Corpus]) -> list[int]:
    """The same number for texts that share a document, in whatever edition."""
    families = {number: family for (number, *_), family in families_of(texts).items()}
    return [families[number] for number in range(len(texts))]


def seen_in(taught: Sequence[Corpus], others: Sequence[Corpus]) -> list[str]:
    """The names of those other texts that share a document with a taught one."""
    families = family_of_each([*taught, *others])
    known = set(families[: len(taught)])
    return [t.name for t, own in zip(others, families[len(taught) :], strict=True) if own in known]


def lessons_of(texts: Sequence[Corpus], settings: Settings) -> list[Lesson]:
    """A lesson for each passage. Whatever can't be learned from is told of."""
    lessons, long, unlearned = [], [], 0
    for text in texts:
        discourse = Discourse(text.documents, settings)
        labels, mentions = defaultdict(set), {}
        for chain in text.chains:
            for mention in chain.mentions:
                labels[span := discourse.span_of(mention)].add(chain.label)
                mentions[span] = mention
        passages = [passage for passage in discourse.passages() if passage.room.any()]
        for passage in passages:
            start, room = passage.start, passage.room
            gold = {
                (first - start, last - start): Gold(mention, frozenset(labels[first, last]))
                for (first, last), mention in mentions.items()
                if 0 <= first - start < len(room) and last - first < room[first - start]
            }
            lessons.append(Lesson(passage, gold))
            unlearned -= len(gold)
        unlearned += len(mentions)
        long += [text.name] * (len(passages) > 1)
    if not any(lesson.gold for lesson in lessons):
        raise InputError(
            "train",
            f"no mention lies within a sentence and has at most {settings.max_span} tokens",
            "Raise --max-span, or name another corpus",
        )
    if unlearned:
        warn(
            f"{counted(unlearned, 'mention')} can't be learned, being longer than --max-span"
            f" {settings.max_span} or not within one annotated sentence."
        )
    if long:
        warn(
            f"{listing(long)}: longer than {PASSAGE:,} tokens, and so learned in parts. All the"
            " text is trained on, but not the links between the parts."
        )
    return lessons
