"""The ways in which programs write a transcript as lines of text with times."""

import re
from typing import NamedTuple

CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{1,9})?(?: ?[AP]M\b)?"
_EXACT = r"(?:\d{1,3}:){0,2}\d{1,6}[.,]\d{1,9}s?|\d{1,3}:\d\d?(?::\d\d?)?"
FRAMES = r"\d\d(?:[:;]\d\d){3}"
_UNIT = r"(?:1 (?:hour|minute|second)|\d\d? (?:hours|minutes|seconds))"
_PARTS = {
    "TIMES": rf"(?P<start>{CLOCK})(?: ?[-–] ?(?P<end>{CLOCK}))?",
    "ARROW": rf"(?P<start>{_EXACT}) ?(?:-{{1,2}}>|→) ?(?P<end>{_EXACT})",
    "NAME": r"(?P<name>[^\W\d][^:\[\]\n]{0,49}?)",
    "ALOUD": rf"{_UNIT}(?:, {_UNIT}){{0,2}}",
}


class Layout(NamedTuple):
    pattern: re.Pattern[str]  # what stands before the speech: `start`, and perhaps `end` and `name`
    only_speech: bool  # no log or timetable is written so
    time_of_day: bool


def _layout(pattern: str, *, only_speech: bool = False, time_of_day: bool = False) -> Layout:
    pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)
    return Layout(re.compile(pattern, re.MULTILINE), only_speech, time_of_day)


# Of those that fit a file about equally often, the first is taken.
LAYOUTS = [
    # Whisper, faster-whisper and the older Teams: [0.00s -> 4.20s] text
    _layout(r"^(?:\[?NAME\]?:? ?(?=\[))?[\[(]?ARROW[\])]?:?", only_speech=True),
    # SBV: 0:00:00.000,0:00:04.200
    _layout(r"^(?P<start>\d\d?:\d\d:\d\d\.\d+),(?P<end>\d\d?:\d\d:\d\d\.\d+)$", only_speech=True),
    # Premiere: 00:00:00:00 - 00:00:04:05
    _layout(rf"^(?P<start>{FRAMES}) - (?P<end>{FRAMES})$", only_speech=True),
    # YouTube's panel, which spells each time out for screen readers: 1:051 minute, 5 secondstext
    _layout(r"^(?P<start>\d\d?(?::\d\d){1,2})\s?ALOUD", only_speech=True),
    # The same in other languages, where that has a line of its own
    _layout(r"^TIMES\n\d\d? \w+(?:,? (?:\w+ )?\d\d? \w+){0,2}$", only_speech=True),
    # Zoom: [Ann] 14:02:00
    _layout(r"^\[(?P<user>[^\n]{1,80})\] TIMES$", only_speech=True, time_of_day=True),
    # Rev, which names only a new speaker, and most others: Ann (01:05): text
    _layout(r"^(?:NAME:? ?)?[\[(]TIMES[\])](?::| [-–](?= ))?"),
    # Google Meet, and YouTube's panel in short: 1:05, on a line of its own
    _layout(r"^TIMES$"),
    # Teams and Otter: Ann 1:05
    _layout(r"^(?:NAME(?: [-–|•])? )?TIMES$"),
    # Fathom: @1:05 - Ann
    _layout(r"^@TIMES - (?P<user>[^\n]{1,80})$"),
    # 1:05 text
    _layout(r"^TIMES(?: [-–|] |:?(?= )|$)"),
    # Ann 1:05 text
    _layout(r"^NAME(?: [-–|])? TIMES:?(?= )"),
    # Descript: text [00:01:00] text
    _layout(r"\[TIMES\]"),
]
