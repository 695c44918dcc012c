"""Pk, WindowDiff and boundary scores, on plain arrays.

A segmentation is a boolean array that marks the sentences which start a segment.
The first sentence always does, and is never scored.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

Convention = Literal["ours", "koshorek"]


class Scores(NamedTuple):
    k: int | None  # None where each document has its own
    pk: float | None  # None if no document is longer than k
    windowdiff: float | None
    precision: float
    recall: float
    f1: float


def window_size(golds: Sequence[np.ndarray]) -> int:
    """Half the mean segment length, rounded, and at least 2."""
    n_segments = sum(1 + int(gold[1:].sum()) for gold in golds)
    return max(2, round(sum(map(len, golds)) / n_segments / 2))


def probe_errors(gold: np.ndarray, found: np.ndarray, k: int) -> tuple[int, int, int]:
    """The number of probes, and how many are wrong for Pk and for WindowDiff."""
    a, b = (ends[k:] - ends[:-k] for ends in (np.cumsum(gold), np.cumsum(found)))
    return len(a), int(((a > 0) != (b > 0)).sum()), int((a != b).sum())


def score(
    golds: Sequence[np.ndarray],
    founds: Sequence[np.ndarray],
    *,
    convention: Convention = "ours",
    k: int | None = None,
) -> Scores:
    """Ours: one k, and the mean over documents. Koshorek's: each its own, by probes."""
    pairs = list(zip(golds, founds, strict=True))
    if convention == "ours":
        k = k or window_size(golds)
    counts = np.array([probe_errors(g, f, k or window_size([g])) for g, f in pairs], dtype=float)
    counts = counts[counts[:, 0] > 0]
    pk = windowdiff = None
    if len(counts):
        weights = None if convention == "ours" else counts[:, 0]
        pk, windowdiff = np.average(counts[:, 1:] / counts[:, :1], 0, weights).tolist()
    gold, found = (np.concatenate([doc[1:] for doc in docs]) for docs in (golds, founds))
    right, n_gold, n_found = (
        int((gold & found).sum()),
        int(gold.sum()),
        int(found.sum()),
    )
    return Scores(
        k,
        pk,
        windowdiff,
        precision=right / max(n_found, 1),
        recall=right / max(n_gold, 1),
        f1=2 * right / max(n_gold + n_found, 1),
    )


def merit(golds: Sequence[np.ndarray], founds: Sequence[np.ndarray]) -> float:
    """Three parts 1 - Pk to one part F1, in the mean over documents, each with its own k.

    One k would be too long for a leaflet's sections, and too short for a talk's chapters.
    """
    each = (score([gold], [found]) for gold, found in zip(golds, founds, strict=True))
    return float(np.mean([0.75 * (1 - (s.pk or 0)) + 0.25 * s.f1 for s in each]))


def no_boundaries(gold: np.ndarray) -> np.ndarray:
    return np.arange(len(gold)) == 0


def evenly_spaced(gold: np.ndarray) -> np.ndarray:
    """As many segments as the document has, all of one length."""
    count = 1 + int(gold[1:].sum())
    return np.isin(np.arange(len(gold)), np.arange(count) * len(gold) // count)
