"""Finds the main sections of speech, where a model is seldom sure of the very sentence.

Works on plain arrays. A text is a row of pieces, and a section starts at a piece.
The constants were chosen on the dev sets of talks, lectures and meetings.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .lexical import PLACES, cohesive_chances, doubt, likeliest_places

_MOST_AT_ONCE = 48  # sections. A text with more is cut in two first
_SHARPNESS = 1.3  # the power to which chances are raised
_WINDOW, _STEP = 0.4, 0.02  # in mean sections
_PRICE, _FINE = 0.37, 400  # of a cut. It falls where sections have fewer words, as in short videos
# What a section costs for being longer or shorter than the mean, and longer than is usual.
_LONG, _SHORT, _OVERLONG = 0.025, 0.03, 0.06
_USUAL = 1500  # words: ten minutes of speech
_DECISIVE = 1e6

Leeway = tuple[int, int]


class Limit(NamedTuple):
    marks: np.ndarray  # the time, say, at the start of each piece and then at the end
    least: float
    most: float


class Search(NamedTuple):
    chances: np.ndarray  # the model's, that each piece starts a section
    words: np.ndarray  # how many stand before each piece, and before the end
    terms: np.ndarray  # see `terms_of`
    limits: Sequence[Limit]

    def starts(self, n: int, *, leeway: Leeway = (0, 0)) -> list[int]:
        """The pieces that start `n` sections, or as many fewer or more as `leeway` allows.

        A limit's `least` outranks its `most`, and both outrank the number.
        """
        return self._between(0, len(self.chances), n, leeway)

    def _between(self, first: int, end: int, n: int, leeway: Leeway) -> list[int]:
        tight, loose = self._packed(first, end, True), self._packed(first, end, False)
        room = max(len(tight) - 1, 1)
        n = min(max(n, len(loose) - 1), room)
        if n > _MOST_AT_ONCE:
            third = room // 3
            half = third + int(self.chances[tight[third:-third]].argmax())
            left = self._between(first, tight[half], round(n * half / room), leeway)
            return left + self._between(tight[half], end, n - len(left), leeway)
        if room == 1:
            return [first]
        likeliest = likeliest_places(self.chances, first, end)
        spare = tight[:-1] if room < PLACES else ()  # so that the limits can be met
        places = np.unique([*likeliest, *loose, *spare]).astype(int)
        mean = (self.words[end] - self.words[first]) / n
        gains = self._gains(places, n) - _PRICE * min(mean / _FINE, 1)
        for marks, least, most in self.limits:
            sizes = marks[places] - marks[places, None]
            gains -= np.where(sizes < least, np.inf, _DECISIVE * np.ceil((sizes - most).clip(0)))
        totals, paths = _best_paths(gains, min(room, n + n // 2 + 1))
        more = np.arange(1, len(totals) + 1) - n
        off = np.abs(more - more.clip(-leeway[0], leeway[1]))
        return places[paths[np.lexsort([-totals, off, -np.rint(totals / _DECISIVE)])[0]]].tolist()

    def _packed(self, first: int, end: int, tightly: bool) -> list[int]:
        """The bounds of sections that are each in turn as short, or as long, as they may be."""
        bounds = [first]
        while (at := bounds[-1]) < end:
            if tightly:
                reach = max(m.searchsorted(m[at] + least) for m, least, _ in self.limits)
            else:
                reach = min(m.searchsorted(m[at] + most, "right") for m, _, most in self.limits) - 1
            bounds.append(max(int(reach), at + 1))
        return bounds[:-1] if tightly and bounds[-1] > end else [*bounds[:-1], end]

    def _gains(self, places: np.ndarray, n: int) -> np.ndarray:
        """For a section from each place to each later one: how much it lowers the expected Pk."""
        words = self.words[places]
        at = (words - words[0]) / (words[-1] - words[0]) * n
        lengths = at - at[:, None]
        inner = self.chances[places[0] + 1 : places[-1]]
        edges = (places[1:-2] + places[2:-1]) // 2 - places[0]
        chances = np.pad(np.add.reduceat(inner, np.append(0, edges)), 1) ** _SHARPNESS
        chances *= (n - 1) / chances.sum()
        chances += doubt(inner, n) * (cohesive_chances(self.terms, words, n) - chances)
        # A section gains for each window inside it that probably holds no boundary.
        grid = np.arange(0, n, _STEP)
        uncut = np.append(0, np.log1p(-chances.clip(max=0.99)).cumsum())
        ends = [uncut[at.searchsorted(grid + shift, "right")] for shift in (0, _WINDOW)]
        windows = np.cumsum(2 * np.exp(ends[1] - ends[0]) - 1) * _STEP / _WINDOW
        gains = np.interp(at - _WINDOW, grid, windows) - np.interp(at, grid, windows)[:, None]
        gains = gains * (lengths > _WINDOW) + chances[:, None]
        gains -= _LONG * (lengths - 1).clip(0) ** 2 + _SHORT * np.log(lengths.clip(1e-6, 1)) ** 2
        gains -= _OVERLONG * ((words - words[:, None]) / _USUAL - 1).clip(0) ** 2
        return np.where(lengths > 0, gains, -np.inf)


def _best_paths(gains: np.ndarray, most: int) -> tuple[np.ndarray, list[list[int]]]:
    """For one section, two and so on, the best sum of gains and the starts that give it."""
    best, paths = gains[0], np.zeros((len(gains), 1), dtype=int)
    found = [(best[-1], [0])]
    for _ in range(most - 1):
        options = best[:, None] + gains
        best, last = options.max(axis=0), options.argmax(axis=0)
        paths = np.column_stack([paths[last], last])
        found.append((best[-1], paths[-1].tolist()))
    return np.array([total for total, _ in found]), [path for _, path in found]
