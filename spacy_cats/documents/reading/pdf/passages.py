"""Groups lines into paragraphs, list items, code and tables."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from .lines import LEADER, Line
from .tables import table_length

MARKER = re.compile(
    r"[•◦▪▫■□●○‣⁃∙·✓➢►\ufffd] ?(?=\S)|(?:[-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]) "
)
_STOP = re.compile(r"[.!?:。！？][\"'”’)\]]?\d{0,2}$")
_NEIGHBOURS = 6


@dataclass(eq=False)
class Passage:
    kind: Literal["text", "item", "code", "table"]
    lines: list[Line]
    level: int | None = None  # as a heading


def passages(lines: list[Line], body_size: float) -> list[Passage]:
    pitch = _pitch(lines, body_size)
    has_prose = sum(len(a.text) for a in lines if a.fixed) < 0.8 * sum(len(a.text) for a in lines)
    found: list[Passage] = []
    i = 0
    while i < len(lines):
        line, last = lines[i], found[-1] if found else None
        code = has_prose and line.fixed and line.size < 1.15 * body_size and not line.level
        marked = bool(MARKER.match(line.text))
        if not (code or marked or line.level) and (length := table_length(lines, i)):
            found.append(Passage("table", lines[i : i + length]))
            i += length
            continue
        around = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        if last and (code if last.kind == "code" else _continues(last, line, around, pitch)):
            last.lines.append(line)
        else:
            found.append(Passage("code" if code else "item" if marked else "text", [line]))
        i += 1
    return _past_footnotes(found, body_size)


def _pitch(lines: list[Line], body_size: float) -> float:
    """The usual distance between a paragraph's lines, in font sizes."""
    steps = Counter(
        round((b.y - a.y) / body_size, 1)
        for a, b in pairwise(lines)
        if a.size == b.size == body_size and 0.9 < (b.y - a.y) / body_size < 2.6
        if not _STOP.search(a.text) and len(a.text) > 30
    )
    return steps.most_common(1)[0][0] if steps else 1.3


def _continues(passage: Passage, line: Line, around: list[Line], pitch: float) -> bool:
    first, last = passage.lines[0], passage.lines[-1]
    if passage.kind == "table" or line.level or last.level:
        return False
    if abs(line.size - last.size) > 0.5 and not (line.fixed or last.fixed):
        return False
    full = _is_full(last, line, around)
    runs_on = full and not _STOP.search(last.text)
    if LEADER.search(last.text) or (
        line.bold != last.bold and not (runs_on and line.text[0].islower())
    ):
        return False
    if MARKER.match(line.text) and not (
        runs_on and passage.kind == "text" and line.text[0] in "(-–0123456789"
    ):
        return False
    step = (line.y - last.y) / line.size
    if line.page != last.page or step < -2:  # a new page or column
        return not _STOP.search(last.text) and (runs_on or line.text[0].islower()) and not line.bold
    if step > max(pitch, 1.25) + 0.2:
        return False
    if line.bold or runs_on:
        return True
    hangs = passage.kind == "item" and line.left > first.left + 0.5 * line.size
    indented = line.left > last.left + 0.7 * line.size and not (hangs and last is first)
    return not indented and not line.fixed and (full or hangs or not _STOP.search(last.text))


def _is_full(line: Line, following: Line, around: list[Line]) -> bool:
    """Whether the line ended for lack of room."""
    column = [
        a for a in around if a.page == line.page and a.left < line.right and a.right > line.left
    ]
    left, right = min(a.left for a in column or [line]), max(a.right for a in column or [line])
    needed = following.words[0].right - following.words[0].left
    return line.right + needed > right - 0.15 * (right - left)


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
                if broken[0].page == kept[-1].lines[-1].page < line.page and not _STOP.search(
                    broken[-1].text
                ):
                    broken += passage.lines
                    passage = kept.pop(at)
        kept.append(passage)
    return kept
