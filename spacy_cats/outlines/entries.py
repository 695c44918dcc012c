"""Where an outline's sections start, and on which level."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from ..text.corrections import corrections
from ..text.headings import Heading
from ..text.words import Words

_LONG = 300  # words under one heading, from which they get subsections
_NEAR = 50  # words. A cut so near to a chapter's start is taken for the same


class Entry(NamedTuple):
    token: int
    level: int
    heading: Heading | None = None
    title: str = ""  # if none is to be made


def from_cuts(
    words: Words, headings: list[Heading], main: Sequence[int], every: Sequence[int]
) -> Iterator[Entry]:
    """`main` and `every` are the tokens that start main sections and all, in order."""
    bounds = [*(heading.span.start for heading in headings), len(words.doc)]
    front = np.searchsorted(words.start_chars, words.layout.front_matter_end) if headings else 0
    if words.index(bounds[0]) > front:
        yield from _found(0, bounds[0], 1, main, every)
    else:  # front matter and blank lines belong to the first heading
        bounds[0] = 0
    for heading, (start, end) in zip(headings, pairwise(bounds), strict=False):
        yield Entry(start, heading.depth, heading, heading.title)
        is_long = words.index(end) - words.index(start) >= _LONG
        if is_long and (cuts := _between(every, heading.span.end, end)):
            leading = _between(main, heading.span.end, end) or cuts
            yield from _found(start, end, heading.depth + 1, leading, cuts)


def from_corrections(words: Words, headings: list[Heading]) -> Iterator[Entry]:
    doc, found = words.doc, corrections(words.doc)
    by_word = {words.index(each.span.start): each for each in headings}
    if (front := words.layout.front_matter_end) and len(found) > 1 and found[1].level == 1:
        # The viewer shows front matter as a section, and an outline does not.
        found = found if doc.text[front : doc[found[1].token].idx].strip() else found[1:]
    for i, (token, level, title, is_heading, _) in enumerate(found):
        heading = by_word.get(words.index(token)) if is_heading else None
        yield Entry(token if i else 0, level, heading, title)


def around_chapters(words: Words, main: Sequence[int], every: Sequence[int]) -> list[int]:
    """All cuts, where the main ones were found apart from the others, which must make way."""
    if words.layout.cues.timed:
        firsts, nearest = words.layout.cues.nearest(every)
        every = firsts[nearest].tolist()
    tops, places = words.index(main), words.index(every)
    near = np.searchsorted(tops, places + _NEAR) > np.searchsorted(tops, places - _NEAR)
    return sorted({*main, *compress(every, ~near)})


def _between(cuts: Sequence[int], start: int, end: int) -> Sequence[int]:
    return cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]


def _found(
    start: int, end: int, level: int, main: Sequence[int], every: Sequence[int]
) -> Iterator[Entry]:
    for first, last in pairwise([start, *_between(main, start, end), end]):
        yield Entry(first, level)
        if inner := _between(every, first, last):
            yield from (Entry(token, level + 1) for token in [first, *inner])
