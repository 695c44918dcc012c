"""Mends an OpenDocument text, so that anydoc reads what its own program shows."""

from functools import cache

from lxml import etree

from ..formats import unread
from ..package import Element, Package
from ..source import encrypted
from ..symbols import symbol
from . import marks
from .marks import Mended, marked
from .opendocument_lists import STYLE, TEXT, Numbering

_OFFICE, _DRAW, _FORM = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "drawing", "form")
)
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_MANIFEST = "META-INF/manifest.xml"
_PARAGRAPHS = (f"{TEXT}p", f"{TEXT}h")
_UNSEEN = [
    *(TEXT + name for name in ("tracked-changes", "table-of-content", "ruby-text", "number")),
    *(f"{_OFFICE}annotation", f"{_SVG}*"),
]
_OTHER_KINDS = {
    "spreadsheet": "a workbook of another kind than .xlsx",
    "presentation": "a presentation of another kind than .pptx",
    "drawing": "a page description",
}


def mend(package: Package) -> Mended:
    if _MANIFEST in package and b":encryption-data " in package.unpack(_MANIFEST):
        raise encrypted(package.name)
    root = package.xml("content.xml")
    for tag, kind in _OTHER_KINDS.items():
        if root.find(f"{_OFFICE}body/{_OFFICE}{tag}") is not None:
            raise unread(package.name, kind)
    shared = package.xml("styles.xml") if "styles.xml" in package else etree.Element("none")
    styles = _Styles([shared, root])
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    for body in root.findall(f"{_OFFICE}body/{_OFFICE}text"):
        _mend_text(body, styles, {})
        _mend_drawings(body, package)
        Numbering([shared, root], styles.inherited).label(body)
    for citation in root.iter(f"{TEXT}note-citation"):
        note = citation.getparent()
        note.addnext(span := etree.Element(f"{TEXT}span"))
        span.text = marked(marks.NOTE, marks.ANY.sub("", citation.text or ""))
        span.tail, note.tail = note.tail, None
    etree.strip_elements(shared, f"{TEXT}outline-style")
    package.write("styles.xml", shared)
    package.write("content.xml", root)
    return Mended(package.written())


class _Styles:
    def __init__(self, roots: list[Element]) -> None:
        found = (style for root in roots for style in root.iter(f"{STYLE}style"))
        self._by_name = {style.get(f"{STYLE}name"): style for style in found}
        faces = (face for root in roots for face in root.iter(f"{STYLE}font-face"))
        self._fonts = {face.get(f"{STYLE}name"): face.get(f"{_SVG}font-family") for face in faces}
        self.inherited = cache(self._inherited)

    def _inherited(self, name: str) -> dict[str, str]:
        found: dict[str, str] = {}
        for _ in range(50):
            if (style := self._by_name.get(name)) is None:
                break
            for each in (style, *style.iterfind(f"{STYLE}text-properties")):
                found = {etree.QName(key).localname: v for key, v in each.attrib.items()} | found
            found |= {"title": name} if name == "Title" else {}
            name = style.get(f"{STYLE}parent-style-name")
        if "font-name" in found:
            found["font-name"] = (self._fonts.get(found["font-name"]) or "").strip("'")
        return found


def _mend_text(element: Element, styles: _Styles, given: dict[str, str]) -> None:
    own = styles.inherited(element.get(f"{TEXT}style-name", ""))
    given = own if element.tag in _PARAGRAPHS else given | own
    if element.tag == f"{TEXT}p" and "title" in own:
        element.tag = f"{TEXT}h"
        element.set(f"{TEXT}is-list-header", "true")
        element.text = marked(marks.TITLE) + (element.text or "")
    is_hidden = element.get(f"{TEXT}is-hidden") == "true"
    if is_hidden and element.tag == f"{TEXT}hidden-paragraph":
        next(element.iterancestors(*_PARAGRAPHS), element).set("hidden", "true")
    element.text = _shown(element.text, given)
    for child in element:
        _mend_text(child, styles, given)
        child.tail = _shown(child.tail, given)
    emptied = given.get("display") == "none" and not "".join(element.itertext())
    if is_hidden or emptied or element.get("hidden") or element.get(f"{TEXT}display") == "none":
        element.clear(keep_tail=True)
        element.tag = f"{TEXT}span"


def _shown(text: str | None, given: dict[str, str]) -> str | None:
    if not text or given.get("display") == "none":
        return None
    text = symbol(given.get("font-name", ""), text)
    position = given.get("text-position", "0").split()[0].rstrip("%")
    if position.strip("0.") == "":
        return text
    return marked(marks.LOWERED if position[0] == "-" or position == "sub" else marks.RAISED, text)


def _mend_drawings(body: Element, package: Package) -> None:
    """anydoc reads a shape's text only from a frame that stands in a paragraph."""
    states = {box.get(f"{_FORM}id"): box for box in body.iter(f"{_FORM}checkbox", f"{_FORM}radio")}
    objects = []
    for shape in list(body.iter(f"{_DRAW}*")):
        kind = etree.QName(shape).localname
        if kind == "control" and (box := states.get(shape.get(f"{_DRAW}control"))) is not None:
            state = box.get(f"{_FORM}current-state") or box.get(f"{_FORM}current-selected")
            shape.text = (
                f"{marks.TICKS[state in ('checked', 'true')]} {box.get(f'{_FORM}label', '')} "
            )
        elif kind.startswith("object"):
            name = f"{shape.xpath('string(@*[local-name()=$n])', n='href').strip('./')}/content.xml"
            if name in package and (inner := package.xml(name)).tag.endswith("}math"):
                package.write(name, inner)
            else:
                objects.append(name.partition("/")[0])
        elif kind not in ("text-box", "image") and any(e.tag.startswith(TEXT) for e in shape):
            box = etree.Element(f"{_DRAW}text-box")
            box[:], shape[:], shape.tag = shape[:], [box], f"{_DRAW}frame"
        if shape.getparent().tag in (body.tag, f"{TEXT}section"):
            shape.addprevious(paragraph := etree.Element(f"{TEXT}p"))
            paragraph.append(shape)
    for field in body.iter("{*}fieldmark"):
        if any(kind.endswith("FORMCHECKBOX") for kind in field.attrib.values()):
            field.text = marks.TICKS[any("true" in each.attrib.values() for each in field)]
    marks.warn_unread(package.name, "embedded objects", objects, "Paste their content as text.")
