"""The text as one element for each sentence, which the page moves between sections."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from .. import groups
from ..text.headings import Heading
from ..text.layout import layout_of
from ..text.times import Cues, clock
from ..text.words import Words
from . import blocks
from .inline import Inline

_LONG_TURN = 60  # seconds, after which the time is shown again


def piece_starts(doc: Doc, headings: Sequence[Heading], cuts: Iterable[int]) -> list[int]:
    """The tokens at which the page can cut: these cuts, and each sentence.

    In a transcript a sentence's nearest cue stands for it, unless it lies deep in a long one.
    """
    starts = [sentence.start for sentence in groups.scored_sentences(doc)]
    if (cues := layout_of(doc).cues).times is not None:
        firsts, nearest = cues.nearest(starts)
        at_cue = np.isin(np.array(cues.times_at(starts)), cues.times)
        starts = np.where(at_cue, firsts[nearest], starts).tolist()
    inside = {i for each in headings for i in range(each.span.start + 1, each.span.end)}
    return sorted({*starts}.difference(inside).union(cuts))


def sentences(doc: Doc, starts: list[int], headings: Sequence[Heading]) -> Iterator[str]:
    words = Words(doc)
    inline, layout = Inline(words), words.layout
    firsts = words.index([*starts, len(doc)]).tolist()
    offsets = [*(doc[token].idx for token in starts), len(inline.text)]
    titles = {words.index(each.span.start): each.title for each in headings}
    labels = np.full(len(words) + 1, None)
    for block in layout.blocks:
        labels[slice(*words.index([block.start, block.end]))] = block.label
    for (start, end), (first, stop), turn in zip(
        pairwise(offsets), pairwise(firsts), _turns(layout.cues, starts), strict=True
    ):
        # Sentences from another pipe need not keep to the blocks.
        label = labels[first] if (labels[first:stop] == labels[first]).all() else None
        title = titles.get(first)
        if title is not None and (label or not labels[first]):
            html = inline.unit(start, escape(title)) if label else inline.html(start, end)
            kind = "block heading" if label else "heading"
            yield f'{turn}<div class="sentence {kind}" data-title="{escape(title)}">{html}</div>'
        elif label == groups.CODE:
            yield f'<div class="sentence block">{blocks.code(inline.text, start, end)}</div>'
        elif label == groups.TABLE:
            yield f'<div class="sentence block">{blocks.table(inline, start, end)}</div>'
        else:
            yield f'{turn}<span class="sentence">{inline.html(start, end)}</span>'


def _turns(cues: Cues, starts: list[int]) -> Iterator[str]:
    """Each sentence's speaker and time. Those inside a turn show only if a section starts there."""
    before, shown = None, -math.inf
    for cue, time in zip(cues.holding(starts), cues.times_at(starts), strict=True):
        if time is None:
            yield ""
            continue
        speaker = cues.speakers[cue] or ""
        kind = "new" if speaker != before else "later" if time - shown >= _LONG_TURN else "inside"
        before, shown = speaker, shown if kind == "inside" else time
        yield (
            f'<div class="turn {kind}"><time>{clock(time)}</time> '
            f"<bdi>{escape(speaker)}</bdi></div>"
        )
