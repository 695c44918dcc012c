"""A table of contents for any text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..text.front_matter import front_matter
from ..text.headings import Heading
from ..text.times import times_at
from ..titles.titles import Titler, Titles
from ..topics.cuts import CutSettings
from ..topics.segments import resegment

_LONG = 300  # words under one heading, from which they get subsections


@dataclass(frozen=True)
class Section:
    title: str
    level: int
    children: list["Section"]
    start_char: int
    end_char: int
    start: float | None
    end: float | None
    stated: bool


class _Entry(NamedTuple):
    token: int
    level: int
    heading: Heading | None = None


def outline(
    doc: Doc, titler: Titler | None = None, *, spans_key: str = groups.SEGMENTS
) -> list[Section]:
    """The main sections of a segmented Doc, which cover its text, with their subsections.

    `titler` is a function from a section's text to its title. It is asked only about
    sections that have no heading.
    """
    return Outliner(doc, spans_key).sections(*own_cuts(doc, spans_key), titler)


class Outliner:
    """Reads a Doc once, and then gives its outline for any cuts."""

    def __init__(self, doc: Doc, spans_key: str = groups.SEGMENTS) -> None:
        self.titles = Titles(doc, spans_key)
        self._doc, self._words, self.headings = doc, self.titles.words, self.titles.headings

    def sections(
        self, main: Sequence[int], every: Sequence[int], titler: Titler | None = None
    ) -> list[Section]:
        """`main` and `every` are the tokens that start main sections and all, in order."""
        doc = self._doc
        entries = self._entries(main, every)
        ends, unclosed = [len(doc)] * len(entries), list[int]()
        for i, entry in enumerate(entries):
            while unclosed and entries[unclosed[-1]].level >= entry.level:
                ends[unclosed.pop()] = entry.token
            unclosed.append(i)
        spans = [doc[entry.token : end] for entry, end in zip(entries, ends, strict=True)]
        unnamed = [span for span, entry in zip(spans, entries, strict=True) if not entry.heading]
        titles = iter(self.titles.of(unnamed, titler, keep_headings=False))
        times = zip(times_at(doc, [e.token for e in entries]), times_at(doc, ends), strict=True)
        siblings: list[list[Section]] = [[]]  # the open list at each level
        for (_, level, heading), span, (start, end) in zip(entries, spans, times, strict=True):
            section = Section(
                title=(heading.title if heading else next(titles))
                or f"Section {len(siblings[level - 1]) + 1}",
                level=level,
                children=[],
                start_char=span.start_char,
                end_char=span.end_char + len(span[-1].whitespace_),
                start=start,
                end=end,
                stated=heading is not None,
            )
            siblings[level - 1].append(section)
            siblings[level:] = [section.children]
        return siblings[0]

    def _entries(self, main: Sequence[int], every: Sequence[int]) -> list[_Entry]:
        doc, words, stated = self._doc, self._words, self.headings
        bounds = [*(heading.span.start for heading in stated), len(doc)]
        front = np.searchsorted(words.start_chars, front_matter_end(doc)) if stated else 0
        entries: list[_Entry] = []
        if words.index(bounds[0]) > front:
            entries += _found(0, bounds[0], 1, main, every)
        else:  # front matter and blank lines belong to the first heading
            bounds[0] = 0
        for heading, (start, end) in zip(stated, pairwise(bounds), strict=False):
            entries.append(_Entry(start, heading.depth, heading))
            is_long = words.index(end) - words.index(start) >= _LONG
            if is_long and (cuts := _between(every, heading.span.end, end)):
                leading = _between(main, heading.span.end, end) or cuts
                entries += _found(start, end, heading.depth + 1, leading, cuts)
        return entries


def walk(sections: Iterable[Section]) -> Iterator[Section]:
    """Each section and then its subsections, in the order of the text."""
    for section in sections:
        yield section
        yield from walk(section.children)


def front_matter_end(doc: Doc) -> int:
    """The character after a Markdown file's front matter, or 0."""
    blocks = doc.spans.get(groups.STRUCTURE)
    return front_matter(doc[: blocks[0].end].text).end_char if blocks else 0


def own_cuts(doc: Doc, spans_key: str) -> tuple[list[int], list[int]]:
    """The tokens that start main sections, and all sections. The Doc's segments are one of them."""
    settings = CutSettings(**groups.scored_sentences(doc, spans_key).attrs.get("settings", {}))
    own = {span.start for span in doc.spans[spans_key]}
    spans = resegment(
        doc, threshold=settings.threshold, spans_key=spans_key, level=3 - settings.level
    )
    other = {span.start for span in spans}
    if settings.level == 1:
        return sorted(own), sorted(own | other)
    has_levels = groups.scored_sentences(doc, spans_key).attrs.get("main_scores") is not None
    return sorted(own & other if has_levels else own), sorted(own)


def _between(cuts: Sequence[int], start: int, end: int) -> Sequence[int]:
    return cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]


def _found(
    start: int, end: int, level: int, main: Sequence[int], every: Sequence[int]
) -> Iterator[_Entry]:
    for first, last in pairwise([start, *_between(main, start, end), end]):
        yield _Entry(first, level)
        if inner := _between(every, first, last):
            yield from (_Entry(token, level + 1) for token in [first, *inner])
