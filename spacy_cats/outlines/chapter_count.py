"""How many chapters a transcript gets when no number is given."""

import numpy as np
from spacy.attrs import IS_ALPHA, LOWER
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..titles.forms import FILLERS

# Chosen on the dev sets, and on copies of them cut down to short videos and short meetings.
_MINUTES, _STRICTNESS = (10, 16), (0.75, 1.1)  # scales the threshold: short videos are cut finely
_FILLER_SHARES, _KEPT = (0.015, 0.04), (1, 0.55)  # unedited talk changes subject without moving on
_FILLER_IDS = np.array([get_string_id(word) for word in FILLERS], dtype=np.uint64)


def count_chapters(doc: Doc, chances: np.ndarray, threshold: float, minutes: float) -> int:
    """A cut for each cue whose chance of starting a main section passes the threshold.

    A model can be sure of little in a long talk, so there are at least two cuts, and one more
    for each quarter of an hour, as long as the chances add up to so many.
    """
    sure = (chances > threshold * np.interp(minutes, _MINUTES, _STRICTNESS)).sum()
    usual = min(2 + minutes / 15, chances.sum())
    return 1 + round(max(sure, usual) * np.interp(_filler_share(doc), _FILLER_SHARES, _KEPT))


def _filler_share(doc: Doc) -> float:
    if doc.lang_ != "en":  # "um" and "er" are common words elsewhere
        return 0
    lower, is_alpha = doc.to_array([LOWER, IS_ALPHA]).T
    return np.isin(lower, _FILLER_IDS).sum() / max(is_alpha.sum(), 1)
