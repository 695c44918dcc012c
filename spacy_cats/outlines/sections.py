"""A table of contents for any text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from .. import groups
from ..titles.titles import Titler, Titles
from ..topics.segments import Cutter
from .entries import Entry, around_chapters, from_corrections, from_cuts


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
        self.layout, self.cues = self._words.layout, self._words.layout.cues

    def own(self, titler: Titler | None = None, *, subsections: bool = True) -> list[Section]:
        """By the Doc's corrections, or else by its segments."""
        if entries := list(from_corrections(self._words, self.headings)):
            return self._sections(entries, titler)
        main, every = self.cutter.own()
        return self.sections(main, every if subsections else main, titler)

    def sections(
        self, main: Sequence[int], every: Sequence[int], titler: Titler | None = None
    ) -> list[Section]:
        """`main` and `every` are the tokens that start main sections and all, in order."""
        if self.cutter.finder:
            every = around_chapters(self._words, main, every)
        return self._sections(list(from_cuts(self._words, self.headings, main, every)), titler)

    def _sections(self, entries: list[Entry], titler: Titler | None) -> list[Section]:
        doc = self._doc
        ends, unclosed = [len(doc)] * len(entries), list[int]()
        for i, entry in enumerate(entries):
            while unclosed and entries[unclosed[-1]].level >= entry.level:
                ends[unclosed.pop()] = entry.token
            unclosed.append(i)
        spans = [doc[entry.token : end] for entry, end in zip(entries, ends, strict=True)]
        titles = self._titles(entries, spans, titler)
        name = "Chapter" if self.cues.timed else "Section"
        times = zip(*map(self.cues.times_at, ([e.token for e in entries], ends)), strict=True)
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

    def _titles(self, entries: list[Entry], spans: list[Span], titler: Titler | None) -> list[str]:
        """Level by level, so that the main sections have the same titles as they have alone."""
        todo = sorted((e.level, i) for i, e in enumerate(entries) if not e.title)
        made = self.titles.of([spans[i] for _, i in todo], titler, keep_headings=False)
        titles = {i: title for (_, i), title in zip(todo, made, strict=True)}
        return [titles.get(i, entry.title) for i, entry in enumerate(entries)]


def walk(sections: Iterable[Section]) -> Iterator[Section]:
    """Each section and then its subsections, in the order of the text."""
    for section in sections:
        yield section
        yield from walk(section.children)
