"""Work in shards, on local cores or a Dask cluster, with finished results kept in a run folder."""

from corefer.runner.folder import run_folder_for
from corefer.runner.progress import reporting
from corefer.runner.running import Counts, Item, Run, open_run
from corefer.runner.shards import Provisional
from corefer.runner.sharing import Shared
from corefer.runner.versions import versions_of

__all__ = [
    "Counts",
    "Item",
    "Provisional",
    "Run",
    "Shared",
    "open_run",
    "reporting",
    "run_folder_for",
    "versions_of",
]
