"""Chooses all the cuts in a row of pieces at once, on plain numbers."""

import numpy as np

_CRUMB = 0.25  # of the limit
_CRUMB_COST, _UNDERSIZE_COST = 25.0, 1000.0


def pack(
    sizes: np.ndarray,
    costs: np.ndarray,
    limits: np.ndarray,
    *,
    min_size: float,
    must_cut: bool,
) -> list[int]:
    """The pieces that start a chunk, at the lowest cost.

    A chunk that starts at piece i costs `costs[i]`, and holds that piece alone or
    at most `limits[i]`. Crumbs cost extra, and chunks under `min_size` much more.
    """
    n, largest = len(sizes), float(limits.max())
    ends = np.append(0, np.cumsum(sizes))
    firsts = np.searchsorted(ends, ends - largest - 1e-6).tolist()
    best, previous = np.zeros(n + 1), [0] * (n + 1)
    for end in range(1, n + 1):
        low = min(firsts[end], end - 1)
        size, limit = ends[end] - ends[low:end], limits[low:end]
        share = size / limit
        total = best[low:end] + costs[low:end] + 0.1 * share**2  # evenness breaks ties
        total += _CRUMB_COST * np.clip(2 * (1 - share / _CRUMB), 0, None) ** 0.25
        if min_size:
            total += _UNDERSIZE_COST * (size < min_size - 1e-6) * (2 - size / min_size)
        too_large = size > limit + 1e-6
        too_large[0] |= must_cut and end == n and low == 0
        total[:-1][too_large[:-1]] = np.inf
        start = int(total.argmin())
        best[end], previous[end] = total[start], low + start
    starts = [previous[n]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]
