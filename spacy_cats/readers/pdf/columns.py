"""Sorts the cells of a table's lines into columns."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from .lines import NUMBER, YEAR, Line
from .rules import Rules

Column = tuple[float, float]  # its left and right edges
_CURRENCIES = ("$", "€", "£", "¥")
_OPENS = re.compile(r"[(•◦▪]")
_CLOSES = re.compile(r"[)%]{1,2}")


def under(cell: Line, columns: list[Column]) -> range:
    first = bisect_left(columns, cell.left, key=lambda column: column[1])
    return range(first, bisect_right(columns, cell.right, key=lambda column: column[0]))


def widen(columns: list[Column], cell: Line) -> None:
    """Makes room for a cell, unless it spans several columns."""
    found = under(cell, columns)
    if not found:
        columns.insert(found.start, (cell.left, max(cell.left, cell.right)))
    elif len(found) == 1:
        left, right = columns[found.start]
        columns[found.start] = min(left, cell.left), max(right, cell.right)


def cells_of(line: Line) -> list[Line]:
    """Two numbers need less of a gap than words do, and a lone sign stays with its neighbour."""
    line, starts, at = _with_currencies(line), [], 0
    for cell in line.cells:
        starts.append(at)
        for i, (a, b) in enumerate(pairwise(cell.words), start=at + 1):
            wide = line.is_wide(i)
            if wide and NUMBER.fullmatch(a.text) and NUMBER.fullmatch(b.text):
                starts.append(i)
        at += len(cell.words)
    words = line.words
    alone = {i for i, end in pairwise([*starts, at]) if end == i + 1}
    return line.split(
        i
        for i in starts[1:]
        if words[i].walled
        or not (
            i - 1 in alone
            and _OPENS.fullmatch(words[i - 1].text)
            or i in alone
            and _CLOSES.fullmatch(words[i].text)
        )
    )


def _with_currencies(line: Line) -> Line:
    """Accounts set the sign at the far left of its cell, next to the sum before it."""
    signs = [i for i, word in enumerate(line.words[:-1]) if word.text in _CURRENCIES]
    if not signs or (
        signs[0]
        and re.fullmatch(r"[\d.,()]+", line.words[signs[0] - 1].text)
        and not line.is_wide(signs[0])
    ):
        return line
    words = line.words[:]
    for i in reversed(signs):
        sign, number = words[i : i + 2]
        if NUMBER.fullmatch(number.text) or number.text in ("-", "–", "—"):
            words[i : i + 2] = [number._replace(text=sign.text + number.text, walled=sign.walled)]
    return Line(line.page, words)


def parted(cell: Line, columns: list[Column]) -> list[Line]:
    """A full cell may leave no wide gap, but the next still keeps to its column's edge."""
    if len(under(cell, columns)) < 2:
        return [cell]
    gaps = sorted(b.left - a.right for a, b in pairwise(cell.words))
    if len(gaps) > 4 and gaps[-1] < 1.3 * gaps[0] and re.search(r" [^\W\d]", cell.text):
        return [cell]  # a justified line
    edges = [columns[i] for i in under(cell, columns)]
    return cell.split(
        i
        for i, (a, b) in enumerate(pairwise(cell.words), start=1)
        for (_, right), (left, _) in pairwise(edges)
        if (cell.is_wide(i) and a.right < left and b.left > right)
        or (abs(b.left - left) < 0.3 and b.left - a.right > 0.33 * cell.size and not a.fixed)
        or (abs(a.right - right) < 0.3 and b.left < left and NUMBER.fullmatch(a.text))
    )


def in_columns(lines: list[Line], rules: Rules) -> tuple[list[Column], list[dict[int, Line]]]:
    """The columns, and each line's cells by their column. One that spans goes to the first."""
    cells = [cells_of(line) for line in lines]
    columns = _columns(cells)
    cells = [[part for cell in row for part in parted(cell, columns)] for row in cells]
    columns = list(_without_twins(_columns(cells), cells, rules))
    placed: list[dict[int, Line]] = [{} for _ in cells]
    for row, found in zip(cells, placed, strict=True):
        for cell in row:
            free = [i for i in under(cell, columns) if i not in found] or [under(cell, columns)[-1]]
            both = found[free[0]].words + cell.words if free[0] in found else None
            found[free[0]] = Line(cell.page, both) if both else cell
    return columns, placed


def _columns(cells: list[list[Line]]) -> list[Column]:
    """The narrowest cells come first, so that one that spans cannot make two columns one."""
    columns: list[Column] = []
    for cell in sorted((cell for row in cells for cell in row), key=lambda a: a.right - a.left):
        widen(columns, cell)
    return columns


def _without_twins(
    columns: list[Column], cells: list[list[Line]], rules: Rules
) -> Iterator[Column]:
    """A name at the left of a column and numbers at its right may seem to be two columns."""
    used: list[dict[int, Line]] = [{} for _ in columns]  # each one's cells, by their line
    bridged: set[int] = set()
    for number, row in enumerate(cells):
        for cell in row:
            found = under(cell, columns)
            bridged.update(found[1:] if len(found) == 2 else ())
            if len(found) == 1:
                used[found[0]][number] = cell
    heights = [row[0].y - 0.3 * row[0].size for row in cells[:: len(cells) // 8 + 1]]
    walled = [any(rules.down(a[1] - 1, b[0] + 1, y) for y in heights) for a, b in pairwise(columns)]
    ruled = sum(walled) > len(walled) / 2
    gaps = [math.inf, *(b[0] - a[1] for a, b in pairwise(columns)), math.inf]  # before each
    column, filled = columns[0], used[0]
    for i, following in enumerate(columns[1:], start=1):
        names = _is_name(filled, used[i]) and gaps[i] <= gaps[i - 1]
        names = names or (_is_name(used[i], filled) and gaps[i] <= gaps[i + 1])
        spanned = i in bridged and not (_has_numbers(filled) and _has_numbers(used[i]))
        if (ruled or names or spanned) and not walled[i - 1] and not filled.keys() & used[i].keys():
            column, filled = (column[0], following[1]), filled | used[i]
        else:
            yield column
            column, filled = following, used[i]
    yield column


def _is_name(cells: dict[int, Line], others: dict[int, Line]) -> bool:
    """Whether a column has nothing but a name, and the other has cells and no name."""
    only = max(cells, default=0) < 2 and not _has_numbers(cells)
    return only and max(others, default=0) > 0 and 0 not in others


def _has_numbers(cells: dict[int, Line]) -> bool:
    return any(NUMBER.fullmatch(a.text) and not YEAR.fullmatch(a.text) for a in cells.values())
