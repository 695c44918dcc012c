"""Where a text's layout ends a unit, whatever the model says."""

import numpy as np

from .. import groups
from ..text import layout
from ..text.lines import line_starts
from ..text.marks import item_marker, label, opens_record
from ..text.word_kinds import CLOSER, DOTTED, FUNCTION, LOWER, STOP, UPPER, word_kinds
from ..text.words import Words
from .plain_words import PlainWords

_LINE_HEAD = 12  # words, enough to hold a line's marker or label


def block_breaks(words: Words) -> np.ndarray:
    """Marks the first word of each paragraph, heading, table and block of code."""
    blocks = words.doc.spans.get(groups.STRUCTURE, ())
    edges = {edge for block in blocks for edge in (block.start, block.end)}
    return words.mask(edges) | (words.line_ends > 1)


def part_breaks(words: PlainWords) -> np.ndarray:
    """Marks the first word of each list item, table cell and speaker's turn."""
    cells = np.isin(np.arange(len(words)), words.start_chars.searchsorted(words.bars))
    return cells | words.mask([*turns(words), *(i.start for i in layout.list_items(words.doc))])


def turns(words: Words) -> dict[int, str | None]:
    """The tokens at which a transcript's speaker changes, and who speaks from there on."""
    if (cues := words.doc.spans.get(groups.CUES)) is None:
        return {}
    speakers = cues.attrs.get("speakers", ())
    return {
        cue.start: speaker
        for cue, before, speaker in zip(cues, [None, *speakers], speakers, strict=False)
        if speaker != before
    }


def line_breaks(words: Words) -> np.ndarray:
    """Marks the first word of each line, unless a sentence runs on into it.

    `line_starts` knows a wrapped line by the margin, which a lone short line does not show.
    """
    breaks = line_starts(words).copy()
    if not (breaks & (words.line_ends == 1)).any():
        return breaks
    kinds, firsts = word_kinds(words), np.flatnonzero(words.line_ends)
    opening, ending = kinds[firsts], kinds[firsts - 1]
    stopped = np.logical_or.reduceat(kinds & (STOP | DOTTED) > 0, firsts)
    unfinished = (words.line_ends[firsts] == 1) & (ending & (STOP | DOTTED | CLOSER) == 0)
    for line in np.flatnonzero(unfinished & breaks[firsts]).tolist():
        head = words.join(firsts[line], firsts[line] + _LINE_HEAD)
        unfinished[line] = not (item_marker(head) or label(head) or opens_record(head))
    # Lines in lower case may be posts or a list, unless a stop ends what a capital began.
    lower = unfinished & (opening & LOWER > 0)
    run = np.cumsum(~lower)
    capitals = np.logical_or.reduceat(kinds & UPPER > 0, np.append(0, firsts))
    capitals = capitals[np.append(True, ~lower)]  # in the first line of each run
    sentence = lower & capitals[run] & (np.bincount(run, lower & stopped) > 0)[run]
    breaks[firsts[unfinished & (sentence | (ending & FUNCTION > 0))]] = False
    return breaks
