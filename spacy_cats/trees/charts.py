"""Sums and searches over all binary trees of some units, on plain arrays.

A tree's score is the sum of its spans' scores. A span has two: as a left child, and as a right
one. Arrays over spans are in the order of `all_spans`.
"""

from functools import lru_cache

import numpy as np


@lru_cache(maxsize=64)
def all_spans(n_units: int) -> tuple[np.ndarray, np.ndarray]:
    """The start and the end of each span. The arrays are shared: do not change them."""
    starts, ends = np.triu_indices(n_units + 1, 1)
    return starts, ends


def _charts(values: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """By (width, start) and (n - width, end), so that all splits of one width are two slices."""
    starts, ends = all_spans(n)
    left, right = np.zeros((2, n + 1, n + 1), np.float32)
    left[ends - starts, starts], right[n - ends + starts, ends] = values.T
    return left, right


def span_probabilities(scores: np.ndarray, n: int) -> tuple[np.ndarray, float]:
    """How likely each span is to be a left and a right child, and the log of all trees' sum.

    scores: (spans, 2), over `n` units. This is the inside-outside algorithm.
    """
    left, right = _charts(scores, n)
    choices, inside = {}, np.zeros(1)
    for width in range(2, n + 1):
        count = n - width + 1
        splits = left[1:width, :count] + right[count:n, width:]
        best = splits.max(0)
        splits -= best
        total = np.exp(splits.clip(min=-50, out=splits), out=splits).sum(0)
        choices[width], inside = (splits, total), best + np.log(total)
        left[width, :count] += inside
        right[n - width, width:] += inside
    left, right = np.zeros((2, n + 1, n + 1), np.float32)
    for width in range(n, 1, -1):
        count, (splits, total) = n - width + 1, choices[width]
        used = left[width, :count] + right[n - width, width:] + (width == n)
        splits *= (used + 1e-12) / total  # or the products grow too small for the CPU's fast path
        left[1:width, :count] += splits
        right[count:n, width:] += splits
    starts, ends = all_spans(n)
    found = [left[ends - starts, starts], right[n - ends + starts, ends]]
    return np.stack(found, axis=1), float(inside[0])


def best_tree(scores: np.ndarray, n: int) -> np.ndarray:
    """The (start, split, end) of each inner node of the tree with the highest sum: CKY."""
    left, right = _charts(scores, n)
    for width in range(2, n + 1):
        count = n - width + 1
        best = (left[1:width, :count] + right[count:n, width:]).max(0)
        left[width, :count] += best
        right[n - width, width:] += best
    nodes, waiting = [], [(0, n)]
    while waiting:
        start, end = waiting.pop()
        if (width := end - start) > 1:
            split = start + 1 + int((left[1:width, start] + right[n - width + 1 : n, end]).argmax())
            nodes.append((start, split, end))
            waiting += [(split, end), (start, split)]
    return np.array(nodes, dtype=np.int64).reshape(-1, 3)


def spans_of(nodes: np.ndarray, n: int) -> np.ndarray:
    """Marks the left and the right children of these (start, split, end): (spans, 2)."""
    marked = np.zeros((n + 1, n + 1, 2), np.float32)
    start, split, end = nodes.T
    marked[start, split, 0] = marked[split, end, 1] = 1
    return marked[all_spans(n)]
