"""Writes elements out as paragraphs, headings, lists, tables and code."""

from ..draft import Writer
from .elements import BLOCKS, HEADINGS, Element
from .inline import Line, one_line
from .tables import data_table

_MAX_HEADING_SIZE = 300


class Flow:
    def __init__(self) -> None:
        self.writer = Writer()
        self._line = Line()

    def write(self, element: Element) -> None:
        tag = element.tag
        if tag not in BLOCKS:
            if element.holds and tag not in ("sup", "sub"):
                self._write_children(element)
            else:
                self._line.add(element)
            return
        self._end_paragraph()
        if tag in HEADINGS:
            self._write_heading(element)
        elif tag == "pre":
            self.writer.code("".join(_code_parts(element, [])).replace("\xa0", " "))
        elif tag == "table" and (table := data_table(element)):
            captions = [one_line(each) for each in element.elements if each.tag == "caption"]
            self.writer.paragraph(" ".join(captions))
            self.writer.table(table.rows, header=table.header)
        elif tag == "li":
            with self.writer.item(element.marker or "-"):
                self._write_children(element)
                self._end_paragraph()
        else:
            self._write_children(element)
        self._end_paragraph()

    def _write_children(self, element: Element) -> None:
        for child in element.children:
            if isinstance(child, str):
                self._line.add_text(child)
            else:
                self.write(child)

    def _write_heading(self, heading: Element) -> None:
        """One that is never closed holds the text below it too."""
        end, size = len(heading.children), 0
        if heading.holds - {"div"} or heading.size > _MAX_HEADING_SIZE:
            for i, child in enumerate(heading.children):
                if size and isinstance(child, Element) and (child.tag in BLOCKS or child.holds):
                    end = i
                    break
                size += len(child.strip()) if isinstance(child, str) else child.size
        if size > _MAX_HEADING_SIZE:
            end = 0
        self.writer.heading(
            int(heading.tag[1]), one_line(Element("", children=heading.children[:end]))
        )
        self._write_children(Element("", children=heading.children[end:]))

    def _end_paragraph(self) -> None:
        self.writer.paragraph(self._line.text())
        self._line = Line()


def _code_parts(element: Element, parts: list[str]) -> list[str]:
    def end_line() -> None:
        parts.extend("\n" * (bool(parts) and not parts[-1].endswith("\n")))

    after_block = False
    for child in element.children:
        if isinstance(child, str):
            text = child.removeprefix("\n") if after_block else child
            parts.extend([text] if text else [])
        elif child.tag == "br":
            parts.append("\n")
        elif child.tag in ("sup", "sub"):
            line = Line()
            line.add(child)
            parts.append(line.text() + " " * child.text[-1:].isspace())
        elif child.tag in BLOCKS:
            end_line()
            _code_parts(child, parts)
            end_line()
        elif child.tag != "button":
            _code_parts(child, parts)
        after_block = isinstance(child, Element) and child.tag in BLOCKS
    return parts
