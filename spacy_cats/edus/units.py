"""From each word's probabilities to spans that keep to the text's layout."""

import numpy as np
from spacy.tokens import Span

from .. import groups
from ..text.marks import item_marker
from ..text.type_cache import TypeCache
from ..text.words import Passages, Words, within
from .breaks import layout_breaks
from .plain_words import PlainWords
from .schemes import OUTSIDE, Scheme

_WORD, _OPENS, _CLOSES, _QUOTES, _JOINS = 1, 2, 4, 8, 16
_MARKER_WORDS = 8


def _kinds_of(texts: list[str]) -> list[int]:
    return [
        _WORD | _JOINS * (text in ("and", "or"))
        if any(map(str.isalnum, text))
        else _OPENS * (text[-1] in "([{“‘«„‚¿¡（「『《【")
        | _CLOSES * (text[0] in ")]}”’»,.;:!?，。；：！？、）」』》】")
        | _QUOTES * (text[-1] in "\"'`»")
        for text in texts
    ]


_kinds = TypeCache(_kinds_of)


def find_spans(
    passages: Passages, probabilities: np.ndarray, scheme: Scheme, *, threshold: float, lines: bool
) -> list[Span]:
    """With `lines`, a line that is not merely wrapped ends a span.

    For a model that reads `PlainWords`, every EDU has a word, and marks stay with their text.
    """
    words, ranges = passages
    segments = groups.starts_labelled(words.doc, groups.SEGMENT)
    edges = [*segments, *words.tokens[[start for start, _ in ranges]].tolist()]
    breaks = layout_breaks(words, lines=lines, parts=scheme.covers) | words.mask(edges)
    if not (scheme.covers and isinstance(words, PlainWords)):
        return scheme.spans(words, scheme.decode(probabilities, threshold, breaks))
    starts = _starts(words, breaks, words.mask(segments), 1 - probabilities[:, OUTSIDE], threshold)
    return groups.partition(words.doc, sorted({*words.start_tokens(starts), *segments}), groups.EDU)


def _starts(
    words: PlainWords,
    breaks: np.ndarray,
    taken: np.ndarray,
    likelihoods: np.ndarray,
    threshold: float,
) -> np.ndarray:
    """The words that start units, besides the first and those `taken`.

    A gap is the run of marks between two real words. It gets one cut at most, so that every unit
    has a word.
    """
    kinds, at = words.per_word(_kinds), np.arange(len(words))
    markers = _markers(words, breaks)
    trailing = (kinds & _JOINS > 0) & np.roll(breaks, -1) & ~breaks  # "; and", before an item
    is_word = (kinds & _WORD > 0) & ~within(len(words), markers) & ~trailing
    wholes = words.start_chars.searchsorted(np.reshape(words.wholes, (-1, 2)))
    allowed = ~within(len(words), np.concatenate([wholes + (1, 0), markers + 1]))
    gap = np.cumsum(is_word) - is_word
    wanted = np.bincount(gap, (breaks | (likelihoods > threshold)) & allowed) > 0
    wanted[:1] = wanted[is_word.sum() :] = wanted[gap[taken]] = False
    # Each key outranks those before it, and a gap's best place comes last.
    keys = [np.where(breaks, at, likelihoods), words.spaced, _keeps_marks(words, kinds)]
    order = np.lexsort([*keys, words.line_ends > 0, breaks, allowed, gap])
    return order[np.diff(gap[order], append=-1) != 0][wanted]


def _markers(words: Words, breaks: np.ndarray) -> np.ndarray:
    """For each list item, its first word and the first after its marker. Shape (items, 2)."""
    found = []
    for first in np.flatnonzero(breaks).tolist():
        head, size = words.join(first, first + _MARKER_WORDS), 0
        while marker := item_marker(head):
            head, size = head[len(marker) :], size + len(marker.rstrip())
        if size:
            item = words.offsets.searchsorted(words.offsets[first] + size, "right") - 1
            if item < len(words) and words.line_ends[first + 1 : item + 1].sum() < 2:
                found.append((first, item))
    return np.array(found, dtype=np.int64).reshape(-1, 2)


def _keeps_marks(words: Words, kinds: np.ndarray) -> np.ndarray:
    """Whether a cut before each word leaves opening and closing marks with their text."""
    before, spaced = np.roll(kinds, 1), words.spaced
    attached = ~spaced & (kinds & _WORD > 0)
    opened = (before & _OPENS > 0) & (np.roll(spaced, 1) | ~spaced)
    closing = (kinds & _CLOSES > 0) & ~(spaced & np.roll(attached, -1))  # German opens with »
    return ~(opened | (before & _QUOTES > 0) & attached | closing)
