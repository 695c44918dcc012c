"""Divides a text into runs of units, so that parsing takes time in step with its length."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

CLAUSE, SENTENCE, PARAGRAPH = range(3)  # what a unit opens
_REACH = 32  # the units on each side that are read to label the join of two runs


class Run(NamedTuple):
    """The units `start:end`, which the network reads on their own.

    They are a whole subtree, unless they only surround the `join` of a larger node.
    """

    start: int
    end: int
    join: tuple[int, int, int] | None = None


def divide(n_units: int, size: int, split_of: Callable[[int, int], int]) -> list[Run]:
    """Splits from the root down, until no subtree has over `size` units."""
    runs, waiting = [], [(0, n_units)]
    while waiting:
        start, end = waiting.pop()
        if end - start > size:
            split = split_of(start, end)
            runs.append(
                Run(max(start, split - _REACH), min(end, split + _REACH), (start, split, end))
            )
            waiting += [(split, end), (start, split)]
        elif end - start > 1:
            runs.append(Run(start, end))
    return runs


def strongest(strengths: np.ndarray, start: int, end: int) -> int:
    """The strongest break that leaves each side an eighth, and of equals the most central."""
    margin = max((end - start) // 8, 1)
    places = np.arange(start + margin, end - margin + 1)
    return int(
        places[(strengths[places] - abs(places - (start + end) / 2) / (end - start)).argmax()]
    )
