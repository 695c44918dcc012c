"""How alike the blocks of text before and after each sentence's start are, at many sizes.

A block is the sum of its sentences' vectors, and its energy is that sum's squared length.
The energies of two blocks, and of both as one, give the cosine between them. So the time
is linear in the text's length, whatever the blocks' size.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

SIZES = np.array([1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128])
N_FEATURES = 4 * len(SIZES)


def compare(energy: Callable[[int], np.ndarray], own: np.ndarray, floor: float) -> np.ndarray:
    """(N_FEATURES, sentences): the cosine, how unusual it is, and how tight each block is.

    `energy(size)[end]` is that of the block `end - size : end`, cut off at the text's ends,
    for each `end` under `sentences + size`. `own` has each single sentence's energy, and
    `floor` keeps an almost empty block from looking like any other.
    """
    n, energy = len(own), cache(energy)
    sizes = SIZES.clip(max=n)
    before = np.array([energy(size)[:n] for size in sizes.tolist()])
    after = np.array([energy(size)[size:] for size in sizes.tolist()])
    both = np.array([energy(2 * size)[size : size + n] for size in sizes.tolist()])
    cosines = (both - before - after) / 2 / np.sqrt((before + floor) * (after + floor))

    here, total = np.arange(n), np.append(0, own.cumsum())
    low, high = (here - sizes[:, None]).clip(min=0), (here + sizes[:, None]).clip(max=n)
    alone = total[here] - total[low], total[high] - total[here]
    tightness = [
        np.log((block + floor) / (apart + floor))
        for block, apart in zip((before, after), alone, strict=True)
    ]
    whole = np.minimum(here - low, high - here) / sizes[:, None] + 1e-6
    whole /= whole.sum(1, keepdims=True)
    moved = cosines - (cosines * whole).sum(1, keepdims=True)
    unusual = moved / np.sqrt((moved**2 * whole).sum(1, keepdims=True) + 1e-3)
    return np.concatenate([3 * cosines, unusual.clip(-4, 4) * (here > 0), *tightness])
