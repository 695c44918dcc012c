"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..numerals import numeral
from .lines import Line, joined, rows
from .page import Page

_NUMBER = re.compile(
    r"(?<![\w.,:/$€£])(?:\d{1,6}|[ivx]{1,6})(?![\w%]|[.,:]\d| ?[€£])|(?<=[第/])\d{1,4}(?![\d.,])"
)
_PAGE = (
    "p|pg|page|p[aá]g|p[aá]gina|s|seite|side|sida|sivu|str|str[ao]na|oldal|sayfa|slide|"
    "стр|страница|صفحة|עמוד"
)
_BARE = re.compile(rf"(?i)[\W第]*(?:{_PAGE})?\W*\0\W*(?:[^\W\d]{{0,3}}\W*\d+)?\W*[页頁쪽]?\W*")
_LABELLED = re.compile(
    rf"(?i)(?<!page)(?:[:#№] ?|\b(?:no|nr|number)\.? )\0|^(?!(?:{_PAGE})\b)\w+ \0$"
)
_ROMANS = {numeral(n, "lowerRoman"): n for n in range(1, 40)}
_MAX_ROWS = 3
_MIN_COUNTED = 12  # lines in a row
_MARGIN = 0.2  # of the page's height

Sign = tuple[str, int | None]  # a line without its page number, and that number's lead on the page


def drop_furniture(pages: list[Page], body_size: float) -> None:
    """Drops page numbers, and all but the first of lines that differ by no more than one."""
    outer = [(line, page) for page in pages for line in _outer_lines(page)]
    found: dict[Sign, list[Line]] = defaultdict(list)
    for line, page in outer:
        inset = min(line.y - page.top, page.bottom - line.y) / max(page.bottom - page.top, 1)
        for sign in _signs(line):
            if line.aside or inset < _MARGIN or _BARE.fullmatch(sign[0]):
                found[sign].append(line)
    leads = Counter(
        lead for lead, _ in {(b, a.page) for (_, b), lines in found.items() for a in lines}
    )
    in_body = Counter(_words(line.text) for page in pages for line in page.lines)
    in_body.subtract(_words(line.text) for line, _ in outer if line.size <= 1.1 * body_size)
    dropped: set[Line] = set()
    firsts: set[Line] = set()
    for (text, lead), lines in found.items():
        numbered = lead is not None and leads[lead] > max(len(pages) / 5, 1)
        small = lines[0].size <= 1.1 * body_size
        if _BARE.fullmatch(text):
            sure = numbered or lead == 0 or len(lines) > 1 or lines[0].text in _ROMANS
            dropped.update(lines if sure else ())
        elif _repeats(lines, len(pages), numbered):
            dropped.update(lines[not (small and in_body[_words(text)] > 0) :])
            everywhere = len(lines) > max(0.8 * len(pages), 2) and lines[0].size <= lines[1].size
            if everywhere or lines[0].size < 1.3 * body_size:  # or else it is a title
                firsts.add(lines[0])
    heights = Counter(round(line.y) for line in dropped | firsts if not line.aside)
    for line, _ in outer:  # a header that changes with its section stays, but out of the way
        usual = line.size <= body_size and heights[round(line.y)] > max(len(pages) / 2, 1)
        line.aside |= usual or line in firsts
    for page in pages:
        page.lines = [line for line in page.lines if line not in dropped]


def drop_line_numbers(page: Page) -> None:
    """Court papers and manuscripts count their lines in the margin, the empty ones too."""
    level = rows(line for line in page.lines if not line.aside)
    counted = [row for row in level if re.fullmatch(r"[0-9]{1,4}", row[0].cells[0].text)]
    edge = min((row[0].cells[0].right for row in counted), default=0)
    counted = [row for row in counted if row[0].left < edge]
    numbers = [int(row[0].cells[0].text) for row in counted]
    in_turn = all(b == a + 1 for a, b in pairwise(numbers))
    if len(numbers) < max(_MIN_COUNTED, 0.5 * len(level)) or not in_turn:
        return
    texts = [" ".join(line.text for line in row).partition(" ")[2] for row in counted]
    runs_on = sum(len(a) > 40 and a[-1] != "." and b[:1].islower() for a, b in pairwise(texts))
    plain = sum(len(joined(row).cells) <= 2 for row in counted) > len(counted) / 2
    if plain and runs_on + texts.count("") > len(texts) / 5 and runs_on:
        rest = {row[0]: row[0].words[1:] for row in counted}
        page.lines = [
            Line(a.page, rest[a]) if a in rest else a for a in page.lines if rest.get(a, True)
        ]


def _repeats(lines: list[Line], n_pages: int, numbered: bool) -> bool:
    """Whether they stand at one height on pages that follow each other, or on every other one."""
    close = {
        line: None
        for a, b in pairwise(lines)
        if 0 < b.page - a.page <= 2 and (abs(a.y - b.y) < 2 or numbered or a.aside)
        for line in (a, b)
    }
    return bool(close) and (len(close) > 2 or numbered or len(close) >= n_pages / 2)


def _outer_lines(page: Page) -> Iterator[Line]:
    """Stamps, and the first and last rows if a gap parts them from the rest."""
    found = dict.fromkeys(line for line in page.lines if line.aside)
    level = rows(line for line in page.lines if not line.aside)
    gaps = [(b[0].y - a[0].y) / min(a[0].size, b[0].size) for a, b in pairwise(level)]
    usual = sorted(gaps)[len(gaps) // 4] if len(gaps) > 4 else 0
    for step in (1, -1) if level else ():
        inward = [joined(row) for row in level[::step][: _MAX_ROWS + 1]]
        wide = [gap > max(1.6, 1.25 * usual) for gap in gaps[::step][:_MAX_ROWS]]
        label = len(inward[0].cells) == 1 and not inward[0].text.endswith(".")  # needs no gap
        count = max((i for i, apart in enumerate(wide, 1) if apart), default=int(label or not gaps))
        if 0 < count < len(inward) and _are_rows(*inward[count - 1 : count + 1]):
            count -= 1
        found |= dict.fromkeys(line for row in level[::step][:count] for line in row)
    return iter(found)


def _are_rows(a: Line, b: Line) -> bool:
    """A table's header also repeats at the top of pages."""
    return 1 < len(a.cells) == len(b.cells) and abs(a.y - b.y) < 3.5 * a.size


def _signs(line: Line) -> Iterator[Sign]:
    text = "  ".join(cell.text for cell in line.cells)
    yield text, None
    for found in _NUMBER.finditer(text if len(text) < 300 else ""):
        number = int(found[0]) if found[0].isdecimal() else _ROMANS.get(found[0])
        rest = f"{text[: found.start()]}\0{text[found.end() :]}"
        if number is not None and not _LABELLED.search(rest):
            if not _BARE.fullmatch(rest):  # facing pages have it at opposite ends
                rest = " ".join(rest.replace("\0", " ").split())
            yield rest, number - line.page


def _words(text: str) -> str:
    return re.sub(r"[\W\d]", "", text.casefold())
