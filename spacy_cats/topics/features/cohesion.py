"""How alike in meaning the text before and after each sentence is."""

from functools import cache

import numpy as np

from . import blocks

_REACH = 6  # sentences on each side that are compared one by one
N_FEATURES = 2 * blocks.N_FEATURES + 2 * _REACH + 2


def describe(topics: np.ndarray) -> list[np.ndarray]:
    """Rows of features, from the sentences' topic vectors: (sentences, width).

    Blocks are compared as they are, and again with the whole text's mean taken out, which
    leaves what sets a part of this text apart from its other parts.
    """
    n = len(topics)
    norms = np.sqrt(np.einsum("ij,ij->i", topics, topics)) + 1e-9
    # "Yes." is about less than a long sentence is.
    weights = np.minimum(1, norms / np.quantile(norms, 0.6, method="nearest"))
    vectors = topics * (weights / norms)[:, None].astype(topics.dtype)
    mean = vectors.sum(0) / weights.sum(dtype=topics.dtype)
    along, spread = vectors @ mean, float(mean @ mean)
    margin = 2 * min(n, int(blocks.SIZES[-1]))

    def running(values: np.ndarray) -> np.ndarray:
        sums = np.zeros((n + 2 * margin, *values.shape[1:]), values.dtype)
        np.cumsum(values, axis=0, out=sums[margin + 1 : margin + 1 + n])
        sums[margin + 1 + n :] = sums[margin + n]
        return sums

    def block(sums: np.ndarray, size: int) -> np.ndarray:
        return sums[margin : margin + n + size] - sums[margin - size : margin + n]

    sums, masses, shadows = running(vectors), running(weights), running(along)

    @cache
    def energy(size: int) -> np.ndarray:
        summed = block(sums, size)
        return np.einsum("ij,ij->i", summed, summed)

    def centred_energy(size: int) -> np.ndarray:
        mass = block(masses, size)
        return (energy(size) - 2 * mass * block(shadows, size) + mass**2 * spread).clip(min=0)

    near = np.zeros((2, _REACH, n))
    for step in range(1, min(_REACH + 1, n)):
        products = np.einsum("ij,ij->i", vectors[step:], vectors[:-step])
        near[0, step - 1, step:] = near[1, step - 1, :-step] = 3 * products
    return [
        *blocks.compare(energy, weights**2, 0.1),
        *blocks.compare(centred_energy, centred_energy(1)[1:], 0.1),
        *near.reshape(-1, n),
        weights,
        3 * along,
    ]
