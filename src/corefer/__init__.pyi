from . import mail
from .analysis import ChainProfile, Diversity, Profile
from .analysis.agreement import Agreement
from .analysis.errors import Diagnosis, ErrorAnalysis, ErrorCase
from .api import (
    Tables,
    ablate,
    agree,
    compare,
    convert,
    directory,
    errors,
    evaluate,
    fetch_data,
    list_data,
    profile,
    profiles,
    read,
    resolve,
    resolve_to_disk,
    rewrite,
    score,
    score_batch,
    tables,
    tabulate,
    threads,
    train,
    write,
)
from .corpus import Chain, Corpus, Document, Mention, Message, Participant, Source, Tokens
from .datasets import Dataset, DownloadError
from .directory import Directory, DirectoryEntry
from .evaluation import Evaluation, Row, Skip, Slice
from .exceptions import CoreferError, CoreferWarning, InputError, RunError, UsageError
from .formats import Conversion
from .integrations import from_spacy, to_spacy
from .mail.threads import DroppedThread, Threads
from .metrics import Contender, Count, Difference, Estimate, Score, Scores, Significance
from .report.resolutions import Resolution
from .resolvers import Resolver
from .training.ablations import Ablation
from .version import __version__

__all__ = [
    "Ablation",
    "Agreement",
    "Chain",
    "ChainProfile",
    "Contender",
    "Conversion",
    "CoreferError",
    "CoreferWarning",
    "Corpus",
    "Count",
    "Dataset",
    "Diagnosis",
    "Difference",
    "Directory",
    "DirectoryEntry",
    "Diversity",
    "Document",
    "DownloadError",
    "DroppedThread",
    "ErrorAnalysis",
    "ErrorCase",
    "Estimate",
    "Evaluation",
    "InputError",
    "Mention",
    "Message",
    "Participant",
    "Profile",
    "Resolution",
    "Resolver",
    "Row",
    "RunError",
    "Score",
    "Scores",
    "Significance",
    "Skip",
    "Slice",
    "Source",
    "Tables",
    "Threads",
    "Tokens",
    "UsageError",
    "__version__",
    "ablate",
    "agree",
    "compare",
    "convert",
    "directory",
    "errors",
    "evaluate",
    "fetch_data",
    "from_spacy",
    "list_data",
    "mail",
    "profile",
    "profiles",
    "read",
    "resolve",
    "resolve_to_disk",
    "rewrite",
    "score",
    "score_batch",
    "tables",
    "tabulate",
    "threads",
    "to_spacy",
    "train",
    "write",
]
