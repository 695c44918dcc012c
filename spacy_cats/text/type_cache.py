"""Remembers what a function makes of each distinct word."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.strings import StringStore

_N_SLOTS = 2**18


class TypeCache:
    """A word's hash picks its slot, and a later word may take that over. So the size is fixed.

    `dtype` is that of the function's results: `object`, or faster a type of number.
    """

    def __init__(self, function: Callable[[list[str]], list], dtype: type = np.int64) -> None:
        self._function, self._dtype = function, dtype
        self._orths = np.zeros(_N_SLOTS, np.uint64)
        self._results: np.ndarray = np.zeros(_N_SLOTS, dtype)
        self._lock = threading.Lock()

    def __call__(self, orths: np.ndarray, strings: StringStore) -> np.ndarray:
        """The result for each of `orths`, which are hashes as `Doc.to_array` gives them."""
        slots = orths.view(np.int64) & (_N_SLOTS - 1)
        with self._lock:
            results, (missing,) = self._results[slots], (self._orths[slots] != orths).nonzero()
        if len(missing):
            new, slots = orths[missing], slots[missing]
            results[missing] = self._function(list(map(strings.__getitem__, new.tolist())))
            with self._lock:
                self._orths[slots] = new
                kept = self._orths[slots] == new  # of two new words with one slot, one stays
                self._results[slots[kept]] = results[missing[kept]]
        return results

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._function, self._dtype)
