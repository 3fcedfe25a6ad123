"""Which emails are in one thread so far. It is all that is kept in memory for each: 8 bytes."""

from array import array

LARGEST = 20_000
"""Emails in a thread. A thread is put together in memory, so one tie too many must not grow it."""


class Groups:
    """Disjoint sets of the numbers below `size`. Each is known by its lowest.

    SciPy's `DisjointSet` takes 50 times the memory.
    """

    def __init__(self, size: int) -> None:
        self._parents = array("i", range(size))
        self._sizes = array("i", [1]) * size
        self.refusals = 0

    def first(self, number: int) -> int:
        parents = self._parents
        while (parent := parents[number]) != number:
            parents[number] = parents[parent]
            number = parent
        return number

    def merge(self, a: int, b: int) -> bool:
        """Whether the two are now in one set. They stay apart if that would be too large."""
        low, high = sorted((self.first(a), self.first(b)))
        if low != high:
            if self._sizes[low] + self._sizes[high] > LARGEST:
                self.refusals += 1
                return False
            self._parents[high] = low
            self._sizes[low] += self._sizes[high]
        return True
