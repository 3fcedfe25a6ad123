"""Annotated articles as the linker will meet them: summaries of the network's chains, labelled."""

from collections import Counter, defaultdict
from collections.abc import Collection as Ids
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from corefer.corpus import Corpus, Document, Level, Mention
from corefer.crossdoc.block import Block
from corefer.crossdoc.collection import Collection
from corefer.crossdoc.linker import linkable
from corefer.crossdoc.projection import Projection
from corefer.crossdoc.summarising import summarise
from corefer.crossdoc.summary import pack
from corefer.model.anchors import spans_of
from corefer.model.chains import Resolved
from corefer.model.discourse import Floats, Ints, discourse_of
from corefer.model.reading import Reading, read
from corefer.model.session import Session
from corefer.resolvers.articles import chains_and_context
from corefer.text.heads import with_heads
from corefer.text.tokens import with_tokens

_SENTENCES, _SHORT = 4, 22  # of an article that are read alone, and their most tokens

_Marked = Sequence[tuple[Mention, int]]


class LinkedCorpus(NamedTuple):
    """A corpus whose mentions were linked within groups of `level`, and the scheme that it teaches.

    With `from_text` the network finds the mentions, and an unmarked one corefers with nothing.
    `seen` has the ids of the documents that taught the network its cross-document vectors.
    """

    corpus: Corpus
    scheme: str
    level: Level
    seen: Ids[str] = ()
    weight: float = 1.0
    from_text: bool = False


class ReadArticle(NamedTuple):
    """`reading.vectors` has the encoder's, then the cross vectors. `labels` are gold chains.

    `sentences` has some of its sentences, each read as a text of its own.
    """

    document: Document
    reading: Reading
    linked: Resolved
    context: Resolved
    labels: Ints
    sentences: Sequence["ReadArticle"] = ()


class Article(NamedTuple):
    """`excerpt` is the summary as if the article had only the sentences that were read."""

    document: Document
    summary: bytes
    excerpt: bytes
    labels: Ints
    sentences: Sequence["Article"] = ()


class LabelledBlock(NamedTuple):
    block: Block
    labels: Ints
    weight: float = 1.0


def read_articles(session: Session, source: LinkedCorpus) -> Iterator[ReadArticle]:
    """Those that have mentions. A span in several chains counts for the first."""
    corpus = source.corpus
    corpus = with_heads(replace(corpus, documents=tuple(map(with_tokens, corpus.documents))))
    gold: dict[str, dict[tuple[int, ...], tuple[Mention, int]]] = defaultdict(dict)
    for label, chain in enumerate(corpus.chains):
        for mention in chain.mentions:
            gold[mention.document].setdefault(mention.tokens, (replace(mention, type=None), label))
    unused = count(len(corpus.chains))
    for document in (document for document in corpus.documents if document.id in gold):
        marked = [pair for _, pair in sorted(gold[document.id].items())]
        whole = _read_article(session, source, document, marked, unused)
        cut = _sentences(document, marked) if source.scheme == "full" else ()
        sentences = [_read_article(session, source, *sentence, unused) for sentence in cut]
        if len(whole.labels):
            yield whole._replace(sentences=[read for read in sentences if len(read.labels)])


def _sentences(document: Document, marked: _Marked) -> Iterator[tuple[Document, _Marked]]:
    """The first short ones that have a mention. Users try a resolver on a sentence or two."""
    tokens = document.require_tokens()
    numbers = dict.fromkeys(tokens.sentence_of(mention.tokens[0]) for mention, _ in marked)
    short = (tokens.sentences[n] for n in numbers if len(tokens.sentences[n]) <= _SHORT)
    for sentence in islice(short, _SENTENCES):
        where = tokens.starts[sentence[0]], tokens.ends[sentence[-1]]
        within = [(m, label) for m, label in marked if {*m.tokens} <= {*sentence}]
        if within:
            yield replace(document, annotated=(where,)), within


def _read_article(
    session: Session, source: LinkedCorpus, document: Document, gold: _Marked, unused: Iterator[int]
) -> ReadArticle:
    """A chain has the label of most of its marked mentions, or else the next `unused` one."""
    mentions, labels = zip(*gold, strict=True)
    discourse = discourse_of([document], mentions)
    reading = read(session, discourse, lambda *both: np.hstack(both).astype(np.float16))
    given = None if source.from_text else mentions
    linked, context = chains_and_context(session, reading, document, source.scheme, given)
    marked = list(zip(spans_of(discourse, [document], mentions), labels, strict=True))
    by_anchor = {span.anchor: label for span, label in marked}
    by_edges = {span[1:]: label for span, label in marked}
    found = []
    for numbers in linked.chains:
        spans = (linked.spans[number] for number in numbers)
        votes = Counter(by_edges.get(s[1:], by_anchor.get(s.anchor, -1)) for s in spans)
        del votes[-1]
        found.append(votes.most_common(1)[0][0] if votes else next(unused))
    return ReadArticle(document, reading, linked, context, np.array(found))


def split_vectors(vectors: Floats, session: Session) -> list[Floats]:
    """Rows of `ReadArticle.reading.vectors` as the encoder's vectors and the cross vectors."""
    return np.split(vectors.astype(np.float32), [-session.settings.cross_width], 1)


def summarised(session: Session, article: ReadArticle, projection: Projection) -> Article:
    document, (discourse, *_, vectors), linked, context, labels, sentences = article
    assert vectors is not None
    projected = projection(*split_vectors(vectors.astype(np.float32), session))
    whole = excerpt = pack(summarise(document.words, discourse, projected, linked, context))
    if len(discourse) < len(document.words):
        excerpt = pack(summarise(discourse.words, discourse, projected, linked, context))
    return Article(
        document, whole, excerpt, labels, [summarised(session, s, projection) for s in sentences]
    )


def labelled_blocks(articles: Sequence[Article], source: LinkedCorpus) -> Iterator[LabelledBlock]:
    """The articles are resolved together. All or none of them must be `seen`."""
    collection = Collection([article.summary for article in articles])
    labels = np.concatenate([article.labels for article in articles])
    was_seen = articles[0].document.id in source.seen
    for chains in collection.blocks(linkable(collection), collection.neighbours):
        if len(chains) > 1:
            yield LabelledBlock(collection.block(chains, source.scheme, was_seen), labels[chains])
