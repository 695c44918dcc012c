"""Names what a file shows and cannot be read: scans, unknown letters and attachments."""

import re
from collections.abc import Iterator
from contextlib import suppress

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument

from ...errors import CatsError
from .lines import UNKNOWN
from .page import Page

OCR = "Run OCR on it first, with OCRmyPDF or spacy-layout."
_UNMARKED = re.compile(r"^\S ")  # a bullet says nothing
_STAMP_CHARS = 80  # at most, in the middle of a scanned page
_EDGE = 0.1  # of the page's height, where courts and archives put their stamps
_MAX_NAMED = 10


def unread_pages(pages: list[Page], name: str) -> Iterator[str]:
    """Warnings, or an error if no page can be read."""
    scanned = [page for page in pages if _is_scanned(page)]
    if sum(bool(page.lines) for page in pages) == sum(bool(page.lines) for page in scanned):
        stamps = " but for stamps" * any(page.lines for page in pages)
        raise CatsError(f"{name} has no text{stamps}: its pages are scanned or empty. {OCR}")
    if scanned:
        listed = _pages([page.number for page in scanned])
        yield f"has pictures and little or no text on {listed}. {OCR}"
    texts = {page.number: "".join(_UNMARKED.sub("", a.text) for a in page.lines) for page in pages}
    unknown = {number: len(UNKNOWN.findall(text)) for number, text in texts.items()}
    fonts = "has fonts that do not say which letters they draw"
    if sum(unknown.values()) > sum(map(len, texts.values())) / 5:
        raise CatsError(f"{name} {fonts}. {OCR}")
    if numbers := [number for number, count in unknown.items() if count]:
        lost = f"{sum(unknown.values())} of its characters, on {_pages(numbers)}, cannot be read"
        yield f"{fonts}: {lost}. If they matter, run OCR on it with ocrmypdf --force-ocr."


def unread_parts(document: PdfDocument) -> Iterator[str]:
    if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
        yield "is an XFA form, whose fields cannot be read. Print it to PDF from Adobe Reader."
    names = []
    for i in range(document.count_attachments()):
        with suppress(UnicodeError):
            names.append(repr(document.get_attachment(i).get_name()))
    if names:
        yield f"has attachments, which are not read: {_listed(names)}. Save them as files."


def _is_scanned(page: Page) -> bool:
    edge = _EDGE * (page.bottom - page.top)
    inner = [a for a in page.lines if not a.aside and page.top + edge < a.y < page.bottom - edge]
    n_chars = sum(len(line.text) for line in inner)
    if page.covered > 0.8:
        return n_chars <= _STAMP_CHARS
    return not n_chars and page.covered > (0.25 if page.lines else 0)


def _pages(numbers: list[int]) -> str:
    return f"page{'s' * (len(numbers) > 1)} {_listed(numbers)}"


def _listed(things: list[int] | list[str]) -> str:
    return ", ".join(map(str, things[:_MAX_NAMED])) + ", …" * (len(things) > _MAX_NAMED)
