"""What is measured of each sentence, with no weights, before the network reads it."""

import numpy as np

from ...model import Text
from . import cohesion, layout, repetition
from .blocks import Blocks

N_FEATURES = layout.N_FEATURES + cohesion.N_FEATURES + repetition.N_FEATURES


def describe(text: Text, topics: np.ndarray) -> np.ndarray:
    """(sentences, N_FEATURES), from a text and its sentences' topic vectors."""
    words, ranges = text.passages
    lengths, order = np.array([end - first for first, end in ranges]), text.passages.indices()
    stems = repetition.stems(words)[order]
    around = Blocks(len(lengths))
    repeated = repetition.describe(stems, lengths, around)  # early, while there is most room
    tables = [
        np.array(layout.describe(words, order, lengths, text.gaps, stems), dtype=np.float32),
        *cohesion.describe(topics, around),
        *repeated,
    ]
    del around, stems, order  # a long text needs the room
    return np.concatenate(tables, dtype=np.float32).T
