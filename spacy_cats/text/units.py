"""The stretches of a text that belong together: turns, items, records, rows and lines."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import pairwise

import numpy as np

from .. import groups
from . import marks
from .headings import Heading
from .words import Words

Range = tuple[int, int]  # characters, from the start of any indentation to the last word's end

_LINE = re.compile(r"(?<![^\r\n])[^\r\n]*\S")
_OPENING_CODE = re.compile(r"[ \t]*(?:```|~~~)[^\r\n]*\s+[^\r\n]*\S")  # a fence and the next line
_DELIMITER = re.compile(r"\t|\||[,;](?=\S)(?!\d{3}\b(?!,))")
_STOP = re.compile(r"[.!?][\"'”’)]*(?:\s|$)|[。！？]")


class Units:
    def __init__(self, words: Words, headings: list[Heading]) -> None:
        layout = words.layout
        self.text = text = layout.text
        self.verbatim = [self._indented(block) for block in layout.blocks if not block.level]
        # Never cut if they fit, with any heading above them, even where a topic starts.
        self.firm: list[Range] = list(self.verbatim)
        if len(layout.cues.turns) > 1:
            self.firm += [(turn.start_char, turn.end_char) for turn in layout.cues.turns]
        self.firm += map(self._indented, layout.items)
        self.lines: list[Range] = []  # of a paragraph with several: not cut for size if they fit
        self.blocks: list[Range] = []  # better left whole
        self.headers: list[tuple[Range, int]] = []  # a table's header, and where the table ends
        ends = [end for _, end in self.verbatim]
        for header in layout.table_headers:
            end = ends[bisect_right(ends, header.start_char)]
            self.headers.append(((header.start_char, header.end_char), end))
        self.firm += [m.span() for a, b in self.verbatim for m in _LINE.finditer(text, a, b)]
        openings = (_OPENING_CODE.match(text, *block) for block in self.verbatim)
        self.blocks += [opening.span() for opening in openings if opening]
        self.rows = self._rows(layout.blocks, layout.items)  # of stated tables, without headers
        self._records: set[Range] = set()
        titles = [(each.span.start_char, each.span.end_char) for each in headings]
        taken = sorted([*self.verbatim, *titles])
        self._read_prose(self._paragraphs(words, taken), layout.labels)
        self.heading_runs: list[Range] = []  # each up to the first word of its text
        firsts = np.append(words.start_chars, len(text))
        for start, end in titles:
            if self.heading_runs and self.heading_runs[-1][1] >= start:
                start = self.heading_runs.pop()[0]
            self.heading_runs.append(
                (self.line_start(start), int(firsts[firsts.searchsorted(end)]))
            )
        self.headers.sort()
        for (start, end), table_end in self.headers:
            last_row = text.rfind("\n", start, max(text.rfind("\n", start, end), start)) + 1
            self.firm += [(start, end), (max(start, last_row), end)]  # the rule stays with a row
            if first_row := _LINE.search(text, end, table_end):
                self.blocks.append((start, first_row.end()))

    def line_start(self, offset: int) -> int:
        """Steps back over a line's indentation."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return start if not start or self.text[start - 1] in "\r\n" else offset

    def _indented(self, part: groups.Part) -> Range:
        return self.line_start(part.start_char), part.end_char

    def _rows(self, blocks: list[groups.Part], items: list[groups.Part]) -> list[Range]:
        """A row of several lines, as CSV may have, is stated as an item."""
        ends = {item.start_char: item.end_char for item in items}
        headers, rows = {start: end for (start, end), _ in self.headers}, []
        for table in (block for block in blocks if block.label == groups.TABLE):
            at = headers.get(table.start_char, self.line_start(table.start_char))
            while line := _LINE.search(self.text, at, table.end_char):
                rows.append((line.start(), at := max(line.end(), ends.get(line.start(), 0))))
        return rows

    def _paragraphs(self, words: Words, taken: list[Range]) -> list[list[Range]]:
        """The lines outside these ranges. A wrapped line counts as one."""
        if not len(words):
            return []
        firsts = np.append(0, np.flatnonzero(words.line_ends))
        starts = words.start_chars[firsts]
        ends = words.end_chars[np.append(firsts[1:], len(words)) - 1]
        own = words.layout.line_starts(words)[firsts]
        outside = np.searchsorted(np.array(taken).ravel(), starts, "right") % 2 == 0
        opens = (words.line_ends[firsts] > 1) | ~np.append(False, outside[:-1])
        records = _records([self.text[a:b] for a, b in zip(starts, ends, strict=True)], own)
        paragraphs: list[list[Range]] = []
        was_row = False
        for i in np.flatnonzero(outside).tolist():
            start, end = self.line_start(int(starts[i])), int(ends[i])
            is_row = self._is_row((start, end))
            if records[i]:
                self._records.add((start, end))
            if opens[i]:
                paragraphs.append([(start, end)])
            elif own[i] or records[i] or records[i - 1] or (is_row and was_row):
                paragraphs[-1].append((start, end))
            else:
                paragraphs[-1][-1] = (paragraphs[-1][-1][0], end)
            was_row = is_row
        return paragraphs

    def _is_row(self, line: Range) -> bool:
        return _DELIMITER.search(self.text[line[0] : line[1]].lstrip()[:40]) is not None

    def _read_prose(self, paragraphs: list[list[Range]], named: dict[int, marks.Label]) -> None:
        marked: list[Range] = []
        labels: dict[Range, str] = {}
        for lines in paragraphs:
            opening = []
            for line in lines:
                said = self.text[line[0] : line[1]].lstrip()
                if label := named.get(line[1] - len(said)):
                    labels[line] = label.name
                opens = marks.opens_unit(said[:80]) or said[:2] == "> "
                if opens or line in self._records or (lines[1:] and self._is_row(line)):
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
        ruled = marks.TABLE_RULE.fullmatch(second)
        names = ruled or not re.search(r"\b\d|[{}]", first)
        if names and len(lines) > 2 and all(map(self._is_row, lines[:1] + lines[2:])):
            self.headers.append(((lines[0][0], lines[bool(ruled)][1]), lines[-1][1]))


def _records(lines: list[str], own: np.ndarray) -> list[bool]:
    """Marks the lines that are as even as wrapped prose, but open alike or hold no sentence.

    `own` marks those that follow no wrapped line.
    """
    marked: list[bool] = []
    for first, end in pairwise([0, *np.flatnonzero(own[1:]) + 1, len(lines)]):
        run = lines[first:end]
        openings = Counter(re.sub(r"\d+", "0", line.split(maxsplit=1)[0]) for line in run)
        alike = max(openings.values()) > max(2, 0.8 * len(run))
        with_numbers = sum(bool(re.search(r"[\d=]", line)) for line in run) > 0.8 * len(run)
        unstopped = len(run) > (2 if with_numbers else 7) and not any(map(_STOP.search, run))
        marked += [alike or unstopped] * len(run)
    return marked
