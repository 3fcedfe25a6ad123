"""From the scorer's numbered spans and chains back to mentions in their documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise

from corefer.analysis.errors.cases import ScoredChain, ScoredMention
from corefer.corpus import Corpus, Document, Mention, select
from corefer.metrics import Comparison, Settings
from corefer.metrics.layout import Paired
from corefer.metrics.matching import Entry, Spans
from corefer.metrics.side import Side

_SAMPLE = 5000  # tokens, to tell whether a corpus masks its words


class _Text:
    """One side's mentions by span, and the way from the scorer's positions to its tokens."""

    def __init__(self, spans: Spans, chains: Corpus) -> None:
        self.spans, self.chains = spans, chains.chains
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        for number, entry in zip(spans.numbers.tolist(), spans.entries, strict=True):
            self.entries[number].append(entry)

    @cached_property
    def has_words(self) -> bool:
        """Whether the corpus has real text. Keys often hold a placeholder for each word."""
        written = (d for d in self.spans.corpus.documents if d.tokens)
        words = list(islice((word for d in written for word in d.words), _SAMPLE))
        return len(words) < 4 or 2 * sum(a == b for a, b in pairwise(words)) < len(words)

    @property
    def has_context(self) -> bool:
        return self.has_words and not any(d.is_excerpt for d in self.spans.corpus.documents)

    @cached_property
    def _documents(self) -> dict[int, tuple[Document, Paired]]:
        documents: dict[int, tuple[Document, Paired]] = {}
        for id, placing in self.spans.placings.items():
            if isinstance(placing, Paired) and (document := self.spans.corpus.document(id)).tokens:
                documents |= dict.fromkeys(placing.positions, (document, placing))
        return documents

    def holding(self, entry: Entry) -> tuple[Document, Mention] | None:
        """The other side's mention in the tokens of this one, if they can express it."""
        if not entry.is_aligned or (found := self._documents.get(entry.positions[0])) is None:
            return None
        document, placing = found
        if not all(position in placing.positions for position in entry.positions):
            return None
        tokens = tuple(map(placing.positions.index, entry.positions))
        if (document.id, tokens) == entry.mention.span:
            return document, entry.mention
        return document, replace(entry.mention, document=document.id, tokens=tokens, head=None)

    def label(self, numbers: Iterable[int], *, joined: bool) -> str:
        """The label of the chain that holds all these spans, or of all such chains."""
        holders = set.intersection(*({e.chain for e in self.entries[n]} for n in numbers))
        return " + ".join(self.chains[n].label for n in sorted(holders)[: None if joined else 1])


class Texts:
    """The mentions and chains of two scored sides, each made when it is first asked for."""

    def __init__(
        self, comparison: Comparison, settings: Settings, key: Side, response: Side
    ) -> None:
        matcher = comparison.matcher
        assert matcher is not None
        self._key = _Text(matcher.key, select(matcher.key.corpus, kind=comparison.kind))
        self._response = _Text(matcher.response, matcher.response.corpus)
        self._shows_response = not self._key.has_context and self._response.has_context
        self._joined = settings.shared_spans == "group"
        self._in_key = set(key.span.tolist())
        self._unmatched = _unmatched_numbers(comparison, settings, response)
        self._members = _members(key), _members(response)
        self._mentions: dict[int, ScoredMention] = {}
        self._chains: dict[tuple[bool, int], ScoredChain] = {}

    @property
    def has_words(self) -> bool:
        return self._key.has_words or self._shows_response

    def order(self, span: int) -> tuple[int, int]:
        """Text order, and of two mentions that start together, the longer first."""
        side, number = (
            (self._key, span) if span in self._in_key else (self._response, self._unmatched[span])
        )
        positions = side.entries[number][0].positions
        return positions[0], -positions[-1]

    def key_spans(self, chain: int) -> list[int]:
        return sorted(self._members[0][chain], key=self.order)

    def mention(self, span: int) -> ScoredMention:
        if span not in self._mentions:
            self._mentions[span] = self._find(span)
        return self._mentions[span]

    def key_chain(self, chain: int) -> ScoredChain:
        return self._chain(chain, is_key=True)

    def response_chain(self, chain: int) -> ScoredChain:
        return self._chain(chain, is_key=False)

    def _chain(self, chain: int, *, is_key: bool) -> ScoredChain:
        if (is_key, chain) not in self._chains:
            spans = sorted(self._members[not is_key][chain], key=self.order)
            side, numbers = (
                (self._key, spans)
                if is_key
                else (self._response, map(self._unmatched.__getitem__, spans))
            )
            label = side.label(numbers, joined=self._joined)
            self._chains[is_key, chain] = ScoredChain(label, tuple(map(self.mention, spans)))
        return self._chains[is_key, chain]

    def _find(self, span: int) -> ScoredMention:
        entries = (
            self._key.entries[span][0] if span in self._in_key else None,
            self._response.entries[self._unmatched[span]][0] if span in self._unmatched else None,
        )
        shown, other = (
            (self._response, self._key) if self._shows_response else (self._key, self._response)
        )
        native, foreign = entries[::-1] if self._shows_response else entries
        pair: tuple[Mention | None, Mention | None]
        if native is not None:
            document = shown.spans.corpus.document(native.mention.document)
            pair = native.mention, foreign and _beside(native, foreign, shown)
        else:
            assert foreign is not None
            as_given = other.spans.corpus.document(foreign.mention.document), foreign.mention
            document, mention = shown.holding(foreign) or as_given
            pair = None, mention
        return ScoredMention(document, *(pair[::-1] if self._shows_response else pair))


def _beside(native: Entry, foreign: Entry, shown: _Text) -> Mention:
    """The other side's mention of a matched pair, in the tokens of the document that is shown."""
    ours, theirs = native.mention, foreign.mention
    if native.positions != foreign.positions:
        found = shown.holding(foreign)
        if found and found[0].id == ours.document:
            return found[1]
    elif ours.span == theirs.span:
        return theirs
    return replace(theirs, document=ours.document, tokens=ours.tokens, head=None)


def _unmatched_numbers(
    comparison: Comparison, settings: Settings, response: Side
) -> Mapping[int, int]:
    """Map each span of the scored response to its number before head or partial matching."""
    spans = response.span.tolist()
    if settings.match == "exact" or comparison.matcher is None:
        return dict(zip(spans, spans, strict=True))
    key, unmatched, _ = comparison.sides(replace(settings, match="exact"))
    ours, theirs = comparison.matcher.pairs(settings.match, key.span, unmatched.span)
    matched = dict(zip(ours.tolist(), theirs.tolist(), strict=True))
    return {span: matched.get(span, span - len(comparison.start)) for span in spans}


def _members(side: Side) -> dict[int, list[int]]:
    members = defaultdict(list)
    for span, chain in zip(side.span.tolist(), side.chain.tolist(), strict=True):
        members[chain].append(span)
    return members
