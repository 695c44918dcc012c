"""Writes passages out as text, with their lines and broken words rejoined."""

import re
from bisect import bisect_right
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise

from ..draft import Draft, Writer
from .glyphs import CJK
from .lines import LEADER, Line
from .passages import Passage, marker
from .rows import Row, n_header_rows

# Line ends that stand for no space: in Chinese and Japanese, and inside a path or an address.
_UNSPACED = re.compile(rf"{CJK}\n{CJK}|\S[/_]\n[\w-]+[/._=]\w|://\S*\.\n[a-z]")
_ADDRESS = re.compile(r"(?:://|www\.|\w@)\S*$")
_HYPHENATED = re.compile(r"\w+(?:-\w+)*")
_KEEPS_HYPHEN = {"cross", "half", "non", "self", "third", "well"}


class Pages:
    def __init__(self, passages: list[Passage]) -> None:
        self._passages, self._writer = passages, Writer()
        self._starts: dict[int, int] = {}
        self._rows: dict[int, tuple[int, int]] = {}  # by page: its table's end, and the rows left
        text = "\n".join(line.text for passage in passages for line in passage.lines).lower()
        self._words = Counter(_HYPHENATED.findall(re.sub(r"\w{1,40}-\n\w+", " ", text)))

    def draft(self, title: str | None) -> Draft:
        items: list[tuple[float, ExitStack]] = []  # those still open, with their markers' places
        for passage in self._passages:
            line = passage.lines[0]
            label = marker(line) if passage.kind == "item" and not passage.level else ""
            while items and not (label and 3 < line.left - items[-1][0] < 60):
                items.pop()[1].close()
            if line.page not in self._rows:
                self._starts.setdefault(line.page, self._writer.length)
            if label:
                items.append((line.left, ExitStack()))
                sign = label.strip() if re.search(r"\w", label) and label != "o " else "-"
                items[-1][1].enter_context(self._writer.item(sign))
            self._write(passage, len(label))
        while items:
            items.pop()[1].close()
        draft = self._writer.draft(title)
        starts = {}
        breaks = [found.end() for found in re.finditer("\n", draft.text)]
        for page, (end, n_rows) in self._rows.items():
            starts[page] = breaks[max(bisect_right(breaks, end) - n_rows, 0)]
        draft.page_starts = dict(sorted((starts | self._starts).items()))
        return draft

    def _write(self, passage: Passage, skipped: int) -> None:
        lines, start = passage.lines, self._writer.length
        if passage.table:
            self._write_table(passage.table.rows)
            return
        text, offsets = _code(lines) if passage.kind == "code" else self._join(lines)
        if passage.level:
            self._writer.heading(min(passage.level, 6), text)
        elif passage.kind == "code":
            start = self._writer.code(text)
        else:
            start = self._writer.paragraph(text[skipped:]) - skipped
        for line, offset in zip(lines, offsets, strict=True):
            if line.page not in self._rows:
                self._starts.setdefault(line.page, start + offset)

    def _write_table(self, rows: list[Row]) -> None:
        header = n_header_rows(rows)
        self._writer.table([[self._join(cell)[0] for cell in row] for row in rows], header=header)
        pages = [next(cell[0].page for cell in row if cell) for row in rows]
        for i, page in enumerate(pages):
            if page not in self._starts:
                self._rows.setdefault(page, (self._writer.length, len(rows) - i))

    def _join(self, lines: list[Line]) -> tuple[str, list[int]]:
        """The text on one line, and where each line starts in it."""
        parts, offsets, length = [], [], 0
        texts = [LEADER.sub(" … ", line.text).strip() for line in lines]
        for text, following in pairwise([*texts, ""]):
            if following and re.search(r"\w-$", text):
                text = text[:-1] if self._is_broken_word(text, following) else text
            elif following and not _UNSPACED.search(f"{text[-80:]}\n{following[:40]}"):
                text += " "
            parts.append(text)
            offsets.append(length)
            length += len(text)
        return "".join(parts), offsets

    def _is_broken_word(self, text: str, following: str) -> bool:
        """Tells "docu-ment" from "well-known", by how the rest of the file spells them."""
        head = _HYPHENATED.findall(text[-60:])[-1]
        tail = re.match(r"[^\W\d]*", following)[0]  # type: ignore[index]
        if not tail or not head[-1].isalpha() or _ADDRESS.search(text[-200:]):
            return False
        whole, hyphenated = (self._words[f"{head}{gap}{tail}".lower()] for gap in ("", "-"))
        if whole or hyphenated:
            return whole >= hyphenated
        capitals = head.isupper() and not text.isupper()  # as in "the EU-US deal"
        if (
            capitals
            or tail[0].isupper() != head.isupper()
            or "-" in head
            or head.lower() in _KEEPS_HYPHEN
        ):
            return False
        return not (
            len(tail) > 3
            and all(self._words[part.lower()] for part in (head, tail))
            and len(head) > 2
        )


def _code(lines: list[Line]) -> tuple[str, list[int]]:
    """The text with its indentation, and where each line starts in it."""
    margin = min(line.left for line in lines)
    text, offsets = "", []
    for above, line in pairwise([lines[0], *lines]):
        longest = max(line.words, key=lambda word: len(word.text))
        width = max((longest.right - longest.left) / len(longest.text), 2)
        row = ""
        for word in line.words:
            column = min(round((word.left - margin) / width), 200)
            row = row.ljust(max(column, len(row) + bool(row))) + word.text
        text += "\n" * (bool(text) + (line.y - above.y > 1.8 * line.size))
        offsets.append(len(text))
        text += row
    return text, offsets
