"""Mends a presentation: each slide is a page that starts with its title, and nothing is hidden."""

import warnings

from lxml import etree

from ..package import Element, Package
from . import marks
from .drawings import A, R, mend_drawings, mend_text
from .marks import Mended, marked

_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"


def mend(package: Package) -> Mended:
    main = package.linked("", "officeDocument", "ppt/presentation.xml")
    root, links, hidden = package.xml(main), package.links(main, "slide"), []
    for number, entry in enumerate(root.findall(f"{_P}sldIdLst/{_P}sldId"), start=1):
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
    return Mended(package.written())


def _mend_shapes(shapes: Element, number: int) -> None:
    for names in list(shapes.iter(f"{_P}cNvPr")):
        if names.get("hidden") in ("1", "true"):
            names.getparent().getparent().clear()
    mend_text(shapes)
    for place in reversed(shapes.findall(f"{_P}sp//{_P}ph")):
        if place.get("type") in ("title", "ctrTitle"):
            shapes.insert(0, title := next(place.iterancestors(f"{_P}sp")))
            if place.get("type") == "ctrTitle" and (text := title.find(f".//{A}t")) is not None:
                text.text = marked(marks.TITLE) + (text.text or "")
    shapes.insert(0, element := etree.Element(f"{_P}sp"))
    for tag in (f"{_P}txBody", f"{A}p", f"{A}r", f"{A}t"):
        element = etree.SubElement(element, tag)
    element.text = marked(marks.PAGE, number)
