"""Training a whole model: a user's own, or the shipped one from the public corpora."""

import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from corefer.corpus import Corpus, cut
from corefer.model.folder import LINKER, SHIPPED, Domain, Model, read_manifest, write_manifest
from corefer.model.session import Session, open_session
from corefer.training import shipped
from corefer.training.crossdoc.examples import LinkedCorpus
from corefer.training.crossdoc.linker import train_article_linker
from corefer.training.fitting import Curriculum, curriculum_of, train_model
from corefer.training.folders import new_folder
from corefer.training.mail import train_mail_linker
from corefer.training.mail.encoded import encode_corpus
from corefer.training.plans import Job
from corefer.training.texts import crosses_articles, without_test


def train_own(
    corpora: Sequence[Corpus], dev: Sequence[Corpus], domain: Domain, job: Job, output: Path
) -> None:
    """The method `default` has a linker for mail, and for chains that cross articles."""
    is_linked = job.settings.method == "default" and (domain == "mail" or crosses_articles(corpora))
    scheme = job.settings.schemes[0]
    sources = [LinkedCorpus(without_test(corpus), scheme, corpus.level) for corpus in corpora]
    found = [source._replace(from_text=True) for source in sources if domain == "news"]

    def fit(session: Session, folder: Path) -> None:
        fit_linker(session, sources + found, folder, job.plan.seed)

    trained_on = [corpus.name for corpus in (*corpora, *dev)]
    curriculum = curriculum_of(corpora, dev, domain, job)
    seen = [*(source.corpus for source in sources), *dev]
    train_model(
        curriculum, fit if is_linked else None, job, output, trained_on=trained_on, seen=seen
    )


def rebuild(name: shipped.Rebuilt, read: shipped.Read, job: Job, output: Path) -> None:
    """`full` makes the whole shipped model. Another name makes that scheme's linker alone.

    The network is the shipped one, unless the job starts from another. All corpora are read before
    the long work starts.
    """
    corpus_of = cache(lambda name, split: shipped.read_ingredient(read, name, split))
    linkers = [
        [shipped.linked_corpus(corpus_of(part.name, part.split), part) for part in parts]
        for scheme, parts in shipped.LINKERS.items()
        if name in (scheme, "full")
    ]
    linked = [source.corpus for sources in linkers for source in sources]
    domain: Domain = "mail" if name == "mail" else "news"

    def fit(session: Session, folder: Path) -> None:
        for sources in linkers:
            fit_linker(session, sources, folder, job.plan.seed)

    if job.start.model:
        with new_folder(output) as folder:
            shutil.copytree(
                SHIPPED, folder, ignore=shutil.ignore_patterns(LINKER), dirs_exist_ok=True
            )
            manifest = msgspec.structs.replace(read_manifest(SHIPPED), domain=domain)
            fit(open_session(Model(SHIPPED)), folder / LINKER)
            write_manifest(folder, manifest)
        return
    corpora = [corpus_of(part.name, part.split) for part in shipped.INGREDIENTS]
    sources = list(map(shipped.source_of, corpora, shipped.INGREDIENTS))
    texts = [text for corpus in corpora for text in cut(corpus, "document")]
    train_model(
        Curriculum(domain, job.settings, sources, texts, []),
        fit,
        job,
        output,
        trained_on=[corpus.name for corpus in (*corpora, *linked)],
        seen=[*corpora, *linked],
        licence=shipped.LICENCE,
    )


def fit_linker(session: Session, sources: Sequence[LinkedCorpus], folder: Path, seed: int) -> None:
    """Write the linker of the first source's scheme."""
    file = folder / f"{sources[0].scheme}.npz"
    if sources[0].scheme == "mail":
        train_mail_linker([encode_corpus(s.corpus, session) for s in sources], file, seed=seed)
    else:
        train_article_linker(session, sources, seed=seed).save(file)
