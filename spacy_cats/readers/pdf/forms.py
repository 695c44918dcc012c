"""What is filled into a form, stamped on a page or typed over it."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

from .glyphs import Box

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_WRITTEN = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_WATERMARK)
_TICKED = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_PASSWORD = 1 << 13


def take_values(page: PdfPage) -> tuple[list[tuple[str, Box]], bool]:
    """The fields' values with their places, and whether the page must be loaded again.

    What only its drawing can tell, such as a stamp or a formatted sum, becomes part of the page.
    """
    values, others, count = [], [], pdfium.FPDFPage_GetAnnotCount(page)
    for i in range(count):
        note, rect = pdfium.FPDFPage_GetAnnot(page, i), pdfium.FS_RECTF()
        kind, shown = (
            pdfium.FPDFAnnot_GetSubtype(note),
            not pdfium.FPDFAnnot_GetFlags(note) & _UNSEEN,
        )
        drawn = shown and pdfium.FPDFAnnot_HasKey(note, b"AP")
        if not (drawn and (kind in _WRITTEN or _is_drawn_only(page.formenv, note))):
            others.append(i)
            if shown and (text := _value(page.formenv, note, kind).strip()):
                pdfium.FPDFAnnot_GetRect(note, rect)
                (left, right), (low, high) = (
                    sorted((rect.left, rect.right)),
                    sorted((rect.bottom, rect.top)),
                )
                values.append((text, (left, low, right, high)))
        pdfium.FPDFPage_CloseAnnot(note)
    if len(others) == count:
        return values, False
    for i in reversed(others):
        pdfium.FPDFPage_RemoveAnnot(page, i)
    pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return values, True


def _is_drawn_only(form: Any, note: Any) -> bool:
    if not form:
        return False
    event = pdfium.FPDF_ANNOT_AACTION_FORMAT
    formatted = _text(pdfium.FPDFAnnot_GetFormAdditionalActionJavaScript, form, note, event)
    signed = pdfium.FPDFAnnot_GetFormFieldType(form, note) == pdfium.FPDF_FORMFIELD_SIGNATURE
    return bool(formatted or signed)


def _value(form: Any, note: Any, kind: int) -> str:
    if kind == pdfium.FPDF_ANNOT_FREETEXT:
        return _text(pdfium.FPDFAnnot_GetStringValue, note, b"Contents")
    if kind != pdfium.FPDF_ANNOT_WIDGET:
        return ""
    field = pdfium.FPDFAnnot_GetFormFieldType(form, note) if form else -1
    if field < 0:  # the file does not list it in a form
        if state := _text(pdfium.FPDFAnnot_GetStringValue, note, b"AS"):
            return "☐" if state == "Off" else "☒"
        return _text(pdfium.FPDFAnnot_GetStringValue, note, b"V")
    if field in _TICKED:
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, note) else "☐"
    if (
        field == pdfium.FPDF_FORMFIELD_PUSHBUTTON
        or pdfium.FPDFAnnot_GetFormFieldFlags(form, note) & _PASSWORD
    ):
        return ""
    chosen = ", ".join(_chosen(form, note)) if field in _CHOSEN else ""
    return chosen or _text(pdfium.FPDFAnnot_GetFormFieldValue, form, note)


def _chosen(form: Any, note: Any) -> Iterator[str]:
    for i in range(pdfium.FPDFAnnot_GetOptionCount(form, note)):
        if pdfium.FPDFAnnot_IsOptionSelected(form, note, i):
            yield _text(pdfium.FPDFAnnot_GetOptionLabel, form, note, i)


def _text(get: Callable[..., int], *args: Any) -> str:
    n_bytes = get(*args, None, 0)
    buffer = (ctypes.c_ushort * (n_bytes // 2))()
    get(*args, buffer, n_bytes)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
