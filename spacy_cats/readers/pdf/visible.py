"""Leaves out the text that a reader of the page does not see, or sees struck out."""

from collections import Counter, defaultdict
from itertools import groupby

from .drawing import Drawing
from .glyphs import Box, Glyph, turned_box
from .rules import Rules
from .words import runs

_MAX_ALIKE = 100  # letters in a short stretch of a line


def inside(glyphs: list[Glyph], page: Box) -> list[Glyph]:
    left, bottom, right, top = page
    return [
        glyph
        for glyph in glyphs
        if (box := glyph.box)[2] > left and box[0] < right and box[3] > bottom and box[1] < top
    ]


def once(glyphs: list[Glyph]) -> list[Glyph]:
    """Of letters that are drawn twice, as for a shadow, keeps those of the longer command."""
    lengths = Counter(id(glyph.style) for glyph in glyphs)
    places: dict[tuple[str, float, float], list[Glyph]] = defaultdict(list)
    doubles = set()
    for glyph in sorted(glyphs, key=lambda glyph: -lengths[id(glyph.style)]):
        others, near = places[glyph.text, glyph.y // 3, glyph.left // 200], 0.1 * glyph.style.size
        if any(abs(a.left - glyph.left) < near and a.style is not glyph.style for a in others):
            doubles.add(id(glyph))
        elif len(others) < _MAX_ALIKE:
            others.append(glyph)
    return [glyph for glyph in glyphs if id(glyph) not in doubles]


def seen(glyphs: list[Glyph], drawing: Drawing) -> list[Glyph]:
    """Without the words that leave no trace in a picture of the page."""
    hidden: list[bool] = []
    for run in runs(glyphs):
        parts = [list(part) for _, part in groupby(run, key=lambda glyph: id(glyph.style))]
        wide = all(part[-1].right - part[0].left > 0.9 * part[0].style.size for part in parts)
        for letters in parts if wide else [run]:
            hidden += [_is_hidden(letters, drawing, any(hidden[-1:]))] * len(letters)
    return _without(glyphs, hidden) or glyphs


def _is_hidden(letters: list[Glyph], drawing: Drawing, after_hidden: bool) -> bool:
    first, last, style = letters[0], letters[-1], letters[0].style
    text = "".join(glyph.text for glyph in letters)
    if style.angle % 90 or not (style.embedded or text.isascii()):  # the font may be missing here
        return False
    worded = any(map(str.isalnum, text))  # a stop or a comma is too small to judge alone
    middle, half = (first.left + last.right) / 2, (last.right - first.left) / 2
    half = max(half - 0.15 * style.size, 0.25 * style.size, 2)  # a thin letter needs its ground
    box = middle - half, first.y - 0.65 * style.size, middle + half, first.y
    return (worded or after_hidden) and drawing.is_blank(turned_box(box, style.angle))


def not_struck(glyphs: list[Glyph], rules: Rules) -> list[Glyph]:
    """A rule strikes text out if it runs through the letters and ends where they do."""
    crossed = defaultdict(list)
    for i, glyph in enumerate(glyphs if rules.level else ()):
        size, x = glyph.style.size, (glyph.left + glyph.right) / 2
        for rule in rules.across(glyph.y - 0.45 * size, glyph.y - 0.17 * size, x):
            crossed[rule].append(i)
    struck = set()
    for rule, found in crossed.items():
        letters = [glyphs[i] for i in found]
        spare = min(a.left for a in letters) - rule.start, rule.end - max(a.right for a in letters)
        inked = sum(a.right - a.left for a in letters) / (rule.end - rule.start)
        if max(map(abs, spare)) < 0.6 * letters[0].style.size and inked > 0.6 and len(letters) > 1:
            struck.update(found)
    return _without(glyphs, [i in struck for i in range(len(glyphs))]) if struck else glyphs


def _without(glyphs: list[Glyph], gone: list[bool]) -> list[Glyph]:
    """The word before takes the room of what goes, which would look like a gap between cells."""
    kept: list[Glyph] = []
    spaced = False
    for glyph, goes in zip(glyphs, gone, strict=True):
        if not goes:
            kept.append(glyph._replace(spaced=True, parted=True) if spaced else glyph)
        elif (
            kept and abs(glyph.y - kept[-1].y) + abs(glyph.left - kept[-1].right) < glyph.style.size
        ):
            kept[-1] = kept[-1]._replace(right=glyph.right)
        spaced = goes and (spaced or glyph.parted)
    return kept
