"""Which lines make a table: those inside its rules, or those whose gaps line up."""

from itertools import pairwise

from .columns import Column, cells_of, parted, under, widen
from .lines import LEADER, NUMBER, Line

_MAX_WRAPPED_LINES = 6  # in the first column, where they might as well be prose


def table_end(lines: list[Line], start: int) -> int:
    """Where a table ends that starts with this line. That is `start` if none can."""
    head, end = lines[start], start + 1
    if head.grid is not None:
        while end < len(lines) and (lines[end].page, lines[end].grid) == (head.page, head.grid):
            end += 1
        return end
    if len(head.cells) < 2 or LEADER.search(head.text):
        return start
    columns: list[Column] = []
    for cell in cells_of(head):
        widen(columns, cell)
    bottom, row = head.y, head  # the last line with several cells
    for i in range(start + 1, len(lines)):
        line = lines[i]
        if i - end > _MAX_WRAPPED_LINES or not _is_like(head, line):
            break
        cells = [part for cell in cells_of(line) for part in parted(cell, columns)]
        drop = (line.y - bottom) / line.size
        if len(cells) == 1:
            if drop > 4 or not _fits_alone(line, columns, row, i == end):
                break
            inside = line.left > columns[0][1] or line.words[0].order < row.words[-1].order
            if drop < 1.7 and (inside or (i == end and line.text[0].islower())):
                end = i + 1
        elif _fits(cells, columns, drop) and not (i > start + 1 and _is_header(line, lines[i - 1])):
            end, row = i + 1, line
        else:
            break
        for cell in cells:
            widen(columns, cell)
        bottom = max(bottom, line.y)
    return end


def wraps_beside(lines: list[Line], head: Line) -> bool:
    """Whether lines that are drawn just before a table are its first cell."""
    level = abs(lines[0].y - head.y) < 1.5 * head.size and lines[-1].y > head.y - 0.8 * head.size
    few = len(lines) <= _MAX_WRAPPED_LINES and lines[0].page == head.page and head.grid is None
    return level and few and all(line.right < head.left for line in lines)


def _is_like(head: Line, line: Line) -> bool:
    sized = abs(line.size - head.size) <= 2 or line.words[0].order < 0
    free = not line.level and line.grid is None and not LEADER.search(line.text)
    return sized and free and line.page == head.page and line.y > head.y - 4 * line.size


def _fits(cells: list[Line], columns: list[Column], drop: float) -> bool:
    """Several cells may stand under one wide name, but not under a phrase or far below it."""
    places = [under(cell, columns) for cell in cells]
    shared = [a.start for a, b in pairwise(places) if a and a == b]
    if shared and (drop > 2.8 or (len(cells) == 2 and shared == [0])):
        return False
    return drop < 8 and sum(len(place) > 1 for place in places) <= len(cells) / 3


def _fits_alone(line: Line, columns: list[Column], row: Line, after_row: bool) -> bool:
    long = line.right - line.left > 0.6 * (columns[-1][1] - columns[0][0])
    if len(under(line, columns)) > 1:  # a remark, or the name of a group of rows
        return after_row and not long and len(columns) > 2
    tagged = len(columns) == 2 and not NUMBER.fullmatch(row.cells[-1].text)
    return not (tagged and long and line.left < columns[0][1])  # prose, with a word at its far end


def _is_header(line: Line, above: Line) -> bool:
    """Whether it starts another table."""
    named = len(line.cells) > 2 and not any(char.isdigit() for char in line.text)
    titled = above.bold and len(above.cells) == 1 and line.y - above.y > 1.3 * line.size
    return named and (titled or (line.bold and not above.bold))
