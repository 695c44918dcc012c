"""Finds the sentences that topics are made of, without setting them on the Doc."""

from itertools import pairwise
from typing import Literal

import numpy as np

from .. import groups
from ..errors import CatsError
from .lines import short_line_starts
from .times import Cues
from .word_kinds import (
    BRIEF,
    BULLET,
    CAPITALS,
    CLOSER,
    COLON,
    COMMA,
    DIGIT,
    DOTTED,
    FUNCTION,
    LOWER,
    NUMBER,
    NUMBERING,
    OPENER,
    PAUSE,
    RULE,
    SHORTENED,
    STOP,
    UPPER,
    WIDE_STOP,
    word_kinds,
)
from .words import Words

SentenceSource = Literal["auto", "doc", "own", "lines"]

# A sentence of more words than MAX_WORDS is cut into pieces of about PIECE_WORDS.
MAX_WORDS, PIECE_WORDS = 80, 24
MAX_HEADING_WORDS = 30
# What stands before a sentence.
SPACE, LINE, BLANK_LINE = 0, 1, 2


def find_sentences(
    words: Words, source: SentenceSource = "auto", *, lines: bool = False
) -> np.ndarray:
    """The index of each sentence's first word.

    With `lines`, a line that is not merely wrapped ends a sentence.
    """
    if not len(words):
        return np.zeros(0, dtype=np.int64)
    given = None if source == "own" else words.sentence_mask()
    if source == "lines":
        # A corpus of turns has them as its sentences, on one line.
        given = given if given is not None and not words.line_ends.any() else words.line_ends > 0
    if source in ("doc", "lines"):
        if given is None:
            raise CatsError(
                'text_segmenter has sentences="doc", but the Doc has no sentences. '
                'Put a parser, senter or sentencizer before it, or use "auto".'
            )
        given[0] = True
        return np.flatnonzero(given)
    kinds, layout = word_kinds(words), words.layout
    opening = layout.line_starts(words) if lines else short_line_starts(words)
    starts = _own_starts(words, kinds, opening) if given is None else given
    if lines and given is None:
        _add_starts_without_stops(starts, words, kinds)
    if lines and words.line_ends.any():
        starts |= opening
        _keep_headings_whole(starts, np.append(0, np.flatnonzero(opening)), kinds)
    starts |= words.line_ends > 1
    starts[0] = True
    blocks = words.ranges(layout.blocks)
    for first, end in blocks:
        starts[first : first + 1] = starts[end : end + 1] = True
    if layout.cues.parts:
        starts |= _turn_starts(words, layout.cues)
        opening = opening | words.mask(cue.start for cue in layout.cues.parts)
    _split_overlong(starts, words, opening)
    for first, end in blocks:  # a heading, a table or a block of code is one sentence
        starts[first + 1 : end] = False
    return np.flatnonzero(starts)


def gaps_before(words: Words, sentences: np.ndarray) -> np.ndarray:
    """What stands before each sentence. A new speaker counts as a blank line."""
    if not words.line_ends.any() and groups.CUES not in words.doc.spans:
        return np.full(len(sentences), SPACE)
    layout = words.layout
    gaps = np.where(layout.line_starts(words)[sentences], LINE, SPACE)
    gaps[((words.line_ends > 1) | _turn_starts(words, layout.cues))[sentences]] = BLANK_LINE
    gaps[:1] = SPACE
    return gaps


def _keep_headings_whole(starts: np.ndarray, firsts: np.ndarray, kinds: np.ndarray) -> None:
    """No sentence starts inside a short line that has no stop, or after a line's numbering."""
    ends = np.append(firsts[1:], len(kinds))
    cut = np.add.reduceat(starts, firsts) > 1
    for first, end in zip(firsts[cut].tolist(), ends[cut].tolist(), strict=True):
        line = kinds[first:end]
        short = (line & RULE == 0).sum() <= MAX_HEADING_WORDS // 2
        if short and not (line[-2:] & (STOP | DOTTED) * (line[-1] & RULE == 0)).any():
            starts[first + 1 : end] = False
        elif (second := int(starts[first + 1 : end].argmax()) + 1) <= 3:
            starts[first + second] = not (line[:second][-2:] & NUMBERING).any()


def _turn_starts(words: Words, cues: Cues) -> np.ndarray:
    return words.mask(turn.start for turn in cues.turns[1:])


def _own_starts(words: Words, kind_array: np.ndarray, opening: np.ndarray) -> np.ndarray:
    starts = (opening & (kind_array & LOWER == 0)) | (words.line_ends > 1)
    (firsts,) = words.line_ends.nonzero()
    items = kind_array[firsts] & (BULLET | NUMBER) > 0
    starts[firsts] |= items & (kind_array[firsts - 1] & (STOP | COMMA) > 0)
    starts[0] = True
    kinds, spaced, n_words = kind_array.tolist(), words.spaced, len(words)
    caseless = not (kind_array & UPPER).any()
    for stop in np.flatnonzero(kind_array & (STOP | DOTTED)).tolist():
        after = stop + 1
        while after < n_words and kinds[after] & (CLOSER | STOP):
            # Pre-tokenised text has a space before its closing brackets too.
            if spaced[after] and words.texts(after, after + 1)[0] not in (")", "]", "''"):
                break
            after += 1
        if after == n_words or kinds[after] & (COMMA | STOP):
            continue
        before = kinds[stop - 1] if stop else 0
        if kinds[stop] & WIDE_STOP:
            starts[after] = True
        elif not spaced[after] or (before & NUMBER and starts[stop - 1]):
            continue
        elif kinds[stop] & DOTTED or before & SHORTENED:
            # "in the U.S. The next", but not "the U.S. Navy" or "Fig. 3".
            token = words.doc[int(words.tokens[after])]
            starts[after] |= token.is_stop and token.is_title
        elif caseless or not kinds[after] & LOWER:
            starts[after] = True
        else:  # an informal "that was it. then we left", but not '"Why?" he asked'
            starts[after] |= bool(before & LOWER) and words.texts(stop, after) == ["."]
    _add_starts_after_pauses(starts, words, kind_array)
    return starts


def _add_starts_after_pauses(starts: np.ndarray, words: Words, kinds: np.ndarray) -> None:
    """As in "as follows: He went", but not "Star Wars: The Force", "(a) The" or "Ann: The"."""
    label, pause, first, second = (kinds[i:][: max(len(kinds) - 3, 0)] for i in range(4))
    likely = (label & BRIEF == 0) & (pause & PAUSE > 0) & (first & UPPER > 0) & (second & LOWER > 0)
    for i in (np.flatnonzero(likely) + 2).tolist():
        if words.spaced[i] and not starts[max(i - 4, 0) : i].any():
            token = words.doc[int(words.tokens[i])]
            starts[i] |= token.is_stop and token.is_title and len(token) > 1


def _add_starts_without_stops(starts: np.ndarray, words: Words, kinds: np.ndarray) -> None:
    """Where a text has lost its line ends, an item or a heading runs into the next sentence."""
    before, first, second = (kinds[i:][: max(len(kinds) - 2, 0)] for i in range(3))
    opens = (first & OPENER > 0) & (before & (FUNCTION | COMMA | DOTTED | NUMBERING) == 0)
    opens |= (first & (UPPER | CAPITALS) == UPPER) & (before & COLON > 0)
    likely = opens & (second & (LOWER | DIGIT) > 0)
    for i in (np.flatnonzero(likely & words.spaced[1:-1] & ~starts[1:-1]) + 1).tolist():
        starts[i] |= not starts[max(i - 4, 0) : i].any()


def _split_overlong(starts: np.ndarray, words: Words, opening: np.ndarray) -> None:
    """Adds starts inside overlong sentences, at the best word near even spacing."""
    sentences = pairwise([*starts.nonzero()[0].tolist(), len(starts)])
    if not (overlong := [(first, end) for first, end in sentences if end - first > MAX_WORDS]):
        return
    merit = 8 * opening + 2 * np.roll(word_kinds(words) & COMMA > 0, 1) + words.spaced
    reach = PIECE_WORDS // 2
    nearness = -np.abs(np.arange(-reach, reach + 1)) / (reach + 1)
    for first, end in overlong:
        while end - first > PIECE_WORDS + 2 * reach:
            low = first + PIECE_WORDS - reach
            first = low + int(np.argmax(merit[low : low + len(nearness)] + nearness))
            starts[first] = True
