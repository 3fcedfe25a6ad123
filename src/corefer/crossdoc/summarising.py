"""From the chains that the network found in one article to their summary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc import chain_names
from corefer.crossdoc import terms as t
from corefer.crossdoc.arrays import sparse, spread, unit
from corefer.crossdoc.summary import CHAIN, ENTITY, ENTRY, EVENT, TERM, TYPES, Bag, Summary
from corefer.model.chains import Resolved
from corefer.model.discourse import Discourse, Floats, Ints
from corefer.model.reading import Vectors
from corefer.model.settings import coarse_type
from corefer.model.spans import name_at
from corefer.model.traits import Traits
from corefer.text.capitals import Capitals
from corefer.text.lexicon import word_set
from corefer.text.names import TITLES, Name
from corefer.text.naming import is_pronoun

if TYPE_CHECKING:
    from corefer.crossdoc.arrays import Sparse

_KINDS = {"event": EVENT, "entity": ENTITY, None: 0}
_ROLES = {"PER": Bag.WHO, "ORG": Bag.WHO, "LOC": Bag.WHERE, "TIME": Bag.WHEN}
_DEFINITE, _INDEFINITE = word_set("the this that these those"), word_set("a an another some")
_NEAR, _FAR = 5, 30  # words on either side that count as nearby, and as the sentence
_NOUNS = 12  # that stand for a long chain

_Entries = tuple[NDArray[Any], Bag, NDArray[Any], Any]  # chains, bags, terms and weights


class _Words:
    """A term and flags for each word that was read. `text` has those that weren't, too."""

    def __init__(self, discourse: Discourse, text: Sequence[str]) -> None:
        self.discourse = discourse
        self.capitals = Capitals(text)
        self.terms, self.flags = self._flagged(discourse.words)
        is_all_read = len(text) == len(discourse)
        self.of_article = article_terms(
            *((self.terms, self.flags) if is_all_read else self._flagged(text))
        )

    def _flagged(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        terms, flags = np.array(list(map(t.term_and_flags, words)), np.int64).T
        for at in np.flatnonzero(flags & t.CAPITAL).tolist():
            lower = words[at].lower()
            flags[at] |= t.NAME * (
                lower not in self.capitals.lower and lower.rstrip(".") not in TITLES
            )
        return terms, flags


def article_terms(terms: Ints, flags: Ints) -> NDArray[Any]:
    """The distinct content words among some, as an array of `TERM`."""
    is_content = flags & t.CONTENT > 0
    distinct, firsts, counts = np.unique(terms[is_content], return_index=True, return_counts=True)
    return np.rec.fromarrays((distinct, flags[is_content][firsts], counts.clip(max=99)), dtype=TERM)


class _Chains:
    """Chains by their nouns, or by their pronouns where they have no other mentions.

    `chain`, `anchor`, `first` and `last` have an entry for each such noun.
    """

    def __init__(self, words: _Words, resolved: Resolved) -> None:
        discourse, spans = words.discourse, resolved.spans
        self.types = [coarse_type(resolved.mentions[chain[0]].type) for chain in resolved.chains]
        self.nouns = [
            [number for number in chain if not is_pronoun(discourse.words[spans[number].anchor])]
            for chain in resolved.chains
        ]
        self.name_of = {
            number: name
            for nouns, type in zip(self.nouns, self.types, strict=True)
            for number in nouns
            if resolved.mentions[number].kind != "event"
            and (name := name_at(discourse, spans[number], type, words.capitals))
        }
        rows = [
            (row, *spans[number])
            for row, (nouns, chain) in enumerate(zip(self.nouns, resolved.chains, strict=True))
            for number in (nouns or chain)[:_NOUNS]
        ]
        self.chain, self.anchor, self.first, self.last = np.array(rows, np.int64).reshape(-1, 4).T
        self.count = len(resolved.chains)

    def mean(self, values: Floats) -> Floats:
        """From a row for each noun to a row for each chain."""
        starts = np.flatnonzero(np.diff(self.chain, prepend=-1))
        return np.asarray(np.add.reduceat(values, starts) / np.bincount(self.chain)[:, None])


def summarise(
    text: Sequence[str], discourse: Discourse, vectors: Vectors, linked: Resolved, context: Resolved
) -> Summary:
    """A summary of the chains in `linked`, of which there must be one.

    `text` has all the article's words, and `discourse` those that were read, with their projected
    `vectors`. The entities of `context` tell who took part in an event, where and when.
    """
    words = _Words(discourse, text)
    chains = _Chains(words, linked)
    entities = chains if context is linked else _Chains(words, context)
    sentences = discourse.sentences
    opening = np.maximum(sentences.searchsorted(sentences[chains.anchor]), chains.anchor - _FAR)
    closing = np.minimum(
        sentences.searchsorted(sentences[chains.anchor], "right"), chains.anchor + _FAR
    )
    left, right = _arguments(chains, context, opening, closing)  # [chains, entities] each
    names = [
        chain_names.ranked_names(list(map(chains.name_of.get, nouns)), type)
        for nouns, type in zip(chains.nouns, chains.types, strict=True)
    ]
    named = [(context.spans[number], name) for number, name in sorted(entities.name_of.items())]
    entries = (
        *_word_entries(words, chains, opening, closing),
        *_argument_entries(words, entities, left + right),
    )
    columns = zip(*(np.broadcast_arrays(*part) for part in entries), strict=True)
    traits = chain_names.traits_of_chains(discourse, linked, chains.types, chains.name_of)
    table = _table(words, chains, linked, traits, are_kinds_guessed=context is linked)
    spellings = [t.spelling_of(discourse.words[place]) for place in table["place"].tolist()]
    return Summary(
        names,
        [sorted(of_chain.owners) for of_chain in traits],
        sorted(set(chain_names.rivals_among(discourse, named))),
        words.of_article,
        np.rec.fromarrays(list(map(np.concatenate, columns)), dtype=ENTRY),
        table,
        _traits(words, chains, linked, names, closing - opening).astype(np.float16),
        np.frombuffer(b"".join(spellings), np.uint8).reshape(chains.count, -1),
        _views(vectors, chains, entities, (opening, closing), (left, right)),
    )


def _table(
    words: _Words,
    chains: _Chains,
    linked: Resolved,
    traits: Sequence[Traits],
    are_kinds_guessed: bool,
) -> NDArray[Any]:
    """The network may take "the deal" for an event in one article, and for a thing in the next."""
    discourse, rows = words.discourse, []
    row_of = {number: row for row, chain in enumerate(linked.chains) for number in chain}
    terms = words.terms.tolist()
    for chain, nouns, type, shown in zip(
        linked.chains, chains.nouns, chains.types, traits, strict=True
    ):
        spans = [linked.spans[number] for number in nouns or chain]
        lemmas = [terms[span.anchor] for span in spans[:_NOUNS]]
        kind = _KINDS[linked.mentions[chain[0]].kind]
        antecedent, probability = linked.links[chain[0]].declined if linked.links else (-1, 0.0)
        rows.append(
            (
                not linked.were_given,
                kind == EVENT,
                0 if are_kinds_guessed and type not in ("PER", "LOC", "TIME") else kind,
                TYPES.index(type) if type in TYPES else -1,
                chain_names.sex_of_chain(discourse, [linked.spans[n] for n in chain], type),
                shown.marks,
                chain_names.country_of_chain(discourse, spans, type) if kind != EVENT else 0,
                len(chain),
                len(nouns),
                max(lemmas, key=lemmas.count),
                spans[0].anchor,
                discourse.sentences[spans[0].anchor],
                row_of.get(antecedent, -1),
                probability,
            )
        )
    return np.array(rows, CHAIN)


def _traits(
    words: _Words,
    chains: _Chains,
    linked: Resolved,
    names: Sequence[Sequence[tuple[Name, int]]],
    sentence_lengths: Ints,
) -> Floats:
    """[chains, traits]: what sort of phrase each is, whatever it is compared with."""
    spelled = words.discourse.words
    heads = [spelled[at].lower() for at in chains.anchor.tolist()]
    openers = [
        {w.lower() for w in spelled[max(at - 1, 0) : at + 1]} for at in chains.first.tolist()
    ]
    ordered, terms = np.sort(words.terms), words.terms[chains.anchor]
    of_nouns = (
        [head.endswith("s") and not head.endswith(("ss", "'s", "us", "is")) for head in heads],
        [not _DEFINITE.isdisjoint(opener) for opener in openers],
        [not _INDEFINITE.isdisjoint(opener) for opener in openers],
        words.flags[chains.anchor] & (t.NUMBER | t.DATE) > 0,
        words.flags[chains.anchor] & t.NAME > 0,
        np.log((chains.last - chains.first + 1).clip(1, 12)),
        np.log(sentence_lengths.clip(4, 40)),
        np.log((ordered.searchsorted(terms, "right") - ordered.searchsorted(terms)).clip(1, 8)),
    )
    of_chains = (
        [
            1 if linked.were_given else max(linked.mentions[n].confidence or 0 for n in chain)
            for chain in linked.chains
        ],
        [bool(ranked) for ranked in names],
        [bool(ranked) and len(ranked[0][0].parts) > 1 for ranked in names],
    )
    return np.hstack((chains.mean(np.array(of_nouns, np.float32).T), np.array(of_chains).T))


def _word_entries(
    words: _Words, chains: _Chains, opening: Ints, closing: Ints
) -> Iterator[_Entries]:
    """Words outside a mention count less with their distance from it."""
    noun, place = spread(opening, closing)
    is_content = words.flags[place] & t.CONTENT > 0
    noun, place = noun[is_content], place[is_content]
    before, after = chains.first[noun] - place, place - chains.last[noun]
    gap, flags = np.maximum(before, after), words.flags[place]
    is_inside, is_name, is_number = gap <= 0, flags & t.NAME > 0, flags & (t.NUMBER | t.DATE) > 0
    from_anchor = np.abs(place - chains.anchor[noun])
    yield chains.chain, Bag.HEADS, words.terms[chains.anchor], 1
    for bag, kept, distance in (
        (Bag.WORDS, is_inside, from_anchor / 8),
        (Bag.NAMES, is_inside & is_name, from_anchor / 8),
        (Bag.NUMBERS, is_inside & is_number, from_anchor / 8),
        (Bag.BEFORE, (before > 0) & (gap <= _NEAR), gap),
        (Bag.AFTER, (after > 0) & (gap <= _NEAR), gap),
        (Bag.SENTENCE, ~is_inside, gap / 3),
        (Bag.SENTENCE_NAMES, ~is_inside & is_name, gap / 4),
        (Bag.SENTENCE_NUMBERS, ~is_inside & is_number, gap / 4),
    ):
        yield chains.chain[noun[kept]], bag, words.terms[place[kept]], 1 / (1 + distance[kept])


def _arguments(chains: _Chains, context: Resolved, opening: Ints, closing: Ints) -> list[Sparse]:
    """How near each chain's nouns are to each entity before them in their sentence, and after them.

    A pronoun counts for its entity.
    """
    mentioned = sorted(
        (context.spans[number].anchor, row)
        for row, chain in enumerate(context.chains)
        for number in chain
        if context.mentions[number].kind != "event"
    )
    anchors, entity = np.array(mentioned, np.int64).reshape(-1, 2).T
    noun, at = spread(anchors.searchsorted(opening), anchors.searchsorted(closing))
    gap, shape = anchors[at] - chains.anchor[noun], (chains.count, len(context.chains))
    return [
        sparse(chains.chain[noun[side]], entity[at[side]], 1 / (1 + np.abs(gap[side]) / 3), shape)
        for side in (gap < 0, gap > 0)
    ]


def _argument_entries(words: _Words, entities: _Chains, nearness: Sparse) -> Iterator[_Entries]:
    """An entity is told by the heads, names and numbers of its nouns, in whatever sentence."""
    noun, place = spread(np.maximum(entities.first, entities.anchor - 3), entities.anchor + 3)
    is_within = place <= entities.last[noun]
    noun, place = noun[is_within], place[is_within]
    is_head = (place == entities.anchor[noun]) & (words.flags[place] & t.CONTENT > 0)
    kept = is_head | (words.flags[place] & (t.NAME | t.NUMBER | t.DATE) > 0)
    entity, terms = entities.chain[noun[kept]], words.terms[place[kept]]
    distinct, columns = np.unique(terms, return_inverse=True)
    weights = 1 / np.bincount(entities.chain)[entity]
    told = sparse(entity, columns, weights, (entities.count, len(distinct))).sqrt()
    roles = np.array([_ROLES.get(type or "", Bag.WHAT) for type in entities.types])
    for role in (Bag.WHO, Bag.WHERE, Bag.WHEN, Bag.WHAT):
        having = np.flatnonzero(roles == role)
        found = (nearness[:, having] @ told[having]).tocoo()
        yield found.row, role, distinct[found.col], found.data


def _views(
    vectors: Vectors,
    chains: _Chains,
    entities: _Chains,
    sentence: tuple[Ints, Ints],
    arguments: tuple[Sparse, Sparse],
) -> NDArray[np.int8]:
    """[chains, views, axes], in the order of `View`."""
    cross, low, top = (vectors[:, layer].astype(np.float32) for layer in range(3))

    def sums(starts: Ints, stops: Ints) -> Sparse:
        return sparse(*spread(starts, stops), 1, (len(starts), len(vectors)))

    span = sums(
        np.maximum(chains.first, chains.anchor - 8), np.minimum(chains.last, chains.anchor + 8) + 1
    )
    nearby = sums(
        np.maximum(chains.first - _NEAR, sentence[0]),
        np.minimum(chains.last + _NEAR + 1, sentence[1]),
    )
    heads = (layer[chains.anchor] for layer in (cross, low, top))
    of_nouns = *heads, span @ low, span @ top, nearby @ top, sums(*sentence) @ top
    of_entities = unit(entities.mean(cross[entities.anchor])) if entities.count else cross[:0]
    views = (
        *(chains.mean(unit(view)) for view in of_nouns),
        *(side.power(3) @ of_entities for side in arguments),
    )
    rounded = (view * (127 / np.abs(view).max(1, keepdims=True).clip(1e-6)) for view in views)
    return np.stack([np.rint(view).astype(np.int8) for view in rounded], 1)
