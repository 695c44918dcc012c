"""Mends a file of Word 97 to 2003.

Of a run's settings anydoc reads only bold, italic and struck. So hidden and deleted text is made
struck, raised text bold and lowered text italic. Text in the font Symbol is made both.
"""

import io
import re
import struct
import warnings

import olefile

from ...errors import CatsError
from ..formats import unread
from ..package import MAX_ELEMENTS
from ..source import MAX_BYTES, Source, encrypted, too_much_text
from ..symbols import is_symbolic, symbol
from .marks import TICKS, Mended, warn_unread
from .old_word_copy import copy_of
from .old_word_file import Run, WordFile, number
from .old_word_lists import labels

_BOLD, _ITALIC, _STRUCK, _IGNORED = 0x0835, 0x0836, 0x0837, 0x0875
_UNSEEN = (0x0800, 0x0837, 0x083C, 0x2A53)  # deleted, struck, hidden, struck twice
_SCRIPT, _FONT, _SIGN, _DATA = 0x2A48, 0x4A4F, 0x6A09, 0x6A03
_FILLER = "\x1f"
_FIELD = re.compile(
    r"\x13 *FORMCHECKBOX *(\x01)\x14?\x15|\x13 *EQ [^\x15]{0,300}?\\up[^\x15]{0,99}?\)[,;]"
    r"([^\x15]{1,99})\) *\x14?\x15"
)
_NUMBER_FIELD = rb"\x13 *(?:AUTONUM|LISTNUM)"
_IN_SYMBOL = {symbol("Symbol", chr(code)): code for code in range(0x20, 0xFF)}
_IN_SYMBOL |= {"✓": 0xD6, "☑": 0xD6, "✗": 0xB4, "☒": 0xC4, "☐": 0x6F}  # the nearest that it has
_OTHER_KINDS = {
    "Workbook": "a workbook of another kind than .xlsx",
    "Book": "a workbook of another kind than .xlsx",
    "PowerPoint Document": "a presentation of another kind than .pptx",
    "__properties_version1.0": "an Outlook file",
}


def mend(source: Source) -> Mended:
    with olefile.OleFileIO(io.BytesIO(source.data)) as streams:
        main, table_name = _main_stream(streams, source.name)
        file = WordFile(main, streams.openstream(table_name).read())
        _check_size(file, source.name)
        fields = streams.openstream("Data").read() if streams.exists("Data") else b""
        numbers, lacking = labels(file)
        _mend_fields(file, _mend_runs(file), fields)
        unreadable = {
            "drop-down fields": re.search(rb"F\0?O\0?R\0?M\0?D\0?R\0?O\0?P", main),
            "numbers in fields": re.search(_NUMBER_FIELD, main.replace(b"\0", b"")),
            "embedded objects": any(path[0] == "ObjectPool" for path in streams.listdir()),
        }
        kinds = (kind for kind, found in unreadable.items() if found)
        warn_unread(source.name, "parts", kinds, "Save it as .docx.")
    if lacking:
        message = "has clauses or items whose numbers cannot be worked out, and are left out"
        warnings.warn(f"{source.name} {message}. Save it as PDF.", stacklevel=2)
    return Mended(copy_of(file, numbers, fields))


def _main_stream(streams: olefile.OleFileIO, name: str) -> tuple[bytes, str]:
    for stream, kind in _OTHER_KINDS.items():
        if streams.exists(stream):
            raise unread(name, kind)
    if streams.exists("EncryptedPackage"):
        raise encrypted(name)
    main = streams.openstream("WordDocument").read()
    version, flags = struct.unpack_from("<H6xH", main, 2)
    if flags & 0x100:
        raise encrypted(name)
    if version < 0xC0:
        raise CatsError(f"{name} is from Word 95 or before. Save it as .docx.")
    return main, "1Table" if flags & 0x200 else "0Table"


def _check_size(file: WordFile, name: str) -> None:
    if sum(max(p.text.stop - p.text.start, 0) // p.width for p in file.pieces) > MAX_BYTES:
        raise too_much_text(name)
    if sum(file.main[p.text].count(end) for p in file.pieces for end in b"\r\a") > MAX_ELEMENTS:
        raise too_much_text(name, f"{MAX_ELEMENTS:,} paragraphs and cells")


def _recoded(code: int, value: int) -> bytes | None:
    if code in (_BOLD, _ITALIC):
        return struct.pack("<HB", _IGNORED, 0)
    if code == _SCRIPT:
        return struct.pack("<HB", _ITALIC if value == 2 else _BOLD, value > 0)
    return struct.pack("<HB", _STRUCK, value) if code in _UNSEEN else None


def _mend_runs(file: WordFile) -> dict[int, int]:
    """Returns where the data of each picture or field is, by its place in the text."""
    styles, fonts, places = file.place(0xA2), file.fonts(), {}
    file.table[styles] = re.sub(
        rb"[\x35\x36\x3c]\x08[\x01\x81]|\x48\x2a[\x01\x02]",
        lambda found: _recoded(*struct.unpack("<HB", found[0])) or found[0],
        file.table[styles],
    )
    for run in file.runs():
        given = {code: value for _, code, value in run.settings}
        unseen = any(any(given.get(code, b"")) for code in _UNSEEN)
        for at, code, value in run.settings:
            is_moot = unseen and code in _UNSEEN and not value[0]
            if recoded := _recoded(_BOLD if is_moot else code, value[0]):
                file.main[at : at + 3] = recoded
        if _DATA in given:
            places[run.text.start] = number(given[_DATA], 0, 4)
        elif not unseen and (setting := given.get(_SIGN) or given.get(_FONT)):
            font = "".join(fonts[number(setting, 0) :][:1])
            if is_symbolic(font):
                _mend_signs(file.main, run, font, setting[2:].decode("utf-16-le", "replace"))
    return places


def _mend_signs(main: bytearray, run: Run, font: str, sign: str) -> None:
    """A sign that was inserted by itself is stored as "(", with its code in a setting."""
    wide = re.fullmatch(rb"(?s)(?:.[\0\xf0])+", main[run.text])
    letters = main[run.text].decode("utf-16-le" if wide else "latin-1").replace("(", sign or "(")
    shown = [letter if letter < " " else symbol(font, letter) for letter in letters]
    if wide:
        main[run.text] = "".join(shown).encode("utf-16-le")
    elif main[run.at] >= 6 and 0 not in main[run.text]:
        main[run.text] = (ord(each) if each < " " else _IN_SYMBOL.get(each, 0xB7) for each in shown)
        main[run.at : run.at + 7] = struct.pack("<BHBHB", 6, _BOLD, 1, _ITALIC, 1)


def _mend_fields(file: WordFile, places: dict[int, int], data: bytes) -> None:
    """Check boxes, and words with their reading above them, are fields that store no result."""
    for piece in file.pieces:
        letters = file.main[piece.text][:: piece.width].decode("latin-1")  # keeps the places
        for field in _FIELD.finditer(letters):
            start, end, box, base, base_end = (
                piece.text.start + piece.width * at
                for at in (*field.span(), field.start(1), *field.span(2))
            )
            if field[1] and box in places:
                at = places[box] + 72
                state = number(data, at) >> 2 & 31
                ticked = number(data, at + 10 + 2 * number(data, at + 6)) if state == 25 else state
                shown = (TICKS if piece.width == 2 else ("[ ]", "[x]"))[ticked == 1].encode(
                    piece.encoding
                )
            else:
                shown = bytes(file.main[base:base_end])
            file.main[start:end] = (shown + _FILLER.encode(piece.encoding) * len(field[0]))[
                : end - start
            ]
