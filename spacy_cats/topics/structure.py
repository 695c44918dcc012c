"""What a Doc's headings, code, tables and EDUs say about where it may be cut."""

from typing import NamedTuple

import numpy as np

from .. import groups
from ..edus.plain_words import PlainWords
from ..text.sentences import BLANK_LINE, MAX_HEADING_WORDS, SPACE
from ..text.word_kinds import BULLET, COMMA, DIGIT, RULE, word_kinds
from ..text.words import Words, within
from .cuts import EPSILON
from .model import Scores, Text

_SURE = 0.5  # that a line is a heading
_LONGEST_LABEL = 7  # words. A longer line that ends in a colon is a sentence
_OPENING = 12  # sentences, in which markup alone may stand before a title
_BELOW_THE_TOP = 0.05  # scales a main score where the text's own headings deny a main section


class Final(NamedTuple):
    """One score a sentence, with 1 where a cut is demanded and 0 where none is allowed."""

    scores: np.ndarray
    main_scores: np.ndarray | None
    headings: np.ndarray  # the indices of the sentences that were found to be headings


def _inside(words: Words, sentences: np.ndarray, labels: tuple[str, ...]) -> np.ndarray:
    blocks = [block for block in words.layout.blocks if block.label in labels]
    return within(len(sentences), np.searchsorted(sentences, words.ranges(blocks)))


def is_readable(words: Words, sentences: np.ndarray, *, headings: bool) -> np.ndarray:
    """Code and tables pass every model by, and headings those that learnt from prose alone."""
    passed = (groups.CODE, groups.TABLE, *(() if headings else groups.HEADINGS))
    return ~_inside(words, sentences, passed)


def _only_signs(words: Words, firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Marks the ranges that hold nothing but rules and bullets."""
    signs = np.append(0, (word_kinds(words) & (RULE | BULLET) > 0).cumsum())
    return signs[ends] - signs[firsts] == ends - firsts


def ornaments(text: Text) -> np.ndarray:
    """Marks the sentences that are a row of signs between blank lines."""
    words, ranges = text.passages
    found = (text.gaps == BLANK_LINE) & np.append(text.gaps[1:] == BLANK_LINE, True)
    if found.any():
        found &= _only_signs(words, *np.array(ranges).T)
    return found


def heading_chances(text: Text, chances: np.ndarray) -> np.ndarray:
    """Only a short line of its own can be a heading, and none in a transcript."""
    words, ranges = text.passages
    if groups.CUES in words.doc.spans or (text.gaps[1:] == SPACE).all():
        return np.zeros(len(chances))
    firsts, ends = np.array(ranges).T
    alone = np.append(True, text.gaps[1:] != SPACE) & np.append(text.gaps[1:] != SPACE, False)
    kinds, lengths = word_kinds(words), ends - firsts
    leads_in = (kinds[ends - 1] & COMMA > 0) & (lengths > _LONGEST_LABEL)
    # A table's header stands over rows of as many words, which end in numbers.
    row = np.append(lengths * ((kinds[ends - 1] & DIGIT > 0) & (text.gaps != SPACE)), [0, 0])
    header = (lengths > 1) & (row[1:-1] == lengths) & (row[2:] == lengths)
    chances = chances * (alone & ~leads_in & ~header)
    for i in np.flatnonzero(chances > _SURE):
        spelled = sum(any(map(str.isalnum, word)) for word in words.texts(firsts[i], ends[i]))
        chances[i] *= 0 < spelled <= MAX_HEADING_WORDS
    return chances


def apply_structure(words: Words, sentences: np.ndarray, found: Scores) -> Final:
    stated = _inside(words, sentences, groups.HEADINGS)
    scores, heading = found.starts.copy(), np.zeros(len(sentences), dtype=bool)
    if found.headings is not None and words.layout.lacks_headings:
        heading = (found.headings > _SURE) & ~stated
        scores[heading] = np.maximum(scores, found.headings)[heading]
    scores = scores.clip(EPSILON, 1 - EPSILON)
    scores[stated] = 1
    if edus := groups.starts_labelled(words.doc, groups.EDU):
        scores[~words.mask(edus)[sentences]] = 0
    scores[1:][(stated | heading)[:-1]] = 0  # a heading stays with what follows it
    if front := words.layout.front_matter_end:  # and so does front matter
        scores[: np.searchsorted(words.start_chars[sentences], front) + 1] = 0
    if stated[1:_OPENING].any() and not stated[0]:  # and a logo above the first heading
        first = int(stated.argmax())
        opening = words.doc[: words.tokens[sentences[first]]].as_doc()
        scores[: first + 1] *= len(PlainWords(opening)) > 0
    scores[:1] = 1
    _one_cut_at_ornaments(words, sentences, scores, heading)
    main = (
        None if found.main is None else _main_scores(words, sentences, scores, found.main, stated)
    )
    return Final(scores, main, np.flatnonzero(heading))


def _one_cut_at_ornaments(
    words: Words, sentences: np.ndarray, scores: np.ndarray, heading: np.ndarray
) -> None:
    """Lines such as "* * *" make no segment, so only the best cut around them keeps its score."""
    if not len(sentences):
        return
    signs = _only_signs(words, sentences, np.append(sentences[1:], len(words)))
    for first, end in np.flatnonzero(np.diff(signs, prepend=False, append=False)).reshape(-1, 2):
        around = scores[first : end + 1]
        weaker = around < 1
        if end < len(scores):
            merits = around + 2 * ~weaker + heading[first : end + 1] * (around > 0)
            weaker[merits.argmax()] = False
        around[weaker] = around[weaker].clip(max=EPSILON)


def _main_scores(
    words: Words, sentences: np.ndarray, scores: np.ndarray, main: np.ndarray, stated: np.ndarray
) -> np.ndarray:
    """Stated headings outrank the model: the highest kind that comes twice is the main one."""
    main_scores = np.where(scores > 0, (scores * main).clip(EPSILON, 1 - EPSILON), 0)
    for depth in range(1, len(groups.HEADINGS) + 1) if stated.sum() > 1 else ():
        if (top := _inside(words, sentences, groups.HEADINGS[:depth])).sum() > 1:
            main_scores *= _BELOW_THE_TOP
            # A run of headings is cut at its first, which need not be its highest.
            run_starts = np.flatnonzero(stated & ~np.append(False, stated[:-1]))
            first = run_starts[np.searchsorted(run_starts, np.flatnonzero(top), "right") - 1]
            main_scores[first] = scores[first]
            break
    main_scores[:1] = 1
    return main_scores
