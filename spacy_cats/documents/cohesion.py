"""Long topics need a wide view: cuts chosen by the cohesion of whole segments.

Works on plain arrays. Positions are the places where a cut may go, then the end.
"""

import numpy as np


def segment_cohesion(terms: np.ndarray, bounds: np.ndarray, *, prior: float) -> np.ndarray:
    """For positions i < j, the log-probability of `terms[bounds[i]:bounds[j]]`.

    Each segment draws its words from a distribution of its own with a Dirichlet
    prior (Eisenstein and Barzilay 2008), so a word is cheap once it has been used.
    """
    scores = np.full((len(bounds), len(bounds)), -np.inf)
    counts = np.bincount(terms, minlength=1)
    order = np.argsort(terms, kind="stable")
    earlier = np.empty(len(terms), dtype=np.int64)  # uses of the same term before each
    earlier[order] = np.arange(len(terms)) - np.repeat(counts.cumsum() - counts, counts)
    steps = np.arange(len(terms))
    numerators, denominators = (
        np.log(steps + prior),
        np.log(steps + prior * len(counts)),
    )
    for i, start in enumerate(bounds[:-1]):
        before = np.bincount(terms[:start], minlength=len(counts))
        logs = (
            numerators[earlier[start:] - before[terms[start:]]] - denominators[: len(terms) - start]
        )
        scores[i, i + 1 :] = np.append(0, logs.cumsum())[bounds[i + 1 :] - start]
    return scores


def best_paths(scores: np.ndarray, most: int) -> list[tuple[float, list[int]]]:
    """For 1 to `most` segments, the best sum of `scores[start, end]` and its starts.

    The list ends early where more segments are impossible.
    """
    best, pointers = scores[0], [np.zeros(len(scores), dtype=np.int64)]
    found: list[tuple[float, list[int]]] = []
    while len(found) < most and best[-1] > -np.inf:
        path = [len(scores) - 1]
        for previous in reversed(pointers):
            path.append(int(previous[path[-1]]))
        found.append((float(best[-1]), path[:0:-1]))
        totals = best[:, None] + scores
        pointers.append(totals.argmax(axis=0))
        best = totals.max(axis=0)
    return found
