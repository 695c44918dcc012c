"""Writes HTML elements out as paragraphs, headings, lists, tables and code."""

import re

from lxml.html import HtmlElement

from ..draft import Writer

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *_HEADINGS,
    *"""address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure footer form header hr legend li main ol p pre section summary table td th
    tr ul""".split(),
}
_MAX_SPAN = 50
_CELLS = "./td | ./th"


class Flow:
    def __init__(self) -> None:
        self.writer = Writer()
        self._inline: list[str] = []

    def write(self, element: HtmlElement) -> None:
        tag = element.tag
        if tag in _BLOCKS:
            self._end_paragraph()
        if tag in _HEADINGS and element.find(".//p") is None:
            self.writer.heading(int(tag[1]), _one_line(element))
        elif tag == "pre":
            self.writer.code("".join(_code_parts(element)).replace("\xa0", " "))
        elif tag == "table" and (rows := _data_rows(element)):
            self.writer.paragraph(" ".join(map(_one_line, element.findall("caption"))))
            corner, *rest = rows[0].xpath(_CELLS)
            labelled_rows = corner.tag == "th" and any(cell.tag == "td" for cell in rest)
            self.writer.table(_grid(rows), header=not labelled_rows)
        elif tag == "li":
            with self.writer.item(element.get("marker", "-")):
                self._write_children(element)
        elif (text := _special_text(element)) is not None:
            self._inline.append(text)
        else:
            self._write_children(element)

    def _write_children(self, element: HtmlElement) -> None:
        if element.tag == "ol":
            start = _number(element, "start")
            for number, item in enumerate(element.findall("li"), start):
                item.set("marker", f"{number}.")
        self._inline.append(_spaced(element.text))
        for child in element:
            self.write(child)
            self._inline.append(_spaced(child.tail))
        if element.tag in _BLOCKS or element.getparent() is None:
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._inline).split("\n"))
        self.writer.paragraph(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())
        self._inline = []


def _spaced(text: str | None) -> str:
    return re.sub("[\xad\u200b\0-\x08\x0e-\x1f]", "", text or "").replace("\n", " ")


def _special_text(element: HtmlElement) -> str | None:
    """For elements whose text alone would mislead: 10<sup>3</sup> is not 103."""
    if element.tag == "br":
        return "\n"
    if element.tag == "math":
        return element.get("alttext")
    if element.tag == "sup" and re.fullmatch(r"[-−+]?\d+|\w", text := element.text_content()):
        return f"^{text}" if element.find("a") is None else f"[{text}]"
    return None


def _one_line(element: HtmlElement) -> str:
    def parts(each: HtmlElement) -> str:
        if (special := _special_text(each)) is not None:
            return special
        text = _spaced(each.text) + "".join([parts(child) + _spaced(child.tail) for child in each])
        return f" {text} " if each.tag in _BLOCKS else text

    return " ".join(parts(element).split())


def _code_parts(element: HtmlElement) -> list[str]:
    parts = [element.text or ""]
    for child in element:
        text = "".join(_code_parts(child))
        ends_line = child.tag in ("br", "div") and "\n" not in text[-1:] + (child.tail or "")[:1]
        parts += [text, "\n" * ends_line, child.tail or ""]
    return parts


def _data_rows(table: HtmlElement) -> list[HtmlElement]:
    """The rows that have text, or none if the table only arranges the page."""
    rows = table.xpath("./tr | ./thead/tr | ./tbody/tr | ./tfoot/tr")
    cells = [cell for row in rows for cell in row.xpath(_CELLS)]
    outside_cells = len("".join(table.text_content().split())) - sum(
        len("".join(each.text_content().split())) for each in cells + table.findall("caption")
    )
    rows = [row for row in rows if row.text_content().strip() and row.xpath(_CELLS)]
    arranges = (
        table.get("role") == "presentation"
        or table.xpath(".//table | .//td//*[self::h1 or self::h2 or self::h3]")
        or (table.find(".//pre") is not None and table.find(".//th") is None)
        or len(rows) < 2
        or all(len(row.xpath("./*[normalize-space()]")) < 2 for row in rows)
    )
    return [] if arranges or outside_cells else rows


def _grid(rows: list[HtmlElement]) -> list[list[str]]:
    """A cell that spans rows is repeated in each, so that a row makes sense alone."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for i, row in enumerate(rows):
        column = 0
        for cell in row.xpath(_CELLS):
            while column in grid[i]:
                column += 1
            text = _one_line(cell)
            for n, spanned in enumerate(grid[i : i + min(_number(cell, "rowspan"), _MAX_SPAN)]):
                spanned[column] = text if n == 0 or len(text) < 100 else ""
            column += min(_number(cell, "colspan"), _MAX_SPAN)
    return [[cells.get(column, "") for column in range(max(cells) + 1)] for cells in grid]


def _number(element: HtmlElement, attribute: str) -> int:
    digits = re.match(r"[1-9]\d{0,8}", element.get(attribute, ""))
    return int(digits[0]) if digits else 1
