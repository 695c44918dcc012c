"""The stretches of a text that belong together: turns, items, records, rows and lines."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import groupby, pairwise

import numpy as np

from .. import groups
from ..text import layout
from ..text.lines import line_starts
from ..text.words import Words

Range = tuple[int, int]  # characters, from the start of any indentation to the last word's end

_LINE = re.compile(r"(?<![^\r\n])[^\r\n]*\S")
_LABEL = re.compile(r"(?:[\[(]?[\d:.]+[\])]? +)?(\W{0,2}\w[^\n:：!?]{0,39})(?:：|:\**(?!\S))")
_MARK = re.compile(
    r"[-*+•‣◦▪–—>] |[|{]|<\w+> |[\[(]?\d+[:/-]\d|[\[(]?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)\]] "
)
_DELIMITER = re.compile(r"\t|\||[,;](?=\S)(?!\d{3}\b(?!,))")
_TABLE_RULE = re.compile(r"[-=+|: \t]+")
_MAX_NAME_WORDS = 4


class Units:
    def __init__(self, words: Words, text: str, headings: list[Range]) -> None:
        self.text, self._words, doc = text, words, words.doc
        self.verbatim = [
            (self.line_start(block.start_char), block.end_char)
            for block in doc.spans.get(groups.STRUCTURE, ())
            if block.label_ not in groups.HEADINGS
        ]
        # Never cut if they fit, even where a topic starts or a heading is left without its text.
        self.firm: list[Range] = [*self.verbatim, *self._turns()]
        self.firm += [(self.line_start(s.start_char), s.end_char) for s in layout.list_items(doc)]
        self.lines: list[Range] = []  # of a paragraph with several: not cut for size if they fit
        self.blocks: list[Range] = []  # better left whole
        self.headers: list[tuple[Range, int]] = []  # a table's header, and where the table ends
        ends = [end for _, end in self.verbatim]
        for header in layout.table_headers(doc):
            end = ends[bisect_right(ends, header.start_char)]
            self.headers.append(((header.start_char, header.end_char), end))
        self.firm += [m.span() for a, b in self.verbatim for m in _LINE.finditer(text, a, b)]
        self._read_prose(sorted([*self.verbatim, *headings]))
        self.headers.sort()
        for (start, end), table_end in self.headers:
            self.firm.append((start, end))
            if first_row := _LINE.search(text, end, table_end):
                self.blocks.append((start, first_row.end()))

    def line_start(self, offset: int) -> int:
        """Steps back over a line's indentation."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return start if not start or self.text[start - 1] in "\r\n" else offset

    def _turns(self) -> list[Range]:
        cues = self._words.doc.spans.get(groups.CUES)
        said = zip(cues, cues.attrs.get("speakers", ()), strict=False) if cues else ()
        turns = [[cue for cue, _ in turn] for _, turn in groupby(said, key=lambda pair: pair[1])]
        return [(t[0].start_char, t[-1].end_char) for t in turns] if len(turns) > 1 else []

    def _paragraphs(self, taken: list[Range]) -> list[list[Range]]:
        """The lines outside these ranges. A wrapped line counts as one."""
        words = self._words
        if not len(words):
            return []
        firsts = np.append(0, np.flatnonzero(words.line_ends))
        starts = words.start_chars[firsts]
        ends = words.end_chars[np.append(firsts[1:], len(words)) - 1]
        own = line_starts(words)[firsts]
        outside = np.searchsorted(np.array(taken).ravel(), starts, "right") % 2 == 0
        opens = (words.line_ends[firsts] > 1) | ~np.append(False, outside[:-1])
        paragraphs: list[list[Range]] = []
        was_row = False
        for i in np.flatnonzero(outside).tolist():
            start, end = self.line_start(int(starts[i])), int(ends[i])
            is_row = self._is_row((start, end))
            if opens[i]:
                paragraphs.append([(start, end)])
            elif own[i] or (is_row and was_row):
                paragraphs[-1].append((start, end))
            else:
                paragraphs[-1][-1] = (paragraphs[-1][-1][0], end)
            was_row = is_row
        return paragraphs

    def _is_row(self, line: Range) -> bool:
        return _DELIMITER.search(self.text[line[0] : line[1]].lstrip()[:40]) is not None

    def _read_prose(self, taken: list[Range]) -> None:
        marked: list[Range] = []
        labels: dict[Range, str] = {}
        for lines in self._paragraphs(taken):
            opening = []
            for line in lines:
                head = self.text[line[0] : line[1]].lstrip()[:80]
                label = _LABEL.match(head)
                if label and len(label[1].split()) <= _MAX_NAME_WORDS:
                    labels[line] = label[1]
                if line in labels or _MARK.match(head) or (len(lines) > 1 and self._is_row(line)):
                    opening.append(line)
            marked += opening
            if len(lines) > 1:
                self.lines += lines
                starts = [start for start, _ in opening]
                self.blocks += [(lines[0][0], lines[-1][1]), *pairwise([*starts, lines[-1][1]])]
                self._find_header(lines)
        if len(marked) > 1:
            self.firm += marked
        counts = Counter(labels.values())
        if sum(n > 1 for n in counts.values()) > 1:  # a turn may run to several paragraphs
            self.blocks += pairwise(line[0] for line, name in labels.items() if counts[name] > 1)

    def _find_header(self, lines: list[Range]) -> None:
        """Rows in plain text, as of a CSV file, have a header if the first holds no number."""
        first, second = (self.text[start:end] for start, end in lines[:2])
        ruled = _TABLE_RULE.fullmatch(second)
        names = ruled or not re.search(r"\b\d|[{}]", first)
        if names and len(lines) > 2 and all(map(self._is_row, lines[:1] + lines[2:])):
            self.headers.append(((lines[0][0], lines[bool(ruled)][1]), lines[-1][1]))
