"""HTML for any stretch of running text, with its EDUs and connectives marked."""

import re
from bisect import bisect_left, bisect_right
from html import escape
from itertools import groupby, pairwise, starmap

import numpy as np

from .. import groups
from ..text.words import Words

# What a character is. Where two apply, the later one counts.
_PLAIN, _EMPHASIS, _STRONG, _CONNECTIVE, _TARGET, _WRAP, _BREAK, _CODE, _MARKUP = range(9)
_ELEMENTS = {
    _PLAIN: "{}",
    _EMPHASIS: "<em>{}</em>",
    _STRONG: "<strong>{}</strong>",
    _CONNECTIVE: "<mark>{}</mark>",
    _TARGET: '<span class="target">{}</span>',
    _WRAP: '<span class="wrap">{}</span>',
    _BREAK: '<span class="break">{}</span>',
    _CODE: "<code>{}</code>",
    _MARKUP: "<span hidden>{}</span>",
}
_MARKDOWN = re.compile(
    r"(?<![`\\])(?P<ticks>`{1,2})(?P<code>[^`\n]+(?:\n[^`\n]+)?)(?P=ticks)(?!`)"
    r"|(?<![\w*])\*\*(?P<strong>\w[^*`\n]*)(?<!\s)\*\*"
    r"|(?<![\w*\\])\*(?P<emphasis>\w[^*`\n]*)(?<!\s)\*(?![\w*])"
    r"|(?<=\])(?P<target>\([^()\s]+\))"
)
_KINDS = {"code": _CODE, "strong": _STRONG, "emphasis": _EMPHASIS, "target": _TARGET}


class Inline:
    """Every character stays in the page, so that the download's prose can be made from it."""

    def __init__(self, words: Words) -> None:
        doc, layout, self.text = words.doc, words.layout, words.layout.text
        self._kinds = kinds = np.full(len(self.text) + 1, _PLAIN, dtype=np.uint8)
        for span in doc.spans.get(groups.CONNECTIVES, ()):
            kinds[span.start_char : span.end_char] = _CONNECTIVE
        opens_line = layout.line_starts(words)
        for i in np.flatnonzero(words.line_ends):
            kinds[words.end_chars[i - 1] : words.start_chars[i]] = (
                _BREAK if opens_line[i] else _WRAP
            )
        if layout.is_marked_up:
            self._mark_markdown()
        edus = [span.start_char for span in doc.spans.get(groups.EDUS, ()) if span.start]
        self._edus = {i for i in edus if kinds[i] != _CODE and kinds[i - 1] != _CODE}
        for block in layout.blocks:
            self._edus.difference_update(range(block.start_char, block.end_char))
        self._units = [0, *edus] if groups.RELATIONS in doc.spans else []
        changes = np.flatnonzero(np.diff(kinds)) + 1
        self._edges = sorted({*self._edus, *self._units, *changes.tolist()})

    def _mark_markdown(self) -> None:
        for match in _MARKDOWN.finditer(self.text):
            name = str(match.lastgroup)
            start, end = match.span(name)
            self._kinds[match.start() : start] = self._kinds[end : match.end()] = _MARKUP
            inside = self._kinds[start:end]
            np.maximum(inside, _KINDS[name], out=inside)

    def html(self, start: int, end: int) -> str:
        """The text between two character offsets."""
        edges = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
        parts = groupby(pairwise([start, *edges, end]), lambda ab: bisect_right(self._units, ab[0]))
        runs = (list(run) for _, run in parts)
        return "".join(self.unit(run[0][0], "".join(starmap(self._part, run))) for run in runs)

    def unit(self, start: int, html: str) -> str:
        """If the Doc has a tree, ties this HTML to the EDU that holds the character `start`."""
        number = bisect_right(self._units, start) - 1
        return f'<span data-edu="{number}">{html}</span>' if self._units else html

    def _part(self, start: int, end: int) -> str:
        html = _ELEMENTS[int(self._kinds[start])].format(escape(self.text[start:end], quote=False))
        return '<i class="edu"></i>' * (start in self._edus) + html
