"""What a Doc's headings, code, tables and EDUs say about where it may be cut."""

import numpy as np

from ..core import groups
from ..core.words import Words


def _inside(words: Words, sentences: np.ndarray, labels: tuple[str, ...]) -> np.ndarray:
    blocks = (b for b in words.doc.spans.get(groups.STRUCTURE, ()) if b.label_ in labels)
    inside = np.zeros(len(sentences), dtype=bool)
    for first, end in np.searchsorted(sentences, words.ranges(blocks)):
        inside[first:end] = True
    return inside


def is_prose(words: Words, sentences: np.ndarray) -> np.ndarray:
    return ~_inside(words, sentences, (*groups.HEADINGS, groups.CODE, groups.TABLE))


def apply_structure(words: Words, sentences: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The scores, with 1 where a cut is demanded and 0 where none is allowed."""
    scores = scores.copy()
    if edus := groups.starts_labelled(words.doc, groups.EDU):
        scores[~words.mask(edus)[sentences]] = 0
    heading = _inside(words, sentences, groups.HEADINGS)
    scores[heading] = 1
    scores[1:][heading[:-1]] = 0  # a heading stays with what follows it
    return scores
