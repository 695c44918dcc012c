"""Results that time every word, or even its pieces."""

import re
from collections.abc import Iterator

from .cues import UNSPACED, Cue, count_words

_CLOSING = re.compile(r"[.,;:!?%…)。，、！？]+")
_UNSPACED_JOIN = re.compile(rf"(?![。！？])[{UNSPACED}]{{2}}")


def whole_words(cues: list[Cue]) -> Iterator[Cue]:
    """Where each word has a cue, the pieces of a word and its punctuation join it."""
    if sum(count_words(cue.text) <= 1 for cue in cues) <= 0.8 * len(cues):
        yield from cues
        return
    spaced = sum(cue.text.startswith(" ") for cue in cues) >= len(cues) / 3
    word = cues[0]
    for cue in cues[1:]:
        goes_on = spaced and cue.text[:1].strip() and word.text[-1:].strip()
        unspaced = _UNSPACED_JOIN.fullmatch(word.text[-1:] + cue.text[:1]) and len(word.text) < 40
        joins = cue.speaker == word.speaker and (goes_on or unspaced)
        if (joins or _CLOSING.fullmatch(cue.text)) and len(word.text) < 100:
            word = word._replace(text=word.text + cue.text, end=cue.end or word.end)
        else:
            yield word
            word = cue
    yield word
