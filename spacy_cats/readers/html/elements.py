"""A page's elements, with what the rules for reading it ask about each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main menu nav ol p pre search section
    summary table tbody td tfoot th thead tr ul""".split()
)
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-?reader|off-?screen|mathml")
_NOTHING: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    style: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)
    marker: str = ""  # a numbered item's
    # `measure` sets these.
    size: int = 0  # characters other than spaces
    linked: int = 0  # those of them in links
    holds: frozenset[str] = _NOTHING  # the tags of the blocks with text inside it

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def number(self, attribute: str, default: int) -> int:
        digits = re.match(r"\s*[-+]?[0-9]{1,9}", self.get(attribute))
        return int(digits[0]) if digits else default

    @property
    def names(self) -> str:
        return f"{self.get('class')} {self.get('id')}".strip().lower()

    @property
    def unlinked(self) -> int:
        return self.size - self.linked

    @property
    def is_hidden(self) -> bool:
        if self.style.get("visibility") in ("hidden", "collapse"):
            return True
        if display := self.style.get("display"):
            return display == "none" or self.tag == "noscript"
        closed = self.tag == "dialog" and "open" not in self.attributes
        return closed or self.tag == "noscript" or "hidden" in self.attributes

    @property
    def is_for_screen_readers(self) -> bool:
        return bool(self.attributes and _FOR_SCREEN_READERS.search(self.get("class").lower()))

    @property
    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def text(self) -> str:
        return "".join([each if isinstance(each, str) else each.text for each in self.children])

    def walk(self) -> Iterator["Element"]:
        """It and all inside it, in order. Children that are removed on the way are passed over."""
        stack = [self]
        while stack:
            yield (element := stack.pop())
            stack += reversed(element.elements)

    def count(self, tag: str) -> int:
        return sum(each.tag == tag for each in self.walk())

    def measure(self) -> None:
        size, linked, holds = 0, 0, _NOTHING
        for child in self.children:
            if isinstance(child, str):
                size += len("".join(child.split()))
                continue
            child.measure()
            size, linked = size + child.size, linked + child.linked
            if not child.holds <= holds:
                holds |= child.holds
            if child.size and child.tag in BLOCKS and child.tag not in holds:
                holds |= {child.tag}
        self.size, self.holds = size, holds
        self.linked = size if self.tag == "a" and "href" in self.attributes else linked

    def clear(self) -> None:
        """It stays in its place, where it still parts its neighbours and fills its column."""
        self.children, self.size, self.linked, self.holds = [], 0, 0, _NOTHING
