"""How a heading in plain text is set, which tells what it stands under."""

import re
from typing import NamedTuple

from .marks import section_depth

RULE = re.compile(r"([^\w\s]|_)\1{2,}")
_FRAMED = re.compile(r"(([^\w\s\"'.]|_)\2+) *(\S.*?) *\2{2,}")  # as in *** Loading ***
_HASHES = re.compile(r"(#{1,6}|={2,6}) +(.+?)(?: +\1)?")
_DIVISIONS = ("volume", "book", "part", "chapter", "article", "section")
_DIVISION = re.compile(
    rf"((?i:{'|'.join(_DIVISIONS)}|appendix|annex|lesson|unit)) (?:\d+|[A-Z]+|[A-Z]\w+$)\b"
)
_LETTER = re.compile(r"\(?(?:([IVX]+)|([A-Z])|[a-z]|[ivx]+)[.)] ")
# A heading never stands under one of a later rank. Within a rank, the first style seen leads.
STATED, DIVIDED, RULED, NUMBERED, LETTERED, BARE = range(6)


class Style(NamedTuple):
    rank: tuple[int, int]
    mark: str = ""


CAPITALS, PLAIN = Style((NUMBERED, 0), "capitals"), Style((BARE, 0))


def title_and_style(text: str) -> tuple[str, Style]:
    lines = [line.strip() for line in text.strip().splitlines()]
    rules = "".join(line[0] for line in lines if RULE.fullmatch(line))
    title = " ".join(word for line in lines if not RULE.fullmatch(line) for word in line.split())
    depth = section_depth(title)
    if hashes := _HASHES.fullmatch(title):
        return hashes[2], Style((RULED, len(hashes[1])))
    if framed := _FRAMED.fullmatch(title):
        return framed[3], Style((NUMBERED, 0), framed[1])
    if rules:
        return title, Style((RULED, max(depth - 1, 0)), rules)
    if division := _DIVISION.match(title):
        name = division[1].lower()
        return title, Style((DIVIDED, _DIVISIONS.index(name if name in _DIVISIONS else "chapter")))
    if depth:
        return title, Style((NUMBERED, depth - 1))
    if letter := _LETTER.match(title):
        rank = NUMBERED if letter.lastindex else LETTERED
        return title, Style((rank, 0), f"letter {letter.lastindex}")
    if title.isupper() and len(title) > 4:  # a shorter one is likelier an acronym
        return title, CAPITALS
    return title, PLAIN
