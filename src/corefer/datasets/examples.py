"""The bundled example, which is fiction, and model-labelled.

In its files, `=== topic/subtopic/document | outlet` begins a document, and `{words|label}` is a
mention. A label that starts with `!` is an event's, and `+` joins the labels of a shared span.
Above the documents, a line such as `PER: label label` gives those chains' mentions a type.
"""

import re
from collections import defaultdict
from dataclasses import replace
from importlib.resources import files

from corefer.corpus import Chain, Corpus, Document, Kind, Mention
from corefer.datasets.markup import unmark
from corefer.mail import splitting
from corefer.text.tokens import tokenize

EXAMPLES = ("example-news", "example-mail")

_TYPED = re.compile(r"^([A-Z]+): (.+)", re.MULTILINE)


def load_example(name: str) -> Corpus:
    is_mail = name == "example-mail"
    source = (files("corefer.datasets") / "example" / f"{name}.txt").read_text(encoding="utf-8")
    documents = []
    mentions = defaultdict(list)
    preface, *parts = source.split("\n=== ")
    types = {label: type for type, labels in _TYPED.findall(preface) for label in labels.split()}
    for part in parts:
        title, _, marked = part.strip().partition("\n")
        id, _, outlet = title.partition(" | ")
        topic, subtopic, _ = id.split("/")
        text, spans = unmark(marked)
        tokens = tokenize(text)
        document = Document(id, text, topic=topic, subtopic=subtopic, tokens=tokens)
        if is_mail:
            documents.append(replace(document, message=splitting.read_message(text)))
        else:
            documents.append(replace(document, metadata={"outlet": outlet}))
        for where, labels in spans:
            positions = tuple(tokens.overlapping(*where))
            for label in labels.split("+"):
                kind: Kind = "event" if "!" in label else "entity"
                mention = Mention(id, positions, kind=kind, type=types.get(label))
                mentions[f"{subtopic}/{label}" if is_mail else label.lstrip("!")].append(mention)
    return Corpus(
        tuple(documents),
        tuple(Chain(label, tuple(found)) for label, found in mentions.items()),
        name=name,
        level="subtopic" if is_mail else "corpus",
        metadata={"fiction": True, "labels": "model-labelled"},
    )
