"""Takes a reference Doc apart into sentences, and makes new ones from them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from .. import groups
from ..text.sentences import BLANK_LINE, LINE, gaps_before
from ..topics.gold import read_gold


class Sentence(NamedTuple):
    orths: list[int]
    spaces: list[bool]  # after each word but the last
    gap: int  # before it: SPACE, LINE or BLANK_LINE


def take_apart(doc: Doc, segments: Sequence[Span]) -> list[list[Sentence]]:
    """The sentences of each segment."""
    words, starts, boundaries, *_ = read_gold(doc, segments)
    spaced, gaps = words.spaced.tolist(), gaps_before(words, starts).tolist()
    sentences = [
        Sentence(words.orths[start:end], spaced[start + 1 : end], gap)
        for (start, end), gap in zip(pairwise([*starts.tolist(), len(words)]), gaps, strict=True)
    ]
    bounds = [*np.flatnonzero(boundaries).tolist(), len(sentences)]
    return [sentences[start:end] for start, end in pairwise(bounds)]


def put_together(vocab: Vocab, segments: Sequence[Sequence[Sentence]], *, paragraphs: bool) -> Doc:
    """Joins sentences by one space or, with `paragraphs`, by the line ends they had."""
    line_ends = {LINE: vocab["\n"].orth, BLANK_LINE: vocab["\n\n"].orth}
    orths: list[int] = []
    spaces: list[bool] = []
    sentence_starts, segment_starts = [], []
    for segment in segments:
        for i, sentence in enumerate(segment):
            if orths and paragraphs and sentence.gap:
                orths.append(line_ends[sentence.gap])
                spaces[-1:] = [False, False]
            if i == 0:
                segment_starts.append(len(orths))
            sentence_starts.append(len(orths))
            orths += sentence.orths
            spaces += [*sentence.spaces, True]
    spaces[-1] = False
    doc = Doc(vocab, words=orths, spaces=spaces)  # type: ignore[arg-type]
    set_sentences(doc, sentence_starts)
    doc.spans[groups.SEGMENTS] = groups.partition(doc, segment_starts, groups.SEGMENT)
    return doc


def set_sentences(doc: Doc, starts: Sequence[int]) -> None:
    marks: Any = np.full(len(doc), -1)
    marks[starts] = 1
    doc.from_array([SENT_START], marks.astype(np.uint64))


def without_punctuation(vocab: Vocab, sentence: Sentence, *, lower: bool = True) -> Sentence:
    lexemes = map(vocab.__getitem__, sentence.orths)
    orths = [x.lower if lower else x.orth for x in lexemes if not x.is_punct] or sentence.orths
    return sentence._replace(orths=orths, spaces=[True] * (len(orths) - 1))
