"""From the title model's proposals to titles: one phrase, two joined by "and", or a stock title."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..text.words import Words
from .forms import CONJUNCTION, PLURAL, SMALL, WORD, key, stem
from .model import Proposal, TitleModel
from .networks import NAME
from .passage import Passage, Phrase

# Chosen on the dev sets, by their scores and by reading.
_STOCK = 0.25  # the least chance that a stock title is the author's own
_STOCK_WORDS = 400  # a shorter text has no parts such as an introduction
_LONG = 200  # words in a section that repeats its subject
_OPENING = 60  # words in which a section announces its subject
_BARE, _BARE_PLURAL = 0.7, 0.9  # these scale a score: for a common noun alone,
_THIN = 0.5  # for a phrase with a word that a long section says only once,
_PASSING = 0.3  # and for one that it says in one place only, or that says nothing
_FULLER = 0.4  # the least score of a phrase that replaces its bare noun, as a share of the noun's
_PARTNER = 0.35  # the same for a second phrase
_MOST_WORDS = 6  # in two phrases together
# Nouns that fit any subject.
_VAGUE = frozenset(
    key(stem(word))
    for word in """answer anything area aspect bit case chapter class course day detail episode
    everybody everything example fact folks guy idea issue kind lecture lot minute moment name
    nothing number one part people person place point problem question reason result sense side
    slide somebody something sort talk term thanks thing time today topic type video way week
    word year""".split()
)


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

    def confidence(self, start: int, end: int) -> float:
        return max((score for score, _, _ in self._proposals[start, end].phrases), default=0)

    def titles(self, start: int, end: int) -> Iterator[str]:
        """For a prepared range, the best first."""
        proposed, stock, stock_score = self._proposals[start, end]
        passage = Passage(self._text, start, end)
        ranked = self._ranked(passage, proposed)
        has_roles = len(self._words) >= _STOCK_WORDS
        if has_roles and stock_score > max(_STOCK, ranked[0][0] if ranked else 0):
            yield stock
        for i, (score, first) in enumerate(ranked):
            title = self._worded(passage, first)
            for rival, second in ranked[i + 1 :]:
                if rival >= _PARTNER * score and self._go_together(passage, first, second):
                    yield f"{title} and {self._worded(passage, second)}"
                    break
            yield title

    def _ranked(
        self, passage: Passage, proposed: list[tuple[float, int, int]]
    ) -> list[tuple[float, Phrase]]:
        scores: dict[Phrase, float] = {}
        for score, first, end in proposed:
            phrase = passage.whole((first, end))
            if self._is_well_formed(passage, phrase):
                scores.setdefault(phrase, score * self._fitness(passage, phrase))
        for phrase in [each for each in scores if self._is_bare(each)]:
            [noun] = passage.terms(phrase)
            fuller = [
                other
                for other in scores
                if other[1] > other[0] + 1
                and noun in passage.terms(other)
                and scores[other] >= _FULLER * scores[phrase]
                and len(passage.uses(other)) > 1
            ]
            if best := max(fuller, key=scores.__getitem__, default=None):
                scores[best] = max(scores[best], scores.pop(phrase))
        return sorted(((score, each) for each, score in scores.items()), key=lambda pair: -pair[0])

    def _is_well_formed(self, passage: Passage, phrase: Phrase) -> bool:
        """No word comes twice, and none is cut at its hyphen."""
        terms, spaced = passage.terms(phrase), self._words.spaced
        first, end = phrase
        joints = [i for i in (first - 1, end) if 0 < i < len(spaced) - 1]
        cut = any(
            not spaced[i : i + 2].any() and self._words.texts(i, i + 1) == ["-"] for i in joints
        )
        return len(set(terms)) == len(terms) and not cut

    def _is_bare(self, phrase: Phrase) -> bool:
        first, end = phrase
        is_common = self._text.tags[first, NAME] < 0.5 and self._text.ids[first] > 0
        return end == first + 1 and bool(is_common)

    def _fitness(self, passage: Passage, phrase: Phrase) -> float:
        """What the model's score, the words shared with the author's title, does not show."""
        terms, fitness = passage.terms(phrase), 1.0
        if self._is_bare(phrase):
            fitness = _BARE_PLURAL if passage.count(phrase, PLURAL) else _BARE
        places = [passage.places(term) for term in terms if term not in _VAGUE]
        if not places:
            return fitness * _PASSING
        if len(passage) < _LONG:
            return fitness
        if max(each[-1] - each[0] for each in places) < len(passage) / 8:
            return fitness * _PASSING
        is_announced = passage.uses(phrase)[0] < passage.start + _OPENING
        is_thin = any(len(passage.places(term)) < 2 for term in terms)
        return fitness * (_THIN if is_thin and not is_announced else 1)

    def _go_together(self, passage: Passage, first: Phrase, second: Phrase) -> bool:
        """Two subjects that the section returns to, and speaks of in one breath."""
        both = first, second
        one, other = map(passage.terms, both)
        return (
            sum(passage.count(each, WORD) for each in both) <= _MOST_WORDS
            and sum(passage.count(each, SMALL) for each in both) <= 1
            and not any(passage.count(each, CONJUNCTION) for each in both)
            and set(one).isdisjoint(other)
            and _VAGUE.isdisjoint([one[-1], other[-1]])
            and all(len(passage.places(term)) > 1 for term in one + other)
            and self._fitness(passage, second) > _THIN
            and passage.meetings(first, second) > 0
            and not self._are_one_phrase(passage, first, second)
        )

    @staticmethod
    def _are_one_phrase(passage: Passage, first: Phrase, second: Phrase) -> bool:
        """As "block" and "size" are, if the text says "block size"."""
        for before, after in ((first, second), (second, first)):
            follow = {i + 1 for i in passage.places(passage.terms(before)[-1])}
            if not follow.isdisjoint(passage.places(passage.terms(after)[0])):
                return True
        return False

    def _worded(self, passage: Passage, phrase: Phrase) -> str:
        """With the article that a long section gives it, and no capital for starting a sentence."""
        start, text = phrase[0], self._words.join(*phrase)
        opens = start == 0 or not self._text.flags[start - 1] & WORD or self._words.line_ends[start]
        is_common = self._text.ids[start] and self._text.tags[start, NAME] < 0.3
        if opens and is_common and text[1:].islower():
            text = text.lower()
        return f"the {text}" if len(passage) >= _LONG and passage.takes_the(phrase) else text
