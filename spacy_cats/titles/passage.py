"""Where a section uses a word or a phrase, which tells its subject from a passing remark."""

from bisect import bisect_left
from collections import Counter, defaultdict

from .forms import CONJUNCTION, PLURAL, SMALL, USABLE, WORD, key
from .networks import END, LINK, NAME, START
from .phrases import LONGEST, Text

Phrase = tuple[int, int]  # first word and end

_ARTICLES = {key(word) for word in ("a", "an", "the")}
_THE, _OF = key("the"), key("of")
_NEAR = 25  # words: about a sentence


class Passage:
    """Words are counted from the start of the whole text. Forms of one stem count as one."""

    def __init__(self, text: Text, start: int, end: int) -> None:
        self._text, self.start, self.end = text, start, end
        self._stems = dict(enumerate(text.stems[start:end].tolist(), start))
        self._flags = dict(enumerate(text.flags[start:end].tolist(), start))
        self._places: dict[int, list[int]] = defaultdict(list)
        for i, stem in self._stems.items():
            self._places[stem].append(i)

    def __len__(self) -> int:
        return self.end - self.start

    def count(self, phrase: Phrase, flag: int) -> int:
        return sum(self._flags[i] & flag > 0 for i in range(*phrase))

    def terms(self, phrase: Phrase) -> list[int]:
        """The stems that carry its meaning."""
        return [self._stems[i] for i in range(*phrase) if self._is_term(i)]

    def places(self, term: int) -> list[int]:
        return self._places[term]

    def uses(self, phrase: Phrase) -> list[int]:
        """The first word of each."""
        first, end = phrase
        found = self._places[self._stems[first]]
        for step in range(1, end - first):
            found = [i for i in found if self._stems.get(i + step) == self._stems[first + step]]
        return found

    def takes_the(self, phrase: Phrase) -> bool:
        """Whether it mostly has that article, or is like "a map of Peru" and needs one."""
        uses = self.uses(phrase)
        if self.count(phrase, SMALL) and self._stems[phrase[0] + 1] == _OF:
            return any(self._stems.get(i - 1) in _ARTICLES for i in uses)
        least = 0.75 if self._flags[phrase[1] - 1] & PLURAL else 0.5
        # In "the YouTube video" the article is another noun's.
        ends = ((i, i + phrase[1] - phrase[0]) for i in uses)
        own = [
            i for i, end in ends if not self._is_term(end) or self._text.tags[end - 1, LINK] < 0.5
        ]
        return sum(self._stems.get(i - 1) == _THE for i in own) >= least * len(uses)

    def meet(self, one: int, other: int) -> bool:
        """Whether the two terms are ever said within a sentence or so."""
        few, many = sorted((self.places(one), self.places(other)), key=len)
        return any(bisect_left(many, i - _NEAR) < bisect_left(many, i + _NEAR + 1) for i in few)

    def follows(self, one: int, other: int) -> bool:
        return any(self._stems.get(i + 1) == other for i in self.places(one))

    def is_bare(self, phrase: Phrase) -> bool:
        """A common noun alone."""
        first, end = phrase
        return end == first + 1 and self._text.ids[first] > 0 and self._text.tags[first, NAME] < 0.5

    def whole(self, phrase: Phrase) -> Phrase:
        """The fixed expression that most of its uses are the end of, as "call to action" is."""
        uses, size = self.uses(phrase), phrase[1] - phrase[0]
        led = [i - 2 for i in uses if self._flags.get(i - 1, 0) & SMALL and self._is_term(i - 2)]
        leads = Counter((self._stems[i], self._stems[i + 1]) for i in led)
        for lead, n in leads.most_common(1):
            firsts = [i for i in led if (self._stems[i], self._stems[i + 1]) == lead]
            is_fixed = n > max(1, len(uses) / 2)
            if is_fixed and size + 2 <= LONGEST and any(map(self._is_noun, firsts)):
                return firsts[-1], firsts[-1] + size + 2
        return phrase

    def _is_term(self, i: int) -> bool:
        return self._flags.get(i, 0) & (USABLE | WORD | SMALL | CONJUNCTION) == USABLE | WORD

    def _is_noun(self, i: int) -> bool:
        return self._text.tags[i, [START, END]].min() > 0.3
