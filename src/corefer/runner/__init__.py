"""Work in shards, on local cores or a Dask cluster, with finished results kept in a run folder."""

from corefer.runner.folder import run_folder_for
from corefer.runner.pools import check_workers
from corefer.runner.progress import Meter, reporting
from corefer.runner.running import Counts, Item, Run, open_run
from corefer.runner.sharing import Shared

__all__ = [
    "Counts",
    "Item",
    "Meter",
    "Run",
    "Shared",
    "check_workers",
    "open_run",
    "reporting",
    "run_folder_for",
]
