"""Mends the cells of a workbook, so that anydoc reads each as the sheet shows it."""

import re

from lxml import etree

from ..package import Element, Package
from ..source import MAX_BYTES, too_much_text
from ..symbols import is_symbolic, symbol
from . import marks
from .dates import is_date_format, shown_date

S = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
ON = ("1", "true")
_SCRIPTS = {"superscript": marks.RAISED, "subscript": marks.LOWERED}
# Formats 14 and 22 follow the reader's country, and so stay as anydoc writes them.
_FORMATS = {
    **{"15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "18": "h:mm AM/PM"},
    **{"19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss", "45": "mm:ss"},
}


class Cells:
    def __init__(self, package: Package, main: str, book: Element) -> None:
        self.uncomputed: list[str] = []
        self._name, self._length = package.name, 0
        self._from_1904 = any(e.get("date1904") in ON for e in book.iter(f"{S}workbookPr"))
        roots = {}
        for kind in ("sharedStrings", "styles"):
            name = package.linked(main, kind, f"xl/{kind}.xml")
            roots[kind] = package.xml(name) if name in package else etree.Element("none")
            _mend_runs(roots[kind])
            package.write(name, roots[kind])
        self._strings = ["".join(each.itertext()) for each in roots["sharedStrings"]]
        styles = roots["styles"]
        own = styles.iterfind(f"{S}numFmts/*")
        forms = _FORMATS | {each.get("numFmtId"): each.get("formatCode", "") for each in own}
        fonts = {str(i): _font(font) for i, font in enumerate(styles.iterfind(f"{S}fonts/*"))}
        self._styles = {
            str(i): (forms.get(style.get("numFmtId"), ""), fonts.get(style.get("fontId"), {}))
            for i, style in enumerate(styles.iterfind(f"{S}cellXfs/*"))
        }

    def mend(self, sheet: Element, name: str) -> None:
        _mend_runs(sheet)
        for cell in sheet.iter(f"{S}c"):
            stored, kind = cell.findtext(f"{S}v"), cell.get("t", "n")
            form, font = self._styles.get(cell.get("s", "0"), ("", {}))
            if not stored and kind == "n" and cell.find(f"{S}f") is not None:
                self.uncomputed.append(f"{name}!{cell.get('r')}")
            text = self._strings[int(stored)] if kind == "s" and stored else stored or ""
            self._length += len(text)
            if font.get("strike") in ON:
                cell[:] = []
            elif kind == "s" and is_symbolic(font.get("name", "")):
                set_text(cell, symbol(font["name"], text))
            elif kind == "n" and stored and is_date_format(form):
                set_text(cell, shown_date(float(stored), form, self._from_1904) or stored)
        if self._length > MAX_BYTES:  # each cell gets its own copy of a shared string
            raise too_much_text(self._name)


def _font(font: Element | None) -> dict[str, str]:
    return {} if font is None else {etree.QName(e).localname: e.get("val", "1") for e in font}


def _mend_runs(root: Element) -> None:
    etree.strip_elements(root, f"{S}rPh")
    for text in root.iter(f"{S}t"):
        font = _font(text.getparent().find(f"{S}rPr")) if text.getprevious() is not None else {}
        if font or "_x" in (text.text or ""):
            shown = re.sub(r"_x00[01][0-9A-F]_", " ", text.text or "")  # a control character
            shown = symbol(font.get("rFont", ""), shown) * (font.get("strike") not in ON)
            text.text = marks.marked(_SCRIPTS.get(font.get("vertAlign", ""), ""), shown)


def set_text(cell: Element, text: str) -> None:
    cell[:] = []
    cell.set("t", "str")
    cell.set("s", "-1")
    etree.SubElement(cell, f"{S}v").text = text
