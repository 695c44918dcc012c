"""What is measured of each sentence, with no weights, before the network reads it."""

import numpy as np

from ..models.regime import Text
from . import cohesion, layout, repetition

N_FEATURES = layout.N_FEATURES + cohesion.N_FEATURES + repetition.N_FEATURES


def describe(text: Text, topics: np.ndarray) -> np.ndarray:
    """(sentences, N_FEATURES), from a text and its sentences' topic vectors."""
    words, ranges = text.passages
    firsts, ends = np.array(ranges).T
    lengths = ends - firsts
    order = np.arange(lengths.sum()) + np.repeat(firsts - lengths.cumsum() + lengths, lengths)
    stems = repetition.stems(words)[order]
    rows = [
        *layout.describe(words, order, lengths, text.gaps, stems),
        *cohesion.describe(topics),
        *repetition.describe(stems, lengths),
    ]
    return np.array(rows, dtype=np.float32).T
