"""From chains to scores.

Matching (`pairing`, `layout`, `corpora`, `plain`, `matching`), counting (`overlap`, `measures`)
and aggregating (`scores`) are separate steps. `Comparison` joins them. `units` and
`resampling` add intervals and tests.
"""

from corefer.metrics.cautions import (
    caution,
    check_level,
    warn_of_level,
    warn_of_repeats,
    warn_of_zeros,
    why_not_level,
)
from corefer.metrics.comparison import Comparison
from corefer.metrics.corpora import compare_corpora
from corefer.metrics.measures import Counts
from corefer.metrics.pairing import block_of
from corefer.metrics.plain import Plain, compare_plain
from corefer.metrics.resampling import CONFIDENCE, RESAMPLES, resample
from corefer.metrics.scores import Count, Score, Scores, rates_by_group
from corefer.metrics.settings import Aggregate, Match, Settings, SharedSpans, Singletons
from corefer.metrics.significance import Contender, Difference, Estimate, Significance

__all__ = [
    "CONFIDENCE",
    "RESAMPLES",
    "Aggregate",
    "Comparison",
    "Contender",
    "Count",
    "Counts",
    "Difference",
    "Estimate",
    "Match",
    "Plain",
    "Score",
    "Scores",
    "Settings",
    "SharedSpans",
    "Significance",
    "Singletons",
    "block_of",
    "caution",
    "check_level",
    "compare_corpora",
    "compare_plain",
    "rates_by_group",
    "resample",
    "warn_of_level",
    "warn_of_repeats",
    "warn_of_zeros",
    "why_not_level",
]
