"""What is known of a Doc's text before any size is."""

from bisect import bisect_right

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..text.headings import headings
from ..text.units import Range, Units
from ..text.words import Words


class Source:
    def __init__(self, doc: Doc, spans_key: str) -> None:
        self.doc, self.spans_key, self.text, self.words = doc, spans_key, doc.text, Words(doc)
        self.segments = list(groups.require_group(doc, spans_key, groups.SEGMENT))
        self.segment_starts = [0, *(span.start_char for span in self.segments[1:])]
        self.scored = groups.sentences_key(spans_key) in doc.spans  # or else the user's own
        self.headings = headings(doc, spans_key)
        ranges = [(each.span.start_char, each.span.end_char) for each in self.headings]
        self.units = Units(self.words, self.text, ranges)
        self.heading_runs: list[Range] = []  # each up to the first word of its text
        firsts = np.append(self.words.start_chars, len(self.text))
        for start, end in ranges:
            if self.heading_runs and self.heading_runs[-1][1] >= start:
                start = self.heading_runs.pop()[0]
            self.heading_runs.append(
                (self.units.line_start(start), int(firsts[np.searchsorted(firsts, end)]))
            )

    def segment_at(self, offset: int) -> int:
        return bisect_right(self.segment_starts, offset) - 1

    def inside(self, ranges: list[Range]) -> np.ndarray:
        """For each offset, how many of these ranges a cut there would split."""
        steps = np.zeros(len(self.text) + 2, dtype=np.int16)
        starts, ends = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
        np.add.at(steps, starts + 1, 1)
        np.add.at(steps, ends, -1)
        return np.cumsum(steps[:-1], dtype=np.int16)
