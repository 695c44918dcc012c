"""A table of contents for any text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from .. import groups
from ..text.corrections import corrections
from ..text.headings import Heading
from ..text.layout import front_matter_end
from ..text.times import cue_times, nearest_cues, times_at
from ..titles.titles import Titler, Titles
from ..topics.segments import Cutter

_LONG = 300  # words under one heading, from which they get subsections
_NEAR = 50  # words. In speech, a cut so near to a main one is taken for the same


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
    title: str = ""  # if it is not to be made


def outline(
    doc: Doc, titler: Titler | None = None, *, spans_key: str = groups.SEGMENTS
) -> list[Section]:
    """The main sections of a segmented Doc, which cover its text, with their subsections.

    `titler` is a function from a section's text to its title. It is asked only about
    sections that have no heading.
    """
    return Outliner(doc, spans_key).own(titler)


class Outliner:
    """Reads a Doc once, and then gives its outline for any cuts."""

    def __init__(self, doc: Doc, spans_key: str = groups.SEGMENTS) -> None:
        self.titles, self.cutter = Titles(doc, spans_key), Cutter(doc, spans_key)
        self._doc, self._words, self.headings = doc, self.titles.words, self.titles.headings
        self._timed = cue_times(doc) is not None

    def own(self, titler: Titler | None = None, *, subsections: bool = True) -> list[Section]:
        """By the Doc's corrections, or else by its segments."""
        if entries := list(self._corrected()):
            return self._sections(entries, titler)
        main, every = self.cutter.own()
        return self.sections(main, every if subsections else main, titler)

    def sections(
        self, main: Sequence[int], every: Sequence[int], titler: Titler | None = None
    ) -> list[Section]:
        """`main` and `every` are the tokens that start main sections and all, in order."""
        if self.cutter.finder:
            every = self._around(main, every)
        return self._sections(self._entries(main, every), titler)

    def _around(self, main: Sequence[int], every: Sequence[int]) -> list[int]:
        """The search finds main sections on its own, so the other cuts must make way."""
        if self._timed:
            firsts, nearest = nearest_cues(self._doc, every)
            every = firsts[nearest].tolist()
        tops, places = self._words.index(main), self._words.index(every)
        near = np.searchsorted(tops, places + _NEAR) > np.searchsorted(tops, places - _NEAR)
        return sorted({*main, *compress(every, ~near)})

    def _sections(self, entries: list[_Entry], titler: Titler | None) -> list[Section]:
        doc = self._doc
        ends, unclosed = [len(doc)] * len(entries), list[int]()
        for i, entry in enumerate(entries):
            while unclosed and entries[unclosed[-1]].level >= entry.level:
                ends[unclosed.pop()] = entry.token
            unclosed.append(i)
        spans = [doc[entry.token : end] for entry, end in zip(entries, ends, strict=True)]
        titles = self._titles(entries, spans, titler)
        name = "Chapter" if self._timed else "Section"
        times = zip(times_at(doc, [e.token for e in entries]), times_at(doc, ends), strict=True)
        siblings: list[list[Section]] = [[]]  # the open list at each level
        for entry, title, span, (start, end) in zip(entries, titles, spans, times, strict=True):
            level = entry.level
            section = Section(
                title=title
                or f"{name if level == 1 else 'Section'} {len(siblings[level - 1]) + 1}",
                level=level,
                children=[],
                start_char=span.start_char,
                end_char=span.end_char + len(span[-1].whitespace_),
                start=start,
                end=end,
                stated=entry.heading is not None,
            )
            siblings[level - 1].append(section)
            siblings[level:] = [section.children]
        return siblings[0]

    def _titles(self, entries: list[_Entry], spans: list[Span], titler: Titler | None) -> list[str]:
        """The main sections are titled first and alone, so that no subsection changes them."""
        titles = [entry.title for entry in entries]
        shown: list[int] = []
        for top in (True, False):
            todo = [i for i, e in enumerate(entries) if not e.title and (e.level == 1) == top]
            shown = todo if titler else shown + todo
            made = (
                self.titles.of([spans[i] for i in shown], titler, keep_headings=False)
                if todo
                else []
            )
            for i, title in zip(todo, made[-len(todo) :], strict=True):
                titles[i] = title
        return titles

    def _corrected(self) -> Iterator[_Entry]:
        found = corrections(self._doc)
        headings = {self._words.index(each.span.start): each for each in self.headings}
        front = front_matter_end(self._doc)
        if front and len(found) > 1 and found[1].heading and found[1].level == 1:
            found = found[not self._doc.text[front : self._doc[found[1].token].idx].strip() :]
        for i, (token, level, title, is_heading, _) in enumerate(found):
            heading = headings.get(self._words.index(token)) if is_heading else None
            yield _Entry(token if i else 0, level, heading, title)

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
            entries.append(_Entry(start, heading.depth, heading, heading.title))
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


def _between(cuts: Sequence[int], start: int, end: int) -> Sequence[int]:
    return cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]


def _found(
    start: int, end: int, level: int, main: Sequence[int], every: Sequence[int]
) -> Iterator[_Entry]:
    for first, last in pairwise([start, *_between(main, start, end), end]):
        yield _Entry(first, level)
        if inner := _between(every, first, last):
            yield from (_Entry(token, level + 1) for token in [first, *inner])
