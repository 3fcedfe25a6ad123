"""Training a whole model: a user's own, or one of a shipped scheme from the public corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from corefer.corpus import Corpus, cut
from corefer.model.folder import Domain
from corefer.model.session import Session
from corefer.training import shipped
from corefer.training.crossdoc import train_news_linker
from corefer.training.encoded import encode_corpus
from corefer.training.fitting import Curriculum, curriculum_of, train_model
from corefer.training.mail import train_mail_linker
from corefer.training.plans import Job
from corefer.training.texts import crosses_articles, without_test


def train_own(
    corpora: Sequence[Corpus], dev: Sequence[Corpus], domain: Domain, job: Job, output: Path
) -> None:
    """The method `default` has a linker for mail, and for chains that cross articles."""
    has_linker = job.settings.method == "default" and (
        domain == "mail" or crosses_articles(corpora)
    )
    train_model(
        curriculum_of(corpora, dev, domain, job),
        partial(fit_linker, domain, corpora, {"seed": job.plan.seed}) if has_linker else None,
        job,
        output,
        trained_on=[corpus.name for corpus in (*corpora, *dev)],
    )


def rebuild(name: shipped.Rebuilt, read: shipped.Read, job: Job, output: Path) -> None:
    """All corpora are read before the long work starts."""
    recipe = shipped.RECIPES[name]
    domain: Domain = "mail" if name == "mail" else "news"
    linked = [_for_training(read(*part), domain) for part in recipe.linked]
    if name == "full":
        corpora = [shipped.read_ingredient(read, i.name, i.split) for i in shipped.INGREDIENTS]
        sources = list(map(shipped.source_of, corpora, shipped.INGREDIENTS))
        texts = [text for corpus in corpora for text in cut(corpus, "document")]
        curriculum = Curriculum(domain, job.settings, sources, texts, [])
    else:
        corpora = [shipped.relabelled(corpus) for corpus in linked[: recipe.taught]]
        curriculum = curriculum_of(corpora, [], domain, job)
    train_model(
        curriculum,
        partial(fit_linker, domain, linked, {"seed": job.plan.seed, **recipe.options}),
        job,
        output,
        trained_on=[corpus.name for corpus in (*corpora, *linked)],
        licence=shipped.LICENCE,
    )


def _for_training(corpus: Corpus, domain: Domain) -> Corpus:
    """All the seed threads are trained on, and CEREC's validation threads are the test."""
    if domain == "mail":
        return replace(corpus, documents=tuple(replace(d, split=None) for d in corpus.documents))
    return shipped.without_restricted(corpus)


def fit_linker(
    domain: Domain,
    corpora: Sequence[Corpus],
    options: Mapping[str, Any],
    session: Session,
    folder: Path,
) -> None:
    train = train_mail_linker if domain == "mail" else train_news_linker
    train([encode_corpus(without_test(corpus), session) for corpus in corpora], folder, **options)
