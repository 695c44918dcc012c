"""Tables, found by the gaps between their columns."""

from .lines import LEADER, Line


def table_length(lines: list[Line], start: int) -> int:
    """How many lines from `start` on are a table: at least two rows whose gaps line up."""
    head = lines[start]
    if len(head.cells) < 2 or LEADER.search(head.text):
        return 0
    end = last_row = start
    for i in range(start + 1, len(lines)):
        line, above = lines[i], lines[i - 1]
        if line.page != head.page or line.level or LEADER.search(line.text):
            break
        if not -6 < (line.y - above.y) / line.size < 3:
            break
        if abs(line.size - head.size) > 2 or any(_crosses(cell, head) for cell in line.cells):
            break
        if len(line.cells) > 1:
            end = last_row = i
        elif i - last_row > 8:
            break
        elif (
            end == i - 1 and line.left > head.cells[0].right and line.y - above.y < 1.5 * line.size
        ):
            end = i  # the rest of a cell that wraps
    return end - start + 1 if last_row > start else 0


def _crosses(cell: Line, head: Line) -> bool:
    return sum(cell.left < column.right and cell.right > column.left for column in head.cells) > 1


def table_rows(lines: list[Line]) -> list[list[list[Line]]]:
    """Rows of cells, each with its lines. A row starts where the first column has new text."""
    columns = max((line.cells for line in lines), key=len)
    rows: list[list[list[Line]]] = []
    for line in lines:
        places = [_column(cell, columns) for cell in line.cells]
        started = rows[-1][0] if rows else []
        wraps = started and line.y - started[-1].y < 1.3 * line.size and not all(rows[-1][1:2])
        if not rows or (places[0] == 0 and not wraps) or len(places) > max(len(columns) - 2, 2):
            rows.append([[] for _ in columns])
        for place, cell in zip(places, line.cells, strict=True):
            rows[-1][place].append(cell)
    return rows


def _column(cell: Line, columns: list[Line]) -> int:
    overlaps = [min(cell.right, each.right) - max(cell.left, each.left) for each in columns]
    return overlaps.index(max(overlaps))
