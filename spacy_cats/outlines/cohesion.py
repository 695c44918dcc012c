"""Where long topics probably start, by how words repeat within whole chapters.

Works on plain arrays. `times` has each cue's start, and then the last one's end.
"""

import numpy as np

_PLACES = 150  # the cues that are weighed as starts: the likeliest of each stretch
# Chosen on the lectures' dev files and QMSum's val set.
_PRIOR, _COHESION, _EVENNESS = 0.2, 0.05, 3.5


def cohesive_chances(
    terms: np.ndarray, bounds: np.ndarray, times: np.ndarray, local: np.ndarray, n: int
) -> np.ndarray:
    """Each cue's chance of starting one of `n` chapters, over all ways to cut.

    Cue i has `terms[bounds[i]:bounds[i + 1]]`, and `local[i]` is what else counts for it.
    """
    stretches = np.array_split(np.arange(1, len(local)), min(len(local) - 1, _PLACES))
    places = np.array([0, *(each[local[each].argmax()] for each in stretches), len(local)])
    scores = _COHESION * segment_cohesion(terms, bounds[places], prior=_PRIOR)
    scores += _EVENNESS * np.log((times[places] - times[places, None]).clip(min=1e-3))
    scores[:, :-1] += local[places[:-1]]
    chances = np.zeros(len(local))
    chances[places[:-1]] = cut_chances(scores, n)[:-1]
    return chances


def segment_cohesion(terms: np.ndarray, bounds: np.ndarray, *, prior: float) -> np.ndarray:
    """For places i < j, the log-probability of `terms[bounds[i]:bounds[j]]`.

    Each segment draws its words from a distribution of its own with a Dirichlet
    prior (Eisenstein and Barzilay 2008), so a word is cheap once it has been used.
    """
    scores = np.full((len(bounds), len(bounds)), -np.inf)
    counts = np.bincount(terms, minlength=1)
    order = np.argsort(terms, kind="stable")
    earlier = np.empty(len(terms), dtype=np.int64)  # uses of the same term before each
    earlier[order] = np.arange(len(terms)) - np.repeat(counts.cumsum() - counts, counts)
    steps = np.arange(len(terms))
    numerators, denominators = np.log(steps + prior), np.log(steps + prior * len(counts))
    for i, start in enumerate(bounds[:-1]):
        before = np.bincount(terms[:start], minlength=len(counts))
        logs = (
            numerators[earlier[start:] - before[terms[start:]]] - denominators[: len(terms) - start]
        )
        scores[i, i + 1 :] = np.append(0, logs.cumsum())[bounds[i + 1 :] - start]
    return scores


def cut_chances(scores: np.ndarray, n: int) -> np.ndarray:
    """The chance of a cut at each place, if a way to cut into `n` weighs exp(its summed scores)."""
    first = np.where(np.arange(len(scores)) == 0, 0, -np.inf)
    forward, backward = [first], [first[::-1]]
    for _ in range(n):
        forward.append(_log_sum(forward[-1][:, None] + scores))
        backward.append(_log_sum(backward[-1][:, None] + scores.T))
    return np.exp(np.add(forward, backward[::-1])[1:n] - forward[n][-1]).sum(axis=0)


def _log_sum(terms: np.ndarray) -> np.ndarray:
    top = terms.max(axis=0).clip(min=-1e30)
    with np.errstate(divide="ignore"):
        return top + np.log(np.exp(terms - top).sum(axis=0))
