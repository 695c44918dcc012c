"""The main sections of a transcript, or of a text that has as little layout as one."""

from functools import lru_cache

import numpy as np
from spacy.tokens import SpanGroup

from ..text.sentences import SPACE, gaps_before
from ..text.words import Words
from .cuts import CutSettings, chances, log_odds
from .lexical import terms_of
from .search import Leeway, Limit, Search

FEWEST, SHORTEST = 3, 10  # chapters and seconds: YouTube ignores a list with less of either
_UNBROKEN = 500  # words to a paragraph, above which a text has no layout to go by
_BRISK = 350  # words to a section, below which a text is no talk, and the model is sure enough
_UNLIKELY, _TINY = 1e-4, 1e-6


def has_chapters(sentences: SpanGroup) -> bool:
    """Whether the search finds the main sections. Elsewhere, the model's scores suffice."""
    words = Words(sentences.doc)
    if words.layout.cues.timed:
        return True
    main = sentences.attrs.get("main_scores")
    if not main or 1 in main[1:] or len(sentences.attrs.get("headings", ())) > 1:
        return False
    if len(words) < _BRISK * sum(sentences.attrs["scores"]):
        return False
    breaks = gaps_before(words, words.ranges(sentences)[:, 0]) != SPACE
    return len(words) > _UNBROKEN * (breaks.sum() + 1)


class ChapterFinder:
    """Reads a Doc's scored sentences once, and then cuts it by any settings."""

    def __init__(self, sentences: SpanGroup) -> None:
        doc, words = sentences.doc, Words(sentences.doc)
        starts = np.array([sentence.start for sentence in sentences])
        # Of the sections that a model without levels finds, about half are main ones.
        scores = np.array(
            sentences.attrs.get("main_scores") or np.divide(sentences.attrs["scores"], 2)
        )
        cues = words.layout.cues
        self._times = cues.times
        if self._times is None:
            self._tokens, self._chances = starts[scores > 0], scores[scores > 0]
        else:
            self._tokens, nearest = cues.nearest(starts)
            self._chances = np.full(len(self._tokens), _UNLIKELY)
            np.maximum.at(self._chances, nearest, scores)
        bounds = [*self._tokens, len(doc)]
        self._words, self._sentences = words.index(bounds), starts.searchsorted(bounds)
        self._terms = terms_of(words)
        self._search = lru_cache(self._search)  # type: ignore[method-assign]

    def starts(self, settings: CutSettings) -> list[int]:
        """The tokens that start the main sections."""
        n, leeway = (
            (settings.n_segments, (0, 0))
            if settings.n_segments
            else self._count(settings.threshold)
        )
        limits = (settings.min_sentences, settings.max_sentences, settings.max_duration)
        if settings.min_duration is not None:
            return self._search(n, leeway, *limits, settings.min_duration)
        found = self._search(n, leeway, *limits, min(SHORTEST, settings.max_duration or SHORTEST))
        return (
            self._search(n, leeway, *limits, 0)
            if len(found) < (settings.n_segments or 0)
            else found
        )

    def _count(self, threshold: float) -> tuple[int, Leeway]:
        """By the scores that pass the threshold, or nearly, but a long talk has several anyway.

        Only scores that do pass can make more than one chapter a minute.
        """
        if threshold == 1:
            return 1, (0, 0)
        margins = log_odds(self._chances[1:]) - log_odds(threshold)
        passing = 1 + chances(1.5 * margins).sum()
        n = round(max(3.7 * passing**0.5, 0.2 * self._words[-1] ** 0.42))
        if self._times is None:
            return n, (n, n)
        most = int(max(np.ptp(self._times) / 60, (margins > 0).sum() + 1, FEWEST))
        n = min(n, most)
        return n, (n - FEWEST, most - n)

    def _search(self, n: int, leeway: Leeway, *sizes: float | None) -> list[int]:
        fewest_sentences, most_sentences, longest, shortest = sizes
        limits = [Limit(self._sentences, fewest_sentences or 0, most_sentences or np.inf)]
        if self._times is not None:
            least = max((shortest or 0) - _TINY, _TINY)
            limits.append(Limit(self._times, least, (longest or np.inf) + _TINY))
        search = Search(self._chances, self._words, self._terms, limits)
        return self._tokens[search.starts(n, leeway=leeway)].tolist()
