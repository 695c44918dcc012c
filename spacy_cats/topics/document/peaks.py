"""Turns each sentence's probability of starting a section into its score, on plain arrays.

A model may be sure that a talk changes its subject within some minute, and unsure at which
sentence. Each sentence then has a low probability, and none would pass the threshold.
"""

import heapq

import numpy as np

_LEAST = 0.02  # a sentence under this keeps its probability
_WINDOW = 0.6  # of the length that the probabilities give a section


def into_peaks(starts: np.ndarray) -> np.ndarray:
    """The mean of two chances: of a start at the sentence, and of one in a window around it.

    The best sentences in turn claim their windows, which then count for no other. So a cut
    scores by how much it would lower the expected Pk, and a doubtful passage gets only one.
    """
    scores = np.append(0, starts[1:])
    size = round(_WINDOW * len(scores) / (1 + scores.sum()))
    totals = np.concatenate([np.zeros(size), scores, np.zeros(size)]).cumsum()
    windows = np.minimum(totals[size:] - totals[: len(totals) - size], 1)  # by their last sentence

    def score(i: int) -> float:
        return float(scores[i] + np.maximum(windows[i : i + size], scores[i]).sum() / size) / 2

    # Claims only lower the other scores, so one that is still the highest needs no other check.
    queue = [(-score(i), i) for i in np.flatnonzero(scores > _LEAST).tolist() if size > 1]
    heapq.heapify(queue)
    while queue:
        _, i = heapq.heappop(queue)
        if (found := score(i)) < (-queue[0][0] if queue else 0):
            heapq.heappush(queue, (-found, i))
        else:
            scores[i], windows[i : i + size] = found, 0
    return scores
