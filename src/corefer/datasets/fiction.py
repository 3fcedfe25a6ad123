"""Invented texts, news stories and email threads, written and labelled by a language model.

In the files of `fiction_texts/`, a line `=== id` begins a document, and `{words|label}` is a
mention. Mentions nest. A label's first letter gives the type, and `+` joins the chains of a plural.
"""

from collections import defaultdict
from importlib.resources import files

from corefer.corpus import Chain, Corpus, Document, Kind, Level, Mention
from corefer.corpus.levels import group_key
from corefer.datasets.markup import unmark
from corefer.formats.conll.marks import MODEL_LABELLED
from corefer.mail import splitting
from corefer.text.tokens import tokenize

FICTION: dict[str, tuple[str, Level]] = {
    "fiction": ("everyday", "document"),
    "fiction-pronouns": ("pronouns", "document"),
    "fiction-news": ("news", "topic"),
    "fiction-reports": ("reports", "topic"),
    "fiction-mail": ("mail", "subtopic"),
}
"""The folder of each set, and the level within which its labels hold.

The first two follow GUM, but leave most singletons unmarked, and the second has rival antecedents.
The news and the longer reports, with ids `topic/story/n`, mark events too. The mail, with ids
`thread/n`, follows the seed corpus.
"""

_TYPES = {"p": "PER", "o": "ORG", "l": "LOC", "t": "TIME", "d": "DIG", "x": "OTHER", "e": "EVENT"}


def load_fiction(name: str) -> Corpus:
    folder, level = FICTION[name]
    documents = []
    mentions = defaultdict(list)
    for file in sorted((files("corefer.datasets") / "fiction_texts" / folder).iterdir(), key=str):
        for part in file.read_text(encoding="utf-8").split("\n=== ")[1:]:
            id, _, marked = part.strip().partition("\n")
            text, spans = unmark(marked)
            documents.append(document := _document(id, text, level))
            group = "/".join(filter(None, group_key(document, level)))
            for where, label in spans:
                type, _, chains = label.partition(".")
                kind: Kind = "event" if type == "e" else "entity"
                tokens = tuple(document.require_tokens().overlapping(*where))
                for chain in chains.split("+"):
                    mention = Mention(id, tokens, kind=kind, type=_TYPES[type])
                    mentions[f"{group}/{type}.{chain}"].append(mention)
    return Corpus(
        tuple(documents),
        tuple(Chain(label, tuple(found)) for label, found in mentions.items()),
        name=name,
        level=level,
        metadata={"fiction": True, "labels": MODEL_LABELLED},
    )


def _document(id: str, text: str, level: Level) -> Document:
    first, second, *_ = id.split("/")
    if level == "topic":
        return Document(id, text, topic=first, subtopic=second, tokens=tokenize(text))
    if level == "subtopic":
        message = splitting.read_message(text)
        return Document(id, text, subtopic=first, tokens=tokenize(text), message=message)
    return Document(id, text, tokens=tokenize(text))
