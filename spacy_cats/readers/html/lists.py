"""The numbers and letters that a browser puts before a list's items."""

from collections.abc import Iterator
from string import ascii_lowercase

from ..numerals import numeral
from .elements import Element

_LISTS = ("ol", "ul", "menu", "dir")
_TYPES = {
    "decimal": "1",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
    **dict.fromkeys(["none", "disc", "circle", "square"], ""),
}


def number_items(root: Element) -> None:
    """Sets the marker of each numbered item."""
    for element in root.walk():
        if element.tag not in _LISTS:
            continue
        items, kind = list(_items(element)), _kind(element, "1" if element.tag == "ol" else "")
        step = -1 if "reversed" in element.attributes else 1
        number = element.number("start", 1 if step == 1 else len(items))
        for item in items:
            number = item.number("value", number)
            if own := _kind(item, kind):
                item.marker = f"{_spelled(number, own)}."
            number += step


def _items(parent: Element) -> Iterator[Element]:
    for element in parent.elements:
        if element.tag == "li":
            yield element
        elif element.tag not in _LISTS:
            yield from _items(element)


def _kind(element: Element, default: str) -> str:
    for word in element.style.get("list-style", "").split():
        if word in _TYPES:
            return _TYPES[word]
    return element.get("type") if element.get("type") in tuple("1aAiI") else default


def _spelled(number: int, kind: str) -> str:
    if kind not in "aA" or number < 1:
        return numeral(number, {"i": "lowerRoman", "I": "upperRoman"}.get(kind, "decimal"))
    letters = ""
    while number:  # after z come aa and ab, where Word has aa and bb
        number, rest = divmod(number - 1, 26)
        letters = ascii_lowercase[rest] + letters
    return letters.upper() if kind == "A" else letters
