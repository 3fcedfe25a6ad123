"""Who is who in a mailbox: chains linked across threads, the directory, and corrections to it.

A worker reduces each thread to a summary (`summaries`). The `store` keeps these in SQLite and goes
over them twice (`passes`). Each distinct way of naming somebody is a name record, from `headers`
or from bodies (`wordings`, `usage`). Rules join the records into `clusters` (`applying`
the user's `corrections`, `people`, `organisations`), which get their `mentions` and `identities`,
and become `entries`, with the user's `edits`.
"""

from corefer.directory.corrections import Corrections, read_corrections
from corefer.directory.entries import Directory, DirectoryEntry
from corefer.directory.linking import directory_of, link_threads, summarise_threads
from corefer.directory.outcomes import Outcomes
from corefer.directory.store import Correspondents, DirectoryStore, LinkedChain
from corefer.directory.summaries import ThreadSummary, summarise_thread

__all__ = [
    "Corrections",
    "Correspondents",
    "Directory",
    "DirectoryEntry",
    "DirectoryStore",
    "LinkedChain",
    "Outcomes",
    "ThreadSummary",
    "directory_of",
    "link_threads",
    "read_corrections",
    "summarise_thread",
    "summarise_threads",
]
