"""The headings, code and tables of AsciiDoc."""

import re

from ... import groups
from ...text.markdown import TABLE_HEADER
from ..draft import Draft
from .lines import Lines

_HEADING = re.compile(r"(={1,6}|#{1,6})[ \t]+(\S.{0,300}?)(?: \1)?")
_UNDERLINES = "=-~^+"  # the older way to write the first five levels
_FENCE = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```[\w+-]*|[|,:]={3,}")
# What stands above a block without a blank line: its anchor, style, settings and comments.
_PREFIX = re.compile(r"\[.*\]|//.*|:[\w!-]+:.*|(?:ifn?def|endif|include)::.*")
_ATTRIBUTE = re.compile(r"^:([\w-]+): +(.*\S)", re.MULTILINE)
_INLINE = re.compile(
    r"\[\[[^\]]*\]\]|(?:image|icon|footnote):\S*?\[[^\]]*\]|(?:https?|link|xref):\S*?\[([^\]]+)\]"
    r"|<<[^,>]*, *([^>]+)>>|`\+?([^`]+?)\+?`|(?<!\w)(?:\*\*?([^*]+)\*\*?|__?([^_]+)__?)(?!\w)"
)


def read(text: str) -> Draft:
    lines, names = Lines(text), dict(_ATTRIBUTE.findall(text))
    last_use = {lines[i]: i for i in range(len(lines)) if _FENCE.fullmatch(lines[i])}
    i = start = 0  # `start` is where the block began, with its prefix; -1 inside a paragraph
    while i < len(lines):
        line, fence = lines[i], "```" if lines[i].startswith("```") else lines[i]
        if start >= 0 and (heading := _heading(lines, i)):
            level, title, size = heading
            i = start = lines.add_heading(level, _plain(title, names), start, i + size)
        elif _FENCE.fullmatch(line) and last_use.get(fence, 0) > i:
            stop = lines.find(i + 1, fence.__eq__) + 1
            is_table = line.endswith("=")
            if is_table and _has_header(lines, i):
                lines.add(TABLE_HEADER, i, i + 2)
            i = start = lines.add(groups.TABLE if is_table else groups.CODE, i, stop)
        else:
            i += 1
            if not line or (start >= 0 and _PREFIX.fullmatch(line) and line[0] != "["):
                start = i
            elif not _PREFIX.fullmatch(line):
                start = -1
    return lines.finish()


def _heading(lines: Lines, i: int) -> tuple[int, str, int] | None:
    """Its level, title and number of lines."""
    line, below = lines[i], lines[i + 1]
    if marked := _HEADING.fullmatch(line):
        return len(marked[1]), marked[2], 1
    is_rule = len(below) > 1 and below[0] in _UNDERLINES and below == below[0] * len(below)
    if is_rule and line[:1].isalnum() and abs(len(line) - len(below)) < 2 and len(line) < 300:
        return _UNDERLINES.index(below[0]) + 1, line, 2
    return None


def _has_header(lines: Lines, fence: int) -> bool:
    options = f"{lines[fence - 2]} {lines[fence - 1]}"
    if said := re.search(r"\[.*?\b(no)?header\b", options[:500]):
        return not said[1] and lines[fence + 1].count("|") > 1
    return bool(lines[fence + 1]) and not lines[fence + 2]


def _plain(title: str, names: dict[str, str]) -> str:
    title = re.sub(r"\{([\w-]+)\}", lambda name: names.get(name[1], name[0])[:100], title)
    return " ".join(_INLINE.sub(lambda found: "".join(found.groups("")), title[:600]).split())
