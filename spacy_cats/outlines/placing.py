"""Places a number of cuts in time, given each cue's chance of starting a chapter.

Works on plain arrays. `times` has each cue's start, and then the last one's end.
"""

import heapq
from bisect import bisect_left

import numpy as np

_TINY = 1e-6
_EVENNESS = 0.03


def place_cuts(chances: np.ndarray, times: np.ndarray, n: int, shortest: float) -> list[int]:
    """The cues that start `n` chapters, or as many as can last `shortest` seconds each.

    One cut at a time goes where it gains most. It gains for each window, half a mean chapter
    long, that it is the first to cut and that probably holds a boundary: this is Pk, as expected.
    It also gains its own chance, and loses a little for leaving a short chapter.
    """
    shortest = max(shortest - _TINY, _TINY)
    room = len(_chain(times.tolist(), shortest))
    n = min(n, room)
    spare = room - n
    width = max(1, round(len(chances) / max(n, 1) / 2))
    # Window i holds the cues from i - width up to i. `windows` sums their gains.
    misses = np.pad(np.log1p(-chances[1:].clip(max=0.99)), (width + 1, width)).cumsum()
    misses = np.append(0, misses)
    windows = np.append(0, np.cumsum(1 - 2 * np.exp(misses[width:] - misses[:-width]))) / width

    def best(start: int, end: int) -> list[tuple[float, int, int, int, bool]]:
        cuts = np.arange(start + 1, end)
        left, right = times[cuts] - times[start], times[end] - times[cuts]
        first = np.maximum(cuts, start + width) + 1
        last = np.maximum(np.minimum(cuts + width, end) + 1, first)
        shorter = np.minimum(left, right) * n / (times[-1] - times[0] + _TINY)
        gains = windows[last] - windows[first] + chances[cuts]
        gains -= _EVENNESS * np.log(shorter.clip(_TINY, 1)) ** 2
        gains += _TINY * shorter  # a tie goes to the middle
        wasteful = _wasteful(times[start : end + 1], shortest) if spare < n else cuts < 0
        allowed = (np.minimum(left, right) >= shortest) & (spare > 0 or ~wasteful)
        if not allowed.any():
            return []
        i = np.where(allowed, gains, -np.inf).argmax()
        return [(-gains[i], int(cuts[i]), start, end, bool(wasteful[i]))]

    found, queue = [0], best(0, len(chances))
    while queue and len(found) < n:
        _, cut, start, end, wasteful = heapq.heappop(queue)
        if wasteful and not spare:
            options = best(start, end)
        else:
            found.append(cut)
            spare -= wasteful
            options = best(start, cut) + best(cut, end)
        for option in options:
            heapq.heappush(queue, option)
    return sorted(found)


def _wasteful(times: np.ndarray, shortest: float) -> np.ndarray:
    """Marks the inner times at which a cut leaves room for one chapter less."""
    early, late = (_chain(each.tolist(), shortest) for each in (times, -times[::-1]))
    cuts = np.arange(1, len(times) - 1)
    fitting = np.searchsorted(early, cuts, "right") + np.searchsorted(late, cuts[::-1], "right")
    return fitting < len(early)


def _chain(times: list[float], shortest: float) -> list[int]:
    """Where chapters end if each in turn is as short as it may be."""
    ends, end = [], 0
    while (end := bisect_left(times, times[end] + shortest, end + 1)) < len(times):
        ends.append(end)
    return ends
