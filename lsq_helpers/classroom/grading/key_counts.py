"""Counts the n-grams of a whole class, which are too many for a Counter."""

from array import array
from collections.abc import Collection, Hashable, Iterable

import numpy as np


class KeyCounts:
    """A multiset of 64-bit hashes: 8 bytes for each key, where a Counter takes over 100."""

    def __init__(self, key_sets: Iterable[Iterable[Hashable]]) -> None:
        hashes = array("q")
        for keys in key_sets:
            hashes.extend(map(hash, keys))
        self._hashes = np.frombuffer(hashes, np.int64)
        self._hashes.sort()

    def count_keys(self, keys: Collection[Hashable]) -> list[int]:
        """Return the number of occurrences of each of `keys`, in their order."""
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        ends = self._hashes.searchsorted(hashes, side="right")
        counts: list[int] = (ends - self._hashes.searchsorted(hashes)).tolist()
        return counts
