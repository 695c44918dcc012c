"""Subtitles and transcripts."""

import re
from typing import Any

from ...errors import CatsError
from ...files.reading import parse_json
from ..source import Source
from .cues import Cue
from .lines import has_early_time, read_lines
from .records import is_table, read_records, read_table
from .signs import is_talk
from .spoken import speech
from .subtitles import is_subtitles, read_subtitles

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\]])')


def read(source: Source) -> list[Cue]:
    text, name = source.text, source.name
    if source.format in ("srt", "vtt"):
        cues = read_subtitles(text, name)
    elif source.format == "whisper" or _JSON.match(text):
        cues = read_records(parse_json(text, name), name)
    else:
        cues = _stated(text, name) or read_lines(text).cues
        if not cues and text.strip() and not is_subtitles(text) and not is_table(text):
            raise CatsError(
                f"{name} has no times. A transcript is SRT, WebVTT, JSON, or lines such as "
                "'[00:01:02] Name: text'."
            )
    return speech(cues, name)


def from_records(records: Any) -> list[Cue]:
    """A recogniser's result as Python data."""
    return speech(read_records(records, "The transcript"), "The transcript")


def find_transcript(text: str, name: str) -> list[Cue] | None:
    """The cues of a text that is plainly a transcript, though nothing says so. Or else None."""
    try:
        cues = _stated(text, name, only_plain=True)
    except CatsError:  # a text that only starts like one
        return None
    if not cues and has_early_time(text) and not _JSON.match(text):
        lines = read_lines(text)
        cues = lines.cues if is_talk(lines) else []
    return speech(cues, name) if cues else None


def _stated(text: str, name: str, *, only_plain: bool = False) -> list[Cue]:
    """The cues of a text whose first lines say what it is."""
    if is_subtitles(text):
        return read_subtitles(text, name)
    return read_table(text, name) if is_table(text, only_plain=only_plain) else []
