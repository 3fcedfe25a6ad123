"""What a corpus's content says about how it was annotated, where its file doesn't."""

from collections import Counter, defaultdict

from corefer.corpus import Corpus, Level, group_key
from corefer.text.lexicon import STOP_WORDS

_MANY_SUBTOPICS = 10
_SHARE_OF_NAMESAKES = 0.15  # NewsWCL50 has over 0.2, and each split of ECB+ under 0.1


def groups_are_chains(corpus: Corpus) -> bool:
    """Whether the subtopics were made from the gold chains, as in uCDCR's edition of WEC-Eng."""
    if corpus.is_mail or not all(document.subtopic for document in corpus.documents):
        return False
    chains_in = Counter(
        group
        for chain in corpus.chains
        for group in {group_key(corpus.document(m.document), "subtopic") for m in chain.mentions}
    )
    fewest = 2 if all(document.is_excerpt for document in corpus.documents) else _MANY_SUBTOPICS
    return len(chains_in) >= fewest and list(chains_in.values()).count(1) > 0.9 * len(chains_in)


def annotated_level(corpus: Corpus) -> Level:
    """The level within which the annotators looked for links.

    It is `topic` where no chain leaves its topic, although many of the mentions are in chains
    that have a namesake in another topic. NewsWCL50 has a chain "Trump" in each of its topics.
    """
    if corpus.level != "corpus":
        return corpus.level
    sizes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for chain in corpus.chains:
        topic, *others = {corpus.document(mention.document).topic for mention in chain.mentions}
        if others:
            return corpus.level
        wordings = (corpus.text_of(m) for m in chain.mentions if m.kind != "event")
        names = Counter(w for w in wordings if w[:1].isupper() and w.lower() not in STOP_WORDS)
        for name, uses in names.most_common(1):
            if uses > 1:
                sizes[name][topic] += len(chain)
    namesakes = sum(by_topic.total() for by_topic in sizes.values() if len(by_topic) > 1)
    is_by_topic = namesakes > _SHARE_OF_NAMESAKES * sum(map(len, corpus.chains))
    return "topic" if is_by_topic else corpus.level
