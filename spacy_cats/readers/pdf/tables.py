"""Tables, found by the gaps between their columns."""

from collections.abc import Iterator

from .lines import LEADER, Line

Column = tuple[float, float]  # its left and right edges
_MAX_WRAPPED_LINES = 3  # in the first column, where they might as well be prose


def table_length(lines: list[Line], start: int) -> int:
    """How many lines from `start` on are a table: two rows or more whose gaps line up."""
    head = lines[start]
    if len(head.cells) < 2 or LEADER.search(head.text):
        return 0
    columns, bottom, end = _widened([], head.cells), head.y, start + 1
    for i in range(start + 1, len(lines)):
        line = lines[i]
        if line.page != head.page or line.level or abs(line.size - head.size) > 2:
            break
        near = (
            head.y - 4 * line.size < line.y < bottom + (8 if len(line.cells) > 1 else 4) * line.size
        )
        cells = list(_cells(line, columns))
        if not near or LEADER.search(line.text) or i - end > _MAX_WRAPPED_LINES:
            break
        if any(len(_under(cell, columns)) > 1 for cell in cells):
            break
        if len(cells) > 1 or (line.left > columns[0][1] and line.y < bottom + 1.5 * line.size):
            end = i + 1
        columns, bottom = _widened(columns, cells), max(bottom, line.y)
    return end - start if len(table_rows(lines[start:end])) > 1 else 0


def table_rows(lines: list[Line]) -> list[list[list[Line]]]:
    """Rows of cells, each with its lines. Files draw a row's cells from left to right."""
    columns: list[Column] = []
    parts = []
    for line in lines:
        parts.append(list(_cells(line, columns)))
        columns = _widened(columns, parts[-1])
    rows: list[list[list[Line]]] = []
    place, above = len(columns), lines[0]
    for line, cells in zip(lines, parts, strict=True):
        places = [_under(cell, columns)[0] for cell in cells]
        close = line.y - above.y < 1.5 * line.size
        wraps = close and (places[0] == place or (places[0] > 0 and len(places) == 1))
        if places[0] <= place and not wraps:
            rows.append([[] for _ in columns])
        for place, cell in zip(places, cells, strict=True):
            rows[-1][place].append(cell)
        above = line
    return rows


def _cells(line: Line, columns: list[Column]) -> Iterator[Line]:
    """A full cell may leave no wide gap, but the next still starts at its column's edge."""
    for cell in line.cells:
        first = 0
        for i, word in enumerate(cell.words):
            spaced = i and word.left - cell.words[i - 1].right > 0.45 * line.size
            if spaced and any(abs(word.left - left) < 1 for left, _ in columns):
                yield Line(line.page, cell.words[first:i])
                first = i
        yield Line(line.page, cell.words[first:]) if first else cell


def _under(cell: Line, columns: list[Column]) -> list[int]:
    low, high = sorted((cell.left, cell.right))
    return [i for i, (left, right) in enumerate(columns) if low <= right and high >= left]


def _widened(columns: list[Column], cells: list[Line]) -> list[Column]:
    edges = [(min(cell.left, cell.right), max(cell.left, cell.right)) for cell in cells]
    merged: list[Column] = []
    for left, right in sorted(columns + edges):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged
