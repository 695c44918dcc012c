"""Chooses where to cut, given each sentence's probability of starting a segment."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..errors import CatsError, check_shares, check_sizes

# The model's scores stay this far from 0 and 1, which mark stated structure.
EPSILON = 1e-6


@dataclass(frozen=True, kw_only=True)
class CutSettings:
    threshold: float = 0.5
    n_segments: int | None = None
    min_sentences: int | None = None
    max_sentences: int | None = None
    level: int = 2
    min_duration: float | None = None  # seconds, of a transcript's main sections
    max_duration: float | None = None

    def __post_init__(self) -> None:
        if self.level not in (1, 2):
            raise CatsError(
                f"level is {self.level!r}, but must be 1 (main sections) or 2 (all sections)."
            )
        check_shares(threshold=self.threshold)
        check_sizes(
            n_segments=self.n_segments,
            min_sentences=self.min_sentences,
            max_sentences=self.max_sentences,
        )
        if self.max_sentences and (self.min_sentences or 1) > self.max_sentences:
            raise CatsError(
                f"min_sentences ({self.min_sentences}) is above max_sentences "
                f"({self.max_sentences}). Lower the first or raise the second."
            )
        least, most = self.min_duration or 0, self.max_duration
        if not least >= 0:
            raise CatsError(f"min_duration is {least}, but must be 0 seconds or more.")
        if most is not None and not (most > 0 and most >= least):
            bound = f"min_duration ({least}) or more" if least else "above 0 seconds"
            raise CatsError(f"max_duration is {most}, but must be {bound}.")


def log_odds(probabilities: Sequence[float] | np.ndarray | float) -> np.ndarray:
    clipped = np.clip(np.asarray(probabilities, dtype=float), EPSILON / 2, 1 - EPSILON / 2)
    return np.log(clipped / (1 - clipped))


def chances(odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(odds / 2)) / 2


def choose_cuts(scores: Sequence[float] | np.ndarray, settings: CutSettings) -> list[int]:
    """The sentences that start a segment, the first included.

    A score of 1 is always a cut and a score of 0 never. After that come, in order:
    the fewest sentences over `max_sentences`, the fewest under `min_sentences`, the
    count nearest to `n_segments`, and the best summed log-odds.
    """
    scores = np.array(scores, dtype=float)
    if not len(scores):
        return []
    scores[0] = 1
    if (settings.min_sentences or 1) > 1 or settings.max_sentences:
        return _Joint(scores, settings).solve()[:-1]
    if settings.n_segments is None:
        return np.flatnonzero((scores > settings.threshold) | (scores == 1)).tolist()
    count = np.clip(settings.n_segments, (scores == 1).sum(), (scores > 0).sum())
    return sorted(np.argsort(-scores, kind="stable")[:count].tolist())


def choose_at_level(
    scores: Sequence[float], main_scores: Sequence[float] | None, settings: CutSettings
) -> list[int]:
    """Main sections start only where sections do, unless their number is given."""
    if settings.level == 2 or main_scores is None:
        return choose_cuts(scores, settings)
    if settings.n_segments is not None:
        return choose_cuts(main_scores, settings)
    cuts, allowed = choose_cuts(scores, settings), np.zeros(len(scores))
    allowed[cuts] = np.take(main_scores, cuts)
    return choose_cuts(allowed, settings)


class _Joint:
    """Dynamic programming over all cuts at once, in exact integers.

    A path lists the starts and then the end. The penalty for a segment's length is
    convex, so the best value is concave in the number of segments. A price on each
    cut therefore reaches any number in a few linear passes, however large it is.
    """

    def __init__(self, scores: np.ndarray, settings: CutSettings) -> None:
        odds = log_odds(scores)
        if settings.n_segments is None:
            odds -= log_odds(settings.threshold)
        self.n_segments = settings.n_segments
        self.gains = [*np.rint(odds * 2**30).astype(np.int64).tolist(), 0]
        self.required = [*(scores == 1).tolist(), True]
        self.allowed = [*(scores > 0).tolist(), True]
        self.shortest = int(settings.min_sentences or 1)
        self.longest = int(settings.max_sentences or len(scores) + self.shortest)
        self.decisive = 2 * sum(map(abs, self.gains)) + 1

    def solve(self) -> list[int]:
        if self.n_segments is None:
            return self._best_path(0)
        size = self.n_segments + 1
        few, many = self._best_path(self.decisive), self._best_path(-self.decisive)
        while len(few) < size < len(many):
            step = len(many) - len(few)
            path = self._best_path(self._gain(many) - self._gain(few), per=step)
            if not len(few) < len(path) < len(many):
                return _splice(few, many, size)
            few, many = (path, many) if len(path) <= size else (few, path)
        return few if size <= len(few) else many

    def _gain(self, path: list[int]) -> int:
        return sum(self.gains[i] for i in path)

    def _best_path(self, price: int, per: int = 1) -> list[int]:
        """The best path when each cut costs `price / per`."""
        n = len(self.gains) - 1
        under = 2 * per * self.decisive * (n + 2)
        over = under * (n + 2) * self.shortest
        # For each range of lengths: its ends, and the line that gives its penalty.
        ranges = [
            (1, self.shortest - 1, -under, self.shortest),
            (self.shortest, self.longest, 0, 0),
            (self.longest + 1, n, over, self.longest),
        ]
        queues: list[deque[tuple[int, int]]] = [deque() for _ in ranges]
        best, previous, floor = [0] * (n + 1), [0] * (n + 1), 0
        for end in range(1, n + 1):
            options = []
            for (low, high, slope, free), queue in zip(ranges, queues, strict=True):
                start = end - low
                if start >= floor and self.allowed[start]:
                    key = best[start] + slope * start
                    while queue and queue[-1][0] < key:
                        queue.pop()
                    queue.append((key, start))
                while queue and queue[0][1] < max(end - high, floor):
                    queue.popleft()
                if queue:
                    options.append((queue[0][0] - slope * (end - free), -queue[0][1]))
            value, start = max(options)
            best[end], previous[end] = value + per * self.gains[end] - price, -start
            if self.required[end]:
                floor = end
        path = [n]
        while path[-1]:
            path.append(previous[path[-1]])
        return path[::-1]


def _splice(few: list[int], many: list[int], size: int) -> list[int]:
    """An equally good path of `size` points, from two that tie at the same price."""
    shift = size - len(few)
    i = next(
        i
        for i, (start, end) in enumerate(pairwise(few))
        if start <= many[i + shift] and many[i + shift + 1] <= end
    )
    return many[: i + shift + 1] + few[i + 1 :]
