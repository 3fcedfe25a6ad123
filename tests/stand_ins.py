"""Small fictional files under the names that the docs use."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from mailboxes import mbox, stored, zipped

import corefer
from corefer.datasets import dataset_names, entry_of

TEXTS = ("Ann Lee bought the mill in Leeds. She was glad.", "Ann Lee has sold her mill to Bo Diaz.")
EMAILS = [
    stored(
        f"{text}\n",
        Message_ID=f"<{n}@mill.example>",
        From="Ann Lee <ann@mill.example>",
        To="Bo Diaz <bo@mill.example>",
        Date=f"Mon, 5 Jan 2015 1{n}:00:00 +0000",
    )
    for n, text in enumerate(TEXTS)
]
RESOLVER = "def link(documents, mentions):\n    return [[mention] for mention in mentions]\n"
_MAIL_CORPORA = re.compile(r"cerec|seed|threads|mail")


@cache
def corpus(is_mail=False, edition=""):
    """The start of a bundled example, once in each split, with ids of its `edition`."""
    whole = corefer.read("example-mail" if is_mail else "example-news")
    kept = {document.id: document for document in whole.documents[:4]}
    documents, chains = [], []
    for split in ("train", "dev", "test"):
        tag = f"{edition}{split}"
        documents += [
            replace(d, id=f"{tag}{d.id}", topic=f"{tag}{d.topic}", split=split)
            for d in kept.values()
        ]
        for chain in whole.chains:
            own = [
                replace(m, document=tag + m.document) for m in chain.mentions if m.document in kept
            ]
            chains += [corefer.Chain(tag + chain.label, own)] if own else []
    return replace(whole, documents=documents, chains=chains, metadata={})


def write_corpus(path, edition=""):
    """Formats are told by content, so JSON Lines stand in for all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    given = corpus(bool(_MAIL_CORPORA.search("/".join(path.parts[-2:]))), edition)
    corefer.write(replace(given, name=path.name), path, format="corefer")


def lay_out_catalogue(folder):
    for name in dataset_names():
        for number, part in enumerate(entry_of(name).parts):
            for path in {
                folder / path for path in part.paths if not part.member or ".zip" not in path
            }:
                edition = "" if part.split is None else f"{name}{number}"
                write_corpus(path if path.suffix else path / "corpus.jsonl", edition)


def provide(word):
    """If a word of an example looks like the name of an input that isn't there, make one."""
    name = word.rpartition("=")[2].partition(":")[0]
    if not re.fullmatch(r"\w[\w./+-]{0,60}", name) or ".." in name or Path(name).exists():
        return
    if re.fullmatch(r"[A-Z_]{3,}\d?|.*\.(?:conllu?|jsonl|cerec)", name) and not re.search(
        "MAILBOX|articles", name
    ):
        write_corpus(Path(name))
    for pattern, files in {
        r"\.mbox$|MAILBOX": {"": mbox(*EMAILS)},
        r"mail.*\.zip$": {"": zipped({f"ann/inbox/{n}.": email for n, email in enumerate(EMAILS)})},
        r"^(?:maildir|mailbox|mail/|archive/|data/mail/[\w-]+)/?$": {
            "1.eml": EMAILS[0],
            "2.eml": EMAILS[1],
        },
        r"^(?:articles|news)/$": {"a.txt": TEXTS[0].encode(), "b.txt": TEXTS[1].encode()},
        r"^story\.txt$": {"": TEXTS[0].encode()},
        r"^articles\.csv$": {"": "outlet,text\nPost,{}\nStar,{}\n".format(*TEXTS).encode()},
        r"^(?:fixes|corrections)\.txt$": {"": b"merge ann@mill.example; bo@mill.example\n"},
        r"\.py$": {"": RESOLVER.encode()},
    }.items():
        if re.search(pattern, name):
            for inner, content in files.items():
                Path(name, inner).parent.mkdir(parents=True, exist_ok=True)
                Path(name, inner).write_bytes(content)
