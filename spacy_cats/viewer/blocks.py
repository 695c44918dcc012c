"""HTML for blocks of code and tables, from their Markdown."""

import re
from html import escape
from textwrap import dedent

from ..files.reading import LINE_END
from ..text.marks import TABLE_RULE
from .inline import Inline

_FENCED = re.compile(r"(?s) *(```+|~~~+)[^\n]*\n(.*?)(?:\n *\1[`~]*)?")
_ROW = re.compile(r"[ \t>]*\|?([^\r\n]+)")
_CELL = re.compile(r"((?:\\.|[^|\\]|\\$)*)(?:\||$)")


def code(text: str, start: int, end: int) -> str:
    """The code without its fences, and with the indent of its first line."""
    while start and text[start - 1] in " \t":
        start -= 1
    source = LINE_END.sub("\n", text[start:end]).rstrip()
    fenced = _FENCED.fullmatch(source)
    return f'<pre tabindex="0">{escape(dedent(fenced[2] if fenced else source))}</pre>'


def table(inline: Inline, start: int, end: int) -> str:
    rows = [row for row in _ROW.finditer(inline.text, start, end) if row[1].strip()]
    has_header = len(rows) > 1 and bool(TABLE_RULE.fullmatch(rows[1][1]))
    if has_header:
        del rows[1]
    html = []
    for i, row in enumerate(rows):
        tag = "th" if has_header and not i else "td"
        cells = _CELL.finditer(inline.text, row.start(1), row.start(1) + len(row[1].rstrip()))
        contents = (inline.html(*cell.span(1)).replace("\\|", "|") for cell in cells if cell[0])
        html.append("<tr>" + "".join(f"<{tag}>{each}</{tag}>" for each in contents) + "</tr>")
    return f'<div class="table" tabindex="0"><table>{"".join(html)}</table></div>'
