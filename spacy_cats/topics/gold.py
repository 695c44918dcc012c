"""A reference Doc's sentences and boundaries, for training and scoring."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..text.sentences import SentenceSource, find_sentences
from ..text.words import Words


class Gold(NamedTuple):
    words: Words
    sentences: np.ndarray  # the first word of each
    boundaries: np.ndarray  # whether each sentence starts a segment
    boundary_weight: float  # in the loss
    main: np.ndarray | None = None  # whether each starts a main section, if that is known
    headings: np.ndarray | None = None  # whether each is a heading, if that is known


def read_gold(doc: Doc, segments: Iterable[Span], *, by_lines: bool = False) -> Gold:
    """Uses the Doc's sentences if it has any. A segment always starts one."""
    attrs, segments = getattr(segments, "attrs", {}), list(segments)
    words = Words(doc)
    starts = words.ranges(segments)[:, 0]
    source: SentenceSource = "doc" if doc.has_annotation("SENT_START") else "own"
    source = "lines" if by_lines else source
    sentences = np.union1d(find_sentences(words, source), starts)
    boundaries = np.isin(sentences, starts) | (sentences == 0)
    main = headings = None
    if attrs.get("levelled") and len(attrs["levels"]) == len(segments):
        tops = [not depth for depth in depths(attrs["levels"])]
        main = words.mask(span.start for span in compress(segments, tops))[sentences]
    if "headings" in attrs:
        headings = words.mask(attrs["headings"])[sentences]
    return Gold(words, sentences, boundaries, attrs.get("boundary_weight", 1.0), main, headings)


def depths(levels: Sequence[int]) -> list[int]:
    """How far each section lies below the main ones, which are the highest that there are.

    Levels are as in Wiki-727K: 1 is a preface, 2 a main section, and more lie below.
    """
    top = min((level for level in levels if level > 1), default=2)
    return [max(level - top, 0) for level in levels]
