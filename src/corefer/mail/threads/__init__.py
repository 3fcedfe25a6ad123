"""Stored emails to threads in which each message appears once.

`parsing` works on one email and `bundles` on one thread, so both can be done anywhere. `building`
stands between them, and keeps what it knows in SQLite.
"""

from corefer.mail.threads.filters import PRESETS, Filters, Preset
from corefer.mail.threads.results import REASONS, DroppedThread, Tally, Threads, place_of, tally_of

__all__ = [
    "PRESETS",
    "REASONS",
    "DroppedThread",
    "Filters",
    "Preset",
    "Tally",
    "Threads",
    "place_of",
    "tally_of",
]
