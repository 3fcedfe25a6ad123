"""Warnings about scores that are valid, but may not mean what the user expects."""

import numpy as np

from corefer.corpus import LEVELS, Corpus, Level
from corefer.exceptions import UsageError, counted, warn
from corefer.metrics.comparison import Comparison
from corefer.metrics.measures import Counts
from corefer.metrics.settings import Settings, SharedSpans


def caution(comparison: Comparison, settings: Settings, counts: Counts, place: str) -> None:
    """Give every warning that one scoring calls for."""
    key, response = comparison.key, comparison.response
    warn_of_repeats(place, settings.shared_spans, key=key.repeats, response=response.repeats)
    _warn_of_heads(comparison, settings, place)
    warn_of_zeros(comparison, settings, counts, place)
    if settings.singletons == "keep" and counts["muc"][:, 1].any():
        _warn_of_one_sided_singletons(comparison, settings, place)


def warn_of_zeros(comparison: Comparison, settings: Settings, counts: Counts, place: str) -> None:
    """Explain a zero that comes from the input's shape and not from wrong links."""
    if not counts["mentions"][:, 0].any():
        comparison.warn_if_empty(place, settings.match)
    if not counts["muc"][:, 1].any():
        _warn_of_no_links(comparison, settings, place)
    elif comparison.response.span.size and not counts["mentions"][:, 3].any():
        warn(f"{place}: every score is zero, because the response has only singletons to drop.")


def check_level(key: Corpus, level: Level) -> None:
    """Refuse a level whose groups the key doesn't name, or within which it links too little."""
    if cause := why_not_level(key, level):
        usable = [choice for choice in LEVELS if not why_not_level(key, choice)]
        raise UsageError(
            key.name,
            f"it can't be scored at {level} level, as {cause}",
            f"Use --level {' or '.join(usable)}",
        )


def why_not_level(key: Corpus, level: Level) -> str | None:
    """Why a key can't express a level. None if it can."""
    if level == key.level:
        return None
    if level in ("topic", "subtopic") and not any(getattr(d, level) for d in key.documents):
        return f"it names no {level}s"
    if not key.is_linked_across(level):
        return f"its chains link mentions within each {key.level} only"
    return None


def warn_of_level(corpus: Corpus, level: Level) -> None:
    warn(
        f"{corpus.name}: its chains link mentions within each {corpus.level} only,"
        f" but the score is at {level} level."
    )


def warn_of_repeats(place: str, policy: SharedSpans, *, key: int, response: int = 0) -> None:
    """Say how many mentions the default policy for shared spans leaves out."""
    if (key or response) and policy == "first":
        warn(
            f"{place}: some mentions repeat a span ({_by_side(key, response)}). Each span counts"
            " once, in the chain that starts earliest; --shared-spans changes that."
        )


def _by_side(key: int, response: int) -> str:
    return ", ".join(f"{n:,} in the {s}" for s, n in (("key", key), ("response", response)) if n)


def _warn_of_heads(comparison: Comparison, settings: Settings, place: str) -> None:
    if settings.match == "exact" or (matcher := comparison.matcher) is None:
        return
    key = len(matcher.key.headless)
    response = len(matcher.response.headless) if settings.match == "head" else 0
    if key or response:
        warn(
            f"{place}: some mentions have no head ({_by_side(key, response)}), so"
            f" --match {settings.match} uses the one that corefer's rules for English find."
        )


def _warn_of_no_links(comparison: Comparison, settings: Settings, place: str) -> None:
    where = f" at {settings.level} level" if comparison.key.sizes.max() > 1 else ""
    effect = (
        "MUC counts links and there are none, so it is zero and CoNLL F1 is at most 66.67."
        " Use B³, CEAF or LEA"
        if settings.singletons == "keep"
        else "Dropping them leaves nothing, so MUC and every other score is zero."
        " Use --singletons keep"
    )
    warn(f"{place}: every chain of the key is a singleton{where}. {effect}.")


def _warn_of_one_sided_singletons(comparison: Comparison, settings: Settings, place: str) -> None:
    key, response = comparison.settle(comparison.key, comparison.response, settings.shared_spans)
    ours, theirs = (int(np.count_nonzero(side.sizes == 1)) for side in (key, response))
    if bool(ours) == bool(theirs) or not response.span.size:
        return
    alone, other = (key, response) if ours else (response, key)
    singletons = alone.span[alone.sizes[alone.chain] == 1]
    if comparison.matcher is None and np.isin(singletons, other.span).all():
        return  # two clusterings of the same mentions: no convention is at stake
    has, lacks = ("key", "response") if ours else ("response", "key")
    warn(
        f"{place}: the {has} has {counted(ours or theirs, 'singleton')} and the {lacks} has none."
        f" If the {lacks} leaves them out by design, use --singletons drop."
    )
