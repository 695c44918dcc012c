"""From the title model's proposals to titles: one phrase, two joined by "and", or a stock title."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np

from ....core.words import Words
from .forms import CONJUNCTION, SMALL, WORD
from .model import Proposal, TitleModel
from .networks import NAME

# Chosen on the dev sets, by their scores and by reading.
_STOCK = 0.25  # the least chance that a stock title is the author's own
_STOCK_WORDS = 400  # a shorter text has no parts such as an introduction
_PARTNER = 0.6  # the least score of a second phrase, as a share of the first's
_MOST_TOKENS = 5  # in two phrases together


class Phrases:
    def __init__(self, model: TitleModel, words: Words, text: str, sentences: np.ndarray) -> None:
        self._model, self._words = model, words
        self._text = model.read(words, text, sentences)
        self._proposals: dict[tuple[int, int], Proposal] = {}

    def prepare(self, ranges: Sequence[tuple[int, int]]) -> None:
        """Ranks the phrases of all these ranges of words at once, which is far faster."""
        if new := [each for each in ranges if each not in self._proposals]:
            self._proposals.update(
                zip(new, self._model.propose(self._text, np.array(new)), strict=True)
            )

    def titles(self, start: int, end: int) -> Iterator[str]:
        """For a prepared range, the best first."""
        phrases, stock, stock_score = self._proposals[start, end]
        has_roles = len(self._words) >= _STOCK_WORDS
        if has_roles and stock_score > max(_STOCK, phrases[0][0] if phrases else 0):
            yield stock
        for i, (score, *first) in enumerate(phrases):
            for other_score, *second in phrases[i + 1 :]:
                if other_score < _PARTNER * score:
                    break
                if self._go_together(slice(*first), slice(*second)):
                    yield f"{self._spelled(*first)} and {self._spelled(*second, inside=True)}"
                    break
            yield self._spelled(*first)

    def _go_together(self, first: slice, second: slice) -> bool:
        stems, flags = self._text.stems, self._text.flags
        one, other = stems[first].tolist(), stems[second].tolist()
        return (
            len(one) + len(other) <= _MOST_TOKENS
            and set(one).isdisjoint(other)
            and first.stop != second.start
            and second.stop != first.start
            and not reduce(or_, [*flags[first].tolist(), *flags[second].tolist()])
            & (CONJUNCTION | SMALL)
        )

    def _spelled(self, start: int, end: int, inside: bool = False) -> str:
        """Inside a title, a word loses a capital that it had only for starting a sentence."""
        text, first = self._words.join(start, end), self._words.texts(start, start + 1)[0]
        opens = start == 0 or not self._text.flags[start - 1] & WORD or self._words.line_ends[start]
        is_common = self._text.ids[start] and self._text.tags[start, NAME] < 0.3
        if inside and opens and is_common and first.istitle() and text[1:].islower():
            return text.lower()
        return text
