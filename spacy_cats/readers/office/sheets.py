"""Mends a workbook, so that anydoc reads the sheets, rows and text boxes that can be seen."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise

from lxml import etree

from ..package import Element, Package
from . import marks
from .cells import Cells, S, set_text
from .drawings import A, R, mend_text
from .marks import Mended

_EMPTY = re.compile(rb'<(?:c|row) r="[^<>]*/>| (?:spans|ht|customHeight|x14ac:dyDescent)="[^"<]*"')
_MAX_GAP = 1000


def mend(package: Package) -> Mended:
    main = package.linked("", "officeDocument", "xl/workbook.xml")
    book, links = package.xml(main), package.links(main, "worksheet")
    cells = Cells(package, main, book)
    entries = book.findall(f"{S}sheets/{S}sheet")
    shown = [entry for entry in entries if entry.get("state", "visible") == "visible"]
    for entry in shown:
        if name := links.pop(entry.get(f"{R}id"), None):  # else it is only a chart
            sheet = package.xml(name, _EMPTY)
            cells.mend(sheet, entry.get("name", ""))
            _open_groups(sheet, map(package.xml, package.links(name, "table").values()))
            _close_gaps(sheet)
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


def _open_groups(sheet: Element, tables: Iterable[Element]) -> None:
    """Rows and columns that are folded or filtered away are a click from view, so they are read."""
    filters = (each.find(f"{S}autoFilter/{S}filterColumn") for each in (sheet, *tables))
    filtered = any(each is not None for each in filters)
    for line in sheet.iter(f"{S}row", f"{S}col"):
        if line.get("outlineLevel", "0") != "0" or (filtered and line.tag == f"{S}row"):
            line.attrib.pop("hidden", None)


def _close_gaps(sheet: Element) -> None:
    """anydoc would fill a million rows to reach one stray cell."""
    rows = [row for row in sheet.iter(f"{S}row") if row.get("r") and len(row)]
    numbers = sorted(int(row.get("r")) for row in rows)
    shifts = [0, *accumulate(max(b - a - _MAX_GAP, 0) for a, b in pairwise([0, *numbers]))]

    def moved(number: re.Match[str]) -> str:
        return str(int(number[0]) - shifts[bisect_right(numbers, int(number[0]))])

    for element in sheet.iter(f"{S}row", f"{S}c", f"{S}mergeCell") if shifts[-1] else ():
        for key in {"r", "ref"} & set(element.keys()):
            element.set(key, re.sub(r"\d+", moved, element.get(key)))
    for row in list(sheet.iter(f"{S}row")) if shifts[-1] else ():
        if not len(row):
            row.getparent().remove(row)


def _add_text_boxes(sheet: Element, package: Package, name: str) -> None:
    """Each becomes a row under the last."""
    data = sheet.find(f"{S}sheetData")
    for part in package.links(name, "drawing").values() if data is not None else ():
        mend_text(drawing := package.xml(part))
        etree.strip_elements(drawing, "{*}Fallback")
        for box in drawing.iter("{*}txBody"):
            for end in box.iter(f"{A}p", f"{A}br"):
                end.tail = " "
            cell = etree.SubElement(etree.SubElement(data, f"{S}row"), f"{S}c")
            set_text(cell, "".join(box.itertext()))
