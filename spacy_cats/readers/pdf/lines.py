"""The lines of a page, each with its place and its type."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

_BREAKING_HYPHEN = "\x02"  # PDFium's mark for a hyphen that ends a line
_WORD = re.compile(f"[^\\s\0{_BREAKING_HYPHEN}]+{_BREAKING_HYPHEN}?")
LEADER = re.compile(r"(?: ?[.·]){5,} ?")  # the dots in a table of contents
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi(?!um)|(?:cm|sf|ec)(?:ss)?(?:bx|b\d|sx)")
_FIXED = re.compile(
    rb"(?i)mono(?!type)|monl|courier|consol|menlo|typewriter|(?:cm|sf|ec|x).{0,2}tt"
)
_FIXED_FLAG = 1


class Word(NamedTuple):
    """Places are in points, along and down the text as it reads."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    fixed: bool  # in a font of fixed width


@dataclass(eq=False)
class Line:
    page: int
    words: list[Word]
    level: int | None = None  # of the bookmark that points here

    def __post_init__(self) -> None:
        self.text = " ".join(word.text for word in self.words)
        self.left, self.right = self.words[0].left, self.words[-1].right
        sizes = Counter(word.size for word in self.words for _ in word.text)
        self.size = sizes.most_common(1)[0][0]
        self.y = next(word.y for word in self.words if word.size == self.size)
        lettered = [word for word in self.words if re.search(r"\w", word.text)] or self.words
        self.bold = all(word.bold for word in [w for w in lettered if not w.fixed] or lettered)
        self.fixed = all(word.fixed for word in lettered)

    @cached_property
    def cells(self) -> list["Line"]:
        """Its parts between gaps too wide to be spaces."""
        parts = [[self.words[0]]]
        for word in self.words[1:]:
            if word.left - parts[-1][-1].right > self.size:
                parts.append([])
            parts[-1].append(word)
        return [Line(self.page, part) for part in parts]


def page_lines(page: PdfTextPage, number: int) -> list[Line]:
    """In the order in which the file draws them, which is nearly always that of reading."""
    rows: list[list[Word]] = []
    for word in _words(page):
        last = rows[-1][-1] if rows else None
        size = max(word.size, last.size) if last else 0
        if last and abs(word.y - last.y) < 0.55 * size and word.right > last.left - 20 * size:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(number, row) for row in rows]


def _words(page: PdfTextPage) -> Iterator[Word]:
    raw, matrix, box = page.raw, pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y, flags = ctypes.c_double(), ctypes.c_double(), ctypes.c_int()
    font = ctypes.create_string_buffer(256)
    codes = (pdfium.FPDFText_GetUnicode(raw, i) for i in range(page.count_chars()))
    for found in _WORD.finditer("".join(chr(min(code, 0x10FFFF)) for code in codes)):
        first, last = found.start(), found.end() - 1
        middle = (first + last) // 2
        pdfium.FPDFText_GetMatrix(raw, middle, matrix)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = round(math.cos(angle)), round(math.sin(angle))
        if cos and sin:  # a watermark across the page
            continue
        pdfium.FPDFText_GetCharOrigin(raw, first, x, y)
        left = x.value * cos + y.value * sin
        pdfium.FPDFText_GetCharOrigin(raw, middle, x, y)
        pdfium.FPDFText_GetLooseCharBox(raw, last, box)
        right = max(box.left * cos + box.bottom * sin, box.right * cos + box.top * sin)
        size = abs(pdfium.FPDFText_GetFontSize(raw, middle)) * math.hypot(matrix.c, matrix.d)
        if size < 2:  # bitmap fonts state no size
            size = max(box.top - box.bottom, 2)
        pdfium.FPDFText_GetFontInfo(raw, middle, font, len(font), flags)
        bold, fixed = _font_style(font.value)
        yield Word(
            _readable(found[0]),
            left,
            right,
            x.value * sin - y.value * cos,
            round(size * 2) / 2,
            bold,
            fixed or bool(flags.value & _FIXED_FLAG and found[0].isascii()),
        )


@lru_cache(256)
def _font_style(name: bytes) -> tuple[bool, bool]:
    return bool(_BOLD.search(name)), bool(_FIXED.search(name))


def _readable(word: str) -> str:
    word = word.replace(_BREAKING_HYPHEN, "-")
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = re.sub("[\ufb00-\ufb06]", lambda joined: unicodedata.normalize("NFKC", joined[0]), word)
    word = re.sub("^[\x7f\uf000-\uf0ff]$", "•", word)  # symbol fonts' bullets
    return re.sub("[\0-\x1f\x7f-\x9f\ufffe\uffff]", "\ufffd", word.replace("\xad", "-"))
