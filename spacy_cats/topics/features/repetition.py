"""Which words come back, and across which sentences.

Each word is paired with its next few uses. A pair adds to the energy of every block that
holds both, so blocks are compared exactly, with no vector for each sentence.
"""

import zlib

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from ...core.words import TypeCache, Words
from . import blocks

_STEM = 6  # letters
_USES = 6  # later uses with which a word is paired
_HORIZONS = np.array([1, 4, 16, 64, 10**9])  # sentences
N_FEATURES = blocks.N_FEATURES + 4 * len(_HORIZONS) + 1


def _stem(word: str) -> int:
    """A hash of the word's start, then three bits for its weight. All numbers are alike."""
    lower = word.lower().replace("’", "'")
    if not (lower.isalpha() or any(map(str.isalpha, lower))):
        return 0
    stem = lower.removesuffix("s")[:_STEM].encode(errors="replace")
    return zlib.crc32(stem) << 3 | (0 if lower in STOP_WORDS else min(len(stem), 5))


def _stems_of(words: list[str]) -> list[int]:
    return [_stem(word) for word in words]


_stems = TypeCache(_stems_of)


def stems(words: Words) -> np.ndarray:
    return words.per_word(_stems)


def describe(stems: np.ndarray, lengths: np.ndarray) -> list[np.ndarray]:
    """Rows of features, from the stems of all words and each sentence's number of words."""
    n, counted = len(lengths), stems & 7 > 0
    uses = np.sort(stems[counted] * n + np.repeat(np.arange(n), lengths)[counted])
    stem, place = np.divmod(uses[np.diff(uses, prepend=-1) > 0], n)
    kind = np.cumsum(np.diff(stem, prepend=-1) > 0)
    # A word that is all over the text says little about any part of it.
    weight = ((stem & 7) / 5 * np.log1p((n + 40) / np.bincount(kind)[kind]) / 3) ** 2
    own = np.bincount(place, weight, n).astype(float)

    earlier = [np.flatnonzero(kind[step:] == kind[:-step]) for step in range(1, _USES + 1)]
    first = np.concatenate(earlier)
    second = np.concatenate([each + step for step, each in enumerate(earlier, start=1)])
    near = np.argsort(place[second] - place[first], kind="stable")
    left, right, product = place[first[near]], place[second[near]], 2 * weight[first[near]]
    distances, total = right - left, np.append(0, own.cumsum())

    def energy(size: int) -> np.ndarray:
        count, ends = np.searchsorted(distances, size), np.arange(n + size)
        opened = np.bincount(right[:count] + 1, product[:count], n + size + 1)
        closed = np.bincount(left[:count] + size + 1, product[:count], n + size + 1)
        alone = total[np.minimum(ends, n)] - total[np.maximum(ends - size, 0)]
        return alone + np.maximum((opened - closed).cumsum()[:-1], 0)

    back, ahead = np.full((2, len(place)), _HORIZONS[-1] + 1)
    back[earlier[0] + 1] = ahead[earlier[0]] = place[earlier[0] + 1] - place[earlier[0]]
    seen, coming = back <= _HORIZONS[:, None], ahead <= _HORIZONS[:, None]
    # Words that a topic brings in are new, and come back soon. Those that it leaves don't.
    kinds = np.concatenate([seen, coming, ~seen & coming[2], ~coming & seen[2]])
    shares = np.array([np.bincount(place, weight * each, n) for each in kinds]) / (own + 1)
    return [*blocks.compare(energy, own, 1.0), *3 * shares, np.log1p(own)]
