"""From anydoc's tree of blocks to a flat run of paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import anydoc

from .. import scripts
from ..draft import Draft
from ..numerals import numeral
from ..source import MAX_BYTES, Source, too_much_text
from ..symbols import symbol
from . import marks
from .marks import marked, take
from .model import Code, Page, Paragraph, Part
from .tables import table_parts

_STRUCK = "\0"
_NUMERALS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}
_TYPED_NUMBER = re.compile(r"(\d+(?:\.\d+)*[.)]?|\(?(?:[A-Za-z]|[ivx]+|[IVX]+)[.)]) +(?=\S)")


class Parts:
    def __init__(self, document: anydoc.Document, source: Source, embedded: list[Draft]) -> None:
        self._document, self._source, self._embedded = document, source, embedded
        self._notes = {note.id: note for note in document.notes}
        self._counts: Counter[str] = Counter()
        self._due: dict[str, list[Part]] = {"footnote": [], "endnote": []}
        self._length = 0

    def all(self) -> list[Part]:
        """A footnote follows the paragraph or table that refers to it. Endnotes come last."""
        parts: list[Part] = []
        for part in self._parts(self._document.blocks):
            parts += [part, *self._due["footnote"]]
            self._due["footnote"].clear()
        return parts + self._due["footnote"] + self._due["endnote"]

    def _parts(self, blocks: Iterable[Any], depth: int = 0) -> Iterator[Part]:
        for block in blocks:
            if block.content is not None:
                yield from self._paragraph(block, depth, "")
            elif block.list is not None:
                yield from self._items(block.list, depth)
            elif block.table is not None:
                yield from table_parts(block.table, lambda cell: list(self._parts(cell)))
            elif block.blocks is not None:
                yield from self._parts(block.blocks, depth)
            elif block.kind == "code_block":
                yield Code(marks.resolved(block.text))
            elif block.kind == "math":
                yield Paragraph(_formula(block.text))

    def _items(self, items: Any, depth: int) -> Iterator[Part]:
        for number, item in enumerate(items.items, items.start):
            label = f"{numeral(number, _NUMERALS.get(items.marker, ''))}."
            label = item.marker_label or ("-" if items.marker == "bullet" else label)
            opens = bool(item.blocks) and item.blocks[0].content is not None
            if opens:
                yield from self._paragraph(item.blocks[0], depth, label)
            yield from self._parts(item.blocks[opens:], depth + 1)

    def _paragraph(self, block: Any, depth: int, label: str) -> Iterator[Part]:
        text = self._text(block.content)
        self._length += len(text)
        if self._length > MAX_BYTES:
            raise too_much_text(self._source.name)
        if text.startswith(marks.PAGE):
            yield Page(int(text[1:-1]))
            return
        if text.startswith(marks.EMBEDDED):
            yield self._embedded[int(text[1:-1])]
            return
        _, stated, text = take(marks.LABEL, text)  # before it stands anydoc's own count
        if stated is not None:
            depth = int(stated[0]) if stated[0].isdigit() else depth
            label = stated[1:].replace(_STRUCK, "").strip()
        label = label and _label(" ".join(marks.resolved(label).split()) or "-")
        lines = marks.resolved(text.replace(_STRUCK, "")).split("\n")
        shown = re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(s.split()) for s in lines)).strip()
        if block.level and not label and (typed := _TYPED_NUMBER.match(shown)):
            label, shown = typed[1], shown[typed.end() :]
        if shown or (any(map(str.isalnum, label)) and _STRUCK not in text):
            words = [each for each in block.content if each.style and each.text.strip()]
            bold = bool(words) and words[-1].style.bold and words[0].style.bold
            yield Paragraph(shown, label, depth, block.level or 0, bold, marks.TITLE in text)

    def _text(self, inlines: list[Any]) -> str:
        pieces: list[str] = []
        for i, inline in enumerate(inlines):
            if inline.kind == "text":
                pieces.append(self._styled(inline.text, inline.style))
            elif inline.kind == "link":
                pieces.append(self._text(inline.content))
            elif inline.kind == "note_ref":
                after = inlines[i + 1].text or "" if i + 1 < len(inlines) else ""
                label = take(marks.NOTE, after)[1] if after.startswith(marks.NOTE) else None
                pieces.append(self._note(inline.note_id, label))
            elif inline.kind == "math":
                pieces.append(_formula(inline.text))
            elif inline.kind == "checkbox":
                pieces.append(marks.TICKS[inline.checked])
            elif inline.kind != "anchor":  # a picture, too, keeps words apart
                pieces.append("\n" if inline.kind == "line_break" else " ")
        return "".join(pieces)

    def _styled(self, text: str, style: Any) -> str:
        text = take(marks.NOTE, text)[2] if text.startswith(marks.NOTE) else text
        if style.strike:
            return _STRUCK
        if self._source.format != "doc" or not (style.bold or style.italic):
            return text
        if style.bold and style.italic:  # see old_word
            return symbol("Symbol", text)
        return marked(marks.RAISED if style.bold else marks.LOWERED, text)

    def _note(self, key: str, label: str | None) -> str:
        if (note := self._notes.pop(key, None)) is None:
            return scripts.note_mark(label) if label else " "
        self._counts[note.kind] += 1
        form = "lowerRoman" if note.kind == "endnote" else "decimal"
        label = label or numeral(self._counts[note.kind], form)
        parts, mark = list(self._parts(note.blocks)), scripts.note_mark(label)
        first = parts.pop(0) if parts and isinstance(parts[0], Paragraph) else Paragraph("")
        assert isinstance(first, Paragraph)
        # A mark of the author's own is typed in the note too.
        text = first.text.removeprefix(scripts.raised(label) + " " * label.isalnum()).strip()
        self._due[note.kind] += [Paragraph(f"{mark} {text}".strip()), *parts]
        return mark


def _label(label: str) -> str:
    """Bullets that say nothing are all written as dashes."""
    return "-" if re.fullmatch(r"o|[^\w☐☑☒✓✔✗✘]", label) else label


def _formula(latex: str) -> str:
    """As LaTeX, unless it is plain text."""
    return f"${latex}$" if re.search(r"[\\^_{]", latex) else latex
