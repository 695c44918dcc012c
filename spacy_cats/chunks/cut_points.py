"""Every place where a chunk may end, in ranks from the most welcome to the least."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import ArrayLike

from .. import groups
from ..text.units import Range
from .source import Source

TOPIC_COST = -300.0
_PARAGRAPH_BONUS = 4.5
_LINE_COST, _ROW_COST, _LONG_ROW_COST = 6.0, 30.0, -60.0
_IN_BLOCK_COST, _AFTER_LEAD_IN_COST, _AFTER_HEADING_COST = 15.0, 5.0, 150.0
_NO_STOP_COST, _REFERS_BACK_COST = 10.0, 6.0
# ASCII characters are clusters of their own, except for CRLF and beside other scripts.
_MAY_CLUSTER = regex.compile(r"[^\r]?(?:(?:[^\x00-\x7f]|\r\n)[^\r\x80-\U0010ffff]?)+")
# A line that ends in a colon, or looks like a heading, and the whitespace after it.
_LEAD_IN = regex.compile(r"(?m)(?::|^ *+[^\n]{1,60}[\w)])[ \t\r]*(\n\s*)")
_WORD = regex.compile(r"[^\W_]")
_AFTER_STOP = regex.compile(r"(?<=[\p{Sentence_Terminal}\r\n]\W{0,12})")
# An English sentence that opens so is hard to follow without the one before.
_REFERS_BACK = regex.compile(r"(?:This|These|Those|Such|It|They|He|She|Thus|Therefore|However)\b")


class Rank(NamedTuple):
    name: str
    offsets: np.ndarray  # sorted
    costs: np.ndarray

    def between(self, low: int, high: int) -> "Rank":
        first, end = np.searchsorted(self.offsets, [low, high])
        return Rank(self.name, self.offsets[first:end], self.costs[first:end])


class CutPoints:
    def __init__(self, source: Source, fits: Callable[[int, int], bool]) -> None:
        self.source, self.text, self.words = source, source.text, source.words
        self._whole = np.ones(len(self.text) + 1, dtype=bool)  # not inside a grapheme cluster
        for run in _MAY_CLUSTER.finditer(self.text):
            for cluster in regex.finditer(r"\X", run[0]):
                self._whole[run.start() + cluster.start() + 1 : run.start() + cluster.end()] = False
        self._clusters = np.flatnonzero(self._whole)
        units = source.units
        self._glued = source.inside([(start, end + 1) for start, end in units.heading_runs]) > 0
        # What follows a heading is cut sooner than the two are parted.
        above = {
            at: start for start, end in units.heading_runs for at in (end, units.line_start(end))
        }

        def fitting(ranges: set[Range]) -> list[Range]:
            return [
                (start, end) for start, end in sorted(ranges) if fits(above.get(start, start), end)
            ]

        self._firm = fitting({*units.firm})
        self._fitting = set(self._firm)
        lines = fitting({*units.lines} - {*units.firm})
        self._kept = self._firm + [(above.get(start, start), end) for start, end in lines]
        self._in_kept = source.inside(self._kept) > 0
        self._in_blocks = source.inside([each for each in set(units.blocks) if fits(*each)])
        self.topics = self._topics()
        headed = [start for start, _ in units.heading_runs if self._whole[start]]
        # Where a chunk starts whatever its size: at a topic, or at a heading.
        self.sections = self._worded(np.union1d(self.topics, headed).astype(int), set(headed))

    def _topics(self) -> np.ndarray:
        """Where each topic starts: never within a turn or the like, nor just after a heading."""
        starts = np.array(self.source.segment_starts)
        free = self._clusters[self.source.inside(self._firm)[self._clusters] == 0]
        before = free[np.searchsorted(free, starts, "right") - 1]
        after = free[np.searchsorted(free, starts)]
        for i in np.flatnonzero(before < after).tolist():
            following = self.words.start_chars[np.searchsorted(self.words.start_chars, after[i]) :]
            nearer = len(following) and after[i] - starts[i] < starts[i] - before[i]
            starts[i] = self.source.units.line_start(following[0]) if nearer else before[i]
        for i in np.flatnonzero(self._glued[starts]).tolist():
            while self._glued[starts[i]]:
                starts[i] -= 1
        return np.maximum.accumulate(self._clusters[np.searchsorted(self._clusters, starts)])

    def _worded(self, starts: np.ndarray, headed: set[int]) -> np.ndarray:
        """Rules and ornaments make no chunk of their own: they join what follows.

        Before a heading they join what precedes, since a chunk has the headings of its start.
        """
        kept = starts[:1].tolist()
        for before, start in pairwise(starts.tolist()):
            if _WORD.search(self.text, before, start):
                kept.append(start)
            elif start in headed and len(kept) > 1:
                kept[-1] = start
        return np.array(kept)

    def _rank(
        self, name: str, offsets: ArrayLike, costs: ArrayLike, *, glued: bool = False
    ) -> Rank:
        at = np.asarray(offsets, dtype=np.int64)
        total = np.broadcast_to(costs, at.shape) + _AFTER_HEADING_COST * self._glued[at]
        keep = self._whole[at] & (glued | ~self._glued[at])
        return Rank(name, at[keep], total[keep])

    @cached_property
    def _boundaries(self) -> dict[int, float]:
        """The cost of a cut before each sentence, line and unit."""
        source, units = self.source, self.source.units
        in_verbatim = source.inside(units.verbatim)
        found = {
            start: _ROW_COST if in_verbatim[start] else _LINE_COST
            for start, _ in (*units.firm, *units.lines)
        }
        # A row that must be split shares no chunk with another, whose text it would seem to be.
        for row, following in pairwise(units.rows):
            if not {row, following} <= self._fitting:
                found[following[0]] = _LONG_ROW_COST
        if source.scored:
            sentences = groups.scored_sentences(source.doc, source.spans_key)
            firsts = self.words.index([span.start for span in sentences])
            offsets = [units.line_start(span.start_char) for span in sentences]
            opens_paragraph = np.append(self.words.line_ends > 1, False)[firsts]
            opens_paragraph |= np.isin(offsets, [start for start, _ in units.lines])
            costs = -np.log(np.maximum(sentences.attrs["scores"], 1e-3))
            costs = 3 + np.maximum(costs - _PARAGRAPH_BONUS * opens_paragraph, -2)
            for at, cost in zip(offsets, costs.tolist(), strict=True):
                cost += _NO_STOP_COST * (_AFTER_STOP.match(self.text, at) is None)
                found[at] = cost + _REFERS_BACK_COST * bool(_REFERS_BACK.match(self.text, at))
        led_in = source.inside([(m.start(1), m.end() + 1) for m in _LEAD_IN.finditer(self.text)])
        return {
            at: found[at] + _IN_BLOCK_COST * self._in_blocks[at] + _AFTER_LEAD_IN_COST * led_in[at]
            for at in sorted(found)
        }

    @cached_property
    def _sentences(self) -> list[Rank]:
        every = self._rank("sentences", [*self._boundaries], [*self._boundaries.values()])
        welcome = ~self._in_kept[every.offsets]
        edges = np.unique(np.array(self._kept, dtype=np.int64))
        return [
            Rank("sentences", every.offsets[welcome], every.costs[welcome]),
            self._rank("units", edges[~self._in_kept[edges]], 20, glued=True),
            every,
        ]

    @cached_property
    def _edus(self) -> Rank:
        firsts = self.words.mask(groups.starts_labelled(self.source.doc, groups.EDU))
        return self._rank("edus", self.words.start_chars[firsts], 40)

    @cached_property
    def _words(self) -> list[Rank]:
        starts, spaced = self.words.start_chars, self.words.spaced
        after_punctuation = np.roll(self.source.doc.to_array("IS_PUNCT")[self.words.tokens], 1) > 0
        costs = 60 - 4.0 * after_punctuation - 3.0 * (self.words.line_ends > 0)
        ends = self.words.end_chars[np.append(spaced[1:], True)[: len(starts)]]
        return [
            self._rank("words", starts[spaced], costs[spaced]),
            self._rank("words", starts[spaced], costs[spaced], glued=True),
            self._rank("tokens", ends, 70, glued=True),
            self._rank("tokens", starts, costs + 20, glued=True),
        ]

    def ranks(self) -> Iterator[Rank]:
        yield self._topic_rank
        yield from self._sentences
        yield self._edus
        yield from self._words
        yield Rank("characters", self._clusters, np.broadcast_to(90.0, self._clusters.shape))
        yield Rank("characters", self._everywhere, np.broadcast_to(100.0, self._whole.shape))

    @cached_property
    def _topic_rank(self) -> Rank:
        return self._rank("topics", self.sections, TOPIC_COST)

    @cached_property
    def _everywhere(self) -> np.ndarray:
        return np.arange(len(self._whole))
