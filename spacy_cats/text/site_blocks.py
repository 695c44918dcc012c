"""Teaches the Markdown parser what sites add: maths, MDX, template tags and HTML."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

# How a block opens, what ends it, and the token that stands for it.
_MATHS = [
    (r"\$\$(?![^$]*\$\$.*\w)", r"\$\$", "fence"),
    (r"\\\[\s*$", r"\\\]", "fence"),
    (r"\\begin\{([a-z]+\*?)\}", r"\\end\{%s\}", "fence"),
]
_MARKUP = [
    (r"import\s+(?:['\"]|\{[^}]*$|.*\bfrom\s+['\"])", r"^\s*$", "fence"),
    (r"export\s+(?:const \w+ ?=|function \w+\(|default \w+[(;])", r"^\s*$", "fence"),
    (r"\{/\*", r"\*/\}", "html_block"),
    (r"\{(?:%-?|\{<) ?highlight\b", r"(?:end|/)highlight", "fence"),
    (r"<(pre|script|style)\b", r"</%s>", "fence"),
    (r"<table\b", r"</table>", "table_open"),
    (r"(?:<(?:div|center|a|p)\b[^<>]*>\s*)*<(h[1-6])\b[^<>]*>", r"</%s>", "heading_open"),
]
_TAGS_ONLY = re.compile(r"(?:</?[A-Za-z][\w.-]*(?:\s[^<>]*|/)?>\s*)+$|<summary\b.*</summary>\s*$")
_MAX_LEVEL, _MAX_HEADING_LINES = 90, 8


def site_blocks_plugin(parser: MarkdownIt) -> None:
    first = parser.block.ruler.get_all_rules()[0]
    parser.block.ruler.before(first, "too_deep", _too_deep)
    parser.block.ruler.before(first, "site_block", _site_block, {"alt": ["paragraph"]})


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Passes over one line. At its own limit, the parser would pass over the rest of the text."""
    if state.level > _MAX_LEVEL:
        state.line = start + 1
    return state.level > _MAX_LEVEL


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _site_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    in_html = line.startswith("<") and state.env.get("html_end") == start
    if not line.startswith(tuple("$\\{<ie")) or (state.is_code_block(start) and not in_html):
        return False
    for opening, closing, kind in _MATHS if silent else _MATHS + _MARKUP:
        if opened := re.match(opening, line):
            closing %= tuple(map(re.escape, opened.groups()))
            limit = min(end, start + _MAX_HEADING_LINES) if kind == "heading_open" else end
            if stop := _stop(state, start, limit, closing, line[opened.end() :]):
                return silent or _push(state, kind, start, stop, opened)
    # CommonMark lets a tag hide the lines after it, but sites read those as Markdown.
    tags = None if silent else _TAGS_ONLY.match(line)
    return tags is not None and _push(state, "html_block", start, start + 1, tags)


def _stop(state: StateBlock, start: int, end: int, closing: str, rest: str) -> int | None:
    """The line after the block. An end that was not found is not searched for again."""
    if rest and re.search(closing, rest):
        return start + 1
    if state.env.get(f"no {closing} before {end}"):
        return None
    for number in range(start + 1, end):
        line = _line(state, number)
        if re.search(closing, line):
            return number + 1
        if closing == r"\$\$" and re.match(r"#{1,6} ", line) and state.isEmpty(number - 1):
            return None  # a stray $$ must not swallow the sections after it
    state.env[f"no {closing} before {end}"] = True
    return None


def _push(state: StateBlock, kind: str, start: int, stop: int, opened: re.Match[str]) -> bool:
    heading = kind == "heading_open"
    state.push(kind, opened[1] if heading else "", 0).map = [start, stop]
    if heading:
        source = " ".join(_line(state, number) for number in range(start, stop))
        state.push("inline", "", 0).content = source[opened.end() :].split(f"</{opened[1]}>")[0]
    state.line = state.env["html_end"] = stop
    return True
