"""Mends the charts, diagrams and text of drawings, which Word files and slides share."""

from lxml import etree

from ..package import Element, Package
from ..symbols import symbol
from . import marks
from .dates import is_date_format, shown_date

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"


def mend_drawings(package: Package, name: str, root: Element) -> None:
    objects = [*root.iter("{*}OLEObject", "{*}oleObj")]
    kinds = (each.get("ProgID") or each.get("progId") or "object" for each in objects)
    marks.warn_unread(package.name, "embedded objects", kinds, "Paste their content as text.")
    references = [*root.iter(f"{_C}chart", "{*}relIds")]
    links = package.links(name, "chart") | package.links(name, "diagramData") if references else {}
    for reference in references:
        if part := links.get(reference.get(f"{R}id") or reference.get(f"{R}dm")):
            drawing = package.xml(part)
            mend_text(drawing)
            for end in drawing.iter(f"{A}p", f"{A}br"):  # anydoc would join the lines
                end.tail = " "
            for cache in list(drawing.iter(f"{_C}numCache", f"{_C}strCache")):
                _mend_points(cache)
            package.write(part, drawing)


def mend_text(root: Element) -> None:
    for run in root.iter(f"{A}r"):
        settings, text = run.find(f"{A}rPr"), run.find(f"{A}t")
        if settings is None or text is None or not text.text:
            continue
        fonts = {each.tag: each.get("typeface", "") for each in settings}
        text.text = "".join(
            symbol(fonts.get(f"{A}sym" if "\uf020" <= char <= "\uf0ff" else f"{A}latin", ""), char)
            for char in text.text
        )
        if settings.get("strike", "noStrike") != "noStrike":
            text.text = ""
        elif moved := float(settings.get("baseline", "0").rstrip("%")):
            text.text = marks.marked(marks.RAISED if moved > 0 else marks.LOWERED, text.text)


def _mend_points(cache: Element) -> None:
    """anydoc would close the gaps in a series, and print its numbers as they are stored."""
    form = cache.findtext(f"{_C}formatCode") or ""
    values = {int(p.get("idx", 0)): p.findtext(f"{_C}v") or "" for p in cache.iterfind(f"{_C}pt")}
    numeric = cache.tag == f"{_C}numCache"
    cache.clear()
    for i in range(min(max(values, default=-1) + 1, len(values) * 10 + 100)):
        text = values.get(i, "")
        etree.SubElement(cache, f"{_C}v").text = _shown(text, form) if numeric else text


def _shown(text: str, form: str) -> str:
    try:
        number = float(text)
    except ValueError:
        return text
    if is_date_format(form):
        return shown_date(number, form) or text
    return f"{number * 100:.10g}%" if form.endswith("%") else f"{number:.12g}"
