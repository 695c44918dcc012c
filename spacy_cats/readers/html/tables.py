"""Tells tables of data from those that arrange a page, and puts each cell in its column."""

from itertools import takewhile
from typing import NamedTuple

from ..draft import Table
from .elements import Element
from .inline import one_line

_GROUPS = ("thead", "tbody", "tfoot")
_MAX_COLSPAN, _MAX_REPEATED_SIZE, _MAX_HEADER_ROWS = 1000, 100, 5
_MAX_PLACES_PER_CELL, _MAX_DATA_SIZE = 30, 1000


class _Cell(NamedTuple):
    text: str
    columns: int
    last_row: int


def data_table(table: Element) -> Table | None:
    """None if it only arranges the page."""
    parts = [part for tag in _GROUPS for part in table.elements if part.tag == tag]
    groups = [[row for row in part.elements if row.tag == "tr"] for part in parts]
    rows = [row for group in groups for row in group]
    if _arranges(table, rows) or (grid := _grid(groups)) is None:
        return None
    filled = [(row, cells) for row, cells in zip(rows, grid, strict=True) if row.size]
    heads = {row for part in parts if part.tag == "thead" for row in part.elements}
    header = len(list(takewhile(lambda each: each[0] in heads or _is_header(each[0]), filled)))
    if not 0 < header < min(len(filled), _MAX_HEADER_ROWS + 1):
        corner, *rest = _cells(filled[0][0])
        header = int(corner.tag != "th" or all(cell.tag == "th" for cell in rest))
    starts = sorted({column for _, cells in filled for column in cells if cells[column].text})
    lines = [_line(cells, starts, spread=i < header - 1) for i, (_, cells) in enumerate(filled)]
    return Table(lines, header) if starts else None


def _cells(row: Element) -> list[Element]:
    return [cell for cell in row.elements if cell.tag in ("td", "th")]


def _is_header(row: Element) -> bool:
    return all(cell.tag == "th" for cell in _cells(row) if cell.size)


def _arranges(table: Element, rows: list[Element]) -> bool:
    cells = [_cells(row) for row in rows if row.size]
    captions = [each for each in table.elements if each.tag == "caption"]
    has_names = any(cell.tag == "th" and cell.size for row in cells[:1] for cell in row)
    return (
        table.get("role") in ("presentation", "none")
        or len(cells) < 2
        or all(sum(map(_is_filled, row)) < 2 for row in cells)
        or (not has_names and "pre" in table.holds)
        or any(_is_a_page(cell, has_names) for row in cells for cell in row if cell.tag == "td")
        or sum(each.size for row in (*cells, captions) for each in row) != table.size
    )


def _is_a_page(cell: Element, has_names: bool) -> bool:
    if cell.holds & {"table", "h1", "h2", "h3"}:
        return not has_names or cell.size > _MAX_REPEATED_SIZE
    return not has_names and cell.size > _MAX_DATA_SIZE


def _is_filled(cell: Element) -> bool:
    return bool(cell.size or cell.count("input"))


def _grid(groups: list[list[Element]]) -> list[dict[int, _Cell]] | None:
    """Each row's cells by their first column, or None if spans make it far larger than its text.

    A cell that spans rows is repeated in each, so that a row makes sense alone.
    """
    grid: list[dict[int, _Cell]] = []
    starts: set[int] = set()
    room = 10_000 + _MAX_PLACES_PER_CELL * sum(len(row.children) for rows in groups for row in rows)
    for rows in groups:
        cells: dict[int, _Cell] = {}
        for i, row in enumerate(rows):
            cells = {at: _repeated(cell) for at, cell in cells.items() if cell.last_row >= i}
            column = 0
            for element in _cells(row):
                while column in cells:
                    column += cells[column].columns
                width = min(max(element.number("colspan", 1), 1), _MAX_COLSPAN)
                height = element.number("rowspan", 1) or len(rows)
                cells[column] = _Cell(_text(element), width, i + height - 1)
                column += width
            grid.append(cells)
            starts.update(cells)
            if len(grid) * len(starts) > room:
                return None
    return grid


def _repeated(cell: _Cell) -> _Cell:
    return cell if len(cell.text) < _MAX_REPEATED_SIZE else cell._replace(text="")


def _text(cell: Element) -> str:
    """A picture that is all of a cell, such as a tick, is read by its label."""
    return one_line(cell) or " ".join(
        word for each in cell.walk() for word in (each.get("alt") or each.get("aria-label")).split()
    )


def _line(cells: dict[int, _Cell], starts: list[int], *, spread: bool) -> list[str]:
    """With `spread`, a name for several columns stands over each, unless it is for all."""
    line, text, end = [], "", 0
    spread = spread and sum(bool(cell.text) for cell in cells.values()) > 1
    for column in starts:
        if cell := cells.get(column):
            text, end = _repeated(cell).text, column + cell.columns
        line.append(cell.text if cell else text if spread and column < end else "")
    return line
