"""Overlapping windows and batches, on plain numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import CatsError


class Window(NamedTuple):
    """Reads `start:end`, and answers for `keep_start:keep_end` inside it."""

    start: int
    end: int
    keep_start: int
    keep_end: int


@dataclass(frozen=True)
class Windowing:
    """A layer's settings for `overlapping`."""

    size: int
    margin: int

    def __post_init__(self) -> None:
        if not 0 <= 2 * self.margin < self.size:
            raise CatsError(
                f"margin is {self.margin}, but must be from 0 to under half the window "
                f"({self.size})."
            )

    def over(self, start: int, end: int) -> list[Window]:
        return overlapping(start, end, self.size, self.margin)


def overlapping(start: int, end: int, size: int, margin: int) -> list[Window]:
    """Windows of one length, at most `size`, whose kept parts tile `start:end`.

    Each kept item has `margin` items of context on both sides, where there are any.
    """
    inner = end - start - 2 * margin
    if end - start <= size:
        return [Window(start, end, start, end)] if end > start else []
    count = -(-inner // (size - 2 * margin))
    length = -(-inner // count) + 2 * margin
    firsts = [start + (end - start - length) * i // (count - 1) for i in range(count)]
    seams = [start, *(first + margin for first in firsts[1:]), end]
    return [Window(first, first + length, seams[i], seams[i + 1]) for i, first in enumerate(firsts)]


def batches_by_length(lengths: Sequence[int], max_items: int) -> Iterator[list[int]]:
    """Indices of sequences of like length, at most `max_items` with their padding."""
    batch: list[int] = []
    used = 0
    for i in np.argsort(lengths, kind="stable").tolist():
        padded = lengths[i] * (len(batch) + 1)
        if batch and (padded > max_items or padded - used - lengths[i] > max_items // 10):
            yield batch
            batch, used = [], 0
        batch.append(i)
        used += lengths[i]
    if batch:
        yield batch
