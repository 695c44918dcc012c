"""Mends a file of Word 97 to 2003 in place, by the numbers of its specification, MS-DOC.

Of a run's properties anydoc reads only bold, italic and struck. So hidden and deleted text is made
struck, raised text bold and lowered text italic. Text in the font Symbol is made both.
"""

import io
import re
import struct
import warnings
from collections.abc import Iterator

import olefile

from ...errors import CatsError
from ..formats import unread
from ..package import encrypted
from ..source import MAX_BYTES, Source, too_much_text
from ..symbols import is_symbolic, symbol
from .marks import Mended

_BOLD, _ITALIC, _STRUCK, _IGNORED = 0x0835, 0x0836, 0x0837, 0x0875
_UNSEEN = (0x0800, 0x0837, 0x083C, 0x2A53)  # deleted, struck, hidden, struck twice
_SCRIPT, _FONT, _SIGN, _STYLE = 0x2A48, 0x4A4F, 0x6A09, 0x4A30
_OTHER_KINDS = {
    "Workbook": "a workbook of another kind than .xlsx",
    "Book": "a workbook of another kind than .xlsx",
    "PowerPoint Document": "a presentation of another kind than .pptx",
    "__properties_version1.0": "an Outlook file",
}


def mend(source: Source) -> Mended:
    data = io.BytesIO(source.data)
    with olefile.OleFileIO(data, write_mode=True) as file:
        for stream, kind in _OTHER_KINDS.items():
            if file.exists(stream):
                raise unread(source.name, kind)
        if file.exists("EncryptedPackage"):
            raise encrypted(source.name)
        main = bytearray(file.openstream("WordDocument").read())
        version, flags = struct.unpack_from("<H6xH", main, 2)
        if flags & 0x100:
            raise encrypted(source.name)
        if version < 0xC0:
            raise CatsError(f"{source.name} is from Word 95 or before. Save it as .docx.")
        lengths = struct.unpack_from("<7I", main, 0x4C)
        if sum(lengths) > MAX_BYTES:
            raise too_much_text(source.name)
        if lengths[6]:
            message = f"{source.name} has text boxes, which are not read. Save it as .docx."
            warnings.warn(message, stacklevel=2)
        name = "1Table" if flags & 0x200 else "0Table"
        table = bytearray(file.openstream(name).read())
        _mend_styles(table, _range(main, 0xA2))
        fonts = _fonts(table[_range(main, 0x112)])
        for page in _pages(table[_range(main, 0xFA)]):
            _mend_page(main, page, fonts)
        file.write_stream("WordDocument", bytes(main))
        file.write_stream(name, bytes(table))
        return Mended(data.getvalue())


def _range(main: bytearray, at: int) -> slice:
    start, size = struct.unpack_from("<II", main, at)
    return slice(start, start + size)


def _pages(index: bytearray) -> list[int]:
    count = (len(index) - 4) // 8
    return sorted({512 * n for n in struct.unpack_from(f"<{count}I", index, 4 * count + 4)})


def _fonts(table: bytearray) -> list[str]:
    names, at = [], 4
    while at < len(table):
        entry, at = table[at : at + table[at] + 1], at + table[at] + 1
        names.append(entry[40:].decode("utf-16-le", "replace").partition("\0")[0])
    return names


def _settings(data: bytearray, at: int, end: int) -> Iterator[tuple[int, int, bytes]]:
    """Each setting's place, code and value."""
    while at + 2 < end:
        code = int.from_bytes(data[at : at + 2], "little")
        size = (1, 1, 2, 4, 2, 2, data[at + 2] + 1, 3)[code >> 13]
        yield at, code, bytes(data[at + 2 : at + 2 + size])
        at += 2 + size


def _recoded(code: int, value: int) -> bytes | None:
    if code in (_BOLD, _ITALIC) or (code in _UNSEEN and not value):
        return struct.pack("<HB", _IGNORED, 0)
    if code == _SCRIPT:
        return struct.pack("<HB", _ITALIC if value == 2 else _BOLD, value > 0)
    return struct.pack("<HB", _STRUCK, value) if code in _UNSEEN else None


def _mend_styles(table: bytearray, place: slice) -> None:
    table[place] = re.sub(
        rb"[\x35\x36\x3c]\x08[\x01\x81]|\x48\x2a[\x01\x02]",
        lambda found: _recoded(*struct.unpack("<HB", found[0])) or found[0],
        table[place],
    )


def _mend_page(main: bytearray, page: int, fonts: list[str]) -> None:
    count = main[page + 511]
    bounds = struct.unpack_from(f"<{count + 1}I", main, page)
    places = [page + 2 * offset for offset in main[page + 4 * count + 4 :][:count]]
    # Runs share their settings, so all are read before any is changed.
    settings = {at: list(_settings(main, at + 1, at + 1 + main[at])) for at in places if at > page}
    for start, end, place in zip(bounds, bounds[1:], places, strict=False):
        for at, code, value in settings.get(place, ()):
            if recoded := _recoded(code, value[0]):
                main[at : at + 3] = recoded
            elif code in (_FONT, _SIGN):
                font = "".join(fonts[int.from_bytes(value[:2], "little") :][:1])
                if is_symbolic(font):
                    _mend_signs(main, slice(start, end), font, at, value)


def _mend_signs(main: bytearray, run: slice, font: str, at: int, value: bytes) -> None:
    """A sign that was inserted by itself is stored as "(", with its code in the setting."""
    text, sign = bytes(main[run]), value[2:].decode("utf-16-le", "replace")
    if re.fullmatch(rb"(?s)(?:.[\0\xf0])+", text):  # two bytes a letter
        letters = text.decode("utf-16-le")
        letters = letters.replace("(", sign) if sign else letters
        shown = "".join(c if c < " " else symbol(font, c) for c in letters).encode("utf-16-le")
        main[run] = shown if len(shown) == len(text) else text
    elif sign and font == "Symbol":
        main[run] = text.replace(b"(", value[2:3])
        main[at : at + 6] = struct.pack("<HBHB", _BOLD, 1, _ITALIC, 1)
