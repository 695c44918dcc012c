"""The headings and the title that a text has, whether markup states them or they were found."""

import re
from collections import Counter
from typing import NamedTuple

import regex

from ..groups import Part
from .heading_styles import BARE, CAPITALS, PLAIN, STATED, Style

# Parts that follow a document's body, and so stand beside its main sections, not under the last.
_BACK_MATTER = re.compile(
    r"(?i:addend(?:um|a)|afterword|annex(?:es)?|appendi(?:x|ces)|attachments?|bibliography|colophon"
    r"|acknowledge?ments?|endnotes|epilogue|errata|exhibits?|glossary|index|postscript|references"
    r"|schedules?|works cited|further reading|about the authors?|authors?'?s?'? address(?:es)?)"
    r"(?: (?:\d+|[A-Z]{1,4}))?(?:\.?$|[.:] | [-–—] )"
)
# A first line that stands alone, and is no sentence, item or greeting.
_TITLE_LINE = regex.compile(r"\s*(\p{Lu}[^\r\n]{0,250}[\w)?])[ \t]*\r?\n[ \t\r]*\n")


class Heading(NamedTuple):
    span: Part  # with its markup or underline
    title: str  # as it reads, on one line
    depth: int  # 1, and one more for each heading that it stands under


def nested(stated: list[Heading], plain: list[tuple[Part, str, Style]]) -> list[Heading]:
    """All headings in order. Those in plain text nest by their numbering or style."""
    styled = [(span, title, Style((STATED, level))) for span, title, level in stated] + plain
    styled.sort(key=lambda each: each[0].start)
    is_back = [style in (PLAIN, CAPITALS) and _BACK_MATTER.match(t) for _, t, style in styled]
    body = {i: style for i, (*_, style) in enumerate(styled) if not is_back[i]}
    uses, last_use = Counter(body.values()), {style: i for i, style in body.items()}
    found: list[Heading] = []
    above: list[Style] = []
    for i, (span, title, style) in enumerate(styled):
        if is_back[i]:
            # The main sections are the highest that recur. Until their last, the body goes on.
            ranked = [each for each in above if STATED < each.rank[0] < BARE] or [style]
            main = next((each for each in ranked if uses[each] > 1), ranked[0])
            style = main if last_use.get(main, -1) < i else style
        if style in above:
            del above[above.index(style) :]
        above = [*(each for each in above if each.rank <= style.rank), style]
        found.append(Heading(span, title, len(above)))
    return found


def title_in_text(text: str, found: list[Heading]) -> str | None:
    """A text's only top heading, or a first line that stands as a title does."""
    tops = [each for each in found if each.depth == 1]
    opening = tops and not text[: tops[0].span.start_char].strip()
    if opening and len(tops) == 1:
        return tops[0].title
    line = _TITLE_LINE.match(text)
    if line and not (opening and len(line[1]) < 2 * len(tops[1].title)):
        return " ".join(line[1].split())
    return None
