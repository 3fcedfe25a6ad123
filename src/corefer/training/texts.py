"""Annotated corpora as the texts that are trained on, and the part on which training is stopped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from corefer.corpus import Corpus, Document, cut, keep_mentions
from corefer.exceptions import InputError, UsageError, counted, listing, warn
from corefer.formats import gap
from corefer.model.folder import Domain
from corefer.model.settings import Settings
from corefer.resolvers.mail.headers import ruled_in
from corefer.text.tokens import with_tokens
from corefer.training.batches import Source
from corefer.training.editions import families_of
from corefer.training.examples import Annotation, examples_of, mentions_read
from corefer.training.superseded import is_model_labelled

_ASIDE = 0.15  # of the mentions
_ENOUGH = 100  # mentions; a score on fewer says nothing
_RULE_FITS = 0.9  # of the names and addresses that the rule finds in headers


def domain_of(corpora: Sequence[Corpus], scored: Sequence[Corpus] = ()) -> Domain:
    """Whether the corpora are news or mail. This refuses those that can't train a model."""
    for corpus in (*corpora, *scored):
        if not corpus.chains:
            raise InputError(corpus.name, "it has no chains", "Name a corpus that is annotated")
    for corpus in corpora:
        held_out = {document.id for document in corpus.documents if document.split == "test"}
        if all(mention.document in held_out for mention in corpus.mentions()):
            raise InputError(
                corpus.name,
                "all of it is a test split, which is never trained on",
                "Name a train or dev part",
            )
    if all(len(chain) == 1 for corpus in corpora for chain in corpus.chains):
        raise InputError(
            corpora[0].name, "no two mentions are linked", "Name a corpus with longer chains"
        )
    if len({corpus.is_mail for corpus in (*corpora, *scored)}) > 1:
        raise UsageError("train", "it was given both articles and mail", "Train a model for each")
    return "mail" if corpora[0].is_mail else "news"


def texts_of(
    corpora: Iterable[Corpus], *, with_test: bool = False, joins: bool = True
) -> list[Corpus]:
    """What is read as one: a thread, an article or, with `joins`, the articles of a subtopic."""
    texts = []
    for number, corpus in enumerate(corpora):
        chains = (replace(chain, label=f"{number}/{chain.label}") for chain in corpus.chains)
        corpus = replace(corpus, chains=tuple(chains))  # two corpora may use one label
        documents = [with_tokens(d) for d in corpus.documents if with_test or d.split != "test"]
        is_joined = corpus.is_mail or (joins and corpus.level != "document")
        texts += cut(only(corpus, documents), "subtopic" if is_joined else "document")
    return texts


def without_test(corpus: Corpus) -> Corpus:
    return only(corpus, [document for document in corpus.documents if document.split != "test"])


def only(corpus: Corpus, documents: list[Document]) -> Corpus:
    ids = {document.id for document in documents}
    chains = keep_mentions(corpus.chains, lambda mention: mention.document in ids)
    return replace(corpus, documents=tuple(documents), chains=chains)


def train_and_dev(
    texts: list[Corpus], named: Sequence[Corpus], *, joins: bool = True
) -> tuple[list[Corpus], list[Corpus]]:
    """`named` has the corpora of `--dev`."""
    if not named:
        return set_aside(texts)
    dev = texts_of(named, joins=joins)
    if not any(text.chains for text in dev):
        raise InputError("--dev", "it has no chains outside a test split", "Name a dev corpus")
    if seen := seen_in(texts, dev):
        warn(
            f"--dev: {listing(seen)} share text with the training data, so dev scores are too high."
        )
    return texts, dev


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


def crosses_articles(corpora: Iterable[Corpus]) -> bool:
    chains = (chain for corpus in corpora if not corpus.is_mail for chain in corpus.chains)
    return any(len({mention.document for mention in chain.mentions}) > 1 for chain in chains)


def fitted_to(settings: Settings, texts: Sequence[Corpus]) -> Settings:
    """With the texts' labels, whether their chains cross articles, and how they mark headers."""
    found = {(mention.kind, mention.type) for text in texts for mention in text.mentions()}
    typed = {kind for kind, type in found if type}
    labels = {(kind, type) for kind, type in found if type or kind not in typed}
    is_marked = []
    for text in filter(lambda text: text.is_mail, texts):
        marked = {mention.span for mention in text.mentions()}
        ruled = ((d.id, tuple(part)) for d in text.documents for part in ruled_in(d).participants)
        is_marked += [span in marked for span in ruled]
    share = sum(is_marked) / (len(is_marked) + 1)
    return msgspec.structs.replace(
        settings,
        labels=tuple(sorted(labels, key=str)),
        joins_articles=crosses_articles(texts),
        header_rule=round(share, 3) if share >= _RULE_FITS else None,
    )


def source_of(texts: Sequence[Corpus], settings: Settings) -> Source:
    """An example for each passage. Whatever can't be learned from is told of.

    A corpus is taken to mark all its mentions, except for GAP.
    """
    examples, long, unlearned = [], [], 0
    crosses = settings.reads_apart and settings.schemes[0] == "strict"
    for text in texts:
        annotation = Annotation(scheme=settings.schemes[0], crosses_articles=crosses)
        if text.metadata.get("task") == gap.TASK:
            annotation = replace(annotation, mentions="none", unmarked_joins="anything")
        examples += (passages := examples_of(text, annotation, settings))
        spans = (gold.span for example in passages for gold in example.gold)
        unlearned += len({mention.span for mention in mentions_read(text, settings)})
        unlearned -= sum(span.last - span.first < settings.max_span for span in spans)
        long += [text.name] * (len(passages) > 1)
    if unlearned == sum(len({m.span for m in mentions_read(text, settings)}) for text in texts):
        raise InputError(
            "train",
            f"no mention has at most {settings.max_span} tokens",
            "Raise --max-span, or name another corpus",
        )
    if unlearned:
        warn(
            f"{counted(unlearned, 'mention')} can't be learned whole, being longer than --max-span"
            f" {settings.max_span} or having the head of a shorter one."
        )
    if long:
        warn(
            f"{listing(long)}: longer than {annotation.passage:,} tokens, and so learned in parts."
            " All the text is trained on, but not the links between the parts."
        )
    return Source(examples)
