"""Mends a run of text in a Word file."""

import re

from lxml import etree

from ..package import Element
from ..symbols import symbol
from . import marks
from .word_styles import Properties, Styles, W, is_on, properties, value

_SCRIPTS = {"superscript": marks.RAISED, "subscript": marks.LOWERED}
_UNSEEN = {f"{W}rPr", f"{W}fldChar", f"{W}instrText"}
_DRAWINGS = {f"{W}drawing", f"{W}pict"}


def run_of(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


def text_of(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter("{*}t"))


def mend_run(run: Element, paragraph: Element, inherited: Properties, styles: Styles) -> bool:
    """Returns whether it was struck or hidden."""
    own = properties(run.find(f"{W}rPr"))
    given = inherited | styles.inherited(own.get("rStyle", "")) | own
    if given and any(is_on(given.get(key)) for key in ("vanish", "strike", "dstrike")):
        run[:] = [each for each in run if each.tag in _UNSEEN and not len(each)]
        return True
    for child in list(run):
        if child.tag == f"{W}t":
            text = symbol(given["font"], child.text or "") if "font" in given else child.text
        elif child.tag in _DRAWINGS:
            _move_to_end(child, paragraph)
            continue
        elif (text := _shown(child)) is None:
            continue
        elif child.tag == f"{W}fldChar":  # what stands inside a field's code is not read
            child.addprevious(child := etree.Element(f"{W}t"))
        child.tag = f"{W}t"
        child.text = marks.marked(_script(given, text), text) if text else ""
    return False


def _script(given: Properties, text: str) -> str:
    """A number that is moved by two points or more is raised or lowered too."""
    moved = given.get("position", "")
    if re.fullmatch(r"-?(?:[4-9]|\d\d)", moved) and len(text) < 3 and text.isdigit():
        return marks.RAISED if int(moved) > 0 else marks.LOWERED
    return _SCRIPTS.get(given.get("vertAlign", ""), "")


def _shown(element: Element) -> str | None:
    """The text of the elements that anydoc passes over."""
    if element.tag == f"{W}noBreakHyphen":
        return "-"
    if element.tag == f"{W}sym":
        return symbol(element.get(f"{W}font", ""), chr(int(element.get(f"{W}char", "20"), 16)))
    if element.tag != f"{W}fldChar":
        return None
    if (box := element.find(f"{W}ffData/{W}checkBox")) is not None:
        return marks.TICKS[is_on(value(box, "checked") or value(box, "default"))]
    if (menu := element.find(f"{W}ffData/{W}ddList")) is not None:
        chosen = int(value(menu, "result") or value(menu, "default", "0"))
        entries = menu.findall(f"{W}listEntry")[chosen : chosen + 1]
        return "".join(entry.get(f"{W}val", "") for entry in entries)
    return None


def _move_to_end(drawing: Element, paragraph: Element) -> None:
    """anydoc would cut the paragraph where a text box is anchored, even inside a word."""
    if any(is_on(names.get("hidden")) for names in drawing.iterfind("*/{*}docPr")):
        drawing.clear()
    for art in drawing.iter("{*}textpath"):
        if art.get("string"):
            box = etree.SubElement(drawing, f"{W}txbxContent")
            etree.SubElement(box, f"{W}p").append(run_of(art.get("string")))
    if next(drawing.iter(f"{W}txbxContent"), None) is not None:
        etree.SubElement(paragraph, f"{W}r").append(drawing)
