"""Titles in any language: the words that are frequent in a section and rare elsewhere."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
from spacy.attrs import IS_ALPHA, IS_STOP, LENGTH, LOWER

from ..text.words import Words
from .forms import FILLERS, off_limits

IDEOGRAPHS = "\u2e80"  # from here on, one character can be a word
_COUNT = 3


def find_terms(words: Words, text: str) -> tuple[np.ndarray, list[tuple[str, ...]]]:
    """Each word that is no stop word, and each two of them in a row: its place and lower case."""
    table = words.doc.to_array([LOWER, IS_ALPHA, IS_STOP, LENGTH])[words.tokens]
    wanted = (table[:, 1] > table[:, 2]) & (table[:, 3] <= 30) & ~off_limits(words, text)
    hashes: list[int] = table[wanted, 0].tolist()
    lower = [words.strings[each] for each in hashes]
    pairs = zip(np.flatnonzero(wanted).tolist(), lower, strict=True)
    content = {i: w for i, w in pairs if w not in FILLERS and (len(w) > 2 or w >= IDEOGRAPHS)}
    found: list[tuple[int, tuple[str, ...]]] = []
    for i, word in content.items():
        if len(word) > 1:
            found.append((i, (word,)))
        if i + 1 in content and not words.line_ends[i + 1]:
            found.append((i, (word, content[i + 1])))
    return np.array([i for i, _ in found], dtype=np.int64), [term for _, term in found]


class Keywords:
    def __init__(self, words: Words, text: str) -> None:
        self._words = words
        self._places, self._terms = find_terms(words, text)
        self._overall = Counter(self._terms)

    def titles(self, start: int, end: int) -> Iterator[str]:
        """For this range of words, the best first."""
        low, high = np.searchsorted(self._places, [start, end])
        here = self._terms[low:high]
        counts = Counter(here)
        last_use = dict(zip(here, self._places[low:high].tolist(), strict=True))
        weights = {
            term: math.log1p(n) * n / (self._overall[term] + 1) * (1 + len(term) / 10)
            for term, n in counts.items()
            if len(term) == 1 or n > 1 or term[0] >= IDEOGRAPHS
        }
        chosen: list[str] = []
        seen: set[str] = set()
        for term in sorted(weights, key=weights.__getitem__, reverse=True):
            stems = {word[:5].removesuffix("s") for word in term}
            if seen.isdisjoint(stems):
                seen |= stems
                chosen.append(self._words.join(last_use[term], last_use[term] + len(term)))
                if len(chosen) >= _COUNT:
                    yield ", ".join([*chosen[: _COUNT - 1], chosen[-1]])
        yield ", ".join(chosen[:_COUNT])
