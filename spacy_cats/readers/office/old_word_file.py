"""Where things lie in a file of Word 97 to 2003, by its specification, MS-DOC."""

import struct
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple


class Setting(NamedTuple):
    at: int
    code: int
    value: bytes


class Run(NamedTuple):
    text: slice  # of the main stream, as is `at`
    at: int  # where its settings start: a run's with their size, a paragraph's with its style
    settings: list[Setting]


class Piece(NamedTuple):
    start: int  # in letters of the whole text
    text: slice
    width: int  # bytes a letter
    change: int = 0  # what a fast save has set for it, as stored
    settings: tuple[Setting, ...] = ()  # those of that which bear on lists

    @property
    def encoding(self) -> str:
        return "utf-16-le" if self.width == 2 else "latin-1"


class WordFile:
    def __init__(self, main: bytes, table: bytes) -> None:
        self.main, self.table = bytearray(main), bytearray(table)
        # The body, footnotes, headers, macros, comments, endnotes and text boxes, in this order.
        self.stories = [0, *accumulate(struct.unpack_from("<7I", main, 0x4C))]
        at, changes = self.place(0x1A2).start, []
        while table[at] == 1:
            start, at = at + 3, at + 3 + number(table, at + 1)
            changes.append(tuple(_settings(table, start, at)))
        count = (number(table, at + 1, 4) - 4) // 12
        starts = struct.unpack_from(f"<{count + 1}I", table, at + 5)
        self.pieces = []
        for i in range(count):
            place, change = struct.unpack_from("<IH", table, at + 11 + 4 * count + 8 * i)
            width, start = (1, place % 2**30 // 2) if place & 2**30 else (2, place)
            text = slice(start, start + width * (starts[i + 1] - starts[i]))
            depth = (Setting(0, 0x260A, bytes([change >> 8])),) * (change & 255 == 0x18)
            given = changes[change >> 1] if change & 1 and change >> 1 < len(changes) else depth
            self.pieces.append(Piece(starts[i], text, width, change, given))
        self.changes = table[self.place(0x1A2).start : at]

    def place(self, entry: int) -> slice:
        """The part of the table stream that an entry of the main stream's header names."""
        start, size = struct.unpack_from("<II", self.main, entry)
        return slice(start, start + size)

    def fonts(self) -> list[str]:
        table, names, at = self.table[self.place(0x112)], [], 4
        while at < len(table):
            entry, at = table[at : at + table[at] + 1], at + table[at] + 1
            names.append(entry[40:].decode("utf-16-le", "replace").partition("\0")[0])
        return names

    def runs(self) -> Iterator[Run]:
        """Those of a page share their settings, so all are read before any can be changed."""
        main = self.main
        for page, count in self._pages(0xFA):
            bounds = struct.unpack_from(f"<{count + 1}I", main, page)
            places = [
                page + 2 * offset for offset in main[page + 4 * count + 4 : page + 5 * count + 4]
            ]
            yield from [
                Run(slice(*bounds[i : i + 2]), at, _settings(main, at + 1, at + 1 + main[at]))
                for i, at in enumerate(places)
                if at > page
            ]

    def paragraphs(self) -> Iterator[Run]:
        main = self.main
        for page, count in self._pages(0x102):
            bounds = struct.unpack_from(f"<{count + 1}I", main, page)
            for i, offset in enumerate(main[page + 4 * count + 4 : page + 17 * count + 4 : 13]):
                if offset:
                    at = page + 2 * offset + (not main[page + 2 * offset])
                    given = _settings(main, at + 3, at + 2 * main[at] + 1)
                    yield Run(slice(*bounds[i : i + 2]), at + 1, given)

    def styles(self) -> dict[int, dict[int, int]]:
        """The settings of each style of paragraphs, with those that it inherits."""
        sheet, own, bases = self.table[self.place(0xA2)], {}, {}
        end = 2 + number(sheet, 0)
        for i in range(number(sheet, 2)):
            style, end = sheet[end + 2 : end + 2 + number(sheet, end)], end + 2 + number(sheet, end)
            if number(style, 2) & 15 == 1:
                at = number(sheet, 4) + 4 + 2 * number(style, number(sheet, 4))
                stop = at + 2 + number(style, at)
                letters = _settings(style, stop + stop % 2 + 2, len(style))
                own[i] = values(_settings(style, at + 4, stop) + letters)
                bases[i] = number(style, 2) >> 4

        def inherited(i: int, limit: int = 20) -> dict[int, int]:
            return inherited(bases[i], limit - 1) | own[i] if i in own and limit else {}

        return {i: inherited(i) for i in own}

    def _pages(self, entry: int) -> list[tuple[int, int]]:
        """Where each page of settings is, and how many runs or paragraphs it has."""
        index = self.table[self.place(entry)]
        count = (len(index) - 4) // 8
        pages = {512 * n for n in struct.unpack_from(f"<{count}I", index, 4 * count + 4)}
        return [(page, self.main[page + 511]) for page in sorted(pages)]


def _settings(data: bytes | bytearray, at: int, end: int) -> list[Setting]:
    found = []
    while at + 2 < min(end, len(data)):
        code = number(data, at)
        size = (1, 1, 2, 4, 2, 2, data[at + 2] + 1, 3)[code >> 13]
        found.append(Setting(at, code, bytes(data[at + 2 : at + 2 + size])))
        at += 2 + size
    return found


def values(settings: Iterable[Setting]) -> dict[int, int]:
    return {code: number(value, 0) for _, code, value in settings}


def number(data: bytes | bytearray, at: int, size: int = 2) -> int:
    return int.from_bytes(data[at : at + size], "little")
