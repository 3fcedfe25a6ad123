"""CoNLL F1 of the linker for articles, beside that of lemma-clustered.

    python benchmarks/news_linking.py DATA dev|test|left-out|loose [--vectors CACHE] [--model DIR]

dev, test: the shipped strict model on ECB+, with gold and with predicted mentions.
left-out: a model trained without each of GVC, WEC-Eng and MEANTIME, on the one left out.
loose: NewsWCL50, in five folds of two topics.
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import corefer
from corefer.corpus import select
from corefer.corpus.selection import keep_mentions
from corefer.resolvers.learned.detection import SpanDetector
from corefer.resolvers.learned.encoder import Encoder
from corefer.resolvers.learned.hub import DEFAULT_ENCODER
from corefer.resolvers.learned.models import SHIPPED
from corefer.resolvers.learned.news import NewsLinker
from corefer.resolvers.lemma import ClusteredLemma
from corefer.resolvers.running import run_resolver
from corefer.text.heads import with_heads
from corefer.training.encoded import encode_corpus
from corefer.training.news import RECIPES, train_news_linker

PATHS = {
    "ecbplus": "ecbplus",
    "gvc": "gvc-dev",
    "wec-eng": "wec-dev",
    "meantime": "meantime",
    "gum": "gum/gum-cc-by.zip",
    "newswcl50": "newswcl50/NewsWCL50.conll",
}


class Linking:
    """The linker as a resolver, over vectors that are already there."""

    name = "linker"

    def __init__(self, folder, encoded):
        self.linker = NewsLinker(folder)
        self.vectors = {
            (d.text, d.annotated): encoded.vectors[d.id] for d in encoded.corpus.documents
        }

    def resolve(self, documents, mentions=None):
        vectors = [self.vectors[d.text, d.annotated] for d in documents]
        if mentions is None:
            found = SpanDetector(SHIPPED / "strict/detector").detect(documents, vectors)
            chains = [corefer.Chain(str(n), own) for n, own in enumerate(found) if own]
            mentions = with_heads(corefer.Corpus(documents, chains)).mentions()
        given = {document.id: [] for document in documents}
        for mention in mentions:
            given[mention.document].append(mention)
        return self.linker.link(list(map(self.linker.describe, documents, vectors, given.values())))


def report(title, resolver, corpus, level="corpus", **settings):
    responses = (run_resolver(own, corpus, level) for own in (resolver, ClusteredLemma()))
    ours, theirs = (
        corefer.score(corpus, own, level=level, **settings).conll_f1 for own in responses
    )
    print(f"{title:28} {100 * ours:.1f}   lemma-clustered {100 * theirs:.1f}", flush=True)
    return ours


def on_ecbplus(load, split, folder):
    resolver, corpus = Linking(folder, load("ecbplus")), select(load("ecbplus").corpus, split=split)
    for kind in ("event", "entity", "all"):
        report(f"ECB+ {split}, {kind}", resolver, select(corpus, kind=kind))
    response = run_resolver(resolver, corpus, "corpus", "predicted")
    for kind in ("event", "entity"):
        f1 = corefer.score(corpus, response, kind=kind, singletons="drop").conll_f1
        print(f"ECB+ {split}, {kind}, predicted mentions, singletons dropped: {100 * f1:.1f}")


def left_out(load, folder):
    parts, _, options, _ = RECIPES["strict"]
    for out in ("gvc", "wec-eng", "meantime"):
        train_news_linker([load(name) for name, _ in parts if name != out], folder, **options)
        resolver, corpus = Linking(folder, load(out)), load(out).corpus
        for kind in sorted({mention.kind for mention in corpus.mentions()}):
            report(f"{out}, {kind}", resolver, select(corpus, kind=kind))


def loose(load, folder):
    ((name, _), *others), _, options, _ = RECIPES["loose"]
    encoded = load(name)
    topics = sorted({document.topic for document in encoded.corpus.documents})

    def part(wanted):
        documents = tuple(d for d in encoded.corpus.documents if d.topic in wanted)
        ids = {document.id for document in documents}
        chains = keep_mentions(encoded.corpus.chains, lambda mention: mention.document in ids)
        return replace(encoded.corpus, documents=documents, chains=chains)

    scores = []
    for fold in range(5):
        held = topics[fold::5]
        known = replace(encoded, corpus=part(set(topics) - set(held)))
        train_news_linker([known, *(load(other) for other, _ in others)], folder, **options)
        resolver = Linking(folder, encoded)
        scores.append(report(f"fold {fold}", resolver, part(held), "subtopic", aggregate="macro"))
    print(f"NewsWCL50, mean of the folds: {100 * sum(scores) / len(scores):.1f}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=("dev", "test", "left-out", "loose"))
    parser.add_argument("--vectors", type=Path, help="a folder in which word vectors are cached")
    parser.add_argument("--model", type=Path, default=SHIPPED / "strict/linker")
    arguments = parser.parse_args()
    encoder = Encoder(DEFAULT_ENCODER)

    @cache
    def load(name):
        return encode_corpus(corefer.read(arguments.data / PATHS[name]), encoder, arguments.vectors)

    if arguments.what in ("dev", "test"):
        on_ecbplus(load, arguments.what, arguments.model)
    else:
        with tempfile.TemporaryDirectory() as folder:
            (loose if arguments.what == "loose" else left_out)(load, Path(folder))


if __name__ == "__main__":
    main()
