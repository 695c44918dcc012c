"""PDF files that hold their text, and not only pictures of it."""

import re
import threading
import warnings
from collections import Counter
from contextlib import closing, suppress
from pathlib import PurePath

import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import CatsError
from ..draft import Draft
from ..source import MAX_BYTES, Source, encrypted, too_much_text
from .headings import Bookmark, mark_bookmarks, mark_headings, opens_with_title
from .interruptions import past_footnotes, with_asides
from .limits import check_pages, check_streams
from .margins import drop_furniture, drop_line_numbers
from .order import in_order
from .page import Page, read_page
from .passages import Passage, passages
from .unread import OCR, unread_pages, unread_parts
from .writing import Pages

_PDFIUM = threading.Lock()  # it crashes if two threads are in it, even with different files
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


def read(source: Source) -> Draft:
    data, name = source.data, source.name
    check_streams(data, name)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            pages = _pages(document, name)
            title, bookmarks = _title_and_bookmarks(document)
            unread = list(unread_parts(document))
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise encrypted(name) from None
        raise CatsError(f"{name} is damaged, or is not a PDF ({error}) Fetch it again.") from None
    for message in [*unread_pages(pages, name), *unread]:
        warnings.warn(f"{name} {message}", stacklevel=3)
    if not (found := _passages(pages, bookmarks)):
        raise CatsError(f"{name} has no text but for page numbers. {OCR}")
    copied = title and title == PurePath(name).stem and re.fullmatch(r"\S*[-_]\S*", title)
    draft = Pages(found).draft(None if copied else title)
    if not draft.title and opens_with_title(found):
        draft.title = draft.headings[0]
    return draft


def _pages(document: pypdfium2.PdfDocument, name: str) -> list[Page]:
    check_pages(document, name)
    if document.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
        document.init_forms()
    pages, n_chars = [], 0
    for number in range(1, len(document) + 1):
        pages.append(read_page(document, number, name))
        n_chars += pages[-1].n_chars
        if n_chars > MAX_BYTES:
            raise too_much_text(name)
    return pages


def _passages(pages: list[Page], bookmarks: list[Bookmark]) -> list[Passage]:
    for page in pages:
        drop_line_numbers(page)
    body_size = _body_size(pages)
    drop_furniture(pages, body_size)
    lines = [line for page in pages for line in in_order(page.lines, page.rules)]
    found = passages(mark_bookmarks(lines, bookmarks), pages, body_size)
    asides = [line for page in pages for line in page.lines if line.aside]
    return with_asides(mark_headings(past_footnotes(found, body_size), body_size), asides)


def _title_and_bookmarks(document: pypdfium2.PdfDocument) -> tuple[str | None, list[Bookmark]]:
    title, bookmarks = None, []
    with suppress(UnicodeError):
        title = document.get_metadata_value("Title")
    for bookmark in document.get_toc():
        with suppress(UnicodeError):
            if (place := bookmark.get_dest()) and (page := place.get_index()) is not None:
                bookmarks.append(Bookmark(bookmark.get_title(), page + 1, bookmark.level + 1))
    return title, bookmarks


def _body_size(pages: list[Page]) -> float:
    """The size of most of the text, code aside."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text) // (4 if line.fixed else 1)
    return sizes.most_common(1)[0][0] if sizes else 10.0
