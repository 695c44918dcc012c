"""Puts Hebrew and Arabic, which a file may draw in any order, into the order of reading."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from .glyphs import Glyph

_CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "9", "AN": "9", "ET": "$", "ES": ",", "CS": ","}
_LEFTWARD = re.compile(r"R(?:[^L]*R)?")
_RIGHTWARD = re.compile(r"L(?:[^R]*[L9])?|\$*9+(?:,9+)*[$%]*")
_BRACKETS = {each: pair for pair in ("()", "[]", "{}", "«»") for each in pair}
_SPACE = 0.17  # the narrowest, in font sizes

Slot = tuple[Glyph | None, float]  # a letter or a gap, and its width


def in_reading_order(glyphs: list[Glyph]) -> tuple[list[Glyph], bool]:
    """Lays each line out anew, to read from left to right.

    A page that mostly reads from the right is mirrored, so that its columns do too. The second
    value says so.
    """
    kinds = _kinds("".join(glyph.text for glyph in glyphs if glyph.text >= "\u0590"))
    if "R" not in kinds:
        return glyphs, False
    mirrored = kinds.count("R") > _kinds("".join(glyph.text for glyph in glyphs)).count("L")
    return [each for line in _lines(glyphs) for each in _laid_out(line, mirrored)], mirrored


def _kinds(text: str) -> str:
    return "".join(
        "%" if char in "%٪" else _CLASSES.get(unicodedata.bidirectional(char), " ") for char in text
    )


def _lines(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    line = [glyphs[0]]
    for glyph in glyphs[1:]:
        if abs(glyph.y - line[0].y) > 0.7 * max(glyph.style.size, line[0].style.size):
            yield line
            line = []
        line.append(glyph)
    yield line


def _laid_out(line: list[Glyph], mirrored: bool) -> Iterator[Glyph]:
    if not mirrored and "R" not in _kinds("".join(glyph.text for glyph in line)):
        yield from line
        return
    cells = list(_cells(_with_marks(line)))
    for cell in cells[::-1] if mirrored else cells:
        place, spaced = -cell[-1].right if mirrored else cell[0].left, True
        for glyph, width in _reordered(list(_slots(cell)), mirrored):
            if glyph:
                yield glyph._replace(left=place, right=place + width, spaced=spaced, parted=spaced)
            place, spaced = place + width, not glyph


def _with_marks(line: list[Glyph]) -> list[Glyph]:
    """From left to right, with each vowel mark joined to the letter that it stands over."""
    letters = [glyph for glyph in line if not unicodedata.combining(glyph.text)]
    if not letters:
        return line
    letters.sort(key=lambda glyph: (round(glyph.left, 1), glyph.right))
    for mark in (glyph for glyph in line if unicodedata.combining(glyph.text)):
        x = (mark.box[0] + mark.box[2]) / 2
        off = [(a.left != mark.left, max(a.box[0] - x, x - a.box[2])) for a in letters]
        i = off.index(min(off))
        letters[i] = letters[i]._replace(text=letters[i].text + mark.text)
    return letters


def _cells(line: list[Glyph]) -> Iterator[list[Glyph]]:
    gaps = [i for i, (a, b) in enumerate(pairwise(line), 1) if b.left - a.right > b.style.size]
    return (line[start:end] for start, end in pairwise([0, *gaps, len(line)]))


def _slots(cell: list[Glyph]) -> Iterator[Slot]:
    for glyph, after in pairwise(cell):
        if after.left - glyph.right > _SPACE * glyph.style.size:
            yield from [(glyph, glyph.right - glyph.left), (None, after.left - glyph.right)]
        else:
            yield glyph, after.left - glyph.left
    yield cell[-1], cell[-1].right - cell[-1].left


def _reordered(slots: list[Slot], mirrored: bool) -> list[Slot]:
    """Undoes Unicode's bidirectional algorithm: numbers and Latin words keep their direction."""
    text = _text(slots)
    kinds = _kinds(text)
    leftward = mirrored and ("R" in kinds or re.fullmatch(r"[.()]\d+|[\d.,]+-", text))
    whole = leftward or kinds.count("R") > kinds.count("L")
    for start, end in [(0, len(slots))] if whole else map(re.Match.span, _LEFTWARD.finditer(kinds)):
        part = slots[start:end]
        for run in _RIGHTWARD.finditer(kinds[start:end]):
            part[run.start() : run.end()] = part[run.start() : run.end()][::-1]
        slots[start:end] = part[::-1]
    return _with_brackets(slots) if whole or "R" in kinds else slots


def _text(slots: list[Slot]) -> str:
    return "".join(glyph.text[0] if glyph else " " for glyph, _ in slots)


def _with_brackets(slots: list[Slot]) -> list[Slot]:
    """Some files state a bracket's shape, and others its meaning. The spaces around it tell."""
    text = f" {_text(slots)} "
    unclosed = False
    for i, (glyph, width) in enumerate(slots):
        if glyph and glyph.text in _BRACKETS:
            before, after = text[i] != " ", text[i + 2].isalnum()
            unclosed = not (unclosed if before == after else before)
            slots[i] = glyph._replace(text=_BRACKETS[glyph.text][not unclosed]), width
    return slots
