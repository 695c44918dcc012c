"""Where a text's layout ends a unit, whatever the model says."""

import numpy as np

from ..text.lines import line_breaks
from ..text.words import Words
from .plain_words import PlainWords


def layout_breaks(words: Words, *, lines: bool, parts: bool) -> np.ndarray:
    """Marks the first word of each paragraph, heading, table and block of code.

    With `lines`, also that of each line that is not merely wrapped. With `parts` and
    `PlainWords`, also that of each list item, table cell and speaker's turn.
    """
    layout = words.layout
    edges = [edge for block in layout.blocks for edge in (block.start, block.end)]
    breaks = words.mask(edges) | (words.line_ends > 1)
    starts = layout.line_starts(words) if lines else np.zeros_like(breaks)
    if not (parts and isinstance(words, PlainWords)):
        return breaks | starts
    breaks |= np.isin(np.arange(len(words)), words.start_chars.searchsorted(words.bars))
    breaks |= words.mask(part.start for part in (*layout.cues.turns, *layout.items))
    return breaks | line_breaks(words, starts)
