"""CSV files, which stay their own text, and what tells a table's header from its data."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

from .. import groups
from ..text.markdown import ITEM, TABLE_HEADER, Block
from .draft import Draft
from .source import Source

_NUMBER = re.compile(r"\W*\d[\d\W]*")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/–]\d{2,4})?")
_MAX_NAME = 80
_SAMPLE = 50


def read(source: Source) -> Draft:
    text = source.text
    delimiter = max("\t;,|", key=lambda each: _evenness(text[:100_000], each))
    cell = rf'(?: *"(?:[^"]++|"")*+"(?= *(?:[{delimiter}\r\n]|\Z)))?[^{delimiter}\r\n]*+'
    records = [
        found.span()
        for found in re.finditer(rf"{cell}(?:[{delimiter}]{cell})*+", text)
        if found[0].strip()
    ]
    rows = [_rows(text[start:end][:100_000], delimiter)[0] for start, end in records[:_SAMPLE]]
    width = min(map(len, rows[len(rows) // 2 :]), default=0)  # notes above the table are shorter
    first = next(
        (i for i, row in enumerate(rows) if len(row) >= width and not is_caption(row)), None
    )
    if first is None:
        return Draft(text)
    blocks = [Block(groups.TABLE, records[first][0], records[-1][1])]
    if n_rows := _header_rows(*rows[first : first + 3]):
        blocks.append(Block(TABLE_HEADER, records[first][0], records[first + n_rows - 1][1]))
    # As an item, a record of several lines is kept whole.
    blocks += [Block(ITEM, a, b) for a, b in records[first:] if re.search("[\r\n]", text[a:b])]
    return Draft(text, blocks)


def is_caption(row: Sequence[str]) -> bool:
    """Whether only the first cell has text, as in a title above the header."""
    return not any(cell.strip() for cell in row[1:]) or row[0] == "sep="


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def names_columns(row: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row reads as a header. Its cells may be years, above cells that are not."""
    years = any(map(_PERIOD.fullmatch, below))
    names = [name for cell in row if (name := cell.strip())]
    return 2 * len(names) >= len(row) and not any(
        len(name) > _MAX_NAME or (is_number(name) and (years or not _PERIOD.fullmatch(name)))
        for name in names
    )


def _header_rows(
    first: Sequence[str], second: Sequence[str] = (), third: Sequence[str] = ()
) -> int:
    """A first row with gaps may name groups of the columns that the second names."""
    if not second or not names_columns(first, second):
        return 0
    groups_them = not all(first[1:]) and all(second[1:]) and any(map(is_number, third))
    return 1 + (groups_them and names_columns(second, third))


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))


def _evenness(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter cuts into the same number of cells, and which."""
    widths = Counter(len(row) for row in _rows(text, delimiter)[:_SAMPLE] if len(row) > 1)
    return max(((n, width) for width, n in widths.items()), default=(0, 0))
