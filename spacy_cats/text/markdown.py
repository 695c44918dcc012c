"""The blocks of a Markdown text, with their places in the source."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .. import groups
from ..files.reading import LINE_END
from .front_matter import front_matter
from .site_blocks import site_blocks_plugin

PARAGRAPH, ITEM, TABLE_HEADER = "PARAGRAPH", "ITEM", "TABLE_HEADER"
_LABELS = {
    "fence": groups.CODE,
    "code_block": groups.CODE,
    "table_open": groups.TABLE,
    "list_item_open": ITEM,
}
_STYLES = "b big center em font hr i small span strong u wbr".split()  # tags, even if left open
# {#id}, {: .class}, {/* id */}, {-}, and a link to the heading itself.
_ANCHOR = re.compile(r"(?:\\?\{(?::? ?[#.][\w-][^{}]*|/\*[^{}]*\*/|-)\}|\[[#¶§🔗]\]\([^()]*\))$")


class Block(NamedTuple):
    label: str
    start_char: int
    end_char: int
    content: str = ""  # a heading's or a paragraph's inline markup


@cache
def _block_parser(mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
    parser.use(admon_plugin).use(site_blocks_plugin)
    return parser.disable("code") if mdx else parser


@cache
def _inline_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)


def blocks(text: str, *, mdx: bool = False) -> Iterator[Block]:
    """In order of their starts. In MDX, indenting a text does not make it code."""
    body = front_matter(text).end_char
    if body:
        yield Block(groups.CODE, 0, body)
    lines = [body, *(end.end() for end in LINE_END.finditer(text, body)), len(text)]
    tokens = _block_parser(mdx).parse(text[body:])
    for i, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = (lines[line] for line in token.map)
        if token.type in _LABELS:
            yield Block(_LABELS[token.type], start, end)
        elif token.type == "thead_open":
            yield Block(TABLE_HEADER, start, lines[token.map[1] + 1])
        elif token.type == "heading_open" and token.level == 0:
            yield Block(token.tag.upper(), start, end, tokens[i + 1].content)
        elif token.type == "paragraph_open":
            yield Block(PARAGRAPH, start, end, tokens[i + 1].content)


def plain_text(markup: str) -> str:
    """Inline Markdown as it reads, on one line."""
    parts = []
    for child in _inline_parser().parseInline(markup)[0].children or []:
        if child.type.endswith("break"):
            parts.append(" ")
        elif child.type == "math_inline":
            parts.append(f"${child.content}$")
        elif child.type == "html_inline":
            parts.append(_tag_text(child.content, markup))
        elif child.type != "image":
            parts.append(child.content)
    return " ".join("".join(parts).split())


def _tag_text(source: str, markup: str) -> str:
    """The <T> of Vec<T> is text, as is a <file name>, or a <table> that is only spoken of."""
    if re.match(r"(?i)<br\b(?!-)", source):
        return " "
    bare = re.fullmatch(r"<([\w-]+)[\w\s-]*>", source)
    if bare and bare[1] not in _STYLES and f"</{bare[1].lower()}>" not in markup.lower():
        return source
    return "^" if source == "<sup>" and re.search(r"\d<sup>\d", markup) else ""


def heading_text(source: str) -> str:
    """What a heading says, from its line or lines."""
    markup = next((block.content for block in blocks(source)), source)
    return plain_text(_ANCHOR.sub("", markup))
