"""Counts the clauses and items of a file of Word 97 to 2003.

anydoc passes over empty ones and those in cells, miscounts skipped levels and knows few formats.
"""

import re
import struct
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..numerals import Count, Level
from .marks import LABEL, marked
from .old_word_file import Run, WordFile, number, values

_LIST, _DEPTH, _DELETED, _HIDDEN = 0x460B, 0x260A, 0x0800, 0x083C
_ROW_ENDS, _NO_LIST = (0x2417, 0x244C), (0, 0xF801)
_FORMS = dict(
    enumerate(
        """decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText
        ? chicago ? japaneseCounting aiueo iroha decimal decimal ? ? decimalEnclosedCircle decimal
        aiueo iroha decimalZero bullet ganada ? ? ? decimalEnclosedCircle ? ideographTraditional
        ? ? taiwaneseCounting ? taiwaneseCounting ? chineseCounting ? chineseCounting ? ? ? ? ?
        hebrew1 arabicAlpha hebrew2""".split()
    )
) | {58: "russianLower", 59: "russianUpper", 255: "none"}


class _Use(NamedTuple):
    key: int  # all uses of one list count on from each other
    levels: dict[int, Level]
    restarts: dict[int, int]


def labels(file: WordFile) -> tuple[dict[int, str], bool]:
    """The marked labels by their places in the text, and whether any number had to be left out."""
    uses, found, lacking = _uses(file), {}, False
    counts: dict[tuple[int, int], Count] = defaultdict(Count)
    for start, given, is_shown in _items(file):
        index, depth, label = given[_LIST], min(given.get(_DEPTH, 0), 8), ""
        use = uses.get(min(index, 2**16 - index))  # it may be negated
        if is_shown and use and depth in use.levels:
            count = counts[bisect_right(file.stories, start), use.key]
            label = count.next(use.levels, depth, use.restarts.pop(depth, None))
            fields = re.findall("%([1-9])", use.levels[depth].text)
            if any(use.levels.get(int(n) - 1, Level()).form == "?" for n in fields):
                label, lacking = "", True
        elif is_shown:
            lacking = True
        found[start] = marked(LABEL, f"{depth}{label}")
    return found, lacking


def _items(file: WordFile) -> Iterator[tuple[int, dict[int, int], bool]]:
    """Where each paragraph of a list starts, its settings, and whether Word shows its number."""
    paragraphs, runs, styles = [*file.paragraphs()], [*file.runs()], file.styles()
    for each in (paragraphs, runs):
        each.sort(key=lambda run: run.text.start)
    start, first = 0, None
    for piece in file.pieces:
        letters = re.sub(
            "[\U00010000-\U0010ffff]", "..", file.main[piece.text].decode(piece.encoding, "replace")
        )
        for end in re.finditer("[\r\a\f\x0e]", letters):
            at = piece.text.start + piece.width * end.start()
            if first is None:
                first = piece.text.start + piece.width * max(start - piece.start, 0)
            run = _holding(paragraphs, at)
            style = styles.get(number(file.main, run.at), {})
            given = style | values([*run.settings, *piece.settings])
            if given.get(_LIST, 0) not in _NO_LIST and not any(map(given.get, _ROW_ENDS)):
                if end[0] in "\f\x0e" and at + piece.width < run.text.stop:
                    file.main[at] = ord("\v")  # anydoc would end the item at a page break
                    continue
                opening, closing = (style | values(_holding(runs, n).settings) for n in (first, at))
                hidden = opening.get(_HIDDEN) and closing.get(_HIDDEN)
                only_ends_section = end[0] == "\f" and first == at
                yield start, given, not (hidden or closing.get(_DELETED) or only_ends_section)
            start, first = piece.start + end.end(), None
        if first is None and start < piece.start + len(letters):
            first = piece.text.start + piece.width * (start - piece.start)


def _holding(runs: list[Run], at: int) -> Run:
    i = bisect_right(runs, at, key=lambda run: run.text.start) - 1
    return runs[i] if i >= 0 and at < runs[i].text.stop else Run(slice(0, 0), 2**32, [])


def _uses(file: WordFile) -> dict[int, _Use]:
    table, uses = file.table, {}
    lists: dict[int, dict[int, Level]] = {}
    heads, overrides = file.place(0x2E2), file.place(0x2EA)
    at = heads.stop
    for head in range(heads.start + 2, heads.stop, 28):
        levels = lists[number(table, head, 4)] = {}
        for depth in range(1 if table[head + 26] & 1 else 9):
            levels[depth], at = _level(table, at)
    count = number(table[overrides], 0, 4)
    at = overrides.start + 4 + 16 * count
    for i in range(count):
        key, changes = struct.unpack_from("<I8xB", table, overrides.start + 4 + 16 * i)
        use = uses[i + 1] = _Use(key, dict(lists.get(key, {})), {})
        at += 4
        for _ in range(changes):
            start, flags = struct.unpack_from("<iB", table, at)
            at, depth = at + 8, flags & 15
            if flags & 0x20:
                use.levels[depth], at = _level(table, at)
                start = use.levels[depth].start
            if flags & 0x10 and depth in use.levels:
                use.restarts[depth] = start
                use.levels[depth] = use.levels[depth]._replace(start=start)
    return uses


def _level(table: bytearray, at: int) -> tuple[Level, int]:
    """A level, and where it ends."""
    start, code, flags, *sizes, restart = struct.unpack_from("<iBB18x3B", table, at)
    at += 30 + sum(sizes)
    end, form = at + 2 * number(table, at - 2), _FORMS.get(code, "?")
    stored = table[at:end].decode("utf-16-le", "replace")
    text = "-" if form == "bullet" else stored.translate({n: f"%{n + 1}" for n in range(9)})
    return Level(text, form, start, restart if flags & 8 else 99, bool(flags & 4)), end
