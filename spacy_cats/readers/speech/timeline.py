"""Times that run forward, in seconds from the recording's start. No cue ever changes its place."""

import warnings
from collections.abc import Sequence

from ...text.times import clock
from .cues import FASTEST, Cue, speech_rate

_HOUR = 3600
_OVERLAP = 30  # seconds by which a cue may start before the one above, as people talk at once


def from_first(cues: Sequence[Cue]) -> list[Cue]:
    """From times of day, which start again at midnight or after 12:59."""
    counted, shift, last = [], -cues[0].start, cues[0].start
    for cue in cues:
        if last - cue.start > 6 * _HOUR:
            shift += 12 * _HOUR if last // _HOUR == 12 else 24 * _HOUR
        counted.append(_moved(cue, shift))
        last = cue.start
    return counted


def in_seconds(cues: list[Cue]) -> list[Cue]:
    """Bare numbers are milliseconds if only that gives a rate at which people speak."""
    rate = speech_rate(cues)
    if rate is None or not 0.1 < 1000 * rate <= FASTEST:
        return cues
    return [cue._replace(start=cue.start / 1000, end=cue.end and cue.end / 1000) for cue in cues]


def forward(cues: Sequence[Cue], name: str) -> list[Cue]:
    """A part whose times start again follows the part before. A stray time gives way."""
    mended: list[Cue] = []
    shift = last = reached = 0.0  # `last` is as the file has it, and `reached` as mended
    again, strays = [], []
    for i, cue in enumerate(cues):
        ahead = [each.start for each in cues[i + 1 : i + 3]]
        is_early = cue.start <= cues[0].start + (last - cues[0].start) / 10
        if cue.start < last - 1 and is_early and all(start < last for start in ahead[:1]):
            shift, last = reached, cue.start
            again.append(reached)
        leaps = len(ahead) == 2 and last < min(ahead) and max(ahead) < cue.start - _OVERLAP
        if leaps or cue.start < last - _OVERLAP:
            strays.append(cue.start)
            cue = cue._replace(start=last, end=None)
        last = max(last, cue.start)
        mended.append(_moved(cue._replace(start=last), shift))
        reached = max(reached, mended[-1].start, mended[-1].end or 0)
    if again:
        warnings.warn(
            f"{name}: the times start again after {clock(again[0])}, as if recordings were joined. "
            "Each part is timed from the end of the one before. Split the file if that is wrong.",
            stacklevel=2,
        )
    if strays:
        warnings.warn(
            f"{name}: times are out of order, first at {clock(strays[0])}. The speech keeps its "
            "place, and takes the time of the cue before. Mend them if chapters need them.",
            stacklevel=2,
        )
    return mended


def _moved(cue: Cue, shift: float) -> Cue:
    return cue._replace(start=cue.start + shift, end=None if cue.end is None else cue.end + shift)
