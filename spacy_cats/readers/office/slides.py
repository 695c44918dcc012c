"""Mends a presentation: each slide is a page that starts with its title, and nothing is hidden."""

import warnings

from lxml import etree

from ..numerals import numeral
from ..package import Element, Package
from . import marks
from .drawings import A, R, mend_drawings, mend_text
from .marks import Mended, marked

_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_FORMS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
}
_ENDINGS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def mend(package: Package) -> Mended:
    main = package.linked("", "officeDocument", "ppt/presentation.xml")
    root, links, hidden = package.xml(main), package.links(main, "slide"), []
    entries = root.findall(f"{_P}sldIdLst/{_P}sldId")
    for number, entry in enumerate(entries, start=1):
        name = links.pop(entry.get(f"{R}id"))
        slide = package.xml(name)
        shapes = slide.find(f"{_P}cSld/{_P}spTree")
        if shapes is None:
            raise ValueError(f"slide {number} has no shapes")
        if slide.get("show") in ("0", "false"):
            hidden.append(str(number))
            shapes.clear()
        else:
            for notes in package.links(name, "notesSlide").values():
                mend_text(page := package.xml(notes))
                package.write(notes, page)
        _mend_shapes(shapes, number)
        mend_drawings(package, name, slide)
        package.write(name, slide)
    for name in package.parts:  # they say which paragraphs are items
        if name.startswith(("ppt/slideLayouts/", "ppt/slideMasters/")):
            package.keep(name)
    if hidden:
        message = f"{package.name} has hidden slides, which are left out: {', '.join(hidden)}."
        warnings.warn(message, stacklevel=2)
    package.write(main, root)
    return Mended(package.written() if entries else b"")


def _mend_shapes(shapes: Element, number: int) -> None:
    for names in list(shapes.iter(f"{_P}cNvPr")):
        if names.get("hidden") in ("1", "true"):
            names.getparent().getparent().clear()
    mend_text(shapes)
    for body in shapes.iter("{*}txBody"):
        _number_items(body)
    for place in reversed(shapes.findall(f"{_P}sp//{_P}ph")):
        if place.get("type") in ("title", "ctrTitle"):
            shapes.insert(0, title := next(place.iterancestors(f"{_P}sp")))
            if place.get("type") == "ctrTitle" and (text := title.find(f".//{A}t")) is not None:
                text.text = marked(marks.TITLE) + (text.text or "")
    shapes.insert(0, shape := etree.Element(f"{_P}sp"))
    paragraph = etree.SubElement(etree.SubElement(shape, f"{_P}txBody"), f"{A}p")
    paragraph.append(_run_of(marked(marks.PAGE, number)))


def _number_items(body: Element) -> None:
    """A list starts again after any other paragraph at its depth. anydoc would count on."""
    counts: dict[int, tuple[str, int, int]] = {}  # by depth: the kind, the start and the last
    for paragraph in body.iterfind(f"{A}p"):
        if not "".join(paragraph.itertext()).strip():
            continue
        depth = min(abs(int(paragraph.xpath("string(*/@lvl)") or 0)), 9)
        before = counts.get(depth)
        counts = {above: count for above, count in counts.items() if above < depth}
        if (numbering := paragraph.find(f"{A}pPr/{A}buAutoNum")) is not None:
            kind, start = numbering.get("type", ""), int(numbering.get("startAt", 1))
            number = before[2] + 1 if before and before[:2] == (kind, start) else start
            counts[depth] = kind, start, number
            shape = next((text for end, text in _ENDINGS.items() if kind.endswith(end)), "{}")
            label = shape.format(numeral(number, _FORMS.get(kind[:7], "decimal")))
            paragraph.insert(1, _run_of(marked(marks.LABEL, f"{depth}{label}")))


def _run_of(text: str) -> Element:
    run = etree.Element(f"{A}r")
    etree.SubElement(run, f"{A}t").text = text
    return run
