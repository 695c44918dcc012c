"""Where things lie in a file of Word 97 to 2003, by its specification, MS-DOC."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_IN_TABLE = 0x2416


class Setting(NamedTuple):
    at: int
    code: int
    value: bytes


class Run(NamedTuple):
    text: slice  # of the main stream, as is `at`
    at: int  # where its settings start, with their size
    settings: list[Setting]


class Piece(NamedTuple):
    start: int  # in letters of the whole text
    text: slice
    width: int  # bytes a letter

    @property
    def encoding(self) -> str:
        return "utf-16-le" if self.width == 2 else "latin-1"


class WordFile:
    def __init__(self, main: bytes, table: bytes) -> None:
        self.main, self.table = bytearray(main), bytearray(table)
        # The body, footnotes, headers, macros, comments, endnotes and text boxes, in this order.
        self.lengths = struct.unpack_from("<7I", main, 0x4C)
        at = self.place(0x1A2).start
        while table[at] == 1:
            at += 3 + number(table, at + 1)
        self.pieces_at, count = at + 5, (number(table, at + 1, 4) - 4) // 12
        starts = struct.unpack_from(f"<{count + 1}I", table, self.pieces_at)
        self.pieces = []
        for i in range(count):
            place = number(table, self.piece_place(i, count), 4)
            width, start = (1, place % 2**30 // 2) if place & 2**30 else (2, place)
            end = start + width * (starts[i + 1] - starts[i])
            self.pieces.append(Piece(starts[i], slice(start, end), width))

    def place(self, entry: int) -> slice:
        """The part of the table stream that an entry of the main stream's header names."""
        start, size = struct.unpack_from("<II", self.main, entry)
        return slice(start, start + size)

    def piece_place(self, i: int, count: int) -> int:
        return self.pieces_at + 4 * (count + 1) + 8 * i + 2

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
                Run(slice(*bounds[i : i + 2]), at, self._settings(at + 1, at + 1 + main[at]))
                for i, at in enumerate(places)
                if at > page
            ]

    def dissolve_tables(self) -> bool:
        """anydoc counts no items in cells, so their numbers come from a copy with no tables."""
        in_cells = [each.at for each in self._paragraph_settings() if each.code == _IN_TABLE]
        if not in_cells or not self.table[self.place(0x2EA)]:
            return False
        for at in in_cells:
            self.main[at + 2] = 0
        for piece in self.pieces:
            text = (
                self.main[piece.text].decode(piece.encoding, "surrogatepass").replace("\x07", "\r")
            )
            self.main[piece.text] = text.encode(piece.encoding, "surrogatepass")
        return True

    def keep_text_boxes(self) -> None:
        """anydoc stops before their text, so it is made the body of a second copy."""
        skipped, count = sum(self.lengths[:-1]), len(self.pieces)
        for i, piece in enumerate(self.pieces):
            start = piece.text.start + piece.width * max(skipped - piece.start, 0)
            place = start if piece.width == 2 else 2 * start + 2**30
            struct.pack_into("<I", self.table, self.pieces_at + 4 * i, max(piece.start, skipped))
            struct.pack_into("<I", self.table, self.piece_place(i, count), place)
        struct.pack_into("<7I", self.main, 0x4C, self.lengths[-1], *[0] * 6)
        for notes in (0xAE, 0x20E):
            struct.pack_into("<I", self.main, notes, 0)

    def _paragraph_settings(self) -> Iterator[Setting]:
        main = self.main
        for page, count in self._pages(0x102):
            for offset in set(main[page + 4 * count + 4 : page + 17 * count + 4 : 13]) - {0}:
                at = page + 2 * offset + (not main[page + 2 * offset])
                yield from self._settings(at + 3, at + 2 * main[at] + 1)

    def _pages(self, entry: int) -> list[tuple[int, int]]:
        """Where each page of settings is, and how many runs or paragraphs it has."""
        index = self.table[self.place(entry)]
        count = (len(index) - 4) // 8
        pages = {512 * n for n in struct.unpack_from(f"<{count}I", index, 4 * count + 4)}
        return [(page, self.main[page + 511]) for page in sorted(pages)]

    def _settings(self, at: int, end: int) -> list[Setting]:
        found = []
        while at + 2 < end:
            code = number(self.main, at)
            size = (1, 1, 2, 4, 2, 2, self.main[at + 2] + 1, 3)[code >> 13]
            found.append(Setting(at, code, bytes(self.main[at + 2 : at + 2 + size])))
            at += 2 + size
        return found


def number(data: bytes | bytearray, at: int, size: int = 2) -> int:
    return int.from_bytes(data[at : at + size], "little")
