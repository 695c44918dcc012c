"""Headings, from the file's bookmarks and from the size and weight of its type."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from .lines import LEADER, Line
from .passages import Passage

_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? ")
_CHAPTER = re.compile(r"(?:[^\W\d]+ )?(?:\d{1,2}|[A-Z]|[IVX]+)\.?")
_CAPTION = re.compile(r"(?i)(?:fig(?:ure)?|tab(?:le)?|listing|example)\.? \d")
_MAX_LINES, _MAX_CHARS = 3, 160

Style = tuple[float, bool, int]  # size, weight, and minus the depth of the numbering


class Bookmark(NamedTuple):
    title: str
    page: int
    level: int


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def mark_bookmarks(lines: list[Line], bookmarks: list[Bookmark]) -> list[Line]:
    """Gives a level to each line that a bookmark names, and makes a wrapped one a single line."""
    pages = defaultdict(list)
    for line in lines:
        pages[line.page].append(line)
    for title, number, level in bookmarks:
        page, wanted = pages.get(number, []), _letters(title)
        if len(title) > _MAX_CHARS or (len(title) > 60 and title.rstrip().endswith(".")):
            continue  # a clause in a heading's style
        matches = [
            (i, end)
            for i, line in enumerate(page)
            if wanted and (not wanted.isascii() or _letters(line.words[-1].text) in wanted)
            for end in range(i + 1, min(i + _MAX_LINES, len(page)) + 1)
            if _names(wanted, page[i:end])
        ]
        if matches:
            i, end = max(matches, key=lambda m: (page[m[1] - 1].size, page[m[1] - 1].bold, -m[0]))
            page[i:end] = [Line(number, [w for line in page[i:end] for w in line.words], level)]
    return [line for page in pages.values() for line in page]


def _names(wanted: str, lines: list[Line]) -> bool:
    """The page may put a number before the bookmark's title, or a word such as "Chapter"."""
    if any(line.level or line.grid is not None for line in lines) or not _letters(lines[-1].text):
        return False
    text = " ".join(line.text for line in lines)
    numbered = re.match(r"(?:[^\W\d]+ )?(?:[\dA-Z]{1,4}\.)*(?:\d+|[A-Z]|[IVX]+)[.:]? ", text)
    return wanted in (_letters(text), _letters(text[numbered.end() if numbered else 0 :]))


def mark_headings(passages: list[Passage], body_size: float) -> list[Passage]:
    """A style takes the level of the bookmarks that have it, or else goes under a larger one."""
    stated: dict[Style, Counter[int]] = defaultdict(Counter)
    for passage in passages:
        if level := passage.lines[0].level:
            passage.level = level
            stated[_style(passage)][level] += 1
    by_weight = sum(map(Counter.total, stated.values())) < 3
    shown = [p for p in passages if not p.level and _stands_out(p, body_size, by_weight)]
    kept = set(_without_cover(shown, passages[-1].lines[-1].page if passages else 0))
    path: list[tuple[Style, int]] = []
    for passage in (p for p in passages if p.level or p in kept):
        style = _style(passage)
        if not passage.level and style in stated:
            passage.level = stated[style].most_common(1)[0][0]
        larger = [level for above, level in path if above > style]
        passage.level = passage.level or max(larger, default=0) + 1
        path = [each for each in path if each[1] < passage.level] + [(style, passage.level)]
    return _with_chapter_numbers(passages)


def opens_with_title(passages: list[Passage]) -> bool:
    """Whether the first heading is on the first page, in larger type than any other."""
    lines = [passage.lines[-1] for passage in passages if passage.level]
    return len(lines) > 1 and lines[0].page == 1 and lines[0].size > max(a.size for a in lines[1:])


def _style(passage: Passage) -> Style:
    """Sorts higher for a higher heading. In one type, "2.1" ranks under "2"."""
    line = passage.lines[-1]
    number = _NUMBER.match(passage.lines[0].text)
    return line.size, line.bold, -number[1].count(".") if number else 0


def _stands_out(passage: Passage, body_size: float, by_weight: bool) -> bool:
    lines, text = passage.lines, " ".join(line.text for line in passage.lines)
    if passage.kind in ("code", "table") or len(lines) > _MAX_LINES or len(text) > _MAX_CHARS:
        return False
    if not re.search(r"[^\W\d_]{2}", text) or LEADER.search(text) or _CAPTION.match(text):
        return False
    labels = (cell.text for cell in lines[-1].cells[:-1])
    if text[0] in "•-–" or not all(
        _CHAPTER.fullmatch(a) or _NUMBER.fullmatch(a + " ") for a in labels
    ):
        return False
    if lines[0].size >= 1.12 * body_size:
        return not text.endswith((",", ";")) and (len(text) < 60 or not text.endswith("."))
    bold = all(line.bold for line in lines) and lines[0].size >= body_size - 0.5
    plain = text[0].islower() or text.endswith((".", ",", ";", "!"))
    return bold and not plain and (by_weight or bool(_NUMBER.match(text)))


def _without_cover(shown: list[Passage], n_pages: int) -> list[Passage]:
    """Type that only the first page has is the title's, or that of authors and dates."""
    if n_pages < 4 or not shown:
        return shown
    kept = {_style(p)[:2] for p in shown if p.lines[0].page > 1} | {max(map(_style, shown))[:2]}
    return [passage for passage in shown if _style(passage)[:2] in kept]


def _with_chapter_numbers(passages: list[Passage]) -> list[Passage]:
    """Joins "Chapter 2" to the title under it."""
    kept: list[Passage] = []
    for passage in passages:
        title = passage.lines[0]
        while kept and passage.level and _is_chapter_number(kept[-1], title):
            passage.lines[:0] = kept.pop().lines
        kept.append(passage)
    return kept


def _is_chapter_number(passage: Passage, title: Line) -> bool:
    line = passage.lines[-1]
    alone = len(passage.lines) == 1 and line.page == title.page and not line.level
    spelled = title.level == 1 and re.fullmatch("[A-Z]{3,9}", line.text)  # CHAPTER, then TWO
    labels = (spelled or _CHAPTER.fullmatch(line.text)) and not _NUMBER.match(title.text)
    return bool(alone and labels and (passage.level or line.bold) and line.size < 2 * title.size)
