"""Builders that several test modules use."""

import csv
import os
import re
from dataclasses import replace
from pathlib import Path

from corefer import Chain, Corpus, Document, Mention

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("COREFER_DATA", ROOT.parent / "shared" / "data"))


def marked(id, text, **fields):
    """A document and its labelled mentions, from lines like `[Ann Lee|a] saw [us|a+b] .`"""
    sentences, labelled, position = [], [], 0
    for line in text.strip().split("\n"):
        sentences.append([])
        for phrase, labels, word in re.findall(r"\[([^|\]]+)\|([^\]]+)\]|(\S+)", line):
            words = (phrase or word).split()
            span = tuple(range(position, position := position + len(words)))
            sentences[-1] += words
            labelled += [(label, Mention(id, span)) for label in labels.split("+") if label]
    return Document.from_sentences(id, sentences, **fields), labelled


def corpus_of(*parts, **fields):
    """A corpus from results of `marked`, or from texts, which become documents d0, d1, ..."""
    parts = [marked(f"d{n}", p) if isinstance(p, str) else p for n, p in enumerate(parts)]
    mentions = {}
    for _, labelled in parts:
        for label, mention in labelled:
            mentions.setdefault(label, []).append(mention)
    chains = [Chain(label, found) for label, found in mentions.items()]
    return Corpus([document for document, _ in parts], chains, **fields)


def wordings(corpus):
    return [[corpus.text_of(mention) for mention in chain.mentions] for chain in corpus.chains]


def block(name, *rows):
    """A CoNLL block. Spaces in a row become tabs, and `~` a space."""
    lines = (row.replace(" ", "\t").replace("~", " ") for row in rows)
    return "\n".join([f"#begin document {name}", *lines, "#end document", ""])


def cells(name, *column):
    """A two-column block with these chain cells."""
    return block(name, *(f"w{n} {cell}" for n, cell in enumerate(column)))


def numbered(corpus):
    """As `run_resolver` gives it: labels from 0 in place of ids, and no word on training data."""
    chains = (replace(chain, label=str(number)) for number, chain in enumerate(corpus.chains))
    metadata = {key: value for key, value in corpus.metadata.items() if key != "seen"}
    return replace(corpus, chains=tuple(chains), metadata=metadata)


def csv_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))
