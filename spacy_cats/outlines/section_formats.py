"""An outline as a Markdown list, and a text with its outline's headings put in."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..files.reading import LINE_END
from ..text.corrections import corrections
from ..text.layout import layout_of
from ..text.marks import item_marker
from ..text.times import clock
from .sections import Section, walk

_INLINE = re.compile(r"[\\`*\[\]<|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#(?=#*$)")
_LINE_START = re.compile(r"(?m)^(?:[#>=+-]|\d+[.)](?!\S))")
_PARAGRAPH = 1000  # characters, above which a paragraph is split


def to_outline(sections: Sequence[Section]) -> str:
    return "".join(f"{'  ' * (each.level - 1)}- {_label(each)}\n" for each in walk(sections))


def to_markdown(doc: Doc, sections: Sequence[Section]) -> str:
    """Markdown stays as it is. Other text is escaped, and gets paragraphs and speakers' names."""
    layout = layout_of(doc)
    text, is_markdown, own = layout.text, layout.is_marked_up, deque(layout.headings())
    put: dict[int, list[str]] = defaultdict(list)  # the headings to put at each character
    resume: dict[int, int] = {}  # where the text goes on after a heading of its own
    own_start = own_end = front = layout.front_matter_end
    # New headings take their number of marks from the last stated one, or else from the first.
    depth, marks = 1, next(filter(None, (each.span.level for each in own)), 1)
    dropped = []  # headings whose cut a person has removed
    for section in walk(sections):
        start = max(section.start_char, front)
        if section.stated:
            while own[0].span.end_char <= section.start_char:
                dropped.append(own.popleft())
            span, title, level = own.popleft()
            start = own_start = span.start_char
            resume[start] = own_end = span.end_char
            if span.level and (title, level) == (section.title, section.level):
                depth, marks = section.level, span.level
                put[start].append(text[start:own_end])
                continue
        elif start < own_end:
            start = own_start
        n_marks = min(max(section.level - depth + marks, 1), 6)
        put[start].append(f"{'#' * n_marks} {_label(section)}")
    for span, title, _ in (*dropped, *own) if corrections(doc) else ():
        if span.level:
            put[span.start_char].append(f"**{_escape(title)}**")
            resume[span.start_char] = span.end_char
    turns = {turn.start_char: turn.label for turn in layout.cues.turns}
    breaks = {*put, *turns, 0, len(text)}
    if not is_markdown:
        breaks |= _paragraph_starts(doc, breaks)
    blocks: list[str] = []
    speaker = ""
    for start, end in pairwise(sorted(breaks)):
        blocks += put.get(start, ())
        body = LINE_END.sub("\n", text[resume.get(start, start) : end])
        speaker = turns.get(start, speaker)
        name = f"**{_escape(speaker)}:** " if speaker and (start in turns or start in put) else ""
        blocks.append(body.strip("\n").rstrip() if is_markdown else name + _as_prose(body))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _label(section: Section) -> str:
    time = "" if section.start is None else f"{clock(section.start)} "
    return time + _escape(section.title)


def _escape(text: str) -> str:
    text = _INLINE.sub(r"\\\g<0>", text)
    return _LINE_START.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text)


def _as_prose(text: str) -> str:
    """Escaped, but for the marks of lists, and with no indent that would make it code."""
    lines = []
    for line in map(str.strip, text.strip().split("\n")):
        marker = item_marker(line)
        is_item = re.match(r"\w", line[len(marker) :]) and not marker.startswith("[")  # or a link
        mark = len(marker) if is_item else 0
        lines.append(line[:mark] + _escape(line[mark:]))
    return "\n".join(lines)


def _paragraph_starts(doc: Doc, breaks: set[int]) -> set[int]:
    """Splits long paragraphs at the best-scoring sentences, away from their ends."""
    sentences = groups.scored_sentences(doc)
    starts = np.array([sentence.start_char for sentence in sentences])
    scores = np.array(sentences.attrs["scores"])
    # An overlong sentence is scored in pieces. Only text without sentences may break at those.
    whole = np.array([not sentence[0].text[0].islower() for sentence in sentences], dtype=bool)
    if 2 * whole.sum() > len(whole):
        starts, scores = starts[whole], scores[whole]
    blank_lines = (gap.end() for gap in re.finditer(r"\n[ \t\r]*\n", layout_of(doc).text))
    todo, found = list(pairwise(sorted({*breaks, *blank_lines}))), set()
    while todo:
        start, end = todo.pop()
        margin = (end - start) // 4
        low, high = np.searchsorted(starts, [start + margin, end - margin])
        if end - start > _PARAGRAPH and low < high:
            cut = int(starts[low + scores[low:high].argmax()])
            found.add(cut)
            todo += [(start, cut), (cut, end)]
    return found
