"""Cues, the timed pieces of a transcript."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

# Scripts with no spaces: Thai, Japanese and Chinese.
UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
FASTEST = 10  # words a second; most people say two or three
_WORD = re.compile(rf"[{UNSPACED}]{{1,3}}|[^\s{UNSPACED}]+")


class Cue(NamedTuple):
    text: str
    start: float
    end: float | None  # None where the file leaves it open
    speaker: str | None = None


def seconds(clock: str) -> float:
    """From "1:02:03.5", "02:03,5" or "123.5"."""
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60**i for i, part in enumerate(parts))


def lines_of(cue: Cue) -> list[str]:
    return [" ".join(line.split()) for line in cue.text.split("\n") if line.strip()]


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def speech_rate(cues: Sequence[Cue]) -> float | None:
    """Words a second in the typical cue, so that a long silence changes nothing."""
    rates, words = [], 0
    for cue, after in zip(cues, [*cues[1:], None], strict=False):
        end = cue.end if cue.end is not None else after.start if after else cue.start
        words += count_words(cue.text)
        if end > cue.start and words:
            rates.append(words / (end - cue.start))
        if end != cue.start or cue.end is not None:  # open cues of one time share what follows
            words = 0
    return median(rates) if rates else None
