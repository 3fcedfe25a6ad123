"""Training a whole model: a user's own, or a shipped one from the public corpora."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from corefer.corpus import Corpus, Split
from corefer.exceptions import InputError, UsageError
from corefer.resolvers.learned.encoder import Encoder
from corefer.resolvers.learned.hub import DEFAULT_ENCODER
from corefer.resolvers.learned.models import Domain, Manifest, Shipped, write_manifest
from corefer.training.encoded import Encoded, encode_corpus
from corefer.training.recipe import Part, Recipe

_LICENCES: dict[Shipped, str] = {
    "strict": "CC-BY-SA-4.0",
    "loose": "CC-BY-SA-4.0",
    "mail": "CC-BY-4.0",
}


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


def train_own(
    corpora: Sequence[Corpus], domain: Domain, encoder: Encoder, folder: Path, seed: int
) -> None:
    from corefer.training.detection import train_detector
    from corefer.training.mail import train_mail_linker
    from corefer.training.news import train_news_linker

    encoded = [encode_corpus(corpus, encoder) for corpus in corpora]
    train_detector(encoded, folder / "detector", seed=seed)
    train_linker = train_mail_linker if domain == "mail" else train_news_linker
    train_linker(encoded, folder / "linker", seed=seed)
    write_manifest(folder, _manifest(domain, encoder, (c.name for c in corpora), seed))


def train_shipped(
    name: Shipped,
    read: Callable[[str, Split | None], Corpus],
    encoder: Encoder,
    folder: Path,
    seed: int,
) -> None:
    """All corpora are read before the long work starts."""
    corpora = {part: read(*part) for part in parts_of(name)}
    encoded = cache(lambda part: encode_corpus(corpora[part], encoder))
    for part, train, recipe in _steps(name):
        own = [encoded(source) for source in recipe.corpora]
        own = list(map(_without_splits, own)) if recipe.ignores_splits else own
        related = {"related": list(map(encoded, recipe.related))} if recipe.related else {}
        train(own, folder / part, seed=seed, **related, **recipe.options)
    write_manifest(folder, shipped_manifest(name, encoder, seed))


def _steps(name: Shipped) -> list[tuple[str, Callable[..., None], Recipe]]:
    """Each part's folder, the function that trains it, and its recipe."""
    from corefer.training import detection, mail, news

    return [
        ("detector", detection.train_detector, detection.RECIPES[name]),
        ("linker", mail.train_mail_linker, mail.RECIPE)
        if name == "mail"
        else ("linker", news.train_news_linker, news.RECIPES[name]),
    ]


def _without_splits(encoded: Encoded) -> Encoded:
    documents = tuple(replace(document, split=None) for document in encoded.corpus.documents)
    return Encoded(replace(encoded.corpus, documents=documents), encoded.vectors)


def parts_of(name: Shipped) -> list[Part]:
    """The catalogue's corpora, each with its split, on which a shipped model is trained."""
    recipes = (recipe for *_, recipe in _steps(name))
    return list(dict.fromkeys(part for own in recipes for part in (*own.corpora, *own.related)))


def shipped_manifest(name: Shipped, encoder: Encoder, seed: int) -> Manifest:
    names = (corpus for corpus, _ in parts_of(name))
    manifest = _manifest(
        "mail" if name == "mail" else "news", encoder, names, seed, _LICENCES[name]
    )
    if encoder.name != DEFAULT_ENCODER:
        return manifest
    return msgspec.structs.replace(manifest, int8_digest=Encoder(encoder.name, int8=True).digest)


def _manifest(
    domain: Domain, encoder: Encoder, names: Iterable[str], seed: int, licence: str | None = None
) -> Manifest:
    return Manifest(
        domain=domain,
        encoder=str(Path(encoder.name).resolve()) if Path(encoder.name).is_dir() else encoder.name,
        encoder_digest=encoder.digest,
        width=encoder.width,
        trained_on=tuple(dict.fromkeys(names)),
        seed=seed,
        licence=licence,
    )
