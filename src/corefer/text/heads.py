"""Giving every mention a head and a lemma."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Literal

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import UsageError, check_choice
from corefer.text.head_rules import find_head
from corefer.text.lexicon import STOP_WORDS, lemma_of, verb_lemma_of

HeadFinder = Literal["rules", "spacy"]

_PIPELINE = "en_core_web_sm"
_Found = Iterable[tuple[int, str]]


def with_heads(corpus: Corpus, heads: HeadFinder = "rules") -> Corpus:
    """Fill in the heads and lemmas that a corpus lacks. Those that it has are kept."""
    check_choice("heads", heads, HeadFinder)
    lacking = list(dict.fromkeys(m for m in corpus.mentions() if m.head is None or m.lemma is None))
    if not lacking:
        return corpus
    find: Callable[[Corpus, list[Mention]], _Found] = _by_rules if heads == "rules" else _by_spacy
    done = {
        mention: replace(mention, head=head, lemma=mention.lemma or lemma)
        for mention, (head, lemma) in zip(lacking, find(corpus, lacking), strict=True)
    }
    chains = (
        chain.with_mentions(done.get(m, m) for m in chain.mentions) for chain in corpus.chains
    )
    return replace(corpus, chains=tuple(chains))


def with_rule_head(document: Document, mention: Mention) -> Mention:
    """One mention, with the head and lemma that it lacked."""
    if mention.head is not None and mention.lemma is not None:
        return mention
    head, lemma = _by_rule(document, mention)
    return replace(mention, head=head, lemma=mention.lemma or lemma)


def with_rule_heads(chain: Chain, documents_by_id: Mapping[str, Document]) -> Chain:
    """`with_rule_head` for each of a chain's mentions."""
    return chain.with_mentions(
        with_rule_head(documents_by_id[mention.document], mention) for mention in chain.mentions
    )


def _by_rules(corpus: Corpus, mentions: list[Mention]) -> _Found:
    return (_by_rule(corpus.document(mention.document), mention) for mention in mentions)


def _by_rule(document: Document, mention: Mention) -> tuple[int, str]:
    head, words, first = mention.head, document.words, mention.tokens[0]
    if head is None:
        before = words[first - 1] if first and not document.is_excerpt else ""
        phrase = [words[position] for position in mention.tokens]
        head = mention.tokens[find_head(phrase, mention.kind, before)]
    word = words[head]
    if mention.kind == "event":
        return head, verb_lemma_of(word)
    tokens = document.require_tokens()
    is_first = head == tokens.sentence_starts[tokens.sentence_of(head)]
    is_name = word[:1].isupper() and not is_first and word.lower() not in STOP_WORDS
    return head, word if is_name else lemma_of(word)


def _by_spacy(corpus: Corpus, mentions: list[Mention]) -> _Found:
    """Parse each sentence that has a mention. The head is the token nearest to the root."""
    import spacy
    from spacy.tokens import Doc

    try:
        pipeline = spacy.load(_PIPELINE, exclude=["ner"])
    except OSError:
        raise UsageError(
            "--heads spacy",
            f"the pipeline {_PIPELINE} is not installed",
            f"Run `python -m spacy download {_PIPELINE}`, or leave out --heads",
        ) from None

    def context(mention: Mention) -> tuple[str, int, int]:
        tokens = corpus.document(mention.document).require_tokens()
        bounds = (*tokens.sentence_starts, len(tokens))
        first, last = (tokens.sentence_of(mention.tokens[end]) for end in (0, -1))
        return mention.document, bounds[first], bounds[last + 1]

    def words(document: str, start: int, end: int) -> list[str]:
        # The unified format writes a line break as the two characters \n.
        given = corpus.document(document).words[start:end]
        return [word.replace("\\n", "\n") or " " for word in given]

    contexts = list(map(context, mentions))
    distinct = list(dict.fromkeys(contexts))
    unparsed = (Doc(pipeline.vocab, words=words(*where)) for where in distinct)
    parses = dict(zip(distinct, pipeline.pipe(unparsed), strict=True))
    for mention, where in zip(mentions, contexts, strict=True):
        positions = mention.tokens if mention.head is None else (mention.head,)
        head = min(
            (parses[where][position - where[1]] for position in positions),
            key=lambda token: (token.is_punct or token.is_space, len(list(token.ancestors))),
        )
        yield where[1] + head.i, head.lemma_
