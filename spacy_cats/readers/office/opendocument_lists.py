"""Numbers the items and headings of an OpenDocument text.

anydoc miscounts a list that goes on below its top level, and numbers a heading in a list twice.
"""

import re
from collections.abc import Callable

from lxml import etree

from ..numerals import Count, Level
from ..package import Element
from ..symbols import symbol
from .marks import LABEL, marked

TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_PATTERN = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}num-list-format"
_FORMS = {
    **{"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"},
    **{"01": "decimalZero", "一": "chineseCounting", "①": "decimalEnclosedCircle"},
    **{"а": "russianLower", "А": "russianUpper", "1st": "ordinal", "One": "cardinalText"},
    **{"First": "ordinalText"},
}


class Numbering:
    def __init__(self, roots: list[Element], style: Callable[[str], dict[str, str]]) -> None:
        self._style = style
        self._levels: dict[str, dict[int, Level]] = {}
        self._counts: dict[str, Count] = {}  # by a list's id, and by its style
        self._outline = "Outline"
        for root in roots:
            for each in root.iter(f"{TEXT}list-style", f"{TEXT}outline-style"):
                name = each.get(f"{STYLE}name", "Outline")
                self._levels[name] = dict(map(_level, each))
                self._outline = name if each.tag == f"{TEXT}outline-style" else self._outline

    def label(self, body: Element) -> None:
        self._walk(body, "", Count(), -1)
        etree.strip_tags(body, f"{TEXT}list", f"{TEXT}list-item", f"{TEXT}list-header")

    def _walk(self, parent: Element, name: str, count: Count, depth: int) -> None:
        for element in parent:
            if element.tag == f"{TEXT}list":
                self._list(element, name, count, depth + 1)
                continue
            if element.tag == f"{TEXT}h" and depth < 0:
                own = self._style(element.get(f"{TEXT}style-name", "")).get("list-style-name")
                if own != "" and element.get(f"{TEXT}is-list-header") != "true":
                    level = int(element.get(f"{TEXT}outline-level", 1)) - 1
                    outline = self._counts.setdefault(self._outline, Count())
                    self._label(element, element, self._outline, outline, level)
            self._walk(element, "", count, -1)

    def _list(self, element: Element, name: str, count: Count, depth: int) -> None:
        name = element.get(f"{TEXT}style-name", name)
        if not depth:
            goes_on = element.get(f"{TEXT}continue-numbering") == "true" or name == self._outline
            earlier = element.get(f"{TEXT}continue-list") or (name if goes_on else "")
            count = self._counts[name] = self._counts.get(earlier) or Count()
            self._counts[element.get("{http://www.w3.org/XML/1998/namespace}id", name)] = count
        for item in element:
            first = next(item.iterchildren(f"{TEXT}p", f"{TEXT}h", f"{TEXT}list"), None)
            if item.tag == f"{TEXT}list-item" and first is not None and first.tag != element.tag:
                self._label(first, item, item.get(f"{TEXT}style-override", name), count, depth)
            self._walk(item, name, count, depth)

    def _label(
        self, paragraph: Element, item: Element, name: str, count: Count, depth: int
    ) -> None:
        start, depth = item.get(f"{TEXT}start-value"), min(max(depth, 0), 9)
        levels = self._levels.get(name, {depth: Level("" if item is paragraph else "-")})
        if label := count.next(levels, depth, None if start is None else int(start)):
            paragraph.text = marked(LABEL, f"{depth}{label}") + (paragraph.text or "")


def _level(element: Element) -> tuple[int, Level]:
    depth = int(element.get(f"{TEXT}level", 1))
    if not element.tag.endswith(("number", "outline-level-style")):
        font = element.xpath("string(*/@*[local-name()='font-name' or local-name()='font-family'])")
        return depth - 1, Level(symbol(font, element.get(f"{TEXT}bullet-char", "-")), "bullet")
    shown = range(max(depth - int(element.get(f"{TEXT}display-levels", 1)), 0), min(depth, 9))
    text = ".".join(f"%{n + 1}" for n in shown)
    text = element.get(f"{STYLE}num-prefix", "") + text + element.get(f"{STYLE}num-suffix", "")
    text = re.sub(r"(%\d)%", r"\1", element.get(_PATTERN, "")) or text
    form = _FORMS.get(element.get(f"{STYLE}num-format", "").partition(",")[0], "decimal")
    legal = element.get(_PATTERN.replace("num-list-format", "is-legal")) == "true"
    return depth - 1, Level(text, form, int(element.get(f"{TEXT}start-value", 1)), legal=legal)
