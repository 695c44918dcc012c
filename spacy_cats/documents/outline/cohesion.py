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


def agreement(scores: np.ndarray, places: np.ndarray, n: int) -> np.ndarray:
    """Scores segments by how well they agree with all ways to cut into `n`, not only the best.

    Each way has the weight exp(its summed scores). A segment gains for each pair of
    items in it, half a mean segment apart, that is likelier together than not.
    """
    forward, backward = (
        [np.where(places == 0, 0, -np.inf)],
        [np.where(places == places[-1], 0, -np.inf)],
    )
    for _ in range(n):
        forward.append(_log_sum(forward[-1][:, None] + scores))
        backward.append(_log_sum(backward[-1][:, None] + scores.T))
    chances = sum(
        np.exp(forward[i][:, None] + scores + backward[n - 1 - i] - forward[n][-1])
        for i in range(n)
    )
    # covered[i, j]: the chance that one segment reaches from position i or before to j or beyond.
    covered = np.cumsum(np.cumsum(chances, axis=0)[:, ::-1], axis=1)[:, ::-1]
    gap = max(1, round(places[-1] / n / 2))
    items = np.arange(places[-1] - gap)
    together = covered[
        np.searchsorted(places, items, "right") - 1, np.searchsorted(places, items + gap, "right")
    ]
    gains = np.append(0, np.cumsum(2 * together - 1)) / gap
    firsts = places.clip(max=len(items))[:, None]
    return gains[np.maximum(places - gap, firsts)] - gains[firsts]


def _log_sum(terms: np.ndarray) -> np.ndarray:
    top = terms.max(axis=0).clip(min=-1e30)
    with np.errstate(divide="ignore"):
        return top + np.log(np.exp(terms - top).sum(axis=0))
