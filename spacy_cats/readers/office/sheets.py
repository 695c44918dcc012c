"""Mends a workbook, so that anydoc reads each cell as the sheet shows it."""

import re
import warnings

from lxml import etree

from ..package import Element, Package
from ..source import MAX_BYTES, too_much_text
from ..symbols import is_symbolic, symbol
from . import marks
from .dates import is_date_format, shown_date
from .drawings import A, R, mend_text
from .marks import Mended

_S = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_ON = ("1", "true")
_SCRIPTS = {"superscript": marks.RAISED, "subscript": marks.LOWERED}
# Formats 14 and 22 follow the reader's country, and so stay as anydoc writes them.
_FORMATS = {
    **{"15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "18": "h:mm AM/PM"},
    **{"19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss", "45": "mm:ss"},
}
_MAX_CELLS = 2_000_000


def mend(package: Package) -> Mended:
    main = package.linked("", "officeDocument", "xl/workbook.xml")
    book, links = package.xml(main), package.links(main, "worksheet")
    cells = _Cells(package, main, book)
    entries = book.findall(f"{_S}sheets/{_S}sheet")
    shown = [entry for entry in entries if entry.get("state", "visible") == "visible"]
    for entry in shown:
        if name := links.pop(entry.get(f"{R}id"), None):  # else it is only a chart
            sheet = package.xml(name)
            cells.mend(sheet, entry.get("name", ""))
            _add_text_boxes(sheet, package, name)
            for controls in package.links(name, "vmlDrawing").values():
                package.keep(controls)
            package.write(name, sheet)
    heading = ""
    if len(shown) == 1 and not re.fullmatch(r"\w+ ?1|Sheet", shown[0].get("name", "")):
        heading = shown[0].get("name", "")  # anydoc names sheets only if there are several
    if n_hidden := sum(entry.get("state") == "hidden" for entry in entries):
        warnings.warn(f"{package.name} has {n_hidden} hidden sheet(s), left out.", stacklevel=2)
    fix = "Open it in a spreadsheet program and save it."
    marks.warn_unread(package.name, "formulas with no stored result", cells.uncomputed, fix)
    package.write(main, book)
    return Mended(package.written(), heading=heading)


class _Cells:
    def __init__(self, package: Package, main: str, book: Element) -> None:
        self.uncomputed: list[str] = []
        self._name, self._length, self._area = package.name, 0, 0
        self._from_1904 = any(e.get("date1904") in _ON for e in book.iter(f"{_S}workbookPr"))
        roots = {}
        for kind in ("sharedStrings", "styles"):
            name = package.linked(main, kind, f"xl/{kind}.xml")
            roots[kind] = package.xml(name) if name in package else etree.Element("none")
            _mend_runs(roots[kind])
            package.write(name, roots[kind])
        self._strings = ["".join(each.itertext()) for each in roots["sharedStrings"]]
        styles = roots["styles"]
        own = styles.iterfind(f"{_S}numFmts/*")
        forms = _FORMATS | {each.get("numFmtId"): each.get("formatCode", "") for each in own}
        fonts = {str(i): _font(font) for i, font in enumerate(styles.iterfind(f"{_S}fonts/*"))}
        self._styles = {
            str(i): (forms.get(style.get("numFmtId"), ""), fonts.get(style.get("fontId"), {}))
            for i, style in enumerate(styles.iterfind(f"{_S}cellXfs/*"))
        }

    def mend(self, sheet: Element, name: str) -> None:
        _open_groups(sheet)
        _mend_runs(sheet)
        for cell in sheet.iter(f"{_S}c"):
            stored, kind = cell.findtext(f"{_S}v"), cell.get("t", "n")
            form, font = self._styles.get(cell.get("s", "0"), ("", {}))
            if not stored and kind == "n" and cell.find(f"{_S}f") is not None:
                self.uncomputed.append(f"{name}!{cell.get('r')}")
            text = self._strings[int(stored)] if kind == "s" and stored else stored or ""
            self._length += len(text)
            if font.get("strike") in _ON:
                cell[:] = []
            elif kind == "s" and is_symbolic(font.get("name", "")):
                _set_text(cell, symbol(font["name"], text))
            elif kind == "n" and stored and is_date_format(form):
                _set_text(cell, shown_date(float(stored), form, self._from_1904) or stored)
        if self._length > MAX_BYTES:  # each cell gets its own copy of a shared string
            raise too_much_text(self._name)


def _font(font: Element | None) -> dict[str, str]:
    return {} if font is None else {etree.QName(e).localname: e.get("val", "1") for e in font}


def _mend_runs(root: Element) -> None:
    etree.strip_elements(root, f"{_S}rPh")
    for text in root.iter(f"{_S}t"):
        font = _font(text.getparent().find(f"{_S}rPr")) if text.getprevious() is not None else {}
        if font or "_x" in (text.text or ""):
            shown = re.sub(r"_x00[01][0-9A-F]_", " ", text.text or "")  # a control character
            shown = symbol(font.get("rFont", ""), shown) * (font.get("strike") not in _ON)
            text.text = marks.marked(_SCRIPTS.get(font.get("vertAlign", ""), ""), shown)


def _set_text(cell: Element, text: str) -> None:
    cell[:] = []
    cell.set("t", "str")
    cell.set("s", "-1")
    etree.SubElement(cell, f"{_S}v").text = text


def _open_groups(sheet: Element) -> None:
    """Rows and columns that are folded or filtered away are a click from view, so they are read."""
    filtered = sheet.find(f"{_S}autoFilter/{_S}filterColumn") is not None or any(
        each.get("filterMode") in _ON for each in sheet.iterfind(f"{_S}sheetPr")
    )
    for line in sheet.iter(f"{_S}row", f"{_S}col"):
        if line.get("outlineLevel", "0") != "0" or (filtered and line.tag == f"{_S}row"):
            line.attrib.pop("hidden", None)


def _add_text_boxes(sheet: Element, package: Package, name: str) -> None:
    """Each becomes a row under the last."""
    data = sheet.find(f"{_S}sheetData")
    for part in package.links(name, "drawing").values() if data is not None else ():
        mend_text(drawing := package.xml(part))
        etree.strip_elements(drawing, "{*}Fallback")
        for box in drawing.iter("{*}txBody"):
            for end in box.iter(f"{A}p", f"{A}br"):
                end.tail = " "
            cell = etree.SubElement(etree.SubElement(data, f"{_S}row"), f"{_S}c")
            _set_text(cell, "".join(box.itertext()))
