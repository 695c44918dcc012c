"""Finds the layout of a text whose lines carry times, and parts it into cues."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...files.reading import LINE_END
from ...text.marks import is_name
from .cues import Cue, seconds
from .layouts import CLOCK, FRAMES, LAYOUTS, Layout
from .timeline import from_first

_MARKER = re.compile(rf"(?<!\w)(?:\[({CLOCK})\]|\((\d\d(?::\d\d){{1,2}})\))")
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
_DATE = re.compile(r"\b(?:19|20)\d\d\b|,$|^(?:Date|Start|Time)\b")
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
    found = [_openings(layout, text) for layout in LAYOUTS]
    # A row that fits only some of the lines that a later row fits would leave times behind.
    enough = 0.9 * max(map(len, found))
    layout, openings = next(
        each for each in zip(LAYOUTS, found, strict=True) if len(each[1]) >= enough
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
    """Leaves out the date above a meeting, and speech such as "we meet at 10:30"."""
    matches = list(layout.pattern.finditer(text))
    if 2 * sum(match["start"].endswith("M") for match in matches) <= len(matches):
        matches = [match for match in matches if not match["start"].endswith("M")]
    names = [match.groupdict().get("name") or "" for match in matches]
    times, uses, kept = [_time(match["start"]) for match in matches], Counter(names), []
    for i, name in enumerate(names):
        before, after = times[max(i - 1, 0)], times[min(i + 1, len(times) - 1)]
        fits = before <= times[i] <= after and 0 < i < len(times) - 1
        strays = (
            0 < i < len(times) - 1 and before <= after and not before - 60 < times[i] < after + 60
        )
        if not name:
            counts = layout.only_speech or not strays
        elif is_name(name):
            counts = uses[name] > 1 or not (strays or _DATE.search(name))
        else:  # as a user name may be
            counts = len(name.split()) < 4 and (uses[name] > 1 or fits)
        if counts:
            kept.append(matches[i])
    return kept


def _time(written: str) -> float:
    if written.endswith("M"):
        hours, _, rest = written[:-2].strip().partition(":")
        hour = int(hours) % 12 + 12 * written.endswith("PM")
        return 3600 * hour + seconds(rest if ":" in rest else f"{rest}:00")
    if re.fullmatch(FRAMES, written):  # the rate of frames is not stated
        return seconds(written[:-3].replace(";", ":"))
    return seconds(written.removesuffix("s"))


def _parted_at_markers(cues: list[Cue]) -> Iterator[Cue]:
    """A time in brackets inside a cue counts if it lies between the times around it."""
    for cue, after in zip(cues, [*cues[1:], None], strict=True):
        text, done = cue.text, 0
        for marker in _MARKER.finditer(text):
            time = _time(marker[1] or marker[2])
            if cue.start <= time <= (after.start if after else cue.start + 600):
                yield cue._replace(text=text[done : marker.start()], end=None)
                cue, done = cue._replace(start=time), marker.end()
        yield cue._replace(text=text[done:])
