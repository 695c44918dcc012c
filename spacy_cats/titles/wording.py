"""From the title model's proposals to titles: one phrase, two joined by "and", or a stock title."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..text.words import Words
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
        stems = self._text.stems
        # "Mail and Mail" is well formed, as the start of "Mail and Mail Pro".
        kept = [
            (score, slice(a, b)) for score, a, b in phrases if b < a + 3 or stems[a] != stems[b - 1]
        ]
        for i, (score, first) in enumerate(kept):
            title = self._words.join(first.start, first.stop)
            close = (other for rival, other in kept[i + 1 :] if rival >= _PARTNER * score)
            if second := next((other for other in close if self._go_together(first, other)), None):
                yield f"{title} and {self._inside_title(second)}"
            yield title

    def _go_together(self, first: slice, second: slice) -> bool:
        stems, flags = self._text.stems, self._text.flags
        one, other = stems[first].tolist(), stems[second].tolist()
        return (
            len(one) + len(other) <= _MOST_TOKENS
            and set(one).isdisjoint(other)
            and first.stop != second.start
            and second.stop != first.start
            and not any((flags[each] & (CONJUNCTION | SMALL)).any() for each in (first, second))
        )

    def _inside_title(self, phrase: slice) -> str:
        """A common word loses a capital that it had only for starting a sentence."""
        start, text = phrase.start, self._words.join(phrase.start, phrase.stop)
        opens = start == 0 or not self._text.flags[start - 1] & WORD or self._words.line_ends[start]
        is_common = self._text.ids[start] and self._text.tags[start, NAME] < 0.3
        return text.lower() if opens and is_common and text[1:].islower() else text
