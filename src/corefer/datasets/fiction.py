"""Invented texts in everyday genres, written and labelled by a language model, to train on.

In the files of `fiction_texts/`, `=== genre/name` begins a text, and `{words|label}` is a mention.
Mentions nest. A label holds within its text, and its first letter gives the type. Whatever is
mentioned twice is marked, by GUM's conventions, and what is mentioned once mostly is not.
"""

from collections import defaultdict
from importlib.resources import files

from corefer.corpus import Chain, Corpus, Document, Kind, Mention
from corefer.datasets.markup import unmark
from corefer.formats.conll.marks import MODEL_LABELLED
from corefer.text.tokens import tokenize

FICTION = {"fiction": "everyday", "fiction-pronouns": "pronouns"}
"""The folder of each set. The second has short texts with rival antecedents."""

_TYPES = {"p": "PER", "o": "ORG", "l": "LOC", "t": "TIME", "x": "OTHER", "e": "EVENT"}


def load_fiction(name: str) -> Corpus:
    documents = []
    mentions = defaultdict(list)
    for file in sorted(
        (files("corefer.datasets") / "fiction_texts" / FICTION[name]).iterdir(), key=str
    ):
        for part in file.read_text(encoding="utf-8").split("\n=== ")[1:]:
            id, _, marked = part.strip().partition("\n")
            text, spans = unmark(marked)
            documents.append(Document(id, text, tokens=(tokens := tokenize(text))))
            for where, label in spans:
                kind: Kind = "event" if label[0] == "e" else "entity"
                mention = Mention(
                    id, tuple(tokens.overlapping(*where)), kind=kind, type=_TYPES[label[0]]
                )
                mentions[f"{id}/{label}"].append(mention)
    return Corpus(
        tuple(documents),
        tuple(Chain(label, tuple(found)) for label, found in mentions.items()),
        name=name,
        level="document",
        metadata={"fiction": True, "labels": MODEL_LABELLED},
    )
