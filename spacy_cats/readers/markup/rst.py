"""The headings, code and tables of reStructuredText."""

import re

from ... import groups
from ...text.markdown import TABLE_HEADER
from ..draft import Draft
from .lines import Lines

_RULE = re.compile(r"([!-/:-@\[-`{-~])\1*")
_CODE = re.compile(r"\s*\.\. +(?:code|code-block|sourcecode|math|doctest|testcode|raw)::")
_TABLE = re.compile(r"\s*\.\. +(?:csv-|list-)?table::")
_GRID, _COLUMNS = re.compile(r"\s*\+-[-+]+\+"), re.compile(r"\s*=+(?: +=+)+")
_SUBSTITUTION = re.compile(r"^\.\. \|([^|\n]+)\| +replace:: +(.*\S)", re.MULTILINE)
_INLINE = re.compile(
    r"``(.+?)``|(?::[\w:-]{1,30}:)?`~?([^`]+?)(?: ?<[^<>`]*>)?`_{0,2}"
    r"|(?<!\w)\*\*?(?=\S)([^*]+)\*\*?|\\ |\\(.)"
)
_MAX_TITLE = 300


def read(text: str) -> Draft:
    lines, names = Lines(text), dict(_SUBSTITUTION.findall(text))
    styles: list[str] = []  # a level is a style's place in the order of their first uses
    i = block_end = 0
    while i < len(lines):
        opens = i == block_end or not lines[i - 1] or lines[i - 1].startswith((" ", "\t", ".. "))
        if opens and (size := _title_lines(lines, i)):
            if (style := lines[i + size - 1][0] * size) not in styles:
                styles.append(style)
            title = _plain(lines[i + size - 2], names)
            i = block_end = lines.add_heading(styles.index(style) + 1, title, i, i + size)
        else:
            i = _add_block(lines, i)
    return lines.finish()


def _title_lines(lines: Lines, i: int) -> int:
    """3 for a title between two rules, 2 for one above a rule, and else 0."""
    first, second = lines[i], lines[i + 1]
    if _RULE.fullmatch(first):
        has_title = 0 < len(second) < _MAX_TITLE and not _RULE.fullmatch(second)
        return 3 if has_title and lines[i + 2] == first else 0
    if not first[:1].strip() or first.startswith(".. ") or len(first) > _MAX_TITLE:
        return 0
    return 2 if _RULE.fullmatch(second) and len(second) >= min(len(first), 4) else 0


def _add_block(lines: Lines, i: int) -> int:
    """Adds the code or table that starts at this line, if any, and returns the next line."""
    line = lines[i]
    if _CODE.match(line) or _TABLE.match(line):
        label = groups.CODE if _CODE.match(line) else groups.TABLE
        return lines.add(label, i, _indented_end(lines, i + 1, _indent(line)))
    if line.endswith("::") and not line.lstrip().startswith("..") and not lines[i + 1]:
        start = lines.find(i + 1, bool)
        if _indent(lines[start]) > (margin := len(re.split(r"[^\s*+-]", line.expandtabs())[0])):
            return lines.add(groups.CODE, start, _indented_end(lines, start, margin))
    elif line.lstrip().startswith(">>> "):
        return lines.add(groups.CODE, i, lines.find(i, lambda each: not each))
    elif _GRID.fullmatch(line) or _COLUMNS.fullmatch(line):
        return _add_table(lines, i)
    return i + 1


def _add_table(lines: Lines, start: int) -> int:
    stop = lines.find(start, lambda each: not each)
    # The rows of a table of plain columns may have blank lines between them.
    while _COLUMNS.fullmatch(lines[start]) and not _COLUMNS.fullmatch(lines[stop - 1]):
        after = lines.find(stop + 1, lambda each: not each)
        if "  " not in lines[stop + 1]:
            break
        stop = after
    rules = (i for i in range(start + 1, stop - 1) if re.fullmatch(r"\s*\+?=[=+ ]+", lines[i]))
    if rule := next(rules, None):
        lines.add(TABLE_HEADER, start, rule + 1)
    return lines.add(groups.TABLE, start, stop)


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def _indented_end(lines: Lines, start: int, margin: int) -> int:
    return lines.find(start, lambda line: line and _indent(line) <= margin)


def _plain(title: str, names: dict[str, str]) -> str:
    title = re.sub(
        r"\|([^|]+)\|_{0,2}", lambda name: names.get(name[1], name[0])[:_MAX_TITLE], title
    )
    return " ".join(_INLINE.sub(lambda found: "".join(found.groups("")), title).split())
