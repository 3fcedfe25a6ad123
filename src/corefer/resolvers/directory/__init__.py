"""Who is who in a mailbox: chains linked across threads, the directory, and corrections to it."""

from corefer.resolvers.directory.corrections import Corrections, read_corrections
from corefer.resolvers.directory.entries import Directory, DirectoryEntry
from corefer.resolvers.directory.linking import directory_of, link_threads
from corefer.resolvers.directory.sketches import Sketch
from corefer.resolvers.directory.sketching import sketch_thread
from corefer.resolvers.directory.store import DirectoryStore, LinkedChain

__all__ = [
    "Corrections",
    "Directory",
    "DirectoryEntry",
    "DirectoryStore",
    "LinkedChain",
    "Sketch",
    "directory_of",
    "link_threads",
    "read_corrections",
    "sketch_thread",
]
