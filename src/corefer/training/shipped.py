"""What the shipped network is trained on, and how. None of this needs PyTorch."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from corefer.corpus import Corpus, Mention, Split, cut
from corefer.datasets.fiction import FICTION, load_fiction
from corefer.model.settings import Label, Settings
from corefer.text.lexicon import word_set
from corefer.training.batches import Source
from corefer.training.examples import Annotation, examples_of
from corefer.training.plans import Plan, Start
from corefer.training.texts import only

Rebuilt = Literal["full", "strict", "loose", "mail"]
Read = Callable[[str, Split | None], Corpus]
"""It is given a name in the catalogue, and the split to take, or None for all."""

_ENTITY_TYPES = {
    "PER": word_set("PER person HUMAN_PART_PER HUMAN_PART_GENERIC"),
    "ORG": word_set("ORG organization HUMAN_PART_ORG HUMAN_PART_MET"),
    "LOC": word_set("LOC place LOC_GEO LOC_FAC LOC_OTHER HUMAN_PART_GPE"),
    "TIME": word_set("TIME time TIME_DATE TIME_OF_THE_DAY TIME_DURATION TIME_REPETITION"),
    "DIG": word_set("DIG"),
    "OTHER": word_set(
        """
        OTHER abstract object substance animal plant NON_HUMAN_PART NON_HUMAN_PART_GENERIC
        HUMAN_PART_VEH PRO FIN
        """
    ),
}
_LABELS: tuple[Label, ...] = (*(("entity", type) for type in _ENTITY_TYPES), ("event", "EVENT"))
_NOT_TO_BE_ADAPTED = "GUM_court_carpet"  # from the Santa Barbara Corpus, which is CC BY-ND

LICENCE = "CC-BY-SA-4.0"
START = Start(
    encoder="distilbert/distilroberta-base", revision="fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
)
SETTINGS = Settings(
    schemes=("full", "strict", "mail"),
    labels=_LABELS,
    mi=True,
    hidden=384,
    max_span=40,
    segment=512,
    link_bias=1.5,  # chosen on GUM dev
)
PLAN = Plan(epochs=6, learning_rate=7e-4, encoder_rate=8e-5, batch=600, swaps_names=True)


class Ingredient(NamedTuple):
    """A corpus, and how often each epoch goes through it, from `first_epoch`, counted from 0."""

    name: str
    split: Split | None
    passes: float
    annotation: Annotation
    first_epoch: int = 0


_FICTION = Annotation(scheme="full", mentions="some")
_GAP = Annotation(scheme="full", mentions="none", unmarked_joins="anything", weight=6)
_MAIL = Annotation(scheme="mail", unmarked_joins="unmarked", passage=650)
# LitBank and MEANTIME, like ECB+, don't link a predicate to its subject.
_UNLIKE_GUM = Annotation(scheme="full", mentions="none", link_scheme="strict", passage=650)
INGREDIENTS = (
    Ingredient("gum", "train", 1.34, Annotation(scheme="full")),
    Ingredient("gum-sa", "train", 1.34, Annotation(scheme="full")),
    Ingredient("fiction", None, 0.84, _FICTION),
    Ingredient("gap", "train", 0.67, _GAP),
    Ingredient("litbank", None, 0.17, replace(_UNLIKE_GUM, unmarked_joins="unmarked")),
    Ingredient("meantime", None, 0.34, replace(_UNLIKE_GUM, unmarked_joins="anything", weight=0.3)),
    Ingredient("ecbplus", "train", 1, Annotation(scheme="strict", unmarked_joins="unmarked")),
    Ingredient("email-seed", None, 0.5, _MAIL),
    Ingredient("cerec", "test", 0.34, _MAIL),  # the seed threads again, with other tokens
    Ingredient("gap", "train", 0.33, _GAP, first_epoch=3),
    Ingredient("fiction-pronouns", None, 1, replace(_FICTION, weight=2), first_epoch=3),
)


class Recipe(NamedTuple):
    """The corpora and splits that a linker learns from, and the `options` of its trainer.

    Except in `full`, the shipped network is first fine-tuned on the first `taught` of them.
    """

    linked: tuple[tuple[str, Split | None], ...]
    taught: int = 1
    options: Mapping[str, Any] = {}


_NEWS = Recipe(
    (("ecbplus", None), ("gvc", "dev"), ("wec-eng", "dev"), ("meantime", None), ("gum", "train"))
)
RECIPES: dict[Rebuilt, Recipe] = {
    "full": _NEWS,
    "strict": _NEWS,
    "loose": Recipe((("newswcl50", None),), options={"scope": "subtopic", "breadth": 200}),
    "mail": Recipe((("email-seed", None), ("cerec", "test")), taught=2),
}


def read_ingredient(read: Read, name: str, split: Split | None) -> Corpus:
    return relabelled(
        without_restricted(load_fiction(name) if name in FICTION else read(name, split))
    )


def without_restricted(corpus: Corpus) -> Corpus:
    return only(corpus, [d for d in corpus.documents if d.id != _NOT_TO_BE_ADAPTED])


def relabelled(corpus: Corpus) -> Corpus:
    """With the shipped network's labels in place of its own."""
    chains = (chain.with_mentions(map(_relabelled, chain.mentions)) for chain in corpus.chains)
    return replace(corpus, chains=tuple(chains))


def _relabelled(mention: Mention) -> Mention:
    if mention.kind == "event":
        return replace(mention, type="EVENT")
    types = (type for type, names in _ENTITY_TYPES.items() if mention.type in names)
    return replace(mention, type=next(types, None))


def source_of(corpus: Corpus, ingredient: Ingredient) -> Source:
    texts = cut(corpus, "subtopic" if corpus.is_mail else "document")
    examples = (e for text in texts for e in examples_of(text, ingredient.annotation, SETTINGS))
    marked = [example for example in examples if example.gold]
    return Source(marked, ingredient.passes, ingredient.first_epoch)
