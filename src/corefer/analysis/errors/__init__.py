"""Where a response goes wrong: the four classes of Dakle and Moldovan (2020), and their cost."""

from corefer.analysis.errors.cases import ErrorCase, ScoredChain, ScoredMention
from corefer.analysis.errors.diagnosing import diagnose
from corefer.analysis.errors.lines import Line
from corefer.analysis.errors.results import EXAMPLES, Diagnosis, ErrorAnalysis

__all__ = [
    "EXAMPLES",
    "Diagnosis",
    "ErrorAnalysis",
    "ErrorCase",
    "Line",
    "ScoredChain",
    "ScoredMention",
    "diagnose",
]
