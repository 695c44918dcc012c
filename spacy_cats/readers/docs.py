"""Tokenizes what a reader found, and stores its layout in the Doc's span groups."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from .. import groups
from ..text.markdown import ITEM, TABLE_HEADER, Block
from ..text.words import Words
from .draft import Draft
from .speech.cues import Cue
from .tokens import tokenize


def from_draft(draft: Draft, nlp: Language) -> Doc:
    words = Words(tokenize(draft.text, nlp))
    blocks = sorted(draft.blocks, key=lambda block: (block.start_char, -block.end_char))
    headings = [block for block in blocks if block.label in groups.HEADINGS]
    # One that shares its only token with the heading before it gets no span.
    titles = [
        title
        for title, block in zip(draft.headings, headings, strict=False)
        if np.ptp(words.start_chars.searchsorted(block[1:3]))
    ]
    stated: dict[str, Any] = {"title": draft.title, "headings": titles}
    if draft.states_all_headings:
        stated["complete"] = True
    for key, labels, attrs in (
        (groups.STRUCTURE, (*groups.HEADINGS, groups.CODE, groups.TABLE), stated),
        (groups.ITEMS, (ITEM,), {}),
        (groups.TABLE_HEADERS, (TABLE_HEADER,), {}),
    ):
        _store(words, key, [block for block in blocks if block.label in labels], attrs)
    if draft.page_starts:
        bounds = pairwise([*draft.page_starts.values(), len(draft.text)])
        pages = dict(zip(draft.page_starts, bounds, strict=True))
        filled = {n: at for n, at in pages.items() if np.ptp(words.start_chars.searchsorted(at))}
        places = [Block(groups.PAGE, *at) for at in filled.values()]
        _store(words, groups.PAGES, places, {"numbers": list(filled)})
    return words.doc


def from_cues(cues: list[Cue], nlp: Language) -> Doc:
    """A new speaker starts a new line. Names and times stay out of the text."""
    parts, blocks, length = [], [], 0
    for i, cue in enumerate(cues):
        gap = "" if i == 0 else " " if cue.speaker == cues[i - 1].speaker else "\n"
        parts.append(gap + cue.text)
        length += len(parts[-1])
        blocks.append(Block(groups.CUE, length - len(cue.text), length))
    words = Words(tokenize("".join(parts), nlp))
    attrs = {
        "starts": [cue.start for cue in cues],
        "ends": [cue.end for cue in cues],
        "speakers": [cue.speaker for cue in cues],
    }
    _store(words, groups.CUES, blocks, attrs)
    return words.doc


def _store(words: Words, key: str, blocks: Sequence[Block], attrs: dict[str, Any]) -> None:
    ranges = np.searchsorted(words.start_chars, [block[1:3] for block in blocks]).reshape(-1, 2)
    spans = [
        Span(words.doc, words.tokens[first], words.tokens[end - 1] + 1, block.label)
        for block, (first, end) in zip(blocks, ranges, strict=True)
        if first < end
    ]
    words.doc.spans[key] = SpanGroup(words.doc, name=key, spans=spans, attrs=attrs)
