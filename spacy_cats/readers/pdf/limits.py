"""Refuses a file that is too large before PDFium, which has no limits, runs out of memory."""

import base64
import re
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress

from pypdfium2 import PdfDocument

from ...errors import CatsError
from ..source import MAX_BYTES, too_much_text

MAX_PAGE_CHARS = 500_000  # each takes about a kilobyte while its page is read
_MAX_UNPACKED = 20 * MAX_BYTES  # of all drawings and fonts together
_MANY_PAGES = 1000
_STREAM = re.compile(rb">>\s*stream\r?\n")
_PACKED_AWAY = re.compile(rb"/Subtype\s*/Image\b|/EmbeddedFile\b")  # these are never unpacked
_FILTER = re.compile(rb"/(Fl|A85|ASCII85)(?:ateDecode|Decode)?\b")
_SETS_FONT = re.compile(rb"/\w[^\s/]{0,40}\s[\d.]{1,12}\sTf")
_STRING = re.compile(rb"\(([^()]*)\)|<([\dA-Fa-f]*)>")


def crowded_page(name: str) -> CatsError:
    return too_much_text(name, f"{MAX_PAGE_CHARS:,} characters on one page")


def check_streams(data: bytes, name: str) -> None:
    n_bytes = n_chars = 0
    for stream in _streams(data):
        n_bytes += len(stream)
        if len(stream) > MAX_BYTES or n_bytes > _MAX_UNPACKED:
            raise too_much_text(name)
        if b"Tf" in stream and _SETS_FONT.search(stream):
            strings = _STRING.finditer(stream)
            drawn = sum(len(found[1] or b"") + len(found[2] or b"") // 4 for found in strings)
            if drawn > 2 * MAX_PAGE_CHARS:  # a letter may take two bytes
                raise crowded_page(name)
            if (n_chars := n_chars + drawn) > MAX_BYTES:
                raise too_much_text(name)


def check_pages(document: PdfDocument, name: str) -> None:
    """Pages can share a drawing, so a small file may have much text. Counting it is quick."""
    n_chars = 0
    for page in document if len(document) > _MANY_PAGES else ():
        with closing(page), closing(page.get_textpage()) as text:
            if (n_chars := n_chars + text.count_chars()) > MAX_BYTES:
                raise too_much_text(name)


def _streams(data: bytes) -> Iterator[bytes]:
    """Each but the pictures, unpacked up to just past the limit."""
    start = 0
    while found := _STREAM.search(data, start):
        header = data[max(found.start() - 2000, start) : found.start()].rpartition(b" obj")[2]
        start = data.find(b"endstream", found.end()) % (len(data) + 1)
        if not _PACKED_AWAY.search(header):
            with suppress(zlib.error, ValueError):
                yield _unpacked(data[found.end() : start], _FILTER.findall(header))


def _unpacked(content: bytes, filters: list[bytes]) -> bytes:
    for name in filters:
        if len(content) > MAX_BYTES:
            break
        if name == b"Fl":
            content = zlib.decompressobj().decompress(content, MAX_BYTES + 1)
        else:
            content = base64.a85decode(content.partition(b"~")[0])
    return content
