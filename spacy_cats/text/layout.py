"""The one account of a Doc's layout: what its file states, and else what its text shows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, ref

import numpy as np
from spacy.tokens import Doc

from .. import groups
from . import marks
from .front_matter import front_matter
from .headings import Heading, nested
from .lines import line_starts
from .markdown import heading_text
from .markup import Markup, find_markup
from .plain_headings import boxed_headings, plain_headings
from .times import Cues
from .units import Units
from .words import Words

T = TypeVar("T")

_STATED = (groups.STRUCTURE, groups.ITEMS, groups.TABLE_HEADERS, groups.PAGES, groups.CUES)
_layouts: WeakKeyDictionary[Doc, tuple[object, "Layout"]] = WeakKeyDictionary()


def layout_of(doc: Doc) -> "Layout":
    """The same object for as long as the Doc's tokens and stated groups stay the same."""
    stated = [doc.spans[key].to_bytes() if key in doc.spans else None for key in _STATED]
    source = hash((doc.to_array(["ORTH", "SPACY"]).tobytes(), *stated))
    if (known := _layouts.get(doc)) is None or known[0] != source:
        known = _layouts[doc] = source, Layout(doc)
    return known[1]


class Layout:
    """What takes work is worked out on first use. All of it is shared: do not change it.

    It holds plain data and no Span or `Words`, which would keep the Doc alive for ever.
    """

    def __init__(self, doc: Doc) -> None:
        self._doc, self._known = ref(doc), dict[object, tuple[object, Any]]()
        self._stated = stated = groups.attrs(doc, groups.STRUCTURE)
        self.title: str | None = stated.get("title")  # which the text may not show
        self.is_marked_up = groups.STRUCTURE in doc.spans
        self.blocks = groups.parts(doc, groups.STRUCTURE)  # headings, code and tables
        self.items = groups.parts(doc, groups.ITEMS)
        self.table_headers = groups.parts(doc, groups.TABLE_HEADERS)
        self.pages = groups.parts(doc, groups.PAGES)
        self.page_numbers: list[int] = groups.attrs(doc, groups.PAGES).get("numbers", [])
        self.cues = Cues(doc)
        # Whether a plain line may be a heading.
        self.lacks_headings = sum(block.level > 0 for block in self.blocks) < 2 and not (
            stated.get("complete") or groups.CUES in doc.spans
        )

    @property
    def doc(self) -> Doc:
        return cast(Doc, self._doc())

    @cached_property
    def text(self) -> str:
        return self.doc.text

    @cached_property
    def front_matter_end(self) -> int:
        """The character after a Markdown file's front matter, or 0."""
        opening = [b for b in self.blocks[:1] if b.label == groups.CODE and b.start < 2]
        return front_matter(self.text[: opening[0].end_char]).end_char if opening else 0

    @cached_property
    def markup(self) -> Markup:
        return find_markup(self.text, self.blocks)

    @cached_property
    def labels(self) -> dict[int, marks.Label]:
        """What may name a speaker, by the first character of its line."""
        return marks.labels(self.text)

    @cached_property
    def stated_headings(self) -> list[Heading]:
        """Each with the level that the file gives it."""
        blocks, titles = [b for b in self.blocks if b.level], self._stated.get("headings", ())
        if len(titles) != len(blocks):
            titles = [heading_text(self.text[b.start_char : b.end_char]) for b in blocks]
        return [Heading(b, title, b.level) for b, title in zip(blocks, titles, strict=True)]

    def line_starts(self, words: Words) -> np.ndarray:
        """Marks each of the Doc's words that opens a line, unless the last was only wrapped."""
        return self._once(type(words), None, lambda: line_starts(words))

    def headings(self, spans_key: str = groups.SEGMENTS) -> list[Heading]:
        """All in order, with those that this topic pipe finds in plain text."""

        def find() -> list[Heading]:
            plain = plain_headings(self.doc, spans_key) if scored else []
            for boxed in boxed_headings(self.doc, self.text) if self.lacks_headings else ():
                if not any(map(boxed[0].overlaps, self.blocks)):
                    plain = [boxed, *(each for each in plain if not each[0].overlaps(boxed[0]))]
            return nested(self.stated_headings, plain)

        group = self.doc.spans.get(groups.sentences_key(spans_key))
        scored = group.to_bytes() if group else None
        return self._once((Heading, spans_key), scored, find)

    def units(self, words: Words, spans_key: str = groups.SEGMENTS) -> Units:
        headings = self.headings(spans_key)
        return self._once((Units, spans_key), headings, lambda: Units(words, headings))

    def _once(self, key: object, source: object, make: Callable[[], T]) -> T:
        if (known := self._known.get(key)) is None or known[0] != source:
            known = self._known[key] = source, make()
        return known[1]
