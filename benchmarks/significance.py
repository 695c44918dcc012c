"""Tests of a difference in Pk: over documents (Yeh 2000), and over seeds."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import ttest_ind

from spacy_cats.training.scoring import metrics

N_SHUFFLES = 10_000


def document_pks(golds: Sequence[np.ndarray], founds: Sequence[np.ndarray]) -> np.ndarray:
    """Each document's Pk by our convention. Those too short for a probe are left out."""
    k = metrics.window_size(golds)
    scores = (metrics.score([g], [f], k=k).pk for g, f in zip(golds, founds, strict=True))
    return np.array([pk for pk in scores if pk is not None])


def p_value(a: np.ndarray, b: np.ndarray) -> float:
    """How often swapping the two systems at random parts their means as far. Two-sided."""
    gaps, rng = a - b, np.random.default_rng(0)
    shuffled = np.array([rng.choice([-1, 1], len(gaps)) @ gaps for _ in range(N_SHUFFLES)])
    return (1 + np.sum(np.abs(shuffled) >= abs(gaps.sum()) - 1e-12)) / (1 + N_SHUFFLES)


def seeds_p_value(a: Sequence[float], b: Sequence[float]) -> float:
    """Welch's t-test on each system's Pk under several seeds. Two-sided."""
    return float(ttest_ind(a, b, equal_var=False).pvalue)
