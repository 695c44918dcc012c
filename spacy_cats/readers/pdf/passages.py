"""Groups lines into paragraphs, list items, code and tables."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from .lines import LEADER, Line
from .tables import table_length

_BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·✓➢►\ufffd] ?(?=\S)")
_MARKER = re.compile(r"(?:[-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]) ")
_CLAUSE = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? ")
_STOP = re.compile(r"[.!?:。！？][\"'”’)\]]? ?\d{0,2}$")
_NEIGHBOURS = 6


@dataclass(eq=False)
class Passage:
    kind: Literal["text", "item", "code", "table"]
    lines: list[Line]
    level: int | None = None  # as a heading


def marker(line: Line) -> str:
    """The bullet or number that opens a list item, with the space after it."""
    clause = len(line.cells) == 2 and _CLAUSE.fullmatch(line.cells[0].text + " ")
    found = _BULLET.match(line.text) or _MARKER.match(line.text) or clause
    return found[0] if found else ""


def passages(lines: list[Line], body_size: float) -> list[Passage]:
    pitch = _pitch(lines, body_size)
    has_prose = sum(len(a.text) for a in lines if a.fixed) < 0.8 * sum(len(a.text) for a in lines)
    found: list[Passage] = []
    i = 0
    while i < len(lines):
        line, last = lines[i], found[-1] if found else None
        code = has_prose and line.fixed and line.size < 1.15 * body_size and not line.level
        if not (code or marker(line) or line.level) and (length := table_length(lines, i)):
            found.append(Passage("table", lines[i : i + length]))
            i += length
            continue
        around = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        if last and (code if last.kind == "code" else _continues(last, line, around, pitch)):
            last.lines.append(line)
        else:
            found.append(Passage("code" if code else "item" if marker(line) else "text", [line]))
        i += 1
    return _past_footnotes(found, body_size)


def _pitch(lines: list[Line], body_size: float) -> float:
    """The usual distance between a paragraph's lines, in font sizes."""
    steps = Counter(
        round((b.y - a.y) / body_size, 1)
        for a, b in pairwise(lines)
        if a.size == b.size == body_size and 0.9 < (b.y - a.y) / body_size < 2.6
        if not _STOP.search(a.text) and len(a.text) > 30 and len(a.cells) == 1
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
        _STOP.search(last.text),
        line.text[0].islower(),
    )
    runs_on = full and not stopped
    if line.bold != last.bold and not (runs_on and lower):
        return False
    if marker(line) and (_BULLET.match(line.text) or passage.kind == "item" or not runs_on):
        return False
    step = (line.y - last.y) / line.size
    if line.page != last.page or step < -2:  # a new page or column
        return not stopped and (full or lower) and not line.bold
    if step > pitch + 0.2:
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


def _past_footnotes(found: list[Passage], body_size: float) -> list[Passage]:
    """Footnotes go before the paragraph that they would break in two."""
    kept: list[Passage] = []
    for passage in found:
        line, at = passage.lines[0], len(kept) - 1
        if passage.kind == "text" and line.size == body_size and line.text[0].islower():
            while at >= 0 and kept[at].lines[0].size < body_size - 0.5 and kept[at].kind != "code":
                at -= 1
            if 0 <= at < len(kept) - 1 and kept[at].kind in ("text", "item"):
                broken = kept[at].lines
                on_one_page = broken[0].page == kept[-1].lines[-1].page < line.page
                if on_one_page and not _STOP.search(broken[-1].text):
                    broken += passage.lines
                    passage = kept.pop(at)
        kept.append(passage)
    return kept
