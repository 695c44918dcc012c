"""Sorts a table's lines into rows, and finds those that name its columns."""

from itertools import pairwise
from typing import NamedTuple

from .columns import Column
from .lines import NUMBER, YEAR, Line
from .rules import Rules

Row = list[list[Line]]  # each cell's lines
_MAX_HEADER_ROWS = 3


class _Habits(NamedTuple):
    boxed: bool  # each row has a rule over it
    by_row: bool  # the file draws one row after the other
    step: float  # from one row down to the next


def in_rows(lines: list[dict[int, Line]], columns: list[Column], rules: Rules) -> list[Row]:
    """`lines` holds each line's cells by their column."""
    heights = [next(iter(line.values())).y for line in lines]
    ruled = [True] + [
        any(
            rules.across(top, cell.y - 0.5 * cell.size, (cell.left + cell.right) / 2)
            for cell in line.values()
        )
        for top, line in zip(heights, lines[1:], strict=False)
    ]
    steps = sorted(b - a for a, b in pairwise(heights))
    usual = steps[len(steps) * 4 // 5] if steps else 0
    habits = _Habits(_has_a_rule_for_each_row(lines, ruled), _is_drawn_by_row(lines), usual)
    found: list[Row] = []
    for i, line in enumerate(lines):
        step, size = heights[i] - heights[i - 1], next(iter(line.values())).size
        named = len(found) == 1 and i < min(_MAX_HEADER_ROWS, len(lines) - 1) and step < 1.4 * size
        named = named and _is_more_header(lines[: i + 2], ruled[i + 1])
        if ruled[i] or not (named or _continues(found[-1], line, step, habits)):
            found.append([[] for _ in columns])
        for place, cell in line.items():
            found[-1][place].append(cell)
    return found


def _has_a_rule_for_each_row(lines: list[dict[int, Line]], ruled: list[bool]) -> bool:
    """Not if rules only set off the header and the total, or groups of rows."""
    starts = [i for i, rule in enumerate(ruled) if rule]
    bands = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    full = [
        sum(len(line) > 1 and 0 in line and not any(map(_runs_on, line.values())) for line in band)
        for band in bands
    ]
    single = sum(n > 1 for n in full) < len(bands) / 3 and max(full) < 0.5 * sum(full) + 1
    return len(bands) > 2 and single


def _is_drawn_by_row(lines: list[dict[int, Line]]) -> bool:
    first, last = (min(a.words[0].order for a in line.values()) for line in (lines[0], lines[-1]))
    return first >= 0 and max(a.words[0].order for a in lines[0].values()) < last


def _is_more_header(lines: list[dict[int, Line]], underlined: bool) -> bool:
    """Whether the last line but one holds the rest of names that wrap."""
    *names, below = ([*line.values()] for line in lines)
    worded = not any(NUMBER.fullmatch(cell.text) for line in names for cell in line)
    bold = all(a.bold for line in names for a in line) and not all(a.bold for a in below)
    numeric = any(NUMBER.fullmatch(cell.text) for cell in below)
    wraps = len(names[-1]) > 1 and lines[-2].keys() <= lines[0].keys()
    return worded and wraps and (bold or (underlined and numeric))


def _runs_on(cell: Line) -> bool:
    return cell.text[0].islower() or cell.text[0] in "(&•◦▪"


def _continues(row: Row, line: dict[int, Line], step: float, table: _Habits) -> bool:
    """Whether a line that no rule sets off holds more of the cells over it."""
    stacked = [(row[place][-1], cell) for place, cell in line.items() if row[place]]
    if any(NUMBER.fullmatch(a.text) and NUMBER.fullmatch(b.text) for a, b in stacked):
        return False
    size, n_filled = next(iter(line.values())).size, sum(map(bool, row))
    if any(a.text.endswith(":") and b.text.endswith(":") for a, b in stacked) and not table.boxed:
        return False
    if table.boxed or step < 0.8 * size:
        return True
    if step > 1.7 * size:
        return False
    drawn = min(cell.words[0].order for cell in line.values())
    inside = table.by_row and 0 <= drawn < max(cell[-1].words[0].order for cell in row if cell)
    wraps = [_runs_on(b) and (" " in a.text or a.text[-1] == "-") for a, b in stacked]
    tight = step < 0.8 * table.step and any(len(a.text) > 10 for a, _ in stacked)
    if (inside or tight) and (len(line) < n_filled or any(wraps)):
        return True
    if len(stacked) < len(line):  # a name may wrap, and have its numbers on its last line
        return len(stacked) == n_filled == 1 and _runs_on(stacked[0][1])
    if any(NUMBER.fullmatch(cell.text) for cell in line.values()):
        return False
    return (len(line) < n_filled and all(wraps)) or (len(line) == 1 and 0 not in line)


def n_header_rows(rows: list[Row]) -> int:
    """The first row names the columns if it is bold, or has words over columns of numbers."""
    cells = [[cell[0] for cell in row if cell] for row in rows[: _MAX_HEADER_ROWS + 2]]
    numeric = [
        any(NUMBER.fullmatch(a.text) and not YEAR.fullmatch(a.text) for a in row) for row in cells
    ]
    bold = [all(cell.bold for cell in row) for row in cells]
    if len(rows) < 2 or cells[0][0].text.endswith(":") or (numeric[0] and not bold[0] > bold[-1]):
        return 0
    count = 1
    while count < min(_MAX_HEADER_ROWS, len(rows) - 1) and not numeric[count]:
        spans = any(b and not a for a, b in zip(rows[count - 1], rows[count], strict=True))
        dated = bold[0] and any(YEAR.fullmatch(cell.text) for cell in cells[count])
        named = bold[count] or (any(numeric[count:]) and not dated)
        if not (spans and named and len(cells[count]) > 1):
            break
        count += 1
    return count if bold[0] or len(rows[0]) > 2 or all(numeric[1:]) else 0
