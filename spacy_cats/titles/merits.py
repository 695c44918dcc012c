"""What the model's score, the words shared with the author's title, does not show of a phrase."""

from .forms import CONJUNCTION, PLURAL, SMALL, WORD, key, stem
from .passage import Passage, Phrase

# Chosen on the dev sets, by their scores and by reading.
LONG = 200  # words in a section that repeats its subject
_OPENING = 60  # words in which a section announces its subject
_BARE, _BARE_PLURAL = 0.7, 0.9  # these scale a score: for a common noun alone,
_BARE_IF_LONG = 0.8  # once more in a long section,
_THIN = 0.5  # for a phrase with an idle word, or one that a long section says only once,
_EMPTY = 0.3  # for one that says nothing,
_PASSING = 0.001  # and for one that a section of twice that length says in one place only
_FULLER = 0.4  # the least score of a phrase that replaces its bare noun, as a share of the noun's
_MOST_WORDS = 6  # in two phrases together


def _stems(words: str) -> frozenset[int]:
    return frozenset(key(stem(word)) for word in words.split())


# Words that add nothing to a phrase, and words that fit any subject.
_IDLE = _stems(
    """actual amazing awesome bit cool folks good guy interesting kind last lot next nice sort
    thing today"""
)
_VAGUE = _IDLE | _stems(
    """answer anything area aspect case chapter class course day detail episode everybody everything
    example fact idea issue lecture minute moment name nothing number one other part people person
    place point problem question reason result sense side slide somebody something talk term thanks
    time topic type video way week word year b c d e f g h i j k l m n o p q r s t u v w x y z"""
)


def ranked(passage: Passage, proposed: list[tuple[float, Phrase]]) -> list[tuple[float, Phrase]]:
    """The best first, with no word doubled, and no bare noun if a fuller phrase recurs."""
    scores: dict[Phrase, float] = {}
    for score, part in proposed:
        phrase = passage.whole(part)
        if len(terms := passage.terms(phrase)) == len(set(terms)):
            scores.setdefault(phrase, score * _fitness(passage, phrase))
    for phrase in list(filter(passage.is_bare, scores)):
        [noun] = passage.terms(phrase)
        fuller = [
            other
            for other, score in scores.items()
            if score >= _FULLER * scores[phrase]
            and {noun} < set(passage.terms(other))
            and len(passage.uses(other)) > 1
        ]
        if best := max(fuller, key=scores.__getitem__, default=None):
            scores[best] = max(scores[best], scores.pop(phrase))
    return sorted(((score, each) for each, score in scores.items()), key=lambda pair: -pair[0])


def _fitness(passage: Passage, phrase: Phrase) -> float:
    terms, fitness, is_long = passage.terms(phrase), 1.0, len(passage) >= LONG
    if passage.is_bare(phrase):
        fitness = _BARE_PLURAL if passage.count(phrase, PLURAL) else _BARE
        fitness *= _BARE_IF_LONG if is_long else 1
    places = [passage.places(term) for term in terms if term not in _VAGUE]
    if not places:
        return fitness * _EMPTY
    if len(passage) >= 2 * LONG and max(at[-1] - at[0] for at in places) < len(passage) / 8:
        return fitness * _PASSING
    is_late = is_long and passage.uses(phrase)[0] >= passage.start + _OPENING
    is_thin = is_late and any(len(passage.places(term)) < 2 for term in terms)
    return fitness * (_THIN if is_thin or not _IDLE.isdisjoint(terms) else 1)


def go_together(passage: Passage, first: Phrase, second: Phrase) -> bool:
    """Two subjects that the section returns to, and speaks of in one breath."""
    both = first, second
    one, other = map(passage.terms, both)
    return (
        set(one).isdisjoint(other)
        and _VAGUE.isdisjoint([one[-1], other[-1]])
        and all(len(passage.places(term)) > 1 for term in one + other)
        and sum(passage.count(each, WORD) for each in both) <= _MOST_WORDS
        and sum(passage.count(each, SMALL) for each in both) <= 1
        and not any(passage.count(each, CONJUNCTION) for each in both)
        and _fitness(passage, second) > _THIN
        and passage.meet(one[-1], other[-1])
        and not passage.follows(one[-1], other[0])  # as "size" does "block": they are one phrase
        and not passage.follows(other[-1], one[0])
    )
