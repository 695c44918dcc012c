"""Which words come back, and across which sentences.

Each word is paired with its next few uses. A pair adds to the energy of every block that
holds both, so blocks are compared exactly, with no vector for each sentence.
"""

import zlib

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from ....text.type_cache import TypeCache
from ....text.words import Words
from . import blocks
from .blocks import Blocks, difference

_STEM = 6  # letters
_USES = 6  # later uses with which a word is paired
_HORIZONS = np.array([1, 4, 16, 64, 10**9])  # sentences
N_FEATURES = blocks.N_FEATURES + 4 * len(_HORIZONS) + 1


def _stem(word: str) -> int:
    """A hash of the word's start, then three bits for its weight. All numbers are alike."""
    lower = word.lower().replace("’", "'")
    if not (lower.isalpha() or any(map(str.isalpha, lower))):
        return 0
    stem = lower.removesuffix("s")[:_STEM].encode("utf-8", "replace")
    return zlib.crc32(stem) << 3 | (0 if lower in STOP_WORDS else len(stem[:5]))


def _stems_of(words: list[str]) -> list[int]:
    return [_stem(word) for word in words]


_stems = TypeCache(_stems_of)


def stems(words: Words) -> np.ndarray:
    return words.per_word(_stems)


def describe(stems: np.ndarray, lengths: np.ndarray, around: Blocks) -> list[np.ndarray]:
    """Tables of features, from the stems of all words and each sentence's number of words."""
    n, counted = len(lengths), stems & 7 > 0
    uses = np.sort(stems[counted] * n + np.arange(n).repeat(lengths)[counted])
    stem, place = np.divmod(uses[_changes(uses)], n)
    kind = _changes(stem).cumsum()
    # A word that is all over the text says little about any part of it.
    weight = ((stem & 7) / 15 * np.log1p((n + 40) / np.bincount(kind)[kind])) ** 2
    own = np.bincount(place, weight, n)

    apart = around.sums(own)
    energy = apart + _inside(*_pair_totals(kind, place, weight, around), around)

    back, ahead = np.full((2, len(place)), _HORIZONS[-1] + 1)
    again = (kind[1:] == kind[:-1]).nonzero()[0]
    back[again + 1] = ahead[again] = place[again + 1] - place[again]
    # (back, ahead, sentences): the weight of the words that are seen within each horizon.
    size = len(_HORIZONS) + 1
    cells = (_HORIZONS.searchsorted(back) * size + _HORIZONS.searchsorted(ahead)) * n + place
    within = np.bincount(cells, weight, size * size * n).astype(np.float32).reshape(size, size, n)
    within = within.cumsum(0).cumsum(1)
    seen, coming = within[:-1, -1], within[-1, :-1]
    # Words that a topic brings in are new, and come back soon. Those that it leaves don't.
    brought, left = coming[2] - within[:-1, 2], seen[2] - within[2, :-1]
    shares = np.concatenate([seen, coming, brought, left]) * (3 / (own + 1)).astype(np.float32)
    return [around.compare(energy, apart, 1.0), shares, np.log1p(own)[None]]


def _changes(values: np.ndarray) -> np.ndarray:
    """Marks the first value, and each that differs from the one before."""
    marked = np.ones(len(values), dtype=bool)
    marked[1:] = values[1:] != values[:-1]
    return marked


def _pair_totals(
    kind: np.ndarray, place: np.ndarray, weight: np.ndarray, around: Blocks
) -> tuple[np.ndarray, np.ndarray]:
    """(lengths + 1, places): the weight of pairs that fit a length and end, or start, earlier."""
    longest = around.lengths[-1]  # most of a book's pairs are too far apart for any block
    earlier = [
        ((kind[step:] == kind[:-step]) & (place[step:] - place[:-step] < longest)).nonzero()[0]
        for step in range(1, _USES + 1)
    ]
    first = np.concatenate(earlier)
    left, weight = place[first], 2 * weight[first]
    right = place[np.concatenate([each + step for step, each in enumerate(earlier, start=1)])]
    shape = len(around.lengths) + 1, around.low.shape[-1] + 1
    rows = around.lengths.searchsorted(right - left, "right") * shape[1] + 1
    ended, started = (
        np.bincount(rows + at, weight, shape[0] * shape[1]).reshape(shape).cumsum(0).cumsum(1)
        for at in (right, left)
    )
    return ended, started


def _inside(ended: np.ndarray, started: np.ndarray, around: Blocks) -> np.ndarray:
    """The weight of the pairs of sentences that lie inside each block."""
    inside = difference(ended[around.kinds, around.high], started[around.kinds, around.low])
    return np.maximum(inside, 0, out=inside)
