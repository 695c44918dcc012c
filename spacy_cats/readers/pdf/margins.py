"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise

from .lines import Line

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:[Pp]age |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–— ]*"
)
_MAX_ROWS = 3


def without_margins(pages: list[list[Line]], body_size: float) -> list[Line]:
    """Drops what stands apart at a page's top or bottom, at a height where pages repeat.

    Going by height also finds the header of a chapter that has one page.
    """
    lines = [line for page in pages for line in page]
    outer = {line for page in pages for line in _outer_lines(page)}
    small = {line for line in outer if line.size <= 1.1 * body_size}
    at_height = defaultdict(list)
    for line in lines:
        at_height[round(line.y)].append(line)
    dropped: set[Line] = set()
    for height in {round(line.y) for line in outer}:
        near = {line for y in (height - 1, height, height + 1) for line in at_height[y]}
        signs = {line: list(_signs(line, line in small)) for line in near & outer}
        counts = Counter(sign for sign, _ in {(s, a.page) for a in signs for s in signs[a]})
        repeats = {line: max(counts[sign] for sign in signs[line]) for line in signs}
        dropped |= {line for line, n in repeats.items() if n > max(len(pages) / 2, 1)}
        if sum(n > 1 for n in repeats.values()) >= max(len(near) / 2, len(pages) / 5):
            dropped |= near & small
    edges = [f(page, key=lambda line: line.y) for page in pages if page for f in (min, max)]
    seen = Counter((line.text, round(line.y)) for line in set(edges))
    for line in edges:  # these need no gap, or no other page
        numbers = _PAGE_NUMBER.fullmatch(line.text) and (line in small or "age" in line.text)
        label = len(line.cells) == 1 and not line.text.endswith(".") and len(line.text) < 80
        if numbers or (label and seen[line.text, round(line.y)] > max(len(pages) * 0.7, 2)):
            dropped.add(line)
    return [line for line in lines if line not in dropped]


def _outer_lines(page: list[Line]) -> Iterator[Line]:
    """The first and last rows, if a gap parts them from the rest."""
    for direction in (1, -1):
        lines = sorted(page, key=lambda line: direction * line.y)
        gaps = [abs(b.y - a.y) / min(a.size, b.size) for a, b in pairwise(lines)]
        rows = [(i, gap) for i, gap in enumerate(gaps, start=1) if gap > 0.5]
        usual = sorted(gap for _, gap in rows)[len(rows) // 4] if len(rows) > 4 else 0
        apart = [i for i, gap in rows[:_MAX_ROWS] if gap > max(1.6, 1.25 * usual)]
        yield from lines[: max(apart, default=0)]


def _signs(line: Line, small: bool) -> Iterator[Hashable]:
    """What a line may share with those of other pages: its text, or its way of counting them."""
    yield line.text[:30] if small else line.text  # a chapter's name, before a section's
    heading = not small or (line.bold and len(line.cells) == 1)  # such as "Step 2" on page 2
    if not heading or _PAGE_NUMBER.fullmatch(line.text):
        for number in re.finditer(r"(?<![\d.])\d{1,4}(?![\d.])", line.text[:200]):
            before, after = line.text[: number.start()], line.text[number.end() :]
            yield (before, after) * bool(before and after), int(number[0]) - line.page
