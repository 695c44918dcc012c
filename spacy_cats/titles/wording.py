"""From the title model's proposals to titles: one phrase, two joined by "and", or a stock title."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ..text.words import Words
from . import merits
from .forms import WORD
from .model import Proposal, TitleModel
from .networks import NAME
from .passage import Passage, Phrase

# Chosen on the dev sets, by their scores and by reading.
_STOCK = 0.25  # the least chance that a stock title is the author's own
_STOCK_WORDS = 400  # a shorter text has no parts such as an introduction
_PARTNER = 0.35  # the least score of a second phrase, as a share of the first's


class Phrases:
    def __init__(self, model: TitleModel, words: Words, text: str, sentences: np.ndarray) -> None:
        self._model, self._words = model, words
        self._text = model.read(words, text, sentences)
        self._proposals: dict[tuple[int, int], Proposal] = {}
        self._known: dict[tuple[int, int], list[str]] = {}
        self._exhausted: set[tuple[int, int]] = set()

    def prepare(self, ranges: Sequence[tuple[int, int]]) -> None:
        """Ranks the phrases of all these ranges of words at once, which is far faster."""
        if new := [each for each in ranges if each not in self._proposals]:
            self._proposals.update(
                zip(new, self._model.propose(self._text, np.array(new)), strict=True)
            )

    def confidence(self, start: int, end: int) -> float:
        return max((score for score, _, _ in self._proposals[start, end].phrases), default=0)

    def titles(self, start: int, end: int) -> Iterator[str]:
        """For a prepared range, the best first. Those that were asked for before cost nothing."""
        known = self._known.setdefault((start, end), [])
        yield from known
        if (start, end) not in self._exhausted:
            for title in islice(self._titles(start, end), len(known), None):
                known.append(title)
                yield title
            self._exhausted.add((start, end))

    def _titles(self, start: int, end: int) -> Iterator[str]:
        proposed, stock, stock_score = self._proposals[start, end]
        passage = Passage(self._text, start, end)
        whole = [(score, (a, b)) for score, a, b in proposed if not self._is_cut((a, b))]
        ranked = merits.ranked(passage, whole)
        has_roles = len(self._words) >= _STOCK_WORDS
        if has_roles and stock_score > max(_STOCK, ranked[0][0] if ranked else 0):
            yield stock
        for i, (score, first) in enumerate(ranked):
            title = self._worded(passage, first)
            for rival, second in ranked[i + 1 :]:
                if rival >= _PARTNER * score and merits.go_together(passage, first, second):
                    yield f"{title} and {self._worded(passage, second)}"
                    break
            yield title

    def _is_cut(self, phrase: Phrase) -> bool:
        """Whether it starts or ends at a hyphen inside a word."""
        spaced = self._words.spaced
        joints = (i for i in (phrase[0] - 1, phrase[1]) if 0 < i < len(spaced) - 1)
        return any(
            not (spaced[i] or spaced[i + 1]) and self._words.texts(i, i + 1) == ["-"]
            for i in joints
        )

    def _worded(self, passage: Passage, phrase: Phrase) -> str:
        """With the article that a long section gives it, and no capital for starting a sentence."""
        start, text = phrase[0], self._words.join(*phrase)
        opens = start == 0 or not self._text.flags[start - 1] & WORD or self._words.line_ends[start]
        is_common = self._text.ids[start] and self._text.tags[start, NAME] < 0.3
        if opens and is_common and text[1:].islower():
            text = text.lower()
        return f"the {text}" if len(passage) >= merits.LONG and passage.takes_the(phrase) else text
