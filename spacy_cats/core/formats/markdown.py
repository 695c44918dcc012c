"""The blocks of a Markdown text, with their places in the source."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from .. import groups
from .files import LINE_END

PARAGRAPH, ITEM, TABLE_HEADER = "PARAGRAPH", "ITEM", "TABLE_HEADER"
_VERBATIM = {
    "fence": groups.CODE,
    "code_block": groups.CODE,
    "front_matter": groups.CODE,
    "table_open": groups.TABLE,
}


class Block(NamedTuple):
    label: str
    start_char: int
    end_char: int
    content: str  # a heading's or a paragraph's inline markup


@cache
def _parser(inline: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
    return parser if inline else parser.disable("inline")


def blocks(text: str) -> Iterator[Block]:
    lines = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
    # Front matter counts only on the first line, so leading blank lines go first.
    skipped = len(LINE_END.findall(text, 0, len(text) - len(text.lstrip())))
    tokens = _parser(inline=False).parse(text[lines[skipped] :])
    for i, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = (lines[line + skipped] for line in token.map)
        if token.type in _VERBATIM:
            yield Block(_VERBATIM[token.type], start, end, "")
        elif token.type == "heading_open" and token.level == 0:
            yield Block(token.tag.upper(), start, end, tokens[i + 1].content)
        elif token.type == "paragraph_open":
            yield Block(PARAGRAPH, start, end, tokens[i + 1].content)


def plain_text(markup: str) -> str:
    """Inline Markdown as it reads, on one line."""
    children = _parser(inline=True).parseInline(markup)[0].children or []
    parts = (
        " " if child.type.endswith("break") else child.content
        for child in children
        if child.type not in ("image", "html_inline")
    )
    return " ".join("".join(parts).split())


def heading_text(source: str) -> str:
    """What a heading says, from its line or lines."""
    return plain_text(next((block.content for block in blocks(source)), source))
