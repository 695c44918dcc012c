"""Reads one page into lines, upright whichever way the page is turned."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass

from pypdfium2 import PdfDocument

from .bidi import in_reading_order
from .drawing import Drawing
from .forms import take_values
from .glyphs import Box, Glyph, glyphs, main_angle, turned, turned_box, with_vertical_lines
from .letters import deciphered
from .limits import MAX_PAGE_CHARS, crowded_page
from .lines import Line, Word
from .rules import Rules
from .visible import inside, not_struck, once, seen
from .words import drawn_lines

_MIN_SHAPES = 2000  # straight or curved segments, on a page whose letters are outlines


@dataclass
class Page:
    number: int
    lines: list[Line]
    rules: Rules
    top: float
    bottom: float
    covered: float  # the share of it that is pictures
    n_chars: int


def read_page(document: PdfDocument, number: int, name: str) -> Page:
    with ExitStack() as stack:
        page = stack.enter_context(closing(document[number - 1]))
        values, changed = take_values(page)
        if changed:
            page.close()
            page = stack.enter_context(closing(document[number - 1]))
        page.set_rotation(0)  # PDFium orders a line's pieces as they are displayed
        text = stack.enter_context(closing(page.get_textpage()))
        if (n_chars := text.count_chars()) > MAX_PAGE_CHARS:
            raise crowded_page(name)
        if angle := main_angle(text):
            page.set_rotation(angle)
            text = stack.enter_context(closing(page.get_textpage()))
            page.set_rotation(0)
        box, drawing = page.get_bbox(), Drawing(page)
        found = deciphered(inside(list(glyphs(text)), box))
    found = with_vertical_lines(once(seen(found, drawing)))
    by_angle: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in found:
        by_angle[glyph.style.angle].append(glyph)
    angle = max((0, 90, 180, 270), key=lambda angle: len(by_angle[angle]))
    upright = not_struck(by_angle.pop(angle), Rules(turned_box(a, angle) for a in drawing.rules))
    upright, mirrored = in_reading_order(upright)

    def placed(box: Box) -> Box:
        left, top, right, bottom = turned_box(box, angle)
        return (-right, top, -left, bottom) if mirrored else (left, top, right, bottom)

    rules = Rules(map(placed, drawing.rules))
    dots = sorted((bottom, right) for _, _, right, bottom in map(placed, drawing.dots))
    lines = [_with_bullet(line, dots) for line in drawn_lines(upright, rules, number)]
    size = Counter(line.size for line in lines).most_common(1)[0][0] if lines else 10
    lines += [_filled(value, placed(at), size, number) for value, at in values]
    for other, group in by_angle.items():
        aside = drawn_lines(in_reading_order(group)[0], Rules(), number)
        lines += _turned_lines(aside, (other - angle) % 360, other, placed)
    _, top, _, bottom = placed(box)
    outlined = not lines and drawing.n_segments > _MIN_SHAPES
    n_chars += sum(len(value) for value, _ in values)
    return Page(number, lines, rules, top, bottom, drawing.covered or outlined, n_chars)


def _with_bullet(line: Line, dots: list[tuple[float, float]]) -> Line:
    """Browsers draw bullets as shapes."""
    level = dots[bisect(dots, (line.y - 0.35 * line.size,)) : bisect(dots, (line.y + 0.5,))]
    for _, right in level:
        if 0.2 * line.size < line.left - right < line.size:
            bullet = line.words[0]._replace(text="•", left=right - 3, right=right)
            return Line(line.page, [bullet, *line.words])
    return line


def _filled(value: str, box: Box, size: float, page: int) -> Line:
    left, top, right, bottom = box
    text = " ".join(value.split())
    y = min((top + bottom) / 2 + 0.33 * size, top + 1.4 * size)
    return Line(page, [Word(text, left, min(right, left + 0.5 * len(text) * size), y, size)])


def _turned_lines(
    lines: list[Line], turn: int, angle: int, placed: Callable[[Box], Box]
) -> Iterator[Line]:
    """Those that stand side by side head a table's columns. The others are stamps and labels."""
    feet = Counter(round(line.left / 8) for line in lines)
    for line in lines:
        if 0 < turn <= 90 and feet[round(line.left / 8)] > 2 and len(line.text) < 40:
            x, y = turned(line.left, line.y - 0.3 * line.size, angle)
            x, y = placed((x, y, x, y))[:2]
            yield Line(line.page, [Word(line.text, x - 2, x + 2, y, line.size, line.bold)])
        else:
            yield Line(line.page, line.words, aside=True)
