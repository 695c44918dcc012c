"""Lexical cohesion: where long topics probably start, by how words repeat within each."""

import numpy as np
from spacy.attrs import IS_ALPHA, IS_STOP, LOWER

from ..text.words import Words

_PRIOR, _WEIGHT, _EVENNESS = 0.5, 0.055, 4
PLACES = 150  # the most that are weighed as starts at once


def terms_of(words: Words) -> np.ndarray:
    """A number for each word's stem, or -1 if it has no content."""
    lower, is_alpha, is_stop = words.doc.to_array([LOWER, IS_ALPHA, IS_STOP])[words.tokens].T
    content = is_alpha > is_stop
    hashes, types = np.unique(lower[content], return_inverse=True)
    numbers: dict[str, int] = {}
    stems = [
        numbers.setdefault(text.removesuffix("s")[:6], len(numbers))
        if len(text.encode(errors="replace")) > 2
        else -1
        for text in (words.strings[each] for each in hashes.tolist())
    ]
    terms = np.full(len(words), -1)
    terms[content] = np.array(stems, dtype=int)[types]
    return terms


def likeliest_places(chances: np.ndarray, first: int, end: int) -> list[int]:
    """Of the pieces between `first` and `end`, the likeliest start in each stretch."""
    stretches = np.array_split(np.arange(first + 1, end), min(end - first - 1, PLACES))
    return [each[chances[each].argmax()] for each in stretches]


def doubt(chances: np.ndarray, n: int) -> float:
    """How unsure a model is of its best cuts into `n` sections."""
    return 1 - np.sort(chances)[-max(n - 1, 1) :].mean()


def cohesive_chances(terms: np.ndarray, places: np.ndarray, n: int) -> np.ndarray:
    """The chance of a cut at each of these places among the terms, over all cuts into `n`."""
    terms = terms[places[0] : places[-1]]
    bounds = np.flatnonzero(terms >= 0).searchsorted(places - places[0])
    scores = _WEIGHT * cohesion(terms[terms >= 0], bounds, prior=_PRIOR)
    return cut_chances(scores + _EVENNESS * np.log((places - places[:, None]).clip(1)), n)


def cohesion(terms: np.ndarray, bounds: np.ndarray, *, prior: float) -> np.ndarray:
    """For i < j, the log-probability of `terms[bounds[i]:bounds[j]]`.

    Each section draws its words from a distribution of its own with a Dirichlet
    prior (Eisenstein and Barzilay 2008), so a word is cheap once it has been used.
    """
    scores = np.full((len(bounds), len(bounds)), -np.inf)
    _, terms, counts = np.unique(terms, return_inverse=True, return_counts=True)
    steps = np.arange(len(terms))
    earlier = np.empty_like(steps)  # uses of the same term before each
    earlier[np.argsort(terms, kind="stable")] = steps - np.repeat(counts.cumsum() - counts, counts)
    for i, start in enumerate(bounds[:-1]):
        uses = earlier[start:] - np.bincount(terms[:start], minlength=len(counts))[terms[start:]]
        logs = np.log((uses + prior) / (steps[: len(uses)] + prior * len(counts)))
        scores[i, i + 1 :] = np.append(0, logs.cumsum())[bounds[i + 1 :] - start]
    return scores


def cut_chances(scores: np.ndarray, n: int) -> np.ndarray:
    """The chance of a cut at each place, if a way to cut into `n` weighs exp(its summed scores)."""
    forward, backward = [scores[0]], [scores[:, -1]]
    for _ in range(n - 1):
        forward.append(_log_sums(forward[-1][:, None] + scores))
        backward.append(_log_sums(backward[-1][:, None] + scores.T))
    return np.exp(np.add(forward[:-1], backward[-2::-1]) - forward[-1][-1]).sum(axis=0)


def _log_sums(logs: np.ndarray) -> np.ndarray:
    """`np.logaddexp.reduce`, several times faster."""
    peaks = logs.max(axis=0)
    shares = np.exp((logs - peaks.clip(-1e30)).clip(-60).astype(np.float32))
    return peaks + np.log(shares.sum(axis=0))
