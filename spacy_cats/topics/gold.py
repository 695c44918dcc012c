"""A reference Doc's sentences and boundaries, for training and scoring."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..core.words import Words
from .models.snippets import NO_BREAK, PARAGRAPH_BREAK, UNKNOWN
from .sentences import find_sentences


class Gold(NamedTuple):
    words: Words
    sentences: np.ndarray  # the first word of each
    boundaries: np.ndarray  # whether each sentence starts a segment
    boundary_weight: float  # in the loss


def read_gold(doc: Doc, segments: Iterable[Span]) -> Gold:
    """Uses the Doc's sentences if it has any. A segment always starts one."""
    words = Words(doc)
    starts = words.ranges(segments)[:, 0]
    source = "doc" if doc.has_annotation("SENT_START") else "own"
    sentences = np.union1d(find_sentences(words, source), starts)  # type: ignore[arg-type]
    weight = getattr(segments, "attrs", {}).get("boundary_weight", 1.0)
    return Gold(words, sentences, np.isin(sentences, starts) | (sentences == 0), weight)


def paragraph_breaks(words: Words, sentences: np.ndarray) -> np.ndarray:
    """What stands before each sentence. A text with no blank line tells nothing."""
    breaks = words.line_ends[sentences] > 1
    breaks[:1] = False
    if not breaks.any():
        return np.full(len(sentences), UNKNOWN)
    return np.where(breaks, PARAGRAPH_BREAK, NO_BREAK)
