"""Writes the copy of a file of Word 97 to 2003 that anydoc reads."""

import struct
from bisect import bisect_left
from itertools import accumulate, pairwise

from .old_word_file import WordFile, number

_END, _FREE, _SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 4096


def copy_of(file: WordFile, labels: dict[int, str], data: bytes) -> bytes:
    """With each label at its place, and the text boxes, which anydoc skips, at the body's end."""
    main, table, stories = file.main, file.table, file.stories
    stored = {at: label.encode("utf-16-le") for at, label in labels.items()}
    places, added = list(stored), [0, *accumulate(len(each) // 2 for each in stored.values())]

    def moved(at: int) -> int:
        return at + added[bisect_left(places, at)]

    for references, texts, story in ((0xAA, 0xB2, stories[1]), (0x20A, 0x212, stories[5])):
        marks, bounds = file.place(references), file.place(texts)
        for at in range(marks.start, marks.stop, 4)[: (marks.stop - marks.start) // 6]:
            struct.pack_into("<I", table, at, moved(number(table, at, 4) + 1) - 1)
        for at in range(bounds.start, bounds.stop, 4):
            struct.pack_into("<I", table, at, moved(story + number(table, at, 4)) - moved(story))
    body, *others, boxes = (moved(end) - moved(start) for start, end in pairwise(stories))
    struct.pack_into("<7I", main, 0x4C, body + boxes, *others, 0)

    cuts, pieces = sorted({*places, *stories}), []
    for piece in file.pieces:
        first, width = piece.start, piece.width
        last = first + (piece.text.stop - piece.text.start) // width
        inside = cuts[bisect_left(cuts, first + 1) : bisect_left(cuts, last)]
        for start, end in pairwise([first, *inside, last]):
            if label := stored.pop(start, b""):
                pieces.append((start, len(label) // 2, len(main), 0))
                main += label
            at = piece.text.start + width * (start - first)
            pieces.append((start, end - start, at if width == 2 else 2 * at + 2**30, piece.change))
    pieces.sort(
        key=lambda piece: piece[0] >= stories[1] and not stories[6] <= piece[0] < stories[7]
    )
    index = struct.pack(f"<{len(pieces) + 1}I", 0, *accumulate(piece[1] for piece in pieces))
    index += b"".join(struct.pack("<xxIH", *piece[2:]) for piece in pieces)
    index = file.changes + struct.pack("<BI", 2, len(index)) + index
    struct.pack_into("<II", main, 0x1A2, len(table), len(index))
    struct.pack_into("<I", main, 0x2E6, 0)  # no lists are left for anydoc to count
    return _compound({"Data": data, "0Table": table + index, "WordDocument": main})


def _compound(streams: dict[str, bytes | bytearray]) -> bytes:
    """The container. olefile cannot make a stream longer. Shorter names must come first."""

    def entry(name: str, kind: int, right: int, child: int, start: int, size: int) -> bytes:
        fields = (2 * len(name) + 2, kind, 1, _FREE, right, child, start, size)
        return struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), *fields)

    chain, sectors, entries = [_END], [], entry("Root Entry", 5, _FREE, 1, _END, 0)
    for i, (name, stream) in enumerate(streams.items(), start=1):
        count, right = len(stream) // _SECTOR + 1, i + 1 if i < len(streams) else _FREE
        entries += entry(name, 2, right, _FREE, len(chain), count * _SECTOR)
        sectors.append(stream.ljust(count * _SECTOR, b"\0"))
        chain += [*range(len(chain) + 1, len(chain) + count), _END]
    own = range(len(chain), len(chain) + len(chain) // 1023 + 1)  # the sectors that hold the chain
    chain += [0xFFFFFFFD] * len(own)
    fields = (0x3E, 4, 0xFFFE, 12, 6, 1, len(own), 0, 0, _SECTOR, _END, 0, _END, 0, *own)
    header = struct.pack(f"<Q16x5H6x{9 + len(own)}I", 0xE11AB1A1E011CFD0, *fields)
    start = header.ljust(512, b"\xff").ljust(_SECTOR, b"\0") + entries.ljust(_SECTOR, b"\0")
    links = struct.pack(f"<{len(chain)}I", *chain).ljust(len(own) * _SECTOR, b"\xff")
    return b"".join([start, *sectors, links])
