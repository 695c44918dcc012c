"""Decides where chunks start."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..errors import CatsError
from .cut_points import TOPIC_COST, CutPoints
from .measures import Measure
from .packing import pack
from .source import Source

# Cuts between words or characters are thinned to about this many a chunk.
_CANDIDATES = 32
_FINE_RANKS = ("words", "tokens", "characters")


class Splitter:
    """Breaks text into pieces that fit, packs them by estimate, and checks the result.

    Each character is measured a bounded number of times, so the time is linear. `frame` takes
    a chunk's start and its text, and gives all that counts in its size.
    """

    def __init__(
        self,
        source: Source,
        measure: Measure,
        frame: Callable[[int, str], str],
        *,
        max_size: float,
        overlap: float,
        min_size: float,
    ) -> None:
        self.text, self.measure, self.frame = source.text, measure, frame
        self.max_size, self.overlap, self.min_size = max_size, overlap, min_size
        self._overheads: dict[str, float] = {}
        self.points = CutPoints(source, lambda start, end: self._size(start, end) <= max_size)

    def _size(self, start: int, end: int) -> float:
        return self.measure(self.frame(start, self.text[start:end]))

    def _overhead(self, start: int) -> float:
        """The size of a chunk with no text: its context, and a tokenizer's special tokens."""
        empty = self.frame(start, "")
        if empty not in self._overheads:
            self._overheads[empty] = self.measure(empty)
        return self._overheads[empty]

    def split(self, start: int, end: int, *, must_cut: bool) -> list[int]:
        """Where the chunks of this stretch start."""
        starts, sizes, costs = map(
            np.array, zip(*self._pieces(start, end, TOPIC_COST), strict=True)
        )
        rooms = self.max_size - np.array(list(map(self._overhead, starts.tolist())))
        limits = (rooms - self.overlap * (costs != TOPIC_COST)).clip(min=1e-3)
        min_size = max(self.min_size - self.measure(""), 0)
        chosen = starts[pack(sizes, costs, limits, min_size=min_size, must_cut=must_cut)].tolist()
        checked: list[int] = []
        for first, last in pairwise([*chosen, end]):
            fits = self._size(first, last) <= self.max_size
            checked += [first] if fits else self.split(first, last, must_cut=True)
        return checked

    def _pieces(self, start: int, end: int, cost: float) -> list[tuple[int, float, float]]:
        """Pieces that each fit: the start, the size, and the cost of a cut before it."""
        topics = self.points.sections
        one_topic = np.searchsorted(topics, start, "right") == np.searchsorted(topics, end)
        size = self._size(start, end) if one_topic else 0
        own_size = max(size - self._overhead(start), 0)
        if one_topic and size <= self.max_size:
            return [(start, own_size, cost)]
        for rank in self.points.ranks():
            name, offsets, costs = rank.between(start + 1, end)
            if len(offsets):
                break
        else:
            raise CatsError(
                f"max_size is {self.max_size}, but the single character "
                f"{self.text[start]!r} measures {size}. Raise max_size."
            )
        if name in _FINE_RANKS:
            room = max(self.max_size - self._overhead(start), 0)
            step = max(1, int(len(offsets) * room / size / _CANDIDATES))
            rows = costs[: len(costs) // step * step].reshape(-1, step)
            kept = rows.argmin(axis=1) + step * np.arange(len(rows))
            offsets, costs = offsets[kept], costs[kept]
        stretches = pairwise([start, *offsets.tolist(), end])
        pieces = [
            piece
            for (first, last), each in zip(stretches, [cost, *costs.tolist()], strict=True)
            for piece in self._pieces(first, last, each)
        ]
        # Parts need not add up to their whole, so the whole's size is shared out.
        total = sum(piece[1] for piece in pieces)
        scale = own_size / total if one_topic and total else 1
        return [(first, part * scale, each) for first, part, each in pieces]

    def reach_back(self, start: int, end: int, floor: int) -> int:
        """The start of the chunk with its overlap, which is whole sentences if it can be."""

        def fits(offset: int) -> bool:
            return (
                self.measure(self.text[offset:start]) <= self.overlap
                and self.measure(self.frame(start, self.text[offset:end])) <= self.max_size
            )

        if self.overlap and floor < start:
            for rank in self.points.ranks():
                offsets = rank.between(floor, start).offsets.tolist()
                found = bisect_left(offsets, True, key=fits)
                if found < len(offsets) and self.text[offsets[found] : start].strip():
                    return offsets[found]
                if offsets and rank.name in _FINE_RANKS:  # never part of a word, if there are words
                    break
        return start
