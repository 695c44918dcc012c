"""How alike in meaning the text before and after each sentence is."""

import numpy as np

from . import blocks
from .blocks import Blocks

_REACH = 6  # sentences on each side that are compared one by one
_AT_ONCE = 512  # blocks, whose sums then stay in the processor's cache
N_FEATURES = 2 * blocks.N_FEATURES + 2 * _REACH + 2


def describe(topics: np.ndarray, around: Blocks) -> list[np.ndarray]:
    """Tables of features, from the sentences' topic vectors: (sentences, width).

    Blocks are compared as they are, and again with the whole text's mean taken out, which
    leaves what sets a part of this text apart from its other parts.
    """
    n = len(topics)
    norms = np.sqrt(_products(topics, topics)) + 1e-9
    # "Yes." is about less than a long sentence is.
    weights = np.minimum(1, norms / np.sort(norms)[round(0.6 * (n - 1))])
    vectors = topics * (weights / norms)[:, None]
    mean = vectors.sum(0) / weights.sum()
    along, spread = np.einsum("ij,j->i", vectors, mean), float(mean @ mean)  # `@` starts threads

    def centred(energy: np.ndarray, mass: np.ndarray, shadow: np.ndarray) -> np.ndarray:
        return np.maximum(energy + mass * (mass * spread - 2 * shadow), 0)

    energy, own = _energies(vectors, around), _products(vectors, vectors)
    near = np.zeros((2, _REACH, n), np.float32)
    for step in range(1, min(_REACH + 1, n)):
        products = _products(vectors[step:], vectors[:-step])
        near[0, step - 1, step:] = near[1, step - 1, :-step] = products
    del vectors  # a long text needs the room
    return [
        around.compare(energy, around.sums(weights**2), 0.1),
        around.compare(
            centred(energy, around.sums(weights), around.sums(along)),
            around.sums(centred(own, weights, along)),
            0.1,
        ),
        3 * near.reshape(-1, n),
        np.array([weights, 3 * along]),
    ]


def _products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)


def _energies(vectors: np.ndarray, around: Blocks) -> np.ndarray:
    n, margin = len(vectors), int(around.lengths[-1])
    by_end = np.zeros((len(around.lengths), n + margin), np.float32)
    for first in range(0, n + margin, _AT_ONCE):
        # Running sums, from where the longest block that ends at `first` starts.
        size, low = min(_AT_ONCE, n + margin - first), max(first - margin, 0)
        sums, part = np.zeros((margin + size, vectors.shape[1]), vectors.dtype), vectors[low:]
        rest = sums[low - first + margin + 1 :]
        np.cumsum(part[: len(rest)], axis=0, out=rest[: len(part)])
        rest[len(part) :] = rest[len(part) - 1 : len(part)]
        for row, length in zip(by_end, around.lengths.tolist(), strict=True):
            count = max(0, min(size, n + length - first))
            summed = sums[margin : margin + count] - sums[margin - length :][:count]
            row[first : first + count] = _products(summed, summed)
    return by_end[around.kinds, np.arange(n) + around.ahead]
