"""A document's text and blocks, before it is tokenized."""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from .. import groups
from ..text.markdown import ITEM, TABLE_HEADER, Block

_DEFAULT_TITLE = re.compile(
    r"(?i)\(?(?:untitled|anonymous|unspecified|(?:word )?document|title|about:blank)[ \d-]*\)?|"
    r"microsoft \w+ - .*|(?:powerpoint[ -])?pr[eé]sentation\d*|(?:slide|layout|book) ?1|"
    r".*\.(?:docx?|dvi|html?|indd|odt|pdf|pptx?|qxd|rtf|tex|txt|xlsx?)|[a-z]:\\.*|"
    r"\S+\.(?!com$|net$|org$)[a-z][a-z\d]{2,3}|"
)


def real_title(title: str | None) -> str | None:
    """None for a file's name, or another title that a program made up."""
    title = " ".join((title or "").split())
    return None if _DEFAULT_TITLE.fullmatch(title) else title


@dataclass
class Draft:
    text: str
    blocks: list[Block] = field(default_factory=list)
    title: str | None = None
    headings: list[str] = field(default_factory=list)  # one for each heading among the blocks
    page_starts: dict[int, int] = field(default_factory=dict)  # characters, by page number
    states_all_headings: bool = False  # so that none is guessed


class Table(NamedTuple):
    rows: list[list[str]]
    header: int  # how many of the rows name the columns


class Writer:
    """Lays blocks out as Markdown does, but escapes nothing: their places are noted instead."""

    def __init__(self) -> None:
        self.length = 0
        self.depths: list[float] = []  # of the open items, in any unit
        self._outside: list[tuple[int, str, str]] = []  # the length, indent and markers before each
        self._parts: list[str] = []
        self._blocks: list[Block] = []
        self._headings: list[str] = []
        self._indent = ""
        self._markers = ""  # of the items that have no text yet
        self._after_item = False

    def paragraph(self, text: str) -> int:
        """Returns where the text starts."""
        if text:
            gap = "\n" if self._markers and (self._after_item or self._nested) else "\n\n"
            margin = self._indent[len(self._markers) :] + self._markers
            self._append(gap * bool(self.length) + margin)
            self._markers, self._after_item = "", False
        start = self.length
        self._append(text.replace("\n", "\n" + self._indent))
        return start

    def heading(self, level: int, text: str) -> None:
        if self._indent:  # as in Markdown, a list has no headings inside it
            self.paragraph(text)
        elif text:
            self._block(groups.HEADINGS[level - 1], f"{'#' * level} {text}")
            self._headings.append(text)

    def code(self, text: str) -> int:
        """Returns where the code starts, after its fence."""
        if not text.strip():
            return self.length
        fence = "~~~~" if "```" in text else "```"
        fenced = "\n".join([fence, text.rstrip().lstrip("\n"), fence])
        return self._block(groups.CODE, fenced) + len(fence) + 1

    def table(self, table: Table) -> list[int]:
        """Returns where each row starts."""
        rows, header = table
        width = max(map(len, rows))
        rows = [rows[0] + [""] * (width - len(rows[0])), *rows[1:]]
        lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
        if header:
            lines.insert(header, "|" + " --- |" * width)
        start, gap = self._block(groups.TABLE, "\n".join(lines)), len(self._indent) + 1
        starts = list(accumulate((len(line) + gap for line in lines[:-1]), initial=start))
        if header:
            self._blocks.append(Block(TABLE_HEADER, start, starts.pop(header) + len(lines[header])))
        return starts

    def insert(self, draft: Draft) -> None:
        """Adds a whole document, outside any item."""
        start = self.paragraph(draft.text.rstrip())
        self._blocks += [
            block._replace(start_char=block.start_char + start, end_char=block.end_char + start)
            for block in draft.blocks
        ]
        self._headings += draft.headings

    def open_item(self, marker: str, depth: float = 0) -> None:
        self.depths.append(depth)
        self._outside.append((self.length, self._indent, self._markers))
        self._markers += marker + " "
        self._indent += " " * (len(marker) + 1)

    def close_item(self) -> None:
        self.depths.pop()
        start, self._indent, waiting = self._outside.pop()
        if self.length == start:
            self._markers = waiting
        else:
            self._blocks.append(Block(ITEM, start, self.length))
            self._after_item = True

    def draft(self, title: str | None) -> Draft:
        while self.depths:
            self.close_item()
        text = "".join(self._parts) + "\n" * bool(self.length)
        return Draft(text, self._blocks, real_title(title), self._headings)

    @property
    def _nested(self) -> bool:
        return len(self._indent) > len(self._markers)

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self.length += len(text)

    def _block(self, label: str, text: str) -> int:
        start = self.paragraph(text)
        self._blocks.append(Block(label, start, self.length))
        return start
