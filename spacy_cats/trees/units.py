"""A Doc's EDUs as the parser sees them: ranges of words, and what stands between them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from .. import groups
from ..edus.plain_words import PlainWords
from ..errors import CatsError
from ..text.sentences import SPACE, find_sentences, gaps_before
from ..text.type_cache import TypeCache
from ..text.word_kinds import CLOSER, COMMA, STOP, UPPER, word_kinds
from ..text.words import Words
from .runs import CLAUSE, PARAGRAPH, SENTENCE


def _have_letters(words: list[str]) -> list[int]:
    return [any(map(str.isalpha, word)) for word in words]


def _are_pauses(words: list[str]) -> list[int]:
    return [not word.strip("-–—:;.") for word in words]


_lettered, _breaks_off = TypeCache(_have_letters), TypeCache(_are_pauses)


class Units(NamedTuple):
    words: Words
    ranges: np.ndarray  # (units, 2), each of one word or more
    gaps: np.ndarray  # before each unit: CLAUSE, SENTENCE or PARAGRAPH


def read_words(doc: Doc) -> Words:
    """Without markup, as the shipped EDU models read them, unless that is all there is."""
    return PlainWords(doc) or Words(doc)


def read_edus(doc: Doc, key: str) -> list[Span]:
    edus, end = list(groups.require_group(doc, key, groups.EDU)), 0
    for i, edu in enumerate(edus):
        if not end <= edu.start < edu.end:
            raise CatsError(
                f"EDU {i} in doc.spans[{key!r}] is the tokens {edu.start}:{edu.end}, and the one "
                f"before ends at {end}. EDUs must be in order, not empty, and not overlap."
            )
        end = edu.end
    if len(edus) > 1 and all(token.is_space for token in doc):
        raise CatsError(f"doc.spans[{key!r}] has EDUs, but the text has no words to parse.")
    return edus


def word_ranges(words: Words, spans: Iterable[Span]) -> np.ndarray:
    return words.index([(span.start, span.end) for span in spans]).reshape(-1, 2)


def lay_out(words: Words, ranges: np.ndarray) -> Units:
    """The sentences are never the Doc's own, so a model reads a text as it did in training."""
    firsts = ranges[:, 0].clip(max=len(words) - 1)
    ranges = np.stack([firsts, np.maximum(ranges[:, 1], firsts + 1)], axis=1)
    sentences, kinds = find_sentences(words, "own"), word_kinds(words)
    # Only words with letters count, since a unit and a sentence may disagree about a quote mark.
    places = np.append(0, words.per_word(_lettered).cumsum())
    opens = np.isin(places[firsts], places[sentences])
    opens |= (kinds[firsts] & UPPER > 0) & (words.per_word(_breaks_off)[firsts - 1] > 0)
    opens &= places[ranges[:, 1]] > places[firsts]  # a note's number stays with its sentence
    paragraphs = sentences[gaps_before(words, sentences) != SPACE]
    gaps = np.where(np.isin(firsts, paragraphs), PARAGRAPH, np.where(opens, SENTENCE, CLAUSE))
    gaps[:1] = PARAGRAPH
    return Units(words, ranges, gaps)


def break_strengths(units: Units) -> np.ndarray:
    """How well the place before each unit divides a long text. Best is a high heading.

    Next is a line without a stop, which may be an unmarked one. Just after either is poor.
    """
    words, ranges, gaps = units
    unfinished = word_kinds(words)[ranges[:, 1] - 1] & (STOP | CLOSER | COMMA) == 0
    opens = gaps == PARAGRAPH
    ranks = (opens & np.append(opens[1:], False) & unfinished).astype(np.int64)
    ranks[np.append(False, ranks[:-1] > 0)] = -1
    for span in (block for block in words.layout.blocks if block.level):
        first, end = np.searchsorted(ranges[:, 1], words.index([span.start, span.end]), "right")
        ranks[end : end + 1] = np.minimum(ranks[end : end + 1], -1)
        ranks[first : first + 1] = 8 - span.level
    return gaps + ranks
