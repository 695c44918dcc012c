"""How alike the blocks of text before and after each sentence's start are, at many sizes.

A block is the sum of its sentences' vectors, and its energy is that sum's squared length.
The energies of two blocks, and of both as one, give the cosine between them. So the time
is linear in the text's length, whatever the blocks' size.
"""

import numpy as np

SIZES = np.array([1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128])
N_FEATURES = 4 * len(SIZES)

# The block before a sentence, the block that it opens, and both as one, in multiples of a size.
_FROM, _TO = np.array([[-1, 0, -1], [0, 1, 1]])[:, :, None, None]


def difference(after: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Running sums need double precision. Their differences don't, and a book has many."""
    return np.subtract(after, before, out=np.empty(after.shape, np.float32))


class Blocks:
    """The blocks around each of `n` sentences. Arrays over them are (3, SIZES, sentences)."""

    def __init__(self, n: int) -> None:
        here, sizes = np.arange(n), np.minimum(SIZES, n)[:, None]
        self.ahead = _TO * sizes  # how far after the sentence's start each uncut block ends
        self.low, self.high = np.maximum(here + _FROM * sizes, 0), np.minimum(here + self.ahead, n)
        # The distinct lengths that uncut blocks have, and which of them each block has.
        self.lengths = np.array(sorted({*sizes.ravel().tolist(), *(2 * sizes).ravel().tolist()}))
        self.kinds = self.lengths.searchsorted((_TO - _FROM) * sizes)
        whole = np.minimum(here - self.low[0], self.high[1] - here) / sizes + 1e-6
        self._trust = (whole / whole.sum(1, keepdims=True)).astype(np.float32)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Each block's sum of a value that each sentence has."""
        total = np.zeros(len(values) + 1)
        total[1:] = values
        total = total.cumsum()
        return difference(total[self.high], total[self.low])

    def compare(self, energy: np.ndarray, apart: np.ndarray, floor: float) -> np.ndarray:
        """(N_FEATURES, sentences): the cosine, how unusual it is, and how tight each block is.

        `apart` sums the energies that each block's sentences have alone, and `floor` keeps an
        almost empty block from looking like any other.
        """
        sides = energy[:2] + floor
        cosines = (energy[2] - energy[0] - energy[1]) / np.sqrt(4 * sides[0] * sides[1])
        moved = cosines - np.einsum("ij,ij->i", cosines, self._trust)[:, None]
        spread = np.einsum("ij,ij,ij->i", moved, moved, self._trust)[:, None]
        unusual = (moved / np.sqrt(spread + 1e-3)).clip(-4, 4)
        unusual[:, 0] = 0
        tightness = np.log(sides / (apart[:2] + floor))
        return np.concatenate([3 * cosines, unusual, *tightness])
