"""The letters that a page draws, each with its place and its type."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

CJK = "[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]"
_CJK = re.compile(CJK)
_BREAKING_HYPHEN = 2  # PDFium's code for a hyphen that ends a line
_SOFT_HYPHEN = 0xAD
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi(?!um)|(?:cm|sf|ec)(?:ss)?(?:bx|b\d|sx)")
_FIXED = re.compile(r"(?i)mono(?!type)|monl|courier|consol|menlo|typewriter|(?:cm|sf|ec|x).{0,2}tt")
_FIXED_FLAG = 1
_MAX_SKEW = 10  # degrees. The text that OCR puts over a scan is seldom level
DOWNWARD = 270

Box = tuple[float, float, float, float]  # least x and y, then greatest


class Style(NamedTuple):
    """What the letters of one drawing command share."""

    font: str
    size: float
    angle: int  # degrees, against the clock
    bold: bool
    fixed: bool  # in a font of fixed width
    embedded: bool


class Glyph(NamedTuple):
    """Places are in points, along and down the text as it reads."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    box: Box  # on the page
    spaced: bool  # a space is drawn before it
    parted: bool  # PDFium takes the gap before it for a space
    stated: bool  # its font says which letter it is. Or else `text` is only its code


def turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """From a place on the page to one along and down text at that angle, and back."""
    cos, sin = _cos_sin(angle)
    return x * cos + y * sin, x * sin - y * cos


def turned_box(box: Box, angle: int) -> Box:
    (a, b), (c, d) = turned(*box[:2], angle), turned(*box[2:], angle)
    return min(a, c), min(b, d), max(a, c), max(b, d)


def main_angle(page: PdfTextPage) -> int:
    """The right angle at which most of the text stands, by a sample."""
    n_chars = page.count_chars()
    angles = Counter(
        _style(page.raw, i, 0).angle
        for i in range(0, n_chars, n_chars // 60 + 1)
        if not pdfium.FPDFText_IsGenerated(page.raw, i)
    )
    return max((0, 90, 180, 270), key=angles.__getitem__)


def glyphs(page: PdfTextPage) -> Iterator[Glyph]:
    raw, rect, x, y = page.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    drawn_by, spaced, parted = None, False, False
    for i in range(page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(raw, i)
        text = "-" if code == _BREAKING_HYPHEN else chr(min(code, 0x10FFFF))
        stated = code > 0 and pdfium.FPDFText_HasUnicodeMapError(raw, i) != 1
        if text == " " or (stated and (text.isspace() or text in "\u200b\ufeff")):
            parted = True
            spaced = spaced or not pdfium.FPDFText_IsGenerated(raw, i)
            continue
        pdfium.FPDFText_GetCharOrigin(raw, i, x, y)
        pdfium.FPDFText_GetLooseCharBox(raw, i, rect)
        box = rect.left, rect.bottom, rect.right, rect.top
        if code == _SOFT_HYPHEN and box[2] - box[0] < 0.1:  # one that breaks no line
            continue
        command = bytes(pdfium.FPDFText_GetTextObject(raw, i))
        if command != drawn_by:
            drawn_by, style = command, _style(raw, i, box[3] - box[1])
        if style.angle:
            left, down = turned(x.value, y.value, style.angle)
            right = turned(box[0] + box[2], box[1] + box[3], style.angle)[0] - left
        else:
            left, right, down = x.value, box[2], -y.value
        yield Glyph(text, left, right, down, style, box, spaced, parted, stated)
        spaced = parted = False


def with_vertical_lines(found: list[Glyph]) -> list[Glyph]:
    """Chinese and Japanese may run down the page while each character stands upright."""
    steps = {
        i: (round((b.left - a.left) / a.style.size), round((b.y - a.y) / a.style.size))
        for i, (a, b) in enumerate(pairwise(found))
        if b.text >= "\u2e80" and _CJK.match(b.text) and not a.style.angle and not b.style.angle
    }
    counts = Counter(steps.values())
    if counts[0, 1] <= max(counts[1, 0], 3):
        return found
    level = {i + j for i, step in steps.items() if step == (1, 0) for j in (0, 1)}
    near = {j for i, step in steps.items() if step == (0, 1) for j in range(i - 4, i + 6)}
    return [
        _downward(glyph) if i in near and i not in level and not glyph.style.angle else glyph
        for i, glyph in enumerate(found)
    ]


def _downward(glyph: Glyph) -> Glyph:
    size = glyph.style.size
    top, style = glyph.y - 0.88 * size, glyph.style._replace(angle=DOWNWARD)
    return glyph._replace(left=top, right=top + size, y=-glyph.left, style=style, parted=False)


def _style(raw: Any, i: int, height: float) -> Style:
    matrix, name, flags = pdfium.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_int()
    pdfium.FPDFText_GetMatrix(raw, i, matrix)
    pdfium.FPDFText_GetFontInfo(raw, i, name, len(name), flags)
    size = pdfium.FPDFText_GetFontSize(raw, i)
    angle = math.degrees(math.atan2(matrix.b, matrix.a)) + 180 * (size < 0)
    angle = 90 * round(angle / 90) if abs((angle + 45) % 90 - 45) <= _MAX_SKEW else angle
    size = abs(size) * math.hypot(matrix.c, matrix.d)
    if not 2 <= size < 1e5:  # bitmap fonts state no size
        size = height if 2 < height < 1e5 else 2
    font = name.value.decode("latin-1")
    bold, fixed = _looks(font)
    fixed = fixed or bool(flags.value & _FIXED_FLAG and pdfium.FPDFText_GetUnicode(raw, i) < 128)
    source = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(raw, i))
    embedded = pdfium.FPDFFont_GetIsEmbedded(source) == 1
    return Style(font, round(size * 2) / 2, round(angle) % 360, bold, fixed, embedded)


@lru_cache(256)
def _looks(font: str) -> tuple[bool, bool]:
    return bool(_BOLD.search(font)), bool(_FIXED.search(font))


@lru_cache(360)
def _cos_sin(angle: int) -> tuple[float, float]:
    return round(math.cos(math.radians(angle)), 6), round(math.sin(math.radians(angle)), 6)
