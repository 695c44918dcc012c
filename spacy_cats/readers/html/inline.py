"""The text of what stands within a line: raised and lowered text, formulas and forms' values."""

import re

from .. import scripts
from .elements import BLOCKS, Element

# These stand where two things meet. A gap becomes a space if they would read as one word, or for
# the second as one number. A break, at the edge of a block, always parts them.
_GAP, _DIGIT_GAP, _BREAK = "\x01", "\x02", "\x03"
_MEETING = re.compile(rf"(?<![\s(\[“‘/{_GAP}{_BREAK}]){_GAP}++(?=[\w$€£¥☐☒])|{_DIGIT_GAP}(?=\d)")
_FRACTION = re.compile(rf"\^(\d+){_GAP}?[/⁄]_(\d+)")
_APART = frozenset("button img input label select svg text textarea tspan".split())
_OPENINGS = f" \t\n\xa0([{_BREAK}"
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
    """Gathers the text of a paragraph, a heading or a cell. Code is `verbatim`."""

    def __init__(self, *, verbatim: bool = False) -> None:
        self._verbatim = verbatim
        self._parts: list[str] = []
        self._link = ""  # the address of the link that was added last

    def add_text(self, text: str) -> None:
        if text:
            self._parts.append(text if self._verbatim else text.replace("\n", " "))
            self._link = ""

    def add(self, element: Element) -> None:
        tag, link = element.tag, element.get("href")
        follows_a_link = bool(link) and self._link not in ("", link)
        gap = _BREAK if tag in BLOCKS else _GAP * (follows_a_link or _is_a_box(element))
        self.add_text(gap)
        if tag == "br":
            self._parts.append("\n")
        elif (text := self._special_text(element)) is not None:
            self.add_text(text)
        else:
            self.add_text(element.marker and element.marker + " ")
            self.add_children(element)
        self.add_text(gap)
        self._link = link or self._link

    def text(self) -> str:
        text = _FRACTION.sub(r" \1/\2", "".join(self._parts))
        text = _MEETING.sub(" ", text).replace(_GAP, "").replace(_DIGIT_GAP, "")
        if self._verbatim:
            return re.sub(f"\n?{_BREAK}+(?:\n{_BREAK}*)?", "\n", text).replace("\xa0", " ")
        lines = (" ".join(line.split()) for line in text.replace(_BREAK, " ").split("\n"))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()

    def add_children(self, element: Element) -> None:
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
        if (
            tag == "a"
            and "#" in element.get("href")
            and element.size <= 3
            and before not in _OPENINGS
        ):
            return scripts.note_mark(element.text) if _NOTE.fullmatch(element.text) else None
        if tag == "button" and element.text.strip().lower() in ("copy", "copy code"):
            return ""
        if tag == "q" and element.size:
            return f"“{one_line(element)}”"
        if tag == "math":
            return _GAP + (element.get("alttext") or _formula(element)) + _GAP
        if tag == "img" and re.search("emoji|equation|latex|math", element.names):
            return element.get("alt")
        return _value(element) if tag == "input" else None


def one_line(element: Element) -> str:
    line = Line()
    line.add_children(element)
    return " ".join(line.text().split())


def _is_a_box(element: Element) -> bool:
    """A box around one letter only decorates its word."""
    if element.style.get("display", "inline") in ("inline", "contents"):
        return element.tag in _APART
    return element.size != 1 or not element.text.isalpha()


def _script(element: Element, before: str) -> str:
    text, whole = one_line(element), element.text
    if element.tag == "sub":
        marked = scripts.lowered(text, before)
    elif element.linked:
        marked = scripts.note_mark(" ".join(re.sub(r"[\[\]]", " ", text).split()))
    else:
        marked = scripts.raised(text)
    in_formula = element.tag == "sub" and marked == text
    end = " " if whole[-1:].isspace() else _DIGIT_GAP if in_formula else _GAP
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
    row = re.sub(r"^([-−+]) ", r"\1", " ".join(parts))
    return f"√({row})" if element.tag == "msqrt" else row
