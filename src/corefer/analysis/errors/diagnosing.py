"""Finding a response's errors, in the sides that the scorer counts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from corefer.analysis.errors.cases import CLASSES, ErrorCase, ScoredMention
from corefer.analysis.errors.lines import NO_TYPE
from corefer.analysis.errors.linkage import NONE, Linkage
from corefer.analysis.errors.results import Diagnosis
from corefer.analysis.errors.texts import Texts
from corefer.exceptions import warn
from corefer.metrics import Comparison, Scores, Settings
from corefer.metrics.measures import count
from corefer.metrics.overlap import tabulate
from corefer.metrics.scores import aggregate


def diagnose(name: str, comparison: Comparison, settings: Settings, scores: Scores) -> Diagnosis:
    """The errors of a comparison of two corpora, which has these scores in these settings."""
    key, response, origin = comparison.sides(settings)
    start, groups = comparison.start[origin], comparison.groups[settings.level]
    if settings.shared_spans == "reference":
        # The response loses its repeats, so it can't be blamed for what a copy of the key loses.
        copy = replace(comparison, response=comparison.key).sides(replace(settings, match="exact"))
        due = key.where(np.isin(key.span, np.append(copy[1].span, response.span)))
    else:
        due = key.in_order_of(start)
    linkage = Linkage.of(due, response.in_order_of(start), len(origin))
    texts = Texts(comparison, settings, linkage.key, linkage.response)
    cases = (
        *_missing_references(linkage, texts),
        *_missing_chains(linkage, texts),
        *_incorrectly_chained(linkage, texts),
        *_decomposed_chains(linkage, texts),
    )
    if cases and not texts.has_words:
        warn(f"{name}: its words and the key's are masked, so no mention counts as a pronoun.")

    def conll_f1(fixed: Linkage) -> float:
        side = fixed.response
        side = side.without_singletons() if settings.singletons == "drop" else side
        table = tabulate(key, side, groups[comparison.document[origin]], int(groups.max()) + 1)
        return aggregate(count(table), settings.aggregate, "").conll_f1

    found = {case.error for case in cases}
    return Diagnosis(
        name=name,
        scores=scores,
        cases=cases,
        gains={
            error: conll_f1(linkage.fixed(error)) - scores.conll_f1 if error in found else 0.0
            for error in CLASSES
        },
        all_fixed_f1=conll_f1(linkage.all_fixed()),
    )


def _missing_references(linkage: Linkage, texts: Texts) -> Iterator[ErrorCase]:
    for span in sorted(linkage.key.span[linkage.missing_references].tolist(), key=texts.order):
        mention, chain = texts.mention(span), int(linkage.key_chain[span])
        if mention.is_pronoun:
            parts: tuple[str, ...] = ("pronoun",)
        elif mention.is_in_header:
            parts = ("header",)
        else:
            parts = ("other", f"type:{mention.mention.type or mention.mention.kind or NO_TYPE}")
        yield ErrorCase(
            error="missing_reference",
            parts=parts,
            mentions=(mention,),
            key_chain=texts.key_chain(chain),
            response_chains=(texts.response_chain(int(linkage.home[chain])),),
        )


def _missing_chains(linkage: Linkage, texts: Texts) -> Iterator[ErrorCase]:
    for chain in map(texts.key_chain, np.flatnonzero(linkage.missing_chains).tolist()):
        yield ErrorCase(
            error="missing_chain",
            parts=(f"length:{len(chain.mentions)}",),
            mentions=chain.mentions,
            key_chain=chain,
        )


def _incorrectly_chained(linkage: Linkage, texts: Texts) -> Iterator[ErrorCase]:
    wrong, response = linkage.incorrectly_chained, linkage.response
    entries = zip(response.span[wrong].tolist(), response.chain[wrong].tolist(), strict=True)
    for span, chain in sorted(entries, key=lambda entry: texts.order(entry[0])):
        mention = texts.mention(span)
        gold, meant = int(linkage.key_chain[span]), int(linkage.stands_for[chain])
        yield ErrorCase(
            error="incorrectly_chained",
            parts=("pronoun" if mention.is_pronoun else "other", *["not_in_key"] * (gold == NONE)),
            mentions=(mention,),
            key_chain=None if gold == NONE else texts.key_chain(gold),
            response_chains=(texts.response_chain(chain),),
            stands_for=None if meant == NONE else texts.key_chain(meant),
        )


def _decomposed_chains(linkage: Linkage, texts: Texts) -> Iterator[ErrorCase]:
    """A chain breaks `within` a document if one has mentions of two pieces, and else `across`."""
    for chain in np.flatnonzero(linkage.decomposed_chains).tolist():
        pieces: dict[int, list[ScoredMention]] = defaultdict(list)
        for span in texts.key_spans(chain):
            if (piece := int(linkage.response_chain[span])) != NONE:
                pieces[piece].append(texts.mention(span))
        documents = [{mention.document.id for mention in piece} for piece in pieces.values()]
        is_within = sum(map(len, documents)) > len(set.union(*documents))
        by_size = sorted(pieces, key=lambda piece: -len(pieces[piece]))
        yield ErrorCase(
            error="decomposed_chain",
            parts=("within" if is_within else "across",),
            mentions=tuple(pieces[piece][0] for piece in by_size),
            key_chain=texts.key_chain(chain),
            response_chains=tuple(map(texts.response_chain, by_size)),
        )
