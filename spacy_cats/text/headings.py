"""The headings that a text has, whether markup states them or the model found them."""

import re
from collections import Counter
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .. import groups
from . import layout
from .clauses import run_in_headings

_RULE = re.compile(r"([^\w\s]|_)\1{2,}")
_HASHES = re.compile(r"(#{1,6}|={2,6}) +(.+?)(?: +\1)?")
_DIVISIONS = ("volume", "book", "part", "chapter", "article", "section")
_DIVISION = re.compile(rf"((?i:{'|'.join(_DIVISIONS)}|appendix|annex)) (?:\d+|[A-Z]+|[A-Z]\w+$)\b")
_NUMBER = re.compile(r"(?:\d{1,3}|[A-Z](?=\.\d))((?:\.\d+)*)[.)]? ")
_LETTER = re.compile(r"\(?(?:([IVX]+)|([A-Z])|[a-z]|[ivx]+)[.)] ")
# Parts that follow a document's body, and so stand beside its main sections, not under the last.
_BACK_MATTER = re.compile(
    r"(?i:addend(?:um|a)|afterword|annex(?:es)?|appendi(?:x|ces)|attachments?|bibliography|colophon"
    r"|acknowledge?ments?|endnotes|epilogue|errata|exhibits?|glossary|index|postscript|references"
    r"|schedules?|works cited|further reading|about the authors?|authors?'?s?'? address(?:es)?)"
    r"(?: (?:\d+|[A-Z]{1,4}))?(?:\.?$|[.:] | [-–—] )"
)
# A heading never stands under one of a later rank. Within a rank, the first style seen leads.
_STATED, _DIVIDED, _RULED, _NUMBERED, _LETTERED, _BARE = range(6)


class Heading(NamedTuple):
    span: Span  # with its markup or underline
    title: str  # as it reads, on one line
    depth: int  # 1, and one more for each heading that it stands under


class _Style(NamedTuple):
    rank: tuple[int, int]
    mark: str = ""


_CAPITALS, _PLAIN = _Style((_NUMBERED, 0), "capitals"), _Style((_BARE, 0))


def found_headings(doc: Doc, spans_key: str = groups.SEGMENTS) -> list[Span]:
    """The sentences that the model took for headings. Stated headings are not among them."""
    sentences = groups.scored_sentences(doc, spans_key)
    return [sentences[i] for i in sentences.attrs.get("headings", ())]


def headings(doc: Doc, spans_key: str = groups.SEGMENTS) -> list[Heading]:
    """All headings in order. Those in plain text nest by their numbering or style."""
    styled = [(h.span, h.title, _Style((_STATED, h.level))) for h in layout.headings(doc)]
    in_text = found_headings(doc, spans_key)
    in_text += list(run_in_headings(groups.scored_sentences(doc, spans_key), in_text))
    styled += [(span, *_read_plain(span.text)) for span in in_text]
    styled.sort(key=lambda each: each[0].start)
    is_back = [style in (_PLAIN, _CAPITALS) and _BACK_MATTER.match(t) for _, t, style in styled]
    body = {i: style for i, (*_, style) in enumerate(styled) if not is_back[i]}
    uses, last_use = Counter(body.values()), {style: i for i, style in body.items()}
    found: list[Heading] = []
    above: list[_Style] = []
    for i, (span, title, style) in enumerate(styled):
        if is_back[i]:
            # The main sections are the highest that recur. Until their last, the body goes on.
            plain = [each for each in above if _STATED < each.rank[0] < _BARE] or [style]
            main = next((each for each in plain if uses[each] > 1), plain[0])
            style = main if last_use.get(main, -1) < i else style
        if style in above:
            del above[above.index(style) :]
        above = [*(each for each in above if each.rank <= style.rank), style]
        found.append(Heading(span, title, len(above)))
    return found


def _read_plain(text: str) -> tuple[str, _Style]:
    lines = [line.strip() for line in text.strip().splitlines()]
    rules = "".join(line[0] for line in lines if _RULE.fullmatch(line))
    title = " ".join(word for line in lines if not _RULE.fullmatch(line) for word in line.split())
    number = _NUMBER.match(title)
    dots = number[1].count(".") if number else 0
    if hashes := _HASHES.fullmatch(title):
        return hashes[2], _Style((_RULED, len(hashes[1])))
    if rules:
        return title, _Style((_RULED, dots), rules)
    if division := _DIVISION.match(title):
        name = division[1].lower()
        return title, _Style(
            (_DIVIDED, _DIVISIONS.index(name if name in _DIVISIONS else "chapter"))
        )
    if number:
        return title, _Style((_NUMBERED, dots))
    if letter := _LETTER.match(title):
        rank = _NUMBERED if letter.lastindex else _LETTERED
        return title, _Style((rank, 0), f"letter {letter.lastindex}")
    if title.isupper() and len(title) > 4:  # a shorter one is likelier an acronym
        return title, _CAPITALS
    return title, _PLAIN
