"""Writes passages out as text, with their lines and broken words rejoined."""

import re
from collections import Counter
from itertools import pairwise

from ..draft import Draft, Table, Writer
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
        text = "\n".join(line.text for passage in passages for line in passage.lines).lower()
        self._words = Counter(_HYPHENATED.findall(re.sub(r"\w{1,40}-\n\w+", " ", text)))

    def draft(self, title: str | None) -> Draft:
        writer = self._writer
        for passage in self._passages:
            line = passage.lines[0]
            label = marker(line) if passage.kind == "item" and not passage.level else ""
            while writer.depths and not (label and 3 < line.left - writer.depths[-1] < 60):
                writer.close_item()
            self._starts.setdefault(line.page, writer.length)
            if label:
                sign = label.strip() if re.search(r"\w", label) and label != "o " else "-"
                writer.open_item(sign, line.left)
            self._write(passage, len(label))
        draft = writer.draft(title)
        draft.page_starts = dict(sorted(self._starts.items()))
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
            self._starts.setdefault(line.page, start + offset)

    def _write_table(self, rows: list[Row]) -> None:
        texts = [[self._join(cell)[0] for cell in row] for row in rows]
        starts = self._writer.table(Table(texts, n_header_rows(rows)))
        for row, start in zip(rows, starts, strict=True):
            self._starts.setdefault(next(cell[0].page for cell in row if cell), start)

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
