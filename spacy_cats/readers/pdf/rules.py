"""The straight lines on a page, which part a table's cells and strike text out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from .glyphs import Box
from .lines import Word

_TOUCH = 3  # points. Rules this close meet
_MAX_PAIRS = 1_000_000


class Rule(NamedTuple):
    at: float
    start: float
    end: float


class Rules:
    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        level, upright = [], []
        for left, top, right, bottom in boxes:
            if right - left > bottom - top:
                level.append(Rule((top + bottom) / 2, left, right))
            else:
                upright.append(Rule((left + right) / 2, top, bottom))
        self.level, self.upright = _joined(level), _joined(upright)

    def across(self, top: float, bottom: float, x: float) -> list[Rule]:
        """The level rules between two heights that pass a place."""
        return _between(self.level, top, bottom, x)

    def down(self, left: float, right: float, y: float) -> list[Rule]:
        return _between(self.upright, left, right, y)

    def part(self, a: Word, b: Word) -> bool:
        """Whether a rule stands between two words of a line. The first may run over it."""
        start = a.right - 1 if a.right < b.left + 1 else b.left - b.size
        return bool(self.upright and self.down(start, b.left + 1, b.y - 0.3 * b.size))

    def grids(self) -> Iterator[Box]:
        """Where rules that meet make more than one column."""
        if not 0 < len(self.level) * len(self.upright) <= _MAX_PAIRS:
            return
        level, upright = np.array(self.level), np.array(self.upright)
        meet = _reach(level, upright[:, 0]) & _reach(upright, level[:, 0]).T
        left_over = meet.any(axis=0)
        while left_over.any():
            walls, grown = None, np.arange(len(upright)) == left_over.argmax()
            while walls is None or (grown != walls).any():
                walls, floors = grown, meet[:, grown].any(axis=1)
                grown = meet[floors].any(axis=0)
            left_over &= ~walls
            left, right = level[floors, 1].min(), level[floors, 2].max()
            inner = upright[walls & (abs(upright[:, 0] * 2 - left - right) < right - left - 16)]
            for _, top, bottom in _joined([Rule(0, *wall[1:]) for wall in inner], gap=30):
                yield left, top, right, bottom


def _reach(rules: np.ndarray, places: np.ndarray) -> np.ndarray:
    return (rules[:, 1:2] - _TOUCH <= places) & (places <= rules[:, 2:3] + _TOUCH)


def _between(rules: list[Rule], low: float, high: float, place: float) -> list[Rule]:
    near = rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]
    return [rule for rule in near if rule.start <= place <= rule.end]


def _joined(rules: list[Rule], gap: float = _TOUCH) -> list[Rule]:
    """Files draw a long rule in pieces, one for each cell."""
    in_line, at = defaultdict(list), -np.inf
    for rule in sorted(rules):
        at = at if rule.at - at < 1 else rule.at
        in_line[at].append(rule[1:])
    found: list[Rule] = []
    for at, pieces in in_line.items():
        for start, end in sorted(pieces):
            if found and found[-1].at == at and start <= found[-1].end + gap:
                found[-1] = Rule(at, found[-1].start, max(end, found[-1].end))
            else:
                found.append(Rule(at, start, end))
    return found
