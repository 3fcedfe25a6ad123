"""Annotated mail with the network's vector of each token, from which its linker learns."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from corefer.corpus import Corpus
from corefer.model.reading import Vectors
from corefer.model.session import Session
from corefer.resolvers.mail.reading import read_message
from corefer.text.heads import with_heads
from corefer.text.tokens import with_tokens


@dataclass(frozen=True)
class Encoded:
    """The mentions have heads and lemmas. `vectors` are by document id, and zero where unread."""

    corpus: Corpus
    vectors: Mapping[str, Vectors]


def encode_corpus(corpus: Corpus, session: Session) -> Encoded:
    corpus = with_heads(replace(corpus, documents=tuple(map(with_tokens, corpus.documents))))
    marked = defaultdict(list)
    for mention in corpus.mentions():
        marked[mention.document].append(mention)
    vectors = {d.id: read_message(session, d, marked[d.id]).vectors for d in corpus.documents}
    return Encoded(corpus, vectors)
