"""Puts a page's lines in the order of reading.

That is mostly the order of drawing. But a file may draw a table by its columns, a form's values
after its labels, and a title last.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from .lines import LEADER, Line, joined, rows
from .rules import Rules

_MAX_BLOCKS = 1000  # on one page. Sorting compares each with each

Block = list[Line]  # lines that are drawn one under the other


def in_order(lines: list[Line], rules: Rules) -> list[Line]:
    """Without those that stand aside."""
    flow = [line for line in lines if not line.aside]
    grids = []
    for number, (left, top, right, bottom) in enumerate(rules.grids()):
        found = [a for a in flow if top < a.y - 0.3 * a.size < bottom and left - 3 < a.left < right]
        grid = [_walled(joined(row), rules, number) for row in rows(found)]
        if any(word.walled for line in grid for word in line.words):
            grids.append(grid)
            taken = set(found)
            flow = [line for line in flow if line not in taken]
    blocks = _blocks(_stitched(flow, rules)) + grids
    blocks.sort(key=lambda block: max(word.order for word in block[0].words))
    return [line for block in _sorted(blocks) for line in block]


def _walled(line: Line, rules: Rules, grid: int | None = None) -> Line:
    rest = [b._replace(walled=rules.part(a, b)) for a, b in pairwise(line.words)]
    return Line(line.page, line.words[:1] + rest, grid=grid)


def _blocks(lines: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        near = last and 0 < line.y - last.y < 4 * line.size and abs(line.size - last.size) < 1.5
        if (
            last
            and near
            and line.left < last.right + line.size
            and last.left < line.right + line.size
        ):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _runs_on(line: Line, following: Line) -> bool:
    """Whether they read as lines of a paragraph."""
    start, last = following.text[0], line.cells[-1]
    wide = last.right - last.left > 9 * line.size and following.y - line.y < 2.6 * line.size
    return wide and start.isalpha() and not start.isupper()


def _stitched(lines: list[Line], rules: Rules) -> list[Line]:
    """Joins lines that stand at one height, unless they belong to columns of prose."""
    blocks = _blocks(lines)
    home = {line: i for i, block in enumerate(blocks) for line in block}
    prose = {a for block in blocks for pair in pairwise(block) if _runs_on(*pair) for a in pair}
    prose |= {line for line in lines if LEADER.search(line.text)}
    size = Counter(line.size for line in lines).most_common(1)[0][0] if lines else 0
    level = rows(lines)
    facing = defaultdict(list)
    for a, b in (pair for row in level for pair in pairwise(row)):
        facing[home[a], home[b]].append((a, b))
    links = set()
    for (i, j), pairs in facing.items():
        shorter = min(len(blocks[i]), len(blocks[j]))
        running = sum(a in prose or b in prose for a, b in pairs) >= 0.25 * len(pairs)
        columns = not running and len(pairs) >= 0.6 * shorter
        for a, b in pairs:
            plain = shorter > 1 or max(a.size, b.size) <= size + 1 and not (a.bold and b.bold)
            if (columns and plain and abs(a.size - b.size) < 2.5) or _completes(a, b, b in prose):
                links.add(b)
    whole: dict[Line, Line | None] = {}
    position = {line: i for i, line in enumerate(lines)}
    for row in level:
        starts = [i for i, line in enumerate(row) if line not in links]
        for group in (row[i:j] for i, j in pairwise([*starts, len(row)]) if j - i > 1):
            whole |= dict.fromkeys(group)
            whole[min(group, key=position.__getitem__)] = _walled(joined(group), rules)
    return [kept for line in lines if (kept := whole.get(line, line))]


def _completes(a: Line, b: Line, running: bool) -> bool:
    """Whether `b` is the rest of the line, or the value of its label."""
    gap = (b.left - a.right) / a.size
    if b.words[0].order < 0 or (a.words[0].order < 0 and gap < 3):
        return True
    bullet = len(a.text) == 1 and not a.text.isalnum()
    labelled = re.search(r"[:：_]$", a.text) and not running and gap < 20
    return bool(labelled or gap < (2.5 if bullet else 0.5))


def _sorted(blocks: list[Block]) -> list[Block]:
    """As they are drawn, but each after those that stand over it or before it."""
    if not 1 < len(blocks) <= _MAX_BLOCKS:
        return blocks
    left, right, top, bottom = np.array(
        [
            (min(a.left for a in b), max(a.right for a in b), b[0].y - b[0].size / 2, b[-1].y)
            for b in blocks
        ]
    ).T
    over, before = bottom[:, None] < top, right[:, None] < left
    first = (over & ~before & ~before.T) | (before & ~over & ~over.T)
    waits, ordered = first.sum(axis=0), []
    for _ in blocks:
        i = waits.argmin()
        waits -= first[i]
        waits[i] = 3 * _MAX_BLOCKS
        ordered.append(blocks[i])
    return ordered
