"""Comparing two corpora: from their mentions to numbered spans."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

import numpy as np

from corefer.corpus import LEVELS, Corpus, KindChoice, Level, Split, group_key, select
from corefer.exceptions import InputError, counted, warn
from corefer.metrics.arrays import Ints, renumber, value_by_id
from corefer.metrics.comparison import Comparison
from corefer.metrics.fingerprint import checksums, fingerprint
from corefer.metrics.layout import Layout, Placing, Positions
from corefer.metrics.matching import Entry, Matcher, Spans
from corefer.metrics.pairing import lay_out
from corefer.metrics.side import Side


def compare_corpora(
    key: Corpus,
    response: Corpus,
    *,
    split: Split | None = None,
    kind: KindChoice = "all",
    allow_missing: bool = False,
) -> Comparison:
    """Match up the mentions of a response with those of one split and kind of the key."""
    part = select(key, split=split)
    if not part.chains:
        raise InputError(key.name, "the key has no mentions", "Name the annotated file first")
    wanted = select(part, kind=kind)
    layout = lay_out(key, response, wanted=part, split=split, allow_missing=allow_missing)
    gold = list(_entries(wanted, layout.key))
    given = list(_entries(response, layout.response))
    known = {entry.positions for entry in gold}
    if kind != "all":
        # Many formats can't say which kind a mention is. The key then decides, where it can.
        other = {entry.positions for entry in _entries(part, layout.key)} - known
        given = [
            entry
            for entry in given
            if _is_among(entry, known)
            or entry.mention.kind == kind
            or not (entry.mention.kind or _is_among(entry, other))
        ]
    inside = [e for e in given if _is_among(e, known) or _is_annotated(layout, e.positions)]
    if outside := len(given) - len(inside):
        warn(
            f"{response.name}: left out {counted(outside, 'mention')} in text that"
            f" {key.name} doesn't annotate."
        )
    _warn_of_alignment(layout, gold, inside, response.name)
    numbers: dict[object, int] = {}
    ours, theirs = _side(gold, numbers), _side(inside, numbers)
    span = np.concatenate((ours.span, theirs.span))
    facts = np.array([(e.positions[0], len(e.positions)) for e in (*gold, *inside)], np.int64)
    start, size = (value_by_id(span, column, len(numbers)) for column in facts.T)
    # Documents are numbered as the key lists them, so that all responses have the same groups.
    listed = {document.id: number for number, document in enumerate(part.documents)}
    laid_out = np.array([listed[document.id] for document in layout.documents])
    return Comparison(
        key=ours,
        response=theirs,
        start=start,
        is_phrase=size > 1,
        document=laid_out[np.searchsorted(layout.starts, start, side="right") - 1],
        groups={level: _groups(part, level) for level in LEVELS},
        fingerprint=_fingerprint(part),
        kind=kind,
        beyond_response=frozenset(lv for lv in LEVELS if _is_beyond(layout, response.level, lv)),
        matcher=Matcher(
            Spans(part, layout.key, gold, ours.span),
            Spans(response, layout.response, inside, theirs.span),
        ),
    )


def _is_beyond(layout: Layout, reach: Level, level: Level) -> bool:
    """Whether some group of the key spans several of the units in which the response links."""
    pairs = {(group_key(ours, level), group_key(theirs, reach)) for ours, theirs in layout.partners}
    return len(pairs) > len({group for group, _ in pairs})


def _warn_of_alignment(layout: Layout, gold: list[Entry], given: list[Entry], name: str) -> None:
    if not layout.alignments:
        return
    common = sum(alignment.common for alignment in layout.alignments)
    size = sum(max(map(sum, alignment.sizes)) for alignment in layout.alignments)
    same = "the same" if common == size else f"{1000 * common // size / 10}% the same"
    unaligned = sum(not entry.is_aligned for entry in given)
    out_of_reach = sum(
        not layout.mirrored[mention.document].place(mention.tokens)[1]
        for *_, mention in gold
        if mention.document in layout.mirrored
    )
    outcome = "Every mention was aligned"
    if unaligned or out_of_reach:
        outcome = (
            f"{counted(unaligned, 'mention')} of the response and {out_of_reach:,} of the key"
            " could not be aligned; they stay in the counts and have no exact match"
        )
    warn(
        f"{name}: its tokens differ from the key's in {counted(len(layout.alignments), 'text')},"
        f" so they were aligned by characters, which are {same}. {outcome}."
    )


def _entries(corpus: Corpus, placings: Mapping[str, Placing]) -> Iterator[Entry]:
    for number, chain in enumerate(corpus.chains):
        for mention in chain.mentions:
            if (placing := placings.get(mention.document)) is not None:
                yield Entry(*placing.place(mention.tokens), number, mention)


def _is_among(entry: Entry, spans: set[Positions]) -> bool:
    return entry.is_aligned and entry.positions in spans


def _is_annotated(layout: Layout, span: Positions) -> bool:
    number = bisect_right(layout.starts, span[0]) - 1
    document = layout.documents[number]
    if document.annotated is None or document.is_excerpt:
        return True
    if document.tokens is None:
        return bool(document.annotated)
    offset = document.require_tokens().starts[span[0] - layout.starts[number]]
    return any(start <= offset < end for start, end in document.annotated)


def _side(entries: list[Entry], numbers: dict[object, int]) -> Side:
    """A mention that couldn't be aligned gets a number that no span of the key has."""
    names = (e.positions if e.is_aligned else e.mention.span for e in entries)
    span = np.fromiter((numbers.setdefault(name, len(numbers)) for name in names), np.int64)
    return Side(span, renumber(np.fromiter((e.chain for e in entries), np.int64))[0])


def _groups(key: Corpus, level: Level) -> Ints:
    numbers: dict[object, int] = {}
    keys = (group_key(document, level) for document in key.documents)
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.int64)


def _fingerprint(key: Corpus) -> str:
    where = {d.id: f"{d.topic}\t{d.subtopic}\t{d.id}" for d in key.documents}
    names = checksums(f"{where[m.document]}\t{m.kind}\t{m.tokens}" for m in key.mentions())
    sizes = [len(chain) for chain in key.chains]
    return fingerprint(names, np.repeat(np.arange(len(sizes)), sizes))
