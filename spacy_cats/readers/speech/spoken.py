"""From the cues that a file has to its speech, with a warning if the result cannot be right."""

import re
import warnings
from collections.abc import Iterator, Sequence

from .cues import FASTEST, Cue, count_words, speech_rate
from .sounds import without_sounds
from .speakers import turns
from .timeline import forward

_LONG = 15  # seconds
_LEAD_IN = 3  # words
_SLOWEST = 0.02  # words a second
# Nobody says these: a time in brackets, with an arrow, with seconds before a line, or alone.
_TIME = re.compile(
    r"[\[(]\d{1,3}(?::\d\d){1,2}[\d.,]{0,9}[\])]|\d ?--> ?\d|^\d\d?:\d\d:\d\d\b|"
    r"^\d{1,3}:\d\d$|^(?:[A-Z]\S{0,20} ){1,3}\d{1,3}:\d\d$",
    re.MULTILINE,
)


def speech(cues: Sequence[Cue], name: str) -> list[Cue]:
    """The cues that say something, in the file's order, each with an end and on one line."""
    cues = forward(cues, name)
    spoken: list[Cue] = []
    for i, parts in enumerate(turns(cues)):
        cue = cues[i]
        end = cues[min(i + 1, len(cues) - 1)].start if cue.end is None else cue.end
        parts = [part._replace(text=without_sounds(part.text)) for part in parts]
        spoken += _timed([part for part in parts if part.text], cue.start, max(cue.start, end))
    _check(cues, spoken, name)
    return spoken


def _timed(parts: list[Cue], start: float, end: float) -> Iterator[Cue]:
    """The speakers of a long cue share its time by their words."""
    if len(parts) < 2 or end - start <= _LONG:
        yield from (part._replace(end=end) for part in parts)
        return
    sizes = [count_words(part.text) for part in parts]
    if sizes[-1] <= _LEAD_IN and parts[-1].text[-1].isalnum():  # the next cue's first words
        sizes[-1] = 0
    pace, done, at = (end - start) / sum(sizes), 0, start
    for part, size in zip(parts, sizes, strict=True):
        done += size
        until = min(start + round(done * pace, 3), end)
        yield part._replace(start=at, end=until)
        at = until


def _check(cues: Sequence[Cue], spoken: Sequence[Cue], name: str) -> None:
    timed = (cue.text.split("\n") for cue in cues if _TIME.search(cue.text))
    left = [
        time for lines in timed for line in lines for time in _TIME.findall(without_sounds(line))
    ]
    if len(left) > len(cues) / 100:
        warnings.warn(
            f"{name}: times such as {left[0]!r} are left in the speech ({len(left)} in all), so "
            "chapters may start at the wrong moment. Write all of the file's times in one way.",
            stacklevel=2,
        )
    rate = speech_rate(spoken)
    if rate and len(spoken) > 2 and not _SLOWEST <= rate <= FASTEST:
        warnings.warn(
            f"{name}: by its times, people say {round(60 * rate, 2 * (rate < 1)):g} words a "
            "minute, which cannot be. Give the times as hours:minutes:seconds, or in seconds.",
            stacklevel=2,
        )
