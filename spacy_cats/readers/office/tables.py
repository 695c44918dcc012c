"""Tells the tables in a grid from their captions, and from cells that only arrange text."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ..draft import Table
from ..rows import is_caption, is_number, names_columns
from .model import Page, Paragraph, Part

_MAX_REPEATED = 100  # characters of a cell that spans rows
_MAX_HEADER = 4


class _Row(NamedTuple):
    texts: list[str]
    cells: list[list[Part]]  # those that have text
    merged: bool  # whether one of them spans rows or columns
    repeats: dict[int, str]  # the cells that reach down into it, by column


def table_parts(table: Any, parts_of: Callable[[list[Any]], list[Part]]) -> Iterator[Part]:
    stated = table.header_rows
    for arranges, group in groupby(_rows(table.grid, parts_of), _arranges):
        if arranges:
            yield from (part for row in group for cell in row.cells for part in cell)
        else:
            for rows in _stacked(list(group)):
                yield from _table(rows, stated)
                stated = 0
        stated = 0


def _rows(grid: list[list[Any]], parts_of: Callable[[list[Any]], list[Part]]) -> list[_Row]:
    rows: list[_Row] = []
    for slots in grid:
        texts, cells, merged, repeats = [""] * len(slots), [], False, {}
        for column, slot in enumerate(slots):
            if (cell := slot.cell) is None:
                if slot.origin_col == column and slot.origin_row < len(rows):
                    repeats[column] = rows[slot.origin_row].texts[column]
            elif cell.blocks and (parts := parts_of(cell.blocks)):
                texts[column] = " ".join(map(_line, parts))
                cells.append(parts)
                merged |= cell.col_span > 1 or cell.row_span > 1
        rows.append(_Row(texts, cells, merged, repeats))
    return rows


def _line(part: Part) -> str:
    if isinstance(part, Paragraph):
        return part.line
    return "" if isinstance(part, Table | Page) else " ".join(part.text.split())


def _arranges(row: _Row) -> bool:
    """A row that holds a table, or a section. In a row of headings, they only name columns."""
    headed = [any(isinstance(p, Paragraph) and p.level for p in cell) for cell in row.cells]
    return (any(headed) and not (len(headed) > 1 and all(headed))) or any(
        isinstance(part, Table) for cell in row.cells for part in cell
    )


def _stacked(rows: list[_Row]) -> Iterator[list[_Row]]:
    """After an empty row, names start another table if they are more, or stand above numbers."""
    table: list[_Row] = []
    widest = 0
    gap = None  # where the last empty row was, if only captions have followed it
    for row, below in zip(rows, [*rows[1:], rows[-1]], strict=True):
        if not row.cells:
            gap = len(table)
            continue
        if len(row.cells) > 1:
            pairs = [pair for pair in zip(row.texts, below.texts, strict=False) if any(pair)]
            above_numbers = any(name and is_number(value) for name, value in pairs)
            wider = gap and len(row.cells) > widest
            if gap and (above_numbers or wider) and names_columns(*zip(*pairs, strict=True)):
                yield table[:gap]
                table = table[gap:]
                widest = 0
            gap, widest = None, max(widest, len(row.cells))
        table.append(row)
    yield table


def _table(rows: list[_Row], stated: int) -> Iterator[Part]:
    """`stated` is the number of header rows that the file states or anydoc finds."""
    columns = sorted({i for row in rows for i, text in enumerate(row.texts) if text})
    texts = [[row.texts[i] if i < len(row.texts) else "" for i in columns] for row in rows]
    first = next((i for i, row in enumerate(texts) if not is_caption(row)), len(rows))
    if all(len(row.cells) < 2 for row in rows):
        first = len(rows)
    yield from (part for row in rows[:first] for cell in row.cells for part in cell)
    rows, texts = rows[first:], texts[first:]
    if not rows:
        return
    header = _header(rows, texts, max(stated - first, 0))
    places = {column: i for i, column in enumerate(columns)}
    # A cell that spans rows is repeated in each, so that a row makes sense alone.
    for row, line in zip(rows[header:], texts[header:], strict=True):
        for column, text in row.repeats.items():
            if column in places and len(text) < _MAX_REPEATED:
                line[places[column]] = text
    if header:
        yield Table(texts, header)
        return
    # With no header to carry over, a title across the table can stand between two tables.
    pairs = zip(rows, texts, strict=True)
    for titles, group in groupby(pairs, lambda pair: pair[0].merged and is_caption(pair[1])):
        if titles:
            yield from (part for row, _ in group for cell in row.cells for part in cell)
        else:
            yield Table([line for _, line in group], 0)


def _header(rows: list[_Row], texts: list[list[str]], stated: int) -> int:
    if len(rows) < 2 or _has_named_rows(rows[0], rows[1]):
        return 0
    if 1 < stated < min(len(rows), _MAX_HEADER + 1):
        return stated
    if rows[0].merged and len(rows) > 2 and names_columns(texts[1], texts[2]):
        filled = [text for text in texts[0] if text]
        if names_columns(filled, texts[2]) and (not texts[1][0] or any(map(is_number, texts[2]))):
            return 2
    return int(stated > 0 or all(_bold(rows[0])) or names_columns(texts[0], texts[1]))


def _bold(row: _Row) -> list[bool]:
    return [isinstance(cell[0], Paragraph) and cell[0].bold for cell in row.cells]


def _has_named_rows(first: _Row, second: _Row) -> bool:
    """As in a form, where the first row is one like the others."""
    bold, name = _bold(first), first.texts[0]
    alike = len(bold) == 2 and bold == _bold(second) and not any(map(is_number, second.texts))
    in_form = name.endswith(":") and second.texts[0].endswith(":")
    return in_form or bool(name and bold[0] and (alike or not any(bold[1:])))
