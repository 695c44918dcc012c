"""Joins letters into words, and words into the lines that a page draws."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .glyphs import CJK, DOWNWARD, Glyph
from .letters import composed, readable
from .lines import Line, Word, from_left
from .rules import Rules
from .shifted import marked, shifts, written

_MAX_DROP_CAPS = 200  # that are tried on one page

Run = list[Glyph]  # letters with no gap between them, on one baseline and in one type


def runs(glyphs: list[Glyph]) -> list[Run]:
    found = [glyphs[:1]] if glyphs else []
    for last, glyph in pairwise(glyphs):
        size = glyph.style.size
        widest = 0.4 if glyph.style is last.style else 0.15  # one command may space its letters
        touches = last.left - 0.3 * size < glyph.left < last.right + widest * size
        level = abs(glyph.y - last.y) < 0.1 * size
        if touches and level and not glyph.parted and glyph.style == last.style:
            found[-1].append(glyph)
        else:
            found.append([glyph])
    return found


def drawn_lines(glyphs: list[Glyph], rules: Rules, page: int) -> list[Line]:
    found = runs(glyphs)
    pieces = [_piece(run, order) for order, run in enumerate(found)]
    firsts = [run[0] for run in found]
    lines = [Line(page, list(_words(row, firsts, rules))) for row in _rows(pieces)]
    return written(_with_drop_caps(lines))


def _piece(run: Run, order: int) -> Word:
    first, style = run[0], run[0].style
    text = readable("".join(glyph.text for glyph in run), style.font)
    right = max(run[-1].right, first.left)
    return Word(text, first.left, right, first.y, style.size, style.bold, style.fixed, order)


def _rows(pieces: list[Word]) -> Iterator[list[Word]]:
    row: list[Word] = []
    for piece in pieces:
        if not row:
            base = piece
        elif not (_on_one_line(row[-1], piece) or _on_one_line(base, piece)):
            yield from_left(row)
            row, base = [], piece
        row.append(piece)
        base = piece if piece.size >= base.size else base
    if row:
        yield from_left(row)


def _on_one_line(a: Word, b: Word) -> bool:
    small, large = sorted((a.size, b.size))
    return abs(a.y - b.y) < 0.55 * min(large, 1.7 * small)


def _with_drop_caps(lines: list[Line]) -> list[Line]:
    """Joins a large first letter to the first of the lines beside it."""
    for cap in [a for a in lines if len(a.text) == 1 and a.text.isupper()][:_MAX_DROP_CAPS]:
        beside = [
            line
            for line in lines
            if cap.size > 1.8 * line.size and abs(line.left - cap.right) < line.size
            if -0.3 * line.size < cap.y - line.y < 0.8 * cap.size
        ]
        if len(beside) > 1:
            first = min(beside, key=lambda line: line.y)
            word = first.words[0]._replace(text=cap.text + first.words[0].text)
            whole = Line(first.page, [word, *first.words[1:]])
            lines = [whole if line is first else line for line in lines if line is not cap]
    return lines


def _words(row: list[Word], firsts: list[Glyph], rules: Rules) -> Iterator[Word]:
    """`firsts` has each piece's first letter, by its order."""
    heights, spread = shifts(row), set(_spread_letters(row, firsts))
    walls = [False] + [rules.part(last, piece) for last, piece in pairwise(row)]
    starts = [
        i
        for i, (last, piece) in enumerate(pairwise(row), start=1)
        if walls[i]
        or (
            i not in spread
            and _is_spaced(last, piece, firsts[piece.order], *heights[i - 1 : i + 1])
        )
    ]
    for start, end in pairwise([0, *starts, len(row)]):
        word = row[start]
        if end > start + 1 or heights[start]:
            text = composed(marked(row[start:end], heights[start:end]))
            word = max(row[start:end], key=lambda piece: (piece.size, len(piece.text)))
            word = word._replace(text=text, left=row[start].left, right=row[end - 1].right)
        yield word._replace(walled=True) if walls[start] else word


def _spread_letters(row: list[Word], firsts: list[Glyph]) -> Iterator[int]:
    """The letters inside words that are set w i d e, with still wider gaps between the words."""
    if len(row) < 6 or sum(len(piece.text) == 1 for piece in row) < 0.9 * len(row):
        return
    gaps = [(b.left - a.right) / b.size for a, b in pairwise(row)]
    usual = sorted(gaps)[len(gaps) // 2]
    inside = [
        i for i, gap in enumerate(gaps, 1) if gap < usual + 0.12 and not firsts[row[i].order].spaced
    ]
    letters = sum(piece.text.isalpha() for piece in row) > len(row) / 2
    if letters and usual < 0.6 and len(inside) < len(gaps):
        yield from inside


def _is_spaced(last: Word, piece: Word, first: Glyph, was: int, shift: int) -> bool:
    gap = (piece.left - last.right) / max(piece.size, last.size)
    follows = piece.order == last.order + 1
    if shift or was:
        inside = shift == was and gap < 0.5
        return not inside and (gap > (0.25 if shift else 0.12) or (first.spaced and follows))
    level = abs(piece.y - last.y) < 0.1 * piece.size
    if first.style.angle == DOWNWARD and re.search(CJK, last.text[-1] + piece.text[0]):
        return first.spaced or not -0.8 < gap < 0.7
    # PDFium sees spaces that are none in turned text, in TeX's formulas and after links.
    loose = first.style.angle or "CMMI" in first.style.font or piece.text[0] in ",.;:)]}"
    if follows and (first.spaced or (first.parted and level and gap > -0.1 and not loose)):
        return True
    numbers = last.text[-1].isdigit() and piece.text[0].isdigit()
    if numbers and not (follows and level and gap > -0.3):
        return True
    return not -0.8 < gap < (0.16 if first.parted else 0.22)
