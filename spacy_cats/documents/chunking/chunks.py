"""Chunks for retrieval: topics, cut further only where they are too large."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...core import groups
from ...core.errors import CatsError
from ...core.formats import markdown
from .cut_points import TOPIC_COST, CutPoints, Rank
from .measures import Measure, as_measure
from .packing import pack

# Cuts between words or characters are thinned to about this many a chunk.
_CANDIDATES = 32
_FINE_RANKS = ("words", "tokens", "characters")


@dataclass(frozen=True)
class Chunk:
    text: str
    start_char: int
    end_char: int
    size: float
    headings: list[str]  # the path to the chunk's first text, outermost first
    segments: list[int]


def check_limits(max_size: float, overlap: float, min_size: float) -> None:
    if not max_size > 0:
        raise CatsError(f"max_size is {max_size}, but must be above 0.")
    if not 0 <= overlap < max_size:
        raise CatsError(f"overlap is {overlap}, but must be from 0 to under max_size ({max_size}).")
    if not 0 <= min_size <= max_size:
        raise CatsError(f"min_size is {min_size}, but must be from 0 to max_size ({max_size}).")


def chunk(
    doc: Doc,
    max_size: float = 256,
    *,
    size: Any = len,
    overlap: float = 0,
    min_size: float = 0,
    spans_key: str = groups.SEGMENTS,
) -> list[Chunk]:
    """Cut a segmented Doc into chunks of at most `max_size`, overlap included.

    `size` is a function or a Hugging Face tokenizer, and all limits are in its
    unit. Topics share a chunk only to reach `min_size`.
    """
    check_limits(max_size, overlap, min_size)
    measure, points = as_measure(size), CutPoints(doc, spans_key)
    if not points.text:
        return []
    splitter = _Splitter(points, measure, max_size, overlap, min_size)
    bounds = [*splitter.split(0, len(points.text), must_cut=False), len(points.text)]
    topics = points.topics.tolist()
    heading_starts, paths = _heading_paths(doc)
    chunks: list[Chunk] = []
    for own_start, end in pairwise(bounds):
        topic = bisect_right(topics, own_start) - 1
        floor = max(topics[topic], chunks[-1].start_char + 1) if chunks else 0
        start = splitter.reach_back(own_start, end, floor)
        text = points.text[start:end]
        first_word = (
            own_start + len(points.text[own_start:end]) - len(points.text[own_start:end].lstrip())
        )
        headings = paths[bisect_right(heading_starts, min(first_word, end - 1))]
        segments = list(range(topic, bisect_left(topics, end)))
        chunks.append(Chunk(text, start, end, measure(text), list(headings), segments))
    return chunks


def _heading_paths(doc: Doc) -> tuple[list[int], list[list[str]]]:
    """Where each run of headings starts, and the path before the first and after each."""
    starts: list[int] = []
    paths: list[list[str]] = [[]]
    titles: dict[str, str] = {}
    run_end = None
    for span in doc.spans.get(groups.STRUCTURE, ()):
        if span.label_ in groups.HEADINGS:
            markup = next((block.content for block in markdown.blocks(span.text)), span.text)
            titles = {level: title for level, title in titles.items() if level < span.label_}
            titles[span.label_] = markdown.plain_text(markup)
            if run_end is not None and all(token.is_space for token in doc[run_end : span.start]):
                paths.pop()
            else:
                starts.append(span.start_char)
            paths.append(list(titles.values()))
            run_end = span.end
    return starts, paths


class _Splitter:
    """Breaks text into pieces that fit, packs them by estimate, and checks the result.

    Each character is measured a fixed number of times, so the time is linear.
    """

    def __init__(
        self,
        points: CutPoints,
        measure: Measure,
        max_size: float,
        overlap: float,
        min_size: float,
    ) -> None:
        self.points, self.measure = points, measure
        self.max_size, self.overlap, self.min_size = max_size, overlap, min_size
        self.overhead = measure("")  # a tokenizer's special tokens
        fitting = [block for block in points.verbatim if self._size(*block) <= max_size]
        self.whole_blocks = points.rank("blocks", np.array(fitting).ravel(), 20, glued=True)

    def _size(self, start: int, end: int) -> float:
        return self.measure(self.points.text[start:end])

    def split(self, start: int, end: int, *, must_cut: bool) -> list[int]:
        """Where the chunks of this stretch start."""
        starts, sizes, costs = map(
            np.array, zip(*self._pieces(start, end, TOPIC_COST), strict=True)
        )
        room = max(self.max_size - self.overhead, 1e-3)
        limits = np.where(costs == TOPIC_COST, room, max(room - self.overlap, 1e-3))
        min_size = max(self.min_size - self.overhead, 0)
        chosen = starts[pack(sizes, costs, limits, min_size=min_size, must_cut=must_cut)].tolist()
        checked: list[int] = []
        for first, last in pairwise([*chosen, end]):
            fits = self._size(first, last) <= self.max_size
            checked += [first] if fits else self.split(first, last, must_cut=True)
        return checked

    def _pieces(self, start: int, end: int, cost: float) -> list[tuple[int, float, float]]:
        """Pieces that each fit: the start, the size, and the cost of a cut before it."""
        topics = self.points.topics
        one_topic = np.searchsorted(topics, start, "right") == np.searchsorted(topics, end)
        size = self._size(start, end) if one_topic else 0
        if one_topic and size <= self.max_size:
            return [(start, max(size - self.overhead, 0), cost)]
        for rank in self.points.ranks(self.whole_blocks):
            offsets, costs = _between(rank, start + 1, end)
            if len(offsets):
                break
        else:
            raise CatsError(
                f"max_size is {self.max_size}, but the single character "
                f"{self.points.text[start]!r} measures {size}. Raise max_size."
            )
        if rank.name in _FINE_RANKS:
            step = max(1, int(len(offsets) * self.max_size / size / _CANDIDATES))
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
        scale = (size - self.overhead) / total if one_topic and total else 1
        return [(first, part * scale, each) for first, part, each in pieces]

    def reach_back(self, start: int, end: int, floor: int) -> int:
        """The start of the chunk with its overlap, which is whole sentences if it can be."""

        def fits(offset: int) -> bool:
            return (
                self._size(offset, start) <= self.overlap
                and self._size(offset, end) <= self.max_size
            )

        if self.overlap and floor < start:
            for rank in self.points.ranks(self.whole_blocks):
                offsets = _between(rank, floor, start)[0].tolist()
                found = bisect_left(offsets, True, key=fits)
                if found < len(offsets) and self.points.text[offsets[found] : start].strip():
                    return offsets[found]
                if offsets and rank.name in _FINE_RANKS:  # never part of a word, if there are words
                    break
        return start


def _between(rank: Rank, low: int, high: int) -> tuple[np.ndarray, np.ndarray]:
    first, end = np.searchsorted(rank.offsets, [low, high])
    return rank.offsets[first:end], rank.costs[first:end]
