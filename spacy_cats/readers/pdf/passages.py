"""Groups lines into paragraphs, list items, code and tables."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ...text import marks
from .extents import table_end, wraps_beside
from .lines import LEADER, UNKNOWN, Line
from .page import Page
from .rules import Rules
from .tables import Table, is_break, table_of

_BULLET = re.compile(r"[^\w(\[*–-]")
_CLAUSE = re.compile(r"\.?\d{1,2}(?:\.\d{1,2})*\.?|[A-Z]\.|[o§]")
STOP = re.compile(r"[.!?:。！？][\"'”’)\]]? ?(?:\d{0,2}|\[[\d,]+\])$")
_NEIGHBOURS = 6


@dataclass(eq=False)
class Passage:
    kind: Literal["text", "item", "code", "table", "aside"]
    lines: list[Line]
    level: int | None = None  # as a heading
    table: Table | None = None


def marker(line: Line) -> str:
    """The bullet or number that opens a list item, with the space after it."""
    first = line.words[0].text
    set_off = len(line.cells) == 2 and line.cells[0].text == first and _CLAUSE.fullmatch(first)
    if set_off or (UNKNOWN.fullmatch(first) and len(line.words) > 1):
        return first + " "
    return "" if re.match(r"[A-Z]\.|[—+]", first) else marks.item_marker(line.text)


def passages(lines: list[Line], pages: list[Page], body_size: float) -> list[Passage]:
    pitch = _pitch(lines, body_size)
    has_prose = sum(len(a.text) for a in lines if a.fixed) < 0.8 * sum(len(a.text) for a in lines)
    found: list[Passage] = []
    i = no_table = 0
    while i < len(lines):
        line, last = lines[i], found[-1] if found else None
        code = has_prose and line.fixed and line.size < 1.15 * body_size and not line.level
        listed = len(line.cells) < 3 and marker(line)
        tabular = line.grid is not None or not (code or listed or line.level)
        if tabular and i >= no_table and (end := table_end(lines, i)) > i:
            ends_page = end < len(lines) and lines[end].page > line.page
            if _add_table(found, lines[i:end], pages[line.page - 1].rules, ends_page):
                i = end
                continue
            no_table = end
        around = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        if last and (code if last.kind == "code" else _continues(last, line, around, pitch)):
            last.lines.append(line)
        else:
            found.append(Passage("code" if code else "item" if marker(line) else "text", [line]))
        i += 1
    return found


def _add_table(found: list[Passage], lines: list[Line], rules: Rules, ends_page: bool) -> bool:
    """One row is a table only between rules, or as the part of one that a page break cut off."""
    head, last = lines[0], found[-1] if found else None
    wrapped = last.lines if last and last.kind == "text" and wraps_beside(last.lines, head) else []
    if not (table := table_of(wrapped + lines, rules)):
        return False
    before = found[-_NEIGHBOURS:][: -1 if wrapped else None]
    while before and not before[-1].table and before[-1].lines[0].size < head.size - 0.5:
        before.pop()  # footnotes
    above = before[-1] if before and is_break(before[-1].lines[-1], head) else None
    lone = len(table.rows) + len(table.columns) < 4 and above and above.lines[-1].page == head.page
    if above and above.table and not lone and above.table.take(table):
        above.lines += wrapped + lines
        del found[len(found) - bool(wrapped) :]
        return True
    cut_off = head.bold and (ends_page or len(table.columns) > 2) and not wrapped
    if table.lines_up or head.grid is not None or cut_off:
        found[len(found) - bool(wrapped) :] = [Passage("table", wrapped + lines, table=table)]
        return True
    return False


def _pitch(lines: list[Line], body_size: float) -> float:
    """The usual distance between a paragraph's lines, in font sizes."""
    steps = Counter(
        round((b.y - a.y) / body_size, 1)
        for a, b in pairwise(lines)
        if a.size == b.size == body_size and 0.9 < (b.y - a.y) / body_size < 2.6
        if not STOP.search(a.text) and a.right - a.left > 13 * a.size and len(a.cells) == 1
    )
    return max(steps.most_common(1)[0][0], 1.25) if steps else 1.3


def _continues(passage: Passage, line: Line, around: list[Line], pitch: float) -> bool:
    last = passage.lines[-1]
    if passage.kind == "table" or line.level or last.level or LEADER.search(last.text):
        return False
    if abs(line.size - last.size) > 0.5 and not (line.fixed or last.fixed):
        return False
    full, stopped, lower = (
        _is_full(last, line, around),
        STOP.search(last.text),
        line.text[0].islower(),
    )
    runs_on = full and not stopped
    if line.bold != last.bold and not (runs_on and lower):
        return False
    if marker(line) and (_BULLET.match(line.text) or passage.kind == "item" or not runs_on):
        return False
    step = (line.y - last.y) / line.size
    labelled = line.text[0].isupper() and marks.label(line.text)
    if line.page != last.page or step < -2:  # a new page or column
        wrapped = full and len(passage.lines) > 1 and not labelled
        return not stopped and (lower or wrapped) and not line.bold
    if labelled and marks.label(last.text):
        return False
    if step > max(pitch + 0.2, 2.1 * (runs_on and (lower or line.text[0] in "^["))):
        return False
    if line.bold or runs_on:
        return True
    hangs = passage.kind == "item" and len(passage.lines) == 1
    indented = line.left > last.left + 0.7 * line.size and not hangs
    return not indented and not line.fixed and (full or (lower and not stopped))


def _is_full(line: Line, following: Line, around: list[Line]) -> bool:
    """Whether the line ended for lack of room."""
    column = [line] + [
        a
        for a in around
        if (a.page, a.size) == (line.page, line.size) and abs(a.left - line.left) < 60
    ]
    right = max(a.right for a in column)
    needed = following.words[0].right - following.words[0].left
    wide = right - line.left > 10 * line.size  # or else a list of short lines
    return wide and line.right + needed > right - 0.15 * (right - line.left)
