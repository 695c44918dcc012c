"""Lets the likeliest start of a passage speak for its neighbours, on plain arrays.

A model may be sure that a talk changes its subject within some minute, and unsure at which
sentence. Each sentence then has a low probability, and none would pass the threshold.
"""

import numpy as np

_LEAST = 0.02  # a sentence under this is no peak
# A peak's score nears _MOST, at this rate. It stays under a sure start's, as its hits do.
_MOST, _GAIN = 0.7, 3.0
_KEPT = 0.3  # of what is taken from a sentence, so that it can still be ranked


def into_peaks(starts: np.ndarray, reach: float) -> np.ndarray:
    """The likeliest sentences in turn take over their neighbours' probability.

    `reach` says how far, as a share of the length that these probabilities give a section.
    """
    scores, left = starts.copy(), np.append(0, starts[1:])
    radius = reach * len(starts) / (1 + left.sum())
    if not (size := int(radius)):
        return scores
    nearness = 1 - (np.arange(-size, size + 1) / radius) ** 2
    for i in np.argsort(-left, kind="stable")[: (left > _LEAST).sum()].tolist():
        own, left[i] = left[i], 0
        if own > starts[i] / 2:
            low, high = max(i - size, 0), min(i + size + 1, len(left))
            near = left[low:high]
            # A neighbour that is sure of itself is a start of its own.
            taken = near * nearness[low - i + size : high - i + size] * (1 - near**2)
            near -= taken
            scores[low:high] -= (1 - _KEPT) * taken
            scores[i] -= max(_MOST - scores[i], 0) * np.expm1(-_GAIN * taken.sum())
    return scores
