"""Words and lines, each with its place and its type."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

LEADER = re.compile(r"(?: ?[.·]){5,} ?")  # the dots in a table of contents
NUMBER = re.compile(r"[^\w\s]{0,3} ?\d[\d\s.,:/'’-]*[^\w\s]{0,2}")  # also a sum or a date
YEAR = re.compile(r"(?:19|20)\d\d")  # it may name a column, as other numbers do not
UNKNOWN = re.compile("[\ufffd\ue000-\uf8ff]")  # a glyph whose font does not say what it is
_BLANK = re.compile(r"_{3,}")  # to write on
_LETTER = re.compile(r"\w")


class Word(NamedTuple):
    """Places are in points, along and down the text as it reads."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool = False
    fixed: bool = False  # in a font of fixed width
    order: int = -1  # in which the page draws it. What is filled into a form has -1
    walled: bool = False  # a rule stands between it and the word before


@dataclass(eq=False)
class Line:
    page: int
    words: list[Word]
    level: int | None = None  # of the bookmark that points here
    aside: bool = False  # it stands outside the flow of the text, as a stamp does
    grid: int | None = None  # which of its page's ruled tables it is in

    def __post_init__(self) -> None:
        words = self.words
        self.text = " ".join(word.text for word in words)
        self.left, self.right = words[0].left, max(word.right for word in words)
        sizes = [word.size for word in words]
        self.size = sizes[0]
        if min(sizes) < max(sizes):
            self.size = Counter(w.size for w in words for _ in w.text).most_common(1)[0][0]
        self.y = words[sizes.index(self.size)].y
        lettered = [word for word in words if _LETTER.search(word.text)] or words
        self.bold = all(word.bold for word in [w for w in lettered if not w.fixed] or lettered)
        self.fixed = all(word.fixed for word in lettered)

    def is_wide(self, i: int) -> bool:
        """Whether the gap before a word is more than a space."""
        a, b = self.words[i - 1 : i + 1]
        return b.left - a.right > (0.8 if a.fixed else 0.42) * self.size

    @cached_property
    def cells(self) -> list["Line"]:
        """Its parts between rules, and between gaps too wide to be spaces."""
        gaps = [b.left - a.right for a, b in pairwise(self.words)]
        widest = self._widest_space(gaps) if gaps and max(gaps) > self.size else self.size
        if gaps and self.words[0].text in "☐☒☑" and gaps[0] < 2.5 * self.size:
            gaps[0] = 0
        return self.split(
            i
            for i, gap in enumerate(gaps, start=1)
            if not -self.size < gap <= widest or self.words[i].walled
        )

    def _widest_space(self, gaps: list[float]) -> float:
        if self.fixed and re.search(r"\w[.?!] [A-Z]", self.text):  # typists put two there
            return 1.5 * self.size
        usual = sorted(gaps)[len(gaps) // 2]
        if sum(word.text[0].islower() for word in self.words) >= max(len(gaps) / 2, 2):  # prose
            widths = [word.right - word.left for word in self.words[:-1]]
            even = max(gaps) < min(1.1 * min(gaps), 2.5 * self.size)
            if even and max(widths) > 1.3 * min(widths):  # justified
                return max(gaps)
            if len(gaps) > 5 and usual < self.size and not self.fixed:
                return max(3 * usual, self.size)
        return self.size

    def split(self, starts: Iterable[int]) -> list["Line"]:
        bounds = [0, *dict.fromkeys(starts), len(self.words)]
        if len(bounds) == 2:
            return [self]
        return [Line(self.page, self.words[start:end]) for start, end in pairwise(bounds)]


def from_left(words: list[Word]) -> list[Word]:
    """Sorts the words of a line. Phrases stay whole where one runs over another."""
    phrases = [[words[0]]]
    for last, word in pairwise(words):
        follows = last.left <= word.left < last.right + 0.45 * word.size
        if not follows:
            phrases.append([])
        phrases[-1].append(word)
    return [word for phrase in sorted(phrases, key=lambda p: p[0].left) for word in phrase]


def rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Those that stand at one height, from the top."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        first = found[-1][0] if found else None
        if first and line.y - first.y < 0.45 * min(line.size, first.size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.left) for row in found]


def joined(lines: list[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    words = [word for line in lines for word in line.words]
    for blank in [word for word in words if _BLANK.search(word.text)]:
        values = [
            a
            for a in words
            if blank.left < (a.left + a.right) / 2 < blank.right and "__" not in a.text
        ]
        if values and blank in words:
            before, after = _BLANK.split(blank.text, maxsplit=1)
            text = " ".join([before, *(a.text for a in values)]) + " " * after[:1].isalnum() + after
            filled = blank._replace(text=text.strip())
            words = [filled if word is blank else word for word in words if word not in values]
    return Line(lines[0].page, from_left(words))
