"""Transcripts as lines of text with times, in the layouts that programs export."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...files.reading import LINE_END
from ...text.marks import is_name
from .cues import Cue, seconds
from .timeline import from_first

_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{1,9})?(?: ?[AP]M\b)?"
_EXACT = r"(?:\d{1,3}:){0,2}\d{1,6}[.,]\d{1,9}s?|\d{1,3}:\d\d?(?::\d\d?)?"
_FRAMES = r"\d\d(?:[:;]\d\d){3}"
_UNIT = r"\d\d? (?:hour|minute|second)s?"
_PARTS = {
    "TIMES": rf"(?P<start>{_CLOCK})(?: ?[-–] ?(?P<end>{_CLOCK}))?",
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
_LAYOUTS = [
    # Whisper, faster-whisper and the older Teams: [0.00s -> 4.20s] text
    _layout(r"^(?:\[?NAME\]?:? ?(?=\[))?[\[(]?ARROW[\])]?:?", only_speech=True),
    # SBV: 0:00:00.000,0:00:04.200
    _layout(r"^(?P<start>\d\d?:\d\d:\d\d\.\d+),(?P<end>\d\d?:\d\d:\d\d\.\d+)$", only_speech=True),
    # Premiere: 00:00:00:00 - 00:00:04:05
    _layout(rf"^(?P<start>{_FRAMES}) - (?P<end>{_FRAMES})$", only_speech=True),
    # YouTube's panel, which spells each time out for screen readers: 1:051 minute, 5 secondstext
    _layout(r"^(?P<start>\d\d?(?::\d\d){1,2})\s?ALOUD", only_speech=True),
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
    # Descript: text [00:01:00] text
    _layout(r"\[TIMES\]"),
]
_MARKER = re.compile(rf"(?<!\w)(?:\[({_CLOCK})\]|\((\d\d:\d\d:\d\d)\))")
_EMPHASIS = re.compile(r"^#{1,6} (?=[*\[(]*\d+:\d\d)|\*\*([^*\n]{1,80})\*\*", re.MULTILINE)
_NOTICE = re.compile(
    r"^(?:[^\n.:]{1,60} (?:started|stopped) transcription|[# ]*Transcription ended after [\d:]+"
    r"|\*?This editable transcript was computer generated.*|Transcribed by https://\S+)$",
    re.MULTILINE,
)
_SETTING = re.compile(
    r"^[#\s]{0,9}(?:detect(?:ed|ing) language\b|"
    r"(?:language|duration|(?:whisper )?model|device|compute type|(?:audio )?file): ).*",
    re.MULTILINE | re.IGNORECASE,
)
_EARLY = 20_000  # characters


class Lines(NamedTuple):
    cues: list[Cue]  # what stands before the first time is the first, and may be empty
    layout: Layout
    first_time: str  # as written


def has_early_time(text: str) -> bool:
    return bool(re.search(r"\d:\d|\d ?s? ?-?->", text[:_EARLY]))


def read_lines(text: str) -> Lines:
    """Only the file's commonest layout counts. Other lines continue a cue."""
    text = "\n".join(filter(None, (" ".join(line.split()) for line in LINE_END.split(text))))
    text = _NOTICE.sub("", _EMPHASIS.sub(r"\1", text.replace("\ufeff", "")))
    found = [_openings(layout, text) for layout in _LAYOUTS]
    # A row that fits only some of the lines that a later row fits would leave times behind.
    enough = 0.9 * max(map(len, found))
    layout, openings = next(
        each for each in zip(_LAYOUTS, found, strict=True) if len(each[1]) >= enough
    )
    if not openings:
        return Lines([], layout, "")
    cues, speaker = [], None
    for opening, after in zip(openings, [*openings[1:], None], strict=True):
        parts = opening.groupdict()
        speaker = parts.get("name") or parts.get("user") or speaker
        said = text[opening.end() : after.start() if after else None]
        end = _time(parts["end"]) if parts.get("end") else None
        cues.append(Cue(said, _time(parts["start"]), end, speaker and speaker.strip()))
    cues = list(_parted_at_markers(cues))
    if layout.time_of_day or is_time_of_day(openings[0]["start"]):
        cues = from_first(cues)
    before = Cue(_SETTING.sub("", text[: openings[0].start()]), 0.0, cues[0].start)
    return Lines([before, *cues], layout, openings[0]["start"])


def is_time_of_day(first_time: str) -> bool:
    """Hardly any transcript starts four hours into its recording."""
    return first_time.endswith("M") or _time(first_time) >= 4 * 3600


def _openings(layout: Layout, text: str) -> list[re.Match[str]]:
    """Speech before a time, as in "we meet at 10:30", is no name."""
    matches = list(layout.pattern.finditer(text))
    names = [match.groupdict().get("name") for match in matches]
    uses = Counter(names)
    return [
        match
        for match, name in zip(matches, names, strict=True)
        if not name or is_name(name) or (uses[name] > 1 and len(name.split()) < 4)
    ]


def _time(written: str) -> float:
    if written.endswith("M"):
        hours, _, rest = written[:-2].strip().partition(":")
        hour = int(hours) % 12 + 12 * written.endswith("PM")
        return 3600 * hour + seconds(rest if ":" in rest else f"{rest}:00")
    if re.fullmatch(_FRAMES, written):  # the rate of frames is not stated
        return seconds(written[:-3].replace(";", ":"))
    return seconds(written.removesuffix("s"))


def _parted_at_markers(cues: list[Cue]) -> Iterator[Cue]:
    """A time in brackets inside a cue counts if it lies between the times around it."""
    for cue, after in zip(cues, [*cues[1:], None], strict=True):
        text, done = cue.text, 0
        for marker in _MARKER.finditer(text):
            time = _time(marker[1] or marker[2])
            if cue.start <= time <= (after.start if after else time):
                yield cue._replace(text=text[done : marker.start()], end=None)
                cue, done = cue._replace(start=time), marker.end()
        yield cue._replace(text=text[done:])
