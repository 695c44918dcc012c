"""Finds Markdown's and e-mail's markup, which is in a Doc's text but is not what the text says.

Any text may have some, so this takes only what could hardly be anything else.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .. import groups
from .front_matter import front_matter

Range = tuple[int, int]

_FENCE = re.compile(r"^[ \t>]*+(?P<fence>```+|~~~+) *(?P<language>[^`~\n]*)$", re.MULTILINE)
_HASHES = re.compile("#+ ")
_ROW, _BAR = re.compile(r"^ *\|.*\| *$", re.MULTILINE), re.compile(r"(?<!\\)\|")
_TAG = (
    "a|abbr|b|blockquote|center|code|details|div|em|h[1-6]|i|kbd|li|ol|p|picture|span|strong|sub"
    "|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)
_TARGET = r"\((?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?:\s+\"[^\"\n]*\")?\)"
_INNER = r"\[[^\[\]\n]*\]"
_ON = r"(?!\n[ \t>]*\n)"  # the paragraph goes on


def _emphasis(mark: str) -> tuple[str, str]:
    marks, sign = re.escape(mark), mark[0]
    text = rf"(?P<text>[^\s{sign}.](?:{_ON}(?!{marks})(?s:.)){{0,500}}?)"
    return mark, rf"{marks}(?<![\w{sign}\\/]{marks}){text}(?<![\s\\]){marks}(?![\w{sign}])"


# A sign without which the pattern need not be tried, and the pattern. What that matches is
# markup, but for its group "text".
_CODE = [("`", r"(?<![`\\])(`+)(?P<text>[^`\s](?:[^`\n]{0,200}?[^`\s])?)\1(?!`)")]
_LINKS = [
    ("![", rf"!\[[^\[\]]{{0,500}}\](?:{_TARGET}|\[[^\[\]\n]*\])"),
    ("](", rf"\[(?<![\w\]]\[)(?P<text>(?:{_ON}[^\[\]]|{_INNER}){{0,500}})\]{_TARGET}"),
    (
        "][",
        rf"\[(?<![\w\]]\[)(?P<text>(?:{_ON}[^\[\]]|{_INNER}){{1,500}})\]\[(?!\d+\])[^\[\]\n]*\]",
    ),
    ("<http", r"<(?P<text>https?://[^\s<>]+)>"),
]
_OTHERS = [
    ("<!--", r"<!--(?s:(?!<!--).)*?-->"),
    ("<", rf"<[a-z]\w*\s+[\w-]+=[\"'][^<>]*>|</(?:{_TAG})>|<[bh]r ?/?>"),
    ("</", rf"<({_TAG})>(?=(?s:.){{0,2000}}?</\1>)"),
    ("]:", r"^ *\[[^\[\]^\n]+\]: *\n? *(?=\S*[/#]|\S*\.[a-z])\S+(?: +\".*\")? *$"),
    ("# ", r"^(?<![^\n]\n)#{1,6} (?P<text>.*?)(?: #+| \{#[\w-]+\})? *$"),
    (">", r"^[ \t]*+(?:>[ \t]*)++(?!=|\.?\d)"),  # a wrapped "p > 0.05" is no quotation
    (">", r"^> ?(?=\d.*\n>)|^(?<![^\n]\n)> (?=\d)"),
    ("", r"^[ \t>]*+(?=[|: ]*+(?:[-=*_~^+#] ?){3})[-=*_~^+#|: ]++$"),
    ("\\", r"\\(?<![\w:\\]\\)(?P<text>[*_#>\[\]|])"),
    *map(_emphasis, ["***", "**", "*", "_", "~~"]),
]


class Markup(NamedTuple):
    hidden: np.ndarray  # whether each character is markup
    wholes: list[Range]  # of characters: code and links, inside which no unit ends
    bars: list[int]  # between the cells of tables


def have_signs(words: list[str]) -> list[bool]:
    """A text has markup only if this holds of one of its words."""
    return [bool(re.search(r"[*_#<>\[|~`\\=^+]|---", word)) for word in words]


def find_markup(original: str, stated: Sequence[groups.Part]) -> Markup:
    text = original.replace("\r\n\r\n", "  \n\n").replace("\r\n", " \n")
    hidden = np.zeros(len(text), dtype=bool)

    def hide(patterns: list[tuple[str, str]]) -> list[Range]:
        found = [m for sign, p in patterns if sign in text for m in re.finditer(p, text, re.M)]
        for match in found:
            start, end = match.span("text") if "text" in match.re.groupindex else (match.end(),) * 2
            hidden[match.start() : start] = hidden[end : match.end()] = True
        return [match.span() for match in found]

    hidden[: front_matter(original).end_char] = True
    blocks = []
    for opening, closing in _fences(text):
        hidden[slice(*opening)] = hidden[slice(*closing)] = True
        blocks.append((opening[0], closing[1]))
    for block in stated:
        if block.label == groups.CODE:
            blocks.append((block.start_char, block.end_char))
        elif block.level and (hashes := _HASHES.match(original, block.start_char, block.end_char)):
            hidden[slice(*hashes.span())] = True
    text = _covered(text, blocks)
    text = _covered(text, code := hide(_CODE))
    links = hide(_LINKS)
    hide(_OTHERS)
    rows = _ROW.finditer(text) if "|" in text else ()
    bars = [bar.start() for row in rows for bar in _BAR.finditer(text, *row.span())]
    hidden[bars] = True
    return Markup(hidden, blocks + code + links, bars)


def _fences(text: str) -> Iterator[tuple[Range, Range]]:
    """The first and last line of each fenced block. Tildes alone are more often an underline."""
    opening = None
    for line in _FENCE.finditer(text) if "```" in text or "~~~" in text else ():
        if opening is None:
            opening = line if line["language"] or "`" in line["fence"] else None
        elif line["fence"].startswith(opening["fence"]) and not line["language"]:
            yield opening.span(), line.span()
            opening = None


def _covered(text: str, ranges: list[Range]) -> str:
    """The text with a filler over its code, in which nothing is markup."""
    parts, at = [], 0
    for start, end in sorted(ranges):
        parts += [text[at:start], "\ufffc" * (end - max(start, at))]
        at = max(at, end)
    return "".join([*parts, text[at:]])
