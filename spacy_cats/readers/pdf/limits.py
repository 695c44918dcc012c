"""Tells that a file is too large before PDFium, which has no limits, unpacks any of it."""

import base64
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

_STREAM = re.compile(rb">>\s*stream\r?\n")
_PACKED_AWAY = re.compile(rb"/Subtype\s*/Image\b|/EmbeddedFile\b")  # PDFium never unpacks these
_FILTER = re.compile(rb"/(Fl|A85|ASCII85)(?:ateDecode|Decode)?\b")


def streams(data: bytes, max_bytes: int) -> Iterator[bytes]:
    """Each but the pictures, unpacked up to just past a size."""
    start = 0
    while found := _STREAM.search(data, start):
        header = data[max(found.start() - 2000, start) : found.start()].rpartition(b" obj")[2]
        start = data.find(b"endstream", found.end()) % (len(data) + 1)
        if not _PACKED_AWAY.search(header):
            content = data[found.end() : start]
            with suppress(zlib.error, ValueError):
                for name in _FILTER.findall(header):
                    if len(content) > max_bytes:
                        break
                    if name == b"Fl":
                        content = zlib.decompressobj().decompress(content, max_bytes + 1)
                    else:
                        content = base64.a85decode(content.partition(b"~")[0])
                yield content
