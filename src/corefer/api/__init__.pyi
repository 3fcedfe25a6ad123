from .ablating import ablate
from .agreeing import agree
from .converting import convert
from .data import fetch_data, list_data
from .diagnosing import errors
from .evaluating import evaluate
from .frames import Tables, tables
from .mailboxes import threads
from .people import directory
from .profiling import profile, profiles
from .reading import read, write
from .resolving import resolve, resolve_to_disk
from .rewriting import rewrite
from .scoring import compare, score, score_batch
from .tabulating import tabulate
from .training import train

__all__ = [
    "Tables",
    "ablate",
    "agree",
    "compare",
    "convert",
    "directory",
    "errors",
    "evaluate",
    "fetch_data",
    "list_data",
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
    "train",
    "write",
]
