"""The text of what stands within a line: raised and lowered text, formulas and forms' values."""

import re

from .. import scripts
from .elements import BLOCKS, Element

# Stands where two things meet, and becomes a space if they would read as one.
GAP = "\x01"
_MEETING = re.compile(rf"(?<![(\[“‘/{GAP}]){GAP}++(?=[\w$€£¥☐☒])")
_FRACTION = re.compile(rf"\^(\d+){GAP}?[/⁄]_(\d+)")
_APART = frozenset("button img input label select svg text textarea tspan".split())
_NOTE = re.compile(r"\d{1,3}|[*†‡]+")
_FORMULAS = {
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "mover": "{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
    "mfrac": "{}/{}",
    "mroot": "{}^(1/{})",
}


class Line:
    """Gathers the text of a paragraph, a heading or a cell."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._link = ""  # the address of the link that was added last

    def add_text(self, text: str) -> None:
        if text:
            self._parts.append(text.replace("\n", " "))
            self._link = ""

    def add(self, element: Element) -> None:
        """Blocks inside it are set apart by spaces."""
        tag, link = element.tag, element.get("href")
        apart = tag in _APART or element.style.get("display", "inline") not in (
            "inline",
            "contents",
        )
        gap = " " if tag in BLOCKS else GAP * (apart or self._link not in ("", link) and bool(link))
        self.add_text(gap)
        if tag == "br":
            self._parts.append("\n")
        elif (text := self._special_text(element)) is not None:
            self.add_text(text)
        else:
            self.add_text(element.marker and element.marker + " ")
            self._add_children(element)
        self.add_text(gap)
        self._link = link or self._link

    def text(self) -> str:
        text = _FRACTION.sub(r" \1/\2", "".join(self._parts))
        lines = _MEETING.sub(" ", text).replace(GAP, "").split("\n")
        return re.sub(
            r"\n{3,}", "\n\n", "\n".join(" ".join(each.split()) for each in lines)
        ).strip()

    def _add_children(self, element: Element) -> None:
        for child in element.children:
            if isinstance(child, str):
                self.add_text(child)
            else:
                self.add(child)

    def _special_text(self, element: Element) -> str | None:
        """For elements whose text alone would mislead: 10<sup>3</sup> is not 103."""
        tag, before = element.tag, self._parts[-1][-1] if self._parts else " "
        if tag in ("sup", "sub"):
            return _script(element, before)
        if tag == "a" and "#" in element.get("href") and element.size <= 3 and not before.isspace():
            text = element.text.strip()
            return scripts.note_mark(text) if before not in "[(" and _NOTE.fullmatch(text) else None
        if tag == "q":
            return f"“{one_line(element)}”"
        if tag == "math":
            return GAP + (element.get("alttext") or _formula(element)) + GAP
        if tag == "img" and re.search("emoji|equation|latex|math", element.names):
            return element.get("alt")
        return _value(element) if tag == "input" else None


def one_line(element: Element) -> str:
    line = Line()
    line._add_children(element)
    return " ".join(line.text().split())


def _script(element: Element, before: str) -> str:
    text, whole = one_line(element), element.text
    if element.tag == "sub":
        marked = scripts.lowered(text, before)
    else:
        marked = scripts.note_mark(text) if element.linked else scripts.raised(text)
    end = " " if whole[-1:].isspace() else GAP * (marked != text or element.tag == "sup")
    return " " * whole[:1].isspace() + marked + end


def _value(field: Element) -> str:
    kind = field.get("type").lower()
    if kind in ("checkbox", "radio"):
        return "☒" if "checked" in field.attributes else "☐"
    unseen = "button color file hidden image password range reset submit".split()
    return "" if kind in unseen else field.get("value")


def _formula(element: Element) -> str:
    """MathML, as it would be typed."""
    if not element.elements:
        return element.text.strip()
    if element.tag == "semantics":
        source = [each for each in element.elements if "tex" in each.get("encoding").lower()]
        return _formula((source or element.elements)[0])
    parts = [_formula(each) for each in element.elements]
    if (layout := _FORMULAS.get(element.tag, "")).count("{}") == len(parts):
        return layout.format(*(each if " " not in each else f"({each})" for each in parts))
    return f"√({' '.join(parts)})" if element.tag == "msqrt" else " ".join(parts)
