"""What the shipped network is trained on, and how. None of this needs PyTorch."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from corefer.corpus import Corpus, Mention, Split, cut
from corefer.datasets.fiction import FICTION, load_fiction
from corefer.model.settings import ENTITY_TYPES, Label, Settings, coarse_type
from corefer.training.batches import Source
from corefer.training.crossdoc.examples import LinkedCorpus
from corefer.training.examples import Annotation, examples_of
from corefer.training.plans import Plan, Start
from corefer.training.texts import only

Rebuilt = Literal["full", "strict", "loose", "mail"]
Read = Callable[[str, Split | None], Corpus]
"""It is given a name in the catalogue, and the split to take, or None for all."""

_LABELS: tuple[Label, ...] = (*(("entity", type) for type in ENTITY_TYPES), ("event", "EVENT"))
_NOT_TO_BE_ADAPTED = "GUM_court_carpet"  # from the Santa Barbara Corpus, which is CC BY-ND

LICENCE = "CC-BY-SA-4.0"
START = Start(
    encoder="distilbert/distilroberta-base", revision="fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
)
SETTINGS = Settings(
    schemes=("full", "strict", "mail", "loose"),
    labels=_LABELS,
    mi=True,
    hidden=384,
    max_span=40,
    segment=512,
    link_bias=1.5,  # chosen on GUM dev
    rewording_cost=2,  # the same F1 there, with fewer wrong links
    header_rule=0.98,
)
PLAN = Plan(epochs=7, restart=6, learning_rate=7e-4, encoder_rate=8e-5, batch=600, swaps_names=True)


class Ingredient(NamedTuple):
    """A corpus, and how often each epoch goes through it, from `first_epoch`, counted from 0.

    With `holds_out`, a quarter of it is left to the linker, which thus meets unseen text too.
    """

    name: str
    split: Split | None
    passes: float
    annotation: Annotation
    first_epoch: int = 0
    holds_out: bool = False


_FICTION = Annotation(scheme="full", mentions="some")
_GAP = Annotation(scheme="full", mentions="none", unmarked_joins="anything", weight=6)
_MAIL = Annotation(scheme="mail", unmarked_joins="unmarked", passage=650)
# LitBank and MEANTIME, like ECB+, don't link a predicate to its subject.
_UNLIKE_GUM = Annotation(scheme="full", mentions="none", link_scheme="strict", passage=650)
_STRICT = Annotation(scheme="strict", unmarked_joins="unmarked")
_NEWS_FICTION = Annotation(scheme="full", mentions="none", weight=0.5, crosses_articles=True)
_GVC = Annotation(
    scheme="strict", mentions="none", unmarked_joins="anything", weight=0.3, crosses_articles=True
)
INGREDIENTS = (
    Ingredient("gum", "train", 1.34, Annotation(scheme="full")),
    Ingredient("gum-sa", "train", 1.34, Annotation(scheme="full")),
    Ingredient("fiction", None, 0.84, _FICTION),
    Ingredient("gap", "train", 0.67, _GAP),
    Ingredient("litbank", None, 0.17, replace(_UNLIKE_GUM, unmarked_joins="unmarked")),
    Ingredient("meantime", None, 0.34, replace(_UNLIKE_GUM, unmarked_joins="anything", weight=0.3)),
    Ingredient("ecbplus", "train", 1, _STRICT),
    Ingredient("email-seed", None, 0.5, _MAIL),
    Ingredient("cerec", "test", 0.34, _MAIL),  # the seed threads again, with other tokens
    Ingredient("gap", "train", 0.33, _GAP, first_epoch=3),
    Ingredient("fiction-pronouns", None, 1, replace(_FICTION, weight=2), first_epoch=3),
    Ingredient("ecbplus", "train", 4, replace(_STRICT, weight=0.3, crosses_articles=True), 6, True),
    Ingredient("fiction-news", None, 3, _NEWS_FICTION, 6, True),
    Ingredient("gvc", "dev", 2, _GVC, 6, True),
    Ingredient("email-seed", None, 1.5, _MAIL, 6),
    Ingredient("cerec", "test", 1.5, _MAIL, 6),
    Ingredient("fiction-mail", None, 2, _MAIL, 6),
    Ingredient("newswcl50", None, 2, Annotation(scheme="loose", passage=600, heads_only=True), 6),
)


class Linked(NamedTuple):
    """A corpus that a linker learns from. The other fields are as in `LinkedCorpus`."""

    name: str
    split: Split | None
    scheme: str
    weight: float = 1.0
    from_text: bool = False


_ACROSS_ARTICLES = (
    Linked("ecbplus", None, "strict", 3),
    Linked("gvc", "dev", "strict", 2),
    Linked("wec-eng", "dev", "strict"),
    Linked("meantime", None, "strict"),
    Linked("fiction-news", None, "strict"),
)
LINKERS: dict[Rebuilt, tuple[Linked, ...]] = {
    "full": (
        Linked("fiction-reports", None, "full", 3, from_text=True),
        Linked("fiction-news", None, "full", 2, from_text=True),
        *(part._replace(weight=1) for part in _ACROSS_ARTICLES[:-1]),
    ),
    "strict": (*_ACROSS_ARTICLES, Linked("ecbplus", None, "strict", 1.5, from_text=True)),
    "loose": (
        Linked("newswcl50", None, "loose"),
        Linked("newswcl50", None, "loose", from_text=True),
    ),
    "mail": (
        Linked("email-seed", None, "mail"),
        Linked("cerec", "test", "mail"),
        Linked("fiction-mail", None, "mail"),
    ),
}
"""What each scheme's linker learns from."""


def read_ingredient(read: Read, name: str, split: Split | None) -> Corpus:
    """All the seed threads are trained on, whatever their split. No other test split is."""
    corpus = load_fiction(name) if name in FICTION else read(name, split)
    documents = [replace(d, split=None) if d.message else d for d in corpus.documents]
    kept = [d for d in documents if d.id != _NOT_TO_BE_ADAPTED and d.split != "test"]
    return relabelled(only(corpus, kept))


def linked_corpus(corpus: Corpus, part: Linked) -> LinkedCorpus:
    """With the documents that taught the network its cross-document vectors."""
    seen = set()
    for ingredient in INGREDIENTS:
        if ingredient.name == part.name and ingredient.annotation.crosses_articles:
            taught = only(
                corpus, [d for d in corpus.documents if ingredient.split in (None, d.split)]
            )
            seen = {document.id for document in taught.documents} - held_out(taught)
    level = "subtopic" if part.scheme == "loose" else corpus.level
    return LinkedCorpus(corpus, part.scheme, level, seen, part.weight, part.from_text)


def relabelled(corpus: Corpus) -> Corpus:
    """With the shipped network's labels in place of its own."""
    chains = (chain.with_mentions(map(_relabelled, chain.mentions)) for chain in corpus.chains)
    return replace(corpus, chains=tuple(chains))


def _relabelled(mention: Mention) -> Mention:
    return replace(mention, type="EVENT" if mention.kind == "event" else coarse_type(mention.type))


def held_out(corpus: Corpus) -> set[str]:
    """The ids of the documents in every fourth topic or, where there is only one, subtopic."""
    groups = cut(corpus, "topic" if len({d.topic for d in corpus.documents}) > 1 else "subtopic")
    return {document.id for group in groups[3::4] for document in group.documents}


def source_of(corpus: Corpus, ingredient: Ingredient) -> Source:
    if ingredient.holds_out:
        unseen = held_out(corpus)
        corpus = only(corpus, [d for d in corpus.documents if d.id not in unseen])
    texts = cut(corpus, "subtopic" if corpus.is_mail else "document")
    examples = (e for text in texts for e in examples_of(text, ingredient.annotation, SETTINGS))
    marked = [example for example in examples if example.gold]
    return Source(marked, ingredient.passes, ingredient.first_epoch)
