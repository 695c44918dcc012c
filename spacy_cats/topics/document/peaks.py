"""Turns each sentence's log-odds of starting a section into its score."""

import heapq

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...text.words import Passages
from ..cuts import chances
from ..lexical import cohesive_chances, doubt, likeliest_places, terms_of

_LEAST = 0.02  # a sentence under this keeps its probability
_WINDOW = 0.5  # of the length that the probabilities give a section
_MOST_SHIFT = 0.5
_LONG_SECTION = 400  # words
_SECTIONS_AT_ONCE = 40


def toward_usual_count(odds: np.ndarray, n_words: int, pull: float) -> np.ndarray:
    """Lowers all odds where they give more sections than most texts of this length have.

    It raises them where they give fewer. On a kind of text that it never saw, a model is far
    better at where to cut than at how often.
    """
    usual = n_words**0.4 / 3  # fitted to the dev sets: 7 sections in 2,000 words, 13 in 10,000
    shortfall = np.log(usual / (1 + chances(odds[1:]).sum()))
    return odds + np.clip(pull * shortfall, -_MOST_SHIFT, _MOST_SHIFT)


def with_cohesion(starts: np.ndarray, sentences: Passages, share: float) -> np.ndarray:
    """Where sections are long and the model is in doubt, the repeating of words has a say."""
    bounds = np.cumsum([0, *(end - start for start, end in sentences.ranges)])
    starts = np.append(0, starts[1:])
    count = 1 + starts.sum()
    if not share or bounds[-1] < _LONG_SECTION * count:
        return starts
    terms = terms_of(sentences.words)[sentences.indices()]
    for part in np.array_split(np.arange(len(starts)), np.ceil(count / _SECTIONS_AT_ONCE)):
        first, end = part[0], part[-1] + 1
        inner = starts[first + 1 : end]
        if 1 < (n := round(1 + inner.sum())) < len(inner):
            places = np.array([first, *likeliest_places(starts, first, end), end])
            cohesive = np.zeros(len(part) + 1)
            cohesive[places - first] = cohesive_chances(terms, bounds[places], n).clip(max=1)
            inner += share * doubt(inner, n) * (cohesive[1:-1] - inner)
    return starts


def into_peaks(starts: np.ndarray) -> np.ndarray:
    """The mean of two chances: of a start at the sentence, and of one in a window around it.

    A model may be sure of the minute in which a talk changes its subject, and unsure of the
    sentence. The best sentences in turn claim their windows, which then count for no other. So
    a cut scores by how much it would lower the expected Pk, and a doubtful passage gets only one.
    """
    scores = np.append(0, starts[1:])
    size = round(_WINDOW * len(scores) / (1 + scores.sum()))
    if size < 2:
        return scores
    totals = np.concatenate([np.zeros(size), scores, np.zeros(size)]).cumsum()
    windows = np.minimum(totals[size:] - totals[: len(totals) - size], 1)  # by their last sentence
    around = sliding_window_view(windows, size)

    def score(i: np.ndarray | int) -> np.ndarray:
        return (scores[i] + np.maximum(around[i], scores[i, None]).sum(-1) / size) / 2

    # Claims only lower the other scores, so one that is still the highest needs no other check.
    (likely,) = (scores > _LEAST).nonzero()
    queue = list(zip((-score(likely)).tolist(), likely.tolist(), strict=True))
    heapq.heapify(queue)
    while queue:
        _, i = heapq.heappop(queue)
        if (found := float(score(i))) < (-queue[0][0] if queue else 0):
            heapq.heappush(queue, (-found, i))
        else:
            scores[i], windows[i : i + size] = found, 0
    return scores
