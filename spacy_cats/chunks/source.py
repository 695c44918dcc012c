"""What is known of a Doc's text before any size is."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..text.units import Range
from ..text.words import Words


class Source:
    def __init__(self, doc: Doc, spans_key: str) -> None:
        self.doc, self.spans_key, self.words = doc, spans_key, Words(doc)
        self.segments = list(groups.require_group(doc, spans_key, groups.SEGMENT))
        self.segment_starts = [0, *(span.start_char for span in self.segments[1:])]
        self.scored = groups.sentences_key(spans_key) in doc.spans  # or else the user's own
        self.layout = layout = self.words.layout
        self.text, self.headings = layout.text, layout.headings(spans_key)
        self.units = layout.units(self.words, spans_key)

    def segment_at(self, offset: int) -> int:
        return bisect_right(self.segment_starts, offset) - 1

    def inside(self, ranges: list[Range]) -> np.ndarray:
        """For each offset, how many of these ranges a cut there would split."""
        steps = np.zeros(len(self.text) + 2, dtype=np.int16)
        starts, ends = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
        np.add.at(steps, starts + 1, 1)
        np.add.at(steps, ends, -1)
        return np.cumsum(steps[:-1], dtype=np.int16)

    def origin(self, start: int, end: int) -> dict[str, Any]:
        """When these characters were said and by whom, or which pages they are on."""

        def touching(parts: list[groups.Part]) -> slice:
            first = bisect_right(parts, start, key=lambda part: part.end_char)
            return slice(first, bisect_left(parts, end, key=lambda part: part.start_char))

        cues = self.layout.cues
        said = touching(cues.parts)
        return {
            "start": min(cues.starts[said], default=None),
            "end": max(cues.ends[said], default=None),
            "speakers": list(dict.fromkeys(filter(None, cues.speakers[said]))),
            "pages": list(self.layout.page_numbers[touching(self.layout.pages)]),
        }
