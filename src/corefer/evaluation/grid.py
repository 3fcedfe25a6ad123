"""The settings of an evaluation: those that were asked for, or else all that make sense."""

from dataclasses import dataclass
from typing import get_args

from corefer.analysis import Phrases
from corefer.analysis.annotation import annotated_level, groups_are_chains
from corefer.corpus import LEVELS, Corpus, KindChoice, Level, group_key, is_wider
from corefer.evaluation.slices import Slicing
from corefer.exceptions import UsageError, check_choice
from corefer.metrics import Aggregate, Match, Settings, SharedSpans, Singletons
from corefer.resolvers import MentionSource


@dataclass(frozen=True, kw_only=True)
class Grid:
    """The settings. None stands for each value that makes sense, or for scope, the level."""

    level: Level | None = None
    scope: Level | None = None
    singletons: Singletons | None = None
    aggregate: Aggregate | None = None
    kind: KindChoice | None = None
    mentions: MentionSource = "gold"
    match: Match = "exact"
    shared_spans: SharedSpans = "first"
    by: tuple[Slicing, ...] = ()
    phrases: Phrases = "content"

    def __post_init__(self) -> None:
        for option, choices in (
            ("level", Level),
            ("scope", Level),
            ("singletons", Singletons),
            ("aggregate", Aggregate),
            ("kind", KindChoice),
            ("mentions", MentionSource),
            ("match", Match),
            ("shared_spans", SharedSpans),
            ("phrases", Phrases),
        ):
            check_choice(option, getattr(self, option), choices)
        for slicing in self.by:
            check_choice("by", slicing, Slicing)
        if self.by and self.aggregate == "macro":
            raise UsageError("--by", "slices are micro-averaged", "Leave out --aggregate macro")
        if self.by and self.shared_spans == "reference":
            raise UsageError(
                "--by", "slices need each span in one chain", "Use --shared-spans first or group"
            )

    def levels(self, corpus: Corpus) -> list[Level]:
        """Beyond the level at which the gold was linked, a true link would count as wrong.

        Within a level at which the gold has no link, there is nothing to find.
        """
        if self.level:
            return [self.level]
        if groups_are_chains(corpus):
            return [corpus.level]
        has = {
            "subtopic": any(document.subtopic for document in corpus.documents),
            "topic": any(document.topic for document in corpus.documents),
        }
        return [
            level
            for level in LEVELS
            if level == corpus.level
            or (has.get(level, True) and is_wider(corpus.level, level) and _has_link(corpus, level))
        ]

    def main_level(self, corpus: Corpus) -> Level:
        """The level of the errors and the tests: the widest within which links were annotated."""
        levels, annotated = self.levels(corpus), annotated_level(corpus)
        return annotated if annotated in levels else levels[-1]

    def kinds(self, corpus: Corpus) -> list[KindChoice]:
        if self.kind:
            return [self.kind]
        has_both = {"event", "entity"} <= {mention.kind for mention in corpus.mentions()}
        return list(get_args(KindChoice)) if has_both else ["all"]

    def aggregates(self, corpus: Corpus, level: Level) -> list[Aggregate]:
        if self.aggregate:
            return [self.aggregate]
        return ["micro", "macro"] if corpus.count_groups(level) > 1 else ["micro"]

    def settings(self, level: Level) -> list[Settings]:
        """Those that need a count of their own. Both aggregates follow from one count."""
        return [
            Settings(
                level=level, singletons=singletons, match=self.match, shared_spans=self.shared_spans
            )
            for singletons in ([self.singletons] if self.singletons else get_args(Singletons))
        ]


def _has_link(corpus: Corpus, level: Level) -> bool:
    return any(
        len({group_key(corpus.document(m.document), level) for m in chain.mentions}) < len(chain)
        for chain in corpus.chains
    )
