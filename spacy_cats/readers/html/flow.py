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
            code = Line(verbatim=True)
            code.add_children(element)
            self.writer.code(code.text())
        elif tag == "table" and (table := data_table(element)):
            captions = [one_line(each) for each in element.elements if each.tag == "caption"]
            self.writer.paragraph(" ".join(captions))
            self.writer.table(table)
        elif tag == "li":
            self.writer.open_item(element.marker or "-")
            self._write_children(element)
            self._end_paragraph()
            self.writer.close_item()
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
