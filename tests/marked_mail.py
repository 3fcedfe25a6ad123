"""Threads from marked text, with word vectors that need no encoder."""

import re
import zlib
from dataclasses import replace

import numpy as np

from corefer import Chain, Corpus, Document, Mention
from corefer.mail.splitting import read_message
from corefer.text.tokens import with_tokens
from corefer.training.mail.encoded import Encoded

_MARK = re.compile(r"\{([^{}|]+)(?:\|([^{}]+))?\}")


def encoded_threads(*threads, width=1536, **fields):
    """Each thread is a list of messages such as `From: {Ann Lee|a}\\n\\nCall {us|a+b}.`"""
    documents, chains = [], {}
    for number, thread in enumerate(threads):
        for marked in thread:
            text = _MARK.sub(r"\1", marked)
            id, message = f"d{len(documents)}", read_message(text)
            document = Document(id, text, subtopic=f"t{number}", message=message, **fields)
            documents.append(document := with_tokens(document))
            starts, removed = np.array(document.tokens.starts), 0
            for mark in _MARK.finditer(marked):
                start = mark.start() - removed
                removed += len(mark[0]) - len(mark[1])
                tokens = range(*np.searchsorted(starts, (start, start + len(mark[1]))))
                for label in (mark[2] or f"{id}:{start}").split("+"):
                    chains.setdefault(f"{number}/{label}", []).append(Mention(id, tuple(tokens)))
    corpus = Corpus(documents, [Chain(*chain) for chain in chains.items()], level="subtopic")
    return Encoded(corpus, {d.id: _vectors(d.words, width) for d in documents})


def _vectors(words, width):
    rows = [np.random.default_rng(zlib.crc32(w.encode())).normal(0, 0.1, width) for w in words]
    return np.array(rows, np.float16).reshape(len(words), width)


def described(linker, encoded):
    corpus = encoded.corpus
    given = {document.id: {} for document in corpus.documents}
    for mention in sorted(corpus.mentions(), key=lambda mention: mention.tokens):
        given[mention.document][mention.tokens] = mention
    return [
        linker.describe(d, encoded.vectors[d.id], list(given[d.id].values()))
        for d in corpus.documents
    ]


def linked(linker, encoded):
    return replace(encoded.corpus, chains=tuple(linker.link(described(linker, encoded))))


def partition(corpus):
    return {frozenset(mention.span for mention in chain.mentions) for chain in corpus.chains}
