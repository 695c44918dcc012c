"""Which cues start a transcript's chapters."""

from itertools import pairwise

import numpy as np
from spacy.tokens import SpanGroup

from ..text.words import Words
from ..titles.keywords import IDEOGRAPHS, find_terms
from ..topics.cuts import CutSettings, log_odds
from .chapter_count import count_chapters
from .cohesion import cohesive_chances
from .placing import place_cuts

_UNLIKELY = 1e-3  # the chance of a cue at which no sentence starts
_MAX_WEIGHED = 50  # chapters; more than that are short, and the model's scores suffice
# Chosen on the dev sets.
_COHESION_SHARE = 0.4  # beside a model that knows main sections. Beside any other, it is all
_MODEL_WEIGHT = 0.2  # of the model's log-odds within the cohesion search


def chapter_starts(
    cues: SpanGroup, sentences: SpanGroup, times: np.ndarray, n: int | None, min_duration: float
) -> list[int]:
    """`times` has each cue's start, and then the last one's end."""
    main_scores = sentences.attrs.get("main_scores")
    main = _at_cues(main_scores or sentences.attrs["scores"], sentences, cues)
    if n is None:
        threshold = CutSettings(**sentences.attrs.get("settings", {})).threshold
        # A model that knows no main sections is sure of none.
        n = count_chapters(
            cues.doc, main, threshold if main_scores else np.inf, (times[-1] - times[0]) / 60
        )
    n = min(n, len(cues))
    if n == 1:
        return [0]
    signs = _signs(cues)
    chances = 1 / (1 + np.exp(-log_odds(main) - signs))
    chances *= (n - 1) / chances.sum()
    if n <= _MAX_WEIGHED:
        local = _MODEL_WEIGHT * log_odds(main) + signs
        share = _COHESION_SHARE if main_scores else 1
        chances += share * (cohesive_chances(*_stems(cues), times, local, n) - chances)
    return place_cuts(chances, times, n, min_duration)


def _at_cues(scores: list[float], sentences: SpanGroup, cues: SpanGroup) -> np.ndarray:
    """For each cue, the best score of the sentences that start nearest to it."""
    starts = np.array([cue.start for cue in cues])
    nearest = np.searchsorted((starts[:-1] + starts[1:]) / 2, [s.start for s in sentences])
    found = np.full(len(cues), _UNLIKELY)
    np.maximum.at(found, nearest, scores)
    found[0] = 0
    return found.clip(max=1 - _UNLIKELY)


def _signs(cues: SpanGroup) -> np.ndarray:
    """What a new speaker and a pause add to the log-odds. This is set by judgement."""
    new_speaker = np.array([False, *(a != b for a, b in pairwise(cues.attrs["speakers"]))])
    pauses = np.append(0, np.subtract(cues.attrs["starts"][1:], cues.attrs["ends"][:-1]))
    return new_speaker + 1.5 * np.log1p(pauses.clip(0, 30))


def _stems(cues: SpanGroup) -> tuple[np.ndarray, np.ndarray]:
    """A number for the stem of each content word, and where each cue's words start."""
    words = Words(cues.doc)
    places, terms = find_terms(words, cues.doc.text)
    kept = [i for i, term in enumerate(terms) if len(term) == 1 or term[0] >= IDEOGRAPHS]
    stems = ["".join(terms[i]).removesuffix("s")[:6] for i in kept]
    bounds = np.searchsorted(places[kept], [*words.index([cue.start for cue in cues]), len(words)])
    return np.unique(stems, return_inverse=True)[1], bounds
