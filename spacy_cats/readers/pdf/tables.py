"""Tables, and how one goes on after a break."""

import re
from dataclasses import dataclass

from .columns import Column, in_columns
from .lines import NUMBER, Line, joined, rows
from .rows import Row, in_rows, n_header_rows
from .rules import Rules

_MAX_COLUMNS = 200


@dataclass
class Table:
    columns: list[Column]
    rows: list[Row]

    @property
    def lines_up(self) -> bool:
        """Whether two rows have two columns in common."""
        full = [row for row in self.rows if sum(map(bool, row)) > 1]
        return sum(sum(map(bool, column)) > 1 for column in zip(*full, strict=True)) > 1

    def take(self, rest: "Table") -> bool:
        """Adds another table's rows, if it is the rest of this one."""
        names = [_texts(row) for row in self.rows[: n_header_rows(self.rows) or 1]]
        repeated = [_texts(row) for row in rest.rows[: len(names)]] == names
        repeated = repeated and (n_header_rows(self.rows) > 0 or not re.search(r"\d", str(names)))
        columns, own = self.columns, self.rows
        if len(rest.columns) > len(columns):  # one had no text so far
            if n_header_rows(rest.rows) or not (places := _places(columns, rest.columns)):
                return False
            columns, own = rest.columns, _spread(own, places, rest.columns)
        same = repeated and len(rest.columns) == len(columns)
        if not (places := list(range(len(columns))) if same else _places(rest.columns, columns)):
            return False
        added = _spread(rest.rows, places, columns)
        if not repeated and n_header_rows(added) and _names_anew(added[0], own[-1]):
            return False
        self.columns, self.rows = columns, own
        self.rows += added[len(names) * repeated :]
        return True


def is_break(last: Line, head: Line) -> bool:
    """A table may go on over a page, in the next column, and past the end of its rules."""
    if head.page != last.page:
        return head.page == last.page + 1
    unruled = (last.grid is None) != (head.grid is None) and 0 < head.y - last.y < 2.5 * head.size
    return unruled or (head.y < last.y and head.left > last.right)


def _places(some: list[Column], columns: list[Column]) -> list[int] | None:
    """Which of the columns those are. Facing pages may have different margins."""
    same_count = len(some) == len(columns)
    for shift in (0, columns[0][0] - some[0][0])[: 1 + same_count]:
        found = [
            [
                i
                for i, (a, b) in enumerate(columns)
                if a - 2 <= right + shift and left + shift <= b + 2
            ]
            for left, right in some
        ]
        if same_count and all(i in each for i, each in enumerate(found)):
            return list(range(len(some)))
        if all(found) and len({each[0] for each in found}) == len(found):
            return [each[0] for each in found]
    return None


def _names_anew(row: Row, above: Row) -> bool:
    """Whether it is bold, or has a word in a column of numbers."""
    return all(cell[0].bold for cell in row if cell) or any(
        a and b and NUMBER.fullmatch(a[0].text) and re.fullmatch(r"\D{4,}", b[0].text)
        for a, b in zip(above, row, strict=True)
    )


def _spread(rows: list[Row], places: list[int], columns: list[Column]) -> list[Row]:
    by_place = (dict(zip(places, row, strict=True)) for row in rows)
    return [[row.get(i, []) for i in range(len(columns))] for row in by_place]


def _texts(row: Row) -> list[str]:
    return [" ".join(line.text for line in cell) for cell in row if cell]


def table_of(lines: list[Line], rules: Rules) -> Table | None:
    columns, placed = in_columns([joined(row) for row in rows(lines)], rules)
    if not 1 < len(columns) <= _MAX_COLUMNS:
        return None
    return Table(columns, in_rows(placed, columns, rules))
