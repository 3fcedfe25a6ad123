"""Changing a corpus so that a format can hold it. Each step counts what it changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from corefer.corpus import Chain, Corpus, Document, Level, Mention, group_key
from corefer.exceptions import InputError
from corefer.formats.building import Place
from corefer.formats.conllu.carrying import is_as_read
from corefer.formats.conllu.reader import head_finder
from corefer.formats.conllu.writer import runs_of
from corefer.formats.words import UNKNOWN
from corefer.text.heads import with_heads

Changes = Counter[str]
Step = Callable[[Corpus, Changes], Corpus]

_MOST_FILLED = 1_000_000  # tokens in one document


def at_level(corpus: Corpus, level: Level, changes: Changes) -> Corpus:
    """Cut the chains at the borders of a level. Later pieces get a suffix to their label."""
    group_of = {document.id: group_key(document, level) for document in corpus.documents}
    taken = {chain.label for chain in corpus.chains}
    chains = []
    for chain in corpus.chains:
        pieces = defaultdict(list)
        for mention in chain.mentions:
            pieces[group_of[mention.document]].append(mention)
        changes["cut_chains"] += len(pieces) > 1
        for number, mentions in enumerate(pieces.values(), 1):
            label = chain.label
            while number > 1 and label in taken:
                label += f"#{number}"
            taken.add(label)
            chains.append(replace(chain, label=label, mentions=tuple(mentions)))
    return replace(corpus, chains=tuple(chains), level=level)


def _mapped(corpus: Corpus, change: Callable[[Mention], Mention]) -> tuple[Chain, ...]:
    return tuple(chain.with_mentions(map(change, chain.mentions)) for chain in corpus.chains)


def fill_excerpts(corpus: Corpus, changes: Changes) -> Corpus:
    """Put `_` for unknown words, so that the known ones keep their sentence and number."""
    documents = []
    positions: dict[str, list[int]] = {}
    for document in corpus.documents:
        if places := document.require_tokens().places:
            sentences = list(_filled(document, places))
            whole = Document.from_sentences(document.id, sentences)
            starts = whole.require_tokens().sentence_starts
            positions[document.id] = [starts[sentence] + number for sentence, number in places]
            changes["filled_tokens"] += len(whole.words) - len(places)
            document = replace(document, text=whole.text, tokens=whole.tokens, annotated=None)
        documents.append(document)

    def moved(mention: Mention) -> Mention:
        if (new := positions.get(mention.document)) is None:
            return mention
        head = None if mention.head is None else new[mention.head]
        return replace(mention, tokens=tuple(new[n] for n in mention.tokens), head=head)

    return replace(corpus, documents=tuple(documents), chains=_mapped(corpus, moved))


def _filled(document: Document, places: tuple[Place, ...]) -> Iterator[list[str]]:
    words = dict(zip(places, document.words, strict=True))
    last = dict(sorted(places))
    if max(last) + sum(last.values()) > _MOST_FILLED:
        raise InputError(
            f"document {document.id}",
            f"its sentence and token numbers call for more than {_MOST_FILLED:,} tokens",
            "Correct the numbers, or write mention-json",
        )
    for sentence in range(max(last) + 1):
        yield [words.get((sentence, n), UNKNOWN) for n in range(last.get(sentence, 0) + 1)]


def close_gaps(corpus: Corpus, changes: Changes) -> Corpus:
    def closed(mention: Mention) -> Mention:
        if not mention.has_gaps:
            return mention
        changes["closed_gaps"] += 1
        return replace(mention, tokens=tuple(range(mention.tokens[0], mention.tokens[-1] + 1)))

    return replace(corpus, chains=_mapped(corpus, closed))


def add_heads(corpus: Corpus, changes: Changes) -> Corpus:
    """CorefUD needs a head for every mention. Carried trees go before rules. Lemmas stay."""
    if is_as_read(corpus):
        return corpus
    finder = cache(lambda id: head_finder(corpus.document(id)))

    def from_tree(m: Mention) -> Mention:
        return m if m.head is not None else replace(m, head=finder(m.document)(m))

    corpus = replace(corpus, chains=_mapped(corpus, from_tree))
    changes["found_heads"] += sum(mention.head is None for mention in corpus.mentions())
    if not changes["found_heads"]:
        return corpus
    found = dict(zip(corpus.mentions(), with_heads(corpus).mentions(), strict=True))
    return replace(corpus, chains=_mapped(corpus, lambda m: replace(m, head=found[m].head)))


def uncross_conll(corpus: Corpus, changes: Changes) -> Corpus:
    """In a CoNLL-2012 cell all brackets open first, so mentions that share a token cross."""
    return _without(corpus, changes, lambda a, b: _cross(runs_of(a)[0], runs_of(b)[0], shared=1))


def uncross_conllu(corpus: Corpus, changes: Changes) -> Corpus:
    """Parts name their chain but not their mention, so two mentions with gaps can't overlap."""

    def clash(first: Mention, second: Mention) -> bool:
        pairs = ((a, b) for a in runs_of(first) for b in runs_of(second))
        return (first.has_gaps and second.has_gaps) or any(
            _cross(a, b, shared=2) or _cross(b, a, shared=2) for a, b in pairs
        )

    return corpus if is_as_read(corpus) else _without(corpus, changes, clash)


def _cross(first: range, second: range, *, shared: int) -> bool:
    return first[0] < second[0] and second[0] + shared - 1 <= first[-1] < second[-1]


def _without(corpus: Corpus, changes: Changes, clash: Callable[[Mention, Mention], bool]) -> Corpus:
    """Leave out each mention that overlaps an earlier one of its chain and clashes with it."""
    chains = []
    for chain in corpus.chains:
        left_out = set()
        ordered = sorted(enumerate(chain.mentions), key=lambda pair: pair[1].span)
        for _, members in groupby(ordered, lambda pair: pair[1].document):
            open_: list[Mention] = []
            for number, mention in members:
                open_ = [other for other in open_ if other.tokens[-1] >= mention.tokens[0]]
                if any(clash(other, mention) for other in open_):
                    left_out.add(number)
                else:
                    open_.append(mention)
        changes["crossing_mentions"] += len(left_out)
        chains.append(
            chain.with_mentions(m for n, m in enumerate(chain.mentions) if n not in left_out)
        )
    return replace(corpus, chains=tuple(chains))
