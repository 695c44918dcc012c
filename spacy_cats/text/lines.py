"""Tells a line that its author ended from one that was merely wrapped."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .marks import MODELS_MARKS, opens_unit
from .word_kinds import (
    CAPITALS,
    CLOSER,
    COMMA,
    DIGIT,
    DOTTED,
    FUNCTION,
    LOWER,
    RULE,
    STOP,
    UPPER,
    word_kinds,
)
from .words import Words

_NEARBY = 8  # lines on each side from which a margin is learnt
_NARROWEST, _WIDEST = 15, 160  # margins, in characters
_LONGEST_WORD = 25
_LINE_HEAD = 12  # words, enough to hold a line's marker or label


def _around(values: np.ndarray, reach: int = _NEARBY) -> np.ndarray:
    """(lines, 2 * reach + 1): each line's value among its neighbours'."""
    return sliding_window_view(np.pad(values, reach), 2 * reach + 1)


def line_starts(words: Words) -> np.ndarray:
    """Marks the first word of each line, unless the line before it was only wrapped.

    An underline belongs to the line above it, and an overline to the line below.
    """
    marked = words.line_ends > 0
    if (words.line_ends == 1).any():
        lines = _Lines(words, word_kinds(words))
        marked[lines.firsts[1:]] = ~(lines.wrapped() | lines.ruled())
    return marked


def short_line_starts(words: Words) -> np.ndarray:
    """For models without `lines`: a line whose first word would have fitted on the one before."""
    marked = np.zeros(len(words), dtype=bool)
    firsts = np.flatnonzero(words.line_ends)
    if not len(firsts):
        return marked
    bounds = np.concatenate([[0], firsts, [len(words)]])
    widths = words.end_chars[bounds[1:] - 1] - words.start_chars[bounds[:-1]]
    paragraph = np.append(0, np.cumsum(words.line_ends[firsts] > 1))
    margin = np.zeros(paragraph[-1] + 1, dtype=np.int64)
    np.maximum.at(margin, paragraph, widths)
    spaced = np.append(np.flatnonzero(words.spaced), len(words))
    word_ends = words.end_chars[spaced[np.searchsorted(spaced, firsts, "right")] - 1]
    needed = widths[:-1] + 1 + word_ends - words.start_chars[firsts]
    marked[firsts] = needed < 0.7 * np.minimum(margin[paragraph[:-1]], 100)
    return marked


def line_breaks(words: Words, starts: np.ndarray) -> np.ndarray:
    """The `line_starts`, less those that a sentence runs on into, for EDUs.

    `line_starts` knows a wrapped line by the margin, which a lone short line does not show.
    """
    breaks = starts.copy()
    if not (breaks & (words.line_ends == 1)).any():
        return breaks
    kinds, firsts = word_kinds(words), np.flatnonzero(words.line_ends)
    opening, ending = kinds[firsts], kinds[firsts - 1]
    stopped = np.logical_or.reduceat(kinds & (STOP | DOTTED) > 0, firsts)
    unfinished = (words.line_ends[firsts] == 1) & (ending & (STOP | DOTTED | CLOSER) == 0)
    for line in np.flatnonzero(unfinished & breaks[firsts]).tolist():
        unfinished[line] = not opens_unit(words.join(firsts[line], firsts[line] + _LINE_HEAD))
    # Lines in lower case may be posts or a list, unless a stop ends what a capital began.
    lower = unfinished & (opening & LOWER > 0)
    run = np.cumsum(~lower)
    capitals = np.logical_or.reduceat(kinds & UPPER > 0, np.append(0, firsts))
    capitals = capitals[np.append(True, ~lower)]  # in the first line of each run
    sentence = lower & capitals[run] & (np.bincount(run, lower & stopped) > 0)[run]
    breaks[firsts[unfinished & (sentence | (ending & FUNCTION > 0))]] = False
    return breaks


class _Lines:
    """Arrays over the line ends of a text, the last line's aside."""

    def __init__(self, words: Words, kinds: np.ndarray) -> None:
        self.firsts = firsts = np.append(0, np.flatnonzero(words.line_ends))
        lasts = np.append(firsts[1:], len(words)) - 1
        widths = words.end_chars[lasts] - words.start_chars[firsts]
        self.single = words.line_ends[firsts[1:]] == 1
        self.rules = (np.bitwise_and.reduceat(kinds, firsts) & RULE > 0) & (widths > 2)
        closed = (kinds[lasts] & CLOSER > 0) & (lasts > firsts)
        self.ends = kinds[lasts - closed]
        self.starts = kinds[firsts]
        self.widths, self.opening = widths[:-1], self.starts[1:]
        self.needed = self.widths + 1 + self._first_word_widths(words)
        self.stopped = self.ends[:-1] & (STOP | DOTTED) > 0
        self.listed = self._listed(words)

    def _first_word_widths(self, words: Words) -> np.ndarray:
        """A script without case may have no spaces either, so there a token is the word."""
        firsts, spaced = self.firsts[1:], np.append(np.flatnonzero(words.spaced), len(words))
        lasts = spaced[np.searchsorted(spaced, firsts, "right")] - 1
        widths = words.end_chars[lasts] - words.start_chars[firsts]
        tokens = words.end_chars[firsts] - words.start_chars[firsts]
        return np.where((widths > _LONGEST_WORD) & (self.opening & LOWER == 0), tokens, widths)

    def _listed(self, words: Words) -> np.ndarray:
        """Whether the next line opens as an item does, and not by a chance of wrapping."""
        heads = (words.join(first, first + 8) for first in self.firsts.tolist())
        markers = np.array([(m.lastindex or 0) if m else 0 for m in map(MODELS_MARKS.match, heads)])
        alike = (_around(markers, 3) == markers[:, None]).sum(1) > 1
        items = (markers > 0)[1:] & (alike[1:] | self.stopped | (self.ends[:-1] & COMMA > 0))
        openers = words.hashes[self.firsts]
        same = (openers[1:] == openers[:-1]) & (self.opening & (LOWER | UPPER) > 0)
        same = same & (self.opening & FUNCTION == 0) | (self.starts[:-1] & self.opening & DIGIT > 0)
        return items | same & (_around(same, 1).sum(1) > 1)

    def ruled(self) -> np.ndarray:
        under = self.single & self.rules[1:] & ~self.rules[:-1]
        over = self.single & self.rules[:-1] & ~np.append(False, under[:-1])
        return under | over & np.append(under[1:], False)

    def wrapped(self) -> np.ndarray:
        possible = self.single & ~self.listed & ~self.rules[:-1] & ~self.rules[1:]
        runs_on = self._runs_on(possible & ~self.stopped)
        # A line that ends a sentence, or comes before a name, is wrapped only if it is as full
        # as the lines nearby that run on. Those of a PDF vary more than those of a text file.
        margin = _around(self.widths * (runs_on & (self.widths <= _WIDEST))).max(1)
        fullness = self.needed / margin.clip(min=1)
        usual = np.quantile(fullness[runs_on], 0.1) if runs_on.any() else 1
        full = (fullness > np.clip(usual - 0.05, 0.75, 0.97)) & (self.widths < 1.3 * margin)
        wrapped = runs_on | possible & full
        # A short line with no stop, after a sentence, stands alone: it may be a heading.
        alone = np.append(~wrapped[1:], False) & (self.ends[1:] & (STOP | DOTTED | COMMA) == 0)
        return wrapped & ~(self.stopped & alone & (self.opening & LOWER == 0))

    def _runs_on(self, unstopped: np.ndarray) -> np.ndarray:
        """The line ends that fall inside a sentence."""
        ends, opening = self.ends[:-1], self.opening
        shouted = (ends & (CAPITALS | COMMA) > 0) & (opening & CAPITALS > 0) & (self.widths > 50)
        likely = unstopped & ((opening & (UPPER | DIGIT) == 0) | shouted)
        margin = _around(self.widths * (likely & (self.widths <= _WIDEST))).max(1)
        # Posts and speech have neither capitals nor stops, so only an even margin tells.
        count = _around(likely).sum(1)
        tight = _around(likely & (self.needed > 0.93 * margin) & (self.widths <= _WIDEST)).sum(1)
        even = (tight >= 0.75 * count) & (margin >= np.where(count > 2, _NARROWEST, 55))
        paragraph = np.append(0, np.cumsum(~self.single))
        opens = np.bincount(paragraph, self.starts & UPPER > 0) > 0
        stops = np.bincount(paragraph, self.ends & (STOP | DOTTED) > 0) > 0
        prose = (opens & stops)[paragraph[:-1]] & (self.needed >= 30)
        filled = self.needed >= 0.6 * margin
        dangling = (ends & FUNCTION > 0) & (self.needed >= 30) & filled
        joined = (ends & (COMMA | FUNCTION) > 0) & (opening & LOWER > 0) & opens[paragraph[:-1]]
        return likely & ((even | prose) & filled | joined) | unstopped & dangling & prose
