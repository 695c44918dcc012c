"""PDF files that hold their text, and not only pictures of it."""

import re
import threading
import warnings
import zlib
from collections import Counter
from contextlib import closing, suppress

import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import CatsError
from ...files.reading import too_large
from ..draft import Draft
from ..source import MAX_BYTES, Source
from .headings import Bookmark, mark_bookmarks, mark_headings, opens_with_title
from .lines import Line, page_lines
from .margins import without_margins
from .passages import passages
from .writing import Pages

_PDFIUM = threading.Lock()  # it crashes if two threads are in it, even with different files
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_OCR = "Run OCR on it first, with OCRmyPDF or spacy-layout."


def read(source: Source) -> Draft:
    data, name, max_bytes = source.data, source.name, MAX_BYTES
    if _unpacks_past(data, max_bytes):
        raise too_large(name, max_bytes)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            pages, pictured = _pages(document, name, max_bytes)
            title, bookmarks = _title_and_bookmarks(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise CatsError(f"{name} is encrypted. Save a copy with no password.") from None
        raise CatsError(f"{name} is damaged, or is not a PDF ({error}) Fetch it again.") from None
    body_size = _body_size(pages)
    lines = mark_bookmarks(without_margins(pages, body_size), bookmarks)
    found = mark_headings(passages(lines, body_size), body_size)
    draft = Pages(found).draft(title)
    if not draft.title and opens_with_title(found):
        draft.title = draft.headings[0]
    if not draft.text:
        raise CatsError(f"{name} has no text: its pages are scanned or empty. {_OCR}")
    if len(re.findall("[\ufffd\ue000-\uf8ff]", draft.text)) > len(draft.text) / 5:
        raise CatsError(f"{name} has fonts that do not say which letters they draw. {_OCR}")
    if scanned := [str(number) for number in pictured if number not in draft.page_starts]:
        listed = ", ".join(scanned[:10]) + ", …" * (len(scanned) > 10)
        warnings.warn(f"{name} has only pictures on page {listed}. {_OCR}", stacklevel=3)
    return draft


def _unpacks_past(data: bytes, max_bytes: int) -> bool:
    """PDFium unpacks a page's drawing whole, however large. Pictures it leaves packed."""
    view = memoryview(data)
    for stream in re.finditer(rb">>\s*stream\r?\n", data):
        header = data[max(stream.start() - 2000, 0) : stream.start()].rpartition(b"obj")[2]
        if not re.search(rb"/Image\b|/EmbeddedFile\b", header):
            packed = view[stream.end() : data.find(b"endstream", stream.end())]
            with suppress(zlib.error):
                if len(zlib.decompressobj().decompress(packed, max_bytes + 1)) > max_bytes:
                    return True
    return False


def _pages(
    document: pypdfium2.PdfDocument, name: str, max_chars: int
) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that have a picture and little else."""
    pages, pictured, n_chars = [], [], 0
    for number, page in enumerate(document, start=1):
        with closing(page), closing(page.get_textpage()) as text:
            n_chars += text.count_chars()
            if n_chars > max_chars:
                raise too_large(name, max_chars)
            pages.append(page_lines(text, number))
            if len(pages[-1]) < 4 and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(number)
    return pages, pictured


def _title_and_bookmarks(document: pypdfium2.PdfDocument) -> tuple[str | None, list[Bookmark]]:
    title, bookmarks = None, []
    with suppress(UnicodeError):
        title = document.get_metadata_value("Title")
    for bookmark in document.get_toc():
        with suppress(UnicodeError):
            if (place := bookmark.get_dest()) and (page := place.get_index()) is not None:
                bookmarks.append(Bookmark(bookmark.get_title(), page + 1, bookmark.level + 1))
    return title, bookmarks


def _body_size(pages: list[list[Line]]) -> float:
    """The size of most of the text, code aside."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text) // (10 if line.fixed else 1)
    return sizes.most_common(1)[0][0] if sizes else 10.0
